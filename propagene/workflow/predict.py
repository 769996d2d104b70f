"""The steps from a dataset to a stored run."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import pandas as pd

from propagene.arguments import MAX_SEED, whole_number
from propagene.data.dataset import Dataset
from propagene.data.run import Run
from propagene.engine.core.label_sets import with_label_sets
from propagene.engine.core.method import Method
from propagene.engine.parallel import SERIAL, Workers
from propagene.engine.prediction.run import Request
from propagene.engine.prediction.selection import Selection
from propagene.errors import DatabaseError, NotStoredError
from propagene.workflow.derive import derive
from propagene.workflow.models import models_for

if TYPE_CHECKING:
    from propagene.queries.database import Database

logger = logging.getLogger(__name__)


def request_for(
    dataset: Dataset,
    method: Method,
    *,
    proteins: Iterable[str] | None = None,
    aspects: Iterable[str] = (),
    labels: str | None = None,
    selection: Selection | None = None,
    seed: int = 0,
    workers: Workers = SERIAL,
) -> Request:
    """Look up the names, and then derive the evidence that the method wants."""
    selection, seed = selection or Selection(), whole_number("seed", seed, 0, MAX_SEED)
    selection.for_method(method)  # refuses a rule that does not suit, before any work
    dataset, aspects = with_label_sets(dataset, aspects, labels)
    named = None if proteins is None else [dataset.find(name) for name in proteins]
    if selection.term is not None:
        selection = replace(selection, term=dataset.ontology.find(selection.term))
    return Request(derive(dataset, [method], workers), method, aspects, named, selection, seed)


def compute(request: Request, workers: Workers = SERIAL) -> Run:
    """Fit, unless the models are kept, and select."""
    run = request.run(models_for(request, workers))
    logger.info("%s: %s.", request.method.title, run)
    return run


def store(database: Database, run: Run, pulled: Dataset, derived: Dataset) -> None:
    """Store a run, and the hits that were derived for it."""
    from propagene.queries.derived import store_homologs, store_reference_hits
    from propagene.queries.runs import store_run

    try:
        store_run(database, run)
    except DatabaseError as error:
        raise NotStoredError(str(error), run) from error
    logger.info("Stored as run %s.", run.id)
    try:
        if derived.homologs is not pulled.homologs:
            both = pd.concat([derived.homologs, pulled.homologs, pulled.homologs])
            store_homologs(database, both.drop_duplicates(keep=False))  # those that it lacks
        if derived.reference_hits is not pulled.reference_hits:
            store_reference_hits(database, derived.reference_hits)
    except DatabaseError as error:  # the cache still has them
        logger.warning("The homologs are used, but not stored. %s", error)
