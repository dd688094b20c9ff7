"""Each term alone, on two model-written texts that differ in the one thing that it is about."""

from random import Random

import numpy as np
import pytest
from stand_ins import Fussy

from verseloom import InputError, Model, Term
from verseloom.corpora.tokens import LINE_BREAK
from verseloom.request import Request
from verseloom.scoring.breaks import Breaks
from verseloom.scoring.copying import Copying
from verseloom.scoring.echoes import Echoes
from verseloom.scoring.grammar import Grammar
from verseloom.scoring.length import Length
from verseloom.scoring.line_lengths import LineLengths
from verseloom.scoring.lists import Lists
from verseloom.scoring.rarity import Rarity
from verseloom.scoring.rhymes import Rhymes
from verseloom.scoring.seams import Seams
from verseloom.scoring.sentences import Sentences
from verseloom.scoring.shares import Shares
from verseloom.scoring.subject import Subject
from verseloom.scoring.term import REMEMBERED
from verseloom.scoring.voice import Voice
from verseloom.scoring.whim import Whim
from verseloom.search.moves import Moves
from verseloom.search.objective import Objective
from verseloom.search.offers import Offers
from verseloom.writing.preparation import writer_for


def total(model, kind, text, form="sentence", opinion=0, seed=1, **options):
    """What the default objective's term of this kind gives a text's tokens. | is a boundary and / a break."""
    request = Request(
        guide=Fussy() if kind is Lists else "builtin", allow_verbatim=kind is not Copying, **options
    )
    plan = writer_for(model, form, (), request).plan
    shares = Shares(plan.index, plan.task.shares, Random(seed)) if plan.task.shares else None
    objective, moves, offers = Objective(plan, shares), Moves(plan), Offers(plan, Random(1))
    (term,) = [each for each in objective.terms if isinstance(each, kind)]
    term.begin(Random(seed), 0)
    draft, trail, found = moves.blank, [0] * REMEMBERED, 0
    for wanted in text.split():
        offered, kinds, _ = offers.of([draft], np.array([trail[-REMEMBERED:]]), [], 10_000, 0)
        fitting = [
            n
            for n, token in enumerate(offered.tokens)
            if token.text == {"|": "", "/": "\n"}.get(wanted, wanted)
        ]
        best = max(fitting, key=lambda n: (offered.shared[n], not offered.is_seam[n]))
        option = offered.take(np.array([best]))
        option.opinions[:] = opinion
        found += term.score(option)[0]
        draft = moves.make(draft, kinds[best], option.positions.item())
        trail += [option.positions.item()] * (option.tokens != [LINE_BREAK])
    return found


FREE = {"form": "free-verse", "exclude": "zinc"}
"""Under any rule, a line may have any length."""
PREFERENCES = [
    (Seams, "the smell of mud comes up into the town", "the smell of the water and the town", {}),
    (Rarity, "a heron", "a man", {}),
    (Grammar, "the rain is on the", "the rain and the smell of", {}),
    (Echoes, "I hear the rain , and I see the", "I hear the rain , and I hear the", {}),
    (Echoes, "the rain is on the water", "the water is on the water", {}),
    (Voice, "I hear the rain , and I see", "I hear the rain , and I saw", {}),
    (Voice, "he is in the house , and he", "he is in the house , and they", {}),
    (Sentences, "the rain is on the water .", "the smell of mud and the water .", {}),
    (Sentences, "I go to see the rain .", "when I go to see the rain .", {}),
    (Sentences, "I go to see the rain .", "I go .", {}),
    (Lists, "the wind is in the grass , the", "the wind , the rain , the", {}),
    (Breaks, "I hear the rain / against", "I hear the rain against the / wall", FREE),
    (Breaks, "I hear the rain , /", "I hear the rain . | I /", FREE),
    (Breaks, "I hear the rain . | /", "I hear the rain , /", {"scheme": "x xx"}),
    (Rhymes, "I hear the day", "I think of it", {"scheme": "AA", "meter": "xxxx"}),
    (Rhymes, "I hear the rain /", "I hear the roof /", {"scheme": "AA"}),
    (Copying, "my father has a mile of muddy", "my father goes to see what he can", {"meter": "xxxxxxxxx"}),
    (
        Length,
        "a heron at",
        "I hear the rain against the wall",
        {"form": "free-verse", "lines": 2, "max_words": 8},
    ),
    (LineLengths, "I hear the rain against the wall /", "I /", FREE),
    (Subject, "the snow", "the ferry", {"topic": "snow"}),
]


@pytest.mark.parametrize(("kind", "better", "worse", "options"), PREFERENCES)
def test_a_term_prefers_what_it_is_for(sample, kind, better, worse, options):
    assert total(sample, kind, better, **options) > total(sample, kind, worse, **options) + 0.5


def test_a_copied_cry_within_a_sentence_costs_at_once():
    model = Model.from_text(
        "O you old grey roofs! you arches! We saw the old grey walls! and you old grey walls."
    )
    copied, new = (total(model, Copying, f"O you old grey {word} !") for word in ("roofs", "walls"))
    assert new > copied + 10


def test_the_guides_doubt_of_a_stop_counts_again(sample):
    assert total(sample, Grammar, "I know .", opinion=-6) < total(sample, Grammar, "I know", opinion=-6) - 4


@pytest.mark.parametrize("kind", [Whim, Subject])
def test_each_seed_has_favourites_of_its_own(sample, kind):
    def prefers_the_sea(seed):
        return total(sample, kind, "the boat", seed=seed) > total(sample, kind, "the snow", seed=seed)

    assert {prefers_the_sea(seed) for seed in range(12)} == {True, False}


def test_the_source_that_is_owed_most_is_preferred():
    model = Model.from_text("We saw a red fox run home.", "We saw a grey owl fly off.", weights=[1, 1])
    ours, theirs = (total(model, Shares, text) for text in ("we saw a red fox run", "we saw a grey owl fly"))
    assert theirs > ours + 1


class Hissing(Term):
    def score(self, options):
        return [8.0 * token.word.startswith("s") for token in options.tokens]


def test_a_user_can_add_a_term(sample):
    def hisses(**options):
        return sum(word.startswith("s") for word in sample.write("sonnet", seed=1, **options).text.split())

    assert hisses(terms=[Hissing()]) > hisses() + 4


@pytest.mark.parametrize("scores", [lambda count: [0], lambda count: [np.nan] * count])
def test_a_term_that_gives_no_score_for_each_option_is_named(sample, scores):
    class Careless(Term):
        def score(self, options):
            return scores(len(options.ids))

    with pytest.raises(InputError, match="Careless"):
        sample.write(terms=[Careless()])
