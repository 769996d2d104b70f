"""A dataset laid out as the tables of its graph: one for each label, and each kind of link."""

from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from propagene.data.dataset import Dataset
from propagene.data.reference import Reference

LABELS = ("Protein", "GOTerm", "Domain", "Complex", "ReferenceProtein")
HEADER, TABLE = "Dataset", "PropageneTable"
SCORE_PREFIX = "score_"  # of the property that holds a source's score
# A protein of a large family has hundreds of hits, which would take long to write and to draw.
LINKED_HITS = 25
WEAKER_HITS = "weaker_hits"
LOADED_PREFIX = "loaded "  # of the names of the packed copies of a graph's tables


class Links(NamedTuple):
    """A kind of relationship, between nodes of two labels."""

    start: str
    kind: str
    end: str

    def __str__(self) -> str:
        return "-".join(self)


INTERACTIONS = Links("Protein", "INTERACTS_WITH", "Protein")
HOMOLOGS = Links("Protein", "SIMILAR_TO", "Protein")
ANNOTATIONS = Links("Protein", "ANNOTATED_WITH", "GOTerm")
REFERENCE_HITS = Links("Protein", "HOMOLOG_OF", "ReferenceProtein")
REFERENCE_ANNOTATIONS = Links("ReferenceProtein", "ANNOTATED_WITH", "GOTerm")

# A label's table has ``id`` and then properties; that of some links has the ids of the start and
# of the end, and then properties.
type Graph = dict[str | Links, pd.DataFrame]


def graph_of(dataset: Dataset) -> Graph:
    """Lay a dataset out, with the nodes before the links that need them."""
    annotated = (dataset.annotations, dataset.inferred, dataset.reference.annotations)
    terms = pd.concat([table["term"].drop_duplicates() for table in annotated])
    graph: Graph = {
        "Protein": _captioned(dataset.proteins),
        # A term that the ontology lacks gets a node with no aspect.
        "GOTerm": _with_ids(_captioned(dataset.ontology.terms), terms),
        INTERACTIONS: _with_source_scores(dataset.interactions, dataset.source_scores),
        Links("Protein", "ASSOCIATED_WITH", "Protein"): dataset.associations,
        HOMOLOGS: dataset.homologs,
        ANNOTATIONS: dataset.annotations,
        Links("Protein", "INFERRED_WITH", "GOTerm"): dataset.inferred,
    }
    for relation, pairs in dataset.ontology.relations.groupby("relation"):
        graph[Links("GOTerm", relation.upper(), "GOTerm")] = pairs[["child", "parent"]]
    return (
        graph
        | _groups(Links("Protein", "HAS_DOMAIN", "Domain"), dataset.domains)
        | _groups(Links("Protein", "MEMBER_OF", "Complex"), dataset.complexes)
        | graph_of_hits(dataset.reference, dataset.reference_hits)
    )


def graph_of_hits(reference: Reference, hits: pd.DataFrame) -> Graph:
    """Lay out each protein's best hits, with the reference proteins that they reach."""
    hits = hits[is_linked(hits)]
    proteins = reference.proteins[reference.proteins["id"].isin(hits["reference"])]
    proteins = _with_ids(_captioned(proteins.drop(columns="sequence")), hits["reference"])
    annotations = reference.annotations[reference.annotations["protein"].isin(proteins["id"])]
    return {"ReferenceProtein": proteins, REFERENCE_HITS: hits, REFERENCE_ANNOTATIONS: annotations}


def copy_of(graph: Graph) -> dict[str, pd.DataFrame]:
    """Name a graph's tables for the packed copy by which edits show."""
    return {f"{LOADED_PREFIX}{part}": table for part, table in graph.items()}


def is_linked(hits: pd.DataFrame) -> pd.Series:
    """Tell which hits on the reference are relationships. The weaker ones are packed."""
    return hits.groupby("protein")["bit_score"].rank("first", ascending=False) <= LINKED_HITS


def part_named(name: str) -> str | Links:
    """Undo ``str`` of one of a graph's keys."""
    return Links(*name.split("-")) if "-" in name else name


def _with_source_scores(interactions: pd.DataFrame, scores: pd.DataFrame) -> pd.DataFrame:
    pair = ["protein_a", "protein_b"]
    for source, rows in scores.groupby("source"):
        column = rows[pair].assign(**{f"{SCORE_PREFIX}{source}": rows["score"]})
        interactions = interactions.merge(column, "left", pair)
    return interactions


def _groups(links: Links, memberships: pd.DataFrame) -> Graph:
    table = memberships.set_axis(["protein", "id", "name"], axis=1)
    # A row that names its group otherwise than the first does keeps that name on the relationship.
    differs = table["name"] != table.groupby("id")["name"].transform("first")
    return {
        links.end: _captioned(table.drop_duplicates("id")[["id", "name"]]),
        links: table.assign(name=table["name"].where(differs, ""), renamed=_flag(differs)),
    }


def _captioned(nodes: pd.DataFrame) -> pd.DataFrame:
    """Give a node with no name its id for one, since Browser can caption by one property only."""
    unnamed = nodes["name"] == ""
    return nodes.assign(name=nodes["name"].mask(unnamed, nodes["id"]), unnamed=_flag(unnamed))


def _flag(is_set: pd.Series) -> pd.Series:
    return is_set.astype("boolean").where(is_set)


def _with_ids(nodes: pd.DataFrame, ids: Iterable[str]) -> pd.DataFrame:
    missing = pd.Index(ids, dtype="str").difference(nodes["id"])
    return pd.concat([nodes, pd.DataFrame({"id": missing})]) if len(missing) else nodes
