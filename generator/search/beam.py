"""Looks for the best text. Many drafts advance together, a line or a sentence at a time, and backtrack."""

from collections import Counter, deque
from collections.abc import Hashable, Iterator, Sequence
from itertools import repeat
from random import Random
from typing import Any, NamedTuple

import numpy as np

from verseloom.corpora.arrays import Floats, Longs
from verseloom.corpora.tokens import BOUNDARY, Token
from verseloom.draft import Draft, tokens_of
from verseloom.index.suffixes import WIDTH
from verseloom.scoring.length import WORDS_PER_SYLLABLE
from verseloom.scoring.term import REMEMBERED, Options
from verseloom.search.budget import Budget, OutOfTime
from verseloom.search.moves import Move, Moves, Step
from verseloom.search.objective import Objective
from verseloom.search.plan import Plan
from verseloom.search.procedures import offers_for
from verseloom.search.room import has_room

_BREADTH = 36
"""The peers looked at for each draft, in each context."""
_MARGIN = 14.0
"""A draft so far behind the best is dropped."""
_SETBACKS = 6
"""An attempt is given up after so many failures with no gain between them."""
_LONGEST_STAGE = 80
"""In tokens. A corpus with a loop in it could keep a sentence going for ever."""
_PACE_WORDS = 10
"""A text's pace is its score per word, averaged with so many words at the usual pace."""
_MOST_LAG = 1.5
"""The pace is never taken to be further than this below the usual one."""
_HEARD_AFTER_A_CHOICE = 16
"""The guide prices only so many of the user's tokens in a row. Later ones barely depend on our words."""


class Entry(NamedTuple):
    """A draft in the beam."""

    promise: float
    """What entries are ranked by: the score and the outlook, less what its words score at the pace."""
    score: float
    draft: Draft
    trail: bytes
    """The positions of its last tokens."""
    state: Any
    """The guide's state before it reads `unread`. An origin drops it, to save memory."""
    unread: Sequence[Token]
    origin: "Entry | None" = None
    """This entry as it was at the start of its last stage."""
    steps: tuple[Step, ...] = ()
    """The moves made since `origin`."""
    given: int = _HEARD_AFTER_A_CHOICE
    """How many of its last tokens are the user's."""

    def stages(self) -> "list[Entry]":
        """This entry as it was before its first stage, and after each."""
        found = [self]
        while origin := found[-1].origin:
            found.append(origin)
        return found[::-1]


