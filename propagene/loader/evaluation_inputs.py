"""The tables that an evaluation reads beside a dataset, put in that dataset's names."""

import logging
import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from propagene.data.dataset import SCHEMAS, Dataset, Source
from propagene.data.ontology import Ontology
from propagene.data.tables import conform, positions
from propagene.errors import InputError
from propagene.files import StrPath
from propagene.loader.assembly.accounting import account
from propagene.loader.assembly.annotations import refuse_without_labels, settle_annotations
from propagene.loader.formats.backup import names_of
from propagene.loader.identifiers.renaming import identify
from propagene.loader.identifiers.taxa import keep_one_organism
from propagene.loader.options import Options
from propagene.loader.reading import Reading
from propagene.loader.report import Report
from propagene.loader.sources import read_all
from propagene.loader.tables.predictions import read_predictions, read_term_weights
from propagene.loader.vocabulary import normalise_terms

logger = logging.getLogger(__name__)

type Table = StrPath | pd.DataFrame


def read_annotations(
    table: Table, dataset: Dataset, own_ontology: StrPath | None = None, *, disjoint: bool = False
) -> tuple[pd.DataFrame, list[Source]]:
    """Read another release of annotations as the dataset's were read, and in its terms.

    If the release has an ontology of its own, a newer term stands for its older ancestors.
    Some of its proteins must be the dataset's, unless it may be ``disjoint``, as training data is.
    """
    options = Options(dataset.provenance.settings.get("evidence"))
    known = _as_reading(dataset)
    readings = read_all({"annotations": table}, options, known=[known])
    readings, _ = keep_one_organism(readings, dataset.provenance.taxon)
    readings, members = _identify(readings, known, disjoint=disjoint)
    older = Reading(Report("the dataset's ontology"), ontology=dataset.ontology)
    own = read_all({"ontology": own_ontology}, options)
    readings, ontology = settle_annotations(readings, next(iter(own), older), options)
    refuse_without_labels(readings, options)
    rows = pd.concat([reading.tables["annotations"] for reading in readings])
    rows = conform(rows[rows["is_label"]], SCHEMAS["annotations"])
    for reading in readings:
        is_inferred = ~reading.tables["annotations"]["is_label"]
        reading.report.count_dropped(is_inferred, f"evidence not {options.preset}")
    network = dataset.ids[dataset.proteins["in_network"]]
    sources = [account(r, ids, network) for r, ids in zip(readings, members, strict=True)]
    sources += [account(reading, network[:0], network) for reading in own]
    return _in_older_terms(rows, ontology, dataset.ontology) if own else rows, sources


def read_scores(
    tables: Table | Sequence[Table], dataset: Dataset
) -> tuple[dict[str, pd.DataFrame], Dataset]:
    """Read tables of predictions, by name. The dataset gains any new flat labels."""
    read = {}
    listed: Sequence[Any] = tables if isinstance(tables, list | tuple) else [tables]
    for number, table in enumerate(listed, 1):
        name = f"table {number}" if isinstance(table, pd.DataFrame) else os.fspath(table)
        read[name], dataset = _read_scores(table, name, dataset)
    return read, dataset


def _read_scores(table: Table, name: str, dataset: Dataset) -> tuple[pd.DataFrame, Dataset]:
    report, rows = Report(name), read_predictions(table)
    if not (n_read := len(rows)):
        raise report.error("it has no rows of data.")
    (reading,), _ = _identify([Reading(report, {"scores": rows})], _as_reading(dataset))
    rows = reading.tables["scores"]
    if not (is_number := np.isfinite(rows["score"]) & (rows["score"] >= 0)).all():
        found = rows["score"][~is_number].iloc[0]
        raise report.error(f"a score is finite and 0 or more, not {found}. Rescale them.")
    # Without this, wrong labels would cost nothing.
    if dataset.ontology.is_flat and len(dataset.aspects) == 1:
        labels = pd.DataFrame({"id": rows["term"].unique(), "aspect": dataset.aspects[0]})
        terms = pd.concat([dataset.ontology.terms, labels])
        dataset = replace(dataset, ontology=Ontology.from_tables(terms))
    primary = dataset.ontology.primary_ids
    terms = positions(primary.index, rows["term"])
    if (terms < 0).all():
        raise report.error(f"none of its terms, such as {rows['term'].iloc[0]}, is known.")
    report.count_dropped(terms < 0, "of obsolete or unknown terms")
    rows = rows[terms >= 0].assign(term=primary.array.take(terms[terms >= 0]))
    rows = report.drop(rows, ~rows["protein"].isin(dataset.ids), "of other proteins")
    dropped = "".join(f"; dropped {n:,} {why}" for why, n in report.dropped.items())
    logger.info("%s: %s rows%s.", name, f"{n_read:,}", dropped)
    return rows, dataset


def read_weights(path: StrPath, ontology: Ontology) -> np.ndarray:
    """Read each term's information accretion; a term that is not listed has none."""
    rows = read_term_weights(path)
    found = positions(pd.Index(normalise_terms(rows["term"])), ontology.ids)
    if (found < 0).all():
        raise InputError(f"{path}: none of its terms is in the ontology.")
    if n_unlisted := np.count_nonzero(found < 0):
        logger.info("%s: %s terms are not listed, and weigh 0.", path, f"{n_unlisted:,}")
    return np.append(rows["bits"], 0)[found]


def _as_reading(dataset: Dataset) -> Reading:
    tables = {"proteins": dataset.proteins[["id"]].rename(columns={"id": "protein"})}
    return Reading(Report("the dataset"), tables, names_of(dataset.proteins), is_backup=True)


def _identify(
    readings: list[Reading], known: Reading, *, disjoint: bool = False
) -> tuple[list[Reading], list[pd.Index]]:
    """Rename the readings' proteins by the rules that joined the dataset's own inputs."""
    _, (_, *renamed), (tested, *members) = identify([known, *readings])
    for reading, ids in zip(renamed, members, strict=True):
        if not disjoint and (positions(tested, ids) < 0).all():
            raise reading.report.error(
                f"none of its proteins, such as {', '.join(ids[:3])}, is "
                f"among those to be tested, such as {', '.join(tested[:3])}."
            )
    return renamed, members


def _in_older_terms(rows: pd.DataFrame, newer: Ontology, older: Ontology) -> pd.DataFrame:
    # Either release may list a merged term under the other's id.
    same = pd.DataFrame({"term": newer.primary_ids.array, "id": newer.primary_ids.index})
    same = same.assign(older=same["id"].map(older.primary_ids)).dropna()
    is_own = same["id"] == same["term"]
    same = same[is_own | ~same["term"].isin(same["term"][is_own])][["term", "older"]]
    is_new = ~newer.ids.isin(same["term"])
    below, above = newer.ancestors[is_new].nonzero()
    lineage = pd.DataFrame({"new": newer.ids[is_new][below], "term": newer.ids[above]}).merge(same)
    lineage = lineage.assign(term=lineage["new"])[["term", "older"]]
    mapped = pd.concat([rows.merge(same), rows[~rows["negated"]].merge(lineage)])
    if n_new := rows["term"].isin(newer.ids[is_new]).sum():
        logger.info("%s later rows have a newer term, and count as its ancestors.", f"{n_new:,}")
    return mapped.assign(term=mapped["older"]).drop(columns="older")
