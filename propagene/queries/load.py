"""Writing a dataset into Neo4j, in place of the one that is there."""

import json
import logging
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from datetime import UTC, datetime
from functools import partial
from secrets import token_hex
from typing import Any

import pandas as pd

from propagene.data.dataset import Dataset
from propagene.data.run import PREDICTIONS
from propagene.errors import DatabaseError, InputError
from propagene.queries.carry_over import carry_over
from propagene.queries.consistency import FORMAT_VERSION
from propagene.queries.database import Database
from propagene.queries.edits import Edits, find_edits, find_run_links, read_loaded
from propagene.queries.graph import HEADER, TABLE, WEAKER_HITS, Graph, copy_of, graph_of, is_linked
from propagene.queries.import_files import UnfitForCsvError, write_csv
from propagene.queries.migration import find_unmarked_edits, migrate
from propagene.queries.packing import (
    REFERENCE_EMBEDDINGS,
    embedding_table,
    pack_embeddings,
    pack_tables,
)
from propagene.queries.snapshot import mark_unedited, state_of, unedited_state
from propagene.queries.writing import Nodes, Writer, ensure_indexes, sweep, writing

logger = logging.getLogger(__name__)

# The properties that results have, beside the columns of their predictions, and an empty list that
# the importer leaves out of the header.
RESULT_KEYS = """
    run kind method parameters created n_proteins n_rows dataset dataset_description probabilistic
    terms shares order n candidates reason position size computed search embedding bit_score
    identity taxon organism unnamed negated networks
"""
WORTH_A_RESTART = 150_000  # nodes and relationships
KEPT = {
    "added": "Relationships of your own that are kept: %s.",
    "edited": "Nodes and relationships that keep the labels and properties that you set: %s.",
    "former_nodes": "Absent ids whose links and edits wait on PropageneFormer nodes: %s.",
    "former_links": "Absent relationships that wait as PROPAGENE_FORMER, and do not count: %s.",
    "deleted": "Relationships that you had deleted, and that are back if the files have them: %s.",
    "runs": "Stored runs that are kept, as runs of an earlier dataset: %s.",
}


def write_dataset(dataset: Dataset, database: Database, *, replace: bool) -> None:
    """Write the whole dataset, or leave the earlier one whole."""
    graph, header = _stored_graph(dataset), _header(dataset)
    if _import(graph | {HEADER: pd.DataFrame([header])}, database):
        return
    if replace:
        migrate(database)
    kept, is_unedited = Counter[str](), True
    with writing(database) as writer:
        if writer.header and not replace:
            raise InputError(
                f"{database} holds a dataset already. ``replace`` replaces it, and keeps its runs "
                "and your edits; another ``project`` keeps both."
            )
        if writer.final.run("read/is_used")[0]["used"]:
            kept, is_unedited = _replace(writer, graph, header)
        else:
            _add(writer, graph, header)
            database.run("write/begin_swap")
        writer.reveal()
        _use_result_keys(database)
        before = state_of(database) if is_unedited else None
    if writer.header:
        logger.info("Replaced: %s.", writer.header.description)
    for what, message in KEPT.items():
        if kept[what]:
            logger.info(message, f"{kept[what]:,}")
    try:
        database.run("write/end_swap")
        mark_unedited(database, before, 2 + sweep(database))
    except DatabaseError as error:
        logger.warning("The load is complete, but its tidying is left to the next write. %s", error)


def _stored_graph(dataset: Dataset) -> Graph:
    """Lay out all that a load writes, but for the header."""
    graph, reference, hits = graph_of(dataset), dataset.reference, dataset.reference_hits
    tables = copy_of(graph) | {
        "reference_proteins": reference.proteins,
        "reference_annotations": reference.annotations,
        WEAKER_HITS: hits[~is_linked(hits)],
    }
    if len(reference.embeddings):
        tables[REFERENCE_EMBEDDINGS] = embedding_table(reference.embeddings)
    proteins, packed = graph["Protein"], pack_embeddings(dataset.embeddings)
    proteins = proteins.assign(embedding=[packed.get(protein) for protein in proteins["id"]])
    return graph | {"Protein": proteins, TABLE: pack_tables(tables)}


def _import(graph: Graph, database: Database) -> bool:
    """Fill a private server that has never been written to offline, and tell whether it was."""

    def is_unused() -> bool:
        return bool(database.run("read/is_untouched")[0]["untouched"])

    if (server := database.server) is None:
        return False
    if server.has_store:
        database.refresh()
        if sum(map(len, graph.values())) < WORTH_A_RESTART or not is_unused():
            return False
    try:
        if not server.import_store(partial(write_csv, graph), is_unused):
            return False
    except UnfitForCsvError as error:
        logger.debug("The offline importer is not used: %s.", error)
        return False
    database.close()
    ensure_indexes(database)
    _use_result_keys(database)
    mark_unedited(database, state_of(database), 0)  # it started a moment ago
    return True


def _use_result_keys(database: Database) -> None:
    database.run("write/tokens", properties=dict.fromkeys([*RESULT_KEYS.split(), *PREDICTIONS], 0))


def _add(writer: Writer, graph: Graph, header: dict[str, Any]) -> dict[str, Nodes]:
    new = writer.add_graph(graph, {})
    return new | {HEADER: writer.add_nodes(HEADER, [header]).set_axis([""])}


def _replace(writer: Writer, graph: Graph, header: dict[str, Any]) -> tuple[Counter[str], bool]:
    """Count what is kept, and tell whether the store will hold no edit."""
    database, earlier, loaded = writer.database, writer.header, read_loaded(writer.final)
    writer.final.run("write/delete_tables", names=None)

    def find() -> Edits:
        if earlier and earlier.migrated:
            return find_unmarked_edits(database, earlier, loaded, graph)
        return find_edits(database, loaded)

    # Edits are looked for while the server writes, and again if anyone may have made more since.
    with ThreadPoolExecutor(1) as pool:
        before = state_of(database)
        search = partial(find_run_links, database) if before == unedited_state(database) else find
        early = before and pool.submit(search)
        new = _add(writer, graph, header)
    is_whole = before and state_of(database) == before.after(writer.n_staged)
    edits = early.result() if early and is_whole else find()
    database.run("write/begin_swap")
    runs = writer.final.run("read/runs", dataset="", description="")
    kept = carry_over(writer, edits, graph, new) + Counter(deleted=edits.n_deleted, runs=len(runs))
    are_all_loaded = all(node.is_loaded for node in edits.nodes.values())
    return kept, are_all_loaded and not (kept["added"] or kept["edited"])


def _header(dataset: Dataset) -> dict[str, Any]:
    provenance = dataset.provenance
    return {
        "id": token_hex(8),
        "format_version": FORMAT_VERSION,
        "loaded": datetime.now(UTC).isoformat(),
        "sources": [source.name for source in provenance.sources],
        "checksums": [source.sha256 for source in provenance.sources],
        "reports": json.dumps([asdict(source) for source in provenance.sources], default=int),
        "settings": json.dumps(dict(provenance.settings)),
        "taxon": provenance.taxon,
        "synthetic": provenance.synthetic,
        "ontology_release": dataset.ontology.release,
        "networks": dataset.source_scores["source"].unique().tolist(),
        "search": "",
    }
