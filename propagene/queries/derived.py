"""Storing what is computed from a dataset: hits, embeddings and clusters."""

from collections.abc import Mapping
from datetime import UTC, datetime
from itertools import islice
from secrets import token_hex
from typing import Any

import pandas as pd

from propagene.data.dataset import SCHEMAS, Dataset
from propagene.data.tables import conform
from propagene.queries.carry_over import carry_over
from propagene.queries.consistency import read_table
from propagene.queries.database import Database
from propagene.queries.edits import find_edits, read_loaded
from propagene.queries.frames import given_values
from propagene.queries.graph import (
    HOMOLOGS,
    LOADED_PREFIX,
    REFERENCE_ANNOTATIONS,
    WEAKER_HITS,
    copy_of,
    graph_of_hits,
    is_linked,
)
from propagene.queries.packing import REFERENCE_EMBEDDINGS, embedding_table, pack_embeddings
from propagene.queries.pull import packed_reference
from propagene.queries.results import adding_results
from propagene.queries.runs import run_node
from propagene.queries.writing import sweep

EMBEDDING_BATCH = 2_000


def store_homologs(database: Database, homologs: pd.DataFrame) -> None:
    """Store hits (``protein_a``, ``protein_b``, ``bit_score``) in place of the stored ones.

    They are written in batches, under a mark that counts only once the last is written.
    """
    search = token_hex(4)
    hits = conform(homologs, SCHEMAS["homologs"]).assign(computed=search)
    name, n_edited = f"{LOADED_PREFIX}{HOMOLOGS}", 0

    def change(dataset: Dataset) -> Dataset | None:
        return dataset.with_homologs(hits) if dataset.homologs.empty and not n_edited else None

    with adding_results(database, change=change) as (writer, _):
        proteins = writer.find_proteins(pd.concat([hits["protein_a"], hits["protein_b"]]))
        earlier = read_table(writer.final, name)
        writer.add_hidden([{"kind": "homologs", "search": search}])
        writer.add_links(HOMOLOGS.kind, hits, proteins, proteins)
        writer.add_tables({name: hits})
        pairs = [] if earlier is None else earlier.iloc[:, :2].to_numpy().tolist()
        writer.final.run("write/delete_loaded_homologs", pairs=pairs)
        n_edited = writer.final.run("write/restore_homolog_edits", search=search)[0]["restored"]
        writer.final.run("write/search", search=search, sweep=bool(pairs))
    if pairs:
        sweep(database)


def store_reference_hits(database: Database, hits: pd.DataFrame) -> None:
    """Store hits on the reference, as ``Dataset.reference_hits``, in place of the stored ones."""
    hits = conform(hits, SCHEMAS["reference_hits"])
    is_plain = True

    def change(dataset: Dataset) -> Dataset | None:
        is_certain = is_plain and dataset.reference_hits.empty
        return dataset.with_reference_hits(hits) if is_certain else None

    with adding_results(database, change=change) as (writer, _):
        graph = graph_of_hits(packed_reference(database), hits)
        annotations = graph[REFERENCE_ANNOTATIONS]
        terms = writer.find_nodes("term", annotations["term"])
        graph[REFERENCE_ANNOTATIONS] = annotations[annotations["term"].isin(terms.index)]
        has_earlier = writer.final.run("read/has_reference_nodes")[0]["found"]
        is_plain = not has_earlier and len(graph[REFERENCE_ANNOTATIONS]) == len(annotations)
        loaded = read_loaded(writer.final) if has_earlier else {}
        proteins = writer.find_proteins(hits["protein"])
        new = writer.add_graph(graph, {"Protein": proteins, "GOTerm": terms})
        writer.add_tables(copy_of(graph) | {WEAKER_HITS: hits[~is_linked(hits)]})
        if has_earlier:
            carry_over(writer, find_edits(writer.final, loaded), graph, new)
    if has_earlier:
        sweep(database)


def store_embeddings(
    database: Database, embeddings: pd.DataFrame, of_reference: pd.DataFrame | None = None
) -> None:
    """Store vectors, indexed by id, in place of the dataset's, and of the reference's if given."""
    packed = iter(pack_embeddings(embeddings).items())
    with adding_results(database, change=lambda _: None) as (writer, _):
        writer.find_proteins(embeddings.index)
        writer.final.run("write/delete_embeddings")
        if of_reference is not None:
            writer.add_tables({REFERENCE_EMBEDDINGS: embedding_table(of_reference)})
        while batch := [list(pair) for pair in islice(packed, EMBEDDING_BATCH)]:
            writer.final.run("write/embeddings", rows=batch)


def store_clusters(
    database: Database, clusters: pd.DataFrame, method: str, parameters: Mapping[str, Any]
) -> str:
    """Store memberships (``protein``, ``cluster``, the cluster's ``name``); return the run's id."""
    run, created = token_hex(4), datetime.now(UTC).isoformat()
    members = conform(clusters, {"protein": "", "cluster": "", "name": ""})
    groups = members.groupby("cluster", sort=False)["name"].agg(["first", "size"])
    groups = groups.set_axis(["name", "size"], axis=1).reset_index(names="id").assign(run=run)
    with adding_results(database, staged=False) as (writer, header):
        proteins = writer.find_proteins(members["protein"])
        node = run_node(header, run, "clusters", method, parameters, created, members)
        writer.add_nodes("Run", [node])
        nodes = writer.add_nodes("Cluster", given_values(groups))
        writer.add_links("IN_CLUSTER", members[["protein", "cluster"]], proteins, nodes)
    return run
