"""Plain tables, as a person, a script or a spreadsheet saves them: one reader a role."""

import re

import numpy as np
import pandas as pd

from propagene.loader.cells import NUMBER, PLACEHOLDERS, explode, numbers, per_value, unescape
from propagene.loader.columns import ANY, GO_ID, PAIR, PROTEIN, SCORE, TERM, Plain, plain_rows
from propagene.loader.formats.aliases import explode_json
from propagene.loader.formats.annotations import is_negation
from propagene.loader.formats.interactions import is_not_protein
from propagene.loader.formats.sequences import add_hits, add_sequences
from propagene.loader.identity import YEAST_ORF
from propagene.loader.options import EVIDENCE_CODES
from propagene.loader.reading import Rank, Reading
from propagene.loader.terms import ASPECT_SPELLINGS
from propagene.names import UNIPROT_ACCESSION

_DOMAIN = "(?:domain|pfam|interpro|family|signature)s?(?:ids?|acc|accession)?"
_COMPLEX = "(?:complex|complexes|cluster|module|group)(?:ids?|acc?|accession)?"
_DOMAIN_ID = r"(?i:PF\d{5}(?:\.\d+)?|IPR\d{6})"
_GO_LIST = r"(?i:GO[:_] ?\d+[\s,;|]*)+"
_NO_VALUE = (*PLACEHOLDERS, "NA")
_LIST_MARKS = r"[;,|]"


def _interactions(reading: Reading) -> None:
    optional = {"score": SCORE, "source": "source", "description": "descriptions?"}
    plain = plain_rows(
        reading, PAIR, optional | {"kind": "(?:interaction|experimentalsystem)?type"}
    )
    rows = plain.rows
    if not plain.table.header and (scores := plain.other(NUMBER)) is not None:
        rows["score"] = scores
    ends = rows[list(PAIR)]
    faults = {"a protein is missing": ends.isin(PLACEHOLDERS).any(axis=1)}
    if ends["protein_b"].head(50).str.fullmatch(f"{_GO_LIST}|{_DOMAIN_ID}|0?[.,]\\d+").mean() > 0.5:
        cause = f"{ends['protein_b'].iloc[0]!r} is not a protein. Are these interactions?"
        raise reading.text.error(cause, rows["line"].iloc[0])
    if "score" in rows:
        scores = numbers(rows["score"])
        faults["the score is not a number"] = scores.isna() & ~rows["score"].isin(_NO_VALUE)
        faults["the score is negative"] = scores < 0
        rows["score"] = scores
    rows = reading.well_formed(rows, faults)
    is_other = is_not_protein(rows["protein_a"]) | is_not_protein(rows["protein_b"])
    rows = reading.drop(rows, is_other, "not a protein")
    if "kind" in rows and not reading.options.genetic:
        rows = reading.drop(rows, rows["kind"].str.lower() == "genetic", "not physical")
    if "description" in rows:
        described = ~rows["description"].isin(["", "[]"])
        listed = explode_json(reading, rows[described], "description")
        rows = pd.concat([rows[~described].assign(description=""), listed], ignore_index=True)
    reading.tables["interactions"] = rows


def _memberships(
    reading: Reading, column: str, titles: str, shape: str, optional: dict[str, str]
) -> tuple[pd.DataFrame, Plain]:
    """Read proteins and their groups, finding the groups by their shape if titles do not."""
    plain = plain_rows(reading, {"protein": PROTEIN, column: titles}, optional)
    rows = plain.rows

    def has_shape(name: str) -> bool:
        return rows[name].head(50).str.fullmatch(shape).mean() > 0.5

    if not has_shape(column):
        if has_shape("protein"):
            rows = rows.rename(columns={"protein": column, column: "protein"})
        elif (shaped := plain.other(shape)) is not None:
            rows[column] = shaped
    # One row may list a protein's groups, or a group's proteins, in a cell or across the columns.
    if not plain.table.header and has_shape(column):
        for index in plain.others:
            more = plain.table.column(index)
            rows[column] = rows[column].mask(more.str.fullmatch(shape), rows[column] + ";" + more)
    return rows, plain


