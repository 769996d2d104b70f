"""The file formats. Each reader fills a Reading and returns True, or False if it is not its own."""

from collections.abc import Callable
from typing import NamedTuple

from propagene.loader.formats import (
    aliases,
    annotations,
    complexes,
    domains,
    interactions,
    obo,
    plain,
    sequences,
    uniprot,
)
from propagene.loader.options import ROLES
from propagene.loader.reading import Reading


class Format(NamedTuple):
    """A format that describes itself, and the roles that it can fill."""

    name: str
    roles: tuple[str, ...]
    read: Callable[[Reading], bool]


FORMATS = (
    Format("OBO", ("ontology",), obo.read_obo),
    Format("FASTA", ("sequences", "aliases"), sequences.read_fasta),
    Format("GAF", ("annotations", "aliases"), annotations.read_gaf),
    Format("MITAB", ("interactions", "aliases"), interactions.read_mitab),
    Format("BioGRID", ("interactions", "aliases"), interactions.read_biogrid),
    Format("MIPS", ("interactions",), interactions.read_mips),
    Format("STRING links", ("interactions",), interactions.read_string),
    Format("SIF", ("interactions",), interactions.read_sif),
    Format("gene2go", ("annotations",), annotations.read_gene2go),
    Format("eggNOG", ("annotations",), annotations.read_eggnog),
    Format("InterProScan", ("domains",), domains.read_interproscan),
    Format("HMMER", ("domains",), domains.read_domtblout),
    Format("Pfam", ("domains",), domains.read_pfam),
    Format("protein2ipr", ("domains",), domains.read_protein2ipr),
    Format("Complex Portal", ("complexes",), complexes.read_complex_portal),
    Format("CORUM", ("complexes",), complexes.read_corum),
    Format("CYC2008", ("complexes",), complexes.read_cyc2008),
    Format("complex blocks", ("complexes",), complexes.read_blocks),
    Format("GMT", ("complexes", "annotations", "domains"), complexes.read_gmt),
    Format("BLAST", ("homologs",), sequences.read_hits),
    Format("STRING names", ("aliases",), aliases.read_string_names),
    Format("UniProt id mapping", ("aliases",), aliases.read_idmapping),
    Format("SGD features", ("aliases",), aliases.read_sgd_features),
    Format("proteins", ("aliases",), aliases.read_proteins),
    Format("UniProt", uniprot.ROLES, uniprot.read_uniprot),
)


def parse(reading: Reading) -> None:
    """Recognise the input's format and read it. Without a format, it is a plain table."""
    text, role = reading.text, reading.role
    if text.shows(r"(?i:\A\s*<(!doctype|html|\?xml))"):
        raise text.error("this is a web page or XML, not data. Did its download fail?", 1)
    for known in FORMATS:
        reading.format = known.name
        if known.read(reading):
            if role and role not in known.roles:
                cause = f"this is a {known.name} file, which holds {known.roles[0]}, not {role}."
                raise text.error(f"{cause} Give it with --{known.roles[0]}.")
            if role == "aliases" and known.roles[0] != role:
                reading.tables.clear()
            return
    if role == "ontology":
        raise text.error("this is not an OBO file: it has no [Term] stanza.")
    if role is None:
        options = ", ".join(f"--{role}" for role in ROLES if role != "ontology")
        raise text.error(f"its format is not recognised. Give a plain table a role: {options}.")
    reading.format = "table"
    plain.READERS[role](reading)
