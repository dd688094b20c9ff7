"""Puts the user's names in the corpus itself, so that meter, rhyme and every other rule hear the new ones."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import groupby
from typing import NamedTuple

import numpy as np

from verseloom.constraints.names import ARTICLES, Cast
from verseloom.constraints.protocol import Phrase, phrase_of
from verseloom.corpora import english
from verseloom.corpora.corpus import Corpus
from verseloom.corpora.errors import InputError
from verseloom.corpora.tokenize import tokenize
from verseloom.corpora.tokens import Token
from verseloom.corpora.words import word_list, words
from verseloom.index.indexed import IndexedCorpus
from verseloom.writing.material import Material

Roles = tuple[tuple[str, str], ...]
"""The source's name and the user's. The first is empty where the user left it open."""
_BEFORE_PLACES = ARTICLES | word_list("in at into near")
_PER_USE_AS_A_PLACE, _PEOPLE_LISTED = 6, 8


class _Mention(NamedTuple):
    """A run of the corpus that names someone who is to be replaced."""

    start: int
    stop: int
    role: int

    def holds(self, other: "_Mention") -> bool:
        return self[:2] != other[:2] and self.start <= other.start and other.stop <= self.stop


def roles_of(cast: str | Sequence[str] | Mapping[str, str]) -> Roles:
    """The roles in a cast, in any of the ways that it may be given.

    >>> roles_of("Holmes=Priya, Sam")
    (('Holmes', 'Priya'), ('', 'Sam'))
    """
    if isinstance(cast, Mapping):
        roles = list(cast.items())
    else:
        entries = [cast] if isinstance(cast, str) else cast
        if not isinstance(entries, Sequence) or not all(isinstance(entry, str) for entry in entries):
            raise InputError(
                f'A cast is a text such as "Holmes=Priya", or a list or a mapping, not {cast!r}.'
            )
        parts = [part for entry in entries for part in entry.split(",")]
        roles = [(part.rpartition("=")[0], part.rpartition("=")[2]) for part in parts]
        for part, (old, _) in zip(parts, roles, strict=True):
            if "=" in old or ("=" in part and not words(old)):
                raise InputError(f'Give each role as in "Holmes=Priya", not "{part}".')
    for old, new in roles:
        if not isinstance(old, str) or not isinstance(new, str) or not words(new):
            raise InputError(f'Give each role as in "Holmes=Priya", not "{old}={new}".')
    olds = [tuple(words(old)) for old, _ in roles if old]
    if twice := [old for old in olds if olds.count(old) > 1]:
        raise InputError(f'The cast has "{" ".join(twice[0])}" twice.')
    return tuple([(old.strip(), new.strip()) for old, new in roles])


def recast(material: Material, roles: Roles) -> tuple[Material, Cast]:
    """A copy of the material with the new names in it, and the rule that goes with them."""
    index, rule = material.words.derive(_Recast, roles).result
    return Material(index, material.tokens, material.weights), rule


class _Recast:
    kept = 2

    def __init__(self, index: IndexedCorpus, roles: Roles) -> None:
        self._index, self._corpus = index, index.corpus
        self._vocabulary = list(index.corpus.vocabulary)
        self._added: dict[str, int] = {}
        self._is_article = index.listed(ARTICLES)
        self._news = [tokenize(new) for _, new in roles]
        olds = self._olds([old for old, _ in roles])
        found = sorted(mention for role, old in enumerate(olds) for mention in self._mentions(old, role))
        names = tuple(phrase_of(new) for _, new in roles)
        gone = {old[0] for old in olds if len(old) == 1} - {word for name in names for word in name}
        replaced = frozenset([word for word in index.words.ids if not gone.isdisjoint(_parts(word))])
        self.result = IndexedCorpus(self._spliced(found)), Cast(names, replaced)

    def _olds(self, given: Sequence[str]) -> list[Phrase]:
        """The name that each role replaces. An open role takes the person whom the corpus names most."""
        olds = [tuple(words(old)) for old in given]
        if all(olds):
            return olds
        taken = {word for old in olds for word in old}
        free = [word for word, uses in _names(self._index).items() if uses > 0 and word not in taken]
        if len(free) < olds.count(()):
            raise InputError(f"The corpus names too few people for this cast: {len(free)} can be replaced.")
        return [old or (free.pop(0),) for old in olds]

    def _mentions(self, old: Phrase, role: int) -> list[_Mention]:
        index, tokens = self._index, self._corpus.tokens
        firsts = np.concatenate([index.words.find(old), index.words.find([*old[:-1], f"{old[-1]}'s"])])
        starts, lasts = index.words.positions[firsts], index.words.positions[firsts + len(old) - 1]
        is_fit = lasts - starts == len(old) - 1
        # "Rose" is a name, and "rose" is not, unless the corpus gives no name a capital.
        is_named = index.is_name[tokens[lasts]]
        if is_named.any() or (english.is_known(old[-1]) and _names(index)):
            is_fit &= is_named
        if not is_fit.any():
            people = [word.capitalize() for word in _names(index)]
            near = get_close_matches(" ".join(old).title(), people, 3) or people[:_PEOPLE_LISTED]
            hint = f" It has {', '.join(near)}." if near else ""
            raise InputError(f'The corpus lacks the name "{" ".join(old).title()}".{hint}')
        edges = zip(starts[is_fit].tolist(), lasts[is_fit].tolist(), strict=True)
        return [_Mention(start, last + 1, role) for start, last in edges]

    def _whole_names(self, mentions: Sequence[_Mention]) -> Iterator[tuple[int, int, list[int]]]:
        """Each run of names that holds a mention, such as "Mr. Sherlock Holmes", and its new tokens."""
        tokens, done = self._corpus.tokens.data, 0
        for (start, stop), group in groupby(mentions, self._run_around):
            parts = list(group)
            if start < done or self._is_article[tokens[start - 1]]:
                continue
            parts = [part for part in parts if not any(other.holds(part) for other in parts)]
            *firsts, last = [token for part in parts for token in self._news[part.role]]
            is_possessive = self._vocabulary[tokens[stop - 1]].word.endswith("'s")
            yield start, stop, [*map(self._id_of, firsts), self._id_of(last, "'s" * is_possessive)]
            done = stop

    def _run_around(self, mention: _Mention) -> tuple[int, int]:
        start, stop, _ = mention
        while self._joins(start):
            start -= 1
        while self._joins(stop):
            stop += 1
        return start, stop

    def _joins(self, gap: int) -> bool:
        """Are the tokens on both sides of a gap parts of one name?"""
        left, right = self._corpus.tokens[gap - 1 : gap + 1].tolist()
        is_name = self._index.is_name[left] and self._index.is_name[right]
        return bool(is_name and not self._corpus.line_starts[gap] and "'" not in self._vocabulary[left].word)

    def _id_of(self, token: Token, ending: str = "") -> int:
        if (text := token.text + ending) not in self._added:
            self._added[text] = len(self._vocabulary)
            self._vocabulary.append(replace(token, id=self._added[text], text=text, word=token.word + ending))
        return self._added[text]

    def _spliced(self, mentions: Sequence[_Mention]) -> Corpus:
        corpus, runs = self._corpus, list(self._whole_names(mentions))
        copies = np.ones(len(corpus.tokens), np.int64)
        for start, stop, new in runs:
            copies[start:stop], copies[start] = 0, len(new)
        moved = np.cumsum(copies) - copies
        tokens = corpus.tokens.repeat(copies)
        for start, _, new in runs:
            tokens[moved[start] : moved[start] + len(new)] = new
        is_first = np.zeros(len(tokens), bool)
        is_first[moved[copies > 0]] = True
        return replace(
            corpus,
            vocabulary=self._vocabulary,
            tokens=tokens,
            line_starts=corpus.line_starts.repeat(copies) & is_first,
            stanza_starts=corpus.stanza_starts.repeat(copies) & is_first,
            nesting=corpus.nesting.repeat(copies),
            line_numbers=corpus.line_numbers.repeat(copies),
            source_starts=moved[corpus.source_starts],
        )


def _parts(word: str) -> list[str]:
    """A word, cut at its hyphens and apostrophes.

    >>> _parts("holmes's")
    ['holmes', 's']
    """
    return word.replace("'", "-").split("-")


def _names(index: IndexedCorpus) -> dict[str, int]:
    """Each name with its uses, the most first. A use as a place or a thing counts against it."""
    corpus = index.corpus
    after = corpus.tokens[1:][index.listed(_BEFORE_PLACES)[corpus.tokens[:-1]]]
    uses = index.uses - _PER_USE_AS_A_PLACE * np.bincount(after, minlength=len(index.uses))
    ids = np.flatnonzero(index.is_name)
    named = [
        (corpus.vocabulary[id_].word, uses.item(id_)) for id_ in ids[np.argsort(-uses[ids], kind="stable")]
    ]
    return {word: count for word, count in named if english.is_name(word)}
