"""Reading the stored dataset back, whole or in part."""

import logging
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

import pandas as pd

from propagene.data.dataset import SCHEMAS, Dataset
from propagene.data.ontology import RELATIONS, TERMS, Ontology
from propagene.data.reference import ANNOTATIONS, PROTEINS, Reference
from propagene.data.tables import conform
from propagene.errors import InputError
from propagene.queries.consistency import Header, consistently, read_header, read_table
from propagene.queries.database import Database
from propagene.queries.finding import find_protein
from propagene.queries.frames import Record, links_of, nodes_of
from propagene.queries.graph import SCORE_PREFIX, WEAKER_HITS
from propagene.queries.packing import REFERENCE_EMBEDDINGS, unpack_embeddings
from propagene.queries.snapshot import find_snapshot, keep_snapshot, state_of

logger = logging.getLogger(__name__)

LINK_TABLES = (
    "interactions",
    "associations",
    "annotations",
    "inferred",
    "homologs",
    "reference_hits",
    "domains",
    "complexes",
)


def pull_dataset(database: Database) -> Dataset:
    """Read the dataset as it is now, with any edits made by hand."""

    def pull(header: Header) -> Dataset:
        database.pulled = header.id
        state, snapshot = state_of(database), find_snapshot(database)
        if snapshot and snapshot.state == state and (kept := snapshot.dataset(header)):
            return kept
        is_current = read_header(database) == header
        dataset = pull_part(database, header)
        if state and is_current and state_of(database) == state:
            keep_snapshot(database, state, dataset)
        return dataset

    return consistently(database, pull)


def pull_subgraph(database: Database, proteins: Iterable[str], steps: int = 1) -> Dataset:
    """Read the proteins within some interactions of the named ones, with the terms they need."""
    names = list(proteins)
    if steps < 0:
        raise InputError(f"The number of steps is {steps}, and must be 0 or more.")

    def pull(header: Header) -> Dataset:
        reached = frontier = {find_protein(database, name) for name in names}
        for _ in range(steps):
            partners = database.run("read/partner_ids", proteins=list(frontier))[0]["ids"]
            if not (frontier := set(partners) - reached):
                break
            reached = reached | frontier
        return pull_part(database, header, list(reached))

    return consistently(database, pull)


def pull_part(database: Database, header: Header, proteins: list[str] | None = None) -> Dataset:
    """Read what is known of some proteins, or of all."""
    keys = [SCORE_PREFIX + network for network in header.networks]

    def pull_links(table: str) -> pd.DataFrame:
        pages = database.run(f"read/{table}", proteins=proteins, keys=keys, search=header.search)
        if table != "interactions":
            return links_of(pages, SCHEMAS[table])
        return links_of(_by_key(pages, keys), {**SCHEMAS[table], **dict.fromkeys(keys, 0.0)})

    # The server works on one table while this process unpacks another.
    with ThreadPoolExecutor(3) as pool:
        pending = {table: pool.submit(pull_links, table) for table in LINK_TABLES}
        pages = database.run("read/proteins", proteins=proteins)
        reference = pull_reference(database)
        ontology = pull_ontology(database, header, None) if proteins is None else None
        tables = {table: links.result() for table, links in pending.items()}
    tables["reference_hits"] = _with_weaker_hits(database, tables["reference_hits"])
    tables["source_scores"] = _source_scores(tables["interactions"], header.networks)
    for table, least in (("interactions", 0), ("source_scores", 0), ("associations", -1)):
        tables[table] = _with_scores_in_range(tables[table], least)
    if ontology is None:
        reference = _only(reference, tables["reference_hits"]["reference"])
        annotated = (tables["annotations"], tables["inferred"], reference.annotations)
        terms = {term for table in annotated for term in table["term"].unique()}
        ontology = pull_ontology(database, header, terms)
    elif (vectors := read_table(database, REFERENCE_EMBEDDINGS)) is not None:
        reference = reference.with_embeddings(unpack_embeddings(dict(vectors.to_numpy())))
    packed = {
        str(protein): embedding
        for page in pages
        for protein, embedding in zip(page["id"], page["embedding"], strict=True)
        if type(embedding) is bytes
    }
    return Dataset.from_tables(
        proteins=nodes_of(pages, SCHEMAS["proteins"]),
        embeddings=unpack_embeddings(packed),
        check=False,  # a slip in Browser must not lock a user out
        ontology=ontology,
        reference=reference,
        provenance=header.provenance,
        **tables,
    )


def pull_ontology(database: Database, header: Header, terms: Iterable[str] | None) -> Ontology:
    """Read these terms with their ancestors, or all terms."""
    keys = [column for column in TERMS if column not in ("id", "name")]
    if terms is None:
        records = database.run("read/terms", keys=keys)
    else:
        records = database.run("read/terms_above", keys=keys, terms=list(terms))
    pages = _by_key(records, keys)
    relations = links_of(pages, RELATIONS)
    return Ontology.from_tables(nodes_of(pages, TERMS), relations, header.ontology_release)


def packed_reference(database: Database) -> Reference:
    """Read the reference as it was loaded."""
    return Reference(
        conform(read_table(database, "reference_proteins"), PROTEINS),
        conform(read_table(database, "reference_annotations"), ANNOTATIONS),
    )


def pull_reference(database: Database) -> Reference:
    """Read the reference. Where one of its proteins has a node, that is what counts."""
    packed, pages = packed_reference(database), database.run("read/reference_proteins")
    shown = nodes_of(pages, PROTEINS)
    if shown.empty:
        return packed
    shown = shown.merge(packed.proteins[["id", "sequence"]], "left", "id")
    proteins = packed.proteins[~packed.proteins["id"].isin(shown["id"])]
    annotations = packed.annotations[~packed.annotations["protein"].isin(shown["id"])]
    return Reference.from_tables(
        pd.concat([shown, proteins]), pd.concat([links_of(pages, ANNOTATIONS), annotations])
    )


def _by_key(pages: Iterable[Record], keys: list[str]) -> list[Record]:
    """Name the columns that a query returns together, in ``values``, one for each key."""
    return [dict(page) | dict(zip(keys, page["values"], strict=True)) for page in pages]


def _source_scores(interactions: pd.DataFrame, networks: list[str]) -> pd.DataFrame:
    pairs = interactions[["protein_a", "protein_b"]]
    parts = [
        pairs.assign(source=network, score=interactions[SCORE_PREFIX + network]).dropna()
        for network in networks
    ]
    return conform(pd.concat(parts) if parts else None, SCHEMAS["source_scores"])


def _with_weaker_hits(database: Database, linked: pd.DataFrame) -> pd.DataFrame:
    """Add the packed hits, but not those of a protein whose best hits have all been deleted."""
    weaker = conform(read_table(database, WEAKER_HITS), SCHEMAS["reference_hits"])
    return pd.concat([linked, weaker[weaker["protein"].isin(linked["protein"].unique())]])


def _only(reference: Reference, ids: pd.Series) -> Reference:
    proteins, annotations = reference.proteins, reference.annotations
    return Reference.from_tables(
        proteins[proteins["id"].isin(ids)], annotations[annotations["protein"].isin(ids)]
    )


def _with_scores_in_range(links: pd.DataFrame, least: int) -> pd.DataFrame:
    scores = links["score"]
    if n_outside := ((scores < least) | (scores > 1)).sum():
        message = "%d edited scores lie outside [%d, 1], and count as the nearer end."
        logger.warning(message, n_outside, least)
    return links.assign(score=scores.clip(least, 1))
