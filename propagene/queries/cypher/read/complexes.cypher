MATCH (protein:Protein)
WHERE protein.id IS NOT NULL AND ($proteins IS NULL OR protein.id IN $proteins)
WITH protein, [
  (protein)-[link:MEMBER_OF]->(complex:Complex) WHERE protein:Propagene OR complex:Propagene | link
] AS links
WHERE links <> []
RETURN collect(protein.id) AS protein, collect([link IN links | endNode(link).id]) AS complex,
  collect([link IN links | CASE
    WHEN link.renamed THEN link.name
    WHEN endNode(link).unnamed AND endNode(link).name = endNode(link).id THEN null
    ELSE endNode(link).name
  END]) AS name
