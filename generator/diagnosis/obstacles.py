"""Refuses at once what can be seen to be impossible without a search."""

from collections.abc import Sequence
from difflib import get_close_matches
from itertools import filterfalse, pairwise, product

import numpy as np

from verseloom.constraints.length import Syllables
from verseloom.constraints.letters import letters_of
from verseloom.constraints.protocol import AnyConstraint, Phrase
from verseloom.constraints.sound.ear import Ear
from verseloom.constraints.templates import WordAt
from verseloom.corpora.errors import InputError
from verseloom.corpora.tokens import Token
from verseloom.errors import Impossible
from verseloom.index.indexed import IndexedCorpus
from verseloom.search.plan import Plan
from verseloom.search.rules import having, names_having

_ENGLISH_SHARE = 0.6
"""English has well over this share of its words in the dictionary; other languages have well under."""
_WORDS_SAMPLED = 400


def check_plan(plan: Plan) -> Plan:
    """The same plan, unless it plainly cannot be met. Then it raises `Impossible` or `InputError`."""
    if plan.constraints:
        check_lengths(plan.constraints)
        _check_positions(plan)
        _check_syllables(plan)
        _check_language(plan)
    for constraint in plan.constraints:
        for phrase in constraint.supplies():
            _check_allowed(plan, constraint, phrase)
    if plan.task.quotes_source:
        from verseloom.diagnosis.found import check_found

        check_found(plan)
    else:
        _check_splicing(plan)
    if plan.constraints:
        _check_edges(plan)
        _check_rhymes(plan)
    return plan


def _check_splicing(plan: Plan) -> None:
    dictated = {
        word for each in having("dictates", plan.constraints) for phrase in each.supplies() for word in phrase
    }
    for constraint in plan.constraints:
        for phrase in filterfalse(dictated.issuperset, constraint.phrases()):
            _check_in_corpus(plan, constraint, phrase)
    if plan.novelty and plan.form.sentences == 1 and not plan.supplied and not plan.task.crosses_similar:
        _check_crossovers(plan)


def check_lengths(constraints: Sequence[AnyConstraint]) -> None:
    longest = max(constraints, key=lambda each: each.word_range()[0])
    shortest = min(constraints, key=lambda each: each.word_range()[1])
    least, most = longest.word_range()[0], shortest.word_range()[1]
    if least > most:
        raise Impossible(
            f"Impossible: {longest} cannot go with {shortest}, as the text would need at least {least} words "
            f"and at most {most}. Loosen one of them.",
            (str(longest), str(shortest)),
        )


def _check_positions(plan: Plan) -> None:
    placed: dict[int, str] = {}
    for each in plan.constraints:
        for position, word in each.placed.items() if isinstance(each, WordAt) else ():
            if placed.setdefault(position, word) != word:
                raise InputError(f'Word {position} cannot be both "{placed[position]}" and "{word}".')


def _check_syllables(plan: Plan) -> None:
    if plan.verse and all(line.measure.syllabic for line in plan.form.lines):
        total = sum(line.measure.word_range[1] for line in plan.form.lines)
        for each in plan.constraints:
            if isinstance(each, Syllables) and not (each.least or 0) <= total <= each.ceiling:
                reason = f"{plan.verse} has {total} syllables, not {each}"
                raise Impossible(f"Impossible: {reason}. Drop one of them.", (str(each), str(plan.verse)))


def _check_language(plan: Plan) -> None:
    hearers = [(each, each.ear) for each in plan.constraints if isinstance(getattr(each, "ear", None), Ear)]  # type: ignore[attr-defined]
    if plan.verse and any(map(plan.form.is_heard, range(len(plan.form.lines)))):
        hearers.append((plan.verse, plan.task.ear))
    for constraint, ear in hearers:
        share = plan.index.derive(_share_known, ear)
        if share < _ENGLISH_SHARE:
            raise InputError(
                f"The corpus does not seem to be English: only {share:.0%} of its words have a known sound, "
                f"and {constraint} depends on sound. Use rules of length, words and letters, or give "
                "pronunciations (--pronounce)."
            )


def _share_known(index: IndexedCorpus, ear: Ear) -> float:
    sample = index.sample_of_words(_WORDS_SAMPLED).tolist()
    return sum(bool(ear.readings(index.corpus.vocabulary[id_].word)) for id_ in sample) / len(sample)


def _check_in_corpus(plan: Plan, constraint: AnyConstraint, phrase: Phrase) -> None:
    for word in phrase:
        if word not in plan.index.words.ids:
            raise InputError(
                f'The corpus lacks the word "{word}", which {constraint} needs. '
                f"Its nearest spellings are {near_spellings(word, plan.index)}. "
                "A template (--template) takes any word."
            )
    if plan.task.orders[0] > 1 and not plan.task.crosses_similar:
        _check_joins(plan, constraint, phrase)