class Beam:
    def __init__(
        self, plan: Plan, moves: Moves, objective: Objective, random: Random, budget: Budget
    ) -> None:
        self._plan, self._moves, self._objective = plan, moves, objective
        self._random, self._budget = random, budget
        self._offers = offers_for(plan, moves, random)

    def texts(self, effort: int, barred_lines: set[int]) -> Iterator[Entry]:
        """The whole drafts of one attempt, the best first. More effort looks wider."""
        self._opening = opening = self._objective.begin(self._random, effort)
        self._offers.begin(effort)
        self._effort, self._barred_lines = effort, barred_lines
        self._widening = 2 ** min((effort + 1) // 2, 3)
        self._width = width = self._objective.width * self._widening
        blank = Entry(0, 0, self._moves.blank, bytes(WIDTH * REMEMBERED), opening, ())
        # For each of the last stages, the drafts that reached its start and have not been tried.
        untried = deque([[blank]], maxlen=_SETBACKS)
        setbacks = farthest = 0
        while untried and setbacks < _SETBACKS:
            entries, rest = untried[-1][:width], untried.pop()[width:]
            if rest:
                untried.append(rest)
            reached = self._finish_stage(entries)
            yield from (entry for entry in reached if entry.draft.place.is_whole)
            if unfinished := [entry for entry in reached if not entry.draft.place.is_whole]:
                untried.append(unfinished[: 3 * width])
                if (stage := self._stage(unfinished[0].draft)) > farthest:
                    farthest, setbacks = stage, 0
            else:
                setbacks += 1

    def resumed(self, origin: Entry) -> Entry:
        """An origin with its guide's state read again, so that the search can go on from it."""
        steps = [step for stage in origin.stages() for step in stage.steps]
        tokens = [token for step in steps[:-1] for token in step.tokens]
        return origin._replace(state=self._objective.guide.read([self._opening], [tokens])[0])

    def again(self, entries: list[Entry], old: Entry | None) -> list[Entry]:
        """New ways to write the next stage. None ends on the last word of `old`."""
        reached = self._finish_stage(entries[: self._width], verb="Mending")
        return [each for each in reached if not old or each.draft.words[-WIDTH:] != old.draft.words[-WIDTH:]]

    def follow(self, entries: list[Entry], old: Entry) -> list[Entry]:
        """The entries after the very tokens of `old`'s last stage. Those that cannot take them drop out."""
        tokens = [token for step in old.steps for token in step.tokens]
        # A pretrained guide reads all the tokens in one pass, and caches them while `ahead` is alive.
        ahead = self._objective.read_ahead([(entry.state, [*entry.unread, *tokens]) for entry in entries])
        reached = self._finish_stage(entries, old.steps, "Mending")
        del ahead
        return reached

    def _finish_stage(
        self, entries: list[Entry], steps: Sequence[Step] = (), verb: str = "Writing"
    ) -> list[Entry]:
        """The ways found to finish the line, or in prose the sentence, the most promising first."""
        entries = [entry._replace(origin=entry._replace(state=None), steps=()) for entry in entries]
        stage, words = self._stage(entries[0].draft), len(entries[0].draft.words) // WIDTH
        pace = (entries[0].score + self._objective.usual_pace * _PACE_WORDS) / (words + _PACE_WORDS)
        pace = max(pace, self._objective.usual_pace - _MOST_LAG)
        doing = f"{verb} {'line' if self._plan.verse else 'sentence'} {stage + 1}"
        reached: list[Entry] = []
        for step in steps or repeat(None, 2 * self._plan.least_words + _LONGEST_STAGE * self._widening):
            try:
                self._budget.spend(len(entries), doing)
            except OutOfTime:
                if any(entry.draft.place.is_whole for entry in reached):
                    break
                raise
            kept: dict[Hashable, Entry] = {}
            for entry in self._successors(entries, pace, self._floor(reached), step):
                draft = entry.draft
                if draft.place.is_whole or self._stage(draft) > stage:
                    reached.append(entry)
                else:
                    kept.setdefault(self._moves.future(draft), entry)
                if len(kept) == self._width:
                    break
            if not (entries := list(kept.values())):
                break
        return self._varied(reached)

    def _successors(
        self, entries: list[Entry], pace: float, floor: float, step: Step | None
    ) -> Iterator[Entry]:
        """The drafts that are one token longer and keep the rules, the most promising first."""
        objective, drafts = self._objective, [entry.draft for entry in entries]
        states = self._read(entries)
        trails = np.frombuffer(b"".join([entry.trail for entry in entries]), np.int32).reshape(-1, REMEMBERED)
        options, moves, outlook = self._offers.of(
            drafts, trails, objective.pools, _BREADTH * self._widening, self._effort, step
        )
        scores = np.array([entry.score for entry in entries])[options.rows] + objective.of_places(options)
        hopes = outlook - pace * self._progress(options)
        size = objective.shortlist * self._width * self._widening
        chosen = _shortlist(options, moves, scores + hopes, size)
        options, moves = options.take(chosen), moves[chosen]
        tokens = self._tokens(options, moves)
        is_forced = moves > Move.LEAP
        is_heard = not is_forced.all() or any(entry.given < _HEARD_AFTER_A_CHOICE for entry in entries)
        scores = scores[chosen] + objective.of_tokens(
            options, states if is_heard else None, tokens, is_forced
        )
        promises = scores + hopes[chosen]

        columns = (each.tolist() for each in (promises, scores, options.rows, moves, options.positions))
        for promise, score, row, move, position, token in sorted(
            zip(*columns, tokens, strict=True), key=lambda option: -option[0]
        ):
            if promise < floor:
                return
            if (draft := self._moves.make(drafts[row], move, position)) and self._can_go_on(
                drafts[row], draft
            ):
                floor = max(floor, promise - _MARGIN * self._widening)
                parent = entries[row]
                trail, unread = self._trace(parent, draft, [position] * (move != Move.BREAK), token)
                steps, given = (
                    (*parent.steps, Step(move, position, unread)),
                    (parent.given + 1) * (move > Move.LEAP),
                )
                yield Entry(promise, score, draft, trail, states[row], unread, parent.origin, steps, given)

    def _read(self, entries: list[Entry]) -> Sequence[Any]:
        """The guide's state after each entry's unread tokens.

        The last token is read in a call of its own, so that a refrain before it is not judged a second time.
        """
        guide, states = self._objective.guide, [entry.state for entry in entries]
        if any(len(entry.unread) > 1 for entry in entries):
            states = [*guide.read(states, [entry.unread[:-1] for entry in entries])]
        return guide.read(states, [entry.unread[-1:] for entry in entries])

    def _stage(self, draft: Draft) -> int:
        return draft.place.line if self._plan.verse else len(draft.place.sentences)

    def _floor(self, reached: list[Entry]) -> float:
        """The least promise worth pursuing. A draft seldom catches up with those that have finished."""
        ahead = sorted([entry.promise for entry in reached], reverse=True)
        return max([*ahead[self._width // 2 :], ahead[0] - _MARGIN * self._widening]) if ahead else -np.inf

    def _progress(self, options: Options) -> Floats:
        """How far each option is through its text, in words, up to a constant.

        Without it, a draft would gain by putting off its long words and its rhyme.
        """
        if self._plan.verse and self._plan.form.lines[options.line].measure.meter:
            return -WORDS_PER_SYLLABLE * options.left
        return np.asarray(options.words_in_text + self._plan.index.is_word[options.ids], float)

    def _tokens(self, options: Options, moves: Longs) -> list[Token]:
        """The token that the guide is to price for each option: the user's own, if the corpus lacks it."""
        tokens = options.tokens
        for number in np.flatnonzero(moves == Move.GIVE).tolist():
            given = self._plan.rules.dictated(options.drafts[options.rows[number]].states)
            if given and (given.word or given.text) != (tokens[number].word or tokens[number].text):
                tokens[number] = given
        return tokens

    def _can_go_on(self, parent: Draft, draft: Draft) -> bool:
        """Is any line that it has finished unused, and has the next one room for the user's words?"""
        lines = draft.place.lines
        if len(lines) > len(parent.place.lines) and hash(lines[-1]) in self._barred_lines:
            return False
        return not self._plan.rules.dictators or has_room(self._plan, draft)

    def _trace(
        self, parent: Entry, draft: Draft, positions: list[int], token: Token
    ) -> tuple[bytes, list[Token]]:
        """The draft's trail, and what the guide has still to read of it."""
        unread = [token]
        if draft.place.line > parent.draft.place.line:  # A refrain may have followed.
            pieces = draft.unlink(parent.draft.pieces)[1:]
            unread += tokens_of(pieces, self._plan.index.corpus)
            for piece in pieces:
                positions += range(*piece) if isinstance(piece, tuple) else [0] * (piece is BOUNDARY)
        return (parent.trail + np.array(positions, np.int32).tobytes())[-WIDTH * REMEMBERED :], unread

    def _varied(self, entries: list[Entry]) -> list[Entry]:
        """The entries by promise, but each last word takes its turn, as one may prove hard to rhyme."""
        seen: Counter[bytes] = Counter()

        def turn(entry: Entry) -> int:
            seen[word := entry.draft.words[-WIDTH:]] += 1
            return int((seen[word] - 1) * self._objective.last_words // self._width)

        return sorted(sorted(entries, key=lambda entry: -entry.promise), key=turn)


def _shortlist(options: Options, moves: Longs, promises: Floats, size: int) -> Longs:
    """The numbers of the options that the guide is to price.

    Each draft and token keeps its best position. Of those the best `size` stay, and all forced moves.
    """
    leads = np.full(len(options.drafts), -np.inf)
    np.maximum.at(leads, options.rows, promises)
    # A draft that is behind still gets a hearing for its best options.
    order = np.argsort(leads[options.rows] / 2 - promises, kind="stable")
    kinds = (options.rows * len(options.corpus.vocabulary) + options.ids) * len(Move) + moves
    best = order[np.sort(np.unique(kinds[order], return_index=True)[1])]
    return best[(np.arange(len(best)) < size) | (moves[best] > Move.LEAP)]
