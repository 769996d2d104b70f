// Level-1 and level-2 neighbours
// Level 1 interacts with the protein, and level 2 shares a partner with it. One can be both.

MATCH (p:Protein {id: $protein})
WHERE p:Propagene OR EXISTS { (p)--(:Propagene) }
CALL (p) {
  MATCH (p)-[:INTERACTS_WITH]-(q) RETURN q, 1 AS level
  UNION ALL
  MATCH (p)-[:INTERACTS_WITH]-(partner:Protein) WHERE partner <> p
  MATCH (partner)-[:INTERACTS_WITH]-(q) WHERE q <> partner
  RETURN DISTINCT q, 2 AS level
}
WITH p, q, min(level) = 1 AS level_1, max(level) = 2 AS level_2
WHERE q <> p AND q:Protein
RETURN q.id AS protein, q.name AS name, level_1, level_2
ORDER BY level_1 DESC, level_2 DESC, protein
