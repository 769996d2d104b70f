// Each node is looked up once a batch, into a list that the relationships index.
UNWIND $elements AS element
MATCH (node) WHERE elementId(node) = element
WITH collect(node) AS nodes
WHERE size(nodes) = size($elements)
UNWIND range(0, size($starts) - 1) AS row
WITH nodes[$starts[row]] AS start, nodes[$ends[row]] AS end, $properties[$choices[row]] AS values
CREATE (start)-[link:$($kind)]->(end)
SET link += values
RETURN count(*) AS n
