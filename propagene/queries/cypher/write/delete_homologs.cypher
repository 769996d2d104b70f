MATCH (protein:Protein)-[link:SIMILAR_TO]->(other:Protein)
WHERE (protein:Propagene AND other:Propagene) OR link.computed
DELETE link
