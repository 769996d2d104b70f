"""Predicting terms for proteins."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

import pandas as pd

from propagene.api.read import read
from propagene.data.run import Run
from propagene.engine.core.method import Method
from propagene.engine.methods import DEFAULT
from propagene.engine.parallel import Workers
from propagene.engine.prediction.selection import Selection
from propagene.errors import InputError
from propagene.workflow import predict as steps
from propagene.workflow.inputs import Data, Names, database_of, dataset_of, protein_names, several
from propagene.workflow.methods import make_method
from propagene.workflow.queries import query_run

type Query = str | PathLike[str] | Mapping[str, str] | pd.Series | None


def predict(
    data: Data,
    *,
    method: str | Method = DEFAULT,
    settings: Mapping[str, Any] | None = None,
    proteins: Names | PathLike[str] = None,
    query: Query = None,
    aspects: Names = None,
    labels: str | None = None,
    term: str | None = None,
    top: int | None = None,
    min_precision: float | None = None,
    select: str | None = None,
    new: bool = False,
    seed: int = 0,
    scheduler: str | None = None,
) -> pd.DataFrame:
    """Predict terms. From a database, the run is stored there too.

    The ensemble's model is kept in the user's cache, so the next question needs no fit.

    Parameters
    ----------
    data
        A dataset or a database.
    method, settings
        A method or its name, and the parameters to change.
    proteins
        Ids, names or aliases, or the ``Path`` of a file of them; by default, each protein in each
        aspect where it has no term.
    query
        New sequences to predict instead: a FASTA file, or sequences by id. Their terms come from
        the dataset's annotated proteins and its reference, and each row names its best ``donor``,
        with its ``donor_name``, ``organism``, ``identity`` and ``bit_score``.
    aspects
        ``"BP"``, ``"MF"``, ``"CC"``, the name of another label set, ``"locations"`` or
        ``"descriptions"``. By default, all that have annotations.
    labels
        ``"locations"`` or ``"descriptions"``, as one more of the ``aspects``.
    term
        Rank the proteins that lack this term as candidates for it.
    top
        List the best-scored terms of each protein and aspect, or the best candidates for ``term``.
    min_precision
        List the terms above the cut-off that had this precision on held-out proteins.
    select
        Which of the ensemble's terms are listed: the most specific ``"informative"`` ones, by
        default, or the most specific of the set with the ``"best-f"``.
    new
        Predict further terms for the proteins that have some, with those as evidence.
    seed
        The same seed gives the same result.
    scheduler
        The address of a Dask scheduler, over whose workers the work is spread.

    Returns
    -------
    pandas.DataFrame
        One row per protein and term, as ``Run.predictions`` describes.

    Examples
    --------
    >>> table = propagene.predict(dataset, proteins="SYN00001", aspects="BP", top=2)
    >>> table[["protein", "aspect"]].to_numpy().tolist()
    [['SYN00001', 'BP'], ['SYN00001', 'BP']]
    """
    return run_method(
        data,
        make_method(method, settings),
        proteins=proteins,
        query=query,
        aspects=aspects,
        labels=labels,
        selection=Selection(
            term=term, top=top, min_precision=min_precision, select=select, new=new
        ),
        seed=seed,
        scheduler=scheduler,
    ).predictions


def run_method(
    data: Data,
    method: str | Method = DEFAULT,
    *,
    proteins: Names | PathLike[str] = None,
    query: Query = None,
    aspects: Names = None,
    labels: str | None = None,
    selection: Selection | None = None,
    seed: int = 0,
    scheduler: str | None = None,
    store: bool = True,
) -> Run:
    """Do as :func:`predict` does, and return every score and the unpredicted proteins too.

    Parameters
    ----------
    data, method, proteins, query, aspects, labels, seed, scheduler
        As for :func:`predict`.
    selection
        Which terms are listed.
    store
        Whether a database stores the run. If that fails, the error's ``run`` holds it.

    Returns
    -------
    Run

    Examples
    --------
    >>> run = propagene.run_method(dataset, "nc", aspects="BP")
    >>> list(run.unpredicted)
    ['protein', 'aspect', 'reason']
    """
    method, pulled = make_method(method), dataset_of(data)
    if query is not None:
        if proteins is not None:
            raise InputError("Give ``query`` or ``proteins``, not both.")
        if isinstance(query, Mapping | pd.Series):
            query = pd.DataFrame(list(query.items()), columns=["protein", "sequence"])
        selection = selection or Selection()
        run = query_run(pulled, read(sequences=query), method, several(aspects), labels, selection)
        if store and (database := database_of(data)):
            steps.store(database, run, pulled, pulled)
        return run
    request = steps.request_for(
        pulled,
        method,
        proteins=None if proteins is None else protein_names(proteins),
        aspects=several(aspects),
        labels=labels,
        selection=selection,
        seed=seed,
        workers=(workers := Workers(scheduler=scheduler)),
    )
    run = steps.compute(request, workers)
    if store and (database := database_of(data)):
        steps.store(database, run, pulled, request.dataset)
    return run
