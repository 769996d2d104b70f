"""The dataset: the one thing that files, Neo4j and the engine all share."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from propagene.data.checks import check_known, check_one_model, check_table, check_vectors
from propagene.data.names import UNIPROT_ACCESSION, spellings
from propagene.data.ontology import Ontology
from propagene.data.reference import Reference
from propagene.data.tables import Schema, checksum, conform, distinct, positions
from propagene.errors import InputError, suggest

SCHEMAS: Mapping[str, Schema] = {
    "proteins": {
        "id": "",
        "name": "",
        "aliases": [],
        "sequence": "",
        "locations": [],
        "in_network": False,
    },
    "interactions": {
        "protein_a": "",
        "protein_b": "",
        "score": 1.0,
        "source": "",
        "descriptions": [],
    },
    "domains": {"protein": "", "domain": "", "name": ""},
    "complexes": {"protein": "", "complex": "", "name": ""},
    "annotations": {"protein": "", "term": "", "evidence": "", "negated": False, "date": ""},
    "homologs": {"protein_a": "", "protein_b": "", "bit_score": 0.0},
    "source_scores": {"protein_a": "", "protein_b": "", "source": "interactions", "score": 1.0},
    "associations": {"protein_a": "", "protein_b": "", "source": "associations", "score": 1.0},
    "inferred": {"protein": "", "term": "", "evidence": "IEA"},
    "reference_hits": {"protein": "", "reference": "", "bit_score": 0.0, "identity": 0.0},
}
MANIFEST = "manifest.json"  # a backup's provenance


@dataclass(frozen=True)
class Source:
    """One input file, and what became of its rows."""

    name: str
    role: str
    format: str
    sha256: str = ""
    n_read: int = 0
    n_kept: int = 0
    dropped: Mapping[str, int] = field(default_factory=dict)
    repaired: Mapping[str, int] = field(default_factory=dict)
    n_proteins: int = 0
    n_in_network: int = 0


@dataclass(frozen=True)
class Provenance:
    """Where a dataset came from, and the reading options that shaped it."""

    sources: tuple[Source, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    taxon: str = ""
    synthetic: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """One organism's proteins and all the evidence about them.

    Build one with :func:`propagene.read` or :meth:`Dataset.from_tables`. Rows are sorted and
    distinct, so equal content gives equal tables.

    Attributes
    ----------
    proteins
        Every protein of every table: ``id``, ``name``, ``aliases``, ``sequence``, ``locations``,
        and ``in_network``, which marks those named in an interaction row.
    interactions
        One row per pair, ``protein_a < protein_b``, with a ``score`` in [0, 1], its ``source`` and
        its ``descriptions``.
    source_scores
        What each named physical source, such as a file or a STRING channel, scores a pair of
        ``interactions``. Empty if there is one source, which is then called ``interactions``.
    associations
        Networks that are not physical: one row per source and pair, with a score in [-1, 1].
    domains, complexes
        One row per membership: ``protein``, ``domain`` or ``complex``, and its ``name``.
    annotations
        The rows that count as labels, and the negated ones: ``protein``, ``term``, ``evidence``,
        ``negated`` and ``date``. They are not closed over the hierarchy.
    inferred
        The annotations that do not count as labels, such as electronic ones and "no data" (ND).
    homologs
        One row per pair, ``protein_a <= protein_b``, with its ``bit_score``; a self hit gives the
        scale of the others.
    embeddings
        One float32 row per embedded protein, indexed by id.
    reference, reference_hits
        Annotated proteins of other organisms, and the hits on them, with an identity in [0, 1].
    ontology
        The terms of every label set, as an :class:`Ontology`.
    provenance
        The input files as ``sources``, each with its checksum and its counts of rows that were
        ``dropped`` or ``repaired``; the reading ``settings``; and the ``taxon``.

    Examples
    --------
    >>> dataset.aspects
    ('BP', 'MF', 'CC')
    >>> dataset.interactions.shape
    (1800, 5)
    """

    proteins: pd.DataFrame
    interactions: pd.DataFrame
    domains: pd.DataFrame
    complexes: pd.DataFrame
    annotations: pd.DataFrame
    homologs: pd.DataFrame
    embeddings: pd.DataFrame
    ontology: Ontology
    provenance: Provenance
    source_scores: pd.DataFrame
    associations: pd.DataFrame
    inferred: pd.DataFrame
    reference: Reference
    reference_hits: pd.DataFrame

    @classmethod
    def from_tables(
        cls,
        *,
        proteins: pd.DataFrame | None = None,
        interactions: pd.DataFrame | None = None,
        domains: pd.DataFrame | None = None,
        complexes: pd.DataFrame | None = None,
        annotations: pd.DataFrame | None = None,
        homologs: pd.DataFrame | None = None,
        embeddings: pd.DataFrame | None = None,
        ontology: Ontology | None = None,
        provenance: Provenance | None = None,
        source_scores: pd.DataFrame | None = None,
        associations: pd.DataFrame | None = None,
        inferred: pd.DataFrame | None = None,
        reference: Reference | None = None,
        reference_hits: pd.DataFrame | None = None,
        check: bool = True,
    ) -> Self:
        """Build a dataset from tables whose identifiers already meet.

        Optional columns may be missing. Self-interactions are dropped, and a repeated pair keeps
        its best-scored row. With no ontology, terms are flat labels, of the aspect that an
        ``aspect`` column of ``annotations`` gives.

        Parameters
        ----------
        proteins, interactions, domains, complexes, annotations, homologs, embeddings, ontology, \
