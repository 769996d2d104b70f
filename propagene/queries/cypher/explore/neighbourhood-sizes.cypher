// The four sets of PHN
// How many of the network's other proteins are at both levels, at one only, or at neither (Eq. 1).

MATCH (p:Protein {id: $protein})
WHERE p:Propagene OR EXISTS { (p)--(:Propagene) }
CALL (p) {
  CALL (p) {
    MATCH (p)-[:INTERACTS_WITH]-(q) RETURN q, 1 AS level
    UNION ALL
    MATCH (p)-[:INTERACTS_WITH]-(partner:Protein) WHERE partner <> p
    MATCH (partner)-[:INTERACTS_WITH]-(q) WHERE q <> partner
    RETURN DISTINCT q, 2 AS level
    UNION ALL
    MATCH (q:Protein:Propagene {in_network: true}) RETURN q, null AS level
  }
  WITH q, [min(level), max(level)] AS levels
  WHERE q <> p AND q:Protein
  RETURN count(CASE levels WHEN [1, 2] THEN 1 END) AS both,
    count(CASE levels WHEN [1, 1] THEN 1 END) AS level_1_only,
    count(CASE levels WHEN [2, 2] THEN 1 END) AS level_2_only,
    count(CASE WHEN levels[0] IS NULL THEN 1 END) AS neither
}
RETURN both, level_1_only, level_2_only, neither
