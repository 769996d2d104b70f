MATCH (protein:Protein)
WHERE protein.id IN $ids AND (protein:Propagene OR EXISTS { (protein)--(:Propagene) })
WITH protein ORDER BY protein:Propagene DESC
RETURN collect(protein.id) AS ids, collect(elementId(protein)) AS elements
