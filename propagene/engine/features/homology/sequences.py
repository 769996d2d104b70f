"""Many sequences as one array of residue codes, as the search reads them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numba
import numpy as np
import pandas as pd
from Bio.Align import substitution_matrices
from numpy.typing import NDArray

from propagene.engine.linalg.matrices import Rows

type Codes = NDArray[np.uint8]

ALPHABET = "ACDEFGHIKLMNPQRSTVWYX"
UNKNOWN = ALPHABET.index("X")
BLOSUM62 = np.array(substitution_matrices.load("BLOSUM62").select(ALPHABET), np.int8)
# Seeds treat the residues that readily replace each other as one letter; the last five are rare.
CLASSES = ("ILMV", "DEN", "KQR", "ST", "A", "FWY", "G", "P", "H", "C")
NO_CLASS = 15
SPACER = 64  # unknown residues between two sequences, so that no window reads both
LOW_COMPLEXITY_WINDOW, LOW_COMPLEXITY_VARIETY = 12, 4


@dataclass(frozen=True, eq=False)
class Sequences:
    """Encoded sequences, with X for a rare residue and for stretches of low complexity.

    Attributes
    ----------
    codes
        Places in ``ALPHABET``, with a spacer before and after each sequence.
    starts, lengths
        Where each sequence lies in ``codes``.
    """

    codes: Codes
    starts: Rows
    lengths: Rows

    @classmethod
    def encode(cls, sequences: pd.Series) -> Self:
        spacer = "X" * SPACER
        text = spacer.join(["", *sequences.tolist(), spacer]).encode("ascii", "replace").upper()
        table = bytes(ALPHABET.find(chr(byte)) % len(ALPHABET) for byte in range(256))
        codes = np.frombuffer(bytearray(text.translate(table)), np.uint8)
        lengths = sequences.str.len().to_numpy(np.intp)
        return cls(_masked(codes), np.cumsum(lengths + SPACER) - lengths, lengths)

    @cached_property
    def classes(self) -> Codes:
        """Each residue's place in ``CLASSES``."""
        of = {ALPHABET.index(r): n for n, residues in enumerate(CLASSES) for r in residues}
        table = bytes(of.get(code, NO_CLASS) for code in range(256))
        return np.frombuffer(self.codes.tobytes().translate(table), np.uint8)

    @cached_property
    def bit_planes(self) -> NDArray[np.uint64]:
        """The classes, 64 to a row, with a column for each of their four bits."""
        classes = self.classes[: len(self.classes) // 64 * 64]
        planes = [np.packbits(classes & 1 << bit, bitorder="little") for bit in range(4)]
        return np.column_stack([plane.view(np.uint64) for plane in planes])

    @cached_property
    def owners(self) -> NDArray[np.int32]:
        """The sequence that each run of ``SPACER`` codes holds a part of, if any."""
        ends = np.arange(SPACER - 1, len(self.codes), SPACER)
        return np.searchsorted(self.starts, ends, "right").astype(np.int32) - 1

    def self_scores(self) -> Rows:
        """Score each sequence against itself."""
        scores = BLOSUM62.diagonal().clip(0)[self.codes]
        return np.add.reduceat(scores, self.starts, dtype=np.intp)


@numba.njit(cache=True, nogil=True)
def _masked(codes: Codes) -> Codes:
    masked, counts, variety = codes.copy(), np.zeros(UNKNOWN + 1, np.int32), 0
    for end in range(len(codes)):
        counts[codes[end]] += 1
        variety += counts[codes[end]] == 1
        start = end - LOW_COMPLEXITY_WINDOW + 1
        if start >= 0:
            if variety <= LOW_COMPLEXITY_VARIETY and counts[UNKNOWN] == 0:
                masked[start : end + 1] = UNKNOWN
            counts[codes[start]] -= 1
            variety -= counts[codes[start]] == 0
    return masked