def _listed(reading: Reading, rows: pd.DataFrame, column: str, shape: str) -> pd.DataFrame:
    # With a header, an empty cell says that the protein has none.
    is_blank = rows[column].isin(_NO_VALUE) & (rows["protein"] != "")
    if is_blank.any() and not is_blank.all():
        reading.add_names(rows["protein"][is_blank], rows["protein"][is_blank], Rank.SYNONYM)
        rows = reading.drop(rows, is_blank, f"no {column}")
    rows = reading.complete(rows, "protein", column)
    is_list = per_value(rows[column], lambda c: c.str.match(rf"{shape}\s*[;,| ]\s*(?:{shape}|$)"))
    if is_list.any():
        rows = pd.concat([rows[~is_list], explode(rows[is_list], column, r"[;,|\s]")])
    if rows["protein"].str.contains("[;,]").any():
        rows = explode(rows, "protein", "[;,]")
    return rows.reset_index(drop=True)


def _domains(reading: Reading) -> None:
    optional = {"name": "(?:domain|pfam)?name|description"}
    rows, _ = _memberships(reading, "domain", _DOMAIN, rf"(?:{_DOMAIN_ID}[\s,;|]*)+", optional)
    reading.tables["domains"] = _listed(reading, rows, "domain", _DOMAIN_ID)


def _complexes(reading: Reading) -> None:
    shape = r"(?i:CPX-\d+|.*complex.*)"
    rows, plain = _memberships(
        reading, "complex", _COMPLEX, "CPX-\\d+", {"name": "(?:complex)?name"}
    )
    if "name" in rows and not plain.table.find(_COMPLEX):
        rows["complex"] = rows["name"]
    elif not plain.table.header and rows["protein"].head(50).str.fullmatch(shape).all():
        members = plain.table.rest(1).str.replace(plain.table.separator, ";")
        rows = rows.assign(complex=rows["protein"], protein=members)
    reading.tables["complexes"] = _listed(reading, rows, "complex", "CPX-\\d+")


def _annotations(reading: Reading) -> None:
    optional = {
        "evidence": "(?:go)?evidence(?:code)?|code",
        "aspect": "(?:go)?(?:aspect|ontology|namespace|category|domain)",
        "qualifier": "qualifiers?",
        "negated": "negated|not",
        "date": "date",
    }
    rows, plain = _memberships(reading, "term", TERM, _GO_LIST, optional)
    if not plain.table.header:
        for name, shape in (
            ("evidence", "|".join(EVIDENCE_CODES)),
            ("aspect", "|".join(ASPECT_SPELLINGS)),
            ("qualifier", r"NOT\b.*|enables|involved_in|located_in|part_of|contributes_to"),
        ):
            if (cells := plain.other(f"(?i:{shape})")) is not None:
                rows[name] = cells
    reading.is_export = {"evidence", "negated", "date"} <= set(rows)
    if "negated" in rows:
        rows["negated"] = rows["negated"].str.lower().isin(["true", "1", "yes", "y", "t", "not"])
    elif "qualifier" in rows:
        rows["negated"] = is_negation(rows["qualifier"])
    is_go = per_value(rows["term"], lambda terms: terms.str.contains(GO_ID))
    if is_go.mean() > 0.9:
        is_damaged = ~is_go & rows["term"].str.fullmatch(r"(?i)GO?:?")
        rows = reading.well_formed(rows, {"the term is not a GO id": is_damaged})
    reading.tables["annotations"] = _listed(reading, rows, "term", r"(?i:GO[:_]\d+)")


