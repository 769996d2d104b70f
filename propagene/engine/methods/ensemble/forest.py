"""Two stages of trees that correct the regression's log-odds.

The first reads the evidence, and the second a protein's own annotations, if it has any.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import logit

from propagene.engine.core.labels import Labels
from propagene.engine.core.task import ELECTRONIC, OTHER_ASPECTS
from propagene.engine.linalg.matrices import Dense, Mask, entries_at
from propagene.engine.methods.ensemble.candidates import ALL, PRIOR, Candidates, Features
from propagene.engine.methods.ensemble.trees import Settings, Trees

FIRST = Settings(70, learning_rate=0.14, min_child_weight=30, reg_lambda=50, colsample_bytree=0.5)
SECOND = Settings(40, learning_rate=0.25, min_child_weight=15, reg_lambda=20, colsample_bytree=1)
# Of the many candidates below these estimates, one in eight and one in two are trained on.
UNLIKELY, THINNING = (0.08, 0.2), np.array([8, 2, 1], np.float32)
MASKED_SHARE = 0.3  # few donors lack the other aspects, but many targets do


def base_margin(features: Features) -> Dense:
    """Give the log-odds that the trees start from."""
    return logit(features[ALL, "estimate"].clip(0.01, 0.95))


@dataclass(frozen=True, eq=False)
class Forest:
    """With no candidates to learn from, there is no tree, and the estimates stand."""

    first: Trees
    second: Trees

    @classmethod
    def train(cls, tables: Sequence[Candidates], labels: Labels, has_own: Mask, seed: int) -> Self:
        if not tables:
            return cls(*[Trees.train(Features([], np.empty((0, 0))), FIRST, seed)] * 2)
        rng = np.random.default_rng(seed)
        kept = [table.take(rng.random(len(table)) * _weights(table) < 1) for table in tables]
        rows, terms, only_inferred = (
            np.concatenate([getattr(table, name) for table in kept])
            for name in ("rows", "terms", "only_inferred")
        )
        features = Features(kept[0].features.names, np.vstack([t.features.values for t in kept]))
        own = Features(kept[0].own_features.names, np.vstack([t.own_features.values for t in kept]))
        carried, weights = (
            entries_at(labels.matrix, rows, terms),
            np.concatenate([*map(_weights, kept)]),
        )

        def trees(table: Features, margins: Dense, used: Mask, settings: Settings) -> Trees:
            known = {"label": carried[used], "weight": weights[used], "base_margin": margins[used]}
            return Trees.train(table.take(used), settings, seed, **known)

        first = trees(features, base_margin(features), ~only_inferred, FIRST)
        masked = (rng.random(len(has_own)) < MASKED_SHARE)[rows]
        own.values[
            np.ix_(masked, np.array([name[0] == OTHER_ASPECTS for name in own.names], bool))
        ] = 0
        inputs = _second_inputs(features, own, first.steps(features))
        return cls(first, trees(inputs, inputs[PRIOR, "log-odds"], has_own[rows], SECOND))

    def steps(self, candidates: Candidates, has_own: Mask) -> dict[str, Dense]:
        """Add up the trees' steps by source; the second stage's only for the marked proteins."""
        steps, used = self.first.steps(candidates.features), has_own[candidates.rows]
        if candidates.own_features.names:
            inputs = _second_inputs(candidates.features, candidates.own_features, steps)
            for source, step in self.second.steps(inputs.take(used)).items():
                steps.setdefault(source, np.zeros(len(used), np.float32))[used] += step
        return steps


def _weights(table: Candidates) -> Dense:
    weights = THINNING[np.searchsorted(UNLIKELY, table.features[ALL, "estimate"])]
    if (ELECTRONIC, "codes") in table.own_features.names:
        weights[table.own_features[ELECTRONIC, "codes"] > 0] = 1
    return weights


def _second_inputs(features: Features, own: Features, steps: dict[str, Dense]) -> Features:
    log_odds = base_margin(features) + sum(steps.values())
    values = np.column_stack([own.values, log_odds, features[PRIOR, "rate"]])
    return Features([*own.names, (PRIOR, "log-odds"), (PRIOR, "rate")], values)
