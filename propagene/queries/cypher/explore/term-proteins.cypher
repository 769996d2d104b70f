// Proteins under a term
// Those annotated with a term or with any of its descendants.

MATCH (:GOTerm:Propagene {id: $term})<-[:IS_A|PART_OF*0..]-(below)
WITH DISTINCT below
MATCH (below)<-[annotation:ANNOTATED_WITH]-(p:Protein)
WHERE coalesce(annotation.negated, false) = false
WITH p, collect(annotation) AS annotations
ORDER BY p.id LIMIT $limit
RETURN p.id AS protein, p.name AS name,
  COLLECT { UNWIND annotations AS link RETURN DISTINCT endNode(link).id AS id ORDER BY id } AS terms,
  [link IN annotations | [p, link, endNode(link)]] AS graph
ORDER BY protein
