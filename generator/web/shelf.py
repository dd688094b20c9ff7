"""The texts that the page can draw on, and the model of those that a draft chose."""

import hashlib
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain, count
from pathlib import Path
from weakref import WeakKeyDictionary

from verseloom.corpora.corpus import UNITS, Corpus
from verseloom.corpora.errors import InputError
from verseloom.corpora.originals import Original
from verseloom.corpora.progress import Report
from verseloom.corpora.source import SECTION_MARK, Source
from verseloom.corpora.sources import sample
from verseloom.corpora.words import WORD
from verseloom.index.indexed import IndexedCorpus
from verseloom.model import Model
from verseloom.revising.revision import Origin
from verseloom.web.draft import Citation, Share
from verseloom.web.fields import weight_of
from verseloom.web.records import Record, check_stamp, listed, optional, required, stamp
from verseloom.web.store import Folder
from verseloom.writing.weights import weigh

MOST_BYTES = 200_000_000
"""The most that all the added texts may hold together."""
_LINES_AROUND = 2
_LONGEST_LINE = 5000
_SAMPLE = "sample"
_DIGESTS: WeakKeyDictionary[Original, str] = WeakKeyDictionary()


@dataclass(frozen=True)
class Text:
    name: str
    originals: Sequence[Original]
    files: tuple[str, ...] = ()
    """The ids of the files that hold it. It has none unless it was added through the page."""
    model: Model | None = None
    """For the command line's corpus, which comes ready built."""

    @property
    def size(self) -> int:
        return sum(original.size for original in self.originals)


class Shelf:
    """A text that was added is known by its content. The sample and the command line's corpus may change."""

    def __init__(self, folder: Path, given: tuple[str, Model] | None = None) -> None:
        """`given` is the command line's corpus, with a name for it."""
        self._folder = Folder(folder, lambda record: (check_stamp(record, "text"), _source(record)))
        self._lock = threading.Lock()
        self._built: tuple[object, Model] | None = None
        self._texts = {_SAMPLE: _text(sample())}
        self.first = Share(_SAMPLE, _SAMPLE)
        """What a new draft draws on."""
        if given:
            self.first = Share(f"given:{given[0]}", self._unused(given[0]))
            self._texts[f"given:{given[0]}"] = Text(
                self.first.name, given[1].words.corpus.originals, model=given[1]
            )
        self._once_named = {text.name: id_ for id_, text in self._texts.items()}
        stored, self.warnings = self._folder.load()
        for receipt, (version, source) in stored.items():
            id_ = self._take(source, receipt.id)
            if version == 1:
                self._once_named[source.name] = id_

    def listing(self) -> list[Record]:
        return [
            {"id": id_, "name": text.name, "bytes": text.size, "removable": bool(text.files)}
            for id_, text in self._texts.items()
        ]

    def once_named(self, name: str) -> str | None:
        """The id of the text that a draft of format 1 means by this name. It is never one added since."""
        return self._once_named.get(name)

    def once_cited(self, name: str) -> str | None:
        """The id of the source that a draft of format 1 cites by this name, or None if it is gone."""
        texts = [text for id_ in self._once_named.values() if (text := self._texts.get(id_))]
        original = next((each for text in texts for each in text.originals if each.name == name), None)
        return _digest(original) if original else self.once_named(name)

    def add(self, source: Source) -> Share:
        if not WORD.search(source.text):
            raise InputError(f"There are no words in {source.name}.")
        with self._lock:
            text = _text(source)
            if (id_ := _digest(text.originals[0])) not in self._texts:
                if text.size + sum(each.size for each in self._texts.values() if each.files) > MOST_BYTES:
                    raise InputError(
                        f"The workbench holds at most {MOST_BYTES:,} bytes of text. Remove some."
                    )
                source = replace(source, name=self._unused(source.name))
                self._take(source, self._folder.save(_record(source)).id)
            return Share(id_, self._texts[id_].name)

    def remove(self, id_: str) -> None:
        with self._lock:
            if (text := self._texts.get(id_)) and not text.files:
                raise InputError(f"{text.name} was not added here, so it cannot be removed.")
            for file in text.files if text else ():
                self._folder.remove(file)
            self._texts = {other: text for other, text in self._texts.items() if other != id_}

    def model(self, shares: Sequence[Share], report: Report) -> Model:
        """The model of these texts. If any has a weight, the others weigh 1. Otherwise length decides."""
        if not shares:
            raise InputError("Tick at least one text to write from.")
        texts, given = [*map(self._find, shares)], [*map(weight_of, shares)]
        if len(texts) == 1 and texts[0].model:
            return texts[0].model
        key = [(share.id, text.name) for share, text in zip(shares, texts, strict=True)]
        if not self._built or self._built[0] != key:
            self._built = key, _build(texts, report)
        inner = [text.model.weights if text.model else () for text in texts]
        firsts = [*accumulate((len(text.originals) for text in texts[:-1]), initial=0)]
        weights = weigh(
            firsts, [weight or 1 for weight in given] if any(given) or any(inner) else None, inner
        )
        if (model := self._built[1]).weights != weights:
            self._built = key, Model(model.words, model.tokens, weights)
        return self._built[1]

    def citer(self, shares: Sequence[Share]) -> Callable[[Origin], Citation | None]:
        """A function from an origin in what these texts' model wrote to its citation."""
        originals = {each.name: each for share in shares for each in self._find(share).originals}

        def cite(origin: Origin) -> Citation | None:
            name, line = origin
            return (
                Citation(name, line, _digest(originals[name]) if name in originals else None)
                if name
                else None
            )

        return cite

    def passage(self, cited: Citation) -> list[Record]:
        """The lines about one line of a source."""
        own = self._texts[cited.id].originals if cited.id in self._texts else ()
        named = [each for text in self._texts.values() for each in text.originals if each.name == cited.name]
        original = next((each for each in (*own, *named) if _digest(each) == cited.id), None)
        if not original or not cited.line:
            raise InputError(f"{cited.name}, as it was then, is no longer among the texts.")
        rows = original.source().text.split("\n")
        numbers = range(max(cited.line - _LINES_AROUND, 1), min(cited.line + _LINES_AROUND, len(rows)) + 1)
        return [{"line": n, "text": rows[n - 1].replace(SECTION_MARK, "")[:_LONGEST_LINE]} for n in numbers]

    def _take(self, source: Source, file: str) -> str:
        """Put a stored source on the shelf, and return its id. One text may be in two files."""
        text = _text(replace(source, name=self._unused(source.name)))
        text = self._texts.get(id_ := _digest(text.originals[0]), text)
        # A new dictionary, because other threads may be reading the old one.
        self._texts = self._texts | {id_: replace(text, files=(*text.files, file))}
        return id_

    def _find(self, share: Share) -> Text:
        if not (text := self._texts.get(share.id or "")):
            raise InputError(f"{share.name} is not among the texts. Add it again, or untick it.")
        return text

    def _unused(self, name: str) -> str:
        used = {each.name for text in self._texts.values() for each in text.originals}
        used.update(text.name for text in self._texts.values())
        return next(
            each for each in chain([name], (f"{name} ({number})" for number in count(2))) if each not in used
        )


