MATCH (protein:Protein:Propagene)
WITH protein, [
  name IN [protein.id, protein.name] + coalesce(protein.aliases, [])
  WHERE toUpper(toStringOrNull(name)) STARTS WITH $start
     OR toUpper(toStringOrNull(name)) ENDS WITH $end
] AS alike
WHERE alike <> [] AND protein.id IS NOT NULL
RETURN protein.id AS id, alike AS aliases
