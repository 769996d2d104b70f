// FunPred's node weight
// The mean degree among a protein and its partners, once those with a single link are dropped.

MATCH (p:Protein {id: $protein})
WHERE p:Propagene OR EXISTS { (p)--(:Propagene) }
WITH p, COLLECT { MATCH (p)-[:INTERACTS_WITH]-(q:Protein) WHERE q <> p RETURN DISTINCT q } AS partners
CALL (partners) {
  UNWIND partners AS q
  MATCH (q)-[:INTERACTS_WITH]-(other)
  WHERE other IN partners AND other <> q
  WITH q, count(DISTINCT other) AS shared
  RETURN count(q) AS kept, sum(shared) AS ends
}
RETURN p.id AS protein, size(partners) AS degree, (2.0 * kept + ends) / (kept + 1) AS weight
