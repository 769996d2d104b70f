"""Fitting the regression and the trees to one aspect, and scoring with them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from propagene.engine.core.labels import Labels
from propagene.engine.core.model import Prediction
from propagene.engine.core.task import Task
from propagene.engine.features.views import Views
from propagene.engine.linalg.matrices import BLOCK_CELLS, Mask, Rows, blocks
from propagene.engine.methods.ensemble.candidates import Candidates
from propagene.engine.methods.ensemble.features import (
    OWN_SOURCES,
    FeatureBuilder,
    own_views,
)
from propagene.engine.methods.ensemble.forest import Forest
from propagene.engine.methods.ensemble.kernel import Kernel
from propagene.engine.methods.ensemble.recalibration import Recalibration
from propagene.engine.methods.ensemble.regions import regions
from propagene.engine.methods.ensemble.ridge import Ridge
from propagene.engine.methods.ensemble.scoring import prediction_of
from propagene.engine.methods.ensemble.shares import shares_of
from propagene.engine.parallel import in_threads, in_threads_with_blas
from propagene.progress import track

MOST_HELD_OUT = 2000
MOST_ROWS = 400  # of a block, so that a small proteome too has work for every core


class Fit:
    """One aspect's kernel, regressions and trees.

    The training proteins are split in two, with a forest for each half. A training protein is
    scored by the other half's forest, and every other protein by both.
    """

    def __init__(self, task: Task, labels: Labels, views: Views, donors: Rows) -> None:
        self.task, self.labels, self.views, self.donors = task, labels, views, donors
        self.rng = np.random.default_rng(task.seed)
        self.kernel = Kernel.fit(views.views, task.labels, donors, self.rng)
        self.own_views = own_views(task)
        self.build = FeatureBuilder(task, labels, views)
        self.recalibrate = Recalibration(labels)
        self.has_own = np.any([task.covered_by(source) for source in OWN_SOURCES], axis=0)
        self.forests: list[Forest] = []
        self.held_out: list[Prediction] = []

    def run(self, n_training: int) -> list[Prediction]:
        """Score the targets, a block at a time. The first region trains the trees."""
        first, *others = regions(self.task.evidence, self.views, self.donors)
        parts = self._train_and_score(*first, n_training)
        if others:
            scored = self.task.workers.map(Fit._score_region, self, others)
            title = f"ensemble: regions of {self.labels.aspect}"
            parts += chain.from_iterable(track(scored, title, len(others)))
        return parts

    def _train_and_score(self, members: Rows, donors: Rows, n_training: int) -> list[Prediction]:
        ridge = Ridge(self.kernel, self.own_views, self.task.labels, donors)
        training = self.rng.permutation(np.intersect1d(members, donors))[:n_training]
        return [
            *self._train(ridge, training),
            *self._score_all(ridge, np.setdiff1d(members, training)),
        ]

    def _score_region(self, region: tuple[Rows, Rows]) -> list[Prediction]:
        members, donors = region
        ridge = Ridge(self.kernel, self.own_views, self.task.labels, donors)
        return self._score_all(ridge, members)

    def _train(self, ridge: Ridge, training: Rows) -> Iterator[Prediction]:
        halves = [
            self._by_blocks(lambda rows: (rows, self.build(ridge, rows)), ridge, half, "training")
            for half in (np.sort(training[0::2]), np.sort(training[1::2]))
        ]

        def train(half: list[tuple[Rows, Candidates]]) -> Forest:
            tables = [candidates for _, candidates in half]
            return Forest.train(tables, self.labels, self.has_own, self.task.seed)

        self.forests = list(in_threads(train, halves))

        def score(block: tuple[Rows, Candidates, Forest]) -> tuple[Prediction, Prediction]:
            rows, candidates, forest = block
            checked = np.intersect1d(rows, training[:MOST_HELD_OUT])
            hidden = candidates.take(np.isin(candidates.rows, checked) & ~candidates.only_inferred)
            wanted = np.intersect1d(rows, self.task.targets)
            shown = candidates.take(np.isin(candidates.rows, wanted))
            return (
                self._score(checked, hidden, [forest], np.zeros_like(self.has_own)),
                self._score(wanted, shown, [forest], self.has_own),
            )

        pairs = zip(halves, reversed(self.forests), strict=True)
        for hidden, shown in in_threads(
            score, [(*b, other) for half, other in pairs for b in half]
        ):
            self.held_out.append(replace(hidden, shares={}))
            yield shown

    def _score_all(self, ridge: Ridge, members: Rows) -> list[Prediction]:
        def score(rows: Rows) -> Prediction:
            return self._score(rows, self.build(ridge, rows), self.forests, self.has_own)

        return self._by_blocks(score, ridge, np.intersect1d(members, self.task.targets), "scoring")

    def _by_blocks[T](
        self, work: Callable[[Rows], T], ridge: Ridge, rows: Rows, step: str
    ) -> list[T]:
        is_donor = np.isin(rows, ridge.donors)
        width = max(2 * len(ridge.donors), 2 * len(ridge.labels.terms), BLOCK_CELLS // MOST_ROWS)
        parts = [*blocks(rows[~is_donor], width), *blocks(rows[is_donor], width)]
        title = f"ensemble: {step} {self.labels.aspect}"
        return list(track(in_threads_with_blas(work, parts), title, len(parts)))

    def _score(
        self, rows: Rows, candidates: Candidates, forests: list[Forest], has_own: Mask
    ) -> Prediction:
        raw = shares_of(candidates, forests, has_own, self.views)
        shares = self.recalibrate(raw, candidates.rows, candidates.terms)
        return prediction_of(
            rows, candidates.pairs(rows, len(self.labels.terms)), shares, self.labels
        )
