"""Boosted trees as arrays, with each step credited to a source."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numba
import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from propagene.engine.linalg.matrices import Dense
from propagene.engine.methods.ensemble.candidates import PRIOR, Features

DEPTH, N_BINS = 5, 32
N_BINNED = 20_000  # rows from which the features' bins are chosen
CHUNK = 64  # candidates that go down a tree together, so that their steps overlap


class Settings(NamedTuple):
    """The number of trees, and XGBoost's parameters of these names."""

    n_trees: int
    learning_rate: float
    min_child_weight: float
    reg_lambda: float
    colsample_bytree: float
    colsample_bynode: float = 0.5


@dataclass(frozen=True, eq=False)
class Trees:
    """Complete binary trees, one a row: node n tests a feature, and leads to 2n + 1 or 2n + 2.

    Attributes
    ----------
    means
        The mean correction of the training rows that reach each node.
    """

    features: NDArray[np.uint32]
    thresholds: Dense
    means: Dense

    @classmethod
    def train(cls, features: Features, settings: Settings, seed: int, **known: Dense) -> Self:
        """Learn the ``label`` of rows with a ``weight``, from their ``base_margin`` onwards."""
        trees = _boost(features.values, settings, seed, known) if len(features.values) else []
        shape = (len(trees), 2 ** (DEPTH + 1) - 1)
        arrays = cls(np.zeros(shape, np.uint32), *np.zeros((2, *shape), np.float32))
        for number, tree in enumerate(trees):
            arrays._fill(number, 0, tree, 0)
        return arrays

    def steps(self, features: Features) -> dict[str, Dense]:
        """Add up the steps by the tested feature's source. The roots' means go to the prior."""
        source_of, names = pd.factorize(pd.Index([PRIOR, *(name[0] for name in features.names)]))
        steps = np.zeros((len(features.values), len(names)), np.float32)
        sources = source_of[1:][self.features].astype(np.uint32)
        _descend(features.values, self.features, self.thresholds, self.means, sources, steps)
        steps[:, 0] += self.means[:, 0].sum()
        return dict(zip(names, np.ascontiguousarray(steps.T), strict=True))

    def _fill(self, number: int, place: int, tree: dict[str, Any], node: int) -> float:
        """Copy one of XGBoost's nodes and those below. An early leaf is repeated downwards."""
        children = [tree[side][node] for side in ("left_children", "right_children")]
        mean = value = tree["split_conditions"][node]
        if 2 * place + 1 < self.means.shape[1]:
            children = [node, node] if children[0] < 0 else children
            below = [self._fill(number, 2 * place + n, tree, c) for n, c in enumerate(children, 1)]
            left, right = (tree["sum_hessian"][child] for child in children)
            mean = (left * below[0] + right * below[1]) / (left + right) if left + right else value
            self.features[number, place] = tree["split_indices"][node]
            self.thresholds[number, place] = value
        self.means[number, place] = mean
        return mean


def _boost(
    values: Dense, settings: Settings, seed: int, known: dict[str, Dense]
) -> list[dict[str, Any]]:
    from propagene.engine.boosting import xgboost

    # Two forests are trained at once.
    options: dict[str, Any] = {"max_bin": N_BINS, "nthread": max(1, pa.cpu_count() // 2)}
    bins = xgboost.QuantileDMatrix(values[:: 1 + len(values) // N_BINNED], **options)
    rows = xgboost.QuantileDMatrix(values, ref=bins, **options, **known)
    options |= {"objective": "binary:logistic", "max_depth": DEPTH, "seed": seed}
    options |= settings._asdict()
    n_trees = options.pop("n_trees")
    booster = xgboost.train(options, rows, n_trees)
    return json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]["trees"]


@numba.njit(nogil=True, cache=True)
def _descend(
    values: Dense,
    features: NDArray[np.uint32],
    thresholds: Dense,
    means: Dense,
    sources: NDArray[np.uint32],
    steps: Dense,
) -> None:
    for chunk in range(-(-len(values) // CHUNK)):
        rows, totals = values[chunk * CHUNK :][:CHUNK], steps[chunk * CHUNK :][:CHUNK]
        nodes = np.empty(len(rows), np.uint32)
        for tree in range(len(features)):
            feature, threshold, mean, source = (
                features[tree],
                thresholds[tree],
                means[tree],
                sources[tree],
            )
            nodes[:] = 0
            for _ in range(DEPTH):
                for row in range(len(rows)):
                    node = nodes[row]
                    child = np.uint32(2 * node + 1 + (rows[row, feature[node]] >= threshold[node]))
                    totals[row, source[node]] += mean[child] - mean[node]
                    nodes[row] = child
