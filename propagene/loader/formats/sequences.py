"""Sequences in FASTA, and the tabular hits of BLAST, DIAMOND and MMseqs2."""

import pandas as pd

from propagene.loader.cells import NUMBER, extract, first_word, numbers
from propagene.loader.reading import Rank, Reading

_MIN_BASES = 60


def read_fasta(reading: Reading) -> bool:
    """Read sequences, with the names that UniProt's, SGD's, NCBI's and Ensembl's headers give."""
    if not reading.text.shows(r"\A(?:[ \t]*(?:[;#].*)?\n)*>"):
        return False
    preamble, *records = ("\n" + reading.text.data.decode()).split("\n>")
    parts = [record.partition("\n") for record in records]
    headers = pd.Series([header for header, _, _ in parts], dtype="str").str.strip()
    n_lines = pd.Series([preamble, *records[:-1]], dtype="str").str.count("\n") + 1
    residues = pd.Series([body for _, _, body in parts], dtype="str")
    rows = pd.DataFrame({"protein": first_word(headers), "line": n_lines.cumsum()})
    add_sequences(reading, rows.assign(sequence=residues))
    for pattern, rank in (
        (r"(?:\bGN=|\[gene=|gene_symbol:)(?P<x>[^\s\]]+)", Rank.SYMBOL),
        (r"^\S+ (?P<x>\S+) SGDID:", Rank.SYMBOL),
        (r"(?:\[locus_tag=| gene:)(?P<x>[^\s\]]+)", Rank.LOCUS),
        (r"(?:SGDID:|\[protein_id=)(?P<x>[\w.]+)", Rank.ACCESSION),
        (r"^(?:sp|tr)\|[^|]+\|(?P<x>\S+)", Rank.ACCESSION),
        (r"^(?P<x>(?:ENS[A-Z]*P|[NXYW]P_)\d+)\.\d+", Rank.ACCESSION),
    ):
        reading.add_names(rows["protein"], extract(headers, pattern), rank)
    return True


def add_sequences(reading: Reading, rows: pd.DataFrame) -> None:
    """Keep sequences in upper case, without gaps or a final stop."""
    residues = rows["sequence"].str.replace("\n", "").str.upper()
    untidy = ~residues.str.isalpha()
    residues = residues.mask(untidy, residues[untidy].str.replace(r"[\s.-]", "", regex=True))
    rows = rows.assign(sequence=residues.str.rstrip("*"))
    faults = {
        "a sequence has no id": rows["protein"] == "",
        "a sequence has something other than letters": rows["sequence"].str.contains("[^A-Z*]"),
    }
    rows = reading.well_formed(rows, faults)
    rows = reading.drop(rows, rows["sequence"] == "", "no sequence")
    sample = "".join(rows["sequence"].head(100))
    if len(sample) >= _MIN_BASES and set("ACG") <= set(sample) <= set("ACGTUN"):
        raise reading.text.error("these are nucleotide sequences. Give the proteins' instead.")
    reading.repair(rows["sequence"].str.contains("*", regex=False), "inner stop read as X")
    reading.tables["sequences"] = rows.assign(sequence=rows["sequence"].str.replace("*", "X"))


def read_hits(reading: Reading) -> bool:
    """Read the twelve standard columns, which end with the bit score."""
    pattern = rf"[^\t\n]+\t[^\t\n]+\t{NUMBER}(?:\t\d+){{7}}\t{NUMBER}\t *{NUMBER}(?:\t|$)"
    if reading.role == "embeddings" or not reading.text.shows(pattern):
        return False
    table = reading.tab_table.under("qseqid|query") or reading.tab_table.without_comments()
    add_hits(reading, table.frame(protein_a=0, protein_b=1, bit_score=11))
    return True


def add_hits(reading: Reading, rows: pd.DataFrame) -> None:
    """Keep pairs of proteins with their bit scores."""
    rows = rows.assign(bit_score=numbers(rows["bit_score"]))
    faults = {
        "a protein is missing": (rows["protein_a"] == "") | (rows["protein_b"] == ""),
        "the bit score is not a number from 0 up": ~(rows["bit_score"] >= 0),
    }
    rows = reading.tables["homologs"] = reading.well_formed(rows, faults)
    if len(rows) and rows["bit_score"].median() < 1:
        cause = "these scores are mostly under 1, as E-values are. Give bit scores."
        raise reading.text.error(cause, rows["line"].iloc[0])
