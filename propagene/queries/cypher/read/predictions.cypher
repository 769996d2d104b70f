MATCH (protein:Protein)-[link:PREDICTED {run: $run}]->(term:GOTerm)
RETURN protein.id AS protein, term.id AS term, link.score AS score, term.aspect AS aspect,
  CASE WHEN protein.unnamed AND protein.name = protein.id THEN null ELSE protein.name END
    AS protein_name,
  CASE WHEN term.unnamed AND term.name = term.id THEN null ELSE term.name END AS term_name,
  link.evidence AS evidence,
  link.known AS known
ORDER BY link.position
