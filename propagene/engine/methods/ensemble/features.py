"""Choosing each protein's candidate terms, and describing them. Its own terms have no part."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from propagene.engine.core.labels import Labels
from propagene.engine.core.sources import Groups, Hits
from propagene.engine.core.task import ELECTRONIC, OTHER_ASPECTS, Task
from propagene.engine.features.views import COMMON_SHARE, View, Views, term_profiles
from propagene.engine.linalg.matrices import (
    Dense,
    Mask,
    Rows,
    Sparse,
    binary,
    divide,
    entries_at,
    row_of_entries,
    scale,
)
from propagene.engine.linalg.pruning import strongest
from propagene.engine.methods.ensemble.candidates import ALL, PRIOR, Candidates, Features
from propagene.engine.methods.ensemble.hierarchy import extremes
from propagene.engine.methods.ensemble.ridge import Neighbours, Ridge
from propagene.engine.methods.ensemble.transfer import Transfer, proposed_terms
from propagene.engine.methods.ensemble.votes import GroupRates, neighbour_votes

MOST_CANDIDATES = 250
LEAST_ESTIMATE = 0.015
OWN_SOURCES = (OTHER_ASPECTS, ELECTRONIC)

type Columns = Iterator[tuple[tuple[str, str], np.ndarray]]


def own_views(task: Task) -> list[View]:
    """Make views of the proteins' own annotations: in the other aspects, and electronic."""
    terms = {
        OTHER_ASPECTS: [labels.matrix for labels in task.context],
        ELECTRONIC: [labels.all_inferred for labels in (task.labels, *task.context)],
    }
    return [
        View("terms", source, term_profiles(matrices))
        for source, matrices in terms.items()
        if any(matrix.nnz for matrix in matrices)
    ]


def vocabulary(task: Task) -> Labels:
    """Widen the labels to the terms that a reference or an electronic annotation proposes."""
    labels = task.labels
    proposed = [
        proposed_terms(s, labels.aspect) for s in task.evidence.loaded if isinstance(s, Hits)
    ]
    places = [labels.places, *(matrix.indices for matrix in (labels.all_inferred, *proposed))]
    return labels.over(labels.ontology.ids[np.unique(np.concatenate(places))])