provenance, source_scores, associations, inferred, reference, reference_hits
            As the attributes of the same names.
        check
            Refuse a missing column or id, a value out of range, and a term that the ontology lacks.

        Returns
        -------
        Dataset

        Examples
        --------
        >>> pairs = pd.DataFrame({"protein_a": ["B", "A"], "protein_b": ["A", "B"]})
        >>> propagene.Dataset.from_tables(interactions=pairs)
        <Dataset: 2 proteins, 2 network proteins, 1 interactions>
        """
        if check:
            first = (proteins, interactions, domains, complexes, annotations, homologs)
            rest = (source_scores, associations, inferred, reference_hits)
            for (name, schema), table in zip(SCHEMAS.items(), (*first, *rest), strict=True):
                check_table(name, table, schema)
        if ontology is None:
            labels = None if annotations is None else annotations.rename(columns={"term": "id"})
            ontology = Ontology.from_tables(labels)
        proteins = conform(proteins, SCHEMAS["proteins"])
        interactions = conform(interactions, SCHEMAS["interactions"])
        homologs = conform(homologs, SCHEMAS["homologs"])
        domains = distinct(conform(domains, SCHEMAS["domains"]), ["protein", "domain"])
        complexes = distinct(conform(complexes, SCHEMAS["complexes"]), ["protein", "complex"])
        annotations = distinct(
            conform(annotations, SCHEMAS["annotations"]), ["protein", "term", "evidence", "negated"]
        )
        associations = conform(associations, SCHEMAS["associations"])
        inferred = distinct(conform(inferred, SCHEMAS["inferred"]), list(SCHEMAS["inferred"]))
        reference_hits = _best_hits(conform(reference_hits, SCHEMAS["reference_hits"]))
        embeddings = pd.DataFrame() if embeddings is None else embeddings

        if check:
            check_vectors(embeddings)
            if reference:
                check_one_model(embeddings.to_numpy(), reference.embeddings.to_numpy())
            for name, rows in (("annotations", annotations), ("inferred", inferred)):
                check_known(name, [rows["term"]], ontology.ids, "a term of the ontology")

        network = _union(interactions["protein_a"], interactions["protein_b"])
        ids = _union(
            proteins["id"],
            network,
            homologs["protein_a"],
            homologs["protein_b"],
            associations["protein_a"],
            associations["protein_b"],
            embeddings.index.astype("str"),
            *(t["protein"] for t in (domains, complexes, annotations, inferred, reference_hits)),
        )
        proteins = proteins.drop_duplicates("id").set_index("id").reindex(ids)
        proteins = conform(proteins.reset_index(names="id"), SCHEMAS["proteins"])
        proteins["in_network"] |= positions(network, ids) >= 0
        distinct_ends = interactions["protein_a"] != interactions["protein_b"]
        return cls(
            proteins,
            _undirected(interactions[distinct_ends], ids, "score"),
            domains,
            complexes,
            annotations,
            _undirected(homologs, ids, "bit_score"),
            embeddings.astype(np.float32).rename(index=str).sort_index(),
            ontology,
            provenance or Provenance(),
            _by_source(conform(source_scores, SCHEMAS["source_scores"]), ids),
            _by_source(associations, ids),
            inferred,
            reference or Reference.from_tables(),
            reference_hits,
        )

    def with_homologs(self, homologs: pd.DataFrame) -> Self:
        """Return the dataset with these hits, among its own proteins, in place of its own."""
        check_table("homologs", homologs, SCHEMAS["homologs"])
        hits = conform(homologs, SCHEMAS["homologs"])
        check_known("homologs", [hits["protein_a"], hits["protein_b"]], self.ids, "a protein here")
        return replace(self, homologs=_undirected(hits, self.ids, "bit_score"))

    def with_reference_hits(self, hits: pd.DataFrame) -> Self:
        """Return the dataset with these hits on its reference in place of its own."""
        check_table("hits", hits, SCHEMAS["reference_hits"])
        hits = conform(hits, SCHEMAS["reference_hits"])
        check_known("hits", [hits["protein"]], self.ids, "a protein here")
        check_known("hits", [hits["reference"]], self.reference.ids, "a protein of the reference")
        return replace(self, reference_hits=_best_hits(hits))

    @cached_property
    def ids(self) -> pd.Index:
        """The proteins' ids, sorted."""
        return pd.Index(self.proteins["id"], name="protein")

    @cached_property
    def names(self) -> pd.Series:
        """Each protein's name, by id."""
        return self.proteins.set_index("id")["name"]

    @cached_property
    def aspects(self) -> tuple[str, ...]:
        """The aspects that have annotations: GO's in their usual order, then any others."""
        return self.ontology.aspects_of(self.annotations)

    @cached_property
    def accession_groups(self) -> np.ndarray:
        """A number for each protein, the same for genes that share a UniProt accession."""
        from scipy.sparse import csgraph, csr_array

        names = pd.concat([self.proteins["id"], self.proteins["aliases"].list.flatten()])
        names = names.astype("str").str.upper()
        accessions = names[names.str.fullmatch(f"(?:{UNIPROT_ACCESSION})")]
        entries = (np.ones(len(accessions)), (accessions.index, pd.factorize(accessions)[0]))
        named = csr_array(entries, (len(self.ids), len(accessions)))
        return csgraph.connected_components(named @ named.T, directed=False)[1]

    @cached_property
    def checksum(self) -> str:
        """A hash of the content, which is the same from files and from the database."""
        theirs = self.reference.embeddings
        return checksum(
            *(getattr(self, table) for table in SCHEMAS),
            self.embeddings.reset_index(names="protein"),
            self.ontology.terms,
            self.ontology.relations,
            self.reference.proteins,
            self.reference.annotations,
            *([theirs.reset_index(names="protein")] if len(theirs) else []),
        )

    def find(self, name: str) -> str:
        """Find the one protein that a name means, or raise an error that suggests some.

        Parameters
        ----------
        name
            An id, a name or an alias, in any letter case.

        Returns
        -------
        str
            The protein's id.

        Examples
        --------
        >>> dataset.find("syn00001")
        'SYN00001'
        """
        matches = self.matches(name := str(name))  # a frame may hold Entrez ids as numbers
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise InputError(f"{name!r} names {', '.join(matches)}. Give one of those ids.")
        everything = (known for names in self._names_by_rank for known in names)
        raise InputError(f"No protein is called {name!r}.{suggest(name, everything)}")

    def matches(self, name: str) -> list[str]:
        """List the ids that a name may mean: ids go before names, and names before aliases."""
        if name in self.ids:
            return [name]
        for spelling in spellings(name):
            for known in self._names_by_rank:
                if found := known.get(spelling):
                    same_case = {protein for spelt, protein in found if spelt == name.strip()}
                    return sorted(same_case or {protein for _, protein in found})
        return []

    @cached_property
    def _names_by_rank(self) -> list[dict[str, list[tuple[str, str]]]]:
        aliases = self.proteins.set_index("id")["aliases"].explode().dropna().astype("str")
        ranks: list[dict[str, list[tuple[str, str]]]] = []
        for names in (self.ids.to_series(), self.names[self.names != ""], aliases):
            ranks.append({})
            for spelt, protein in zip(names.tolist(), names.index.tolist(), strict=True):
                ranks[-1].setdefault(spelt.upper(), []).append((spelt, protein))
        return ranks

    def summary(self) -> pd.Series:
        """Count what the dataset holds.

        Returns
        -------
        pandas.Series

        Examples
        --------
        >>> int(dataset.summary()["interactions"])
        1800
        """
        counts = {
            "proteins": len(self.proteins),
            "network proteins": self.proteins["in_network"].sum(),
            "interactions": len(self.interactions),
            "associations": len(self.associations),
            "domains": self.domains["domain"].nunique(),
            "complexes": self.complexes["complex"].nunique(),
            "annotations": len(self.annotations),
            "inferred annotations": len(self.inferred),
            "terms": len(self.ontology.terms),
            "sequences": (self.proteins["sequence"] != "").sum(),
            "homolog pairs": len(self.homologs),
            "embeddings": len(self.embeddings),
            "reference proteins": len(self.reference.proteins),
            "reference embeddings": len(self.reference.embeddings),
        }
        return pd.Series(counts, name="count")

    def __str__(self) -> str:
        counts = ", ".join(f"{n:,} {what}" for what, n in self.summary().items() if n)
        return f"{'synthetic; ' if self.provenance.synthetic else ''}{counts or 'empty'}"

    def __repr__(self) -> str:
        return f"<Dataset: {self}>"


