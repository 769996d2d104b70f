"""The transfer: a model that the reference alone trains, and its scores for an organism."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import expit, logit

from propagene.engine.linalg.matrices import Dense, Rows, Sparse, blocks, row_of_entries, scale
from propagene.engine.linalg.pruning import strongest
from propagene.engine.methods.transfer.alignments import Alignments
from propagene.engine.methods.transfer.clades import Clades
from propagene.engine.methods.transfer.donors import Donors
from propagene.engine.methods.transfer.regression import Regression
from propagene.engine.methods.transfer.votes import MOST_TRUST, N_FEATURES, Votes

N_FROM_HITS, N_FROM_PRIOR = 150, 80  # a protein's candidate terms, before their ancestors
LEAST_CANDIDATE, LEAST_SCORE = 0.03, 0.01


@dataclass(frozen=True, eq=False)
class TransferModel:
    """What is learnt for one aspect.

    Attributes
    ----------
    by_composition, by_profile
        How a sequence's composition moves the common terms from their frequencies, and how all
        that its hits carry, in every aspect, moves them further.
    weights
        Of the votes' features, in a logistic regression.
    n_trained
        The proteins that it was trained on.
    """

    by_composition: Regression
    weights: Dense
    by_profile: Regression
    n_trained: int

    @classmethod
    def untrained(cls, organism: Organism) -> Self:
        """Give the model that takes the votes as they are."""
        widths = organism.compositions.shape[1], len(organism.profile_terms)
        first, second = (Regression(np.empty(0, np.intp), np.empty((n, 0))) for n in widths)
        return cls(first, np.zeros(N_FEATURES), second, 0)


class Organism:
    """An organism's hits and sequences, as every aspect's model reads them.

    The first ``n_queries`` proteins are scored, but do not count towards what is usual in it.
    """

    def __init__(
        self,
        donors: Donors,
        alignments: Alignments,
        compositions: Dense,
        profile_terms: Rows,
        n_queries: int = 0,
    ) -> None:
        self.compositions, self.profile_terms = compositions, profile_terms
        self.usual = usual = slice(n_queries, None)
        own = Alignments(alignments.bit_scores[usual], alignments.identities[usual])
        clades = Clades.seen_from(own, donors)
        self.donors, self.foreign = clades.guarded(donors)
        self.rates = {aspect: clades.rates(each) for aspect, each in self.donors.labels.items()}
        self.votes = {aspect: Votes(alignments, self.donors, aspect) for aspect in donors.labels}

    @cached_property
    def profiles(self) -> Dense:
        """The votes for the reference's common terms, centred, and scaled by their trust."""
        shares = sparse.hstack([votes.shares for votes in self.votes.values()], "csr")
        places = np.concatenate([labels.places for labels in self.donors.labels.values()])
        order = np.argsort(places)
        columns = order[np.searchsorted(places[order], self.profile_terms)]
        profiles, rates = shares[:, columns].toarray(), np.concatenate([*self.rates.values()])
        trust = np.max([votes.trust for votes in self.votes.values()], axis=0)
        total = trust[self.usual] @ profiles[self.usual] + rates[columns].astype(np.float32)
        return (profiles - total / (trust[self.usual].sum() + 1)) * trust[:, None]


class Scorer:
    """Scores one aspect's terms, those of ``labels``, for an organism."""

    def __init__(self, model: TransferModel, organism: Organism, aspect: str) -> None:
        self.model, self.organism = model, organism
        self.votes, self.labels = organism.votes[aspect], organism.donors.labels[aspect]
        self.rates, self.is_foreign = organism.rates[aspect], organism.foreign[aspect]

    def without_hits(self, rows: Rows) -> Dense:
        """Estimate every term from its frequency and the proteins' composition."""
        rates = np.tile(self.rates.astype(np.float32), (len(rows), 1))
        return self.model.by_composition.move(rates, self.organism.compositions[rows], self.labels)

    def candidates(self, rows: Rows, priors: Dense) -> Sparse:
        """Mark the terms that the hits or the priors propose, closed over the hierarchy."""
        voted = strongest(scale(self.votes.shares[rows], columns=~self.is_foreign), N_FROM_HITS)
        likely = strongest(priors * ((priors > LEAST_CANDIDATE) & ~self.is_foreign), N_FROM_PRIOR)
        return self.labels.close(voted + likely).sorted_indices()

    def probabilities(self, rows: Rows) -> Dense:
        """Score every term of a block of proteins."""
        scores = self.without_hits(rows)
        pairs = self.candidates(rows, scores)
        entries = row_of_entries(pairs), pairs.indices
        start, features = self.votes.features(rows, pairs, scores[entries])
        scores *= 1 - MOST_TRUST * self.votes.trust[rows, None]
        scores[entries] = expit(start + features @ self.model.weights)
        scores = self.model.by_profile.move(scores, self.organism.profiles[rows], self.labels)
        return scores * ~self.is_foreign

    def scores(self, rows: Rows) -> Sparse:
        """Score the terms of any number of proteins, and keep the likely ones."""
        parts = (self.probabilities(part) for part in blocks(rows, len(self.labels.terms)))
        return sparse.vstack([Sparse(p * (p >= LEAST_SCORE), dtype="f4") for p in parts], "csr")

    def shares(self, rows: Rows, terms: Rows, scores: Dense) -> dict[str, Dense]:
        """Give the part of some pairs' log-odds that is due to the composition, and to the hits."""
        expected = np.empty_like(scores)
        for part in blocks(np.arange(rows.max(initial=0) + 1), len(self.labels.terms)):
            inside = (rows >= part[0]) & (rows <= part[-1])
            expected[inside] = self.without_hits(part)[rows[inside] - part[0], terms[inside]]
        prior, informed = (logit(p.clip(1e-6, 0.99)) for p in (self.rates[terms], expected))
        trust = self.votes.trust[rows]
        by_composition = (informed - prior) * (1 - trust)  # what both say goes to a trusted hit
        by_hits = (logit(scores) - prior - by_composition) * (trust > 0)
        return {"sequences": by_composition, "reference": by_hits}

    @property
    def base_rates(self) -> Dense:
        """Each term's expected frequency; it counts as carried at least once."""
        return self.rates.clip(1 / (self.labels.is_donor.sum() + 1)).astype(np.float32)
