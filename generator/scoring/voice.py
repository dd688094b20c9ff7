"""A text should keep to one tense and to few people. The word lists are English."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Floats
from verseloom.corpora.words import word_list
from verseloom.index.clauses import PAST, PRESENT
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.tables import table
from verseloom.scoring.term import Options, Term

# What it costs to bring each into a text. A reader cannot tell who "they" are, but knows who "I" is.
PEOPLE = {
    "i me my mine myself i'm i'll i've i'd": 0.0,
    "we us our ours ourselves we'll we're": 1.0,
    "you your yours yourself you're you'll you've": 1.0,
    "thou thee thy thine thyself": 1.0,
    "he him his himself he's he'd he'll": 2.5,
    "she her hers herself she's she'd she'll": 2.5,
    "they them their themselves they're they'd they'll": 3.0,
}
_CROWDED = 1.0
"""A new person costs so much more for each who is in the text already, other than "I"."""
_SPEAKER = 0.7
"""The reward for a sentence that opens on "I", which ties it to the others."""
_NAME, _OWN_NAME = 5.0, -9.0
"""For the first use of a name from the corpus, and of one that the user gave."""
_OTHER_TENSE = 3.5
_MODALS = "to would could should might must may not"
_NO_SUBJECTS = f"{_MODALS} the a an his her my their of has have had is are was were be been"
_NO_VERBS = word_list(
    """never always often still only also too once now then soon just hardly ever even alone both all who whom
    himself herself myself should might must let put set cut shut read"""
)


class Voice(Term):
    def __init__(self, index: IndexedCorpus, own: Iterable[str] = ()) -> None:
        """`own` has the user's words. A name among them is welcome."""
        self._tenses = index.derive(tenses)
        self._people = index.derive(people)
        self._is_name, self._is_own = index.is_name, index.listed(own)
        self._costs = np.array([0, *PEOPLE.values()])

    def score(self, options: Options) -> Floats:
        history, rows, person = options.history, options.rows, self._people[options.ids]
        # Each draft's people are a set of bits. Bit 0 is for words that are no person, and bit 1 is "I".
        present = np.bitwise_or.reduce(1 << self._people[history], 1) | 1
        crowd = np.bitwise_count(present >> 2)[rows]
        costs = (self._costs[person] + _CROWDED * crowd) * (present[rows] >> person & 1 == 0)
        names = np.flatnonzero(self._is_name[options.ids])
        is_new = ~(history[rows[names]] == options.ids[names, None]).any(1)
        costs[names] += np.where(self._is_own[options.ids[names]], _OWN_NAME, _NAME) * is_new
        tense = np.sign(self._tenses[options.trails].sum(1))[rows]
        costs += _OTHER_TENSE * ((tense * self._tenses[options.positions] < 0) & ~options.is_break)
        costs -= _SPEAKER * ((person == 1) & (options.words_in_sentence == 0))
        return np.asarray(-self.weight * costs)


def people(index: IndexedCorpus) -> NDArray[np.int64]:
    """Per token id: the number of its entry in `PEOPLE`, from 1, or 0."""
    return np.asarray(sum(number * index.listed(word_list(words)) for number, words in enumerate(PEOPLE, 1)))


@table
def tenses(index: IndexedCorpus) -> NDArray[np.int8]:
    """Per position: 1 for a verb in the present, -1 for one in the past, and otherwise 0."""
    tokens, size = index.corpus.tokens, len(index.corpus.vocabulary)

    def after(words: str) -> NDArray[np.bool_]:
        return np.roll(index.listed(word_list(words))[tokens], 1)

    after_one, after_others = after("he she"), after("i we they")
    with_one, with_others = (np.bincount(tokens[each], minlength=size) for each in (after_one, after_others))
    is_verb = (with_one + with_others > index.uses / 25) & index.is_word & ~index.listed(_NO_VERBS)
    ends_in_s = index.flags(lambda token: token.word.endswith(("s", "eth")))
    ends_in_ed = index.flags(
        lambda token: token.word.endswith(("ed", "'d")) and not token.word.endswith("eed")
    )
    # A verb that follows "he" with no s is in the past. One that only ever follows "I" and "we" is not.
    is_past = (is_verb & (with_one > with_others / 10) & ~ends_in_s) | ends_in_ed
    is_past &= ~index.flags(lambda token: token.word.endswith("ly"))
    is_finite = after_one | after_others | (is_verb & (is_past | ends_in_s))[tokens] & ~after(_NO_SUBJECTS)
    found = (np.where(is_past, -1, 1) * is_verb)[tokens] * is_finite
    found[index.listed(word_list(PRESENT))[tokens] & ~after(_MODALS)] = 1
    found[index.listed(word_list(PAST))[tokens]] = -1
    return np.asarray(found.astype(np.int8))
