MATCH (term:GOTerm:Propagene)
WHERE toLower(toString(term.id)) = toLower($name) OR toLower(toString(term.name)) = toLower($name)
  OR toUpper($name) IN term.alt_ids
RETURN term.id AS id, term.name AS name, term.alt_ids AS alt_ids
