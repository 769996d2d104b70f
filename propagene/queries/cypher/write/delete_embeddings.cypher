MATCH (protein:Protein:Propagene)
REMOVE protein.embedding
