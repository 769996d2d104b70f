// A relationship is someone else's if its type or one of its ends is. Each of its ends that is
// ours gives way to the new node of the same label and id or, failing that, to a Former node.
MATCH (old:Propagene)-[link]-(other)
WHERE NOT (other:Propagene AND link:INTERACTS_WITH|SIMILAR_TO|ANNOTATED_WITH|HAS_DOMAIN|MEMBER_OF|IS_A|PART_OF)
  AND NOT (link:PREDICTED AND link.position IS NOT NULL)
  AND NOT (link:IN_CLUSTER AND endNode(link):Propagene)
  AND NOT (link:SIMILAR_TO AND link.computed IS NOT NULL)
WITH DISTINCT link
CALL (link) {
  UNWIND [startNode(link), endNode(link)] AS node
  WITH node, head([label IN labels(node) WHERE label IN keys($successors)] + labels(node)) AS label
  WITH node, label, CASE WHEN node:Propagene THEN $successors[label][toString(node.id)] END AS element
  OPTIONAL MATCH (successor) WHERE elementId(successor) = element
  CALL (node, label, successor) {
    WITH node WHERE node:Propagene AND successor IS NULL
    MERGE (former:PropageneFormer {label: label, id: coalesce(node.id, '')})
    RETURN head(collect(former)) AS former
  }
  RETURN collect(coalesce(successor, former, node)) AS ends
}
WITH link, ends[0] AS start, ends[1] AS end
CREATE (start)-[copy:$(type(link))]->(end)
SET copy = properties(link)
RETURN count(copy) AS n
