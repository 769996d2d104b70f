"""The tables that ``export`` writes as a backup, whose every cell is taken as it stands."""

import hashlib
import json
import os
from pathlib import Path

import pandas as pd
import pyarrow as pa
from pyarrow import csv

from propagene.data import reference
from propagene.data.dataset import MANIFEST, SCHEMAS, Provenance
from propagene.data.tables import TEXT_LIST, Schema, conform
from propagene.loader.cells import unescape
from propagene.loader.input import Input
from propagene.loader.reading import Rank, Reading, protein_columns
from propagene.loader.report import Report
from propagene.loader.text import read_bytes

# Each file's columns, by the stem of its name. Lists are JSON arrays.
TABLES: dict[str, Schema] = {
    **SCHEMAS,
    "proteins": {"id": "", "name": "", "aliases": [], "in_network": False},
    "annotations": {**SCHEMAS["annotations"], "aspect": ""},
    "inferred": {**SCHEMAS["inferred"], "aspect": ""},
    "embeddings": {"protein": ""},  # and then the numbers, titled from 0
    "sequences": {"protein": "", "sequence": ""},
    "locations": {"protein": "", "location": []},
    "reference_proteins": reference.PROTEINS,
    "reference_annotations": reference.ANNOTATIONS,
    "reference_embeddings": {"protein": ""},
}


def read_manifest(given: object) -> Provenance | None:
    """Read the organism and the reading options of a backup, if that is what was given."""
    if not isinstance(given, str | os.PathLike):
        return None
    try:
        kept = json.loads((Path(given) / MANIFEST).read_bytes())
        return Provenance(settings=dict(kept["settings"]), taxon=str(kept["taxon"]))
    except OSError, ValueError, TypeError, KeyError:  # none, or another program's
        return None


def read_backup_table(file: Path) -> Reading | None:
    """Read a file of a backup's folder, unless it was added or its columns were changed."""
    if (stem := file.name.partition(".")[0]) not in TABLES:
        return None
    stored, data = read_bytes(file)
    return _read(stem, data, Report(str(file), hashlib.sha256(stored).hexdigest()))


def read_lone_table(source: Input) -> Reading | None:
    """Read a backup's proteins or annotations outside their folder; no other file is like them."""
    stem = "annotations" if source.role == "annotations" else "proteins"
    return _read(stem, source.data, source.report)


def names_of(proteins: pd.DataFrame) -> list[pd.DataFrame]:
    """Tabulate the names and aliases of a dataset's proteins."""
    aliases = proteins[["id", "aliases"]].explode("aliases").dropna().astype("str")
    named = proteins[proteins["name"] != ""]
    return [
        pd.DataFrame({"protein": rows["id"], "alias": rows[column], "rank": int(rank), "taxon": ""})
        for rows, column, rank in ((named, "name", Rank.SYMBOL), (aliases, "aliases", Rank.SYNONYM))
    ]


def _read(stem: str, data: bytes, report: Report) -> Reading | None:
    schema, header = TABLES[stem], data[: data.find(b"\n")].rstrip()
    if stem.endswith("embeddings"):
        schema = {**schema, **dict.fromkeys(map(str, range(header.count(b"\t"))), 0.0)}
    if header != "\t".join(schema).encode():
        return None
    types = {
        name: {bool: "bool", float: "float64"}.get(type(v), "string") for name, v in schema.items()
    }
    try:
        rows = csv.read_csv(
            pa.BufferReader(data),
            csv.ReadOptions(use_threads=False, block_size=1 << 24),
            csv.ParseOptions(delimiter="\t", newlines_in_values=True),
            csv.ConvertOptions(column_types=types),
        ).to_pandas()
        for name, default in schema.items():
            if isinstance(default, str):
                rows[name] = unescape(rows[name])
            elif isinstance(default, list):
                codes, cells = pd.factorize(rows[name])
                lists = [
                    json.loads(cell) if cell[:1] == "[" else [cell] * bool(cell) for cell in cells
                ]
                rows[name] = pd.array(lists, TEXT_LIST).take(codes)
    except (ValueError, TypeError) as error:
        raise report.error(f"this table of a backup is damaged: {error}") from error
    rows = conform(rows, schema).assign(line=range(2, len(rows) + 2))
    names = names_of(rows) if stem == "proteins" else []
    if stem == "proteins":
        rows = rows.rename(columns={"id": "protein"})
    rows = report.complete(rows, *protein_columns(rows))
    n_read = len(rows) + report.dropped.total()
    if stem.endswith("embeddings"):
        rows = rows.drop(columns="line").rename(columns=lambda c: int(c) if c.isdigit() else c)
    elif stem == "locations":
        rows = rows.explode("location").dropna().astype({"location": "str"})
    elif stem in ("annotations", "inferred"):
        stem, rows = "annotations", rows.assign(is_label=stem == "annotations")
    return Reading(
        report,
        {stem: rows},
        names,
        format="backup",
        n_read=n_read,
        is_backup=True,
        is_reference=stem
        in ("reference_proteins", "reference_annotations", "reference_embeddings"),
    )
