MATCH (p:Protein:Propagene)
RETURN p.id
ORDER BY EXISTS { (p)-[:PREDICTED]->() } DESC, abs(COUNT { (p)-[:INTERACTS_WITH]-() } - 15), p.id
LIMIT 1
