"""Annotated proteins of other organisms."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import pandas as pd

from propagene.data.checks import check_vectors
from propagene.data.tables import Schema, conform, distinct

PROTEINS: Schema = {"id": "", "name": "", "taxon": "", "organism": "", "sequence": ""}
ANNOTATIONS: Schema = {"protein": "", "term": "", "evidence": "", "negated": False}


@dataclass(frozen=True, eq=False, repr=False)
class Reference:
    """Proteins whose terms can be transferred to their homologs in a dataset.

    Attributes
    ----------
    proteins
        ``id``, ``name``, NCBI ``taxon``, ``organism`` and ``sequence``, sorted by id.
    annotations
        ``protein``, ``term``, ``evidence`` and ``negated``, not closed over the hierarchy.
    embeddings
        Vectors of any of the proteins, indexed by id, from the model of ``Dataset.embeddings``.

    Examples
    --------
    >>> dataset.reference
    <Reference: 0 proteins, 0 annotations>
    """

    proteins: pd.DataFrame
    annotations: pd.DataFrame
    embeddings: pd.DataFrame = field(default_factory=pd.DataFrame)

    @classmethod
    def from_tables(
        cls, proteins: pd.DataFrame | None = None, annotations: pd.DataFrame | None = None
    ) -> Self:
        """Build a reference in canonical order.

        Parameters
        ----------
        proteins, annotations
            As the attributes of the same names. Optional columns may be missing.

        Returns
        -------
        Reference
            For :meth:`Dataset.from_tables`.

        Examples
        --------
        >>> proteins = pd.DataFrame({"id": ["P1"], "sequence": ["MSGELANYKR"]})
        >>> terms = pd.DataFrame({"protein": ["P1"], "term": ["GO:0004672"]})
        >>> propagene.Reference.from_tables(proteins, terms)
        <Reference: 1 proteins, 1 annotations>
        """
        return cls(
            distinct(conform(proteins, PROTEINS), ["id"]),
            distinct(conform(annotations, ANNOTATIONS), list(ANNOTATIONS)),
        )

    @cached_property
    def ids(self) -> pd.Index:
        return pd.Index(self.proteins["id"], name="reference")

    def with_embeddings(self, embeddings: pd.DataFrame | None) -> Self:
        """Return the same reference with these vectors, indexed by id.

        Parameters
        ----------
        embeddings
            As the attribute of that name.

        Returns
        -------
        Reference
            A new one.

        Examples
        --------
        >>> reference = propagene.Reference.from_tables(pd.DataFrame({"id": ["P1"]}))
        >>> reference.with_embeddings(pd.DataFrame([[0.2, -0.7]], ["P1"])).embeddings.shape
        (1, 2)
        """
        embeddings = pd.DataFrame() if embeddings is None else embeddings
        check_vectors(embeddings)
        ids = embeddings.index.astype("str").rename("protein")
        return replace(self, embeddings=pd.DataFrame(embeddings.to_numpy("f4"), ids).sort_index())

    def __repr__(self) -> str:
        return f"<Reference: {len(self.ids):,} proteins, {len(self.annotations):,} annotations>"
