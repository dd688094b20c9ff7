"""Chooses a ghazal's refrain word before the search begins.

No corpus has one word after six rhymes. So the refrain is set down after a clause that is whole without it,
and must be one that can follow almost any.
"""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from verseloom.constraints.forms.measures import Hearing
from verseloom.constraints.forms.refrain_word import RefrainWord, shared_ending, with_refrain_word
from verseloom.constraints.protocol import Phrase
from verseloom.constraints.sound.reading import PEAK, SLACK, Reading
from verseloom.constraints.templates import Template
from verseloom.constraints.words import End
from verseloom.corpora.tokenize import tokenize
from verseloom.corpora.tokens import Token
from verseloom.errors import Impossible
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.pauses import Pauses
from verseloom.task import Task

_ADVERBIALS = """again, tonight, today, alone, at last, at night, at dawn, at dusk, once more, by now,
    for now, all day, all night, in vain, for good, tomorrow, forever, now, here, still, always"""
_PHRASES = [tuple(phrase.split()) for phrase in _ADVERBIALS.split(",")]
_CLOSERS_TRIED = 200
_STRESSED_LAST = Reading((), SLACK + PEAK)


def with_refrain_chosen(task: Task, index: IndexedCorpus, seed: int) -> Task:
    assert task.ear
    kept = _kept_lines(task)
    tail = _ending_of(list(kept.values())) or _given(task) or _chosen(task, index, Random(seed))
    form = with_refrain_word(task.form, tail, task.ear)
    rhymes = {number: words[-len(tail) - 1] for number, words in kept.items() if len(words) > len(tail)}
    lines = [replace(line, before_tail=rhymes.get(number, "")) for number, line in enumerate(form.lines)]
    form = replace(form, lines=tuple(lines))
    hearing = Hearing(task.ear, frozenset([*tail, *task.supplied]))
    typed = [token for rule in task.constraints if isinstance(rule, End) for token in tokenize(rule.text)]
    spelt = {token.word: token for token in typed}
    stop = typed[-1].text if typed and typed[-1].text in "?!" else "."
    rule = RefrainWord(form, hearing, [spelt.get(word) or _token(index, word) for word in tail], stop)
    return replace(task, form=form, constraints=(*task.constraints, rule))


def _kept_lines(task: Task) -> dict[int, list[str]]:
    """The words of each rhymed line that the user has written whole."""
    lines = task.form.lines
    return {
        number: words
        for rule in task.constraints
        if isinstance(rule, Template) and rule.lines_needed() == len(lines)
        for number, words in rule.whole_lines().items()
        if words and lines[number].rhyme
    }


def _ending_of(lines: Sequence[list[str]]) -> Phrase:
    """The refrain that these lines end on. One line shows more than a word only if the phrase is usual.

    >>> _ending_of([["we", "met", "at", "dawn"]])
    ('at', 'dawn')
    """
    if not lines:
        return ()
    usual = [each for each in _PHRASES if all(tuple(line[-len(each) :]) == each for line in lines)]
    return max([shared_ending(lines), *usual], key=len)


def _given(task: Task) -> Phrase:
    """What a rule asks the text or a rhymed line to end on."""
    rhymed, count = [n for n, line in enumerate(task.form.lines) if line.rhyme], len(task.form.lines)
    for rule in task.constraints:
        if rule.lines_needed() in (None, count):
            if rhymed[-1] == count - 1 and rule.closes_with():
                return rule.closes_with()
            if word := next(filter(None, [rule.closes_line_with(line, count) for line in rhymed]), None):
                return (word,)
    return ()


def _chosen(task: Task, index: IndexedCorpus, random: Random) -> Phrase:
    """A refrain at random: a usual adverbial if the corpus has one, or else a word that ends clauses."""
    closers = [(word,) for word, _ in index.derive(Pauses).closers.most_common(_CLOSERS_TRIED) if word]
    for phrases in (_PHRASES, closers):
        usable = [each for each in phrases if _ends_a_clause(index, each) and _is_allowed(task, index, each)]
        if choices := [each for each in usable if _follows_a_beat(task, each)] or usable:
            return random.choice(choices)
    raise Impossible(
        f"Impossible: no word of the corpus can be the refrain word of {task.form.name} under these rules. "
        "Give one with --end.",
        ("the refrain word",),
    )


def _ends_a_clause(index: IndexedCorpus, phrase: Phrase) -> bool:
    lasts = index.words.positions[index.words.find(phrase) + len(phrase) - 1]
    return not index.is_word[index.corpus.tokens[lasts + 1]].all()


def _is_allowed(task: Task, index: IndexedCorpus, phrase: Phrase) -> bool:
    count = len(task.form.lines)
    rhymed = [number for number, line in enumerate(task.form.lines) if line.rhyme]
    return all(
        not rule.forbids(phrase)
        and all(rule.allows(_token(index, word)) for word in phrase)
        and all(rule.allows_last(line, count, phrase[-1]) for line in rhymed)
        for rule in task.constraints
        if rule.lines_needed() in (None, count)
    )


def _follows_a_beat(task: Task, phrase: Phrase) -> bool:
    assert task.ear
    lines = with_refrain_word(task.form, phrase, task.ear).lines
    return all(line.measure.can_end(_STRESSED_LAST) for line in lines if line.tail)


def _token(index: IndexedCorpus, word: str) -> Token:
    """As the corpus spells it, if it has it."""
    positions = index.positions_of(word)
    spelt = index.corpus.vocabulary[index.corpus.tokens[positions[0]]].text if len(positions) else word
    return Token(-1, spelt, word)
