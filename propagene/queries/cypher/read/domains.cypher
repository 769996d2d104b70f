MATCH (protein:Protein)
WHERE protein.id IS NOT NULL AND ($proteins IS NULL OR protein.id IN $proteins)
WITH protein, [
  (protein)-[link:HAS_DOMAIN]->(domain:Domain) WHERE protein:Propagene OR domain:Propagene | link
] AS links
WHERE links <> []
RETURN collect(protein.id) AS protein, collect([link IN links | endNode(link).id]) AS domain,
  collect([link IN links | CASE
    WHEN link.renamed THEN link.name
    WHEN endNode(link).unnamed AND endNode(link).name = endNode(link).id THEN null
    ELSE endNode(link).name
  END]) AS name
