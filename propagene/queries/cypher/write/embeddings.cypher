UNWIND $rows AS row
MATCH (protein:Protein:Propagene {id: row[0]})
SET protein.embedding = row[1]
