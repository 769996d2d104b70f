"""Finding homologs, within a proteome or in a reference."""

from itertools import product

import numpy as np
import pandas as pd

from propagene.engine.features.homology.alignment import WIDEST_BAND, align
from propagene.engine.features.homology.seeds import candidate_pairs
from propagene.engine.features.homology.sequences import SPACER, Sequences
from propagene.engine.features.homology.simd import N_LANES
from propagene.engine.linalg.matrices import Dense, Rows
from propagene.engine.parallel import SERIAL, Workers, in_threads
from propagene.progress import track

LAMBDA, K = 0.267, 0.041  # Karlin and Altschul's constants for BLOSUM62 with our gap costs
MAX_E_VALUE = 0.01
MOST_HITS = 100  # a query's best hits that are kept
MOST_ALIGNED = 400  # a query's best candidates
MARGIN = 24  # diagonals aligned on each side of those that the seeds found
QUERY_BATCH, TARGET_BATCH = 2**22, 2**25  # residues; they bound the memory
PAIRS_A_THREAD = 10_000

type Batches = list[tuple[int, Sequences]]  # each with the place of its first sequence


def find_homologs(sequences: pd.Series, workers: Workers = SERIAL) -> pd.DataFrame:
    """List ``protein_a``, ``protein_b`` and ``bit_score`` for sequences by id, with self hits."""
    hits = search(sequences, sequences, workers).query("query != target")
    own = np.arange(len(sequences))
    ends = np.hstack([np.sort(hits[["query", "target"]].to_numpy(np.intp).T, axis=0), [own, own]])
    bits = np.append(hits["bit_score"], bit_scores(Sequences.encode(sequences).self_scores()))
    best = pd.Series(bits, name="bit_score").groupby(list(ends)).max()
    pairs = best.rename_axis(["protein_a", "protein_b"]).reset_index()
    return pairs.assign(**{end: sequences.index[pairs[end]] for end in ("protein_a", "protein_b")})


def find_reference_hits(
    sequences: pd.Series, reference: pd.Series, workers: Workers = SERIAL
) -> pd.DataFrame:
    """List ``protein``, ``reference``, ``bit_score`` and ``identity``, for sequences by id."""
    hits = search(sequences, reference, workers)
    hits.insert(0, "reference", reference.index[hits.pop("target")])
    hits.insert(0, "protein", sequences.index[hits.pop("query")])
    return hits


def search(queries: pd.Series, targets: pd.Series, workers: Workers = SERIAL) -> pd.DataFrame:
    """Find each query's ``MOST_HITS`` best targets, by their places, the best first.

    Returns
    -------
    pandas.DataFrame
        ``query``, ``target``, ``bit_score``, and ``identity`` in [0, 1].
    """
    asked, offered = _batches(queries, QUERY_BATCH), _batches(targets, TARGET_BATCH)
    steps = list(product(range(len(asked)), range(len(offered))))
    found = workers.map(_search_batch, (asked, offered, targets.str.len().sum()), steps)
    empty = pd.DataFrame({"query": [0], "target": 0, "bit_score": 0.0, "identity": 0.0})[:0]
    hits = pd.concat([empty, *track(found, "Looking for homologs", len(steps))])
    return _best(hits, "bit_score", MOST_HITS)


def bit_scores(scores: Dense | Rows) -> Dense:
    """Turn raw scores into bits, to one decimal."""
    return ((LAMBDA * scores - np.log(K)) / np.log(2)).round(1)


def _batches(sequences: pd.Series, size: int) -> Batches:
    ends = np.cumsum(sequences.str.len().to_numpy(np.intp) + SPACER)
    places = pd.Series(np.arange(len(sequences))).groupby(ends // size)
    return [(rows.iloc[0], Sequences.encode(sequences.iloc[rows])) for _, rows in places]


def _search_batch(shared: tuple[Batches, Batches, int], step: tuple[int, int]) -> pd.DataFrame:
    asked, offered, n_residues = shared
    (first_query, queries), (first_target, targets) = asked[step[0]], offered[step[1]]
    hits = _best(_aligned(queries, targets, n_residues), "bit_score", MOST_HITS)
    hits[["query", "target"]] += [first_query, first_target]
    return hits


def _best(pairs: pd.DataFrame, measure: str, count: int) -> pd.DataFrame:
    ranked = pairs.take(np.lexsort((pairs["target"], -pairs[measure], pairs["query"])))
    return ranked.groupby("query").head(count).reset_index(drop=True)


def _aligned(queries: Sequences, targets: Sequences, n_residues: int) -> pd.DataFrame:
    pairs = _best(candidate_pairs(queries, targets), "score", MOST_ALIGNED)
    query, target = pairs["query"], pairs["target"]
    reach = WIDEST_BAND // 2 - MARGIN - N_LANES
    lowest = np.maximum(pairs["lowest"], pairs["diagonal"] - reach)
    span = np.minimum(pairs["highest"], pairs["diagonal"] + reach) - lowest
    width = -(-(span + 2 * MARGIN) // N_LANES) * N_LANES
    places = [queries.starts[query], queries.lengths[query]]
    places += [targets.starts[target], targets.lengths[target]]
    bands = np.ascontiguousarray(np.column_stack([*places, lowest - (width - span) // 2, width]))
    least = np.log(K * queries.lengths[query] * n_residues / MAX_E_VALUE) / LAMBDA
    found = np.zeros((len(pairs), 2))
    parts = [slice(start, start + PAIRS_A_THREAD) for start in range(0, len(pairs), PAIRS_A_THREAD)]
    codes = queries.codes, targets.codes
    list(in_threads(lambda at: align(*codes, bands[at], least[at], found[at]), parts))
    hits = pairs[["query", "target"]].assign(
        bit_score=bit_scores(found[:, 0]), identity=found[:, 1].round(3)
    )
    return hits[found[:, 0] >= least]
