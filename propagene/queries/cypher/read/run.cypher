MATCH (run:Run:Propagene {kind: 'predictions', id: $run})
RETURN properties(run) AS run
