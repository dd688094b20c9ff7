"""Scoring by a pretrained causal language model, to compare with counting and to rerank texts."""

import math
import os
from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Any, NamedTuple

from verseloom.corpora.errors import InputError, NeedsExtra
from verseloom.language.scores import Score

_TOKENS_AT_ONCE = 1024  # Each holds a score for the whole vocabulary, so this bounds the memory.


class _Window(NamedTuple):
    text: int
    ids: list[int]
    given: int
    """How many of the ids are only context."""


class NeuralScorer:
    """A model from the Hugging Face hub or a folder. Code that comes with a model is never run."""

    def __init__(self, name_or_folder: str | os.PathLike[str]) -> None:
        name = os.fspath(name_or_folder)
        if (name.startswith(".") or os.path.isabs(name)) and not os.path.isdir(name):
            raise InputError(f"There is no folder {name!r} to load a model from.")
        try:
            self._torch: Any = import_module("torch")
            transformers: Any = import_module("transformers")
        except ImportError as error:
            raise NeedsExtra.to("use a neural model", "neural") from error
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
            # A model such as BERT would load too, and then see each token that it is meant to predict.
            if any(kind.endswith("ForMaskedLM") for kind in config.architectures or ()):
                raise ValueError("it is a masked model")
            self._model = transformers.AutoModelForCausalLM.from_pretrained(name, trust_remote_code=False)
        except Exception as error:  # The hub, the file formats and the model classes share no base class.
            cause = (str(error).strip().splitlines() or [type(error).__name__])[0].rstrip(".")
            raise InputError(
                f"Cannot load the model {name!r}: {cause}. "
                "Name a causal language model such as distilbert/distilgpt2, or a folder that holds one."
            ) from error
        self._model.eval()
        starts = (self._tokenizer.bos_token_id, self._tokenizer.eos_token_id)
        self._start: list[int] = [start for start in starts if start is not None][:1]
        if not self._start:
            raise InputError(
                f"The model {name!r} has no start token, so it cannot score a text's first word."
            )
        self._window = min(getattr(config, "max_position_embeddings", None) or 1 << 30, _TOKENS_AT_ONCE)

    def score_many(self, texts: Sequence[str]) -> list[Score]:
        """Each text's score over the model's own tokens. No end marker is scored."""
        if isinstance(texts, str):
            raise InputError("Give a list of texts, not one string.")
        encode = self._tokenizer.encode
        encoded = [encode(text, add_special_tokens=False, verbose=False) for text in texts]
        if not all(encoded):
            raise InputError("An empty text cannot be scored.")
        windows = [window for number, ids in enumerate(encoded) for window in self._windows(number, ids)]
        surprisals: list[list[float]] = [[] for _ in texts]
        for window, bits in zip(windows, self._run_by_length(windows), strict=True):
            surprisals[window.text] += bits
        return [
            Score(text, [self._tokenizer.decode([number]) for number in ids], bits, [])
            for text, ids, bits in zip(texts, encoded, surprisals, strict=True)
        ]

    def surprisals(self, texts: Sequence[str]) -> list[list[float]]:
        """For each text, each token's surprisal in bits."""
        return [score.surprisals for score in self.score_many(texts)]

    def loss(self, texts: Sequence[str]) -> list[float]:
        """For each text, the mean nats per token. Lower is more fluent."""
        return [math.log(score.perplexity) for score in self.score_many(texts)]

    def _windows(self, text: int, ids: list[int]) -> Iterator[_Window]:
        """A text too long for the model is scored in windows that overlap by half."""
        ids, done = self._start + ids, 1
        while done < len(ids):
            first = max(done - self._window // 2, 0)
            yield _Window(text, ids[first : first + self._window], done - first)
            done = first + self._window

    def _run_by_length(self, windows: list[_Window]) -> list[list[float]]:
        """Windows of like length share a batch, so that little of it is padding."""
        waiting = sorted(range(len(windows)), key=lambda number: -len(windows[number].ids))
        bits: dict[int, list[float]] = {}
        while len(bits) < len(windows):
            size = _TOKENS_AT_ONCE // len(windows[waiting[len(bits)]].ids)
            batch = waiting[len(bits) : len(bits) + size]
            bits.update(zip(batch, self._run([windows[number] for number in batch]), strict=True))
        return [bits[number] for number in range(len(windows))]

    def _run(self, batch: list[_Window]) -> list[list[float]]:
        torch, width = self._torch, len(batch[0].ids)
        # Padding stands on the right, where a causal model never looks.
        ids = torch.tensor([window.ids + window.ids[-1:] * (width - len(window.ids)) for window in batch])
        with torch.inference_mode():
            logits = self._model(input_ids=ids, attention_mask=torch.ones_like(ids)).logits[:, :-1].float()
            nats = logits.logsumexp(-1) - logits.gather(-1, ids[:, 1:, None])[..., 0]
        rows = (nats / math.log(2)).tolist()
        return [row[window.given - 1 : len(window.ids) - 1] for row, window in zip(rows, batch, strict=True)]