def _text(source: Source) -> Text:
    return Text(source.name, [Original.of(source, source.unit)])


def _digest(original: Original) -> str:
    if original not in _DIGESTS:
        source = original.source()
        content = ascii([source.text, source.unit, source.headings])
        _DIGESTS[original] = hashlib.sha256(content.encode()).hexdigest()[:16]
    return _DIGESTS[original]


def _record(source: Source) -> Record:
    return stamp("text") | {
        "name": source.name,
        "text": source.text,
        "unit": source.unit,
        "read_as": source.format,
        "encoding": source.encoding,
        "headings": [{"line": line, "text": text} for line, text in source.headings],
    }


def _source(record: Record) -> Source:
    """Only the name and the text are required."""
    source = Source(
        required(record, "name", str),
        required(record, "text", str),
        optional(record, "unit", str) or "auto",
        optional(record, "read_as", str) or "text",
        optional(record, "encoding", str),
        tuple(_heading(each) for each in listed(record, "headings", dict)),
    )
    if source.unit not in UNITS:
        raise InputError(f'"unit" must be one of {", ".join(UNITS)}.')
    return source


def _heading(record: Record) -> tuple[int, str]:
    if not 0 < (line := required(record, "line", int)) <= MOST_BYTES:
        raise InputError(f"A heading cannot be on line {line}.")
    return line, required(record, "text", str)


def _build(texts: Sequence[Text], report: Report) -> Model:
    sources = (original.source() for text in texts for original in text.originals)
    corpus = Corpus.from_sources(sources, report=report)
    report(f"Indexing {len(corpus.tokens):,} tokens")
    return Model(IndexedCorpus(corpus), next((text.model.tokens for text in texts if text.model), "word"))
