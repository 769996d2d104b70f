"""Which pairs of sequences are worth aligning, and along which diagonals.

A pair must share a spaced seed. The 64 residues around it must then agree in enough places, which
a few operations on bits tell, and hold an ungapped stretch of a good score.
"""

import numba
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from propagene.engine.features.homology.sequences import (
    BLOSUM62,
    CLASSES,
    NO_CLASS,
    SPACER,
    Codes,
    Sequences,
)
from propagene.engine.features.homology.simd import count_bits
from propagene.engine.linalg.matrices import Rows
from propagene.engine.parallel import in_threads

type Integers = NDArray[np.int32]
type Words = NDArray[np.uint64]
type Window = tuple[np.uint64, np.uint64, np.uint64, np.uint64]
type Buckets = tuple[Integers, Integers]  # where each seed's positions start, and the positions
type Text = tuple[Codes, Words, Integers]  # codes, bit planes and owners

# The places that each seed reads.
SHAPES = np.array(
    [(0, 1, 2, 4, 7, 8), (0, 1, 3, 6, 10, 11), (0, 2, 3, 7, 11, 13), (0, 1, 4, 9, 12, 14)]
)
N_SEEDS = len(CLASSES) ** SHAPES.shape[1]
BEFORE = 26  # how many of the 64 residues compared precede the seed
BLOCK = 32  # windows compared at once
MIDDLE, REACH = 6, 36  # a seed is extended from here, this far each way
LEAST_MATCHES = 26  # a match in a rare class counts twice
STRICTER_AFTER = (
    32  # windows that pass; one more match is then needed, which bounds a family's work
)
ALWAYS_EXTENDED = 13  # one seed in so many, or a long match would be judged by its start alone
LEAST_SCORE = 47
# Each query keeps its best targets in a hash table: the weakest of a set gives way.
N_SETS, SET_SIZE = 32, 8
FIELDS = ("target", "score", "diagonal", "lowest", "highest")
TARGET, SCORE, DIAGONAL, LOWEST, HIGHEST = range(len(FIELDS))


def candidate_pairs(queries: Sequences, targets: Sequences) -> pd.DataFrame:
    """List each ``query`` and ``target`` that have a similar stretch.

    ``score`` and ``diagonal`` are the best stretch's, and ``lowest`` and ``highest`` bound the
    diagonals of all. A diagonal is a position in the query less that in the target.
    """
    one, other = ((side.codes, side.bit_planes, side.owners) for side in (queries, targets))

    def pairs_of(shape: int) -> pd.DataFrame:
        asked = _buckets(queries.classes, SHAPES[shape], np.ones(N_SEEDS, bool))
        offered = _buckets(targets.classes, SHAPES[shape], np.diff(asked[0]) > 0)
        table = np.zeros((len(queries.starts), N_SETS * SET_SIZE, len(FIELDS)), np.int32)
        _compare(one, other, asked, offered, np.diff(offered[0]).max(), shape, table)
        rows, slots = table[..., SCORE].nonzero()
        return pd.DataFrame(table[rows, slots], columns=FIELDS).assign(query=rows)

    found = pd.concat(in_threads(pairs_of, range(len(SHAPES))), ignore_index=True)
    ranked = found.sort_values("score", ascending=False, kind="stable")
    pairs = ranked.groupby(["query", "target"], as_index=False).agg(
        {"score": "first", "diagonal": "first", "lowest": "min", "highest": "max"}
    )
    offsets = queries.starts[pairs["query"]] - targets.starts[pairs["target"]]
    return pairs.assign(**{name: pairs[name] - offsets for name in FIELDS[DIAGONAL:]})


def _buckets(classes: Codes, shape: Rows, wanted: NDArray[np.bool_]) -> Buckets:
    """Sort the positions of the wanted seeds by seed."""
    seeds, bounds = np.empty(len(classes) - SPACER, np.int32), np.zeros(N_SEEDS + 3, np.int32)
    _read_seeds(seeds, *(classes[offset:] for offset in shape))
    positions = np.empty(len(seeds), np.int32)
    _counting_sort(seeds, np.append(wanted, False), bounds, positions)
    return bounds[: N_SEEDS + 1], positions


@numba.njit(cache=True, nogil=True)
def _read_seeds(seeds: Integers, *letters: Codes) -> None:
    for position in range(len(seeds)):
        seed, is_broken = 0, False
        for classes in letters:
            seed = seed * len(CLASSES) + classes[position]
            is_broken |= classes[position] == NO_CLASS
        seeds[position] = N_SEEDS if is_broken else seed


@numba.njit(cache=True, nogil=True)
def _counting_sort(
    seeds: Integers, wanted: NDArray[np.bool_], bounds: Integers, positions: Integers
) -> None:
    for seed in seeds:
        bounds[seed + 2] += wanted[seed]
    for seed in range(1, len(bounds)):
        bounds[seed] += bounds[seed - 1]
    for position, seed in enumerate(seeds):
        if wanted[seed]:
            positions[bounds[seed + 1]] = position
            bounds[seed + 1] += 1


