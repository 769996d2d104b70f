"""Neighbour counting."""

from dataclasses import dataclass
from math import inf
from typing import Literal

import numpy as np

from propagene.engine.matrices import Dense, Mask, Rows
from propagene.engine.method import Vote
from propagene.engine.neighbourhoods import neighbourhood
from propagene.engine.selection import top


@dataclass
class NeighbourCounting(Vote):
    """Score a term by the number of neighbours that carry it.

    Parameters
    ----------
    levels
        1 for the partners; 2 adds their partners.
    top
        How many terms to choose; by default, all that score.
    """

    name = "nc"
    citation = "Schwikowski, Uetz and Fields, Nat Biotechnol 18:1257 (2000)"
    needs = ("interactions",)

    levels: Literal[1, 2] = 1
    top: int | None = None

    def __post_init__(self) -> None:
        self.check_range(1, inf, "top")

    def similarity(self, targets: Rows) -> Dense:
        return neighbourhood(self.task_.evidence, targets, self.levels).astype(np.float32)

    def choose(self, scores: Dense, weights: Dense) -> Mask:
        return top(scores, self.top or scores.shape[1])
