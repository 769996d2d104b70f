"""A method's results: a prediction for some proteins, or a fitted model of them all."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from propagene.data.tables import positions
from propagene.engine.linalg.matrices import Dense, Mask, Rows, Sparse, move_columns


@dataclass(frozen=True, eq=False)
class Prediction:
    """Scores and chosen sets, as matrices of ``targets`` by ``terms``.

    A parent never scores below its child, and a blocked term has no score. A target keeps its
    chosen terms, and of the others those among its best 1,500.
    """

    targets: Rows
    terms: pd.Index
    scores: Sparse
    chosen: Sparse
    shares: Mapping[str, Sparse] = field(default_factory=dict)

    @classmethod
    def empty(cls, targets: Rows, terms: pd.Index) -> Self:
        """Give these targets no score."""
        nothing = Sparse((len(targets), len(terms)), dtype=np.float32)
        return cls(targets, terms, nothing, nothing)

    @classmethod
    def stack(cls, parts: Sequence[Prediction], terms: pd.Index) -> Self:
        """Join the predictions for disjoint targets, in the order of the targets."""
        parts = [part.over(terms) for part in parts]
        targets = np.concatenate([np.empty(0, np.intp), *(part.targets for part in parts)])
        order = np.argsort(targets)

        def joined(matrices: list[Sparse]) -> Sparse:
            nothing = Sparse((0, len(terms)), dtype=np.float32)
            return sparse.vstack([nothing, *matrices], format="csr")[order]

        sources = dict.fromkeys(source for part in parts for source in part.shares)
        return cls(
            targets[order],
            terms,
            joined([part.scores for part in parts]),
            joined([part.chosen for part in parts]),
            {s: joined([p.shares.get(s, p.chosen * 0) for p in parts]) for s in sources},
        )

    def over(self, terms: pd.Index) -> Self:
        """Move to a sorted list of terms that includes this one's."""
        if terms is self.terms:
            return self
        places = positions(terms, self.terms)
        return replace(self._map(lambda m: move_columns(m, places, len(terms))), terms=terms)

    def of(self, targets: Rows) -> Self:
        """Keep some of the targets."""
        if np.array_equal(targets, self.targets):
            return self
        rows = np.searchsorted(self.targets, targets)
        return replace(self._map(lambda matrix: matrix[rows]), targets=targets)

    def among(self, terms: Mask) -> Self:
        """Keep the marked terms."""
        columns = np.flatnonzero(terms)
        return replace(self._map(lambda matrix: matrix[:, columns]), terms=self.terms[terms])

    def _map(self, change: Callable[[Sparse], Sparse]) -> Self:
        shares = {source: change(matrix) for source, matrix in self.shares.items()}
        return replace(self, scores=change(self.scores), chosen=change(self.chosen), shares=shares)


@dataclass(frozen=True, eq=False)
class Model:
    """The fitted model of one aspect, from which any question is answered without a refit.

    Attributes
    ----------
    prediction
        The scores of the task's targets; those of a kept model are all the proteins.
    base_rates
        The share of the annotated proteins that carry each of the prediction's terms.
    held_out
        The scores of annotated proteins, made without their own annotations.
    calibrated
        Whether the scores are probabilities.
    network_weights
        How much each network counts in their fusion, if there are several.
    """

    prediction: Prediction
    base_rates: Dense
    held_out: Prediction | None = None
    calibrated: bool = False
    network_weights: Mapping[str, float] = field(default_factory=dict)
