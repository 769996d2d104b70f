"""Finding a table's body, between its captions, its header and its footnotes."""

import re
from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from propagene.data.names import UNIPROT_ACCESSION
from propagene.loader.cells import NO_VALUE, NUMBER, heading
from propagene.loader.report import Report
from propagene.loader.tables.table import Table
from propagene.loader.tables.titles import has_title_word, is_title, words
from propagene.loader.vocabulary import DOMAIN_ID, GO_ID

type Row = list[str]
# Titles that only number the columns, as R's V1 and V2 do.
NUMBERED = r"(?i)(?:[pgvx]|var|col|column|field|unnamed)?[ .:_]*(?:\d+|[ab])"
_MAX_CAPTIONS = 15
_MIN_ROWS_FOR_SHAPE = 4
_VALUE = rf"{NUMBER}|.*{GO_ID}.*|{DOMAIN_ID}.*|{UNIPROT_ACCESSION}"
_CAPTION = r"(?i)suppl(?:ementa\w+|\.)|table|figure|dataset|additional|appendix|.*:|\(.*=.*|sep=.*"
SYMBOL = r"[A-Z][A-Z\d-]+|[A-Z][a-z]{1,4}\d[a-z\d]?"
_GENE_OR_TITLE = r"[a-z]{2,3}(?:\d+|[ab])|to|set|hit|src|dst|top|id"  # ID1, ACC1, SRC


def find_body(table: Table, report: Report, n_columns: int, named: Collection[str] = ()) -> Table:
    """Return the rows of data under their titles, if they have any.

    Parameters
    ----------
    n_columns
        The fewest cells that a row of data has.
    named
        Titles that the header is known to have.
    """
    if table.titles or not len(table):
        return table
    if (row := _known_header(table.head, n_columns, named)) is None:
        table = table.without_comments()
        row = _count_captions(table.head, n_columns)
        first, *rest = table.head[row:] or [[]]
        if has_header := bool(rest) and _is_unlike(first, rest):
            report.notes.append(f"line {table.lines[row]} is taken as a header")
    else:
        has_header = True
    _skip(report, table[:row].without_comments())
    body = _aligned(table.below(row)) if has_header else table[row:]
    if len(body) and re.fullmatch(r"[-=:]{3,}", "".join(body[:1].head[0])):  # a rule below it
        body = body[1:]
    if has_header:
        body = _first_table(body, report)
    end = len(body) - _count_footnotes(body[-_MAX_CAPTIONS:].head[1:], n_columns)
    _skip(report, body[end:])
    return body[:end]


def _first_table(body: Table, report: Report) -> Table:
    """End the body at a gap and a header of another width, as Pathway Commons lists its nodes."""
    is_start = (np.diff(body.lines) > 1) & (body.widths[1:] != len(body.titles))
    for row in np.flatnonzero(is_start)[:_MAX_CAPTIONS] + 1:
        cells = body[row : row + 1].head[0]
        if len(cells) > 1 and is_title(cells[0]) and 2 * sum(map(is_title, cells)) > len(cells):
            report.count_dropped(body.lines[row:], "in a second table")
            return body[:row]
    return body


def _skip(report: Report, captions: Table) -> None:
    report.count_dropped(captions.lines, "title")
    report.note("taken as a title", "line " + pd.Series(captions.lines).astype("str"))


def _known_header(head: list[Row], n_columns: int, named: Collection[str]) -> int | None:
    """Find the last row above the data whose words are those of titles."""
    found, best = None, 0.0
    n_comments = next((row for row, cells in enumerate(head) if not _is_comment(cells)), len(head))
    for row, cells in enumerate(head[: n_comments + _MAX_CAPTIONS]):
        filled = list(filter(None, cells))
        if named and set(map(heading, named)) <= set(map(heading, filled)):
            return row
        if found is not None and not named and _is_table(head[found:row]):
            break
        below = [other for other in head[row + 1 :] if other != cells and not _is_comment(other)]
        width = _usual_width(below) or len(cells)
        if _is_comment(cells) and not width <= len(cells) <= width + (cells[0] == "#"):
            continue
        if any(re.fullmatch(_VALUE, cell) for cell in filled) or not filled:
            if found is not None and len(filled) >= width:
                break
        elif len(filled) + (not cells[0]) >= n_columns or len(cells) + 1 == width:
            is_first = not any(_could_be_data(above, n_columns) for above in head[:row])
            n_titles = _count_titles(cells, below, is_first=is_first and found is None)
            if n_titles and n_titles >= best:
                found, best = row, n_titles
    return found


