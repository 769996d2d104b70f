MATCH (protein:Protein)
WHERE $proteins IS NULL OR protein.id IN $proteins
WITH protein, [
  (protein)-[link:ANNOTATED_WITH]->(term:GOTerm) WHERE protein:Propagene OR term:Propagene | link
] AS links
WHERE links <> []
RETURN protein.id AS protein, [link IN links | endNode(link).id] AS term,
  [link IN links | link.evidence] AS evidence, [link IN links | link.negated] AS negated,
  [link IN links | link.date] AS date
