"""Fit the ensemble's two sets of constants to later annotations of human proteins.

Run it as ``python -m benchmarks.recalibration SHARED``. It uses the human proteins with
GOA 2019 and a reference of no mammal, against NCBI Gene 2022.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

import propagene
from propagene.data.ontology import ASPECTS, PROTEIN_BINDING
from propagene.engine.core.labels import Labels
from propagene.engine.core.task import Proteome
from propagene.engine.linalg.matrices import Sparse, entries_at, row_of_entries
from propagene.engine.methods.ensemble import further_terms, recalibration
from propagene.engine.methods.ensemble.method import Ensemble
from propagene.loader.evaluation_inputs import read_annotations
from propagene.workflow.derive import derive
from tests.real_sets import SETS, inputs_of

N_ROWS = 60_000


def outcomes(rows: np.ndarray, pairs: Sparse, labels: Labels, later: Labels) -> pd.DataFrame:
    """Say whether each pair came true, for the proteins that gained any term."""
    terms = labels.terms.union(later.terms)
    gained = (later.over(terms).matrix > labels.over(terms).matrix)[:, terms != PROTEIN_BINDING]
    proteins, columns = rows[row_of_entries(pairs)], terms.get_indexer(labels.terms)[pairs.indices]
    table = pd.DataFrame({"right": entries_at(later.over(terms).matrix, proteins, columns) > 0})
    return table[(gained.sum(axis=1) > 0)[proteins] & (terms[columns] != PROTEIN_BINDING)]


def coefficients(tables: list[pd.DataFrame], n_rows: int) -> dict[str, float]:
    rows = pd.concat(table.sample(n_rows, replace=True, random_state=0) for table in tables)
    right = rows.pop("right")
    model = LogisticRegression(C=100, fit_intercept=False, max_iter=500).fit(rows, right)
    return dict(zip(rows, model.coef_[0].astype(float).round(2).tolist(), strict=True))


def main(shared: Path) -> None:
    others = [
        shared / "data/reference" / f"{organism}.derived.{kind}.gz"
        for organism in ("arabidopsis", "fly", "zebrafish")
        for kind in ("fasta", "gaf")
    ]
    whole = propagene.read(**inputs_of("human-2019", shared), reference=others)
    newer = (shared / "data" / SETS["human"][role] for role in ("annotations", "ontology"))
    annotations, _ = read_annotations(next(newer), whole, next(newer))
    dataset = derive(whole, [Ensemble()])
    proteome, first, further = Proteome.from_dataset(dataset, network_only=False), [], []
    targets = np.flatnonzero(proteome.evidence.in_network)
    recalibration.COEFFICIENTS.update(dict.fromkeys(recalibration.COEFFICIENTS, 0), log_odds=1)
    for aspect in ASPECTS:
        found = Ensemble().learn(proteome.task(aspect, targets)).prediction
        labels = proteome.labels[aspect].over(found.terms)
        later = Labels.from_annotations(annotations, dataset.ontology, aspect, dataset.ids)
        new = found.of(targets[labels.is_unstudied[targets]])
        entries = (new.targets[row_of_entries(new.scores)], new.scores.indices)
        log_odds = logit(new.scores.data)
        features = recalibration.Recalibration(labels).electronic_features(*entries, log_odds)
        scores = pd.DataFrame({"log_odds": log_odds, "constant": 1, **features})
        first.append(
            outcomes(new.targets, new.scores, labels, later).join(scores).query("log_odds > -3.5")
        )
        parts = further_terms.describe(found, labels)
        further.append(
            pd.concat(outcomes(r, pairs, labels, later).join(f) for r, pairs, f in parts)
        )
    print("recalibration:", coefficients(first, N_ROWS))
    print("further_terms:", coefficients(further, N_ROWS))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
