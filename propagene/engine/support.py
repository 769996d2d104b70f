"""The named partners, homologs, domains and complexes that carry a protein's predicted terms."""

import numpy as np
import pandas as pd

from propagene.dataset import Dataset
from propagene.engine.evidence import Evidence
from propagene.engine.labels import Labels
from propagene.engine.matrices import Rows, Sparse, blocks, from_entries, without_diagonal
from propagene.engine.task import Proteome
from propagene.tables import conform, positions

N_SHOWN = 5  # of each source, for one term
SUPPORT = dict.fromkeys(["protein", "term", "source", "id", "name"], "") | {
    "weight": 0.0,
    "detail": "",
}


def support_for(dataset: Dataset, proteome: Proteome, predictions: pd.DataFrame) -> pd.DataFrame:
    """List the strongest supporters of each ``protein``, ``aspect`` and ``term``.

    A partner's ``weight`` is its score and a homolog's its bit score; their ``detail`` is the
    evidence codes of their annotation. A domain's or complex's weight is the share of its other
    annotated members that carry the term, and its detail names some of them.
    """
    evidence, tables = proteome.evidence, []
    links = {"interactions": evidence.weights, "homologs": without_diagonal(evidence.homologs)}
    for aspect, labels in proteome.labels.items():
        asked = predictions[predictions["aspect"] == aspect]
        terms = positions(labels.terms, asked["term"])
        rows, terms = positions(dataset.ids, asked["protein"])[terms >= 0], terms[terms >= 0]
        carriers_of = Sparse(labels.matrix.T)
        for part in blocks(np.arange(len(rows)), evidence.n_proteins // 4):
            own = from_entries(np.arange(len(part)), rows[part], (len(part), evidence.n_proteins))
            others = Sparse(carriers_of[terms[part]] > own)
            pairs = pd.DataFrame(
                {"protein": dataset.ids[rows[part]], "term": labels.terms[terms[part]]}
            )
            for source, weights in links.items():
                found = _strongest(Sparse(weights[rows[part]].multiply(others)))
                found = found.join(pairs, "pair").assign(source=source)
                tables.append(_proteins(dataset, found))
            for source in ("complexes", "domains"):
                found = _groups(dataset, evidence, labels, source, rows[part], others)
                tables.append(found.join(pairs, "pair").assign(source=source))
    return conform(pd.concat(tables) if tables else None, SUPPORT)


def _strongest(weights: Sparse) -> pd.DataFrame:
    entries = weights.tocoo()
    table = pd.DataFrame({"pair": entries.row, "column": entries.col, "weight": entries.data})
    table = table.sort_values(["pair", "weight", "column"], ascending=[True, False, True])
    return table.groupby("pair").head(N_SHOWN).reset_index(drop=True)


def _proteins(dataset: Dataset, found: pd.DataFrame) -> pd.DataFrame:
    found = found.assign(id=dataset.ids[found["column"]], name=dataset.names.array[found["column"]])
    curated = dataset.annotations.query("~negated and evidence != ''").set_index("protein")
    codes = found[["id", "term"]].join(curated.rename(columns={"term": "own"}), "id", "inner")
    if len(codes):
        below, above = (positions(dataset.ontology.ids, codes[c]) for c in ("own", "term"))
        codes = codes["evidence"][dataset.ontology.ancestors[below, above]]
        found["detail"] = _listed(codes.sort_values())
    return found


def _groups(
    dataset: Dataset, evidence: Evidence, labels: Labels, source: str, rows: Rows, others: Sparse
) -> pd.DataFrame:
    memberships, key = getattr(evidence, source), "domain" if source == "domains" else "complex"
    n_carriers = Sparse(memberships[rows].multiply(others @ memberships)).tocoo()
    n_donors = (labels.is_donor @ memberships)[n_carriers.col] - labels.is_donor[
        rows[n_carriers.row]
    ]
    found = _strongest(
        from_entries(n_carriers.row, n_carriers.col, n_carriers.shape, n_carriers.data / n_donors)
    )
    members = Sparse(memberships.T)[found["column"].to_numpy()]
    at, carriers = members.multiply(others[found["pair"].to_numpy()]).nonzero()
    shown = dataset.names.where(dataset.names != "", dataset.ids).array[carriers]
    counts = np.bincount(at, minlength=len(found))
    totals = (counts / found["weight"]).round().astype(int).astype("str")
    examples = _listed(pd.Series(shown, at).groupby(level=0).head(3)).astype("str")
    ids = getattr(evidence, f"{key}_ids")[found["column"]]
    names = getattr(dataset, source).drop_duplicates(key).set_index(key)["name"]
    detail = pd.Series(counts).astype("str") + " of " + totals + ": " + examples
    return found.assign(id=ids, name=names[ids].array, detail=detail)


def _listed(texts: pd.Series) -> pd.Series:
    """Join the distinct texts under each label of the index."""
    listed: dict[int, dict[str, None]] = {}
    for label, text in zip(texts.index.tolist(), texts.tolist(), strict=True):
        listed.setdefault(label, {})[text] = None
    return pd.Series({label: ", ".join(found) for label, found in listed.items()}, dtype="str")
