"""The steps that make one dataset of all the readings, in their order."""

from dataclasses import asdict

import pandas as pd

from propagene.data.dataset import SCHEMAS, Dataset, Provenance
from propagene.data.tables import conform, positions
from propagene.errors import InputError
from propagene.loader.assembly.accounting import account, check_overlap
from propagene.loader.assembly.annotations import refuse_without_labels, settle_annotations
from propagene.loader.assembly.embeddings import joined_embeddings, split_embeddings
from propagene.loader.assembly.networks import merge_interactions, named_sources, settle_scores
from propagene.loader.assembly.reference import build_reference, split_hits
from propagene.loader.cells import explode, gather, per_value
from propagene.loader.identifiers.renaming import identify
from propagene.loader.identifiers.taxa import keep_one_organism
from propagene.loader.options import Options
from propagene.loader.reading import Reading

_KEYS = {
    "domains": ["protein", "domain"],
    "complexes": ["protein", "complex"],
    "annotations": ["protein", "term", "evidence", "negated"],
}
_NOTHING = pd.Index([], dtype="str")


def assemble(inputs: list[Reading], options: Options) -> Dataset:
    """Settle the organism, the scores, the identifiers and the terms, and report on each input."""
    source = _ontology_file(inputs)
    readings = sorted((r for r in inputs if not (r.ontology or r.is_reference)), key=_precedence)
    if options.channels and not any(r.format == "STRING links" for r in readings):
        raise InputError("``channels`` were chosen, but no file is one of STRING's links.")
    readings, taxon = keep_one_organism(readings, options.taxon)
    readings = settle_scores(readings, options.min_score)
    _refuse_emptied(readings)
    foreign = [reading for reading in inputs if reading.is_reference and not reading.ontology]
    reference = build_reference(foreign, source, readings, taxon)
    readings = [split_hits(reading, reference, readings) for reading in readings]
    readings, vectors = split_embeddings(readings, reference)
    vectors += _tables(foreign, "reference_embeddings")
    reference = reference.with_embeddings(joined_embeddings(vectors))

    tables: dict[str, pd.DataFrame | None] = {}
    members: list[pd.Index] = []
    network = _NOTHING
    if readings:
        proteins, readings, members = identify(readings)
        ids = pd.Index(proteins["id"])
        networks = [reading for reading in readings if "interactions" in reading.tables]
        network = network.append(members[: len(networks)]).unique()
        check_overlap(readings, members)
        tables |= named_sources(readings, ids)
        tables |= {role: _stacked(readings, role) for role in ("homologs", "reference_hits")}
        tables["interactions"] = merge_interactions(networks, ids)
        tables["proteins"] = _described(proteins, ids, readings)
        tables["embeddings"] = joined_embeddings(_tables(readings, "embeddings"))
    readings, ontology = settle_annotations(readings, source, options)
    if not foreign:
        refuse_without_labels(readings, options)
    tables |= {role: _memberships(readings, role) for role in _KEYS}
    if (rows := tables["annotations"]) is not None:
        tables |= {"annotations": rows[rows["is_label"]], "inferred": rows[~rows["is_label"]]}

    # A report stays the same object from step to step, and so identifies its input.
    final = {r.report: (r, ids) for r, ids in zip(readings, members, strict=True)}
    sources = tuple(account(*final.get(r.report, (r, _NOTHING)), network) for r in inputs)
    settings = asdict(options) | {"evidence": options.preset, "channels": list(options.channels)}
    synthetic = ontology.release == "synthetic" or any(
        len(ids) and ids.str.fullmatch(r"SYN\d{5,}").all() for ids in members[:1]
    )
    provenance = Provenance(sources, settings, taxon, bool(synthetic))
    return Dataset.from_tables(
        **tables, ontology=ontology, reference=reference, provenance=provenance, check=True
    )


def _ontology_file(inputs: list[Reading]) -> Reading | None:
    """Find the ontology. One that came in a reference's folder serves if no other is given."""
    files = [reading for reading in inputs if reading.ontology]
    given = [reading for reading in files if not reading.is_reference] or files[:1]
    if len(given) > 1:
        raise InputError(f"Give one ontology, not {' and '.join(r.report.name for r in given)}.")
    return next(iter(given), None)


