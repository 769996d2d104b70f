"""The options and output that evaluate and score share."""

import logging
import shlex
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from propagene.cli.options import Command, json_option, stacked
from propagene.cli.outputs import refuse_overwriting
from propagene.cli.terminal import print_table

if TYPE_CHECKING:
    from propagene.engine.evaluation.result import Evaluation

logger = logging.getLogger(__name__)

TABLES = ("summary", "intervals", "terms", "by-term-size", "reliability")

exclude_option = click.option(
    "--exclude-term", "exclude_terms", multiple=True, help="Count this term nowhere; repeatable."
)


def _choice(flag: str, name: str, choices: list[str], text: str) -> Callable[[Command], Command]:
    kind = click.Choice(choices)
    return click.option(flag, name, type=kind, default=choices[0], show_default=True, help=text)


def shows_evaluation(*tables: str) -> Callable[[Callable[..., Evaluation]], Command]:
    """Print and write the evaluation that a command returns, which has these tables too."""
    options = stacked(
        _choice("--show", "table", [*TABLES, *tables], "Which table to print."),
        _choice("--format", "style", ["table", "json", "tsv", "markdown", "latex"], "How."),
        json_option,
        click.option(
            "--out",
            type=click.Path(file_okay=False, path_type=Path),
            help="Also write every table, the figures and the settings into this folder.",
        ),
        _choice("--figures", "figures", ["svg", "pdf", "png"], "The figures' format."),
    )

    def decorate(command: Callable[..., Evaluation]) -> Command:
        @options
        @wraps(command)
        def show(
            table: str, style: str, as_json: bool, out: Path | None, figures: str, **others: Any
        ) -> None:
            from propagene.reporting.evaluation import evaluation_files, write_evaluation
            from propagene.workflow.inputs import protect_inputs

            if out:
                refuse_overwriting(evaluation_files(out))
                if "data" in others:
                    protect_inputs(others["data"], *evaluation_files(out))
            evaluation = command(**others)
            if out:
                typed = shlex.join(["propagene", *sys.argv[1:]])
                write_evaluation(evaluation, out, figures=figures, command=typed)
                logger.info("Tables, figures and settings are in %s.", out)
            logger.info("%s", "\n".join(evaluation.conventions))
            _print(evaluation, table, "json" if as_json else style)

        return show

    return decorate


def _print(evaluation: Evaluation, name: str, style: str) -> None:
    from propagene.reporting import evaluation as text
    from propagene.reporting.tables import write_table

    table = getattr(evaluation, name.replace("-", "_"))
    if name == "summary" and style in ("markdown", "latex"):
        logger.info("%s", text.INTERVALS)
        table = text.with_intervals(evaluation)
    if style == "table":
        print_table(text.for_reading(table))
    elif style == "tsv":
        write_table(table, None)
    else:
        render = {"json": text.as_json, "markdown": text.as_markdown, "latex": text.as_latex}
        click.echo(render[style](table), nl=False)
