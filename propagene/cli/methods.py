"""The methods command."""

import click

import propagene
from propagene.cli.options import json_option


@click.command()
@json_option
def methods(as_json: bool) -> None:
    """List the methods, with their inputs, parameters and citations."""
    table = propagene.methods()
    if as_json:
        click.echo(table.to_json(orient="records", indent=2))
        return
    for method in table.itertuples():
        note = " (reconstruction)" if method.reconstruction else ""
        click.echo(f"{click.style(method.method, bold=True)}{note}: {method.summary}")
        for heading in ("needs", "uses", "parameters", "citation"):
            if text := getattr(method, heading):
                click.echo(f"    {heading:<11}{text}")
