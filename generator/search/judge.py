"""Judges a seam by what lies beyond the shared run.

A seam is safe when the two passages could stand in for each other: their next words are of one class,
and both are at the same point of a clause. The word lists are English; in other languages only the
classes and the marks speak.
"""

from collections.abc import Iterable
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.corpus import Corpus
from verseloom.corpora.tokens import BOUNDARY
from verseloom.index.classes import CLASSES, WordClasses

Flags = NDArray[np.bool_]

_SUBJECTS = "i he she we they thou who"
_FINITE = """am is are was were art wast wert has have had hath hast do does did doth dost didst will would
shall should shalt wilt can could canst may might must don't didn't doesn't won't can't couldn't wouldn't
isn't wasn't i'm i'll i've i'd it's he's she's that's there's you're you'll you've we'll tis twas let"""
_PAST = "was were had did said could would came went"
_TAGS = "said says asked cried replied answered continued murmured exclaimed whispered quoth"
_SPEAKERS = "i me my you your thou thee thy we our i'm i'll don't"
_SUBORDINATORS = "if when as though although while since because after before till until where whether unless"
_JOINERS = f"and but or nor that which who whom whose what how {_SUBORDINATORS}"
_VERB_AFTER_SUBJECT = 0.08

# What it costs when two passages differ in each way. A seam on three tokens costs 3.
_FLAG_COSTS = {
    "verb in clause": 4,
    "verb in sentence": 4,
    "main clause owed": 15,
    "question": 5,
    "verb to come": 3,
    "quotation": 4,
    "speech tag": 4,
    "opens on speech": 7,
    "speech closed": 7,
    "plural subject": 2,
    "speaker": 2,
    "past": 2,
    "first clause": 1,
}
_NEXT_WORD_COST = 7
_SKIPPED_WORD_COST = 2


class Judge:
    def __init__(self, corpus: Corpus, classes: WordClasses) -> None:
        self._classes = classes.of_token[corpus.tokens].tobytes() + bytes(2)
        flags = _flags(corpus, classes)
        packed = np.zeros(len(corpus.tokens), np.uint16)
        for bit, name in enumerate(_FLAG_COSTS):
            packed |= flags[name].astype(np.uint16) << bit
        self._flags = packed.data
        self._flag_costs = [0]
        for cost in _FLAG_COSTS.values():
            self._flag_costs += [cost + rest for rest in self._flag_costs]
        distances = np.zeros((CLASSES, CLASSES))
        distances[: len(classes.distances), : len(classes.distances)] = classes.distances
        self._next = np.rint(distances * _NEXT_WORD_COST).astype(int).tolist()
        self._skipped = np.rint(distances * _SKIPPED_WORD_COST).astype(int).tolist()

    def doubts(self, own: int, peers: Iterable[int], length: int, most: int) -> list[tuple[int, int]]:
        """Each peer whose seam costs at most so much more, after that cost.

        Contexts of `length` tokens start at these positions.
        """
        classes, flags, flag_costs, found = self._classes, self._flags, self._flag_costs, []
        own_flags, next_, skipped = flags[own], self._next, self._skipped
        for peer in peers:
            if (doubt := flag_costs[flags[peer] ^ own_flags]) <= most:
                # Either side is enough to show that the shared words play one part in both passages.
                ours, theirs = own + length, peer + length
                before = (
                    next_[classes[own - 1]][classes[peer - 1]] + skipped[classes[own - 2]][classes[peer - 2]]
                )
                after = (
                    next_[classes[ours]][classes[theirs]] + skipped[classes[ours + 1]][classes[theirs + 1]]
                )
                if (doubt := doubt + (before if before < after else after)) <= most:
                    found.append((doubt, peer))
        return found


def _flags(corpus: Corpus, classes: WordClasses) -> dict[str, Flags]:
    """Per gap, where it stands in its sentence."""
    tokens = corpus.tokens.astype(np.intp)  # Or NumPy would widen them for each look-up.
    ids: dict[str, list[int]] = {}
    for token in compress(corpus.vocabulary, np.bincount(tokens).tolist()):
        ids.setdefault(token.word or token.text, []).append(token.id)

    def listed(words: str) -> Flags:
        chosen = np.zeros(len(corpus.vocabulary), bool)
        chosen[[id_ for word in words.split() for id_ in ids.get(word, ())]] = True
        return chosen

    is_word = np.array([bool(token.word) for token in corpus.vocabulary])
    is_end = tokens == BOUNDARY.id
    sentence = np.cumsum(is_end) - is_end

    def in_sentence(words: str) -> Flags:
        has = np.zeros(sentence[-1] + 1, bool)
        has[sentence[listed(words)[tokens]]] = True
        return np.asarray(has[sentence], bool)

    joiners = listed(_JOINERS)
    is_verb = (_verbs(tokens, classes, listed(_SUBJECTS)) & is_word & ~joiners | listed(_FINITE))[tokens]
    is_verb[1:] &= ~listed("to the a an his her my thy their of")[tokens[:-1]]
    is_mark, opens_part = ~is_word[tokens], is_end | listed("; : ! ? “ ”")[tokens]
    opens_clause = is_mark | joiners[tokens]
    leads = opens_part | listed("and but for yet")[tokens]
    return {
        "verb in clause": _since(is_verb, opens_clause),
        "verb in sentence": _since(is_verb, opens_part),
        "main clause owed": _since(listed(_SUBORDINATORS)[tokens] & np.roll(leads, 1), is_mark),
        "question": in_sentence("? ？"),
        "verb to come": np.roll(_since(is_verb[::-1], opens_clause[::-1])[::-1], 1),
        "quotation": in_sentence("“"),
        "opens on speech": _since(listed("“")[tokens] & np.roll(is_end, 1), is_end),
        "speech closed": _since(listed("”")[tokens], is_end),
        "speech tag": _since(listed(_TAGS)[tokens], is_end),
        "plural subject": _since(listed("we they you")[tokens], is_end | listed("i he she it")[tokens]),
        "speaker": in_sentence(_SPEAKERS),
        "past": in_sentence(_PAST),
        "first clause": _since(opens_part, is_mark & ~opens_part),
    }


def _verbs(tokens: NDArray[np.intp], classes: WordClasses, subjects: Flags) -> Flags:
    """The tokens of the classes that often follow a subject."""
    of_position = classes.of_token[tokens[1:]]
    after_subject = np.bincount(of_position[subjects[tokens[:-1]]], minlength=CLASSES)
    is_verbal: Flags = after_subject > _VERB_AFTER_SUBJECT * np.bincount(of_position, minlength=CLASSES)
    return is_verbal[classes.of_token]


def _since(events: Flags, resets: Flags) -> Flags:
    """Per gap: has an event come since the last reset?"""
    changes = np.flatnonzero(events | resets)
    values = np.concatenate([[False], events[changes]])
    return np.repeat(values, np.diff(np.concatenate([[0], changes + 1, [len(events)]])))
