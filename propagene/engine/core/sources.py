"""The three kinds of evidence: networks, groups and vectors. Rows are proteins."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from propagene.data.ontology import Ontology
from propagene.data.reference import Reference
from propagene.data.tables import positions
from propagene.engine.core.labels import Labels
from propagene.engine.linalg.matrices import Dense, Mask, Sparse, from_entries


@dataclass(frozen=True, eq=False)
class Source(ABC):
    """One named piece of evidence.

    Attributes
    ----------
    role
        The input that it came from, which several sources may share, such as ``interactions``.
    """

    name: str
    role: str

    @property
    @abstractmethod
    def covered(self) -> Mask:
        """The proteins that it says something about."""

    @abstractmethod
    def emptied(self) -> Self:
        """Return the source with nothing in it."""


@dataclass(frozen=True, eq=False)
class Network(Source):
    """Symmetric scores in [-1, 1], proteins by proteins."""

    weights: Sparse

    @cached_property
    def covered(self) -> Mask:
        return self.weights.count_nonzero(axis=1) > (self.weights.diagonal() != 0)

    def emptied(self) -> Self:
        return replace(self, weights=Sparse(self.weights.shape, dtype=np.float32))


class SimilarityNetwork(Network):
    """Scores on any positive scale, such as bit scores; the diagonal may give each protein's."""


@dataclass(frozen=True, eq=False)
class Groups(Source):
    """Positive weights, proteins by groups.

    Attributes
    ----------
    groups
        The ``id`` and ``name`` of each column.
    """

    memberships: Sparse
    groups: pd.DataFrame

    @classmethod
    def from_table(cls, name: str, table: pd.DataFrame, proteins: pd.Index) -> Groups:
        """Build a source from distinct rows of a protein, a group and the group's name."""
        table = table.set_axis(["protein", "id", "name"], axis=1)
        rows = positions(proteins, table["protein"])
        table, rows = table[rows >= 0], rows[rows >= 0]
        groups = table[["id", "name"]].drop_duplicates("id").sort_values("id", ignore_index=True)
        columns = positions(pd.Index(groups["id"]), table["id"])
        return Groups(name, name, from_entries(rows, columns, (len(proteins), len(groups))), groups)

    @cached_property
    def covered(self) -> Mask:
        return np.diff(self.memberships.indptr) > 0

    def emptied(self) -> Self:
        return replace(self, memberships=Sparse(self.memberships.shape, dtype=np.float32))


@dataclass(frozen=True, eq=False)
class Hits(Groups):
    """Bit scores against proteins of other organisms, which have terms of their own.

    Attributes
    ----------
    groups
        The proteins that are hit, with their ``taxon`` and ``organism`` too.
    identities
        The identity of each hit, in [0, 1].
    reference
        All the proteins that could be hit, with their terms.
    """

    identities: Sparse
    reference: Reference
    ontology: Ontology
    _labels: dict[str, Labels] = field(default_factory=dict, init=False)

    def labels(self, aspect: str) -> Labels:
        """Give the terms of one aspect that the proteins that are hit carry."""
        if aspect not in self._labels:
            ids = pd.Index(self.groups["id"])
            self._labels[aspect] = Labels.from_annotations(
                self.reference.annotations, self.ontology, aspect, ids
            )
        return self._labels[aspect]

    def gives(self, aspect: str) -> bool:
        """Whether the reference has terms of the aspect."""
        return aspect in self._aspects

    def emptied(self) -> Self:
        return replace(super().emptied(), reference=Reference.from_tables())

    @cached_property
    def _aspects(self) -> tuple[str, ...]:
        return self.ontology.aspects_of(self.reference.annotations)


@dataclass(frozen=True, eq=False)
class Vectors(Source):
    """Numbers, proteins by dimensions, which are computed when they are first used."""

    is_given: Mask
    compute: Callable[[], Dense]

    @cached_property
    def vectors(self) -> Dense:
        return self.compute() * self.is_given[:, None]

    @property
    def covered(self) -> Mask:
        return self.is_given

    def emptied(self) -> Self:
        return replace(self, is_given=np.zeros_like(self.is_given))
