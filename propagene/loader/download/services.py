"""Where STRING, GO, UniProt and Complex Portal keep an organism's current files."""

import logging
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from propagene.loader.download.fetching import DownloadError, Fetcher, NotOfferedError
from propagene.loader.download.isoforms import without_isoforms

logger = logging.getLogger(__name__)

# By name: a cached file, the content to write, or nothing if no service offers it.
type Files = dict[str, Path | Iterable[bytes] | None]

ADDRESSES = {
    "string_api": "https://string-db.org/api",
    "string": "https://stringdb-downloads.org/download",
    "go": "https://current.geneontology.org",
    "goa": "https://ftp.ebi.ac.uk/pub/databases/GO/goa/proteomes",
    "uniprot": "https://rest.uniprot.org",
    "swissprot": "https://ftp.uniprot.org/pub/databases/uniprot/current_release/knowledgebase/complete",
    "complex_portal": "https://ftp.ebi.ac.uk/pub/databases/intact/complex/current/complextab",
}
_STRING_TAXA = {"559292": "4932", "83333": "511145"}
# GO names its files by UniProt's code for the organism.
_MNEMONICS = {
    "9606": "HUMAN",
    "10090": "MOUSE",
    "10116": "RAT",
    "9913": "BOVIN",
    "9823": "PIG",
    "9031": "CHICK",
    "7955": "DANRE",
    "7227": "DROME",
    "6239": "CAEEL",
    "3702": "ARATH",
    "559292": "YEAST",
    "284812": "SCHPO",
    "83333": "ECOLI",
}
# Swiss-Prot covers these in full, so their unreviewed entries are only fragments and isoforms.
_FULLY_REVIEWED = ("9606", "559292", "284812", "83333")
_REFERENCE_PROTEOME = "keyword:KW-1185"
# No GO column: its terms have no evidence codes.
_UNIPROT_FIELDS = (
    "accession,reviewed,id,gene_primary,gene_synonym,gene_oln,gene_orf,organism_id,xref_string,"
    "xref_pfam,cc_subcellular_location,sequence"
)


def fetch_organism(taxon: str, fetcher: Fetcher) -> Files:
    """Return the files by the names to save them under. Any service may lack the organism."""

    def offered[T](fetch: Callable[[str, Fetcher], T], lack: str) -> T | None:
        try:
            return fetch(taxon, fetcher)
        except NotOfferedError:
            logger.warning("%s for taxon %s.", lack, taxon)
            return None

    logger.info("Fetching taxon %s, with STRING %s.", taxon, string_release(fetcher))
    links = offered(partial(_string, "physical.links.full"), "STRING has no network")
    aliases = links and offered(partial(_string, "aliases"), "STRING has no names")
    gaf_name, gaf = offered(_annotations, "GO has no annotations") or ("goa-annotations.gaf", None)
    proteome = offered(_uniprot, "UniProt has no reference proteome")
    if not (links or gaf or proteome):
        raise NotOfferedError(
            f"No service has taxon {taxon}. They often list one strain of a species: give the "
            "species' name, or that strain's id."
        )
    return {
        "string-links.txt.gz": links,
        "string-aliases.txt.gz": aliases,
        "go-annotations.gaf.gz": None,
        "goa-annotations.gaf": None,
        gaf_name: gaf,
        "go-basic.obo": fetch_ontology(fetcher),
        "uniprot.tsv": proteome and without_isoforms(proteome, gaf),
        "complex-portal.tsv": offered(_complexes, "Complex Portal has no complexes"),
    }


def fetch_ontology(fetcher: Fetcher) -> Path:
    """Return the cached copy of GO's current release."""
    return fetcher.file(f"{ADDRESSES['go']}/ontology/go-basic.obo")


def string_release(fetcher: Fetcher) -> str:
    """Return STRING's current version, which its files have in their names."""
    address = f"{ADDRESSES['string_api']}/json/version"
    found = re.search(rb'"string_version"\s*:\s*"([\d.]+)"', fetcher.file(address).read_bytes())
    if not found:
        raise DownloadError(f"{address} names no version. Try again later, with ``refresh``.")
    return found[1].decode()


def _string(kind: str, taxon: str, fetcher: Fetcher) -> Path:
    name, own = f"protein.{kind}.v{string_release(fetcher)}", _STRING_TAXA.get(taxon, taxon)
    return fetcher.file(f"{ADDRESSES['string']}/{name}/{own}.{name}.txt.gz")


def _annotations(taxon: str, fetcher: Fetcher) -> tuple[str, Path]:
    """Take GO's own file for a model organism, and GOA's for any other."""
    if taxon in _MNEMONICS:
        with suppress(NotOfferedError):
            address = f"{ADDRESSES['go']}/annotations/gaf/{_MNEMONICS[taxon]}-uniprot.gaf.gz"
            return "go-annotations.gaf.gz", fetcher.file(address)
    proteomes = fetcher.file(f"{ADDRESSES['goa']}/proteome2taxid").read_text("utf-8", "replace")
    if not (found := re.search(rf"(?m)^[^\t\n]*\t{taxon}\t(\S+)", proteomes)):
        raise NotOfferedError(f"GOA has no file for taxon {taxon}.")
    return "goa-annotations.gaf", fetcher.file(f"{ADDRESSES['goa']}/{found[1]}")


def _uniprot(taxon: str, fetcher: Fetcher) -> Path:
    entries = "reviewed:true" if taxon in _FULLY_REVIEWED else _REFERENCE_PROTEOME
    search = {"query": f"organism_id:{taxon} AND {entries}", "fields": _UNIPROT_FIELDS}
    query = urlencode(search | {"format": "tsv", "size": "500"})
    return fetcher.paged_table(f"{ADDRESSES['uniprot']}/uniprotkb/search?{query}")


def _complexes(taxon: str, fetcher: Fetcher) -> Path:
    return fetcher.file(f"{ADDRESSES['complex_portal']}/{taxon}.tsv")
