"""Where each gap of the corpus stands in its clause and sentence.

The word lists are English. In other languages only the marks are used.
"""

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Flags
from verseloom.corpora.tokens import BOUNDARY
from verseloom.corpora.words import word_list
from verseloom.index.classes import CLASSES
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.tables import table

PRESENT = """am is are art has have hath hast do does doth dost will shall shalt wilt can canst may don't
doesn't won't can't isn't i'm i'll i've it's he's she's that's there's you're you'll you've we'll tis"""
PAST = "was were wast wert had did didst would could didn't couldn't wouldn't wasn't hadn't twas"
SUBORDINATORS = "if when as though although while since because after before till until where whether unless"
_SUBJECTS = "i he she we they thou who"
_FINITE = f"{PRESENT} {PAST} should might must i'd let"
_TAGS = "said says asked cried replied answered continued murmured exclaimed whispered quoth"
_SPEAKERS = "i me my you your thou thee thy we our i'm i'll don't"
_JOINERS = f"and but or nor that which who whom whose what how {SUBORDINATORS}"
_VERB_AFTER_SUBJECT = 0.08

COSTS = {
    "verb in clause": 0.8,
    "verb in sentence": 0.8,
    "main clause owed": 3.0,
    "question": 1.0,
    "verb to come": 0.6,
    "quotation": 0.8,
    "speech tag": 0.8,
    "opens on speech": 1.4,
    "speech closed": 1.4,
    "plural subject": 0.4,
    "speaker": 0.4,
    "past": 0.4,
    "first clause": 0.2,
}
"""What a seam costs if its two gaps differ in each of these ways."""


def verbs(index: IndexedCorpus) -> Flags:
    """Per position: it seems to be a finite verb."""
    if index.tagged_verbs is not None:
        return index.tagged_verbs & ~np.roll(index.listed(["to"])[index.corpus.tokens], 1)
    return _guessed_verbs(index)


@table
def _guessed_verbs(index: IndexedCorpus) -> Flags:
    """Per position: is it a listed verb, or of a word class that often follows a subject?"""
    tokens, classes = index.corpus.tokens, index.classes.of_token
    following = classes[tokens[1:]]
    after_subject = np.bincount(following[index.listed(word_list(_SUBJECTS))[tokens[:-1]]], minlength=CLASSES)
    is_verbal = (after_subject > _VERB_AFTER_SUBJECT * np.bincount(following, minlength=CLASSES))[classes]
    is_verbal &= index.is_word & ~index.listed(word_list(_JOINERS))
    is_verbal |= index.listed(word_list(_FINITE))
    is_verb: Flags = is_verbal[tokens]
    is_verb[1:] &= ~index.listed(word_list("to the a an his her my thy their of"))[tokens[:-1]]
    return is_verb


@table
def clause_states(index: IndexedCorpus) -> NDArray[np.uint16]:
    """Per gap, a bit for each entry of `COSTS`."""
    tokens = index.corpus.tokens.astype(np.intp)  # Or NumPy would widen them for each look-up.
    is_end = tokens == BOUNDARY.id
    sentence = np.cumsum(is_end) - is_end

    def at(words: str) -> Flags:
        return index.listed(word_list(words))[tokens]

    def in_sentence(words: str) -> Flags:
        has = np.zeros(sentence[-1] + 1, bool)
        has[sentence[at(words)]] = True
        return np.asarray(has[sentence], bool)

    is_verb = index.derive(verbs)
    is_mark, opens_part = ~index.is_word[tokens], is_end | at("; : ! ? “ ”")
    opens_clause = is_mark | at(_JOINERS)
    leads = opens_part | at("and but for yet")
    flags = {
        "verb in clause": _since(is_verb, opens_clause),
        "verb in sentence": _since(is_verb, opens_part),
        "main clause owed": _since(at(SUBORDINATORS) & np.roll(leads, 1), is_mark),
        "question": in_sentence("? ？"),
        "verb to come": np.roll(_since(is_verb[::-1], opens_clause[::-1])[::-1], 1),
        "quotation": in_sentence("“"),
        "opens on speech": _since(at("“") & np.roll(is_end, 1), is_end),
        "speech closed": _since(at("”"), is_end),
        "speech tag": _since(at(_TAGS), is_end),
        "plural subject": _since(at("we they you"), is_end | at("i he she it")),
        "speaker": in_sentence(_SPEAKERS),
        "past": in_sentence("was were had did said could would came went"),
        "first clause": _since(opens_part, is_mark & ~opens_part),
    }
    packed = np.zeros(len(tokens), np.uint16)
    for bit, name in enumerate(COSTS):
        packed |= flags[name].astype(np.uint16) << bit
    return packed


def _since(events: Flags, resets: Flags) -> Flags:
    """Per gap: has an event come since the last reset?

    >>> _since(np.array([0, 1, 0, 0, 0], bool), np.array([0, 0, 0, 1, 0], bool)).tolist()
    [False, False, True, True, False]
    """
    changes = np.flatnonzero(events | resets)
    values = np.concatenate([[False], events[changes]])
    return np.repeat(values, np.diff(np.concatenate([[0], changes + 1, [len(events)]])))
