"""From pieces to tokens: one token to a word, in the letter case that it has in mid-sentence."""

from collections.abc import Mapping
from functools import cache
from importlib import resources
from itertools import chain, compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Flags, number
from verseloom.corpora.cutting.pieces import Lexicon, kind_of
from verseloom.corpora.marks import GLUE, JOINS_LEFT, JOINS_RIGHT, Kind
from verseloom.corpora.spelling.capitals import Capitals
from verseloom.corpora.tokens import Token, make_vocabulary
from verseloom.corpora.words import AND, FIRST_CJK, HAN, fold, is_verbatim, word_list

_ALWAYS_CAPITAL = frozenset({"i", "i'm", "i'll", "i'd", "i've", "o"})
# Names that are rare beside the common word which is spelt the same.
_ALSO_NAMES = frozenset({"May", "March", "Will", "Miss", "Mark", "Bill", "August", "Sie", "US"})
_LEAST_SHARE_OF_NAME = 0.2
# Older verse capitalises nouns at will. Above this share of exceptions, a capital shows no name,
# and a word keeps one only if it nearly always has it.
_MOST_EXCEPTIONS = 0.012


def describe(text: str, folded: str) -> tuple[str, str, bool, bool]:
    """The fields of a piece's token: text, word, joins_left and joins_right.

    `folded` is `fold(text)`, which is cheaper to work out for many pieces at once.

    >>> describe("Owl", "owl"), describe(",", ",")
    (('Owl', 'owl', False, False), (',', '', True, False))
    """
    if text.isalpha() and text < FIRST_CJK:  # Most words are their own folded spelling, and share its string.
        return text, text if text == folded else folded, False, False
    if (kind := kind_of(text)) in (Kind.SYMBOL, Kind.EMOJI):
        return text.strip(GLUE), AND * (AND in text), text[0] == GLUE, text[-1] == GLUE
    if kind != Kind.WORD:
        return text, "", text in JOINS_LEFT, text in JOINS_RIGHT
    if text[-1] == GLUE:
        return text[:-1], folded.strip("'.,:"), False, True
    unspaced = bool(HAN.match(text))
    return text, folded.strip("'."), unspaced, unspaced


def build_vocabulary(
    lexicon: Lexicon,
    pieces: NDArray[np.int32],
    line_starts: Flags,
    line_numbers: NDArray[np.int32],
    printed: Mapping[str, str],
) -> tuple[list[Token], NDArray[np.int32]]:
    """The vocabulary, and the pieces as ids in it.

    Pieces that differ only in letter case are spellings of one *type*. Each use that shows a word's letter
    case is a vote for its spelling, and the winner becomes the type's token.
    """
    size = len(lexicon.texts)
    counts = np.bincount(pieces, minlength=size)
    used = np.flatnonzero(counts[1:]) + 1
    texts = [lexicon.texts[piece] for piece in used.tolist()]
    folded = fold(" ".join(texts)).split(" ")
    keys = [key if text.isalpha() else _key(text, key) for key, text in zip(folded, texts, strict=True)]
    types = number(keys, " ")[0] - 1

    shouted = np.zeros(size, np.bool_)
    shouted[used] = np.fromiter(map(str.isupper, texts), np.bool_)
    capitals = Capitals(lexicon, pieces, line_starts, line_numbers, shouted)
    votes = (counts - capitals.uninformative)[used]
    # One source typed without capitals must not cost the others their "I".
    votes[lexicon.among([word.capitalize() for word in _ALWAYS_CAPITAL])[used]] *= 20
    voters = int(np.count_nonzero(capitals.shows_case))
    winners, at_will = _vote(types, votes, voters, shouted[used], lexicon.lower_case()[used])
    winning = _with_guessed_case(
        [texts[winner] for winner in winners.tolist()],
        votes[winners] > 0,
        capitals.stays_in_capitals[used[winners]],
    )
    token_of = np.zeros(size, np.int32)
    token_of[used] = types + 2
    tokens = token_of.take(pieces)

    # "Rose" and "rose" are two words, but only where letter case shows can they be told apart.
    is_word_of_its_own, lost = np.zeros((2, size), np.bool_)
    is_word_of_its_own[used[_second_spellings(texts, winners[types], votes, at_will)]] = True
    lost[used] = winners[types] != np.arange(len(used))
    meant = capitals.certain if at_will else capitals.meant
    places = np.append(
        np.flatnonzero(is_word_of_its_own.take(pieces) & capitals.shows_case), meant[lost[pieces[meant]]]
    )
    second_pieces, which = np.unique(pieces[places], return_inverse=True)
    tokens[places] = which + len(winners) + 2
    seconds = used.searchsorted(second_pieces).tolist()

    spellings = winning + [texts[index] for index in seconds]
    rows = map(describe, spellings, [folded[index] for index in winners.tolist() + seconds])
    # Thousands of live tuples would set the garbage collector off, time after time.
    cells: list[Any] = list(chain.from_iterable(rows))
    return make_vocabulary(cells[0::4], cells[1::4], cells[2::4], cells[3::4], printed), tokens


