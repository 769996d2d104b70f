"""Embedding sequences with a protein language model."""

import logging
import os
import random

import numpy as np
import pandas as pd

from propagene.data.dataset import Dataset
from propagene.engine.extras import require_extra
from propagene.errors import InputError
from propagene.files import StrPath
from propagene.progress import track
from propagene.workflow.embedding_cache import EmbeddingCache, open_cache
from propagene.workflow.inputs import Data, dataset_of

logger = logging.getLogger(__name__)


def embed(
    data: Data, *, model: StrPath = "facebook/esm2_t6_8M_UR50D", with_reference: bool = False
) -> pd.DataFrame:
    """Embed every protein that has a sequence. From a database, the result is stored there too.

    Vectors are cached by model and sequence, so a repeated or stopped run computes only the rest.
    A sequence of over 1,022 residues is embedded in pieces, and averaged over all its residues.
    The model runs on a GPU if PyTorch sees one.

    Parameters
    ----------
    data
        A dataset or a database.
    model
        An ESM-2 model's Hugging Face name, or its folder. Computing needs the ``deep`` extra.
        Larger ones are ``facebook/esm2_t12_35M_UR50D`` and ``facebook/esm2_t30_150M_UR50D``.
    with_reference
        Embed the reference's proteins too, so that the transfer reaches those that have no hit.

    Returns
    -------
    pandas.DataFrame
        One float32 row per protein, indexed by id, as ``Dataset.embeddings`` is. The reference's
        rows come last. :func:`read` takes the whole table as ``embeddings``.

    References
    ----------
    Lin et al., Science 379:1123 (2023).

    Examples
    --------
    The first use downloads the model.

    >>> propagene.embed(dataset).shape  # doctest: +SKIP
    (300, 320)
    """
    dataset, name = dataset_of(data), os.fspath(model)
    own = _sequences(dataset.proteins)
    if own.empty:
        raise InputError("embed needs sequences. Give ``sequences`` too.")
    theirs = _sequences(dataset.reference.proteins).drop(dataset.ids, errors="ignore")
    if with_reference and theirs.empty:
        raise InputError("``with_reference`` needs a ``reference`` that has sequences.")
    sequences = pd.concat([own, theirs]) if with_reference else own
    with open_cache(name) as cache:
        missing = [sequence for sequence in sequences.unique() if cache.get(sequence) is None]
        if missing:
            _compute(name, missing, cache)
        vectors = np.array([cache.get(sequence) for sequence in sequences])
    table = pd.DataFrame(vectors, sequences.index)
    logger.info(
        "Embedded %s proteins (%s sequences computed now); %s have no sequence.",
        *(f"{n:,}" for n in (len(table), len(missing), len(dataset.ids) - len(own))),
    )
    if not isinstance(data, Dataset):
        from propagene.queries.derived import store_embeddings

        stored = dataset.reference.embeddings
        is_stale = not with_reference and len(stored) and stored.shape[1] != table.shape[1]
        if is_stale:
            logger.warning("The reference's embeddings are of another model, and are deleted.")
        of_reference = table.iloc[len(own) :] if with_reference or is_stale else None
        store_embeddings(data, table.iloc[: len(own)], of_reference)
        logger.info("Stored in the database, where ensemble uses them.")
    return table


def _sequences(proteins: pd.DataFrame) -> pd.Series:
    sequences = proteins.set_index("id")["sequence"].str.upper().str.rstrip("*")
    return sequences[sequences != ""].rename_axis("protein")


def _compute(name: str, sequences: list[str], cache: EmbeddingCache) -> None:
    require_extra("embed", "torch", "transformers")
    from propagene.engine.features.esm import LanguageModel, batches

    model = LanguageModel(name)
    logger.info("Running %s on %s.", name, model.device)
    parts = list(batches(sorted(sequences, key=len), model.batch_residues))
    random.Random(0).shuffle(parts)  # longer sequences take longer, which would skew the time left
    for batch in track(parts, "Embedding sequences"):
        cache.add(batch, model.embed(batch))
