"""Keep a phrase, roll the rest."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice, pairwise
from typing import Any

import numpy as np

from verseloom.constraints.length import Words
from verseloom.constraints.protocol import phrase_of
from verseloom.corpora.errors import InputError
from verseloom.corpora.turns import takes_turns
from verseloom.corpora.words import words
from verseloom.errors import Impossible, SearchError
from verseloom.manuscript import Range
from verseloom.request import FormName, Rule
from verseloom.revising.afresh import Afresh
from verseloom.revising.frame import KEPT, Row
from verseloom.revising.judge import Judge
from verseloom.revising.other_words import OtherWords
from verseloom.revising.revision import Revision
from verseloom.revising.rewriting import rewritings
from verseloom.revising.scope import Scope
from verseloom.revising.setting import Setting
from verseloom.scoring.length import Brevity, Length
from verseloom.scoring.term import Term
from verseloom.writing.batch import checked_count
from verseloom.writing.material import Material

_MORE_WORDS = 3
"""A choice in prose may be so much longer than what it replaces."""


@takes_turns
class Reviser:
    """One draft under one form. `rules` and `options` are those of `Model.write`. Lines count from 1."""

    def __init__(self, model: Material, form: FormName, draft: str, *rules: Rule, **options: Any) -> None:
        self._model, self.setting = model, Setting(form, draft, rules, options)
        self.lines = [line.text for line in self.setting.lines]
        if not self.lines:
            raise InputError("The draft holds no words.")
        if self.setting.request.title and self.setting.manuscript.title:
            raise InputError("The draft has a title, which stays. Remove it to get another.")

    def revisions(
        self,
        keep: str | Sequence[str] = (),
        keep_lines: int | Collection[int] = (),
        keep_words: Mapping[int, Collection[int]] | None = None,
        count: int | None = None,
    ) -> Iterator[Revision]:
        """The draft written again but for some phrases, lines, and words by line."""
        numbers = [keep_lines] if isinstance(keep_lines, int) else keep_lines
        kept = [self.setting.lines[self._index(number)].range for number in numbers]
        kept += [
            word for number, places in (keep_words or {}).items() for word in self._words(number, places)
        ]
        kept += map(self._phrase, [keep] if isinstance(keep, str) else keep)
        free = set(range(len(self.setting.text))).difference(*(part.places for part in kept))
        return self.rolls(free, count=count)

    def completions(self, count: int | None = None) -> Iterator[Revision]:
        """The draft with its gaps (___ and ...) filled and its missing lines written."""
        setting = self.setting
        has_gaps = any(line.gaps for line in setting.lines)
        usual = len(setting.request.task(setting.form_name, setting.rules).form.lines)
        if not has_gaps and usual > len(setting.form.lines):
            setting = Setting(
                setting.form_name, setting.text, setting.rules, {**setting.options, "lines": usual}
            )
        lacks_sentences = Row(setting.lines[0], (), is_prose=True).sentences < (setting.form.sentences or 0)
        ends_on_dots = self.lines[-1].endswith(("...", "…"))
        goes_on = setting.is_prose and (not has_gaps or (lacks_sentences and not ends_on_dots))
        scope = Scope(setting, (), range(len(self.lines)), goes_on=goes_on)
        return rewritings(self._model, scope, _checked(count))

    def rolls(
        self, free: Collection[int], line: int | None = None, count: int | None = None
    ) -> Iterator[Revision]:
        """The draft with the characters at these places written again, and the gaps among them.

        With `line`, only that line is written, with its gaps and its refrain, whatever faults others have.
        """
        scope = self._scope(free, line)
        terms: list[Term] = [Afresh(self._model.words, scope.old_words)]
        if self.setting.is_prose:
            # No meter bounds a hole in prose, so what fills it should be about as long as what it replaces.
            terms.append(Length(self._model.words, 0, len(self.setting.lines[0].words), 1))
        return rewritings(self._model, scope, _checked(count), terms)

    def alternatives(self, line: int, word_numbers: Collection[int] = (), count: int = 8) -> list[Revision]:
        """Up to `count` drafts, the best first, that differ only in one line or in some of its words."""
        whole, chosen = self.setting.lines[self._index(line)].range, self._words(line, word_numbers)
        if len(chosen) == 1:
            return self.other_words(line, chosen[0], count)
        joins = [Range(one.stop, two.start) for one, two in pairwise(chosen)]
        parts = [*chosen, *(join for join in joins if not words(join.of(self.setting.text)))] or [whole]
        return self.other_lines(line, {place for part in parts for place in part.places}, count)

    def other_words(self, line: int, word: Range, count: int = 8) -> list[Revision]:
        """Up to `count` drafts, the best first, that differ only in the word or gap in this range."""
        found = OtherWords(self._model, self.setting, self._index(line), word).best(checked_count(count))
        if not found:
            old = word.of(self.setting.text)
            reason = f'no other word of the corpus keeps the rules in place of "{old}"'
            raise Impossible(f"Impossible: {reason}. Choose more words to replace.", (KEPT,))
        return found

    def other_lines(self, line: int, free: Collection[int], count: int = 8) -> list[Revision]:
        """Up to `count` drafts, the best first, that differ only in these characters of the line."""
        setting, number = self.setting, self._index(line)
        scope = self._scope(setting.with_copies(number, free), line)
        found: list[Revision] = []
        try:
            found.extend(islice(self._choices(scope), checked_count(count)))
        except SearchError:
            if not found:
                raise
        start, stop = scope.holes[number][0].range.start, scope.holes[number][-1].range.stop
        judge = Judge(self._model.words, setting, start, setting.request.guide)
        ways = [judge.tokens(revision.new_text(Range(start, stop))) for revision in found]
        # The score is per token, or the shortest would always lead.
        scores = judge.of_ways(ways, setting.text[stop:]) / [len(way) + 1 for way in ways]
        return [found[place] for place in np.argsort(-scores, kind="stable").tolist()]

    def _choices(self, scope: Scope) -> Iterator[Revision]:
        """Revisions without end. Each avoids the new words of those before, so that they really differ."""
        afresh = Afresh(self._model.words, scope.old_words)
        terms, rules = list[Term]([afresh]), []
        if self.setting.is_prose:  # No meter bounds a hole there.
            line = self.setting.lines[0]
            terms.append(Brevity(self._model.words))
            rules.append(Words(None, len(line.words) + _MORE_WORDS * (1 + len(line.gaps))))
        for revision in rewritings(self._model, scope, None, terms, rules):
            yield revision
            afresh.shun([word for edit in revision.edits for word in words(edit.new.text)])

    def _scope(self, free: Collection[int], line: int | None) -> Scope:
        lines = self.setting.lines
        if line is None:
            gaps = [n for n, each in enumerate(lines) if any(place in free for place in each.range.places)]
            return Scope(self.setting, free, gaps)
        places = self.setting.refrain(self._index(line))
        inside = {place for n in places if n < len(lines) for place in lines[n].range.places if place in free}
        return Scope(self.setting, inside, places, only=line - 1)

    def _index(self, line: int) -> int:
        if not isinstance(line, int) or not 1 <= line <= len(self.lines):
            raise InputError(
                f"The draft has no line {line}. It has {len(self.lines)}, blank ones and a title aside."
            )
        return line - 1

    def _words(self, line: int, numbers: Collection[int]) -> list[Range]:
        own = self.setting.lines[self._index(line)].words
        if not set(numbers) <= set(range(1, len(own) + 1)):
            raise InputError(f"Line {line} has {len(own)} words, so {sorted(numbers)} are not among them.")
        return [own[number - 1] for number in sorted(set(numbers))]

    def _phrase(self, text: str) -> Range:
        """The range in which the draft first has this phrase. It may run over a line's end."""
        phrase = list(phrase_of(text))
        placed = [word for line in self.setting.lines for word in line.words]
        spelt = [word for line in self.lines for word in words(line)]
        for start in range(len(placed)):
            if spelt[start : start + len(phrase)] == phrase:
                return Range(placed[start].start, placed[start + len(phrase) - 1].stop)
        raise InputError(f'The draft does not hold "{text}", so it cannot be kept.')


def _checked(count: int | None) -> int | None:
    return count if count is None else checked_count(count)
