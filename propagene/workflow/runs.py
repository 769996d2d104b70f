"""Finding the run that a verb is asked about."""

import logging
from dataclasses import fields, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from propagene.data.dataset import Dataset
from propagene.data.ontology import Ontology
from propagene.data.run import NAMED, RANKED, SELECTION_PREFIX, Run, is_of_annotations
from propagene.engine.core.label_sets import with_label_sets
from propagene.engine.core.method import Method
from propagene.engine.methods import DEFAULT, REGISTRY, configure, method_class
from propagene.engine.prediction.run import Request
from propagene.engine.prediction.selection import BEST_F, Selection
from propagene.errors import InputError
from propagene.workflow.derive import derive
from propagene.workflow.inputs import Data, database_of, dataset_of
from propagene.workflow.methods import make_method
from propagene.workflow.predict import compute, request_for, store

if TYPE_CHECKING:
    from propagene.queries.database import Database

logger = logging.getLogger(__name__)


def run_of(data: Data, run: Run | str | None, method: str | Method | None) -> Run:
    """Return the given run, or the stored one of that id; failing those and a method, the latest.

    Only a run of the present dataset can be the latest, and one for named proteins, one term, other
    labels or new sequences only if there is no other. With none, the default method predicts, and
    its run is stored; a named method's is not.
    """
    if run is not None and method is not None:
        raise InputError("Name a run or a method, not both.")
    if isinstance(run, Run):
        return run
    if (database := database_of(data)) and method is None:
        from propagene.queries.runs import list_runs, read_run

        stored = list_runs(database).query("kind == 'predictions'")
        stored = stored[stored["current"]]
        if run or len(stored):
            ranks = [
                (NAMED in given or RANKED in given) + 2 * (not is_of_annotations(given))
                for given in stored["parameters"]
            ]
            found = read_run(database, run or stored["id"].iloc[np.argmin(ranks)])
            logger.info("Run %s, by %s: %s.", found.id, found.method, found)
            if found.outdated:
                logger.warning("It was made on an earlier dataset: %s.", found.dataset)
            return found
    if run is not None:
        raise InputError(f"Runs are stored in a database, so input files have no run {run!r}.")
    pulled = dataset_of(data)
    request = request_for(pulled, make_method(method or DEFAULT))
    found = compute(request)
    if database and method is None:
        store(database, found, pulled, request.dataset)
    return found


def latest_of_protein(database: Database, protein: str, aspects: list[str]) -> Run | None:
    """Join the protein's rows from the latest run of each of these aspects, or of all."""
    from propagene.queries.runs import read_run, runs_covering

    ids = {a: run for a, run in runs_covering(database, protein).items() if a in (aspects or [a])}
    runs = {run: read_run(database, run, protein=protein) for run in dict.fromkeys(ids.values())}
    if not runs:
        return None

    def joined(name: str) -> pd.DataFrame:
        tables = {aspect: getattr(runs[run], name) for aspect, run in ids.items()}
        return pd.concat(table[table["aspect"] == aspect] for aspect, table in tables.items())

    return replace(
        next(iter(runs.values())),
        method=" and ".join(dict.fromkeys(run.method for run in runs.values())),
        id=" and ".join(runs),
        predictions=joined("predictions"),
        candidates=joined("candidates"),
        unpredicted=joined("unpredicted"),
    )


def method_for_run(run: Run) -> Method | None:
    """Make the run's method again, unless it was a user's own."""
    if run.method not in REGISTRY:
        return None
    kind = method_class(run.method)
    return configure(kind, {k: v for k, v in run.parameters.items() if k in kind().parameters})


def dataset_for_run(dataset: Dataset, run: Run) -> Dataset:
    """Return the dataset with the homologs and the label sets that the run's method saw."""
    method = method_for_run(run)
    dataset = derive(dataset, [method] if method else [])
    if run.outdated:
        return _with_absent(dataset, run)
    return with_label_sets(dataset, run.aspects)[0]


def request_for_run(dataset: Dataset, run: Run, method: Method) -> Request:
    """Rebuild the run's request, on the dataset that it was made from."""
    names = (field.name for field in fields(Selection))
    options: dict[str, Any] = {name: run.parameters.get(SELECTION_PREFIX + name) for name in names}
    options["select"] = options["select"] or BEST_F  # a run that names no rule had no other
    selection = Selection(**options)
    return Request(dataset, method, run.aspects, None, selection, run.parameters.get("seed", 0))


def _with_absent(dataset: Dataset, run: Run) -> Dataset:
    """Add the proteins and terms that only the run's earlier dataset had, with no evidence."""

    def with_rows(table: pd.DataFrame, column: str) -> pd.DataFrame:
        rows = run.predictions.rename(columns={column: "id", f"{column}_name": "name"})
        return pd.concat([table, rows[["id", "name", "aspect"]]])

    ontology = dataset.ontology
    terms = with_rows(ontology.terms, "term")
    parts = {field.name: getattr(dataset, field.name) for field in fields(dataset)}
    parts["proteins"] = with_rows(dataset.proteins, "protein")
    parts["ontology"] = Ontology.from_tables(terms, ontology.relations, ontology.release)
    return Dataset.from_tables(**parts, check=False)
