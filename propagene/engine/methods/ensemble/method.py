"""The steps of the ensemble, in order."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from propagene.engine.evidence import SOURCES
from propagene.engine.matrices import Rows, from_entries
from propagene.engine.method import Method, Scored
from propagene.engine.methods.ensemble.candidates import describe
from propagene.engine.methods.ensemble.trees import Trees
from propagene.engine.selection import top
from propagene.engine.task import Task


@dataclass
class Ensemble(Method):
    """Learn from every loaded source how likely each term is."""

    name = "ensemble"
    uses = SOURCES
    network_only = False
    trained = True
    probabilistic = True

    def fit(self, task: Task) -> None:
        super().fit(task)
        known = task.evidence.coverage.any(axis=1).to_numpy()
        donors = np.flatnonzero(task.labels.is_donor & known)
        self.features_ = None
        if not len(donors):
            return
        features = describe(task, np.union1d(donors, task.targets[known[task.targets]]), donors)
        rows, terms = (features.index.get_level_values(level).to_numpy() for level in (0, 1))
        if not len(rows):
            return
        taught = task.labels.is_donor[rows] & (len(donors) >= 30)
        self.trees_ = Trees(features[taught], task.labels.matrix[rows, terms][taught], task.seed)
        self.features_ = features

    def predict(self, targets: Rows) -> Scored:
        shape = (len(targets), len(self.task_.labels.terms))
        scores, shares = np.zeros(shape, np.float32), {}
        if self.features_ is not None:
            features = self.features_[self.features_.index.isin(targets, level=0)]
            rows, terms = (features.index.get_level_values(level).to_numpy() for level in (0, 1))
            rows = np.searchsorted(targets, rows)
            if len(rows):
                split = self.trees_.shares(features)
                scores[rows, terms] = expit(split.sum(axis=1))
                shares = {s: from_entries(rows, terms, shape, split[s]) for s in split}
        ranked = -np.sort(-scores, axis=1)
        expected = ranked.cumsum(axis=1) / (
            np.arange(1, shape[1] + 1) + ranked.sum(axis=1)[:, None]
        )
        return Scored(scores, top(scores, expected.argmax(axis=1) + 1), shares)
