"""Making training sets from a reference, by leaving its organisms out."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components

from propagene.data.reference import Reference
from propagene.engine.features.homology.search import search
from propagene.engine.linalg.matrices import Mask, Rows
from propagene.engine.methods.transfer.alignments import Alignments

MOST_ORGANISMS = 12  # the largest; the others are donors, but have no part in the training
N_PROBES = 60  # an organism's proteins that measure its distance from the others
RELATED = 0.6  # the median identity of the best hits between two organisms of one clade
MOST_CLADES = 4  # that are left out in turn
N_QUERIES, N_NEAR_QUERIES = 2000, 700
FEWEST_DONORS = 200


@dataclass(frozen=True, eq=False)
class Split:
    """Some proteins of one organism, as if new, with their hits on the donors."""

    queries: Rows
    is_donor: Mask
    alignments: Alignments


def organisms_of(reference: Reference) -> Rows:
    """Rank each protein's organism by size; those past ``MOST_ORGANISMS`` share the last rank."""
    names = reference.proteins["taxon"].where(lambda t: t != "", reference.proteins["organism"])
    ranks = names.value_counts().sort_index().rank(method="first", ascending=False) - 1
    return names.map(ranks).to_numpy(np.intp).clip(max=MOST_ORGANISMS)


def clades_of(reference: Reference) -> Rows:
    """Group near relatives, such as the vertebrates. The largest organism's group is 0."""
    organisms, sequences = organisms_of(reference), reference.proteins["sequence"]
    n_organisms = int(organisms.max()) + 1
    if n_organisms == 1:
        return organisms
    large = range(min(n_organisms, MOST_ORGANISMS))
    probes = np.concatenate([sample(organisms == number, N_PROBES) for number in large])
    hits = search(sequences.take(probes), sequences)
    hits = hits.assign(own=organisms[probes[hits["query"]]], other=organisms[hits["target"]])
    best = hits[hits["other"] < MOST_ORGANISMS].drop_duplicates(["query", "other"])
    identities = best.groupby(["own", "other"])["identity"].agg(["median", "size"])
    related = np.zeros((n_organisms, n_organisms), bool)
    for pair in identities.query("median >= @RELATED and size >= 10").index:
        related[pair] = True
    return connected_components(related, directed=False)[1][organisms]


def splits_of(reference: Reference, clades: Rows) -> Iterator[Split]:
    """Leave out each clade, and then one organism alone, so that near relatives are learnt too.

    A reference of one organism is split into two parts instead, where paralogs are the donors.
    """
    organisms = organisms_of(reference)
    large = organisms < MOST_ORGANISMS
    plans = []
    for clade in pd.unique(clades[large][np.argsort(organisms[large])])[:MOST_CLADES]:
        largest = organisms[clades == clade].min()
        plans.append((sample(organisms == largest, N_QUERIES), large & (clades != clade)))
    if len(relatives := np.unique(organisms[large & (clades == 0)])) > 1:
        is_left_out = organisms == relatives[1]
        plans.append((sample(is_left_out, N_NEAR_QUERIES), large & ~is_left_out))
    plans = [plan for plan in plans if plan[1].sum() >= FEWEST_DONORS]
    if sum(len(queries) for queries, _ in plans) < N_QUERIES:
        queries = sample(large, min(N_QUERIES, int(large.sum()) // 3))
        plans.append((queries, large & ~np.isin(np.arange(len(large)), queries)))
    sequences = reference.proteins["sequence"]
    for queries, is_donor in plans:
        hits = search(sequences.take(queries), sequences[is_donor])
        hits["target"] = np.flatnonzero(is_donor)[hits["target"]]
        yield Split(queries, is_donor, Alignments.from_search(hits, (len(queries), len(large))))


def sample(among: Mask, size: int) -> Rows:
    """Draw up to ``size`` of the marked rows, always the same."""
    return np.sort(np.random.default_rng(0).permutation(np.flatnonzero(among))[:size])
