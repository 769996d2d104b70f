// A relationship is someone else's if its type or one of its ends is. Each end that is ours gives
// way to the new node of the same label and id or, while there is none, to a PropageneFormer node.
MATCH (:Propagene|PropageneFormer)-[link]-(other)
WHERE NOT (
    link:INTERACTS_WITH|SIMILAR_TO|ANNOTATED_WITH|HAS_DOMAIN|MEMBER_OF|IS_A|PART_OF
    AND startNode(link):Propagene AND endNode(link):Propagene
  )
  AND NOT (link:PREDICTED AND link.position IS NOT NULL)
  AND NOT (link:IN_CLUSTER AND endNode(link):Propagene)
  AND NOT (link:SIMILAR_TO AND link.computed IS NOT NULL)
WITH collect(DISTINCT link) AS links
UNWIND links AS link
CALL (link) {
  UNWIND [startNode(link), endNode(link)] AS node
  WITH node, CASE
    WHEN node:PropageneFormer THEN node.label
    WHEN node:Propagene THEN head([label IN labels(node) WHERE label IN keys($successors)] + '')
  END AS label
  WITH node, label, $successors[coalesce(label, '')][coalesce(toString(node.id), '')] AS element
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
DELETE link
RETURN count(copy) AS n
