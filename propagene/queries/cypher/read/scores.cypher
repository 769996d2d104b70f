MATCH (scores:Scores:Propagene {run: $run})
WITH scores ORDER BY scores.order
RETURN scores.protein AS protein, scores.aspect AS aspect, scores.n AS n,
  scores.candidates AS candidates, scores.reason AS reason, scores.position AS position
