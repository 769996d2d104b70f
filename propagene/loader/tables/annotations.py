"""Plain tables of proteins and their terms, with evidence, NOT and aspect found by content."""

import re
from collections.abc import Callable
from itertools import product

import pandas as pd

from propagene.data.ontology import ASPECTS
from propagene.loader.cells import NO_VALUE, explode, extract, heading, per_value
from propagene.loader.identifiers.keys import KnownNames
from propagene.loader.input import Input
from propagene.loader.reading import Reading
from propagene.loader.tables import titles
from propagene.loader.tables.columns import (
    ASPECT,
    CODE,
    DATE,
    EVIDENCE,
    LIST_MARK,
    QUALIFIER,
    Column,
)
from propagene.loader.tables.layout import Layout
from propagene.loader.tables.memberships import find_groups, labels_in, memberships, with_phrases
from propagene.loader.vocabulary import ASPECT_SPELLINGS, GO_ID, is_negation

_ROLES = (
    "protein",
    "term",
    "evidence",
    "qualifier",
    "negated",
    "aspect",
    "date",
    "name",
    "taxon",
    "alias",
)
# A GO id in a cell, with a NOT before it and a code after it.
_ANNOTATION = rf"(?:\bNOT\b[\w| ]{{0,30}}?)?{GO_ID}(?:[ (\[|:,]{{1,2}}(?:{CODE})\b)?"
_NOT_A_VERB = r"^NOT[|_ ][a-z]+(?:s|ed)(?:$|[_ ])"
_SOURCE_OF_CODE = rf" *\([^)]*\)| *\[[^\]]*\]|\b({CODE}):[^;,|]*"
_OTHER_TERMS = "with|from|extension|slim|parent|ancestor|alt|alternative|obsolete|replaced"


def read_annotations(source: Input, known: KnownNames) -> Reading:
    """Read proteins and their GO terms, or labels of any other kind."""
    layout = Layout(source, _ROLES, known)
    label = source.request.label
    is_label_set = bool(label) and ASPECT_SPELLINGS.get(label.lower(), label) not in ASPECTS
    own = [
        c for c in layout.free if is_label_set and heading(label) in heading(c.title) and c.sample
    ]
    terms = [c for c in own if not c.says(titles.NAME)][:1] or own[:1] or _go_columns(layout)
    terms = layout.take("term", terms)
    if sum(bool(re.fullmatch(GO_ID, cell)) for cell in layout.table.head[0]) > 1 and any(
        column.holds(f"[01]|{GO_ID}") and column.share("[01]") for column in layout.columns
    ):
        raise source.report.error("this is a matrix. Give a protein and its terms a row.", 1)
    is_go = bool(terms) and all(map(_holds_go, terms))
    details = _details(layout, is_go=is_go)
    terms, proteins = find_groups(layout, "term", titles.TERM, terms)
    details["name"] = layout.first("name", lambda c: not is_go and _names_terms(c, terms))
    rows = layout.frame(**details)
    if len(terms) == 1 and not is_go and (phrases := with_phrases(layout, terms[0])) is not None:
        rows, terms = rows.assign(term=phrases), []
    if is_go and len(terms) == 1 and terms[0].holds(rf"{GO_ID}", 0.5):
        # GO:8150 has lost its padding, but GO:0008 has lost its end.
        is_damaged = per_value(terms[0].cells, lambda t: t.str.fullmatch(r"(?i)GO?:?|GO:0\d{0,5}"))
        rows = source.report.well_formed(rows, {"the term is not a whole GO id": is_damaged})
    split = _go_terms_in if is_go else labels_in
    if is_go and any(map(_holds_bare_go, terms)):
        split = _bare_terms_in
    elif is_go and (coded := _with_own_codes(layout, terms, details["evidence"])) is not None:
        rows, terms = rows.assign(term=coded, evidence=""), []
    rows, names = memberships(layout, rows, proteins, "term", terms, split)
    return Reading(source.report, {"annotations": _interpreted(rows, is_go=is_go)}, names)


def _holds_bare_go(column: Column) -> bool:
    """Tell whether a column has GO ids without their prefix, as PANNZER and BiNGO write them."""
    is_titled = column.is_titled("go(?:term)?(?:ids?|acc|accession|number)?") and column.is_whole
    return is_titled or (
        column.holds(r"0\d{6}", 0.4) and not column.says("omim|mim|hpo?|pubmed|pmid")
    )


def _holds_go(column: Column) -> bool:
    others = {cell for cell in column.sample if not re.search(GO_ID, cell)}
    # However few have a term, the rest may all say the same, such as "no hit".
    is_rest_alike = len(others) == 1 and column.share(f".*{GO_ID}.*") > 0
    return column.holds(f".*{GO_ID}.*", 0.25) or is_rest_alike or _holds_bare_go(column)


def _go_columns(layout: Layout) -> list[Column]:
    """Find the columns of GO ids. Where a row has its own evidence, it has one term."""
    found = [column for column in layout.free if _holds_go(column)]
    found = [column for column in found if not _holds_bare_go(column)] or found
    found = [column for column in found if not column.says(_OTHER_TERMS)] or found
    is_coded = (
        len(found) > 1 and not found[1].title and any(c.holds(EVIDENCE) for c in layout.free[1:])
    )
    return found[:1] if is_coded else found


