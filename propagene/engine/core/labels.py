"""One aspect's annotations, as a matrix of proteins by terms."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from propagene.data.ontology import ASPECTS, NO_DATA, PROTEIN_BINDING, Ontology
from propagene.data.tables import positions
from propagene.engine.linalg.matrices import (
    Dense,
    Mask,
    Rows,
    Sparse,
    binary,
    entries_at,
    from_entries,
    move_columns,
    scale,
)


@dataclass(frozen=True, eq=False, repr=False)
class Labels:
    """The terms of one aspect that some proteins carry, closed over the hierarchy, less its root.

    Attributes
    ----------
    terms
        Ids in sorted order: those that a protein carries, unless :meth:`over` has added others.
    matrix
        Proteins by terms, float32: 1 where a protein carries a term.
    negated
        Proteins by the ontology's terms: 1 for a negated term and its descendants.
    inferred
        By evidence code, proteins by the ontology's terms, not closed: the annotations that are
        no labels. Some derive from a protein's experiments, so they are hidden with its labels.
    has_inferred, has_no_data
        The proteins that have such an annotation in any aspect, and those of which one says that
        nothing is known (ND).
    """

    aspect: str
    ontology: Ontology
    terms: pd.Index
    matrix: Sparse
    negated: Sparse
    inferred: Mapping[str, Sparse]
    has_inferred: Mask
    has_no_data: Mask

    @classmethod
    def from_annotations(
        cls,
        annotations: pd.DataFrame,
        ontology: Ontology,
        aspect: str,
        proteins: pd.Index,
        *,
        inferred: pd.DataFrame | None = None,
        keep_binding: bool = False,
    ) -> Self:
        """Close the annotations (``protein``, ``term``, ``negated``) of these proteins.

        Protein binding alone counts as no annotation, unless ``keep_binding``.
        """
        informative = (ontology.terms["aspect"] == aspect).to_numpy() & ~ontology.is_root
        shape = (len(proteins), len(ontology.ids))

        def direct(table: pd.DataFrame) -> Sparse:
            rows = positions(proteins, table["protein"])
            columns = positions(ontology.ids, table["term"])
            kept = (rows >= 0) & np.append(informative, False)[columns]
            return binary(from_entries(rows[kept], columns[kept], shape))

        negated = binary(direct(annotations[annotations["negated"]]) @ ontology.ancestors.T)
        positive = binary(direct(annotations[~annotations["negated"]]) > negated)
        if not (keep_binding or ontology.is_flat) and PROTEIN_BINDING in ontology.ids:
            implied = ontology.ancestors[[ontology.ids.get_loc(PROTEIN_BINDING)]].toarray()[0]
            is_binding = ontology.ids == PROTEIN_BINDING
            binding_alone = (positive @ is_binding > 0) & (positive @ ~implied == 0)
            positive = scale(positive, ~binding_alone)
        closed = binary(scale(binary(positive @ ontology.ancestors), columns=informative))
        others = pd.DataFrame(columns=["protein", "evidence"]) if inferred is None else inferred
        is_no_data = others["evidence"] == NO_DATA
        electronic, no_data = others[~is_no_data], others[is_no_data]
        return cls(
            aspect,
            ontology,
            ontology.ids,
            closed,
            negated,
            {code: binary(direct(rows) > negated) for code, rows in electronic.groupby("evidence")},
            has_inferred=proteins.isin(electronic["protein"].unique()),
            has_no_data=proteins.isin(no_data["protein"].unique()),
        )._carried()

    def hide(self, rows: Rows) -> Self:
        """Remove every trace of these proteins, down to the terms that they alone carry."""
        shown = np.ones(self.matrix.shape[0])
        shown[rows] = 0
        matrix, negated = (binary(scale(table, shown)) for table in (self.matrix, self.negated))
        inferred = {code: binary(scale(table, shown)) for code, table in self.inferred.items()}
        return replace(
            self,
            matrix=matrix,
            negated=negated,
            inferred=inferred,
            has_inferred=self.has_inferred & (shown > 0),
            has_no_data=self.has_no_data & (shown > 0),
        )._carried()

    def over(self, terms: pd.Index) -> Self:
        """Move to a sorted list of the aspect's terms that includes the carried ones."""
        if terms.equals(self.terms):
            return self
        matrix = move_columns(self.matrix, positions(terms, self.terms), len(terms))
        return replace(self, terms=terms, matrix=matrix)

    def _carried(self) -> Self:
        kept = np.flatnonzero(self.counts)
        return replace(
            self,
            terms=self.terms[kept],
            matrix=self.matrix[:, kept].sorted_indices(),
            inferred={code: table for code, table in self.inferred.items() if table.nnz},
        )

    @cached_property
    def places(self) -> Rows:
        """Where each term is among the ontology's."""
        return positions(self.ontology.ids, self.terms)

    @cached_property
    def blocked(self) -> Sparse:
        """Proteins by terms: 1 for a negated term and its descendants."""
        return self.negated[:, self.places].sorted_indices()

    @cached_property
    def all_inferred(self) -> Sparse:
        """Proteins by the ontology's terms: what any code infers, closed, less the root."""
        direct = sum(self.inferred.values(), Sparse(self.negated.shape, dtype=np.float32))
        return binary(scale(direct @ self.ontology.ancestors, columns=~self.ontology.is_root))

    @cached_property
    def base_rates(self) -> Dense:
        """Each term's share of the annotated proteins; a term that none carries counts once."""
        return (self.counts.clip(1) / max(1, self.is_donor.sum())).astype(np.float32)

    @cached_property
    def sizes(self) -> Rows:
        """How many terms each protein carries."""
        return np.diff(self.matrix.indptr)

    @cached_property
    def counts(self) -> Dense:
        """How many proteins carry each term."""
        return self.matrix.sum(axis=0)

    @cached_property
    def is_donor(self) -> Mask:
        """Which proteins carry any term, and so can vote."""
        return self.sizes > 0

    @property
    def is_unstudied(self) -> Mask:
        """Which proteins the annotations list, yet without a label in this aspect of GO."""
        return (self.has_inferred | self.has_no_data) & ~self.is_donor & (self.aspect in ASPECTS)

    @property
    def is_uniform(self) -> bool:
        """Whether all donors carry the same terms, as in one list of hits: none is a negative."""
        return bool(len(self.terms)) and self.matrix.nnz == self.is_donor.sum() * len(self.terms)

    @cached_property
    def ancestors(self) -> Sparse:
        """Boolean, terms by terms: each row marks the term itself and its ancestors."""
        return self.ontology.ancestors[self.places][:, self.places]

    @property
    def nothing_to_learn(self) -> str:
        """The reason why uniform labels cannot be learnt."""
        return (
            f"Every annotated protein has the same terms of {self.aspect}, so none lacks them and "
            "there is nothing to learn. To find more proteins like those of one list, use expand."
        )

    def status(self, rows: Rows, terms: Rows) -> np.ndarray:
        """Say of each protein's term whether it is ``known``, ``electronic`` or ``new``."""
        known = entries_at(self.matrix, rows, terms) > 0
        inferred = entries_at(self.all_inferred, rows, self.places[terms]) > 0
        return np.select([known, inferred], ["known", "electronic"], "new")

    def close(self, sets: Sparse) -> Sparse:
        """Add the ancestors to each row's set of terms."""
        return binary(sets @ self.ancestors)

    def most_specific(self, sets: Sparse) -> Sparse:
        """Keep, of each row's set of terms, those with no descendant in the set."""
        sets = binary(sets)
        return binary(sets.multiply(sets @ self.ancestors == 1))

    def lineages(self, rows: Rows, terms: Rows) -> tuple[Rows, Rows]:
        """Pair the places of a sorted list of entries with those of their row's ancestors."""
        below, above = self.ancestors[terms].nonzero()
        keys = rows.astype(np.int64) * len(self.terms) + terms
        wanted = keys[below] - terms[below] + above
        places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
        is_found = (keys[places] == wanted) & (places != below)
        return below[is_found], places[is_found]

    def __repr__(self) -> str:
        return f"<Labels {self.aspect}: {len(self.terms):,} terms, {self.is_donor.sum():,} donors>"
