"""Smith-Waterman alignment within a band of diagonals, a vector of cells at a time."""

import numba
import numpy as np
from numpy.typing import NDArray

from propagene.engine.features.homology import simd
from propagene.engine.features.homology.sequences import BLOSUM62, UNKNOWN, Codes
from propagene.engine.features.homology.simd import N_LANES
from propagene.engine.linalg.matrices import Dense, Rows

type Scores = NDArray[np.int16]

GAP_OPEN = 11  # a gap of n residues costs 11 + n
WIDEST_BAND = 1024
HIGHEST_SCORE = 30_000  # what 16 bits leave room for: some 5,500 identical residues
COMPOSITION_REACH = 20
# The residues' frequencies in Swiss-Prot, in percent and in the alphabet's order.
BACKGROUND = np.array([8, 1, 5, 7, 4, 7, 2, 6, 6, 10, 2, 4, 5, 4, 6, 7, 5, 7, 1, 3, 0]) / 100
EXPECTED_SCORE = BLOSUM62 @ BACKGROUND
RAMP = np.arange(WIDEST_BAND, dtype=np.int16)


@numba.njit(cache=True, nogil=True)
def align(
    query_codes: Codes, target_codes: Codes, pairs: Rows, least_scores: Dense, found: Dense
) -> None:
    """Write each pair's score into ``found``, and its identity if it reaches the least score.

    A row of ``pairs`` holds the query's start and length, the target's, the band's lowest diagonal
    and its width, which is a multiple of ``N_LANES``. A query's rows should be adjacent.
    """
    profile, cells = np.empty(0, np.int16), np.empty(0, np.int16)
    for pair in range(len(pairs)):
        query = query_codes[pairs[pair, 0] : pairs[pair, 0] + pairs[pair, 1]]
        if pair == 0 or pairs[pair, 0] != pairs[pair - 1, 0]:
            profile = _profile(query)
        lowest, width = pairs[pair, 4], pairs[pair, 5]
        first, end = max(0, -lowest - width + 1), min(pairs[pair, 3], len(query) - lowest)
        target = target_codes[pairs[pair, 2] + first : pairs[pair, 2] + end]
        if len(cells) < (len(target) + 1) * width:
            cells = np.empty(2 * (len(target) + 1) * width, np.int16)
        score = _fill(profile, target, lowest + first, width, cells)
        found[pair, 0] = score
        if score >= least_scores[pair]:
            found[pair, 1] = _identity(query, profile, target, lowest + first, width, cells, score)


@numba.njit(cache=True)
def _profile(query: Codes) -> Scores:
    """Score each residue type along the query, with a margin on both sides; flat, type by type.

    A position loses what its surroundings' composition would score by chance, so that coiled
    coils and the like do not match each other.
    """
    stride = len(query) + 2 * WIDEST_BAND
    profile = np.full(len(BLOSUM62) * stride, -100, np.int16)
    for position, residue in enumerate(query):
        excess = 0.0
        start = max(0, position - COMPOSITION_REACH)
        for near in range(start, min(len(query), position + COMPOSITION_REACH + 1)):
            if near != position and query[near] != UNKNOWN:
                excess += BLOSUM62[residue, query[near]] - EXPECTED_SCORE[residue]
        bias = round(excess / (2 * COMPOSITION_REACH))
        for other in range(len(BLOSUM62)):
            profile[other * stride + WIDEST_BAND + position] = BLOSUM62[residue, other] - bias
    return profile


@numba.njit(cache=True)
def _fill(profile: Scores, target: Codes, lowest: int, width: int, cells: Scores) -> int:
    """Fill a row of cells for each target residue, with a column for each diagonal."""
    stride = len(profile) // len(BLOSUM62)
    zero, one, opening = simd.broadcast(0), simd.broadcast(1), simd.broadcast(GAP_OPEN)
    best, highest = zero, simd.broadcast(HIGHEST_SCORE)
    gaps = np.zeros(width + N_LANES, np.int16)  # the best scores that skip this target residue
    for column in range(0, width, N_LANES):
        simd.store(cells, column, zero)
    for row in range(len(target)):
        scores, carried = target[row] * stride + WIDEST_BAND + lowest + row, zero
        for column in range(0, width, N_LANES):
            above = row * width + column
            cell = simd.add(simd.load(cells, above), simd.load(profile, scores + column))
            gap = simd.shift(simd.load(gaps, column), simd.load(gaps, column + N_LANES))
            cell = simd.maximum(simd.maximum(cell, zero), gap)
            cell = simd.minimum(cell, highest)
            best = simd.maximum(best, cell)
            # A gap along the row costs one a column, so the best is a running maximum on a ramp.
            ramp = simd.load(RAMP, column)
            running = simd.maximum(simd.running_maximum(simd.add(cell, ramp)), carried)
            carried = simd.broadcast(simd.last(running))
            cell = simd.maximum(cell, simd.subtract(running, simd.add(ramp, opening)))
            simd.store(cells, above + width, cell)
            gap = simd.maximum(gap, simd.subtract(cell, opening))
            simd.store(gaps, column, simd.subtract(gap, one))
    return simd.last(simd.running_maximum(best))


@numba.njit(cache=True)
def _identity(
    query: Codes, profile: Scores, target: Codes, lowest: int, width: int, cells: Scores, score: int
) -> float:
    """Trace the best alignment back, and give the share of its columns that are identical."""
    stride, place = len(profile) // len(BLOSUM62), 0
    while simd.last(simd.running_maximum(simd.load(cells, place))) < score:
        place += N_LANES
    while cells[place] < score:
        place += 1
    row, column = place // width - 1, place % width
    n_identical = n_columns = 0
    while cells[place] > 0:
        position = lowest + row + column
        matched = cells[place - width] + profile[target[row] * stride + WIDEST_BAND + position]
        if matched >= cells[place]:
            n_identical += query[position] == target[row]
            length, row = 1, row - 1
        else:
            for length in range(1, width):
                opened = cells[place] + GAP_OPEN + length
                if length <= column and cells[place - length] >= opened:
                    column -= length
                    break
                is_inside = length <= row and column + length < width
                if is_inside and cells[place - length * (width - 1)] >= opened:
                    row, column = row - length, column + length
                    break
        n_columns += length
        place = (row + 1) * width + column
    return n_identical / n_columns
