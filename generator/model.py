"""The public face of a corpus: build one, save it, ask it for probabilities, and have it write."""

import os
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from verseloom.corpora.corpus import Corpus
from verseloom.corpora.errors import InputError
from verseloom.corpora.progress import Progress
from verseloom.corpora.sources import Source, Spec, read_sources, sample
from verseloom.corpora.summary import Summary, summaries
from verseloom.corpora.turns import takes_turns
from verseloom.index.indexed import IndexedCorpus
from verseloom.poem import Poem
from verseloom.request import FormName, Request, Rule
from verseloom.storage.gather import add, gather
from verseloom.writing.batch import checked_count, run
from verseloom.writing.material import Material
from verseloom.writing.weights import saved_weights, weigh

if TYPE_CHECKING:
    from verseloom.language.find import Found
    from verseloom.language.model import LanguageModel
    from verseloom.revising.reviser import Reviser


@takes_turns
class Model(Material):
    """An n-gram model of every order at once."""

    @classmethod
    def from_files(
        cls,
        *sources: Spec,
        weights: Sequence[float] | None = None,
        tokens: str | None = None,
        unit: str = "auto",
        encoding: str | None = None,
        progress: Progress = None,
    ) -> "Model":
        """Learn from files, folders, saved models, "-" (standard input), "nltk:…" and "gutenberg:…"."""
        if not all(isinstance(source, str | os.PathLike) for source in sources):
            raise InputError("Give each source as an argument of its own: from_files(*paths).")
        gathered = gather(sources, unit, encoding, progress)
        inner = [saved_weights(settings.get("weights")) for settings in gathered.group_settings]
        kind = tokens or str(gathered.settings.get("tokens", "word"))
        return cls(gathered.index, kind, weigh(gathered.group_sources, weights, inner))

    @classmethod
    def from_text(
        cls, *texts: str, weights: Sequence[float] | None = None, tokens: str = "word", unit: str = "auto"
    ) -> "Model":
        """Learn from strings. In spans they are called "text", "text 2" and so on."""
        corpus = Corpus.from_sources(_named(texts, 0), unit)
        return cls(IndexedCorpus(corpus), tokens, weigh(range(len(texts)), weights, [()] * len(texts)))

    @classmethod
    def sample(cls, tokens: str = "word", unit: str = "auto") -> "Model":
        """Learn from the bundled, model-written verse."""
        return cls(IndexedCorpus(Corpus.from_sources([sample()], unit)), tokens)

    def with_text(self, *texts: str, weight: float | None = None, unit: str = "auto") -> "Model":
        """A new model, as if built from the old text and this. Against `weight`, the old weighs 1."""
        return self._with(_named(texts, len(self.corpus.source_names)), weight, unit)

    def with_files(
        self, *paths: Spec, weight: float | None = None, unit: str = "auto", encoding: str | None = None
    ) -> "Model":
        return self._with(read_sources(paths, encoding), weight, unit)

    def write(self, form: FormName = "sentence", *rules: Rule, **options: Any) -> Poem:
        """One new text. A rule is a constraint or a function of the text; `Request` lists the options.

        Raises `Impossible` or `TimedOut` if none is found.
        """
        return next(run(self, form, rules, Request(**options), 1))

    def stream(self, form: FormName = "sentence", *rules: Rule, **options: Any) -> Iterator[Poem]:
        """New texts, written as they are asked for and all different. It ends when there are no more."""
        return run(self, form, rules, Request(**options), None)

    def write_many(
        self, count: int, form: FormName = "sentence", *rules: Rule, **options: Any
    ) -> Iterator[Poem]:
        """As `stream`, but `count` texts. If there are fewer, it raises an error after the last."""
        return run(self, form, rules, Request(**options), checked_count(count))

    def revise(
        self,
        form: FormName,
        draft: str | Poem,
        *rules: Rule,
        keep: str | Sequence[str] = (),
        keep_lines: int | Collection[int] = (),
        **options: Any,
    ) -> Poem:
        """The draft written again, but for some phrases and lines (from 1)."""
        return next(self.reviser(form, draft, *rules, **options).revisions(keep, keep_lines, count=1))

    def reviser(self, form: FormName, draft: str | Poem, *rules: Rule, **options: Any) -> "Reviser":
        """For more revisions, for alternatives to a word or a line, and to complete a draft."""
        from verseloom.revising.reviser import Reviser

        return Reviser(self, form, str(draft), *rules, **options)

    def language(
        self, order: int | str = "auto", smoothing: str = "kneser-ney", k: float = 1
    ) -> "LanguageModel":
        """The probabilities at one order: `next`, `before`, `fill`, `score`, `rank` and `perplexity`."""
        from verseloom.language.model import LanguageModel

        return LanguageModel(self.index, order, smoothing, k, self.splitter, self.shares)

    def find(self, phrase: str, limit: int | None = None) -> "Found":
        """The count and concordance of a phrase, in which ___ stands for any word."""
        from verseloom.language.find import find

        return find(self.words, phrase, limit)

    def summaries(self) -> list[Summary]:
        """For each source, how it was read and what was set aside."""
        return summaries(self.words.corpus)

    def _with(self, sources: Sequence[Source], weight: float | None, unit: str) -> "Model":
        firsts = [0, len(self.corpus.source_names)]
        weights = weigh(firsts, None if weight is None else [1, weight], [self.weights, ()])
        return Model(add(self.words, sources, unit), self.tokens, weights)


def _named(texts: Sequence[str], before: int) -> list[Source]:
    if not all(isinstance(text, str) for text in texts):
        raise InputError("Give each text as a string of its own.")
    return [
        Source(f"text {number}" if number > 1 else "text", text)
        for number, text in enumerate(texts, before + 1)
    ]
