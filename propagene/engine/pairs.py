"""The terms that the two proteins of a pair have in common."""

import numpy as np
import pandas as pd

from propagene.engine.labels import Labels
from propagene.engine.matrices import Mask, Rows, Sparse, binary, blocks, from_entries
from propagene.engine.method import Method
from propagene.engine.prediction import predict, unit_scores
from propagene.engine.task import Task


def share_a_term(labels: Labels, ends: Rows) -> Mask:
    """Mark the pairs (``ends`` is pairs by 2) whose proteins are known to share a term."""
    found = [np.empty(0, bool)]
    for pairs in blocks(np.arange(len(ends)), len(labels.terms)):
        first, second = (labels.matrix[rows] for rows in ends[pairs].T)
        found.append(first.multiply(second).count_nonzero(axis=1) > 0)
    return np.concatenate(found)


def pair_terms(method: Method, task: Task, ends: Rows) -> pd.DataFrame:
    """List each ``pair``'s most specific shared terms, or else the ``reason`` that it has none.

    A protein has its known terms, scored 1, and the chosen ones. A pair's score is the lower.
    """
    labels, found = task.labels, predict(method, task)
    chosen = unit_scores(method, found.scores).multiply(labels.close(found.chosen))
    n_targets = len(task.targets)
    placed = from_entries(task.targets, np.arange(n_targets), (len(labels.sizes), n_targets))
    held = Sparse(placed @ chosen).maximum(labels.matrix)
    tables = []
    for pairs in blocks(np.arange(len(ends)), len(labels.terms)):
        first, second = ends[pairs].T
        both = held[first].minimum(held[second])
        shared = both.multiply(labels.most_specific(both)).tocoo()
        is_known = labels.matrix[first].multiply(labels.matrix[second]).toarray() > 0
        table = {"pair": pairs[shared.row], "term": labels.terms[shared.col], "score": shared.data}
        tables.append(pd.DataFrame(table | {"known": is_known[shared.row, shared.col]}))
    listed = pd.concat(tables)
    silent = np.setdiff1d(np.arange(len(ends)), listed["pair"])
    has_terms = (binary(held).sum(axis=1) > 0)[ends[silent]]
    reasons = np.array(
        [
            "neither protein has a known or predicted term",
            "protein_b has no known or predicted term",
            "protein_a has no known or predicted term",
            "the proteins share no term",
        ]
    )
    return pd.concat(
        [listed, pd.DataFrame({"pair": silent, "reason": reasons[has_terms @ [1, 2]]})]
    )
