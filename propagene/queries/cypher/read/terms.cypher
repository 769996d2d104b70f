MATCH (term:GOTerm)
WHERE term.id IS NOT NULL AND term.aspect IS NOT NULL
  AND (term:Propagene OR EXISTS { (term)-[:ANNOTATED_WITH|IS_A|PART_OF]-(:Propagene) })
WITH term, [(term)-[link:IS_A|PART_OF]->(:GOTerm) | link] AS links
RETURN term.id AS id,
  CASE WHEN term.unnamed AND term.name = term.id THEN null ELSE term.name END AS name,
  term.aspect AS aspect, term.alt_ids AS alt_ids,
  term.id AS child, [link IN links | endNode(link).id] AS parent,
  [link IN links | toLower(type(link))] AS relation
