"""The steps of the transfer, in order."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from propagene.data.tables import positions
from propagene.engine.core.evidence import Evidence, reused
from propagene.engine.core.labels import Labels
from propagene.engine.core.method import EVERYTHING, FEWEST_CALIBRATED, Learner
from propagene.engine.core.model import Model, Prediction
from propagene.engine.core.sources import Hits
from propagene.engine.core.task import ELECTRONIC, Task
from propagene.engine.linalg.matrices import (
    Sparse,
    divide,
    entries_at,
    move_columns,
    row_of_entries,
    scale,
)
from propagene.engine.methods.transfer.alignments import Alignments
from propagene.engine.methods.transfer.clades import Clades
from propagene.engine.methods.transfer.composition import describe, is_describable
from propagene.engine.methods.transfer.donors import Donors
from propagene.engine.methods.transfer.kept import clades_in, trained_on
from propagene.engine.methods.transfer.model import Organism, Scorer
from propagene.engine.methods.transfer.neighbours import with_neighbours
from propagene.engine.methods.transfer.predictions import prediction_of
from propagene.engine.methods.transfer.propagation import propagate
from propagene.engine.methods.transfer.regression import bounded
from propagene.engine.methods.transfer.training import Trained

# An electronic term's log-odds, from the transfer's.
ELECTRONIC_INTERCEPT, ELECTRONIC_SLOPE = 0.5, 0.4
LOWEST, HIGHEST = 1e-3, 0.99


@dataclass
class Transfer(Learner):
    """Transfer terms from a reference, and carry them on along the dataset's links.

    The reference alone trains and calibrates it, and it reads no label of the dataset.
    """

    name = "transfer"
    needs = ("reference",)
    uses = (EVERYTHING,)
    probabilistic = True

    def learn(self, task: Task) -> Model:
        scorer = _scorer_for(task.evidence, task.labels.aspect)
        if scorer is None:
            return Model(Prediction.empty(task.targets, task.labels.terms), task.labels.base_rates)
        return transferred(task, scorer)


def transferred(task: Task, scorer: Scorer) -> Model:
    """Score the task's proteins, which are the scorer's first, and let their evidence speak."""
    proposed = (task.labels.places, task.labels.all_inferred.indices, scorer.labels.places)
    labels = task.labels.over(task.labels.ontology.ids[np.unique(np.concatenate(proposed))])
    columns = np.searchsorted(labels.places, scorer.labels.places)
    has_evidence = task.evidence.coverage.any(axis=1).to_numpy() | task.covered_by(ELECTRONIC)
    trust = scorer.votes.trust[: len(has_evidence)]
    aligned = scale(scorer.scores(np.arange(len(has_evidence))), has_evidence)
    own = with_neighbours(aligned, trust, task.evidence, scorer.labels)
    uses_embeddings = own is not aligned
    aligned, own = (move_columns(each, columns, len(labels.terms)) for each in (aligned, own))

    pairs, moves = propagate(_with_electronic(own, labels), trust, task.evidence, labels.aspect)
    rows, terms = pairs["row"].to_numpy(), pairs["term"].to_numpy()
    before, moved = (
        pairs["score"].to_numpy().clip(LOWEST, HIGHEST),
        moves.to_numpy().sum(axis=1),
    )
    scores = bounded(before, moved).clip(max=HIGHEST)

    alone, voted = (entries_at(m, rows, terms).clip(LOWEST, HIGHEST) for m in (aligned, own))
    theirs, is_theirs = (
        positions(scorer.labels.terms, labels.terms)[terms],
        np.isin(terms, columns),
    )
    shares = {s: v * is_theirs for s, v in scorer.shares(rows, theirs, alone).items()}
    if uses_embeddings:
        shares["embeddings"] = logit(voted) - logit(alone)
    if labels.inferred:
        shares[ELECTRONIC] = logit(before) - logit(voted)
    slopes = divide(logit(scores) - logit(before), moved)
    shares |= {str(source): slopes * move.to_numpy() for source, move in moves.items()}

    rates = np.full(len(labels.terms), scorer.base_rates.min())
    rates[columns] = scorer.base_rates
    prediction = prediction_of(labels, task.targets, rows, terms, scores, shares)
    return Model(prediction, rates, None, scorer.model.n_trained >= FEWEST_CALIBRATED)


def _scorer_for(evidence: Evidence, aspect: str) -> Scorer | None:
    """Set the reference's model up for the dataset's organism, if it has terms of the aspect."""
    if not evidence.can_transfer(aspect):
        return None
    trained, organism = _organism(evidence)
    return Scorer(trained.models[aspect], organism, aspect) if aspect in trained.models else None


@reused
def foreign_terms(evidence: Evidence) -> dict[str, pd.Index]:
    """List each aspect's terms that the reference shows to be foreign to the organism."""
    donors, alignments = _donors(evidence.hits), _alignments(evidence.hits)
    _, foreign = Clades.seen_from(alignments, donors).guarded(donors)
    return {aspect: labels.terms[foreign[aspect]] for aspect, labels in donors.labels.items()}


@reused
def _organism(evidence: Evidence) -> tuple[Trained, Organism]:
    hits = evidence.hits
    trained = trained_on(hits.reference, hits.ontology)
    given = is_describable(evidence.sequences)
    compositions = trained.composition.features(describe(evidence.sequences), given)
    compositions[~given] = 0
    return trained, Organism(_donors(hits), _alignments(hits), compositions, trained.profile_terms)


def _donors(hits: Hits) -> Donors:
    return Donors.from_reference(hits.reference, hits.ontology, clades_in(hits.reference))


def _alignments(hits: Hits) -> Alignments:
    columns, width = positions(hits.reference.ids, hits.groups["id"]), len(hits.reference.ids)
    matrices = hits.memberships, hits.identities
    return Alignments(*(move_columns(matrix, columns, width) for matrix in matrices))


def _with_electronic(scores: Sparse, labels: Labels) -> Sparse:
    inferred = labels.all_inferred[:, labels.places].sorted_indices()
    before = entries_at(scores, row_of_entries(inferred), inferred.indices).clip(LOWEST, HIGHEST)
    inferred.data = expit(ELECTRONIC_INTERCEPT + ELECTRONIC_SLOPE * logit(before))
    return Sparse(scores.maximum(inferred))
