MATCH (protein:Protein {id: $protein})-[link:PREDICTED {run: $run}]->(term:GOTerm)
RETURN protein.id AS protein, term.id AS term, link.score AS score, term.aspect AS aspect,
  protein.name AS protein_name, term.name AS term_name, link.evidence AS evidence,
  link.known AS known
ORDER BY link.position
