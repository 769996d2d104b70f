// Strongest partners
// A protein's level-1 neighbours, the best-scored first.

MATCH graph = (p:Protein {id: $protein})-[link:INTERACTS_WITH]-(q:Protein)
WHERE p:Propagene OR q:Propagene
RETURN q.id AS protein, q.name AS name, link.score AS score, link.source AS source, graph
ORDER BY score DESC, protein
LIMIT $limit
