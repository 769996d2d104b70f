MATCH (t:GOTerm:Propagene)
RETURN t.id
ORDER BY EXISTS { (t)<-[:PREDICTED]-() } DESC, abs(COUNT { (t)<-[:ANNOTATED_WITH]-() } - 20), t.id
LIMIT 1
