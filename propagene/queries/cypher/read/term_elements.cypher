MATCH (term:GOTerm)
WHERE term.id IN $ids AND (term:Propagene OR EXISTS { (term)--(:Propagene) })
WITH term ORDER BY term:Propagene DESC
RETURN collect(term.id) AS ids, collect(elementId(term)) AS elements
