"""The two kinds of regression that the transfer fits."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from propagene.engine.core.labels import Labels
from propagene.engine.linalg.matrices import Dense, Rows

LEAST_FACTOR = 0.25  # a linear correction leaves a probability, and its complement, this much


@dataclass(frozen=True, eq=False)
class Regression:
    """A linear correction of the probabilities of some terms, by their places in the ontology."""

    places: Rows
    coefficients: Dense

    def move(self, probabilities: Dense, features: Dense, labels: Labels) -> Dense:
        """Correct, in place, a block of proteins by the labels' terms."""
        columns = np.searchsorted(labels.places, self.places)
        probabilities[:, columns] = bounded(probabilities[:, columns], features @ self.coefficients)
        return probabilities


def bounded(probabilities: Dense, moves: Dense) -> Dense:
    """Add to probabilities, without letting them near 0 or 1."""
    lowest, highest = LEAST_FACTOR * probabilities, 1 - LEAST_FACTOR * (1 - probabilities)
    return (probabilities + moves).clip(lowest, highest)


def ridge(features: list[Dense], targets: list[Dense], penalty: float) -> Dense:
    """Solve a ridge regression in which each group of rows has an intercept of its own."""
    gram, moments = penalty * np.eye(features[0].shape[1]), np.zeros(())
    for group, wanted in zip(features, targets, strict=True):
        centred = group - group.sum(axis=0) / max(1, len(group))
        gram, moments = gram + centred.T @ centred, moments + centred.T @ wanted
    return np.linalg.solve(gram, moments).astype(np.float32)


def logistic(features: Dense, outcomes: Dense, offsets: Dense, penalty: float) -> Dense:
    """Fit the weights that correct the offsets' log-odds."""
    features, identity = features.astype(float), np.eye(features.shape[1])

    def loss(weights: Dense) -> tuple[float, Dense]:
        log_odds = offsets + features @ weights
        value = np.logaddexp(0, log_odds).sum() - outcomes @ log_odds
        gradient = (expit(log_odds) - outcomes) @ features + penalty * weights
        return value + penalty * weights @ weights / 2, gradient

    def curvature(weights: Dense) -> Dense:
        fitted = expit(offsets + features @ weights)
        return features.T * (fitted * (1 - fitted)) @ features + penalty * identity

    found = minimize(loss, 0 * identity[0], jac=True, hess=curvature, method="trust-exact", tol=1)
    return found.x.astype(np.float32)
