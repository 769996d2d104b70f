"""Kernel ridge regression of all terms at once, with each donor left out of its own fit."""

from collections.abc import Sequence
from dataclasses import dataclass

import numba
import numpy as np
from scipy import sparse

from propagene.engine.core.frequencies import other_carriers, other_donors
from propagene.engine.core.labels import Labels
from propagene.engine.features.views import View
from propagene.engine.linalg.dense import invert, require_squares
from propagene.engine.linalg.matrices import Dense, Rows, Sparse, blocks, row_of_entries
from propagene.engine.linalg.products import Compressed, compressed, multiply
from propagene.engine.linalg.pruning import strongest
from propagene.engine.methods.ensemble.candidates import ALL
from propagene.engine.methods.ensemble.kernel import Kernel
from propagene.engine.methods.ensemble.term_sets import TermSets
from propagene.engine.parallel import in_threads_with_blas

N_NEIGHBOURS = 20

# By source and view: each protein's similarity to its nearest donors, proteins by donors.
type Neighbours = dict[tuple[str, str], Sparse]


def base_rates(labels: Labels, rows: Rows) -> Dense:
    """Give each term's frequency among the other donors, were there one more donor without it."""
    return other_carriers(labels, rows) / (other_donors(labels, rows) + 1)


@dataclass(frozen=True, eq=False)
class Estimates:
    """The regression's answer for a block of proteins: all donors of the regression, or none."""

    rows: Rows
    estimates: Dense
    rates: Dense
    neighbours: Neighbours


class Ridge:
    """The regression, on some donors, of each term's departure from its base rate.

    The ``own_views``, of a protein's own annotations, only find neighbours: a protein that has no
    annotation must lose nothing by them.
    """

    def __init__(
        self, kernel: Kernel, own_views: Sequence[View], labels: Labels, donors: Rows
    ) -> None:
        self.kernel, self.labels, self.donors = kernel, labels, donors
        require_squares(2, len(donors), "ensemble")
        self._similarities = [view.among(donors) for view in kernel.views]
        self._own_similarities = [view.among(donors) for view in own_views]
        self._term_sets = TermSets(labels, donors)
        square = np.empty((len(donors), len(donors)), np.float32)

        def fill(places: Rows) -> Neighbours:
            square[places], neighbours = self._compare(donors[places], places)
            return neighbours

        found = [*in_threads_with_blas(fill, blocks(np.arange(len(donors)), 4 * len(donors)))]
        self._neighbours = {key: sparse.vstack([part[key] for part in found]) for key in found[0]}
        np.fill_diagonal(square, square.diagonal() + 1)
        self._inverse = invert(square)
        # A last term that every donor carries measures how much weight is left for the base rate.
        self._carried = sparse.hstack([labels.matrix, labels.is_donor[:, None]], "csr", np.float32)
        # Terms with the same carriers, as a third of GO's are, share one row of coefficients.
        carriers = Sparse(self._carried[donors].T)
        hashes = carriers @ np.random.default_rng(0).random(len(donors))
        _, distinct, self._row_of = np.unique(hashes, return_index=True, return_inverse=True)
        self._coefficients = multiply(carriers[distinct], self._inverse)

    def estimate(self, rows: Rows) -> Estimates:
        """Estimate every term of some donors, each from the others; or of some other proteins."""
        if len(own := self._places(rows)):
            residuals = (self._coefficients[:, own] / self._inverse[own, own]).T
            fitted = self._carried[rows].toarray() - residuals.take(self._row_of, axis=1)
            neighbours = {key: weights[own] for key, weights in self._neighbours.items()}
        else:
            total, neighbours = self._compare(rows, own)
            fitted = (total @ self._coefficients.T).take(self._row_of, axis=1)
        rates = base_rates(self.labels, rows)
        estimates = fitted[:, :-1] + (1 - fitted[:, -1:]) * rates
        alike = self._term_sets.nearest(estimates, own)
        neighbours |= {(ALL, name): nearest for name, nearest in alike.items()}
        return Estimates(rows, estimates, rates, neighbours)

    def pulls(self, block: Estimates, pairs: Sparse) -> dict[str, Dense]:
        """Give, for each source, what its nearest donors add to the estimates of some pairs."""
        kernels: dict[str, Sparse] = {}
        for view, (plain, cubed) in zip(self.kernel.views, self.kernel.weights, strict=True):
            if (near := block.neighbours.get((view.source, view.name))) is not None:
                kernels[view.source] = (
                    kernels.get(view.source, 0) + plain * near + cubed * near.power(3)
                )
        own, at = self._places(block.rows), row_of_entries(pairs)
        rates, last = block.rates[at, pairs.indices], self._coefficients[self._row_of[-1]]
        shape = len(block.rows), len(self._coefficients)
        pairs = Sparse((pairs.data, self._row_of[pairs.indices], pairs.indptr), shape)
        pulls = {}
        for source, weights in kernels.items():
            pull = _sampled_product(compressed(weights), self._coefficients, compressed(pairs))
            pulls[source] = pull - rates * (weights @ last)[at]
        if len(own):  # leaving a donor out moves the coefficients along its row of the inverse
            left_out = self._coefficients[pairs.indices, own[at]] - rates * last[own[at]]
            for source, weights in kernels.items():
                donor = own[row_of_entries(weights)]
                moved = (
                    weights.data
                    * self._inverse[donor, weights.indices]
                    / self._inverse[donor, donor]
                )
                pulls[source] -= (
                    np.bincount(row_of_entries(weights), moved, len(own))[at] * left_out
                )
        return pulls

    def _places(self, rows: Rows) -> Rows:
        return np.searchsorted(self.donors, rows[np.isin(rows, self.donors)])

    def _compare(self, rows: Rows, own: Rows) -> tuple[Dense, Neighbours]:
        """Give the kernel with the donors, and the nearest but for each row's ``own`` place."""

        def nearest(similarity: Dense) -> Sparse:
            similarity[np.arange(len(own)), own] = 0
            return strongest(similarity, N_NEIGHBOURS)

        total, neighbours = np.zeros((len(rows), len(self.donors)), np.float32), {}
        for number, similarity in enumerate(self._similarities):
            self.kernel.add(total, number, block := similarity(rows))
            if (view := similarity.view).votes:
                neighbours[view.source, view.name] = nearest(block)
        neighbours[ALL, "kernel"] = nearest(total.copy())
        for similarity in self._own_similarities:
            view = similarity.view
            neighbours[view.source, view.name] = nearest(similarity(rows) * (0.5 + total))
        return total, neighbours


@numba.njit(nogil=True, fastmath=True, cache=True)
def _sampled_product(weights: Compressed, coefficients: Dense, pairs: Compressed) -> Dense:
    """Give ``weights @ coefficients.T`` at the entries of ``pairs``."""
    product = np.empty(len(pairs[1]), np.float32)
    for row in range(len(pairs[0]) - 1):
        for pair in range(pairs[0][row], pairs[0][row + 1]):
            of_term, total = coefficients[pairs[1][pair]], np.float32(0)
            for link in range(weights[0][row], weights[0][row + 1]):
                total += weights[2][link] * of_term[weights[1][link]]
            product[pair] = total
    return product