def _aliases(reading: Reading) -> None:
    plain = plain_rows(reading, {"protein": ANY, "alias": ANY})
    rows, table = plain.rows, plain.table
    reading.n_read = len(rows) + reading.dropped.total()
    rows = reading.complete(rows, "protein")
    proteins = rows["protein"]
    is_accession = proteins.str.fullmatch(UNIPROT_ACCESSION)
    for index in [plain.taken[1], *plain.others]:
        title = "".join(table.header[index : index + 1])
        if re.search("source|description|type|length|organism|taxon|score", title):
            continue
        names = rows.assign(alias=unescape(table.column(index)), is_accession=is_accession)
        is_header = names["alias"].str.contains(r"^(?:sp|tr)\|")
        names = pd.concat([names[is_header], explode(names[~is_header], "alias", _LIST_MARKS)])
        names = names[names["alias"] != "NA"].reset_index(drop=True)
        is_symbol = re.fullmatch("(?:gene|preferred|standard)?(?:symbol|name)|gene", title)
        ranks = pd.Series(int(Rank.SYMBOL if is_symbol else Rank.SYNONYM), names.index)
        is_locus = names["is_accession"] & names["alias"].str.fullmatch(rf"{YEAST_ORF}|\d+")
        ranks = ranks.mask(names["alias"].str.fullmatch(UNIPROT_ACCESSION), int(Rank.ACCESSION))
        reading.add_names(names["protein"], names["alias"], ranks.mask(is_locus, int(Rank.LOCUS)))


def _locations(reading: Reading) -> None:
    titles = "(?:subcellular)?(?:locations?|locali[sz]ation|compartment)(?:cc)?"
    plain = plain_rows(reading, {"protein": PROTEIN, "location": titles})
    rows = plain.rows
    if not plain.table.find(titles) and (texts := plain.other("(?s)SUBCELLULAR.*")) is not None:
        # An accession, its genes, and UniProt's text.
        names = explode(rows, "location", "[; ]")
        reading.add_names(names["protein"], names["location"], Rank.LOCUS)
        rows = rows.assign(location=texts)
    rows = reading.complete(rows, "protein")
    is_listed = rows["location"].str.match(r'\[(?:"|\]$)')
    listed = explode_json(reading, rows[is_listed], "location")
    reading.tables["locations"] = pd.concat([rows[~is_listed], listed], ignore_index=True)


def _sequences(reading: Reading) -> None:
    rows = plain_rows(
        reading, {"protein": "(?!seq(?:uence)?$)(?:" + PROTEIN + ")", "sequence": "seq|sequence"}
    ).rows
    add_sequences(reading, rows)


def _homologs(reading: Reading) -> None:
    add_hits(reading, plain_rows(reading, PAIR | {"bit_score": "bits?(?:score)?|score"}).rows)


def _embeddings(reading: Reading) -> None:
    table = reading.table.without_comments()
    first = table.head[0] if len(table) else []
    # Frames number their columns from 0.
    is_numbered = len(first) > 2 and first[1:] == [str(n) for n in range(len(first) - 1)]
    if reading.text.has_header or is_numbered or not re.fullmatch(NUMBER, "".join(first[1:2])):
        table = table[1:]
    width = int(np.median(table.widths)) if len(table) else 0
    if width < 2:
        raise reading.text.error("embeddings are a protein and then numbers, on each row.", 1)
    values = pd.DataFrame({n - 1: numbers(table.column(n)) for n in range(1, width)})
    rows = table.frame(protein=0)
    is_bad = ~(values.abs() <= np.finfo(np.float32).max).all(axis=1) | (table.widths != width)
    faults = {f"a row is a protein and {width - 1} numbers": is_bad | (rows["protein"] == "")}
    rows = rows.assign(protein=unescape(rows["protein"])).join(values)
    reading.tables["embeddings"] = reading.well_formed(rows, faults).drop(columns="line")


READERS = {
    "interactions": _interactions,
    "domains": _domains,
    "complexes": _complexes,
    "annotations": _annotations,
    "aliases": _aliases,
    "locations": _locations,
    "sequences": _sequences,
    "homologs": _homologs,
    "embeddings": _embeddings,
}
