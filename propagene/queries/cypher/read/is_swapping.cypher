RETURN EXISTS { (:PropageneSwap) } AS swapping
