"""The named proteins, groups and annotations that support a protein's predicted terms."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from propagene.data.dataset import Dataset
from propagene.data.ontology import NO_DATA
from propagene.data.tables import conform, positions
from propagene.engine.core.labels import Labels
from propagene.engine.core.sources import Groups, Hits, Network, Source
from propagene.engine.core.task import ELECTRONIC, Proteome
from propagene.engine.linalg.matrices import (
    Dense,
    Rows,
    Sparse,
    binary,
    blocks,
    divide,
    entries_at,
    keeping,
    row_of_entries,
)

KEY = ["protein", "term"]
N_SHOWN = 5  # of each source, for one term
CELLS_AN_ENTRY = 8  # the indices that are made for each related protein, in float32 cells
SUPPORT = dict.fromkeys(["protein", "term", "source", "id", "name"], "") | {
    "weight": 0.0,
    "detail": "",
}


class Pairs(NamedTuple):
    """Pairs of a protein and a term, as rows and columns of the labels."""

    labels: Labels
    rows: Rows
    terms: Rows

    def take(self, pairs: Rows) -> Pairs:
        return Pairs(self.labels, self.rows[pairs], self.terms[pairs])

    def other_carriers(self, related: Sparse) -> Sparse:
        """Keep, of a matrix of pairs by proteins, the other proteins that carry the pair's term."""
        each = self.take(row_of_entries(related))
        carries = entries_at(self.labels.matrix, related.indices, each.terms) > 0
        return keeping(related, carries & (related.indices != each.rows))


def support_for(dataset: Dataset, proteome: Proteome, predictions: pd.DataFrame) -> pd.DataFrame:
    """List each source's strongest supporters of each ``protein``, ``aspect`` and ``term``.

    In a network, the ``weight`` is the score, and the ``detail`` the evidence codes of the
    neighbour's annotation. A group's weight is the share of its other annotated members that carry
    the term, and its detail names some. A hit in a reference has its bit score, its organism
    and its identity.
    """
    sources, tables = proteome.evidence.loaded, [_electronic(dataset, predictions)]
    n_related = np.sum([np.zeros(len(dataset.ids)), *map(_n_related, sources)], axis=0)
    for aspect, labels in proteome.labels.items():
        wanted = predictions[predictions["aspect"] == aspect]
        labels = labels.over(labels.terms.union(wanted["term"].unique()))
        rows, terms = (
            positions(dataset.ids, wanted["protein"]),
            positions(labels.terms, wanted["term"]),
        )
        width = int(CELLS_AN_ENTRY * n_related[rows].sum()) // max(1, len(rows))
        for part in blocks(np.arange(len(rows)), width):
            asked, pairs = (
                Pairs(labels, rows[part], terms[part]),
                wanted[KEY].iloc[part].reset_index(drop=True),
            )
            for source in sources:
                if (found := _supporters(dataset, source, asked)) is not None:
                    tables.append(found.join(pairs, "pair").assign(source=source.name))
    return conform(pd.concat([*tables[1:], tables[0]]), SUPPORT)


def _n_related(source: Source) -> Dense:
    match source:
        case Network():
            return source.weights.count_nonzero(axis=1)
        case Hits():
            return source.memberships.count_nonzero(axis=1)
        case Groups():
            return binary(source.memberships) @ source.memberships.count_nonzero(axis=0)
    return np.zeros(len(source.covered))


def _supporters(dataset: Dataset, source: Source, asked: Pairs) -> pd.DataFrame | None:
    match source:
        case Network():
            return _proteins(
                dataset, asked, _strongest(asked.other_carriers(source.weights[asked.rows]))
            )
        case Hits():
            return _donors(source, asked)
        case Groups():
            return _groups(dataset, source, asked)
    return None


def _strongest(weights: Sparse) -> pd.DataFrame:
    entries = weights.tocoo()
    order = np.lexsort((entries.col, -abs(entries.data), entries.row))
    order = order[np.arange(len(order)) - weights.indptr[entries.row[order]] < N_SHOWN]
    return pd.DataFrame(
        {"pair": entries.row[order], "column": entries.col[order], "weight": entries.data[order]}
    )


def _proteins(dataset: Dataset, asked: Pairs, found: pd.DataFrame) -> pd.DataFrame:
    found = found.assign(id=dataset.ids[found["column"]], name=dataset.names.array[found["column"]])
    return found.assign(detail=_codes(dataset.annotations, asked, found))