class FeatureBuilder:
    """Lists the candidates of a block of proteins, over the terms of ``labels``."""

    def __init__(self, task: Task, labels: Labels, views: Views) -> None:
        self.labels, self.links = labels, views.links
        self.carried = np.searchsorted(labels.places, task.labels.places)
        sources = task.evidence.loaded
        self.transfers = [Transfer(s, labels) for s in sources if isinstance(s, Hits)]
        self.groups = {
            s.name: GroupRates(binary(s.memberships), labels)
            for s in sources
            if isinstance(s, Groups) and s.name in self.links
        }
        self.inferred = {
            code: binary(direct @ labels.ontology.ancestors)[:, labels.places].sorted_indices()
            for code, direct in labels.inferred.items()
        }
        self.electronic = GroupRates(_electronic_groups(task), labels)
        usual_size = labels.sizes[labels.is_donor].mean()
        self.n_candidates = int(min(MOST_CANDIDATES, 20 + 2.5 * usual_size))

    def __call__(self, ridge: Ridge, rows: Rows) -> Candidates:
        block, labels = ridge.estimate(rows), self.labels
        likely = (block.rates > 0) & (block.estimates > LEAST_ESTIMATE)
        best = strongest(block.estimates * likely, self.n_candidates)
        best = Sparse(
            (best.data, self.carried[best.indices], best.indptr), (len(rows), len(labels.terms))
        )
        proposed = labels.close(sum((each.proposed[rows] for each in self.transfers), best))
        pairs = sum((inferred[rows] for inferred in self.inferred.values()), proposed)
        pairs = binary(binary(pairs) > labels.blocked[rows]).sorted_indices()
        at, terms = row_of_entries(pairs), pairs.indices
        only_inferred = entries_at(proposed.sorted_indices(), at, terms) == 0
        # The regression knows the carried terms alone.
        columns = np.searchsorted(self.carried, terms).clip(max=len(self.carried) - 1)
        is_carried = self.carried[columns] == terms
        estimates, rates = (m[at, columns] * is_carried for m in (block.estimates, block.rates))
        pulls = ridge.pulls(block, Sparse((pairs.data, columns, pairs.indptr), block.rates.shape))
        pulls = {source: pull * is_carried for source, pull in pulls.items()}
        for transfer in self.transfers:
            novel = transfer.novel_estimates(rows[at], terms) * (rates == 0)
            estimates = np.maximum(estimates, novel, out=estimates, where=novel > 0)
            pulls[transfer.name] = pulls.get(transfer.name, 0) + novel
        features = {
            **dict(_standing(labels, pairs, estimates, rates, only_inferred)),
            **dict(self._votes(rows, pairs, block.neighbours, labels.matrix[ridge.donors])),
            **dict(self._electronic(rows, pairs)),
        }
        own = {name: features.pop(name) for name in list(features) if name[0] in OWN_SOURCES}
        return Candidates(
            rows[at],
            terms,
            Features.from_columns(features, len(at)),
            Features.from_columns(own, len(at)),
            rates.clip(0.5 / (labels.is_donor.sum() + 1)).astype(np.float32),
            {source: pull.astype(np.float32) for source, pull in pulls.items()},
            only_inferred,
        )

    def _votes(self, rows: Rows, pairs: Sparse, neighbours: Neighbours, carried: Sparse) -> Columns:
        for (source, name), nearest in neighbours.items():
            for kind, vote in neighbour_votes(nearest.power(2), carried, pairs).items():
                yield (source, f"{name} {kind}"), vote
        for source, links in self.links.items():
            weights = scale(links[rows], columns=self.labels.is_donor)
            for kind, vote in neighbour_votes(weights, self.labels.matrix, pairs).items():
                yield (source, f"links {kind}"), vote
        for source, groups in self.groups.items():
            yield (source, "rate"), groups.best_rates(rows, pairs)
        for transfer in self.transfers:
            yield from (
                ((transfer.name, name), value) for name, value in transfer.features(rows, pairs)
            )

    def _electronic(self, rows: Rows, pairs: Sparse) -> Columns:
        at, terms, n_codes = row_of_entries(pairs), pairs.indices, np.zeros(pairs.nnz)
        for code, inferred in self.inferred.items():
            yield (ELECTRONIC, code), (has := entries_at(inferred[rows], at, terms))
            n_codes = n_codes + has
        if self.inferred:
            yield (ELECTRONIC, "codes"), n_codes
            yield (ELECTRONIC, "terms"), np.bincount(at, n_codes > 0)[at]
        if self.electronic.memberships.nnz:
            yield (ELECTRONIC, "rate"), self.electronic.best_rates(rows, pairs)


def _electronic_groups(task: Task) -> Sparse:
    """Mark each protein's electronic terms of every aspect, without the commonest."""
    inferred = sum((each.all_inferred for each in task.context), task.labels.all_inferred)
    counts = inferred.sum(axis=0)
    return inferred[:, (counts > 1) & (counts < COMMON_SHARE * task.evidence.n_proteins)]


def _standing(
    labels: Labels, pairs: Sparse, estimate: Dense, rate: Dense, only_inferred: Mask
) -> Columns:
    """Set each estimate beside the protein's others, and beside its ancestors' and descendants'."""
    at = row_of_entries(pairs)
    # What is compared must not change when the electronic annotations are hidden.
    compared = estimate.clip(0) * ~only_inferred
    by_protein = pd.Series(compared).groupby(at)
    yield (ALL, "estimate"), estimate
    yield (ALL, "relative"), divide(estimate, by_protein.transform("max"))
    yield (ALL, "rank"), by_protein.rank(method="min", ascending=False).to_numpy()
    yield (ALL, "size"), np.bincount(at, compared)[at]
    # Coarse, since an exact count among the others would betray a training protein's own label.
    yield (PRIOR, "rate"), np.round(2 * np.log2(rate.clip(1e-6)))
    if labels.ancestors.nnz > len(labels.terms):
        upper, below = extremes(labels, pairs, compared)
        yield (ALL, "ancestors"), upper
        yield (ALL, "descendants"), compared[below] * (below >= 0)
        yield (ALL, "given ancestors"), estimate / upper.clip(0.02)
        yield (PRIOR, "depth"), np.diff(labels.ancestors.indptr)[pairs.indices]
