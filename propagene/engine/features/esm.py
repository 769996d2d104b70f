"""Mean residue embeddings from an ESM-2 protein language model."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import ceil

import numpy as np
import torch
from transformers import AutoConfig, AutoTokenizer, EsmForMaskedLM

from propagene.engine.linalg.matrices import Dense
from propagene.errors import InputError, TooLargeError

MAX_RESIDUES = 1022  # the longest that ESM-2 was trained on
BATCH_RESIDUES = 1024  # more would only leave a CPU's cache
GPU_BATCH_RESIDUES = 32_768


def best_device() -> str:
    """Name the GPU if PyTorch sees one, and else the CPU."""
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


class LanguageModel:
    """An ESM model, by its Hugging Face name or its folder, on the best device."""

    def __init__(self, name: str) -> None:
        try:
            kind = AutoConfig.from_pretrained(name, trust_remote_code=False).model_type
            if kind != "esm":
                raise ValueError(f"It is of type {kind}, not esm.")
            self.tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            self.encoder = EsmForMaskedLM.from_pretrained(name, dtype=torch.float32).esm.eval()
        except (OSError, ValueError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise InputError(
                f"Cannot load the model {name!r}; give an ESM-2 model's Hugging Face name or "
                f"folder. {cause}"
            ) from error
        self.tokens = np.array(self.tokenizer.convert_tokens_to_ids([*map(chr, range(128))]))
        self.device = best_device()
        self.batch_residues = BATCH_RESIDUES if self.device == "cpu" else GPU_BATCH_RESIDUES
        with _within_memory():
            self.encoder.to(self.device)

    def embed(self, sequences: list[str]) -> Dense:
        """Average the last layer over each sequence's residues, a window at a time."""
        owners, texts = zip(
            *((at, window) for at, whole in enumerate(sequences) for window in windows(whole)),
            strict=True,
        )
        totals = np.zeros((len(sequences), self.encoder.config.hidden_size), np.float32)
        with _within_memory():
            sums = [self._sums(batch) for batch in batches(texts, self.batch_residues)]
        np.add.at(totals, list(owners), np.concatenate(sums))
        return totals / np.array([[len(sequence)] for sequence in sequences], np.float32)

    def _sums(self, texts: list[str]) -> Dense:
        lengths = np.array([len(text) for text in texts])[:, None]
        places = np.arange(lengths.max() + 2)
        is_residue = (places > 0) & (places <= lengths)
        # The tokenizer itself would take longer than a GPU does.
        tokens = np.where(
            places == lengths + 1, self.tokenizer.eos_token_id, self.tokenizer.pad_token_id
        )
        tokens[:, 0] = self.tokenizer.cls_token_id
        tokens[is_residue] = self.tokens[list("".join(texts).encode("ascii", "replace"))]
        tokens, attended, summed = (
            torch.from_numpy(array).to(self.device)
            for array in (tokens, places <= lengths + 1, is_residue)
        )
        # ESM-2 was trained in half precision.
        with torch.inference_mode(), torch.autocast("cuda", enabled=self.device == "cuda"):
            states = self.encoder(tokens, attended).last_hidden_state
            return (states.float() * summed[..., None]).sum(1).cpu().numpy()


@contextmanager
def _within_memory() -> Iterator[None]:
    try:
        yield
    except torch.OutOfMemoryError as error:
        raise TooLargeError(
            "The GPU's memory is full. Choose a smaller ``model``, or hide the GPU with "
            "CUDA_VISIBLE_DEVICES= to use the CPU. Finished sequences are kept."
        ) from error


def windows(sequence: str) -> list[str]:
    """Cut a sequence into the fewest pieces, of nearly equal length, that the model can take."""
    size = ceil(len(sequence) / ceil(len(sequence) / MAX_RESIDUES))
    return [sequence[start : start + size] for start in range(0, len(sequence), size)]


def batches(sequences: Iterable[str], n_residues: int) -> Iterator[list[str]]:
    """Group neighbouring sequences, up to ``n_residues`` with padding; sort them first."""
    batch: list[str] = []
    for sequence in sequences:
        if batch and max(map(len, [*batch, sequence])) * (len(batch) + 1) > n_residues:
            yield batch
            batch = []
        batch.append(sequence)
    yield batch