def _donors(hits: Hits, asked: Pairs) -> pd.DataFrame:
    theirs, own = hits.labels(asked.labels.aspect), hits.memberships[asked.rows]
    terms = positions(theirs.terms, asked.labels.terms)[asked.terms][row_of_entries(own)]
    carries = np.zeros(own.nnz, bool)
    carries[terms >= 0] = entries_at(theirs.matrix, own.indices[terms >= 0], terms[terms >= 0])
    found = _strongest(keeping(own, carries)).join(hits.groups, "column")
    identities = entries_at(hits.identities, asked.rows[found["pair"]], found["column"].to_numpy())
    organisms = found["organism"].where(found["organism"] != "", found["taxon"])
    codes = _codes(hits.reference.annotations, asked, found).reindex(found.index, fill_value="")
    parts = zip(
        organisms, (f"{identity:.0%} identity" for identity in identities), codes, strict=True
    )
    return found.assign(detail=["; ".join(filter(None, each)) for each in parts])


def _codes(annotations: pd.DataFrame, asked: Pairs, found: pd.DataFrame) -> pd.Series:
    """List the evidence codes by which each supporter carries its pair's term."""
    ontology = asked.labels.ontology
    coded = annotations[annotations["protein"].isin(found["id"])].query(
        "~negated and evidence != ''"
    )
    rows = found[["id", "pair"]].join(coded.set_index("protein"), "id", "inner")
    below, above = (
        positions(ontology.ids, rows["term"]),
        asked.labels.places[asked.terms[rows["pair"]]],
    )
    implied = (entries_at(ontology.ancestors, below.clip(0), above) > 0) & (below >= 0)
    return _listed(rows["evidence"][implied].sort_values())


def _electronic(dataset: Dataset, predictions: pd.DataFrame) -> pd.DataFrame:
    """List the protein's own inferred terms that are the predicted one, or lie below it."""
    ontology, inferred = dataset.ontology, dataset.inferred.rename(columns={"term": "id"})
    rows = predictions[KEY].merge(inferred[inferred["id"].isin(ontology.ids)])
    rows = rows[rows["evidence"] != NO_DATA]
    rows = rows[
        entries_at(ontology.ancestors, *(positions(ontology.ids, rows[c]) for c in ("id", "term")))
        > 0
    ]
    codes = _listed(rows["evidence"].set_axis(rows.groupby([*KEY, "id"], sort=False).ngroup()))
    rows = rows.drop_duplicates([*KEY, "id"]).assign(
        detail=codes.array, source=ELECTRONIC, weight=1
    )
    return rows.assign(name=ontology.names[rows["id"]].array).groupby(KEY).head(N_SHOWN)


def _groups(dataset: Dataset, source: Groups, asked: Pairs) -> pd.DataFrame:
    memberships = binary(source.memberships)
    labels, members = asked.labels, Sparse(memberships.T)
    own = memberships[asked.rows]
    each = asked.take(row_of_entries(own))
    n_carriers = entries_at((members @ labels.matrix).sorted_indices(), own.indices, each.terms)
    n_carriers -= entries_at(labels.matrix, each.rows, each.terms)
    n_donors = (members @ labels.is_donor)[own.indices] - labels.is_donor[each.rows]
    own.data = divide(n_carriers, n_donors).astype(np.float32)
    found = _strongest(keeping(own, n_carriers > 0))
    strongest = asked.take(found["pair"].to_numpy())
    at, carriers = strongest.other_carriers(members[found["column"].to_numpy()]).nonzero()
    shown = dataset.names.where(dataset.names != "", dataset.ids).array[carriers]
    counts = np.bincount(at, minlength=len(found))
    totals = (counts / found["weight"]).round().astype(int).astype("str")
    examples = _listed(pd.Series(shown, at).groupby(level=0).head(3)).astype("str")
    detail = pd.Series(counts).astype("str") + " of " + totals + ": " + examples
    return found.join(source.groups, "column").assign(detail=detail)


def _listed(texts: pd.Series) -> pd.Series:
    """Join the distinct texts under each label of the index."""
    listed: dict[int, dict[str, None]] = {}
    for label, text in zip(texts.index.tolist(), texts.tolist(), strict=True):
        listed.setdefault(label, {})[text] = None
    return pd.Series({label: ", ".join(found) for label, found in listed.items()}, dtype="str")
