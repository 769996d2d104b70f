"""The explain command."""

import os
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

import propagene
from propagene.cli.data import data_options
from propagene.cli.options import (
    Command,
    file_option,
    json_option,
    run_options,
)
from propagene.files import PAGE_FORMATS

if TYPE_CHECKING:
    from propagene.workflow.inputs import Data


def optional_term(command: Command) -> Command:
    """Take the first of the inputs for a term, unless it is a file."""

    @wraps(command)
    def with_term(input_files: tuple[str, ...], **others: Any) -> None:
        n_terms = int(bool(input_files) and not os.path.exists(input_files[0]))  # noqa: PTH110
        command(
            term=input_files[0] if n_terms else None, input_files=input_files[n_terms:], **others
        )

    return with_term


@click.command()
@click.argument("protein", metavar="PROTEIN [TERM]")
@run_options
@file_option("--html", "Also write the protein's page to this file.", PAGE_FORMATS)
@json_option
@optional_term
@data_options
def explain(data: Data, protein: str, term: str | None, as_json: bool, **options: Any) -> None:
    """Say why a protein's terms are predicted, or why a term is not."""
    explanation = propagene.explain(data, protein, term, **options)
    click.echo(explanation.to_json() if as_json else repr(explanation))
