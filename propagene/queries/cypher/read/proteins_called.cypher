MATCH (protein:Protein)
WHERE any(name IN [protein.id, protein.name] + coalesce(protein.aliases, [])
          WHERE toUpper(toStringOrNull(name)) IN $names)
  AND protein.id IS NOT NULL AND (protein:Propagene OR EXISTS { (protein)--(:Propagene) })
RETURN protein.id AS id, protein.name AS name, protein.aliases AS aliases
