"""The arguments and options that name input files and say how to read them."""

from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import propagene
from propagene.cli.options import Command, stacked
from propagene.loader.options import EVIDENCE_PRESETS, NAMED_ROLES, ROLES

if TYPE_CHECKING:
    from propagene.data.dataset import Dataset

_ROLE_HELP = {
    "interactions": "Pairs of proteins, and perhaps scores; NAME=FILE names the source.",
    "associations": "Pairs that are linked but not physically; NAME=FILE names the source.",
    "domains": "Proteins and their domains.",
    "complexes": "Proteins and their complexes.",
    "annotations": "Proteins and their terms; MF=FILE or KEGG=FILE names the label set.",
    "ontology": "The terms' hierarchy, in OBO.",
    "sequences": "Protein sequences.",
    "aliases": "Names of the same proteins, side by side.",
    "locations": "Proteins and their subcellular locations.",
    "homologs": "Sequence hits, with bit scores.",
    "embeddings": "Proteins and their vectors.",
    "reference": "Annotated proteins of other organisms: FASTA with GAF, or a UniProt export.",
}
_READING_OPTIONS: dict[str, dict[str, Any]] = {
    "columns": {
        "multiple": True,
        "metavar": "FILE:ROLE=COLUMN,...",
        "help": "Say which column of a plain table is what, by title or number.",
    },
    "evidence": {
        "metavar": "PRESET|CODES",
        "help": f"The annotations that count: {', '.join(EVIDENCE_PRESETS)}, or a list such as "
        "IDA,IMP.  [default: experimental]",
    },
    "min_score": {"type": float, "help": "Drop interactions scored lower, on their own scale."},
    "channels": {"metavar": "NAME,...", "help": "Score STRING's links by these channels alone."},
    "taxon": {"metavar": "ORGANISM", "help": "The organism to keep.  [default: the network's]"},
    "genetic": {"is_flag": True, "help": "Keep genetic interactions too."},
    "strict": {"is_flag": True, "help": "Refuse a file that has any malformed row."},
}


@dataclass(frozen=True)
class Inputs:
    """The files that a command was given. It is false if there are none."""

    files: tuple[str, ...]
    by_role: dict[str, Any]
    options: dict[str, Any]

    def __bool__(self) -> bool:
        return bool(self.files) or any(self.by_role.values())

    def read(self) -> Dataset:
        return propagene.read(*self.files, **self.by_role, **self.options)


def input_options(command: Command) -> Command:
    """Give the command ``inputs``, from its last arguments and the role and reading options."""

    @stacked(
        click.argument("input_files", nargs=-1, metavar="[INPUTS]...", type=click.Path()),
        *(
            click.option(f"--{role}", multiple=True, metavar="FILE", help=_ROLE_HELP[role])
            for role in ROLES
        ),
        *(click.option(_flag(name), **settings) for name, settings in _READING_OPTIONS.items()),
    )
    @wraps(command)
    def with_inputs(input_files: tuple[str, ...], **others: Any) -> None:
        by_role = {role: list(others.pop(role)) for role in ROLES}
        for role in NAMED_ROLES:
            by_role[role] = [_with_name(given) for given in by_role[role]]
        values = {name: others.pop(name) for name in _READING_OPTIONS}
        options = {name: v for name, v in values.items() if v is not False and v not in (None, ())}
        inputs = Inputs(input_files, by_role, options)
        if options and not inputs:
            flag = _flag(next(iter(options)))
            raise click.UsageError(f"{flag} says how to read input files, but none was given.")
        command(inputs=inputs, **others)

    return with_inputs


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _with_name(given: str) -> str | dict[str, str]:
    name, equals, file = given.partition("=")
    is_named = equals and name and Path(name).name == name and not Path(given).exists()
    return {name: file} if is_named else given
