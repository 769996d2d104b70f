// Complexes and domains
// Those of one protein, each with its number of proteins.

MATCH graph = (p:Protein {id: $protein})-[link:MEMBER_OF|HAS_DOMAIN]->(group)
WHERE p:Propagene OR group:Propagene
RETURN CASE WHEN link:MEMBER_OF THEN 'complex' ELSE 'domain' END AS kind,
  group.id AS id, group.name AS name,
  COUNT { (group)<-[:MEMBER_OF|HAS_DOMAIN]-() } AS n_proteins, graph
ORDER BY kind, id
