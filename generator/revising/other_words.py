"""Other words for one word. Every word of the corpus is tried in its place, so no search is needed."""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from verseloom.checking.faults import rule_faults
from verseloom.constraints.sound.ear import Ear
from verseloom.constraints.sound.phones import is_vowel
from verseloom.constraints.sound.rhyme import rhymes
from verseloom.constraints.templates import Slot, parse_line
from verseloom.corpora.english import is_known, possible_parts
from verseloom.corpora.errors import InputError
from verseloom.corpora.marks import STOPS
from verseloom.corpora.render import render
from verseloom.corpora.tokens import Token
from verseloom.corpora.words import fold, words
from verseloom.manuscript import Range
from verseloom.revising.judge import Judge
from verseloom.revising.revision import Edit, Revision, Traced
from verseloom.revising.setting import Setting
from verseloom.search.novelty import Novelty
from verseloom.search.rules import Rules
from verseloom.writing.material import Material
from verseloom.writing.preparation import with_names

_MOST_WORDS = 12_000
"""The commonest words of a large corpus are tried."""
_FINALISTS = 120
"""So many that fit are judged with the words after them too."""
_MOST_CHECKED = 600


class OtherWords:
    def __init__(self, model: Material, setting: Setting, number: int, old: Range) -> None:
        """`old` is a word or a gap in the line of this number, from 0."""
        if setting.task.is_cento:
            raise InputError("A cento is made of whole lines, so it has no other words. Ask for other lines.")
        self._model, self._task = with_names(model, setting.task, setting.request)
        self._index, self._setting, self._number, self._old = self._model.words, setting, number, old
        self._line, self._typed = setting.lines[number], old.of(setting.text)
        self._before = setting.text[self._line.start : old.start]
        self._after = setting.text[old.stop : self._line.range.stop]
        self._is_whole = set(self._line.gaps) <= {old}
        others = [
            n for n, line in enumerate(setting.lines) if n not in setting.refrain(number) and not line.gaps
        ]
        self._partners = {n: setting.lines[n].text for n in others if setting.are_partners(n, number)}

    def best(self, count: int) -> list[Revision]:
        """Up to `count` revisions that keep the rules, with the old word's part of speech if any has it.

        If the line is at fault and no one word can mend it, words that add no fault will do.
        """
        tokens = self._candidates()
        # A pretrained guide would take minutes over a whole vocabulary, so it sees only the finalists.
        request = self._setting.request
        quick_guide = None if request.has_pretrained_guide else request.guide
        opinions = self._judge(quick_guide).of_next(tokens) if tokens else np.zeros(0)
        tokens = [tokens[place] for place in np.argsort(-opinions, kind="stable").tolist()]
        fitting = list(filter(self._sound_test(), tokens))
        parts = frozenset() if self._old in self._line.gaps else possible_parts(fold(self._typed))
        alike = (token for token in fitting if parts & possible_parts(token.word) or not is_known(token.word))
        found = (parts and self._best_of(alike, count, 0)) or self._best_of(iter(fitting), count, 0)
        if found or self._old in self._line.gaps or not (faults := self._faults(self._typed)):
            return found
        return self._best_of(iter(tokens), count, faults)

    def _best_of(self, tokens: Iterator[Token], count: int, most_faults: int) -> list[Revision]:
        """The guide's best `count` of these words that leave the line at most `most_faults` faults."""
        setting, judge, found = self._setting, self._judge(self._setting.request.guide), list[Revision]()
        known = set(rule_faults(self._task, setting.manuscript))
        # What is wrong elsewhere in the draft is not for this word to mend.
        excused = known if most_faults else {fault for fault in known if fault.line != self._number + 1}
        tokens = islice(tokens, _MOST_CHECKED)
        while len(found) < count and (finalists := list(islice(tokens, _FINALISTS))):
            scores = judge.of_ways([[token] for token in finalists], setting.text[self._old.stop :])
            for place in np.argsort(-scores, kind="stable").tolist():
                if len(found) < count and self._faults((token := finalists[place]).text) <= most_faults:
                    revision = setting.revision(self._model, self._edits(token))
                    if self._is_new(token) and excused.issuperset(
                        rule_faults(self._task, setting.reread(revision.text))
                    ):
                        found.append(revision)
        return found

    def _judge(self, guide: object) -> Judge:
        return Judge(self._index, self._setting, self._old.start, guide)

    def _candidates(self) -> list[Token]:
        """The words of the corpus that the rules allow here and the line lacks, the commonest first."""
        setting, rules = self._setting, Rules(self._task.constraints)
        size, before = len(setting.form.lines) or 1, "".join(words(self._before)[-1:])
        slot = parse_line(self._typed)[0] if self._old in self._line.gaps else None
        own = set(words(self._line.text if setting.form.lines else self._typed))
        edges = [rule.allows_first for rule in self._task.constraints if not words(self._before)]
        edges += [rule.allows_last for rule in self._task.constraints if not words(self._after)]
        tokens = [token for token in self._index.commonest_spellings.values() if token.word]
        return [
            token
            for token in sorted(tokens, key=lambda token: -self._index.uses[token.id])[:_MOST_WORDS]
            if token.word not in own
            and (not isinstance(slot, Slot) or slot.takes(token))
            and rules.allows(token)
            and _may_follow(before, token.word, setting.request.ear())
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
        """How many faults the form and the line's own rules find in the line with this word."""
        if not self._is_whole:
            return 0
        line, setting = {self._number: f"{self._before}{word}{self._after}"}, self._setting
        is_end_word = not words(self._after) and any(setting.form.lines[n].end_word for n in self._partners)
        strays = is_end_word and all(words(text)[-1] != fold(word) for text in self._partners.values())
        among = len(setting.form_faults(self._partners | line)) - len(setting.form_faults(self._partners))
        return among + len(setting.rule_faults(line)) + strays

    def _is_new(self, token: Token) -> bool:
        """Does the word make no copy of the corpus out of its line, its sentence or the words about it?"""
        task, text = self._task, self._setting.text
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
        """An edit for each place of the refrain. The word is credited where it follows the same word."""
        setting, index = self._setting, self._index
        places = index.words.find([*words(self._before)[-1:], token.word]) + bool(words(self._before))
        position = index.words.positions[places[0] if len(places) else index.words.find([token.word])[0]]
        text = self._spelt(token)
        new = Traced(text, (index.corpus.locate(int(position)),) * len(text))
        return [Edit(place, new) for place in setting.in_refrain(self._number, self._old)]

    def _spelt(self, token: Token) -> str:
        """The word as it is to be printed, with the capitals that its place calls for."""
        text, typed = token.printed or token.text, self._typed.lstrip("'’‘")
        before = self._before.rstrip(" \"“‘'(\n")
        if self._setting.request.case == "lower":
            return text.lower()
        if len(typed) > 1 and typed.isupper():
            return text.upper()
        if before:
            is_capital = before[-1] in STOPS and not typed[0].islower()
        else:
            is_capital = self._setting.takes_capital(self._number) is not False
        return render([token]) if is_capital else text


def _may_follow(before: str, word: str, ear: Ear) -> bool:
    """Does the word agree with an "a" or "an" before it? The guide hardly tells the two apart."""
    if before not in ("a", "an") or not (ways := ear.readings(word)):
        return True
    return (before == "an") == is_vowel(ways[0].phones[0])