def _precedence(reading: Reading) -> int:
    """Order the inputs by whose ids and symbols to prefer."""
    order = ("interactions", "proteins", "associations", "annotations")
    is_incidental = reading.format == "InterProScan" and "domains" in reading.tables
    found = (order.index(role) for role in order if role in reading.tables and not is_incidental)
    return next(found, len(order))


def _refuse_emptied(readings: list[Reading]) -> None:
    for reading in readings:
        dropped = reading.report.dropped
        if dropped and not any(map(len, reading.tables.values() or reading.names)):
            reasons = "; ".join(f"{n:,} {why}" for why, n in dropped.items())
            raise reading.report.error(f"no row is left. Dropped: {reasons}.")


def _tables(readings: list[Reading], role: str) -> list[pd.DataFrame]:
    return [reading.tables[role] for reading in readings if role in reading.tables]


def _stacked(readings: list[Reading], role: str) -> pd.DataFrame | None:
    return pd.concat(tables, ignore_index=True) if (tables := _tables(readings, role)) else None


def _memberships(readings: list[Reading], role: str) -> pd.DataFrame | None:
    tables = []
    for reading in readings:
        if role not in reading.tables:
            continue
        rows = conform(reading.tables[role], {**SCHEMAS[role], "is_copy": False, "is_label": True})
        if role == "domains" and not reading.is_backup:
            rows["domain"] = per_value(rows["domain"], _unversioned)
        is_repeat = rows.duplicated(_KEYS[role])
        reading.report.count_dropped(is_repeat & ~rows["is_copy"], "repeated")
        if role == "annotations":
            _note_annotations(reading, rows[~is_repeat])
        tables.append(rows)
    stacked = pd.concat(tables, ignore_index=True) if tables else None
    if stacked is not None and "name" in stacked and (stacked["name"] != "").any():
        # A group has one name, whichever inputs list it.
        group = _KEYS[role][1]
        named = stacked[stacked["name"] != ""].sort_values("name").drop_duplicates(group)
        stacked["name"] = stacked[group].map(named.set_index(group)["name"])
    return stacked


def _note_annotations(reading: Reading, rows: pd.DataFrame) -> None:
    if n_inferred := int((~rows["is_label"]).sum()):
        reading.report.notes.insert(0, f"kept as inferred, and not as labels: {n_inferred:,}")
    if rows["negated"].any():
        positive = rows[rows["is_label"] & ~rows["negated"]]
        positive = positive[positive["protein"].isin(rows["protein"][rows["negated"]])]
        denied = rows[rows["negated"]].merge(positive, on=["protein", "term"])
        reading.report.note("conflicts, where NOT wins", denied["protein"] + " " + denied["term"])


def _unversioned(domains: pd.Series) -> pd.Series:
    spelt = domains.str.upper().str.replace(r"^PFAM(\d)", r"PF\1", regex=True)
    is_known = spelt.str.fullmatch(r"(?:PF|IPR)\d{5,6}(?:\.\d+)?")
    return domains.mask(is_known, spelt.str.replace(r"\.\d+$", "", regex=True))


def _described(proteins: pd.DataFrame, ids: pd.Index, readings: list[Reading]) -> pd.DataFrame:
    """Add sequences and locations, and what a backup says of the network."""
    if (rows := _stacked(readings, "sequences")) is not None:
        rows = rows.assign(shortness=-rows["sequence"].str.len())
        rows = rows.sort_values(["is_isoform", "shortness", "sequence"]).drop_duplicates("protein")
        proteins["sequence"] = rows.set_index("protein")["sequence"].reindex(ids).array
        for reading in readings:
            if "sequences" in reading.tables:
                repeated = reading.tables["sequences"]["protein"].duplicated()
                reading.report.count_dropped(repeated, "second sequence of a protein")
    if (rows := _stacked(readings, "locations")) is not None:
        rows = explode(rows[["protein", "location"]], "location", r"(?:; *)?SUBCELLULAR LOCATION:")
        proteins["locations"] = gather(ids, rows["protein"], rows["location"])
    if (rows := _stacked(readings, "proteins")) is not None:
        proteins["in_network"] = positions(pd.Index(rows["protein"][rows["in_network"]]), ids) >= 0
    return proteins
