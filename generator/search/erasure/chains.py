"""Chooses rhymes first. A page has few, so a poem that took them as they came would soon have none left.

A chain is a place for each line that rhymes or repeats an end word, with room between them for the rest.
"""

from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from verseloom.constraints.sound.rhyme import rhyme_sounds
from verseloom.corpora.arrays import Floats
from verseloom.search.answers import Needs
from verseloom.search.erasure.ends import Ends, crowding

_CHAINS, _EACH = 160, 8
"""So many are kept from line to line. Each goes on in so many ways, or more while they are few."""
_PARTS = 12
"""Chains are compared within so many parts of the stretch, so that those which use less of it survive."""
_PER_TURN, _EQUAL_SHARES = 0.5, 1000.0
"""What a chain pays for each better one in its part: usually, and when each part must keep as many."""
_NO_ANSWER = -1000.0
_WHIM = 0.8


class Chain(NamedTuple):
    places: tuple[int, ...]
    scores: tuple[float, ...]
    """The score of ending on each of those places."""
    reached: int
    """The first place at which the last line, planned or not, can end."""
    needs: Needs = ()
    taken: tuple[tuple[str | None, frozenset[str]], ...] = ()
    """The label and sounds of each rhyme word. No line of another rhyme may have those."""
    outlook: float = 0


def bound_lines(ends: Ends) -> list[int]:
    """The numbers of the lines that rhyme or repeat an end word. A refrain counts only once."""
    form = ends.deadlines.verse.form
    return [
        number
        for number, line in enumerate(form.lines)
        if (line.rhyme or line.end_word) and form.copies[number] is None
    ]


class Chains:
    def __init__(self, ends: Ends, random: Random, reach: int) -> None:
        """The poem is to go on at least as far as the place `reach`."""
        self._ends, self._deadlines, self._reach = ends, ends.deadlines, reach
        self._lines, self._bound = ends.deadlines.verse.form.lines, bound_lines(ends)
        self._whims = _WHIM * np.random.default_rng(random.getrandbits(64)).gumbel(size=len(ends.stretch))
        self._sounds, self._earliest = cache(self._sounds_of), cache(self._earliest_end)
        self._rest, self._towards = cache(self._rest_of), cache(self._towards_answer)
        self._opened = cache(self._opened_rhymes)

    def best(self) -> list[Chain]:
        """The best chains. If none fits the page, it tries again with an equal share for each part."""
        return self._search(_PER_TURN) or self._search(_EQUAL_SHARES)

    def _search(self, per_turn: float) -> list[Chain]:
        chains = [Chain((), (), self._ends.stretch.start - 1)]
        for line in range(len(self._lines)):
            if line in self._bound:
                most = max(_EACH, _CHAINS // max(len(chains), 1))
                onward = [each for chain in chains for each in self._onward(chain, line, most)]
                chains = self._kept(onward, per_turn)
            else:
                chains = [
                    each._replace(reached=self._earliest(line, each.reached), needs=each.needs[1:])
                    for each in chains
                ]
        return [chain for chain in chains if chain.reached < self._ends.stretch.stop]

    def _onward(self, chain: Chain, line: int, most: int) -> list[Chain]:
        """Up to `most` ways to add an end for this line to the chain, the most promising first."""
        ends, deadlines, needed = self._ends, self._deadlines, chain.needs[0] if chain.needs else None
        places, values = ends.of(line, needed)
        is_open = deadlines.starts(line)[places] > chain.reached
        is_open &= places >= self._reach * (line + 1 == len(self._lines))
        places, number = places[is_open], len(chain.places)
        first, last = (self._bound[number - 1] + 1, chain.places[-1]) if number else (0, ends.stretch.start)
        scores = values[is_open] + self._whims[places - ends.stretch.start]
        scores -= crowding(ends.words(first, line + 1), places - last)
        offsets = places - ends.stretch.start
        outlooks = self._rest(line) + self._unanswered(line, chain.needs[1:])
        outlooks = outlooks[offsets] + (self._opened(line)[offsets] if needed is None else 0)
        promises = scores + outlooks

        label, found = self._lines[line].rhyme, list[Chain]()
        heard = frozenset[str]().union(*(sounds for other, sounds in chain.taken if other != label))
        said = {
            deadlines.words[place] for place in chain.places if not (needed and self._lines[line].end_word)
        }
        for at in np.argsort(-promises, kind="stable").tolist():
            word = deadlines.words[place := int(places[at])]
            sounds = self._sounds(word) if label else frozenset()
            if word in said or not heard.isdisjoint(sounds):
                continue
            needs = deadlines.narrowed(chain.needs[1:], line, word)
            if place < deadlines.latest(line + 1, needs):
                taken = (*chain.taken, (label, sounds))
                planned, scored = (*chain.places, place), (*chain.scores, scores[at])
                found.append(Chain(planned, scored, place, needs, taken, outlooks[at]))
                if len(found) == most:
                    break
        return found

    def _rest_of(self, line: int) -> Floats:
        """Per place of the stretch: the outlook for the later lines if this one ends there."""
        return -crowding(self._ends.words(line + 1), np.arange(len(self._ends.stretch), 0, -1))

    def _unanswered(self, line: int, needs: Needs) -> Floats:
        """Per place: that outlook, with what the next line on each open rhyme adds."""
        firsts = {
            words: later for later, words in reversed([*enumerate(needs, line + 1)]) if words is not None
        }
        return sum(
            (self._towards(line, later, words) for words, later in firsts.items()), self._rest(line) * 0
        )

    def _towards_answer(self, line: int, later: int, words: frozenset[str]) -> Floats:
        """Per place: what it adds to the outlook that line `later` must end on one of these words."""
        ends, (places, values) = self._ends, self._ends.of(later, words)
        offsets, between = places - ends.stretch.start, ends.words(line + 1, later + 1)
        room = offsets[:, None] - np.arange(len(ends.stretch))
        ways = (values + self._rest(later)[offsets])[:, None] - crowding(between, room) - self._rest(line)
        return np.asarray(np.where(room > between / 2, ways, _NO_ANSWER).max(0, initial=_NO_ANSWER))

    def _opened_rhymes(self, line: int) -> Floats:
        """Per place: the outlook with the rhyme that the line would open by ending there."""
        found, first = np.zeros(len(self._ends.stretch)), self._ends.stretch.start
        for place in self._ends.of(line, None)[0].tolist():
            answers = self._deadlines.answers.after(line, self._deadlines.words[place])
            found[place - first] = self._unanswered(line, answers)[place - first]
        return found

    def _kept(self, chains: list[Chain], per_turn: float) -> list[Chain]:
        stretch, places = self._ends.stretch, np.array([chain.reached for chain in chains], int)
        promises = np.array([sum(chain.scores) + chain.outlook for chain in chains])
        order = np.argsort(-promises, kind="stable")
        parts = (places[order] - stretch.start) * _PARTS // len(stretch)
        turns = (np.cumsum(parts[:, None] == np.arange(_PARTS), 0))[np.arange(len(parts)), parts]
        chosen = np.argsort(per_turn * turns - promises[order], kind="stable")[:_CHAINS]
        return [chains[number] for number in order[chosen].tolist()]

    def _earliest_end(self, line: int, after: int) -> int:
        places = self._ends.of(line, None)[0]
        return int(places[self._deadlines.starts(line)[places] > after].min(initial=self._ends.stretch.stop))

    def _sounds_of(self, word: str) -> frozenset[str]:
        return frozenset[str]().union(*map(rhyme_sounds, self._deadlines.verse.ear.readings(word)))
