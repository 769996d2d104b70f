// A protein that someone else wrote belongs to the dataset once evidence links it to our nodes.
MATCH (protein:Protein)
WHERE protein.id IS NOT NULL AND ($proteins IS NULL OR protein.id IN $proteins)
  AND (protein:Propagene OR EXISTS {
    (protein)-[:INTERACTS_WITH|SIMILAR_TO|HAS_DOMAIN|MEMBER_OF|ANNOTATED_WITH]-(:Propagene)
  })
WITH protein ORDER BY protein:Propagene DESC
RETURN protein.id AS id,
  CASE WHEN protein.unnamed AND protein.name = protein.id THEN null ELSE protein.name END AS name,
  protein.aliases AS aliases,
  protein.sequence AS sequence, protein.locations AS locations,
  protein.in_network AS in_network, protein.embedding AS embedding
