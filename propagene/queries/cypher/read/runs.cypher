MATCH (run:Run:Propagene)
RETURN run.id AS id, run.kind AS kind, run.method AS method, run.created AS created,
  run.n_proteins AS n_proteins, run.n_rows AS n_rows, run.parameters AS parameters
ORDER BY created DESC
