"""The choices that decide which rows of the input files count."""

from dataclasses import dataclass

from propagene.errors import InputError, suggest

ROLES = (
    "interactions",
    "domains",
    "complexes",
    "annotations",
    "ontology",
    "sequences",
    "aliases",
    "locations",
    "homologs",
    "embeddings",
)
_CAFA = frozenset({"EXP", "IDA", "IPI", "IMP", "IGI", "IEP", "TAS", "IC"})
_EXPERIMENTAL = _CAFA | {"HTP", "HDA", "HMP", "HGI", "HEP"}
_CURATED = _EXPERIMENTAL | {"ISS", "ISO", "ISA", "ISM", "IGC", "RCA", "NAS"}
_CURATED |= {"IBA", "IBD", "IKR", "IRD"}
EVIDENCE_CODES = _CURATED | {"IEA", "ND"}
EVIDENCE_PRESETS = {"experimental": _EXPERIMENTAL, "cafa": _CAFA, "curated": _CURATED, "all": None}


@dataclass(frozen=True)
class Options:
    """The reading options of :func:`propagene.read`, which describes them."""

    evidence: str | None = None
    min_score: float | None = None
    channels: tuple[str, ...] = ()
    taxon: str = ""
    genetic: bool = False
    strict: bool = False

    def __post_init__(self) -> None:
        if self.min_score is not None and not 0 <= self.min_score <= 1000:
            raise InputError(f"The minimum score is {self.min_score}: give 0 to 1, or up to 1000.")
        if unknown := sorted((self.evidence_codes or set()) - EVIDENCE_CODES):
            raise InputError(
                f"{unknown[0]!r} is no evidence code, nor one of {', '.join(EVIDENCE_PRESETS)}."
                f"{suggest(unknown[0], [*EVIDENCE_PRESETS, *EVIDENCE_CODES])}"
            )

    @property
    def preset(self) -> str:
        return self.evidence or "experimental"

    @property
    def evidence_codes(self) -> frozenset[str] | None:
        """The codes that count, or None if all do."""
        listed = frozenset(self.preset.upper().replace(",", " ").split())
        return EVIDENCE_PRESETS.get(self.preset.lower(), listed)