def _details(layout: Layout, *, is_go: bool) -> dict[str, Column | None]:
    """Find the columns that say more of an annotation."""

    def holds(pattern: str, least: float, title: str) -> Callable[[Column], bool]:
        def test(column: Column) -> bool:
            # Genes may be called as codes are, so some other column must be left for them.
            others = (c for c in layout.free if c is not column and c.could_name_proteins)
            is_spare = not column.is_titled_protein and any(
                c.doubt < 2 or c.index == 0 for c in others
            )
            return (
                (is_spare or column.says(title))
                and column.holds(pattern, least)
                and len(layout.columns) > 2
            )

        return test

    evidence = layout.first(
        "evidence",
        holds(rf"(?i)(?:(?:{CODE})\b\W*)+", 0.6, "evidence|code"),
        holds(EVIDENCE, 0.5, "evidence|code|eco"),
        lambda c: is_go and c.is_titled("(?:go|goterm)?evidence(?:codes?)?"),
    )
    return {
        "evidence": evidence,
        "negated": layout.first(
            "negated", lambda c: c.is_titled("(?:is)?(?:negat(?:ed|ion|ive)|not)")
        ),
        "qualifier": layout.first(
            "qualifier",
            lambda c: holds(QUALIFIER, 0.6, "qualifier|relation")(c) and c.share("(?i).*not.*") > 0,
            holds(QUALIFIER, 0.6, "qualifier|relation"),
            lambda c: c.is_titled(
                "(?:go|annotation)?(?:qualifier|relation|relationship)s?(?:type)?"
            ),
            lambda c: c.index > 0 and c.cells.str.contains(_NOT_A_VERB).any(),
        ),
        "aspect": layout.first(
            "aspect",
            holds(ASPECT, 0.9, "aspect|ontology|namespace|category"),
            lambda c: c.is_titled("(?:go)?(?:aspect|ontology|namespace)"),
            lambda c: (
                not is_go
                and c.is_titled("category")
                and any(o.says(titles.TERM) for o in layout.free)
            ),
        ),
        "date": layout.first("date", lambda c: c.is_titled("date"), holds(DATE, 0.9, "date")),
        "taxon": layout.first(
            "taxon", lambda c: c.is_titled("(?:ncbi)?tax(?:on|onomy)?(?:id)?") and c.is_whole
        ),
    }


def _with_own_codes(
    layout: Layout, terms: list[Column], evidence: Column | None
) -> pd.Series | None:
    """Write each term's code after it, if codes come in a column or a list beside each of terms."""
    if evidence is None:
        return None
    further = [column for column in layout.free if column.holds(EVIDENCE)] if len(terms) > 1 else []
    is_listed = len(terms) == 1 and evidence.cells.str.contains(LIST_MARK).any()
    if not is_listed and not len(further) + 1 == len(terms) > 1:
        return None
    columns = sorted(layout.take("evidence", further), key=lambda column: column.index)

    def coded(cell: str, listed: str) -> str:
        ids, codes = re.findall(GO_ID, cell), re.findall(r"\w+", listed.upper()) or [""]
        pairs = zip(ids, codes, strict=True) if len(ids) == len(codes) else product(ids, codes)
        return ";".join(f"{term} {code}" for term, code in pairs)

    cells = [
        map(coded, one.cells, codes.cells, strict=True)
        for one, codes in zip(terms, columns, strict=False)
    ]
    return pd.Series(map(";".join, zip(*cells, strict=True)), dtype="str")


def _names_terms(column: Column, terms: list[Column]) -> bool:
    is_text = column.is_prose or (column.says(titles.NAME) and not column.is_titled_protein)
    is_single = len(terms) == 1 and not terms[0].share(f".*{LIST_MARK}.*")
    return is_text and is_single and column.mirrors(terms[0])


def _go_terms_in(cells: pd.Series) -> pd.Series:
    return cells.str.findall(re.compile(_ANNOTATION))


def _bare_terms_in(cells: pd.Series) -> pd.Series:
    return _go_terms_in(
        cells.str.replace(r"(?<![^,;| ])(\d{1,7})(?![^,;| ])", r"GO:\1", regex=True)
    )


def _interpreted(rows: pd.DataFrame, *, is_go: bool) -> pd.DataFrame:
    """Turn the cells that say NOT into a flag, and give each evidence code of a list a row."""
    is_negated = pd.Series(False, rows.index)
    if "negated" in rows:
        is_negated |= rows["negated"].str.lower().isin(["true", "1", "yes", "y", "t", "not"])
    if "qualifier" in rows:
        is_negated |= is_negation(rows.pop("qualifier"))
    if "evidence" in rows:
        given = rows["evidence"].mask(rows["evidence"].isin(NO_VALUE), "")
        rows["evidence"] = per_value(
            given, lambda c: c.str.replace(_SOURCE_OF_CODE, r"\1", regex=True)
        )
    if is_go and (rows["term"].str.len() != len("GO:0008150")).any():
        is_negated |= rows["term"].str.startswith("NOT")
        codes = extract(rows["term"], r"\d\W+(?P<x>[A-Z]+)$")
        rows["evidence"] = codes.mask(codes == "", rows.get("evidence", ""))
        rows["term"] = extract(rows["term"], f"(?P<x>{GO_ID})")
    rows["negated"] = is_negated
    if "evidence" in rows and (is_list := rows["evidence"].str.contains(LIST_MARK)).any():
        rows = pd.concat([rows[~is_list], explode(rows[is_list], "evidence", LIST_MARK)])
    return rows.reset_index(drop=True)
