"""Predicting what interacting pairs do together."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from propagene.api.data import Data, dataset_of, several
from propagene.api.methods import make_method
from propagene.dataset import Dataset
from propagene.engine.label_sets import DESCRIPTIONS, descriptions_of, label_set, relabel
from propagene.engine.method import Method
from propagene.engine.methods import DEFAULT
from propagene.engine.pairs import pair_terms, share_a_term
from propagene.engine.task import Proteome
from propagene.errors import InputError
from propagene.tables import conform, positions

logger = logging.getLogger(__name__)

ENDS = ["protein_a", "protein_b"]
COLUMNS = dict.fromkeys([*ENDS, "term"], "") | {
    "score": np.nan,
    "aspect": "",
    "term_name": "",
    "known": False,
    "reason": "",
}


def pairs(
    data: Data,
    *,
    of: pd.DataFrame | Iterable[tuple[str, str]] | None = None,
    method: str | Method = DEFAULT,
    settings: Mapping[str, Any] | None = None,
    aspects: str | Iterable[str] | None = None,
    labels: str | None = None,
    seed: int = 0,
) -> pd.DataFrame:
    """Give each pair the most specific terms that both its proteins are known or predicted to have.

    Parameters
    ----------
    of
        Pairs of names, or a frame whose first two columns are. By default, the interactions with
        no description, if those are the labels, and otherwise those that share no known term.

    Returns
    -------
    pandas.DataFrame
        One row per pair and term; ``known`` says that both proteins carry it already. A pair that
        gets no term in an aspect has one row, with the ``reason``. Descriptions have the aspects
        ``function`` and ``method``.
    """
    method = make_method(method, settings)
    loaded = dataset_of(data, [method])
    dataset, by_description = relabel(loaded, labels), label_set(loaded, labels) == DESCRIPTIONS
    if of is None and dataset.interactions.empty:
        raise InputError("There are no pairs. Name some, or load --interactions FILE too.")
    asked = dataset.interactions[ENDS] if of is None else _found(dataset, of)
    if of is None and by_description:
        asked = asked.drop(descriptions_of(dataset).index)
    proteome = Proteome.from_dataset(dataset, network_only=method.network_only)
    ends = np.column_stack([positions(proteome.evidence.proteins, asked[end]) for end in ENDS])
    is_seen = (ends >= 0).all(axis=1)
    tables = []
    for aspect in proteome.aspects(several(aspects)):
        wanted = is_seen.copy()
        if of is None and not by_description:
            wanted &= ~share_a_term(proteome.labels[aspect], ends)
        outside = {"pair": np.flatnonzero(~is_seen), "reason": "a protein is not in the network"}
        tables.append(pd.DataFrame(outside).assign(aspect=aspect))
        if wanted.any():
            task = proteome.task(aspect, np.unique(ends[wanted]), seed)
            table = pair_terms(method, task, ends[wanted])
            tables.append(table.assign(pair=np.flatnonzero(wanted)[table["pair"]], aspect=aspect))
    rows = pd.concat(tables, ignore_index=True)
    table = conform(rows, COLUMNS).assign(**asked.take(rows["pair"]).reset_index(drop=True))
    table["term_name"] = table["term"].map(dataset.ontology.names).fillna("")
    if by_description:
        table = table.assign(aspect=table["term_name"], term_name="")
    n_predicted = rows["pair"][table["term"] != ""].nunique()
    logger.info("%s: terms for %d of %d pairs.", method.title, n_predicted, rows["pair"].nunique())
    order = table.assign(pair=rows["pair"], rank=-table["score"])
    order = order.sort_values(["pair", "aspect", "rank", "term"]).index
    return table.loc[order].reset_index(drop=True)


def _found(dataset: Dataset, given: pd.DataFrame | Iterable[tuple[str, str]]) -> pd.DataFrame:
    names = given if isinstance(given, pd.DataFrame) else pd.DataFrame(list(given))
    if names.shape[1] < len(ENDS):
        raise InputError("Give at least one pair, of two proteins.")
    ids = names.iloc[:, :2].astype("str").map(dataset.find).set_axis(ENDS, axis=1)
    return ids.drop_duplicates(ignore_index=True)
