"""Further terms for annotated proteins, with their own terms of the aspect as evidence."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.special import logit

from propagene.engine.core.labels import Labels
from propagene.engine.core.model import Prediction
from propagene.engine.core.task import ELECTRONIC
from propagene.engine.features.views import View, term_profiles
from propagene.engine.linalg.matrices import (
    Rows,
    Sparse,
    binary,
    blocks,
    entries_at,
    normalise_rows,
    row_of_entries,
)
from propagene.engine.linalg.pruning import strongest
from propagene.engine.methods.ensemble.candidates import PRIOR
from propagene.engine.methods.ensemble.ridge import N_NEIGHBOURS
from propagene.engine.methods.ensemble.scoring import prediction_of

OWN_TERMS = "own_terms"
N_PROPOSED = 40  # terms that donors with like terms add to the candidates
# A logistic regression on the terms that human proteins gained in three years, which
# benchmarks/recalibration.py fits: each feature's source and coefficient.
COEFFICIENTS = {
    "log_odds": (None, 0.48),
    "constant": (PRIOR, -0.67),
    "log_base_rate": (PRIOR, 0.15),
    "inferred": (ELECTRONIC, 1.08),
    "vote": (OWN_TERMS, 0.92),
    "log_terms": (OWN_TERMS, -0.37),
    "log_ancestors": (OWN_TERMS, 0.36),
}


def further_terms(first: Prediction, labels: Labels) -> Prediction:
    """Rescore the terms that the annotated targets lack. The other targets keep their scores."""
    parts = [first.of(first.targets[~labels.is_donor[first.targets]])]
    for rows, pairs, features in describe(first, labels):
        own, slope = first.of(rows), COEFFICIENTS["log_odds"][1]
        at = (row_of_entries(pairs), pairs.indices)
        shares = {source: slope * entries_at(m, *at) for source, m in own.shares.items()}
        # A term that had no score has no shares, and an extreme score is clipped.
        shares[PRIOR] = (
            shares.get(PRIOR, 0) + slope * features["log_odds"].to_numpy() - sum(shares.values())
        )
        for name, (source, coefficient) in COEFFICIENTS.items():
            if source and (source != ELECTRONIC or labels.inferred):
                shares[source] = shares.get(source, 0) + coefficient * features[name].to_numpy()
        parts.append(prediction_of(rows, pairs, shares, labels))
    return Prediction.stack(parts, first.terms)


def describe(first: Prediction, labels: Labels) -> Iterator[tuple[Rows, Sparse, pd.DataFrame]]:
    """Yield blocks of annotated targets, the candidate terms that they lack, and the features."""
    carried, n_proteins = labels.matrix, len(labels.sizes)
    similarity_to = View("terms", OWN_TERMS, term_profiles([carried])).among(np.arange(n_proteins))
    descendants = Sparse(labels.ancestors.T, dtype=np.float32)
    annotated = first.targets[labels.is_donor[first.targets]]
    for rows in blocks(annotated, max(n_proteins, len(labels.terms))):
        own, scores, similarity = carried[rows], first.of(rows).scores, similarity_to(rows)
        similarity[np.arange(len(rows)), rows] = 0
        votes = normalise_rows(strongest(similarity, N_NEIGHBOURS).power(2)) @ carried
        proposed = labels.close(strongest(Sparse(votes - votes.multiply(own)), N_PROPOSED))
        pairs = binary(binary(scores + proposed) > own + labels.blocked[rows]).sorted_indices()
        at, terms = row_of_entries(pairs), pairs.indices
        features = {
            "log_odds": logit(entries_at(scores, at, terms).clip(0.01, 0.99)),
            "constant": 1,
            "log_base_rate": np.log(labels.base_rates[terms]),
            "inferred": entries_at(labels.all_inferred, rows[at], labels.places[terms]),
            "vote": np.sqrt(votes.toarray()[at, terms]),
            "log_terms": np.log(labels.sizes[rows[at]]),
            "log_ancestors": np.log1p((own @ descendants).toarray()[at, terms]),
        }
        yield rows, pairs, pd.DataFrame(features, dtype=np.float32)
