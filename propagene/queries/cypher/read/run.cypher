MATCH (run:Run:Propagene {kind: 'predictions'})
WHERE ($run IS NULL OR run.id = $run)
  AND ($protein IS NULL OR run.id IN COLLECT {
    MATCH (scores:Scores:Propagene {protein: $protein}) RETURN scores.run
  })
WITH run ORDER BY run.created DESC LIMIT 1
RETURN properties(run) AS run
