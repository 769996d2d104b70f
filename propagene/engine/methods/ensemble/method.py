"""The steps of the ensemble, in order."""

from dataclasses import dataclass, replace

import numpy as np

from propagene.engine.core.method import EVERYTHING, FEWEST_CALIBRATED, Learner
from propagene.engine.core.model import Model, Prediction
from propagene.engine.core.task import ELECTRONIC, Task
from propagene.engine.features.views import networks_of, views_of
from propagene.engine.methods.ensemble.features import (
    OWN_SOURCES,
    vocabulary,
)
from propagene.engine.methods.ensemble.fit import Fit
from propagene.engine.methods.ensemble.further_terms import OWN_TERMS, further_terms
from propagene.engine.methods.ensemble.fusion import fusion_weights
from propagene.engine.methods.ensemble.regions import is_split
from propagene.engine.methods.transfer.blend import with_transfer
from propagene.errors import InputError, suggest

MOST_TRAINING = 5000  # donors that the trees learn from


@dataclass
class Ensemble(Learner):
    """Learn from every loaded source how likely each term is.

    Parameters
    ----------
    without
        Sources to ignore, by name or role and joined by ``+``, for ablations.
    trees
        Whether boosted trees correct the regression. Without them, scores are not calibrated.
    """

    name = "ensemble"
    uses = (EVERYTHING,)
    probabilistic = True

    without: str = ""
    trees: bool = True

    def __post_init__(self) -> None:
        vars(self)["probabilistic"] = self.trees

    def learn(self, task: Task) -> Model:
        return with_transfer(self._narrowed(task), self._from_labels)

    def spreads(self, task: Task) -> bool:
        return is_split(int(task.labels.is_donor.sum()))

    def _from_labels(self, task: Task) -> Model:
        if task.labels.is_uniform:
            raise InputError(task.labels.nothing_to_learn)
        has_evidence = task.evidence.coverage.any(axis=1).to_numpy()
        has_evidence = has_evidence | task.covered_by(ELECTRONIC)
        donors = np.flatnonzero(task.labels.is_donor & has_evidence)
        labels = vocabulary(task)
        weights = fusion_weights(networks_of(task.evidence), (task.labels, *task.context))
        views = views_of(task.evidence, weights)
        parts, held_out = [Prediction.empty(task.targets, labels.terms)], None
        calibrated = self.trees and len(donors) >= FEWEST_CALIBRATED and bool(views.views)
        if len(donors) and views.views:
            covered = replace(task, targets=task.targets[has_evidence[task.targets]])
            fit = Fit(covered, labels, views, donors)
            parts = [Prediction.empty(task.targets[~has_evidence[task.targets]], labels.terms)]
            parts += fit.run(MOST_TRAINING if calibrated else 0)
            held_out = Prediction.stack(fit.held_out, labels.terms) if calibrated else None
        network_weights = {name + " (negative)" * (sign < 0): w for name, sign, w in weights}
        return Model(
            Prediction.stack(parts, labels.terms),
            labels.base_rates,
            held_out,
            calibrated,
            network_weights if len(networks_of(task.evidence)) > 1 else {},
        )

    def extend(self, model: Model, task: Task) -> Model:
        if OWN_TERMS in self.without.split("+") or not model.calibrated:
            return model
        labels = self._narrowed(task).labels.over(model.prediction.terms)
        return replace(model, prediction=further_terms(model.prediction, labels))

    def _narrowed(self, task: Task) -> Task:
        sources = task.evidence.sources.values()
        known = {
            "associations",
            OWN_TERMS,
            *OWN_SOURCES,
            *(n for s in sources for n in (s.name, s.role)),
        }
        for name in (names := list(filter(None, self.without.split("+")))):
            if name not in known:
                raise InputError(f"ensemble: no source is called {name!r}.{suggest(name, known)}")
        return task.without(names)
