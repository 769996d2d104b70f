"""Each protein's likeliest terms, described for the trees. Its own terms have no part in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from propagene.engine.matrices import Dense, Rows, Sparse, blocks, divide, row_of_entries
from propagene.engine.methods.ensemble.ridge import Ridge, base_rates
from propagene.engine.methods.ensemble.views import relative_bit_scores, strongest, views_of
from propagene.engine.methods.ensemble.votes import Groups, neighbour_votes
from propagene.engine.task import Task

N_VOTERS = 20
PRIOR, ALL = "prior", "all"


def describe(task: Task, members: Rows, donors: Rows) -> pd.DataFrame:
    """List the members' candidates by ``row`` and ``term``, with features by source and name."""
    describer = Describer(task, donors)
    width = max(task.evidence.n_proteins, len(task.labels.terms))
    return pd.concat([describer(rows) for rows in blocks(members, width)])


class Describer:
    def __init__(self, task: Task, donors: Rows) -> None:
        evidence, labels = task.evidence, task.labels
        self.task, self.donors = task, donors
        self.ridge = Ridge(views_of(evidence), labels, donors)
        self.carried = labels.matrix[donors]
        loaded = evidence.coverage.any()
        self.groups = {
            s: Groups(getattr(evidence, s), labels) for s in ("domains", "complexes") if loaded[s]
        }
        links = {"interactions": evidence.weights, "homologs": relative_bit_scores(evidence)}
        self.links = {s: m[:, donors] for s, m in links.items() if loaded[s]}
        self.n_candidates = int(min(250, 30 + 2.5 * labels.sizes[donors].mean()))

    def __call__(self, rows: Rows) -> pd.DataFrame:
        evidence, labels = self.task.evidence, self.task.labels
        alike = {likeness.view: likeness(rows) for likeness in self.ridge.likenesses}
        kernels: dict[str, Dense] = {}
        for view, likeness in alike.items():
            kernels[view.source] = kernels.get(view.source, 0) + view.weight * likeness
        estimates = self.ridge.estimates(rows, sum(kernels.values()))
        rates = base_rates(labels, rows)
        pairs = labels.close(
            strongest(np.where(rates > 0, estimates, 0), self.n_candidates)
        ).sorted_indices()
        at, terms = row_of_entries(pairs), pairs.indices
        estimate = estimates[at, terms]
        features = {
            (ALL, "estimate"): estimate,
            (ALL, "relative"): divide(estimate, estimates.max(axis=1)[at]),
            (ALL, "lift"): estimate - rates[at, terms],
            (PRIOR, "rate"): rates[at, terms],
            (PRIOR, "size"): np.bincount(at, estimate.clip(0))[at],
            (PRIOR, "depth"): np.diff(labels.ancestors.indptr)[terms],
        }
        for source, part in self.ridge.parts(rows, kernels, pairs).items():
            features[source, "part"] = part
        others = rows[:, None] != self.donors
        voters = {
            (v.source, v.name): strongest(k * others, N_VOTERS).power(2) for v, k in alike.items()
        }
        voters |= {
            (s, "links"): Sparse(m[rows].multiply(others)).power(2) for s, m in self.links.items()
        }
        for (source, name), weights in voters.items():
            for kind, vote in neighbour_votes(weights, self.carried, pairs).items():
                features[source, f"{name} {kind}"] = vote
        for source, groups in self.groups.items():
            features[source, "rate"] = groups.votes(rows, pairs)["rate"]
        index = pd.MultiIndex.from_arrays([rows[at], terms], names=["row", "term"])
        return pd.DataFrame(features, index, dtype=np.float32)
