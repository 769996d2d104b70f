"""UniProt's TSV exports, with whichever columns were chosen, under old or new titles."""

import pandas as pd

from propagene.loader.cells import explode, extract, first_word
from propagene.loader.formats.sequences import add_sequences
from propagene.loader.identity import YEAST_ORF
from propagene.loader.reading import Rank, Reading

ROLES = ("aliases", "annotations", "domains", "locations", "sequences")
_NAMES = {
    "genenamesorderedlocus": Rank.LOCUS,
    "from|yourlist.*|entryname|(?:crossreference)?(?:geneid|string|sgd|refseq)": Rank.ACCESSION,
    "genenamesprimary": Rank.SYMBOL,
    "genenames(?:synonym|orf)?": Rank.SYNONYM,
}
_TERMS = "geneontology(?:ids|go|biologicalprocess|molecularfunction|cellularcomponent)"
_DOMAINS = "(?:crossreference)?(?:pfam|interpro)"
_LOCATION = "subcellularlocation(?:cc)?"


def read_uniprot(reading: Reading) -> bool:
    """Read names, and any GO terms, domains, locations and sequences."""
    if not reading.text.shows(r'(?i:(?:.*[\t,;])?"?Entry"?[\t,;])'):
        return False
    is_quoted = reading.text.shows(r'.*"SUBCELL|"Entry') or "\t" not in reading.text.head
    known = "|".join([*_NAMES, _TERMS, _DOMAINS, _LOCATION, "sequence"])
    table = (reading.table if is_quoted else reading.tab_table).under("entry", known)
    if table is None:
        return False
    rows = table.frame(protein="entry", taxon="organismid")
    rows = reading.complete(rows, "protein")
    proteins = rows["protein"]

    def column(index: int) -> pd.Series:
        return table.column(index)[rows.index]

    def items(titles: str, name: str) -> pd.DataFrame:
        lists = [
            rows.assign(**{name: column(i)}, title=table.header[i]) for i in table.find(titles)
        ]
        return explode(pd.concat(lists, ignore_index=True), name, ";")

    reading.add_names(proteins, proteins, Rank.ACCESSION, taxon=rows["taxon"])
    for titles, rank in _NAMES.items():
        for index in table.find(titles):
            reading.add_names(proteins, column(index), rank, "[; ,]", taxon=rows["taxon"])
    for index in table.find("genenames"):
        genes = explode(rows.assign(names=column(index)), "names", ";")
        reading.add_names(genes["protein"], first_word(genes["names"]), Rank.SYMBOL)
        genes = explode(genes, "names", " ")
        loci = genes[genes["names"].str.fullmatch(YEAST_ORF)]
        if not table.find("genenamesorderedlocus"):
            loci = loci[loci.groupby("protein")["names"].transform("size") == 1]
            reading.add_names(loci["protein"], loci["names"], Rank.LOCUS)

    wanted = ROLES if reading.role is None else (reading.role,)
    if "annotations" in wanted and table.find(_TERMS):
        terms = items(_TERMS, "term")
        terms["term"] = extract(terms["term"], r"(?P<x>GO:\d{7})")
        terms["aspect"] = extract(terms["title"], "(?P<x>process|function|component)")
        reading.tables["annotations"] = terms[terms["term"] != ""]
    if "domains" in wanted and table.find(_DOMAINS):
        reading.tables["domains"] = items(_DOMAINS, "domain")
    if "locations" in wanted and (found := table.find(_LOCATION)):
        reading.tables["locations"] = rows.assign(location=column(found[0]))
    if "sequences" in wanted and (found := table.find("sequence")):
        add_sequences(reading, rows.assign(sequence=column(found[0])))
    if reading.role not in (None, "aliases", *reading.tables) and reading.role in ROLES:
        raise reading.text.error(f"this UniProt export has no column of {reading.role}.")
    if not reading.tables:
        reading.n_read = len(table)
    return True
