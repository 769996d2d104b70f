"""The fixed point of PHN's walk (Eq. 7 to 12), for many starts at once.

With ``M = (1 − γ) T``, Eq. 12 settles at ``γ (I − M)⁻¹ h``. A start ``h`` lists the proteins and
then the domains. Each block of M is a symmetric weight matrix with its rows scaled.
"""

from abc import ABC, abstractmethod

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import LinearOperator, bicgstab

from propagene.engine.evidence import Evidence, reused
from propagene.engine.matrices import (
    Dense,
    Sparse,
    blocks,
    divide,
    normalise_rows,
    require_memory,
    without_diagonal,
)
from propagene.engine.phn_weights import direct_weights, domain_weights, protein_weights
from propagene.errors import InputError

MAX_FACTORISED = 25_000  # proteins, whose matrix takes 2.5 GB
TOLERANCE = 1e-4


class Walk(ABC):
    """The transitions to, from and between domains, which both solvers hold alike."""

    def __init__(
        self, evidence: Evidence, alpha: float, beta: float, jump: float, restart: float
    ) -> None:
        require_memory(12 * evidence.domains.shape[1] ** 2, "phn")
        self.n_proteins, self.restart = evidence.n_proteins, restart
        go_on = 1 - restart
        self.to_domains = go_on * jump * normalise_rows(evidence.domains)
        self.to_proteins = go_on * jump * normalise_rows(evidence.domains.T.tocsr())
        self.among_domains = domain_weights(evidence, alpha, beta)
        self.among_domains *= divide(go_on * (1 - jump), self.among_domains.sum(axis=1))[:, None]
        has_domain = evidence.domains.sum(axis=1) > 0
        self.stay = np.where(has_domain, go_on * (1 - jump), go_on).astype(np.float32)
        self._prepare(evidence, alpha, beta)

    @abstractmethod
    def _prepare(self, evidence: Evidence, alpha: float, beta: float) -> None: ...

    @abstractmethod
    def settle(self, proteins: Dense, domains: Dense) -> Dense:
        """Give each protein's settled probability, for starts that are one column each."""


class FactorisedWalk(Walk):
    """Eliminates the domains, then factorises the proteins' dense system once."""

    def _prepare(self, evidence: Evidence, alpha: float, beta: float) -> None:
        require_memory(4 * self.n_proteins**2, "phn")
        self.through_domains = linalg.inv(
            _plus_identity(-self.among_domains), overwrite_a=True, check_finite=False
        )
        del self.among_domains
        system = np.empty((self.n_proteins, self.n_proteins), np.float32)
        for rows in blocks(np.arange(self.n_proteins), self.n_proteins):
            weights = protein_weights(evidence, rows, alpha, beta).toarray()
            weights *= -divide(self.stay[rows], weights.sum(axis=1))[:, None]
            weights -= self.to_domains[rows] @ self.through_domains @ self.to_proteins
            system[rows] = weights
        # LAPACK works in place on the transpose, which is laid out as it expects.
        self.factors = linalg.lu_factor(_plus_identity(system).T, True, check_finite=False)

    def settle(self, proteins: Dense, domains: Dense) -> Dense:
        total = self.restart * (proteins + self.to_domains @ (self.through_domains @ domains))
        return linalg.lu_solve(self.factors, total, 1, overwrite_b=True, check_finite=False)


class IteratedWalk(Walk):
    """Iterates, and holds no matrix with an entry for every pair two steps apart.

    Such a pair usually shares one neighbour, so "shares a neighbour" is applied as two sparse
    steps, less a correction for the pairs that share more.
    """

    def _prepare(self, evidence: Evidence, alpha: float, beta: float) -> None:
        self.adjacency, self.two_step_weight = evidence.adjacency, beta * (1 - alpha)
        corrections = []
        for rows in blocks(np.arange(self.n_proteins), self.n_proteins):
            surplus = self.adjacency[rows] @ self.adjacency
            surplus.data = self.two_step_weight * (surplus.data - 1)
            corrections.append(direct_weights(evidence, rows, alpha, beta) - surplus)
        round_trips = sparse.diags_array(self.two_step_weight * evidence.degree)
        self.correction = Sparse(without_diagonal(sparse.vstack(corrections)) - round_trips)
        self.correction.sort_indices()
        totals = self._weigh(np.ones((self.n_proteins, 1), np.float32))
        self.row_scale = divide(self.stay[:, None], totals.round(5))

    def settle(self, proteins: Dense, domains: Dense) -> Dense:
        starts = np.vstack([proteins, domains])

        def less_one_step(flat: Dense) -> Dense:
            values = flat.reshape(starts.shape)
            upper, lower = np.split(values, [self.n_proteins])
            stepped = np.vstack([self._weigh(upper), self.among_domains @ lower])
            stepped[: self.n_proteins] *= self.row_scale
            stepped[: self.n_proteins] += self.to_domains @ lower
            stepped[self.n_proteins :] += self.to_proteins @ upper
            return np.subtract(values, stepped, out=stepped).ravel()

        # The starts are solved as one vector, so each is scaled to get its share of the tolerance.
        norms = np.linalg.norm(starts, axis=0)
        system = LinearOperator((starts.size, starts.size), less_one_step, dtype=np.float32)
        settled, failed = bicgstab(
            system, divide(starts, norms).ravel(), rtol=TOLERANCE, maxiter=500
        )
        if failed:
            raise InputError("phn: the walk did not settle. Raise restart.")
        return settled.reshape(starts.shape)[: self.n_proteins] * (self.restart * norms)

    def _weigh(self, values: Dense) -> Dense:
        from propagene.engine.products import multiply  # small networks need not import Numba

        two_steps = multiply(self.adjacency, multiply(self.adjacency, values))
        return self.two_step_weight * two_steps + multiply(self.correction, values)


@reused
def walk_over(evidence: Evidence, alpha: float, beta: float, jump: float, restart: float) -> Walk:
    """Prepare the walk with the solver that suits the network's size."""
    solver = FactorisedWalk if evidence.n_proteins <= MAX_FACTORISED else IteratedWalk
    return solver(evidence, alpha, beta, jump, restart)


def _plus_identity(square: Dense) -> Dense:
    square[np.diag_indices_from(square)] += 1
    return square
