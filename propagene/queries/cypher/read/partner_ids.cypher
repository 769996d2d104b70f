MATCH (protein:Protein)-[:INTERACTS_WITH]-(partner:Protein)
WHERE protein.id IN $proteins AND (protein:Propagene OR partner:Propagene)
WITH DISTINCT partner
RETURN collect(partner.id) AS ids
