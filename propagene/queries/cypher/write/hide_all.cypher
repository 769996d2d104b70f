MATCH (node:Propagene)
SET node:PropageneHidden
REMOVE node:Propagene:Protein:GOTerm:Domain:Complex:Dataset:Run:Scores:Cluster
