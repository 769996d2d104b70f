"""Time and memory with a reference that stands in for Swiss-Prot's part with experimental terms.

It holds four copies of the real reference. In each but the first, three residues in ten are
changed, and the organisms are new.
"""

import os
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
from Bio.SeqIO.FastaIO import SimpleFastaParser
from xopen import xopen

from benchmarks.timing import Measurement, measure_command
from tests.real_sets import arguments_for, inputs_of

N_COPIES, CHANGED = 4, 0.3


def write_copies(fasta: Path, gaf: Path, folder: Path) -> None:
    rng = np.random.default_rng(0)
    with xopen(fasta) as lines:
        records = [(title.split("|")[1], text) for title, text in SimpleFastaParser(lines)]
    rows = pd.read_table(gaf, header=None, skiprows=1, dtype=str, quoting=3)
    for copy in range(N_COPIES):
        taxon = f"{copy + 1}000{rows[12][0].removeprefix('taxon:')}"
        with (folder / f"{taxon}.fasta").open("w") as out:
            for accession, text in records:
                residues = np.frombuffer(text.encode(), np.uint8)
                is_changed = rng.random(len(text)) < CHANGED * (copy > 0)
                changed = np.where(is_changed, rng.permutation(residues), residues)
                out.write(f">{accession}x{copy} OX={taxon}\n{changed.tobytes().decode()}\n")
        copied = rows.copy()
        copied[1], copied[12] = rows[1] + f"x{copy}", f"taxon:{taxon}"
        copied.to_csv(folder / f"{taxon}.gaf", sep="\t", header=False, index=False, quoting=3)


def run(shared: Path) -> Iterator[Measurement]:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        (reference := Path("reference")).mkdir()
        for fasta in (shared / "data" / "reference").glob("*.fasta.gz"):
            write_copies(fasta, fasta.with_name(fasta.name.replace("fasta", "gaf")), reference)
        annotated = inputs_of("yeast", shared) | {"reference": reference}
        bare = {role: file for role, file in annotated.items() if role != "annotations"}
        runs = {"with no GAF": bare, "the same again": bare, "then with its GAF": annotated}
        with patch.dict(os.environ, PROPAGENE_CACHE=f"{folder}/cache"):
            for work, inputs in runs.items():
                words = ["predict", "--out", "out.tsv", *arguments_for(inputs)]
                yield measure_command(f"Yeast, {work}", *words)
