RETURN EXISTS { (:Propagene|PropageneFormer) } AS used