def _check_allowed(plan: Plan, constraint: AnyConstraint, phrase: Phrase) -> None:
    corpus = plan.index.corpus
    for other, word in product(having("allows", plan.constraints), phrase):
        ids = np.flatnonzero(np.bincount(corpus.tokens[plan.index.positions_of(word)])).tolist()
        if not any(map(other.allows, [corpus.vocabulary[id_] for id_ in ids] or [Token(-1, word, word)])):
            raise _clash(constraint, other, f'"{word}"')
    for other in having("forbids", plan.constraints):
        if other.forbids(phrase):
            raise _clash(constraint, other, f'"{" ".join(phrase)}"')
    if plan.verse and all(line.measure.meter for line in plan.form.lines):
        for word in filterfalse(plan.verse.ear.readings, phrase):
            raise InputError(f'The sound of "{word}" is unknown. Give it in a file (--pronounce).')


def _check_joins(plan: Plan, constraint: AnyConstraint, phrase: Phrase) -> None:
    """Words stand together in a text only if they do in the corpus, or if a mark can come between."""
    index = plan.index
    for first, second in pairwise(phrase):
        if len(index.words.find([first, second])):
            continue
        after = index.corpus.tokens[index.positions_of(first) + 1]
        before = index.corpus.tokens[index.positions_of(second) - 1]
        if any(
            all(index.corpus.vocabulary[id_].word for id_ in set(ids.tolist())) for ids in (after, before)
        ):
            raise Impossible(
                f'Impossible: {constraint} cannot be met, because "{second}" never follows "{first}" in the '
                "corpus. Ask for the words one by one. A template (--template) takes any phrase.",
                (str(constraint),),
            )


def near_spellings(word: str, index: IndexedCorpus) -> str:
    """The corpus's words that are spelt most like this one, quoted for a message."""
    words = list(index.words.ids)[1:]
    unaccented = [each for each in words if letters_of(each) == letters_of(word)]
    nearest = unaccented or get_close_matches(word, words, 3, 0.7) or get_close_matches(word, words, 3, 0)
    return ", ".join(f'"{each}"' for each in nearest)


def _clash(needs: AnyConstraint, forbids: AnyConstraint, what: str) -> Impossible:
    return Impossible(
        f"Impossible: {needs} needs {what}, which {forbids} forbids. Drop one of them.",
        (str(needs), str(forbids)),
    )


def _check_crossovers(plan: Plan) -> None:
    index, length = plan.index, plan.task.orders[0] - 1
    if index.tokens.has_crossovers(length):
        return
    usable = next((order for order in range(length, 1, -1) if index.tokens.has_crossovers(order - 1)), None)
    if usable:
        raise Impossible(
            f"Impossible at order {length + 1}: no two sentences cross on {length} tokens. "
            f"Order {usable} would do.",
            ("order",),
        )
    raise Impossible(
        "Impossible: the corpus has no crossovers, so it can write only its own sentences, which novelty "
        "blocks. Add text that shares words with it, or allow verbatim text (--allow-verbatim).",
        ("novelty",),
    )


def _check_edges(plan: Plan) -> None:
    openers = [each for each in plan.constraints if each.opens_with()]
    for each, other in pairwise(openers):
        if each.opens_with()[0] != other.opens_with()[0]:
            raise _clash(each, other, f'"{each.opens_with()[0]}" first')
    for edge, hooks, by_line in (
        ("open", ["allows_first", "allows"], plan.sieve.first_words),
        ("close", ["allows_last", "allows", "closes_line_with", "allows_ending"], plan.sieve.last_words),
    ):
        for line, words in enumerate(by_line):
            if words is not None and words.isdisjoint(plan.sieve.words) and words.isdisjoint(plan.supplied):
                names = names_having(hooks, plan.constraints)
                place = f"line {line + 1}" if plan.form.lines else "the text"
                raise Impossible(
                    f"Impossible: no word of the corpus can {edge} {place} under {' and '.join(names)}. "
                    "Loosen that, or use a larger corpus.",
                    names,
                )


def _check_rhymes(plan: Plan) -> None:
    if plan.verse and (stuck := plan.verse.endings.hopeless_line()) is not None:
        names = (
            f"the rhyme scheme of {plan.form.name}",
            *names_having(["allows_last", "closes_line_with", "allows_ending", "allows"], plan.constraints),
        )
        raise Impossible(
            f"Impossible: no word that can close line {stuck + 1} has enough rhymes in the corpus, under "
            f"{' and '.join(names)}. Allow slant rhyme (--rhyme slant), or use a larger corpus.",
            names,
        )
