"""Other words for one word. Every word of the corpus is tried in its place, so no search is needed."""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from verseloom.checking.faults import rule_faults
from verseloom.constraints.sound.rhyme import rhymes
from verseloom.corpora.english import is_known, possible_parts
from verseloom.corpora.marks import STOPS
from verseloom.corpora.render import render
from verseloom.corpora.tokens import Token
from verseloom.corpora.words import fold, words
from verseloom.manuscript import Range
from verseloom.revising.judge import Judge, commonest_spellings
from verseloom.revising.revision import Edit, Revision, Traced
from verseloom.revising.setting import Setting
from verseloom.search.novelty import Novelty
from verseloom.search.rules import Rules
from verseloom.writing.material import Material

_MOST_WORDS = 12_000
"""The commonest words of a large corpus are tried."""
_FINALISTS = 120
"""So many that fit are judged with the words after them too."""
_MOST_CHECKED = 600


class OtherWords:
    def __init__(self, model: Material, setting: Setting, number: int, old: Range) -> None:
        """`old` is a word or a gap in the line of this number, from 0."""
        self._model, self._index, self._setting, self._number, self._old = (
            model,
            model.words,
            setting,
            number,
            old,
        )
        self._line, self._typed = setting.lines[number], old.of(setting.text)
        self._before = setting.text[self._line.start : old.start]
        self._after = setting.text[old.stop : self._line.range.stop]
        self._is_whole = set(self._line.gaps) <= {old}
        others = [
            n for n, line in enumerate(setting.lines) if n not in setting.refrain(number) and not line.gaps
        ]
        self._partners = {n: setting.lines[n].text for n in others if setting.are_partners(n, number)}

    def best(self, count: int) -> list[Revision]:
        """Those that keep the rules. If no one word can mend the line, those that do it no more harm."""
        tokens = self._candidates()
        opinions = self._judge(None).of_next(tokens) if tokens else np.zeros(0)
        tokens = [tokens[place] for place in np.argsort(-opinions, kind="stable").tolist()]
        faults = self._faults(self._typed) if words(self._typed) else 0
        fitting = filter(self._sound_test(), tokens)
        found = self._best_of(fitting, count, 0)
        return found or (self._best_of(iter(tokens), count, faults) if faults else [])

    def _best_of(self, tokens: Iterator[Token], count: int, most_faults: int) -> list[Revision]:
        setting, judge, found = self._setting, self._judge(self._setting.request.guide), list[Revision]()
        known = set(rule_faults(setting.task, setting.manuscript))
        # What is wrong elsewhere in the draft is not for this word to mend.
        excused = known if most_faults else {fault for fault in known if fault.line != self._number + 1}
        tokens = islice(tokens, _MOST_CHECKED)
        while len(found) < count and (finalists := list(islice(tokens, _FINALISTS))):
            scores = judge.of_ways([[token] for token in finalists], setting.text[self._old.stop :])
            for place in np.argsort(-scores, kind="stable").tolist():
                if len(found) < count and self._faults((token := finalists[place]).text) <= most_faults:
                    revision = setting.revision(self._model, self._edits(token))
                    if self._is_new(token) and excused.issuperset(
                        rule_faults(setting.task, setting.reread(revision.text))
                    ):
                        found.append(revision)
        return found

    def _judge(self, guide: object) -> Judge:
        # A pretrained guide would take minutes over a whole vocabulary, so it sees only the finalists.
        is_chosen = not self._setting.request.has_pretrained_guide
        return Judge(
            self._index, self._setting, self._old.start, self._setting.request.guide if is_chosen else guide
        )

    def _candidates(self) -> list[Token]:
        """Words of the same part of speech, where that is known, and none that the line has."""
        setting, rules = self._setting, Rules(self._setting.task.constraints)
        size, parts = len(setting.form.lines) or 1, possible_parts(fold(self._typed))
        own = set(words(self._line.text if setting.form.lines else self._typed))
        edges = [rule.allows_first for rule in setting.task.constraints if not words(self._before)]
        edges += [rule.allows_last for rule in setting.task.constraints if not words(self._after)]
        tokens = [token for token in self._index.derive(commonest_spellings).values() if token.word]
        return [
            token
            for token in sorted(tokens, key=lambda token: -self._index.uses[token.id])[:_MOST_WORDS]
            if token.word not in own
            and (not parts or parts & possible_parts(token.word) or not is_known(token.word))
            and rules.allows(token)
            and all(allows(min(self._number, size - 1), size, token.word) for allows in edges)
        ]

    def _sound_test(self) -> Callable[[Token], bool]:
        """A quick test that every word passes which keeps the meter and the rhyme."""
        setting, number = self._setting, self._number
        if number >= len(setting.form.lines) or not setting.form.is_heard(number):
            return lambda token: True
        ear, spec = setting.request.ear(), setting.form.lines[number]
        before, after = (
            [ear.readings(word, guess=True) for word in words(part)] for part in (self._before, self._after)
        )
        answers = [] if after or setting.is_loose else [words(text)[-1] for text in self._partners.values()]
        sounds = [way for word in answers if spec.rhyme for way in ear.readings(word, guess=True)]
        scans: dict[tuple[str, ...], bool] = {}

        def passes(token: Token) -> bool:
            ways = ear.readings(token.word)
            if (shapes := tuple(way.shape for way in ways)) not in scans:
                meter = spec.measure.meter if self._is_whole else None
                scans[shapes] = bool(ways) and (not meter or meter.fits([*before, ways, *after]))
            return scans[shapes] and (
                not sounds or any(rhymes(way, sound, setting.form.rhyme) for way in ways for sound in sounds)
            )

        return passes

    def _faults(self, word: str) -> int:
        """How many the form and the line's own rules find in the line with this word."""
        if not self._is_whole:
            return 0
        line, setting = {self._number: f"{self._before}{word}{self._after}"}, self._setting
        is_end_word = not words(self._after) and any(setting.form.lines[n].end_word for n in self._partners)
        strays = is_end_word and all(words(text)[-1] != fold(word) for text in self._partners.values())
        among = len(setting.form_faults(self._partners | line)) - len(setting.form_faults(self._partners))
        return among + len(setting.rule_faults(line)) + strays

    def _is_new(self, token: Token) -> bool:
        """Does the word make no copy of the corpus out of its line, its sentence or the words about it?"""
        task, text = self._setting.task, self._setting.text
        if not task.is_novel:
            return True
        novelty, pack = Novelty(self._index.words, task.max_copy, task.constraints), self._index.words.pack
        before, after = text[self._setting.lines[0].start : self._old.start], text[self._old.stop :]
        reach = novelty.longest_run
        start = max(before.rfind(stop) for stop in STOPS) + 1
        stop = min([after.index(stop) for stop in STOPS if stop in after], default=len(after))
        return (
            novelty.passes_growth(pack([*words(before)[-reach:], token.word, *words(after)[:reach]]), 0)
            and novelty.passes_sentence(pack([*words(before[start:]), token.word, *words(after[:stop])]))
            and novelty.passes_line(pack([*words(self._before), token.word, *words(self._after)]))
        )

    def _edits(self, token: Token) -> list[Edit]:
        """For each place of a refrain. If the corpus has the word after the same one, that is credited."""
        setting, index = self._setting, self._index
        places = index.words.find([*words(self._before)[-1:], token.word]) + bool(words(self._before))
        position = index.words.positions[places[0] if len(places) else index.words.find([token.word])[0]]
        text = self._spelt(token)
        new = Traced(text, (index.corpus.locate(int(position)),) * len(text))
        return [Edit(place, new) for place in setting.in_refrain(self._number, self._old)]

    def _spelt(self, token: Token) -> str:
        """With a capital where the old word had one for its place."""
        text, typed, before = (
            token.printed or token.text,
            self._typed.lstrip("'’‘"),
            self._before.rstrip(" \"“‘'(\n"),
        )
        if len(typed) > 1 and typed.isupper():
            return text.upper()
        if before and before[-1] not in STOPS:
            return text
        is_capital = (
            typed[0].isupper()
            if words(typed) and typed != "I"
            else not self._setting.opens_small(self._number)
        )
        return render([token]) if is_capital else text
