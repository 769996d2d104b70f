"""A user's lists of names, as proteins of a dataset."""

import logging
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd

from propagene.arguments import several
from propagene.data.dataset import Dataset
from propagene.data.tables import positions
from propagene.engine.linalg.matrices import Rows, Sparse, binary, from_entries
from propagene.errors import InputError
from propagene.files import StrPath

logger = logging.getLogger(__name__)

type Lists = StrPath | Iterable[str] | Mapping[str, Iterable[str]]

UNNAMED = "list"
MOST_SHOWN = 50


@dataclass(frozen=True, eq=False)
class GeneLists:
    """The lists' names, and their members as a matrix of lists by the dataset's proteins."""

    names: pd.Index
    members: Sparse

    def rows(self, number: int) -> Rows:
        """Give one list's members."""
        start, end = self.members.indptr[number : number + 2]
        return self.members.indices[start:end].astype(np.intp)


def named_lists(proteins: Lists, dataset: Dataset) -> dict[str, list[str]]:
    """Accept names, lists of them by name, or the path of a file of either."""
    if isinstance(proteins, os.PathLike) or (isinstance(proteins, str) and _is_file(proteins)):
        from propagene.loader.lists import read_lists

        return read_lists(Path(proteins), dataset)
    if isinstance(proteins, pd.DataFrame):
        raise InputError("Give one column of the frame as the proteins, not the whole frame.")
    lists = proteins if isinstance(proteins, Mapping) else {UNNAMED: proteins}
    return {str(name): several(names) for name, names in lists.items()}


def find_lists(dataset: Dataset, lists: Mapping[str, list[str]]) -> GeneLists:
    """Find the proteins by any of their names, and report the unknown and the ambiguous ones."""
    given = [name for names in lists.values() for name in names]
    if not given:
        raise InputError("No protein is named. Give ``proteins``.")
    matches = {name: dataset.matches(name) for name in dict.fromkeys(given)}
    unknown = [repr(name) for name, ids in matches.items() if not ids]
    ambiguous = [f"{name!r} ({', '.join(ids)})" for name, ids in matches.items() if len(ids) > 1]
    what = next(iter(lists)) if len(lists) == 1 else f"{len(lists):,} lists"
    for kind, names in {"not found": unknown, "ambiguous, and left out": ambiguous}.items():
        if names:
            shown = ", ".join(names[:MOST_SHOWN]) + ", ..." * (len(names) > MOST_SHOWN)
            logger.warning(
                "%s: %s of %s names %s: %s.", what, len(names), len(matches), kind, shown
            )
    found = [matches[name][0] if len(matches[name]) == 1 else "" for name in given]
    rows = positions(dataset.ids, found)
    if (rows < 0).all():
        raise InputError(
            f"{what}: no name, such as {given[0]!r}, is that of one protein. The dataset's are "
            f"such as {', '.join(dataset.ids[:3])}; ``aliases`` can add others."
        )
    numbers = np.repeat(np.arange(len(lists)), [len(names) for names in lists.values()])
    shape = (len(lists), len(dataset.ids))
    members = binary(from_entries(numbers[rows >= 0], rows[rows >= 0], shape)).sorted_indices()
    sizes = np.diff(members.indptr)
    if empty := [repr(name) for name, size in zip(lists, sizes, strict=True) if not size]:
        logger.warning("No protein of these lists was found: %s.", ", ".join(empty))
    logger.info("%s: %s proteins.", what, f"{len(np.unique(members.indices)):,}")
    return GeneLists(pd.Index(list(lists), dtype="str"), members)


def display_names(dataset: Dataset) -> np.ndarray:
    """Give each protein's name or, if it has none, its id."""
    return np.where(dataset.names == "", dataset.ids, dataset.names)


def joined_names(members: Sparse, names: np.ndarray) -> pd.Series:
    """Give each row's members as text."""
    listed, bounds = names[members.indices].tolist(), members.indptr.tolist()
    rows = pairwise(bounds)
    return pd.Series([", ".join(sorted(listed[start:end])) for start, end in rows], dtype="str")


def _is_file(text: str) -> bool:
    return os.path.isfile(text)  # noqa: PTH113  (Path's raises on a name that is too long)
