"""The terms that proteins are annotated with, and how they are related."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from propagene.data.tables import Schema, conform, positions
from propagene.errors import InputError, suggest

NAMESPACES = {"BP": "biological_process", "MF": "molecular_function", "CC": "cellular_component"}
ASPECTS = tuple(NAMESPACES)
GO_ROOTS = ("GO:0008150", "GO:0003674", "GO:0005575")
NO_DATA = "ND"  # the evidence code by which curators say that nothing is known
PROTEIN_BINDING = "GO:0005515"
DO_NOT_ANNOTATE = "gocheck_do_not_annotate"  # the subset of GO that OBO files mark
UNNAMED_ASPECT = "labels"

TERMS: Schema = {
    "id": "",
    "name": "",
    "aspect": UNNAMED_ASPECT,
    "alt_ids": [],
    "do_not_annotate": False,
}
RELATIONS: Schema = {"child": "", "parent": "", "relation": "is_a"}


@dataclass(frozen=True, eq=False, repr=False)
class Ontology:
    """Live terms and their hierarchy. With no relations, the terms are flat labels.

    Attributes
    ----------
    terms
        ``id``, ``name``, ``aspect``, ``alt_ids`` (secondary and replaced ids) and
        ``do_not_annotate`` (GO's mark of a term too general to assign), sorted by id.
    relations
        ``child``, ``parent`` and ``relation`` (``is_a`` or ``part_of``), within an aspect.
    release
        The ontology file's data version, if it gave one.

    Examples
    --------
    >>> dataset.ontology.names["GO:0008150"]
    'biological_process'
    """

    terms: pd.DataFrame
    relations: pd.DataFrame
    release: str = ""

    @classmethod
    def from_tables(
        cls,
        terms: pd.DataFrame | None = None,
        relations: pd.DataFrame | None = None,
        release: str = "",
    ) -> Self:
        """Build an ontology in canonical order, without the relations that leave an aspect.

        Parameters
        ----------
        terms, relations, release
            As the attributes of the same names. Only ``id``, ``child`` and ``parent`` are required.

        Returns
        -------
        Ontology

        Examples
        --------
        >>> terms = pd.DataFrame({"id": ["enzyme", "kinase"]})
        >>> relations = pd.DataFrame({"child": ["kinase"], "parent": ["enzyme"]})
        >>> propagene.Ontology.from_tables(terms, relations)
        <Ontology: 2 terms, 1 relations>
        """
        terms = conform(terms, TERMS).drop_duplicates("id").sort_values("id", ignore_index=True)
        relations = conform(relations, RELATIONS).drop_duplicates()
        ids, aspect = pd.Index(terms["id"]), np.append(pd.factorize(terms["aspect"])[0], np.nan)
        child, parent = (positions(ids, relations[end]) for end in ("child", "parent"))
        within = aspect[child] == aspect[parent]
        return cls(
            terms, relations[within].sort_values(list(RELATIONS), ignore_index=True), release
        )

    @property
    def is_flat(self) -> bool:
        return self.relations.empty

    @cached_property
    def ids(self) -> pd.Index:
        return pd.Index(self.terms["id"], name="term")

    @cached_property
    def names(self) -> pd.Series:
        """Each term's name, by id."""
        return self.terms.set_index("id")["name"]

    @cached_property
    def primary_ids(self) -> pd.Series:
        """The live id for every primary, secondary and replaced id."""
        others = self.terms[["id", "alt_ids"]].explode("alt_ids").dropna()
        spellings = self.ids.append(pd.Index(others["alt_ids"].astype("str")))
        live = pd.Series(self.ids.append(pd.Index(others["id"])), index=spellings)
        return live[~spellings.duplicated()]

    @cached_property
    def ancestors(self) -> sparse.csr_array:
        """Boolean, terms by terms: each row marks the term itself and all its ancestors."""
        n_terms = len(self.ids)
        ends = tuple(self.ids.get_indexer(self.relations[end]) for end in ("child", "parent"))
        parents = sparse.csr_array((np.ones(len(self.relations), bool), ends), (n_terms, n_terms))
        reached = frontier = sparse.eye_array(n_terms, dtype=bool, format="csr")
        while frontier.nnz:
            frontier = (frontier @ parents) > reached
            reached = reached + frontier
        return reached

    @cached_property
    def is_root(self) -> NDArray[np.bool_]:
        """Which terms head a hierarchy, and so say nothing about a protein."""
        if self.is_flat:
            return np.zeros(len(self.ids), bool)
        has_child = self.ancestors.count_nonzero(axis=0) > 1
        has_parent = self.ancestors.count_nonzero(axis=1) > 1
        return (has_child & ~has_parent) | self.ids.isin(GO_ROOTS)

    def aspects_of(self, *annotations: pd.DataFrame) -> tuple[str, ...]:
        """List the aspects of the tables' terms: GO's in their usual order, then any others."""
        terms = pd.Index(pd.concat([table["term"] for table in annotations]).unique())
        found = set(self.terms["aspect"][positions(terms, self.ids) >= 0].unique())
        return (*(aspect for aspect in ASPECTS if aspect in found), *sorted(found - set(ASPECTS)))

    def find(self, name: str) -> str:
        """Find the one term that a name means, or raise an error that suggests some.

        Parameters
        ----------
        name
            An id, a secondary id or a name, in any letter case.

        Returns
        -------
        str
            The term's id.

        Examples
        --------
        >>> dataset.ontology.find("Molecular_Function")
        'GO:0003674'
        """
        for spelling in (name, name.strip().upper()):
            if spelling in self.primary_ids.index:
                return self.primary_ids[spelling]
        wanted = name.strip().lower()
        named = self.ids[(self.ids.str.lower() == wanted) | (self.names.str.lower() == wanted)]
        if len(named) != 1:
            raise InputError(f"No single term is called {name!r}.{suggest(name, self.names)}")
        return named[0]

    def __repr__(self) -> str:
        kind = "flat labels" if self.is_flat else f"terms, {len(self.relations):,} relations"
        return f"<Ontology: {len(self.ids):,} {kind}>"
