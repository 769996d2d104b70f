"""Domain files: InterProScan, HMMER, Pfam's proteome table and InterPro's protein2ipr."""

import re

from propagene.loader.cells import first_given
from propagene.loader.reading import Reading
from propagene.loader.table import Table

# These predict features that unrelated proteins share, such as coils and signal peptides.
_NOT_FAMILIES = "(?i)^(?:coils|mobidb|phobius|signalp|tmhmm|deeptmhmm|tmbed|antifam)"


def read_interproscan(reading: Reading) -> bool:
    """Read InterProScan's TSV, in which a row is one match."""
    if not reading.text.shows(r"[^\t\n]+\t[0-9a-fA-F]{32}\t\d+\t"):
        return False
    table = reading.tab_table.without_comments()
    rows = table.frame(protein=0, analysis=3, domain=4, name=5, start=6)
    rows = reading.complete(rows, "protein", "domain", "start")
    rows = reading.drop(rows, rows["analysis"].str.contains(_NOT_FAMILIES), "not a domain family")
    reading.tables["domains"] = rows.assign(name=first_given(rows["name"]))
    return True


def read_domtblout(reading: Reading) -> bool:
    """Read the domain table of hmmscan or hmmsearch, whose first columns are swapped."""
    text = reading.text
    if not text.shows(
        r"# target name +accession +tlen|(?:\S+ +\S+ +\d+ +){2}(?:\S+ +){15}[01]\.\d"
    ):
        return False
    table = Table.split(text, " ").without_comments()
    if any(row[1:2] != ["-"] for row in table.head):
        is_scan = True
    elif any(row[4:5] != ["-"] for row in table.head):
        is_scan = False
    elif program := re.search(rb"(?m)^# Program: +hmm(scan|search)", text.data):
        is_scan = program[1] == b"scan"
    else:
        raise text.error("nothing shows whether hmmscan or hmmsearch wrote this table.")
    profile, protein = (0, 3) if is_scan else (3, 0)
    rows = table.frame(protein=protein, name=profile, domain=profile + 1)
    rows = reading.well_formed(rows, {"a row has at least 22 columns": table.widths < 22})
    reading.tables["domains"] = rows.assign(domain=first_given(rows["domain"], rows["name"]))
    return True


def read_pfam(reading: Reading) -> bool:
    """Read Pfam's table of a proteome, or pfam_scan's output, which has the same columns."""
    if not reading.text.shows(r"\W*seq id\W+alignment start|\S+(?:[ \t]+\d+){4}[ \t]+PF\d{5}"):
        return False
    table = reading.table.under("seqid", "hmmacc") or reading.table.without_comments()
    rows = table.frame(protein=0, domain=5, name=6)
    reading.tables["domains"] = reading.complete(rows, "protein", "domain", "name")
    return True


def read_protein2ipr(reading: Reading) -> bool:
    """Read InterPro's entries by UniProt accession."""
    if not reading.text.shows(r"\w+\tIPR\d{6}\t[^\t\n]*\t[^\t\n]+\t\d+\t\d+$"):
        return False
    rows = reading.tab_table.without_comments().frame(protein=0, domain=1, name=2, end=5)
    reading.tables["domains"] = reading.complete(rows, "protein", "domain", "end")
    return True
