MATCH (marker:PropageneSwap)
DELETE marker
