"""CAFA's measures, which look at the terms that reach a threshold, and calibration."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from propagene.engine.evaluation.ranking import Ranking
from propagene.engine.linalg.matrices import Dense, divide, harmonic_mean

RELIABILITY_EDGES = np.arange(1, 10) / 10
STATE = ("counted", "precision", "recall", "missed", "wrong")


def thresholds_of(rankings: Sequence[Ranking], step: float | None) -> Dense:
    """List, rising, a grid of thresholds or else every one at which a measure can be at its best.

    Those are the scores of true terms, since admitting only false ones improves nothing.
    """
    highest = max(ranking.scores.max(initial=0) for ranking in rankings)
    if step is None:
        return np.unique(np.concatenate([*(r.scores[r.hits] for r in rankings), [highest]]))
    grid = np.arange(step, 1, step)
    return grid[: max(1, np.count_nonzero(grid <= highest))]


def sweep(rankings: Sequence[Ranking], thresholds: Dense) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Give ``precision``, ``recall``, ``f`` and ``s`` at each threshold: plain, and weighted.

    Precision is averaged over the proteins with a prediction, the rest over all.
    """
    n_proteins = sum(len(ranking.proteins) for ranking in rankings)
    totals = np.zeros((2, len(STATE), len(thresholds)))
    for ranking in rankings:
        totals += _totals(ranking, thresholds)
    plain, weighted = (
        pd.DataFrame(
            {
                "precision": (mean_precision := divide(precision, predicted)),
                "recall": recall / n_proteins,
                "f": harmonic_mean(mean_precision, recall / n_proteins),
                "s": np.hypot(missed, wrong) / n_proteins,
            },
            thresholds,
        )
        for predicted, precision, recall, missed, wrong in totals
    )
    return plain, weighted


def at_threshold(ranking: Ranking, threshold: float, *, weighted: bool) -> dict[str, Dense]:
    """Give each protein's ``STATE`` at one threshold."""
    entries = np.flatnonzero(ranking.scores >= np.float64(threshold))
    weights = ranking.bits[entries] if weighted else np.ones(len(entries))
    true = ranking.proteins["true_bits" if weighted else "n_true"].to_numpy()
    given, right = (ranking.total(entries, w) for w in (weights, weights * ranking.hits[entries]))
    return dict(zip(STATE, _state(given, right, true), strict=True))


def reliability(rankings: Sequence[Ranking]) -> pd.DataFrame:
    """Compare, in tenths from 0.1 up, the mean ``score`` with the share of terms that are right."""
    totals = np.zeros((3, len(RELIABILITY_EDGES)))
    for ranking in rankings:
        edges = RELIABILITY_EDGES.astype(ranking.scores.dtype)
        high = ranking.scores >= edges[0]
        bins = np.searchsorted(edges, ranking.scores[high], side="right") - 1
        summed = (None, ranking.scores[high], ranking.hits[high])
        totals += [np.bincount(bins, values, len(edges)) for values in summed]
    n_terms, score, right = totals
    table = {"score_from": RELIABILITY_EDGES, "n_terms": n_terms.astype(int)}
    table |= {"score": divide(score, n_terms), "precision": divide(right, n_terms)}
    return pd.DataFrame(table)[n_terms > 0]


def _state(given: Dense, right: Dense, true: Dense) -> list[Dense]:
    predicted = (given > 0).astype(float)
    return [predicted, divide(right, given), divide(right, true), true - right, given - right]


def _totals(ranking: Ranking, thresholds: Dense) -> Dense:
    """Sum the proteins' states at each threshold, from the changes as the threshold falls."""
    n_passed = np.searchsorted(thresholds, ranking.scores, side="right")
    ends = ranking.run_ends(n_passed)
    ends = ends[n_passed[ends] > 0]
    n_passed, rows = n_passed[ends], ranking.rows[ends]
    starts, firsts = ranking.starts[rows], np.flatnonzero(np.diff(rows, prepend=-1))

    def so_far(values: np.ndarray) -> Dense:
        running = np.zeros(len(values) + 1)
        np.cumsum(values, dtype=float, out=running[1:])
        return running[ends + 1] - running[starts]

    def summed(given: Dense, right: Dense, true: Dense) -> list[Dense]:
        totals: list[Dense] = []
        at_first = _state(np.zeros(len(true)), np.zeros(len(true)), true)
        for initial, state in zip(at_first, _state(given, right, true[rows]), strict=True):
            change = np.diff(state, prepend=0)
            change[firsts] = state[firsts] - initial[rows[firsts]]
            by_threshold = np.bincount(n_passed - 1, change, len(thresholds))
            totals.append(initial.sum() + np.cumsum(by_threshold[::-1])[::-1])
        return totals

    n_true, true_bits = (ranking.proteins[name].to_numpy(float) for name in ("n_true", "true_bits"))
    plain = summed((ends + 1 - starts).astype(float), so_far(ranking.hits), n_true)
    weighted = summed(so_far(ranking.bits), so_far(ranking.bits * ranking.hits), true_bits)
    return np.array([plain, weighted])
