"""Predicting terms for proteins."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from propagene.api.data import Data, dataset_of, several
from propagene.api.methods import make_method
from propagene.dataset import Dataset
from propagene.engine import prediction as engine
from propagene.engine.label_sets import relabel
from propagene.engine.matrices import Mask
from propagene.engine.method import FEWEST_CALIBRATED, Method
from propagene.engine.methods import DEFAULT
from propagene.engine.parallel import Workers
from propagene.engine.reported import Selection
from propagene.engine.results import (
    candidate_table,
    join_candidates,
    reported_table,
    unpredicted_table,
)
from propagene.engine.task import Proteome
from propagene.errors import InputError
from propagene.run import NAMED, Run
from propagene.tables import positions

logger = logging.getLogger(__name__)

COLUMNS = ["protein", "term", "score", "aspect", "protein_name", "term_name", "evidence", "known"]


def predict(
    data: Data,
    *,
    method: str | Method = DEFAULT,
    settings: Mapping[str, Any] | None = None,
    proteins: str | Iterable[str] | None = None,
    aspects: str | Iterable[str] | None = None,
    labels: str | None = None,
    term: str | None = None,
    top: int | None = None,
    min_precision: float | None = None,
    seed: int = 0,
    scheduler: str | None = None,
) -> pd.DataFrame:
    """Predict terms. From a database, the run is stored there too.

    Parameters
    ----------
    data
        A dataset from :func:`read`, or a database from :func:`connect`.
    method, settings
        A method or its name, and the parameters to change.
    proteins
        Ids, names or aliases; by default, each protein in each aspect where it has no term.
    aspects
        By default, all that have annotations.
    labels
        What to predict: ``"annotations"``, ``"descriptions"`` or ``"locations"``. By default the
        first, or the second if no annotations are loaded. Only runs on annotations are stored.
    term
        Rank the proteins that lack this term as candidates for it.
    top
        Report the best-scored terms of each protein and aspect, or the best candidates for
        ``term``, in place of the method's chosen, most specific terms.
    min_precision
        Report the terms above the cut-off that had this precision on held-out proteins.
    scheduler
        The address of a Dask scheduler, over whose workers blocks of targets are spread.

    Returns
    -------
    pandas.DataFrame
        One row per protein and term, as ``Run.predictions`` describes.
    """
    selection = Selection(term=term, top=top, min_precision=min_precision)
    method = make_method(method, settings)
    run = run_method(
        data,
        method,
        proteins=proteins,
        aspects=aspects,
        labels=labels,
        selection=selection,
        seed=seed,
        scheduler=scheduler,
    )
    return run.predictions


def run_method(
    data: Data,
    method: str | Method = DEFAULT,
    *,
    proteins: str | Iterable[str] | None = None,
    aspects: str | Iterable[str] | None = None,
    labels: str | None = None,
    selection: Selection | None = None,
    seed: int = 0,
    scheduler: str | None = None,
) -> Run:
    """Do as :func:`predict` does, and return every score and the unpredicted proteins too."""
    method, selection = make_method(method), selection or Selection()
    loaded = dataset_of(data, [method])
    dataset = relabel(loaded, labels)
    named = None if proteins is None else [dataset.find(name) for name in several(proteins)]
    if selection.term is not None:
        selection = replace(selection, term=dataset.ontology.find(selection.term))
    run = _run(
        dataset, method, named, several(aspects), selection, seed, Workers(scheduler=scheduler)
    )
    if dataset is not loaded:
        run = replace(run, parameters={**run.parameters, "labels": dataset.aspects[0]})
    logger.info("%s: %s.", method.title, run)
    if dataset is loaded and not isinstance(data, Dataset):
        from propagene.queries.runs import store_run

        store_run(data, run)
        logger.info("Stored as run %s.", run.id)
    return run


def _run(
    dataset: Dataset,
    method: Method,
    named: list[str] | None,
    aspects: list[str],
    selection: Selection,
    seed: int,
    workers: Workers,
) -> Run:
    everyone = Proteome.from_dataset(dataset, network_only=False)
    seen = everyone
    if method.network_only and not everyone.evidence.in_network.all():
        seen = Proteome.from_dataset(dataset, network_only=True)
    if not seen.evidence.n_proteins:
        raise InputError(f"{method.name} needs interactions. Load --interactions FILE too.")
    rows = positions(seen.evidence.proteins, dataset.ids)
    reported, candidates, unpredicted, probabilistic = [], [], [], method.probabilistic
    for aspect in selection.aspects(seen, aspects):
        wanted = _wanted(everyone, aspect, named, selection)
        task = seen.task(aspect, rows[wanted & (rows >= 0)], seed)
        if method.probabilistic and (n_donors := task.labels.is_donor.sum()) < FEWEST_CALIBRATED:
            message = (
                "%s: with %d annotated proteins, the scores are only ranks, not probabilities."
            )
            logger.warning(message, aspect, n_donors)
            probabilistic = False
        prediction = engine.predict(method, task, workers)
        shown = selection.pick(method, task, prediction)
        reported.append(reported_table(method, task, prediction, shown))
        candidates.append(candidate_table(task, prediction))
        outside = pd.DataFrame({"protein": dataset.ids[wanted & (rows < 0)], "aspect": aspect})
        unpredicted.append(unpredicted_table(method, task, shown))
        unpredicted.append(outside.assign(reason="not in the network"))
    silent = pd.concat(unpredicted, ignore_index=True)
    scope = {} if named is None else {NAMED: len(named)}
    return Run(
        method.name,
        {**method.parameters, **selection.options, **scope, "seed": seed},
        _named(dataset, pd.concat(reported, ignore_index=True), by_protein=selection.term is None),
        join_candidates(candidates),
        silent if selection.term is None else silent[:0],
        probabilistic,
    )


def _wanted(everyone: Proteome, aspect: str, named: list[str] | None, selection: Selection) -> Mask:
    labels = everyone.labels[aspect]
    wanted = np.asarray(named is None or everyone.evidence.proteins.isin(named))
    if selection.term is not None:
        lacking = wanted & (labels.matrix @ (labels.terms == selection.term) == 0)
        if not lacking.any():
            raise InputError(
                f"Every protein that was asked about carries {selection.term} already."
            )
        return lacking
    return ~labels.is_donor if named is None else wanted


def _named(dataset: Dataset, table: pd.DataFrame, *, by_protein: bool) -> pd.DataFrame:
    table = table.assign(
        protein_name=dataset.names.array.take(positions(dataset.ids, table["protein"])),
        term_name=dataset.ontology.names.array.take(positions(dataset.ontology.ids, table["term"])),
        order=table["aspect"].map(dataset.aspects.index),
        rank=-table["score"],
    )
    order = ["protein", "order", "rank", "term"] if by_protein else ["rank", "protein"]
    return table.sort_values(order, ignore_index=True)[COLUMNS]
