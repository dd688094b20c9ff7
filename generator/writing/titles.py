"""A title is a phrase of the text itself, so it keeps the rules that hold for its words and letters."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from verseloom.constraints.avoid import Avoid
from verseloom.corpora import english
from verseloom.corpora.render import capitalize, render
from verseloom.corpora.tokenize import tokenize
from verseloom.corpora.tokens import Token
from verseloom.corpora.words import word_list, words
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.pauses import Pauses
from verseloom.poem import Poem
from verseloom.task import Task

_LINKS = word_list(
    """of in at on by under over after before without among beyond behind across upon between above against
    along beside beneath underneath inside near through"""
)
_WITHOUT_CAPITAL = word_list("a an the and or but nor of in at on by to for with from as")
_LETTERS = {english.NOUN: "n", english.ADJ: "a"}
_NOUN_PHRASE = re.compile(r"d?a{0,2}n{1,2}(?:ld?a?n)?")
"""A letter for each word: determiner, adjective, noun or link."""
_BY_LENGTH = (-3.0, 0.0, 0.5, 0.0, -1.0, -3.0)
"""What one word, two words and so on add to a title's score. No title is longer."""
_PHRASE, _CUT_PHRASE, _PER_TELLING_WORD, _RETURNS, _ON_TOPIC = 12.0, 8.0, 0.8, 1.5, 4.0
_TAKEN, _WHOLE_LINE, _OPENING = -30.0, -3.0, -2.0


class Titles:
    """Names the texts of one batch, each differently where its words allow."""

    def __init__(self, index: IndexedCorpus, task: Task) -> None:
        self._index, self._task = index, task
        self._given: set[str] = set()
        self._avoided = [each for each in task.constraints if isinstance(each, Avoid)]

    def titled(self, poem: Poem) -> Poem:
        spelt = self._index.commonest_spellings
        tokens = [spelt.get(token.word, token) for token in tokenize(" ".join(poem.lines))]
        uses, lines = Counter(token.word for token in tokens), [words(line) for line in poem.lines]
        is_english = english.is_english([token.word for token in tokens if token.word])

        def score(candidate: tuple[Sequence[Token], float]) -> float:
            phrase, worth = candidate
            said = [token.word for token in phrase]
            worth += _BY_LENGTH[len(phrase) - 1] + self._interest(phrase, uses)
            worth += _WHOLE_LINE * (said in lines) + _OPENING * (said == lines[0][: len(said)])
            return worth + _TAKEN * self._is_taken(" ".join(said))

        phrase, _ = max(self._phrases(tokens, is_english), key=score)
        self._given.add(" ".join(token.word for token in phrase))
        return replace(poem, title=self._printed(phrase, is_english))

    def _is_taken(self, title: str) -> bool:
        return title in self._given or any(title in avoided for avoided in self._avoided)

    def _phrases(self, tokens: Sequence[Token], is_english: bool) -> Iterator[tuple[Sequence[Token], float]]:
        """Each short run of words, and how well it stands alone."""
        pauses = self._index.derive(Pauses)
        for run in [list(run) for is_word, run in groupby(tokens, lambda each: bool(each.word)) if is_word]:
            shape = _shape(run) if is_english else ""
            for start, first in enumerate(run):
                for stop, last in enumerate(run[start : start + len(_BY_LENGTH)], start + 1):
                    worth = pauses.opening[first.id] * (start > 0 and first.id >= 0) / 2
                    worth += pauses.closing[last.id] * (last.id >= 0) / 2
                    if _NOUN_PHRASE.fullmatch(shape, start, stop):
                        is_cut = shape[stop : stop + 1] == "n" or shape[start - 1 : start] in ("a", "n")
                        is_cut |= any(each.word == "of" for each in run[stop : stop + 1])
                        worth += _CUT_PHRASE if is_cut else _PHRASE
                    yield run[start:stop], worth

    def _interest(self, phrase: Sequence[Token], uses: Counter[str]) -> float:
        """A reward for a rare word, for one that the text repeats, and for one of its topic."""
        index = self._index
        telling = [token for token in phrase if token.id < 0 or index.is_telling[token.id]]
        return float(
            max([index.surprise[token.id] for token in phrase if token.id >= 0], default=0) / 2
            + _PER_TELLING_WORD * len(telling)
            + _RETURNS * any(uses[token.word] > 1 for token in telling)
            + _ON_TOPIC * any(token.word in self._task.topic_words for token in phrase)
        )

    def _printed(self, phrase: Sequence[Token], is_english: bool) -> str:
        # Found text is spelt as its source is, which says nothing of a title.
        case = "line" if self._task.quotes_source else self._task.form.case
        if not is_english or case not in ("line", "sentence"):
            return render(phrase, case)
        return " ".join(
            token.text if number and token.word in _WITHOUT_CAPITAL else capitalize(token.text)
            for number, token in enumerate(phrase)
        )


def _shape(run: Sequence[Token]) -> str:
    """A letter for each word, as `_NOUN_PHRASE` reads them.

    >>> _shape(tokenize("the cold moon of winter"))
    'danln'
    """

    def letter(word: str, part: str | None) -> str:
        if word in english.DETERMINERS:
            return "d"
        return "l" if word in _LINKS or word == "and" else _LETTERS.get(part or "", "-")

    said = [token.word for token in run]
    return "".join(map(letter, said, english.tag(said)))