def _union(*columns: pd.Series | pd.Index) -> pd.Index:
    values = pd.concat([pd.Series(column.unique(), dtype="str") for column in columns])
    return pd.Index(values.unique()).sort_values()


def _best_hits(hits: pd.DataFrame) -> pd.DataFrame:
    hits = hits.sort_values(list(hits), ascending=[True, True, False, False])
    return hits.drop_duplicates(["protein", "reference"], ignore_index=True)


def _by_source(pairs: pd.DataFrame, ids: pd.Index) -> pd.DataFrame:
    pairs = pairs[pairs["protein_a"] != pairs["protein_b"]]
    parts = [_undirected(part, ids, "score") for _, part in pairs.groupby("source")]
    return pd.concat([pairs[:0], *parts], ignore_index=True)


def _undirected(pairs: pd.DataFrame, ids: pd.Index, weight: str) -> pd.DataFrame:
    ends = [positions(ids, pairs[end]) for end in ("protein_a", "protein_b")]
    low, high = np.minimum(*ends), np.maximum(*ends)
    key = low * len(ids) + high
    order = np.lexsort((-pairs[weight].to_numpy(), -pairs[weight].abs().to_numpy(), key))
    best = order[np.diff(key[order], prepend=-1) != 0]
    kept = pairs.take(best).reset_index(drop=True)
    return kept.assign(protein_a=ids.take(low[best]), protein_b=ids.take(high[best]))
