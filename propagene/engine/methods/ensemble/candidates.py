"""A table of candidate terms, with the features by which the trees score them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from propagene.engine.linalg.matrices import Dense, Mask, Rows, Sparse

PRIOR = "prior"  # the source of what the term alone says
ALL = "(all)"  # the source of what draws on every source at once

type Feature = tuple[str, str]  # its source and its name


@dataclass(frozen=True, eq=False)
class Features:
    """Candidates by features, float32."""

    names: Sequence[Feature]
    values: Dense

    @classmethod
    def from_columns(cls, columns: dict[Feature, Dense], n_rows: int) -> Self:
        values = np.array(list(columns.values()), np.float32).reshape(len(columns), n_rows)
        return cls(list(columns), np.ascontiguousarray(values.T))

    def __getitem__(self, feature: Feature) -> Dense:
        return self.values[:, self.names.index(feature)]

    def take(self, rows: Mask) -> Self:
        return replace(self, values=self.values[rows])


@dataclass(frozen=True, eq=False)
class Candidates:
    """Pairs of a protein and a term, sorted, and closed over the hierarchy.

    Attributes
    ----------
    features, own_features
        What the evidence says, and what the protein's own annotations do.
    rates
        The term's frequency among the other donors.
    pulls
        What each source's nearest donors add to the regression's estimate.
    only_inferred
        The pairs that are candidates through the protein's electronic annotations alone.
    """

    rows: Rows
    terms: Rows
    features: Features
    own_features: Features
    rates: Dense
    pulls: dict[str, Dense]
    only_inferred: Mask

    def __len__(self) -> int:
        return len(self.rows)

    def take(self, pairs: Mask) -> Candidates:
        """Keep some of the pairs."""
        if pairs.all():
            return self
        return Candidates(
            self.rows[pairs],
            self.terms[pairs],
            self.features.take(pairs),
            self.own_features.take(pairs),
            self.rates[pairs],
            {source: pull[pairs] for source, pull in self.pulls.items()},
            self.only_inferred[pairs],
        )

    def pairs(self, rows: Rows, n_terms: int) -> Sparse:
        """Mark the pairs in a matrix of these rows by the terms."""
        bounds = np.append(np.searchsorted(self.rows, rows), len(self)).astype(np.int32)
        entries = (np.ones(len(self), np.float32), self.terms.astype(np.int32), bounds)
        return Sparse(entries, (len(rows), n_terms))
