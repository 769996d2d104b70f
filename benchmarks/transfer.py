"""Accuracy with no annotations: ``python -m benchmarks.transfer SHARED [SET]...``.

Each set's proteins are predicted from a reference that lacks their organism, and compared with
their experimental terms. The three baselines read the same hits.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import click
import numpy as np
import pandas as pd

import propagene
from propagene.data.ontology import ASPECTS, PROTEIN_BINDING
from propagene.data.tables import positions
from propagene.engine.core.labels import Labels
from propagene.engine.core.model import Model
from propagene.engine.core.task import Task
from propagene.engine.linalg.matrices import Sparse, entries_at, scale
from propagene.engine.linalg.pruning import strongest
from propagene.engine.methods.baselines.diamond_score import DiamondScore
from propagene.loader.evaluation_inputs import read_annotations
from tests.real_sets import inputs_of

ORGANISMS = ("arabidopsis", "fly", "human", "mouse", "rat", "zebrafish")
LEFT_OUT = {
    "yeast": (),
    "fly": ("fly",),
    "human": ("human", "mouse", "rat"),
    "arabidopsis": ("arabidopsis",),
}
N_EMBEDDED, RODENTS = 510, ("10090", "10116")
N_ANNOTATED = (0, 50, 300)
THINNED = 0.04  # the share of the human interactions that a sparse network keeps


@dataclass
class TopHit(DiamondScore):
    """The terms of the best hit that has any."""

    name = "top-hit"

    def learn(self, task: Task) -> Model:
        hits = task.evidence.hits
        best = strongest(
            scale(hits.memberships, columns=hits.labels(task.labels.aspect).is_donor), 1
        )
        sources = {**task.evidence.sources, hits.name: replace(hits, memberships=best)}
        return super().learn(replace(task, evidence=replace(task.evidence, sources=sources)))


@dataclass
class WithFrequency(DiamondScore):
    """The mean of DiamondScore and the terms' frequency in the reference."""

    name = "with-frequency"

    def learn(self, task: Task) -> Model:
        model, hits = super().learn(task), task.evidence.hits
        found, reference = model.prediction, hits.reference
        theirs = Labels.from_annotations(
            reference.annotations, hits.ontology, task.labels.aspect, reference.ids
        )
        rates = theirs.base_rates[theirs.terms.get_indexer(found.terms)]
        prior = Sparse([rates * (rates > 0.02)])[np.zeros(len(found.targets), int)]
        return replace(model, prediction=replace(found, scores=Sparse(found.scores + prior) / 2))


def datasets(name: str, shared: Path) -> Iterator[tuple[str, propagene.Dataset, Path]]:
    """Yield each variant's title, its dataset, and the file of its true annotations."""
    folder = shared / "data" / "reference"
    reference = [f for o in ORGANISMS if o not in LEFT_OUT[name] for f in folder.glob(f"{o}.*")]
    own = {
        "sequences": folder / f"{name}.derived.fasta.gz",
        "annotations": folder / f"{name}.derived.gaf.gz",
        "ontology": shared / "data" / "go" / "go_2019-01-27.obo.gz",
    }
    inputs = own | (inputs_of(name, shared) if name in ("yeast", "human") else {})
    truth = inputs.pop("annotations")
    yield name, (dataset := propagene.read(**inputs, reference=reference)), truth
    if name == "human":
        few = dataset.interactions.sample(frac=THINNED, random_state=0).sort_index()
        yield (
            "human, sparse",
            replace(dataset, interactions=few, complexes=dataset.complexes[:0]),
            truth,
        )


def with_embeddings(dataset: propagene.Dataset) -> propagene.Dataset:
    """Embed the start of each sequence, to save time; human stands for the other mammals."""
    reference = dataset.reference
    tables = dataset.proteins, reference.proteins[~reference.proteins["taxon"].isin(RODENTS)]
    starts = (t[["id"]].assign(sequence=t["sequence"].str[:N_EMBEDDED]) for t in tables)
    own, theirs = (propagene.embed(propagene.Dataset.from_tables(proteins=t)) for t in starts)
    return replace(dataset, embeddings=own, reference=reference.with_embeddings(theirs))


def accuracy(dataset: propagene.Dataset, truth: pd.DataFrame, *methods: object) -> Iterator[str]:
    """Give each method's Fmax, with its calibration error if it has one."""
    table = propagene.evaluate(
        dataset,
        methods=["ensemble", *methods],
        later=truth,
        targets="network" if len(dataset.interactions) else "all",
        exclude_terms=PROTEIN_BINDING,
    )
    for method, rows in table.groupby("method", sort=False):
        for measure in ("fmax", "calibration_error"):
            if rows[measure].notna().all():
                yield f"{method}, {measure} | {_cells(rows['n_proteins'], rows[measure])}"


def listed_rows(dataset: propagene.Dataset, truth: pd.DataFrame) -> Iterator[str]:
    """Compare the default rows' scores with how often they hold, where the aspect is known."""
    parts = []
    for aspect, rows in propagene.predict(dataset).groupby("aspect", observed=True):
        labels = Labels.from_annotations(truth, dataset.ontology, str(aspect), dataset.ids)
        labels = labels.over(labels.terms.union(rows["term"].unique()))
        at = positions(dataset.ids, rows["protein"]), positions(labels.terms, rows["term"])
        parts.append(rows.assign(precision=entries_at(labels.matrix, *at))[labels.is_donor[at[0]]])
    by_aspect = pd.concat(parts).groupby("aspect", observed=True)
    counts = by_aspect["protein"].nunique()[list(ASPECTS)]
    for measure in ("score", "precision"):
        yield f"listed rows, {measure} | {_cells(counts, by_aspect[measure].mean()[counts.index])}"


def with_few_annotations(dataset: propagene.Dataset, truth: pd.DataFrame) -> Iterator[str]:
    """Annotate some random proteins, and always test the same others."""
    order = truth["protein"].drop_duplicates().sample(max(N_ANNOTATED), random_state=0)
    for count in N_ANNOTATED:
        thin = replace(dataset, annotations=truth[truth["protein"].isin(order[:count])])
        for row in accuracy(thin, truth[~truth["protein"].isin(order)]):
            yield f"{count} annotated, {row}"


def _cells(counts: pd.Series, values: pd.Series) -> str:
    return f"{', '.join(map(str, counts))} | {', '.join(f'{value:.3f}' for value in values)}"


@click.command()
@click.argument("shared", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("names", nargs=-1, type=click.Choice(list(LEFT_OUT)))
@click.option("--few", is_flag=True, help="Measure the gain from a few annotations instead.")
@click.option("--embed", is_flag=True, help="Add the embeddings of both sides.")
def main(shared: Path, names: tuple[str, ...], few: bool, embed: bool) -> None:
    """Print the measures in BP, MF and CC for the named sets, or all."""
    print("| Set | Measure | Proteins | Value |\n|---|---|---|---|")
    baselines = () if embed else ("diamondscore", TopHit(), WithFrequency())
    for name in names or LEFT_OUT:
        for title, plain, file in datasets(name, shared):
            dataset = with_embeddings(plain) if embed else plain
            truth, _ = read_annotations(file, dataset)
            rows = chain(accuracy(dataset, truth, *baselines), listed_rows(dataset, truth))
            for row in with_few_annotations(dataset, truth) if few else rows:
                print(f"| {title} | {row} |", flush=True)


if __name__ == "__main__":
    main()