def _is_table(rows: list[Row]) -> bool:
    """Tell whether rows are a table of their own, and no list of keys and values above one."""
    is_full = all(len(row) == len(rows[0]) and all(row) and not _is_comment(row) for row in rows)
    return len(rows) > 2 and len(rows[0]) > 2 and is_full


def _count_titles(cells: Row, below: list[Row], *, is_first: bool) -> float:
    """Count a row's titles, or return 0 if it is more like data."""
    sure: list[str] = []
    doubtful: list[str] = []
    partial: list[int] = []
    for index, cell in enumerate(cells):
        column = [row[index] for row in below if index < len(row)]
        # Proteins may themselves be called gene1 and gene2, or ProteinA and ProteinB.
        stem = re.sub(r"(?:\d+|[ab])$", "", heading(cell))
        if not cell or (not has_title_word(cell) and not is_title(cell)):
            continue
        if cell in column or (
            stem != heading(cell)
            and any(re.fullmatch(rf"{stem}(?:\d+|[a-z])", heading(other)) for other in column)
        ):
            return 0
        if index == 0 and re.search(r"[2-9]$", cell) and not is_first:
            return 0
        if is_title(cell):
            (doubtful if re.fullmatch(_GENE_OR_TITLE, heading(cell)) else sure).append(stem)
        elif not set(filter(has_title_word, words(cell))) & set(words(" ".join(column[:5]))):
            partial.append(index)
    filled = list(filter(None, cells))
    n_titles = len(sure) + len(doubtful) + len(partial) / 2
    if re.fullmatch(r"\S*\d{3}\S*|[A-Z]{2,}\d+", filled[0]) and not is_title(filled[0]):
        is_header = False
    elif not is_first:
        is_header = bool(sure) and 2 * (len(sure) + len(doubtful) + len(partial)) > len(filled)
    else:
        is_pair = len(doubtful) == len(filled) and (len(set(doubtful)) == 1 or "src" in doubtful)
        is_worded = 2 * len(partial) > len(filled) or (0 in partial and " " not in cells[0])
        is_header = bool(sure) or is_pair or is_worded or heading(cells[0]) == "id"
    return n_titles * is_header


def _is_comment(cells: Row) -> bool:
    return cells[0].startswith(("#", "!"))


def _usual_width(rows: list[Row]) -> int:
    widths = [len(row) for row in rows]
    return max(sorted(set(widths)), key=widths.count, default=0)


def _could_be_data(cells: Row, n_columns: int) -> bool:
    return not (_is_comment(cells) or _is_prose(cells) or sum(map(bool, cells)) < n_columns)


def _is_prose(cells: Row) -> bool:
    """Tell a caption from a row of data, even one that begins with a complex's name."""
    is_followed_by_id = len(cells) > 1 and re.fullmatch(r"[A-Z]\S*[\dA-Z]", cells[1])
    is_worded = " " in cells[0] and not is_followed_by_id
    return is_worded or bool(re.fullmatch(_CAPTION, cells[0].partition(" ")[0]))


