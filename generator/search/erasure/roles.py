"""The part that each word plays on the page. One page is too little to learn that from, so a lexicon says."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from verseloom.corpora import english
from verseloom.corpora.tokens import Token

EDGE, LINK, DETERMINER, FINITE, BARE = "edge", "IN", "DT", "finite", "bare"
"""A mark or a word that opens a clause; a preposition; and verbs with a tense and without."""
SUBJECT = "subject"
TENSED = (FINITE, "be", "have", "MD")
VERBS = (*TENSED, BARE)
MODIFIERS = (english.ADJ, english.ADV, "VBG", "VBN", "CD")
OPEN = (english.NOUN, english.ADJ, english.ADV, FINITE, BARE, "VBG", "VBN")
"""Words that depend on their neighbours for their part."""
UNFINISHED = {
    english.NOUN: 1.0,
    english.ADV: 2.0,
    FINITE: 3.0,
    BARE: 3.0,
    "VBG": 3.0,
    "VBN": 3.0,
    english.ADJ: 4.0,
}
"""What it costs to end a sentence on a word where the page goes on, by the word's part."""
SMALL_WORD_LAST = 8.0
"""The same cost for any other part."""
_LISTED = {
    word: role
    for role, words in {
        "be": "am is are was were it's that's there's i'm you're he's she's we're they're isn't wasn't",
        "have": "has have had hath hast i've you've we've",
        "MD": "don't didn't doesn't won't can't couldn't wouldn't i'll we'll you'll i'd do does did",
        SUBJECT: "i he she we they thou",
        english.NOUN: "me him us them it you thee",
        EDGE: "that if because though although while",
        LINK: "to",
    }.items()
    for word in words.split()
}
_OF_TAG = {"VBD": FINITE, "VBZ": FINITE, "PRP$": DETERMINER, "CC": EDGE, "": english.NOUN}
_SMALL_WORD = 0.005
"""Outside English, a word with this share of the page is a part of its own. Others count as nouns."""


def english_roles(tokens: Sequence[Token]) -> list[str]:
    roles, role_of = list[str](), cache(_role)
    for token, part in zip(tokens, english.tag([token.word for token in tokens]), strict=True):
        roles.append(role_of(token, part, roles[-1] if roles else EDGE))
    return roles


def plain_roles(tokens: Sequence[Token]) -> list[str]:
    uses, often = Counter(token.word for token in tokens), max(_SMALL_WORD * len(tokens), 2)
    return [
        EDGE if not each.word else each.word if uses[each.word] > often else english.NOUN for each in tokens
    ]


def _role(token: Token, part: str | None, before: str) -> str:
    word, tag = token.word, english.penn_tag(token.word)
    if not word or word in _LISTED or tag.startswith("W"):
        return _LISTED.get(word, EDGE)
    if word.endswith("'s"):
        return DETERMINER
    if token.text[0].isupper() or (not part and tag.startswith("NN")):
        return english.NOUN
    if part != english.VERB:
        return part or _OF_TAG.get(tag, tag)
    if tag in ("VBD", "VBN"):
        return "VBN" if before in ("be", "have") or (tag == "VBN" and before != SUBJECT) else FINITE
    return tag if tag == "VBG" else FINITE if word.endswith("s") else BARE
