"""Scoring new sequences with the model that is kept for a dataset's reference."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from propagene.data.dataset import Dataset
from propagene.data.reference import Reference
from propagene.data.tables import positions
from propagene.engine.core.model import Model
from propagene.engine.core.task import Task
from propagene.engine.linalg.matrices import Mask
from propagene.engine.methods.transfer.alignments import Alignments
from propagene.engine.methods.transfer.composition import describe, is_describable
from propagene.engine.methods.transfer.donors import Donors
from propagene.engine.methods.transfer.kept import clades_in, trained_on
from propagene.engine.methods.transfer.method import transferred
from propagene.engine.methods.transfer.model import Organism, Scorer, TransferModel
from propagene.engine.methods.transfer.training import Trained

N_CONTEXT = 2000  # the dataset's sequences, whose mean composition is the organism's


def query_models(dataset: Dataset, queries: Dataset, tasks: dict[str, Task]) -> dict[str, Model]:
    """Score the queries, whose reference is the dataset's together with its annotated proteins.

    They are taken to be of the dataset's organism, whose hits say which terms can occur.
    """
    pool, ontology = queries.reference, dataset.ontology
    reference, places = dataset.reference, positions(dataset.reference.ids, pool.ids)
    clades = clades_in(reference) if len(reference.ids) else np.empty(0, np.intp)
    own = int(clades.max(initial=0)) + 1
    donors = Donors.from_reference(pool, ontology, np.append(clades, own)[places])
    donors = replace(donors, own_clade=own)

    context = dataset.proteins["sequence"][dataset.proteins["sequence"] != ""]
    context = context.iloc[:: 1 + len(context) // N_CONTEXT]
    sequences = pd.concat([queries.proteins["sequence"], context])
    descriptions, is_given = describe(sequences), is_describable(sequences)
    alignments = Alignments.stack(
        [
            Alignments.from_hits(each.reference_hits, each.ids, pool.ids)
            for each in (queries, dataset)
        ]
    )
    n_queries = len(queries.ids) * (len(context) > 0)  # else they are all that is known of it
    usual = is_given & (np.arange(len(sequences)) >= n_queries)

    @cache
    def fitted(by_reference: bool) -> tuple[Trained, Organism]:
        trained = trained_on(reference if by_reference else _among(pool, places < 0), ontology)
        compositions = trained.composition.features(descriptions, usual) * is_given[:, None]
        return trained, Organism(donors, alignments, compositions, trained.profile_terms, n_queries)

    def model_of(aspect: str) -> Model:
        trained, organism = fitted(aspect in theirs)
        model = trained.models.get(aspect) or TransferModel.untrained(organism)
        return transferred(tasks[aspect], Scorer(model, organism, aspect))

    theirs = ontology.aspects_of(reference.annotations) if len(reference.ids) else ()
    return {aspect: model_of(aspect) for aspect in tasks if aspect in donors.labels}


def _among(pool: Reference, kept: Mask) -> Reference:
    annotations = pool.annotations[pool.annotations["protein"].isin(pool.ids[kept])]
    return Reference.from_tables(pool.proteins[kept], annotations)
