"""Comparing two runs."""

import logging
import os

import numpy as np
import pandas as pd

from propagene.data.dataset import Dataset
from propagene.data.run import PREDICTIONS, Run
from propagene.data.tables import conform
from propagene.engine.evaluation.changes import KEY, changes, verdicts
from propagene.errors import InputError
from propagene.files import StrPath
from propagene.loader.tables.predictions import read_predictions
from propagene.workflow.inputs import Data, database_of, dataset_of

logger = logging.getLogger(__name__)

type Predictions = Run | pd.DataFrame | StrPath

CHANGES = ("gained", "lost", "changed", "same")
COLUMNS = [*KEY, "change", "verdict", "earlier_score", "later_score"]
NAMES = ["aspect", "protein_name", "term_name"]


def diff(data: Data | None, earlier: Predictions, later: Predictions) -> pd.DataFrame:
    """List what was gained, lost and changed between two runs, and what has been confirmed since.

    Parameters
    ----------
    data
        The later dataset or the database, whose annotations give the verdicts; or None.
    earlier, later
        Each a run, a stored run's id, or a frame or file of predictions.

    Returns
    -------
    pandas.DataFrame
        ``protein``, ``term``, ``change``, ``verdict``, ``earlier_score``, ``later_score``, names,
        and ``related_terms``: a gained or lost term's ancestors and descendants in the other run.
        A row has ``changed`` if its score moved by a tenth; one that is the ``same`` is listed only
        with a verdict. An earlier prediction, unless it was known then, is ``confirmed`` by an
        annotation or ``contradicted`` by a NOT annotation.

    Examples
    --------
    >>> few, more = (propagene.predict(dataset, method=f"nc:top={n}", aspects="CC") for n in (1, 3))
    >>> "gained" in set(propagene.diff(dataset, few, more)["change"])
    True
    """
    given = [_rows(data, run) for run in (earlier, later)]
    dataset = Dataset.from_tables() if data is None else dataset_of(data)
    before, after = (_in_current_names(rows, dataset) for rows in given)
    if len(before) and len(after) and not before["protein"].isin(after["protein"]).any():
        logger.warning("The two runs have no protein in common.")
    table = changes(before, after, dataset.ontology)
    new = before.loc[~before["known"], KEY].drop_duplicates()
    new["verdict"] = verdicts(new, dataset.annotations, dataset.ontology)
    table = table.merge(new, how="left").fillna({"verdict": ""})
    logger.info("%s.", _counts(table["change"], CHANGES))
    if dataset.annotations.empty:
        logger.info("For verdicts on the earlier predictions, give the later ``annotations``.")
    else:
        counts = _counts(new["verdict"], ("confirmed", "contradicted"))
        logger.info("Of %s earlier predictions: %s.", f"{len(new):,}", counts)
    table = _named(
        table.query("change != 'same' or verdict != ''"), dataset, pd.concat([after, before])
    )
    return table.sort_values(["protein", "aspect", "term"], ignore_index=True)


def _rows(data: Data | None, run: Predictions) -> pd.DataFrame:
    if isinstance(run, str) and not os.path.exists(run):  # noqa: PTH110
        if data is None or (database := database_of(data)) is None:
            raise InputError(f"{run!r} is not a file, and only a database has stored runs.")
        from propagene.queries.runs import read_run

        run = read_run(database, run)
    if isinstance(run, Run):
        return run.predictions
    if not isinstance(run, str | os.PathLike | pd.DataFrame):
        raise InputError(f"A run is a Run, a stored run's id, a frame or a file, not {run!r}.")
    rows = read_predictions(run, ("known", *NAMES))
    return rows.assign(known=rows["known"].str.lower() == "true") if "known" in rows else rows


def _in_current_names(rows: pd.DataFrame, dataset: Dataset) -> pd.DataFrame:
    """Follow renamed proteins and merged terms, so that neither counts as a change."""
    matches = {name: dataset.matches(name) for name in rows["protein"].unique()}
    proteins = rows["protein"].map(
        {name: m[0] if len(m) == 1 else name for name, m in matches.items()}
    )
    terms = rows["term"].map(dataset.ontology.primary_ids).astype("str").fillna(rows["term"])
    return conform(rows.assign(protein=proteins, term=terms), PREDICTIONS)


def _named(table: pd.DataFrame, dataset: Dataset, runs: pd.DataFrame) -> pd.DataFrame:
    """Name the rows as the dataset does or, failing that, as the runs do."""
    terms = dataset.ontology.terms.set_index("id")
    current = {"aspect": terms["aspect"], "protein_name": dataset.names, "term_name": terms["name"]}
    table = table.merge(runs.drop_duplicates(KEY)[[*KEY, *NAMES]], how="left")
    for column, names in current.items():
        found = table["protein" if column == "protein_name" else "term"].map(names[names != ""])
        table[column] = found.astype("str").fillna(table[column])
    return table[[*COLUMNS, *NAMES, "related_terms"]]


def _counts(values: pd.Series, kinds: tuple[str, ...]) -> str:
    return ", ".join(f"{np.count_nonzero(values == kind):,} {kind}" for kind in kinds)
