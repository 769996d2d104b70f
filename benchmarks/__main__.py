"""Run the benchmarks and print Markdown: ``python -m benchmarks SHARED [NAME]...``."""

from importlib import import_module
from itertools import groupby
from pathlib import Path

import click

NAMES = (
    "phn_walks",
    "readers",
    "physicochemical",
    "scoring",
    "homology",
    "large_reference",
    "gene_lists:yeast",
    "gene_lists:human",
    *(f"neo4j_transfer:{part}" for part in ("loads", "first", "reads")),
    *(f"previous_release:{name}" for name in ("yeast", "human", "tenfold")),
    "scheduler",
    *(f"commands:{name}" for name in ("general", "phn-2022", "yeast", "human", "tenfold")),
)


@click.command()
@click.argument("shared", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
def main(shared: Path, names: tuple[str, ...]) -> None:
    """Time the named benchmarks, or all, on the real data in the folder SHARED."""
    for name in names or NAMES:
        print(f"\n## {name}\n\n| Work | Tool | Seconds | Against the first | Peak GB |")
        print("|---|---|--:|--:|--:|")
        module, *options = name.split(":")
        measurements = import_module(f"benchmarks.{module}").run(shared.resolve(), *options)
        for _, rivals in groupby(measurements, lambda measurement: measurement.work):
            first = None
            for row in rivals:
                first = first or row
                peak = f"{row.peak_gb:.2f}" if row.peak_gb else ""
                ratio = row.seconds / first.seconds
                print(
                    f"| {row.work} | {row.tool} | {row.seconds:.2f} | {ratio:.1f} | {peak} |",
                    flush=True,
                )


if __name__ == "__main__":  # Dask's workers import this module again
    main()
