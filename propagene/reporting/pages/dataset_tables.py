"""A dataset's part of a page: names, terms, annotations and every source of evidence."""

from dataclasses import asdict
from pathlib import PureWindowsPath

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from propagene.data.dataset import Dataset
from propagene.data.names import DECORATIONS, UNIPROT_ACCESSION
from propagene.data.ontology import NAMESPACES, NO_DATA
from propagene.data.tables import Schema, conform, positions
from propagene.engine.core.sources import Groups, Hits, Network
from propagene.engine.core.task import Proteome
from propagene.engine.linalg.matrices import Rows, Sparse, binary, entries_at
from propagene.reporting.pages.content import JOINER, Content
from propagene.reporting.pages.packing import rounded

MOST_PAIRS = 1_000_000  # of a larger network, a page keeps each protein's strongest links
SCHEMAS: dict[str, Schema] = {
    "links": {"source": 0, "first": 0, "second": 0, "weight": 0.0},
    "groups": {"source": 0, "id": "", "name": "", "organism": ""},
    "members": {"protein": 0, "group": 0, "weight": 0.0, "identity": 0.0},
    "groupTerms": {"group": 0, "term": "", "evidence": ""},
}


def add_dataset(content: Content, dataset: Dataset, proteome: Proteome) -> None:
    """Add all that the dataset says of the page's proteins and terms."""
    rows = positions(dataset.ids, content.proteins)
    _add_proteins(content, dataset, proteome, rows)
    _add_terms(content, dataset, proteome)
    _add_annotations(content, dataset, proteome)
    _add_sources(content, dataset, proteome, rows)
    content.facts.update(
        synthetic=dataset.provenance.synthetic,
        counts={what: int(n) for what, n in dataset.summary().items() if n},
        release=dataset.ontology.release,
        aspectTitles={short: name.replace("_", " ") for short, name in NAMESPACES.items()},
        patterns={
            "accession": UNIPROT_ACCESSION,
            "decorations": DECORATIONS,
        },
        files=[
            asdict(source) | {"name": PureWindowsPath(source.name).name}
            for source in dataset.provenance.sources
        ],
    )


def around(proteome: Proteome, protein: str) -> pd.Index:
    """List a protein, and those that share a link or a group with it."""
    evidence = proteome.evidence
    is_near = np.asarray(evidence.proteins == protein)
    own = is_near.astype(np.float32)
    for source in evidence.loaded:
        if isinstance(source, Network):
            is_near |= source.weights @ own != 0
        elif isinstance(source, Groups) and not isinstance(source, Hits):
            is_near |= source.memberships @ (own @ source.memberships) > 0
    return evidence.proteins[is_near]


def _add_proteins(content: Content, dataset: Dataset, proteome: Proteome, rows: Rows) -> None:
    proteins = dataset.proteins.take(rows)
    degree = proteome.evidence.degree[rows].astype(int)
    content.tables["proteins"] = proteins[["id", "name"]].assign(partners=degree)
    content.tables["aliases"] = pd.DataFrame({"names": _joined(proteins["aliases"])})


def _add_terms(content: Content, dataset: Dataset, proteome: Proteome) -> None:
    ontology = dataset.ontology
    counts, rates = np.zeros(len(ontology.ids), int), np.full(len(ontology.ids), np.nan)
    for labels in proteome.labels.values():
        counts[labels.places], rates[labels.places] = labels.counts, labels.base_rates
    terms = ontology.terms[["id", "name", "aspect"]].assign(
        otherIds=_joined(ontology.terms["alt_ids"]),
        carriers=counts,
        baseRate=rounded(rates),
        isRoot=ontology.is_root,
    )
    content.tables["terms"] = terms.take(positions(ontology.ids, content.terms))
    ends = pd.DataFrame(
        {e: positions(content.terms, ontology.relations[e]) for e in ("child", "parent")}
    )
    content.tables["relations"] = ends[(ends >= 0).all(axis=1)].drop_duplicates()
    content.facts["annotated"] = {a: int(m.is_donor.sum()) for a, m in proteome.labels.items()}


