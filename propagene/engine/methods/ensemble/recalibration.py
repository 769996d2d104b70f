"""Correcting the scores of the proteins that have not been studied.

The trees learn from studied proteins, which have twice the terms that a protein first gets, and
whose experiments often outdo their inferred terms.
"""

from collections.abc import Mapping

import numpy as np

from propagene.engine.core.labels import Labels
from propagene.engine.core.task import ELECTRONIC
from propagene.engine.linalg.matrices import Dense, Rows, entries_at, scale
from propagene.engine.methods.ensemble.candidates import PRIOR

# A logistic regression, which benchmarks/recalibration.py fits to later human annotations.
COEFFICIENTS = {
    "log_odds": 0.71,
    "constant": -0.79,
    "has_inferred": 0.75,
    "log_n_inferred": -0.33,
    "inferred": -0.09,
    "inferred_precision": 2.24,
    "inferred_log_odds": -0.31,
}


class Recalibration:
    """Moves the shares of the unstudied proteins' pairs, over the terms of ``labels``."""

    def __init__(self, labels: Labels) -> None:
        self.is_unstudied = labels.is_unstudied
        self.inferred = labels.all_inferred[:, labels.places].sorted_indices()
        of_donors = scale(self.inferred, labels.is_donor)
        n_confirmed = of_donors.multiply(labels.matrix).sum(axis=0)
        self.precisions = (n_confirmed + 0.5) / (of_donors.sum(axis=0) + 1.5)

    def __call__(self, shares: Mapping[str, Dense], rows: Rows, terms: Rows) -> Mapping[str, Dense]:
        if not (marked := self.is_unstudied[rows]).any():
            return shares
        slope = np.where(marked, COEFFICIENTS["log_odds"], 1).astype(np.float32)
        scaled = {source: share * slope for source, share in shares.items()}
        scaled[PRIOR] += COEFFICIENTS["constant"] * marked
        if self.inferred.nnz:
            log_odds = np.sum(list(shares.values()), axis=0)
            for name, values in self.electronic_features(rows, terms, log_odds).items():
                scaled[ELECTRONIC] += COEFFICIENTS[name] * values * marked
        return scaled

    def electronic_features(self, rows: Rows, terms: Rows, log_odds: Dense) -> dict[str, Dense]:
        """Describe each protein's inferred terms of the aspect, and the term if it is one."""
        is_inferred = entries_at(self.inferred, rows, terms)
        n_inferred = np.diff(self.inferred.indptr)[rows]
        return {
            "has_inferred": np.sign(n_inferred),
            "log_n_inferred": np.log1p(n_inferred),
            "inferred": is_inferred,
            "inferred_precision": is_inferred * self.precisions[terms],
            "inferred_log_odds": is_inferred * log_odds,
        }
