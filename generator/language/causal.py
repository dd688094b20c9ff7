"""Loads a pretrained causal language model, for guiding, reranking and scoring alike."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from glob import glob
from importlib import import_module
from threading import Lock
from typing import Any

from verseloom.corpora.errors import InputError, NeedsExtra
from verseloom.corpora.progress import Report, silent
from verseloom.language.hub import download, first_line

Name = str | os.PathLike[str]
_TOKENIZER_FILES = ["*.json", "merges.txt", "vocab.txt", "*.model", "*.jinja"]
_WEIGHT_FILES = ("model*.safetensors", "pytorch_model*.bin")
"""Patterns for a model's weights. The first that matches any file is used."""
_WORKING_ROOM = 1.25
"""The memory that a model needs, as a multiple of its weights."""
_GIGABYTE = 1e9
_loaded: dict[str, "CausalModel"] = {}
"""The models that were loaded last. Two are kept: a guide, and one to rerank with."""


def load(name_or_folder: Name, report: Report = silent) -> "CausalModel":
    """A model from the Hugging Face hub or a folder. Code that comes with a model is never run."""
    name = os.path.expanduser(name_or_folder)
    is_folder = os.path.isdir(name)
    if not is_folder and (name.startswith(".") or os.path.isabs(name)):
        raise InputError(f"There is no folder {name!r} to load a model from.")
    key = f"{os.path.abspath(name)} {_last_change(name)}" if is_folder else name
    model = _loaded.pop(key, None)
    for old in list(_loaded)[:-1]:
        del _loaded[old]
    _loaded[key] = model or CausalModel(name, report)
    return _loaded[key]


def _last_change(folder: str) -> int:
    return max([file.stat().st_mtime_ns for file in os.scandir(folder) if file.is_file()], default=0)


class CausalModel:
    def __init__(self, name: str, report: Report) -> None:
        self.name = name
        self._lock = Lock()
        report(f"Loading {name}")
        try:
            self.torch, self.transformers, self._psutil = map(
                import_module, ("torch", "transformers", "psutil")
            )
        except ImportError as error:
            raise NeedsExtra.to("use a pretrained model", "neural") from error
        self.device = self.torch.accelerator.current_accelerator(True) or self.torch.device("cpu")
        is_folder, causal = os.path.isdir(name), self.transformers.AutoModelForCausalLM
        folder = name if is_folder else download(name, ["config.json"], report)
        with self._loading():
            config = self.transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
            # A model such as BERT would load too, and then see each token that it is meant to predict.
            if any(kind.endswith("ForMaskedLM") for kind in config.architectures or ()):
                raise ValueError("it is a masked model, which does not read from left to right")
            with self.torch.device("meta"):
                self.size: int = causal.from_config(config, trust_remote_code=False).num_parameters()
        dtype = self._dtype(config)
        self._check_memory(self.size * dtype.itemsize * _WORKING_ROOM)
        for pattern in () if is_folder else _WEIGHT_FILES:
            if glob(pattern, root_dir=(folder := download(name, [pattern, *_TOKENIZER_FILES], report))):
                break
        report(f"Loading {name}")
        with self._loading():
            self.tokenizer = self.transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
            network, found = causal.from_pretrained(
                folder, trust_remote_code=False, dtype=dtype, output_loading_info=True
            )
            if found["missing_keys"]:
                raise ValueError("some of its weights are missing, and would be left to chance")
            if not self.encode(["a"])[0]:
                raise ValueError("its tokenizer is missing")
            self.network = network.to(self.device).eval()
        starts = (self.tokenizer.bos_token_id, self.tokenizer.eos_token_id)
        if (start := next((each for each in starts if each is not None), None)) is None:
            raise InputError(
                f"The model {name!r} has no start token, so it cannot score a text's first word."
            )
        self.start: int = start
        limits = [getattr(config, key, None) for key in ("max_position_embeddings", "sliding_window")]
        self.window: int = min(filter(None, limits), default=1 << 30)
        """The most pieces that it can see at once."""

    def encode(self, texts: list[str]) -> list[list[int]]:
        """Each text's pieces. A user's text stays text, even where it spells one of the model's markers."""
        options = {"add_special_tokens": False, "split_special_tokens": True, "verbose": False}
        texts = [text.encode(errors="replace").decode() for text in texts]  # It refuses lone surrogates.
        return list(self.tokenizer(texts, **options)["input_ids"]) if texts else []

    @contextmanager
    def running(self) -> Iterator[None]:
        """Hold the model for this thread alone, since a guide swaps its last layer while it runs."""
        try:
            with self._lock, self.torch.inference_mode():
                yield
        except (MemoryError, RuntimeError) as error:
            if not isinstance(error, MemoryError) and "memory" not in str(error):
                raise
            raise InputError(
                f"The model {self.name!r} ran out of memory. Use a smaller model or a smaller beam."
            ) from error

    @contextmanager
    def _loading(self) -> Iterator[None]:
        """Silence the library's bars and warnings, and turn any error into a one-line `InputError`."""
        logging = self.transformers.logging
        verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        try:
            yield
        except Exception as error:  # The file formats and the model classes share no base class.
            raise InputError(
                f"Cannot load the model {self.name!r}: {first_line(error)}. "
                "Name a causal language model such as HuggingFaceTB/SmolLM2-135M, or a folder that holds one."
            ) from error
        finally:
            logging.set_verbosity(verbosity)
            if had_bars:
                logging.enable_progress_bar()

    def _dtype(self, config: Any) -> Any:
        """The type of number that the model was saved in, or float32 if this processor lacks that."""
        torch = self.torch
        is_native = self.device.type != "cpu" or (
            config.dtype == torch.bfloat16
            and any(torch.cpu.get_capabilities().get(key) for key in ("avx512_bf16", "amx_bf16", "bf16"))
        )
        return config.dtype if config.dtype and is_native else torch.float32

    def _check_memory(self, needed: float) -> None:
        """Refuse a model that would not fit, before it is downloaded. The system might kill the process."""
        if self.device.type == "cuda":
            free = self.torch.cuda.mem_get_info()[0]
        else:
            free = self._psutil.virtual_memory().available
        if needed > free:
            raise InputError(
                f"The model {self.name!r} needs about {needed / _GIGABYTE:.1f} GB of memory, and "
                f"{free / _GIGABYTE:.1f} GB is free. Close other programs, or name a smaller model."
            )
