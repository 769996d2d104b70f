"""A dataset's label-free evidence, as matrices with one row per protein."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import Any, Concatenate, Self, cast

import numpy as np
import pandas as pd

from propagene.data.dataset import Dataset
from propagene.engine.core.source_builders import BUILDERS, symmetric
from propagene.engine.core.sources import Groups, Hits, Network, Source, Vectors
from propagene.engine.linalg.matrices import Dense, Mask, Rows, Sparse
from propagene.errors import InputError


@dataclass(frozen=True, eq=False, repr=False)
class Evidence:
    """All that is known about some proteins, apart from their terms. Matrices are float32.

    The other properties are the inputs that the published methods name.

    Attributes
    ----------
    proteins
        Ids in sorted order, which is the order of all rows.
    adjacency, weights
        The union of the physical networks, symmetric: 1 for an interaction, and its score.
    sequences
        One string a protein, empty if unknown.
    embeddings
        Proteins by dimensions, zero for a protein that has none.
    accession_groups
        A number for each protein; genes that share one are hidden together.
    sources
        Every source by name, the empty ones too.
    """

    proteins: pd.Index
    in_network: Mask
    adjacency: Sparse
    weights: Sparse
    sequences: pd.Series
    accession_groups: Rows
    sources: Mapping[str, Source]
    _reused: dict[str, tuple[Any, Any]] = field(default_factory=dict, init=False)

    @classmethod
    def from_dataset(cls, dataset: Dataset, *, network_only: bool = False) -> Self:
        """Build the matrices for every protein, or for the network's alone."""
        table = dataset.proteins[dataset.proteins["in_network"] | (not network_only)]
        proteins = pd.Index(table["id"], name="protein")
        sources: dict[str, Source] = {}
        for source in (source for build in BUILDERS for source in build(dataset, proteins)):
            if sources.setdefault(source.name, source) is not source:
                raise InputError(f"Two sources are called {source.name!r}. Rename one.")
        return cls(
            proteins,
            table["in_network"].to_numpy(),
            symmetric(dataset.interactions.assign(score=1), "score", proteins),
            symmetric(dataset.interactions, "score", proteins),
            table["sequence"].reset_index(drop=True),
            dataset.accession_groups[table.index],
            sources,
        )

    @property
    def n_proteins(self) -> int:
        return len(self.proteins)

    @property
    def loaded(self) -> list[Source]:
        """The sources that are not empty."""
        return [source for source in self.sources.values() if source.covered.any()]

    @cached_property
    def degree(self) -> Dense:
        return self.adjacency.sum(axis=1)

    @property
    def domains(self) -> Sparse:
        """Proteins by ``domain_ids``: 1 for a membership."""
        return cast(Groups, self.sources["domains"]).memberships

    @property
    def domain_ids(self) -> pd.Index:
        return pd.Index(cast(Groups, self.sources["domains"]).groups["id"])

    @property
    def complexes(self) -> Sparse:
        """Proteins by ``complex_ids``: 1 for a membership."""
        return cast(Groups, self.sources["complexes"]).memberships

    @property
    def complex_ids(self) -> pd.Index:
        return pd.Index(cast(Groups, self.sources["complexes"]).groups["id"])

    @property
    def homologs(self) -> Sparse:
        """Proteins by proteins, symmetric: bit scores, with self hits on the diagonal."""
        return cast(Network, self.sources["homologs"]).weights

    @property
    def hits(self) -> Hits:
        """The hits in the reference."""
        return cast(Hits, self.sources["reference"])

    @property
    def embeddings(self) -> Dense:
        """Proteins by dimensions, zero for a protein that has none."""
        return cast(Vectors, self.sources["embeddings"]).vectors

    @cached_property
    def coverage(self) -> pd.DataFrame:
        """Boolean, proteins by roles: which inputs say something about each protein."""
        covered = {"interactions": self.degree > 0}
        for source in self.sources.values():
            covered[source.role] = covered.get(source.role, False) | source.covered
        return pd.DataFrame(covered, self.proteins)

    def can_transfer(self, aspect: str) -> bool:
        """Whether a reference has terms of the aspect, and sequences or hits lead to it."""
        is_linked = self.hits.covered.any() or self.sources["sequences"].covered.any()
        return bool(is_linked) and self.hits.gives(aspect)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_reused": {}}  # large, and not all of it can be pickled

    def __repr__(self) -> str:
        sources = ", ".join(source.name for source in self.loaded)
        return f"<Evidence: {self.n_proteins:,} proteins with {sources or 'nothing'}>"


def reused[**P, T](
    work: Callable[Concatenate[Evidence, P], T],
) -> Callable[Concatenate[Evidence, P], T]:
    """Keep a function's latest result on the evidence, for the next fold, aspect or method.

    The other arguments must compare with ``==``, and nobody may change the result.
    """
    name = f"{work.__module__}.{work.__qualname__}"

    @wraps(work)
    def reuse(evidence: Evidence, /, *args: P.args, **kwargs: P.kwargs) -> T:
        kept = evidence._reused
        if name not in kept or kept[name][0] != (args, kwargs):
            kept.pop(name, None)  # frees the old result before the new one is made
            kept[name] = ((args, kwargs), work(evidence, *args, **kwargs))
        return kept[name][1]

    return reuse


@reused
def without(evidence: Evidence, names: tuple[str, ...]) -> Evidence:
    """Return the evidence with the sources of these names or roles emptied."""
    sources = {
        name: source.emptied() if {name, source.role} & set(names) else source
        for name, source in evidence.sources.items()
    }
    evidence = replace(evidence, sources=sources)
    if "interactions" in names:
        nothing = Sparse(evidence.weights.shape, dtype=np.float32)
        evidence = replace(evidence, adjacency=nothing, weights=nothing)
    return evidence
