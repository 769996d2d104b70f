WITH head(COLLECT {
  MATCH (p:Protein:Propagene) RETURN p.id
  ORDER BY EXISTS { (p)-[:PREDICTED]->() } DESC, abs(COUNT { (p)-[:INTERACTS_WITH]-() } - 15), p.id
  LIMIT 1
}) AS protein, head(COLLECT {
  MATCH (t:GOTerm:Propagene) RETURN t.id
  ORDER BY EXISTS { (t)<-[:PREDICTED]-() } DESC, abs(COUNT { (t)<-[:ANNOTATED_WITH]-() } - 20), t.id
  LIMIT 1
}) AS term
RETURN protein, protein AS name, term, 1 AS cluster
