OPTIONAL MATCH (dataset:Dataset:Propagene)
RETURN properties(dataset) AS dataset
