"""Predict for the unknown proteins of the synthetic organism, with no database, and ask why."""

import propagene
from propagene.example import write_example

dataset = propagene.read(**write_example("synthetic", n_proteins=300))
run = propagene.run_method(dataset, aspects="BP")
surest = run.predictions.nlargest(5, "score")
print(surest[["protein", "term_name", "score", "evidence"]])
print(propagene.explain(dataset, surest["protein"].iloc[0], run=run))
propagene.report(dataset, "report.html", run=run, check=False)
