MATCH (:GOTerm:Propagene {id: $term})<-[:IS_A|PART_OF*0..]-(term)
WITH DISTINCT term
MATCH (term)<-[annotation:ANNOTATED_WITH]-(protein:Protein)
WHERE coalesce(annotation.negated, false) = false
RETURN count(DISTINCT protein) AS n
