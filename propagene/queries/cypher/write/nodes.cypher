UNWIND $rows AS row
CREATE (node:PropageneHidden)
SET node += row
RETURN collect(elementId(node)) AS elements
