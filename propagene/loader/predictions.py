"""Anyone's predictions: CAFA's three columns, or the table that ``predict`` writes."""

import re
from dataclasses import replace

import pandas as pd

from propagene.files import StrPath
from propagene.loader.cells import numbers, per_value
from propagene.loader.columns import PROTEIN, SCORE, TERM, plain_rows
from propagene.loader.reading import Reading
from propagene.loader.terms import normalise_terms
from propagene.loader.text import Text

_COLUMNS = {"protein": f"{PROTEIN}|target(?:id)?", "term": TERM, "score": SCORE}
_CAFA_KEYWORDS = (b"AUTHOR", b"MODEL", b"KEYWORDS", b"ACCURACY", b"END")
_CAFA_LINE = re.compile(rb"\n(?:%b)(?:[ \t][^\n]*)?(?=\n)" % b"|".join(_CAFA_KEYWORDS))


def read_predictions(source: StrPath | pd.DataFrame) -> pd.DataFrame:
    """Read ``protein``, ``term`` and ``score``, with GO ids spelt as GO does."""
    if not isinstance(source, pd.DataFrame):
        text = Text.from_file(source)
    elif set(_COLUMNS) <= set(source) and _is_tidy(source):
        return _typed(source)
    else:
        text = Text.from_frame(source, "the predictions table")
    if text.shows("AUTHOR|MODEL") or text.data[-20:].rstrip().endswith(b"\nEND"):
        text = replace(text, data=_CAFA_LINE.sub(b"\n", b"\n" + text.data)[1:])
    reading = Reading(text)
    rows = plain_rows(reading, _COLUMNS).rows
    rows["score"] = numbers(rows["score"])
    # A skipped row would change the measures, so none is allowed.
    is_bad = rows["score"].isna() | (rows["protein"] == "") | (rows["term"] == "")
    if is_bad.any():
        raise text.error("a row is a protein, a term and a number.", rows["line"][is_bad].iloc[0])
    return _typed(rows)


def _is_tidy(frame: pd.DataFrame) -> bool:
    is_numeric = pd.api.types.is_numeric_dtype(frame["score"])
    return is_numeric and frame[list(_COLUMNS)].notna().all(axis=None)


def _typed(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows[list(_COLUMNS)].astype({"protein": "str", "term": "str", "score": float})
    return rows.assign(term=per_value(rows["term"], normalise_terms)).reset_index(drop=True)