@numba.njit(cache=True, nogil=True)
def _compare(
    queries: Text,
    targets: Text,
    asked: Buckets,
    offered: Buckets,
    largest: int,
    shape: int,
    table: Integers,
) -> None:
    """Compare all positions that share a seed, and record the similar stretches in the table."""
    query_codes, query_planes, query_of = queries
    target_codes, target_planes, target_of = targets
    (query_bounds, query_positions), (target_bounds, target_positions) = asked, offered
    windows = np.zeros((4, largest + BLOCK), np.uint64)
    for seed in range(N_SEEDS):
        first, size = target_bounds[seed], target_bounds[seed + 1] - target_bounds[seed]
        for other in range(size):
            window = _window(target_planes, target_positions[first + other])
            for bit in range(4):
                windows[bit, other] = window[bit]
        for place in range(query_bounds[seed], query_bounds[seed + 1] if size else 0):
            here, n_passed = query_positions[place], 0
            window = _window(query_planes, here)
            rare = window[3] | window[2] & (window[1] | window[0])  # the classes from 5 on
            for block in range(0, size, BLOCK):
                least, passed = LEAST_MATCHES + n_passed // STRICTER_AFTER, 0
                for lane in range(BLOCK):
                    matches = _matches(window, windows, block + lane)
                    passed |= (count_bits(matches) + count_bits(matches & rare) >= least) << lane
                passed &= (1 << min(BLOCK, size - block)) - 1
                while passed:
                    other = block + count_bits(~passed & passed - 1)
                    passed, n_passed = passed & passed - 1, n_passed + 1
                    matches = _matches(window, windows, other)
                    if seed % ALWAYS_EXTENDED and _follows_a_seed(matches, shape):
                        continue
                    there = target_positions[first + other]
                    score = _extend(query_codes, here, target_codes, there)
                    if score >= LEAST_SCORE:
                        query, target = query_of[here // SPACER], target_of[there // SPACER]
                        _record(table, query, target, score, here - there)


@numba.njit(cache=True)
def _window(planes: Words, position: int) -> Window:
    """Give the classes around a position, as a word for each of their bits."""
    row, low = (position - BEFORE) >> 6, np.uint64((position - BEFORE) & 63)
    high, one = np.uint64(63) - low, np.uint64(1)  # two shifts, as one of 64 places is undefined
    return (
        planes[row, 0] >> low | planes[row + 1, 0] << high << one,
        planes[row, 1] >> low | planes[row + 1, 1] << high << one,
        planes[row, 2] >> low | planes[row + 1, 2] << high << one,
        planes[row, 3] >> low | planes[row + 1, 3] << high << one,
    )


@numba.njit(cache=True)
def _matches(window: Window, windows: Words, other: int) -> np.uint64:
    """Set a bit for each place where the two windows have the same class."""
    (a, b, c, d), at = window, np.uint64(other)
    differing = a ^ windows[0, at] | b ^ windows[1, at] | c ^ windows[2, at] | d ^ windows[3, at]
    return ~(differing | a & b & c & d)


@numba.njit(cache=True)
def _follows_a_seed(matches: np.uint64, shape: int) -> bool:
    """Whether a seed just before this one leads to the same stretch."""
    starts = np.uint64(0xFF << BEFORE - 8)
    for place in range(SHAPES.shape[1]):
        starts &= matches >> np.uint64(SHAPES[shape, place])
    return starts != 0


@numba.njit(cache=True)
def _extend(query: Codes, here: int, target: Codes, there: int) -> int:
    """Score the best ungapped stretch through a seed."""
    left = right = best_left = best_right = 0
    for step in range(REACH):
        ahead, behind = MIDDLE + step, MIDDLE - 1 - step
        right += BLOSUM62[query[np.uint64(here + ahead)], target[np.uint64(there + ahead)]]
        left += BLOSUM62[query[np.uint64(here + behind)], target[np.uint64(there + behind)]]
        best_left, best_right = max(best_left, left), max(best_right, right)
    return best_left + best_right


@numba.njit(cache=True)
def _record(table: Integers, query: int, target: int, score: int, diagonal: int) -> None:
    slot = first = target % N_SETS * SET_SIZE
    for other in range(first, first + SET_SIZE):
        if table[query, other, TARGET] == target and table[query, other, SCORE]:
            slot = other
            break
        if table[query, other, SCORE] < table[query, slot, SCORE]:
            slot = other
    else:
        if score <= table[query, slot, SCORE]:
            return
        table[query, slot, TARGET] = target
        table[query, slot, LOWEST] = table[query, slot, HIGHEST] = diagonal
    if score > table[query, slot, SCORE]:
        table[query, slot, SCORE], table[query, slot, DIAGONAL] = score, diagonal
    table[query, slot, LOWEST] = min(table[query, slot, LOWEST], diagonal)
    table[query, slot, HIGHEST] = max(table[query, slot, HIGHEST], diagonal)
