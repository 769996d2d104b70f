"""The choices that decide which rows of the input files count."""

import math
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

from propagene.errors import InputError, suggest

ROLES = (
    "interactions",
    "associations",
    "domains",
    "complexes",
    "annotations",
    "ontology",
    "sequences",
    "aliases",
    "locations",
    "homologs",
    "embeddings",
    "reference",
)
NAMED_ROLES = ("interactions", "associations", "annotations")
_CAFA = frozenset({"EXP", "IDA", "IPI", "IMP", "IGI", "IEP", "TAS", "IC"})
EXPERIMENTAL = _CAFA | {"HTP", "HDA", "HMP", "HGI", "HEP"}
_CURATED = EXPERIMENTAL | {"ISS", "ISO", "ISA", "ISM", "IGC", "RCA", "NAS"}
_CURATED |= {"IBA", "IBD", "IKR", "IRD"}
EVIDENCE_CODES = _CURATED | {"IEA", "ND"}
EVIDENCE_PRESETS = {"experimental": EXPERIMENTAL, "cafa": _CAFA, "curated": _CURATED, "all": None}

# For each role of one table, the titles or numbers of its columns.
type ColumnChoice = Mapping[str, list[str]]
type Columns = str | Iterable[str] | Mapping[Any, Mapping[str, Any]] | None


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
        if unknown := sorted((self.evidence_codes or set()) - EVIDENCE_CODES):
            raise InputError(
                f"{unknown[0]!r} is no evidence code, nor one of {', '.join(EVIDENCE_PRESETS)}."
                f"{suggest(unknown[0], [*EVIDENCE_PRESETS, *EVIDENCE_CODES])}"
            )
        if self.evidence_codes == frozenset(["ND"]):
            raise InputError("ND says that nothing is known, so its rows are never labels.")

    @property
    def preset(self) -> str:
        return self.evidence or "experimental"

    @property
    def evidence_codes(self) -> frozenset[str] | None:
        """The codes that count, or None if all do."""
        listed = frozenset(self.preset.upper().replace(",", " ").split())
        return EVIDENCE_PRESETS.get(self.preset.lower(), listed)


def words_of(given: object, parameter: str) -> list[str]:
    """Accept words in one string, in any collection, or none."""
    is_many = isinstance(given, Iterable) and not isinstance(given, str | Mapping)
    items: list[Any] = [] if given is None else list(given) if is_many else [given]  # type: ignore[call-overload]
    if not all(isinstance(item, str) for item in items):
        raise InputError(f"``{parameter}`` takes a word or a list of words, not {given!r}.")
    items = sorted(items) if isinstance(given, set | frozenset) else items
    return " ".join(items).replace(",", " ").split()


def checked_score(given: object) -> float | None:
    """Accept a minimum score, or none."""
    if given is None:
        return None
    if isinstance(given, bool) or not isinstance(given, Real) or not 0 <= float(given) < math.inf:
        raise InputError(f"``min_score`` takes a number from 0 up, not {given!r}.")
    return float(given)


def column_choices(given: Columns) -> dict[str, ColumnChoice]:
    """Parse ``FILE:ROLE=COLUMN,...``, or the same as a mapping, into each file's choice."""
    items: list[tuple[str, str, Any]] = []
    if isinstance(given, Mapping):
        for file, roles in given.items():
            if not isinstance(file, str | os.PathLike) or not isinstance(roles, Mapping):
                raise InputError("``columns`` maps each file to a mapping from role to column.")
            items += [(os.fspath(file), str(role), column) for role, column in roles.items()]
    else:
        for text in given if isinstance(given, list | tuple) else filter(None, [given]):
            if not (found := re.fullmatch(r"(.+?):(\w+=.*)", str(text))):
                raise InputError(f"``columns`` takes FILE:ROLE=COLUMN,..., not {text!r}.")
            pairs = (pair.partition("=") for pair in re.split(r", *(?=\w+=)", found[2]))
            items += [(found[1], role, column) for role, _, column in pairs]
    choices: dict[str, dict[str, list[str]]] = {}
    for file, role, column in items:
        listed = column if isinstance(column, list | tuple) else [column]
        chosen = choices.setdefault(file, {}).setdefault(role.lower(), [])
        chosen += [str(each) for each in listed if each not in (None, "")]
    return dict(choices)
