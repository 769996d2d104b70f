"""Running the saved queries."""

import logging
import re
from collections.abc import Callable
from typing import Any

import pandas as pd

from propagene.errors import InputError
from propagene.queries.catalogue import DEFAULTS, SavedQuery, saved_query
from propagene.queries.consistency import Header, consistently
from propagene.queries.database import Database
from propagene.queries.finding import find_protein, find_proteins, find_term
from propagene.workflow.inputs import protein_names

logger = logging.getLogger(__name__)


def query(database: Database, query: str, /, **parameters: Any) -> pd.DataFrame:
    """Run a saved Cypher query; ``propagene query`` lists them.

    Parameters
    ----------
    database
        From :func:`connect`.
    query
        Its name, such as ``partners``.
    **parameters
        ``protein`` and ``term`` take any name. ``proteins`` takes a list of names, a text with
        spaces between them, or a file's path. ``limit=None`` gives all rows.

    Returns
    -------
    pandas.DataFrame

    Examples
    --------
    >>> protein = dataset.interactions["protein_a"][0]
    >>> list(propagene.query(database, "partners", protein=protein, limit=3))
    ['protein', 'name', 'score', 'source']
    """
    saved = saved_query(query)
    values = _checked(saved, parameters)
    finders: dict[str, Callable[[Database, Any], object]] = {
        "protein": find_protein,
        "proteins": find_proteins,
        "term": find_term,
    }

    def run(header: Header) -> pd.DataFrame:
        ids = {key: find(database, values[key]) for key, find in finders.items() if key in values}
        return database.cypher(saved.table, **values | ids)

    table = consistently(database, run)
    if table.empty and saved.if_none:
        logger.info("%s", saved.if_none)
    if "limit" in values and "limit" not in parameters and len(table) == values["limit"]:
        logger.info("These are the first %d rows; limit=all gives every one.", len(table))
    return table


def _checked(saved: SavedQuery, given: dict[str, Any]) -> dict[str, Any]:
    takes = f"It takes {', '.join(saved.parameters) or 'none'}."
    if unknown := [key for key in given if key not in saved.parameters]:
        raise InputError(f"The query {saved.name} has no parameter {unknown[0]!r}. {takes}")
    values = DEFAULTS | given
    if missing := [key for key in saved.parameters if key not in values]:
        raise InputError(f"The query {saved.name} needs {missing[0]}=VALUE.")
    return {key: _typed(key, values[key]) for key in saved.parameters}


def _typed(key: str, value: Any) -> Any:
    if key == "proteins":
        return re.split(r",?\s+", value.strip()) if isinstance(value, str) else protein_names(value)
    if key not in DEFAULTS:
        return str(value)
    kind, most = (int, 2**31 - 1) if key == "limit" else (float, 1)
    if key == "limit" and value in (None, "all"):
        return most
    try:
        if 0 <= kind(value) <= most:
            return kind(value)
    except TypeError, ValueError:
        pass
    wanted = "a whole number, or all" if key == "limit" else "a number from 0 to 1"
    raise InputError(f"{key} is {value!r}, and must be {wanted}.")