def _key(text: str, folded: str) -> str:
    """The key of a piece's type, which all spellings of one word share."""
    if kind_of(text) != Kind.WORD or is_verbatim(text):
        return f" {text}"
    # Folding drops the glue, but "3." in "3.5" and "3." in "am 3. Mai" are spaced differently.
    return folded + GLUE * (text[-1] == GLUE)


def _vote(
    types: NDArray[np.int32], votes: NDArray[np.intp], voters: int, shouted: Flags, lower: Flags
) -> tuple[NDArray[np.intp], bool]:
    """Each type's winning spelling, and whether the corpus gives capitals at will, as older verse does."""
    winners = _elect(types, votes, shouted, lower)
    is_exception = (winners[types] != np.arange(len(types))) & ~shouted
    if votes[is_exception].sum() <= _MOST_EXCEPTIONS * voters + 5:
        return winners, False
    return _elect(types, np.where(lower, 4 * votes, votes), shouted, lower), True


def _elect(
    types: NDArray[np.int32], votes: NDArray[np.intp], shouted: Flags, lower: Flags
) -> NDArray[np.intp]:
    """For each type, the index of its spelling with the most votes.

    Ties go to the one with fewest capitals.
    """
    order = np.lexsort((shouted, ~lower, -votes, types))
    return order[np.flatnonzero(np.diff(types[order], prepend=-1))]


def _with_guessed_case(spellings: list[str], has_votes: Flags, stays_in_capitals: Flags) -> list[str]:
    """The winning spellings, with a guess in place of each that won without a vote."""
    attested, guessed = set(compress(spellings, has_votes.tolist())), spellings.copy()
    for index in np.flatnonzero(~has_votes & ~stays_in_capitals).tolist():
        guessed[index] = _guess_case(spellings[index], attested)
    return guessed


def _guess_case(text: str, attested: set[str]) -> str:
    """The likely spelling of a word that is only ever seen where a capital is owed.

    >>> _guess_case("Suddenly", set()), _guess_case("Ezri's", {"Ezri"})
    ('suddenly', "Ezri's")
    """
    small = text.lower()
    if small == text or fold(small) != fold(text) or is_verbatim(text):
        return text
    if small in _ALWAYS_CAPITAL:
        return small.capitalize()
    if small.endswith((".", GLUE)):
        return text
    if not (text.isupper() or text.istitle() or text == text.capitalize()):
        return text  # As in "McAdam" and "TVs".
    stem = small.removesuffix("'s").capitalize()
    is_name = stem in attested or stem + "'s" in attested or stem in _names()
    return small.capitalize() if is_name else small


@cache
def _names() -> frozenset[str]:
    """Common names of people, gods, places, days and months that are no ordinary English words."""
    return word_list(resources.files(__package__).joinpath("names.txt").read_text("utf-8"))


def _second_spellings(
    texts: list[str], winner_of: NDArray[np.intp], votes: NDArray[np.intp], at_will: bool
) -> list[int]:
    """The indices of the spellings that lost the vote but are words of their own, such as "May"."""
    losers = np.flatnonzero((winner_of != np.arange(len(texts))) & (votes > 0))
    kept = []
    for index in losers.tolist():
        text, winner = texts[index], texts[winner_of[index]]
        if text not in _ALSO_NAMES and (text.isupper() or text[1:] != winner[1:]):
            continue
        share = votes[index] / (votes[index] + votes[winner_of[index]])
        common_word = text.islower() and len(text) > 1
        if text in _ALSO_NAMES or (not at_will and (common_word or share >= _LEAST_SHARE_OF_NAME)):
            kept.append(index)
    return kept
