"""Annotation files: GAF, NCBI's gene2go and eggNOG-mapper's output."""

import re

import pandas as pd

from propagene.loader.cells import distinct, explode, extract, per_value
from propagene.loader.reading import Rank, Reading

_GAF_ROW = r"(?:[^\t\n]*\t){4}(?i:GO):\d{7}\t[^\t\n]*\t\w{2,3}\t[^\t\n]*\t[PFCpfc]\t"
_GAF_MIN_WIDTH = 15


def is_negation(qualifiers: pd.Series) -> pd.Series:
    """Find NOT in qualifiers, however it is spelt: ``NOT|enables``, ``does_NOT_enable``."""
    return per_value(qualifiers, lambda q: q.str.contains(r"(?i)(?:^|[^a-z])not(?:$|[^a-z])"))


def read_gaf(reading: Reading) -> bool:
    """Read GAF 2.0 to 2.2, with its symbols and synonyms."""
    if not reading.text.shows(rf"!\s*gaf-version|{_GAF_ROW}"):
        return False
    table = reading.tab_table.without_comments()
    rows = table.frame(
        protein=1, qualifier=3, term=4, evidence=6, aspect=8, kind=11, taxon=12, date=13
    )
    subjects = table.frame(database=0, symbol=2, synonyms=10, product=16)
    faults = {
        f"a GAF row has at least {_GAF_MIN_WIDTH} columns": table.widths < _GAF_MIN_WIDTH,
        "column 2 has no id": rows["protein"] == "",
        "column 5 is not a GO id": ~per_value(
            rows["term"], lambda t: t.str.fullmatch(r"(?i)GO:\d+")
        ),
        "column 7 has no evidence code": rows["evidence"] == "",
        "column 9 is not P, F or C": ~rows["aspect"].isin(list("PFCpfc")),
    }
    rows = reading.well_formed(rows, faults)
    is_other = per_value(rows["kind"], lambda kinds: kinds.str.contains("(?i)complex|RNA"))
    rows = reading.drop(rows, is_other, "not a protein")
    reading.tables["annotations"] = rows.drop(columns=["kind", "qualifier"]).assign(
        negated=is_negation(rows["qualifier"]),
        taxon=per_value(rows["taxon"], lambda taxa: extract(taxa, r"(?P<x>\d+)")),
    )
    subjects = distinct(subjects.drop(columns="line").assign(protein=rows["protein"])).dropna()
    proteins = subjects["protein"]
    reading.add_names(proteins, subjects["symbol"], Rank.SYMBOL)
    reading.add_names(proteins, subjects["synonyms"], Rank.SYNONYM, r"\|")
    reading.add_names(
        proteins, extract(subjects["product"], "^UniProtKB:(?P<x>.*)"), Rank.ACCESSION
    )
    # SGD puts the systematic name first among the synonyms.
    loci = extract(subjects["synonyms"], r"^(?P<x>[YQR][\w-]*\d{3}[\w-]*)(?:\||$)")
    reading.add_names(proteins, loci.where(subjects["database"] == "SGD", ""), Rank.LOCUS)
    dated = re.search(r"(?im)^!\s*(?:date[- ]generated|generated|date):\s*(\S+)", reading.text.head)
    reading.release = dated[1] if dated else ""
    return True


def read_gene2go(reading: Reading) -> bool:
    """Read NCBI's annotations by Entrez id."""
    if not reading.text.shows(r"#?tax_id\tGeneID\tGO_ID"):
        return False
    rows = reading.tab_table[1:].without_comments()
    annotations = rows.frame(taxon=0, protein=1, term=2, evidence=3, aspect=7)
    annotations["negated"] = is_negation(rows.column(4))
    reading.tables["annotations"] = reading.complete(annotations, "protein", "term", "aspect")
    return True


def read_eggnog(reading: Reading) -> bool:
    """Read the GO terms that eggNOG-mapper transfers, which are electronic evidence."""
    if not reading.text.shows(r"#query\w*\tseed_"):
        return False
    if (table := reading.tab_table.under("query.*", "gos")) is None:
        return False
    rows = reading.complete(table.frame(protein="query.*", term="gos"), "protein", "term")
    reading.tables["annotations"] = explode(rows, "term", ",").assign(evidence="IEA")
    return True