def _add_annotations(content: Content, dataset: Dataset, proteome: Proteome) -> None:
    """Mark the annotations that are no labels, such as a root or "protein binding" alone."""
    curated = dataset.annotations
    rows, is_label = positions(dataset.ids, curated["protein"]), np.zeros(len(curated), bool)
    for labels in proteome.labels.values():
        columns = positions(labels.terms, curated["term"])
        here = columns >= 0
        is_label[here] = entries_at(labels.matrix, rows[here], columns[here]) > 0
    status = np.select([curated["negated"], is_label], ["negated", "known"], "uncounted")
    inferred = dataset.inferred[dataset.inferred["evidence"] != NO_DATA]
    table = pd.concat([curated.assign(status=status), inferred.assign(status="electronic")])
    content.tables["annotations"] = content.numbered(
        table[["protein", "term", "evidence", "status"]]
    )


def _add_sources(content: Content, dataset: Dataset, proteome: Proteome, rows: Rows) -> None:
    parts: dict[str, list[pd.DataFrame]] = {name: [] for name in SCHEMAS}
    described = content.facts["sources"] = []
    for number, source in enumerate(proteome.evidence.loaded):
        facts = {"name": source.name, "kind": "vectors", "proteins": int(source.covered.sum())}
        if isinstance(source, Network):
            weights = source.weights[rows][:, rows]
            facts |= {"kind": "network", "trimmed": weights.nnz > 2 * MOST_PAIRS}
            parts["links"].append(_links(weights).assign(source=number))
        elif isinstance(source, Groups):
            facts["kind"] = "hits" if isinstance(source, Hits) else "groups"
            found = _groups(dataset, source, rows, first=sum(map(len, parts["groups"])))
            for name, table in found.items():
                parts[name].append(table.assign(source=number))
        described.append(facts)
    for name, schema in SCHEMAS.items():
        content.tables[name] = conform(pd.concat(parts[name]) if parts[name] else None, schema)
    content.tables["groupTerms"] = content.numbered(content.tables["groupTerms"])


def _links(weights: Sparse) -> pd.DataFrame:
    if weights.nnz > 2 * MOST_PAIRS:
        from propagene.engine.linalg.pruning import strongest

        kept = strongest(abs(weights), max(1, MOST_PAIRS // weights.shape[0]))
        weights = weights.multiply(binary(kept + kept.T))
    pairs = sparse.triu(weights, 1, "csr").sorted_indices().tocoo()
    table = pd.DataFrame({"first": pairs.row, "second": pairs.col, "weight": rounded(pairs.data)})
    return table[pairs.data != 0]


def _groups(dataset: Dataset, source: Groups, rows: Rows, first: int) -> dict[str, pd.DataFrame]:
    """List the groups of these proteins, numbered on from ``first``."""
    entries = source.memberships[rows].tocoo()
    used, numbers = np.unique(entries.col, return_inverse=True)
    groups = source.groups.take(used)
    members = pd.DataFrame(
        {"protein": entries.row, "group": first + numbers, "weight": rounded(entries.data)}
    )
    if not isinstance(source, Hits):
        return {"groups": groups, "members": members}
    identities = entries_at(source.identities, rows[entries.row], entries.col)
    terms = dataset.reference.annotations.query("~negated")
    places = positions(pd.Index(groups["id"]), terms["protein"])
    return {
        "groups": groups.assign(
            organism=groups["organism"].mask(groups["organism"] == "", groups["taxon"])
        ),
        "members": members.assign(identity=rounded(identities, 2)),
        "groupTerms": terms.assign(group=first + places)[places >= 0],
    }


def _joined(lists: pd.Series) -> pd.Series:
    return pd.Series(pc.binary_join(pa.array(lists), JOINER), lists.index, "str")
