// One record a protein is many times quicker than one an edge. Unlike collect(), a list
// comprehension keeps nulls, so the lists stay aligned.
MATCH (protein:Protein)
WHERE $proteins IS NULL OR protein.id IN $proteins
WITH protein, protein:Propagene AS ours
WITH protein, [
  (protein)-[link:INTERACTS_WITH]->(other)
  WHERE other:Protein AND (ours OR other:Propagene) AND ($proteins IS NULL OR other.id IN $proteins)
  | link
] AS links
RETURN protein.id AS protein_a, [link IN links | endNode(link).id] AS protein_b,
  [link IN links | link.score] AS score, [link IN links | link.source] AS source,
  [link IN links | link.descriptions] AS descriptions
