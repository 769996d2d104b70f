MATCH (former:PropageneFormer)
WHERE NOT EXISTS { (former)--() }
DELETE former