def _count_captions(head: list[Row], n_columns: int) -> int:
    """Count the leading rows that are prose: too few cells, or words where ids should be."""
    widths = [sum(map(bool, cells)) for cells in head]
    for row, cells in enumerate(head[:_MAX_CAPTIONS]):
        rest = slice(max(row + 1, len(head) - _MAX_CAPTIONS), None)
        spaced = list(map(_is_prose, head[rest]))
        is_prose = _is_prose(cells) and not any(spaced)
        is_wordy = len(set(widths[rest])) == 1 and widths[row] > widths[-1]
        is_wordy &= bool(
            re.fullmatch(r"\D{2,}", cells[0]) and re.search("[a-z]{3}", "".join(cells[1:]))
        )
        is_wordy &= not re.search(r"\d", "".join(cells[:2]))
        # A protein with an empty cell after it has no term, and is data.
        is_narrow = widths[row] < n_columns and not (
            len(cells) > 1 and re.fullmatch(r"\S*\d\S*", cells[0])
        )
        if not is_narrow and (all(spaced) or not (is_prose or is_wordy)):
            return row
    return min(len(head), _MAX_CAPTIONS)


def _count_footnotes(tail: list[Row], n_columns: int) -> int:
    """Count the last rows that are one cell of prose, a total, or a Markdown fence."""
    for count, cells in enumerate(reversed(tail)):
        is_note = n_columns > 1 and not any(cells[1:]) and " " in cells[0]
        if not (is_note or re.fullmatch(r"(?i)```|(?:grand )?totals?:?|sum|end", cells[0])):
            return count
    return len(tail)


def _is_unlike(first: Row, rest: list[Row]) -> bool:
    """Tell whether the first row has words where all the others have numbers or ids."""
    numbered = first[not first[0] :]
    # pandas numbers a frame's columns from 0, perhaps after an index.
    tails = (first, first[1:], first[2:] * (first[0] == "" and len(first) > 4))
    if any(len(c) > 1 and c == list(map(str, range(len(c)))) for c in tails) and (
        first[0] in ("", "0") or is_title(first[0])
    ):
        return not all(cell.isdigit() and len(cell) < 3 for row in rest for cell in row[:2])
    if any(re.fullmatch(_VALUE, cell) for cell in first):
        return False
    if {cell for row in rest for cell in row[:2]} & set(filter(None, first[:2])):
        return False
    has_shape = len(rest) >= _MIN_ROWS_FOR_SHAPE
    if all(re.fullmatch(NUMBERED, cell) for cell in numbered):
        stem = re.escape(numbered[0][:-1])
        is_sibling = any(re.fullmatch(rf"(?i){stem}(?:\d+|[a-z])", c) for r in rest for c in r[:2])
        if not is_sibling and (has_shape or stem.lower() in ("v", "x", "var", "col", "column")):
            return True
    if re.search(r"\d\d", "".join(first[:2])):
        return False
    is_symbols = all(re.fullmatch(SYMBOL, cell) for cell in first[:2])
    is_words = all(re.fullmatch(r"[A-Za-z][a-z_ .]{3,}|[xy]|", cell) for cell in first)
    for index, cell in enumerate(first):
        below = [row[index] for row in rest if index < len(row) and row[index] not in NO_VALUE]
        if cell in NO_VALUE or not below:
            continue
        shapes = [rf"{NUMBER}|.*{GO_ID}.*|{DOMAIN_ID}.*"]
        if has_shape and index < 2:
            # TP53 is a symbol, as the first row may be; YAL001C is not, but a list mixes the two.
            is_listed_gene = len(first) == 1 and re.fullmatch(r"[A-Za-z]{3,}\d", cell)
            shapes += [r".*\d{3}.*"] * (not is_listed_gene) + [r".*\d\d.*"] * (not is_symbols)
            shapes += [r"[A-Z][A-Z\d-]+"] * is_words
        if any(all(re.fullmatch(shape, other) for other in below) for shape in shapes):
            return True
    return False


def _aligned(table: Table) -> Table:
    """Line the titles up: R gives row names none, and a comment's mark may stand alone."""
    titles, widths = table.titles, set(table.widths[:1000].tolist())
    if titles[0] == "#" and widths == {len(titles) - 1}:
        titles = titles[1:]
    elif widths == {len(titles) + 1} and all(row[-1] for row in table.head):
        first = [row[0] for row in table.head]
        titles = ("", *titles) if len(set(first)) == len(first) else titles
    return replace(table, titles=titles)
