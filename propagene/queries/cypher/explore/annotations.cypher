// Curated terms
// What is known of a protein already. A negated term is one that it is known not to have.

MATCH graph = (p:Protein {id: $protein})-[link:ANNOTATED_WITH]->(term:GOTerm)
WHERE p:Propagene OR term:Propagene
RETURN term.id AS term, term.name AS name, term.aspect AS aspect, link.evidence AS evidence,
  coalesce(link.negated, false) AS negated, graph
ORDER BY aspect, term, evidence
