"""Finding the header of a plain table, if it has one, and what each column holds."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from propagene.loader.cells import NUMBER, PLACEHOLDERS, unescape
from propagene.loader.reading import Reading
from propagene.loader.table import Table, heading

_THING = (
    "protein|prot|gene|orf|locus|locustag|node|interactor|partner|uniprot|uniprotkb|entrez|"
    "entrezgene|symbol|genesymbol|systematic|accession|entry|seq|sequence|item|string|preferred"
)
PROTEIN = (
    f"(?:{_THING})s?(?:(?:stable)?ids?|names?|acc|accession)?|id|identifier|members?|subunits?"
)
PROTEIN_A = f"(?:{PROTEIN}|name)[1a](?:id|name)?|source|from|bait|query|qseqid"
PROTEIN_B = f"(?:{PROTEIN}|name)[2b](?:id|name)?|target|to|prey|subject|sseqid|hit"
PAIR = {"protein_a": PROTEIN_A, "protein_b": PROTEIN_B}
SCORE = "(?:combined|confidence|interaction|mi)?score|weight|confidence|probability|prob"
TERM = "(?:go|term|goterm)s?(?:ids?|accession)?|labels?|functions?|annotations?"
ANY = "(?!)"  # no title: the column is taken by its position
GO_ID = r"(?i)GO[:_] ?\d{1,7}"
# How a title begins, once spaces have cut it into words.
_CAPTION = r"(?i)suppl(?:ementa\w+|\.)|table|figure|dataset|additional|appendix"
# Titles that only number the first two columns, as R's V1 and V2 do.
_NUMBERED = r"(?i)([pgvx]|col|column|)(?:1\t\1[2]|a\t\1b)"
# A gene's symbol, such as EGFR or Act1; and the symbols that are also titles.
_SYMBOL = r"[A-Z][A-Z\d-]+|[A-Z][a-z]{1,4}\d[a-z\d]?"
_GENE_OR_TITLE = r"(?i:id[12]?|orf[12])"
_N_TITLE_ROWS = 12
_MIN_ROWS_FOR_SHAPE = 4


class Plain(NamedTuple):
    """The columns that were asked for, the table below its header, and its other columns."""

    rows: pd.DataFrame
    table: Table
    taken: list[int]
    others: list[int]

    def other(self, pattern: str) -> pd.Series | None:
        """Return the first other column of which most filled cells match the pattern."""
        for index in self.others:
            cells = [row[index] for row in self.table.head if index < len(row) and row[index]]
            if 2 * sum(bool(re.fullmatch(pattern, cell)) for cell in cells) > len(cells):
                return self.table.column(index)
        return None


def plain_rows(
    reading: Reading, required: Mapping[str, str], optional: Mapping[str, str] | None = None
) -> Plain:
    """Read the columns with these title patterns, or else the first columns, in this order.

    An optional column is read only if the header has it.
    """
    table = _body(reading, list(required.values()))
    if len(required) > 1:
        table = _without_footnotes(reading, table)
    if not len(table) and not table.header:
        raise reading.text.error(f"no row has the columns {', '.join(required)}.", 1)
    chosen: dict[str, int] = {}
    for name, titles in {**required, **(optional or {})}.items():
        if free := [index for index in _preferred(table, titles) if index not in chosen.values()]:
            chosen[name] = free[0]
    spare = iter([index for index in _filled_columns(table) if index not in chosen.values()])
    for name in required:
        if name not in chosen:
            chosen[name] = next(spare, int(table.widths.max(initial=0)))
    rows = table.frame(**chosen)
    for name in chosen:
        rows[name] = unescape(rows[name])
        if (garbled := rows[name].str.contains("\ufffd", regex=False)).any():
            line = rows["line"][garbled].iloc[0]
            raise reading.text.error("this is not UTF-8 text. Save the file as UTF-8.", line)
    others = [index for index in _filled_columns(table) if index not in chosen.values()]
    return Plain(rows, table, list(chosen.values()), others)


def _filled_columns(table: Table) -> list[int]:
    """List the columns that hold something in the first rows, less any of row numbers."""
    filled = sorted({index for row in table.head for index, cell in enumerate(row) if cell})
    is_numbering = table.header[:1] in (("",), ("unnamed0",), ("index",), ("no",), ("row",))
    # A frame's index may be the proteins themselves.
    is_numbering &= all(
        re.match(r"\d+\t(?!-?\d*\.\d+(?:\t|e|$))", "\t".join(r)) for r in table.head
    )
    return [index for index in filled if index or not is_numbering]


def _preferred(table: Table, titles: str) -> list[int]:
    """List the matching columns, those titled as ids before the others."""
    return sorted(table.find(titles), key=lambda index: not table.header[index].endswith("id"))


def _skip_titles(reading: Reading, titles: Table) -> None:
    if len(titles):
        reading.dropped["title"] += len(titles)
        reading.note("taken as a title", "line " + pd.Series(titles.lines).astype("str"))


def _without_footnotes(reading: Reading, table: Table) -> Table:
    """Skip the last rows while they are one cell of prose, or a Markdown fence."""
    end = len(table)
    for cells in reversed(table[-_N_TITLE_ROWS:].head[1:]):
        if any(cells[1:]) or not re.search(" |^```$", cells[0]):
            break
        end -= 1
    _skip_titles(reading, table[end:])
    return table[:end]


def _body(reading: Reading, titles: list[str]) -> Table:
    table = reading.table
    if reading.text.has_header and len(table):
        return table.below(0)
    for row, cells in enumerate(table.head[:_N_TITLE_ROWS]):
        if cells[0] == "#" and len(cells) > len(titles) + 1:
            continue  # a comment that spaces have cut into words
        above = table.head[row - 1][: len(titles)] if row else []
        is_below_data = len(above) == len(titles) and _all_match(_SYMBOL, above)
        if is_below_data and _all_match(_GENE_OR_TITLE, cells[: len(titles)]):
            break
        if _is_known_header(cells, titles, table.head[row + 1 :]):
            _skip_titles(reading, table[:row].without_comments())
            return _aligned(table.below(row), cells)
    table = table.without_comments()
    n_titles = _count_titles(table.head, len(titles))
    _skip_titles(reading, table[:n_titles])
    table = table[n_titles:]
    if len(table) > 1 and _is_unlike(table.head[0], table.head[1:]):
        reading.notes.append(f"line {table.lines[0]} is taken as a header")
        return _aligned(table.below(0), table.head[0])
    return table


def _is_known_header(cells: list[str], titles: list[str], below: list[list[str]]) -> bool:
    known = [
        heading(c)
        for c in cells
        if re.fullmatch("|".join([*titles, PROTEIN, "alias(?:es)?|synonyms?"]), heading(c))
    ]
    known += [cell for cell in cells if cell.lower() in ("score", "weight", "evidence")]
    n_filled = sum(map(bool, cells))
    is_data = any(re.fullmatch(f"{GO_ID}|{NUMBER}", cell) for cell in cells)
    if not known or n_filled < len(titles) or is_data:
        return False
    # Proteins may themselves be called gene1 and gene2, or ProteinA and ProteinB.
    stem = re.sub("[12ab]$", "", known[0])
    others = {heading(cell) for row in below if row != cells for cell in row[:3]}
    if stem != known[0] and any(re.fullmatch(rf"{stem}(\d+|[a-z])", cell) for cell in others):
        return False
    if len(known) >= len(titles):
        return True
    # Numbered titles come in pairs, so a lone ID1 or ORF2 is a gene.
    is_gene = known[0][-1].isdigit() and _all_match(_GENE_OR_TITLE, known)
    return not (is_gene or any(re.search(r"\d\d", cell) for cell in cells))


def _all_match(pattern: str, cells: list[str]) -> bool:
    return all(re.fullmatch(pattern, cell) for cell in cells)


def _count_titles(head: list[list[str]], n_columns: int) -> int:
    """Count the leading rows that are prose: too few cells, or words where ids should be."""
    widths = [sum(map(bool, cells)) for cells in head]
    for row, cells in enumerate(head[:_N_TITLE_ROWS]):
        rest = head[row + 1 :][-_N_TITLE_ROWS:]
        spaced = [" " in other[0] for other in rest]
        is_prose = (" " in cells[0] or re.fullmatch(_CAPTION, cells[0])) and not any(spaced)
        is_wordy = len(set(widths[row + 1 :][-_N_TITLE_ROWS:])) == 1 and widths[row] > widths[-1]
        is_wordy = is_wordy and not re.search(r"\d", "".join(cells[:2])) and len(cells[0]) > 1
        if widths[row] >= n_columns and (all(spaced) or not (is_prose or is_wordy)):
            return row
    return min(len(head), _N_TITLE_ROWS)


def _is_unlike(first: list[str], rest: list[list[str]]) -> bool:
    """Tell whether the first row has words where all the others have numbers or numbered ids."""
    if any(re.fullmatch(f"{GO_ID}.*|{NUMBER}", cell) for cell in first):
        return False
    if {cell for row in rest for cell in row[:2]} & set(filter(None, first[:2])):
        return False
    if len(rest) >= _MIN_ROWS_FOR_SHAPE and (
        found := re.fullmatch(_NUMBERED, "\t".join(first[:2]))
    ):
        sibling = rf"(?i){found[1]}(?:\d+|[a-z])"
        if not any(re.fullmatch(sibling, cell) for row in rest for cell in row[:2]):
            return True
    for index, cell in enumerate(first):
        below = [row[index] for row in rest if index < len(row)]
        if cell in (*PLACEHOLDERS, "NA") or not below or re.search(r"\d\d", first[0]):
            continue
        if all(re.fullmatch(f"{GO_ID}|{NUMBER}", other) for other in below):
            return True
        if len(below) >= _MIN_ROWS_FOR_SHAPE and _is_title_over_ids(first[:2], below):
            return True
    return False


def _is_title_over_ids(first: list[str], below: list[str]) -> bool:
    if re.search(r"\d\d", "".join(first)) or not _all_match(r".*\d\d.*", below):
        return False
    if not _all_match(_SYMBOL, first):
        return True
    # TP53 is a symbol, as the first row may be; YAL001C is not, but a typed list mixes the two.
    is_listed_gene = len(first) == 1 and re.fullmatch(r"[A-Za-z]{3,}\d", first[0])
    return _all_match(r".*\d{3}.*", below) and not is_listed_gene


def _aligned(table: Table, header: list[str]) -> Table:
    """R writes row numbers with no title above them."""
    if table.head and all(
        len(row) == len(header) + 1 and row[0].isdigit() and row[-1] for row in table.head
    ):
        return replace(table, header=("", *table.header))
    return table
