// Electronic terms
// The annotations of a protein that do not count as curated, such as those that a program made.
// If none: It has no electronic term.

MATCH (p:Protein {id: $protein})-[link:INFERRED_WITH]->(term:GOTerm)
WHERE (p:Propagene OR term:Propagene) AND coalesce(link.evidence, '') <> 'ND'
RETURN term.id AS term, term.name AS name, term.aspect AS aspect, link.evidence AS evidence
ORDER BY aspect, term, evidence
