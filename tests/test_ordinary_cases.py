"""Everyday inputs, followed all the way to what is written, checked or scanned.

The verse here is model-written.
"""

import math
from itertools import islice

import pytest
from oracles import OWLS, words

from verseloom import Impossible, Model, check, scan


def texts(corpus, **options):
    return {poem.text for poem in islice(Model.from_text(corpus).stream(seed=1, **options), 200)}


def couplets(first, second, **options):
    """The end words of the couplets from a corpus in which only these two words can end a line."""
    corpus = f"Owls call {first}. Bats sing {second}."
    try:
        found = texts(corpus, scheme="AA", sentences=2, allow_verbatim=True, order=3, **options)
    except Impossible:
        return set()
    return {frozenset(words(line)[-1] for line in text.splitlines()) for text in found}


@pytest.mark.parametrize("pair", ["near here", "year hear", "rabbit abbot", "day holiday", "tear bear"])
def test_perfect_rhymes_are_written(pair):
    assert couplets(*pair.split()) == {frozenset(pair.split())}


@pytest.mark.parametrize(
    "pair", ["sea see", "night knight", "leave believe", "love Love", "changed chang'd", "shadow tomorrow"]
)
def test_identical_and_false_rhymes_are_not_written(pair):
    assert couplets(*pair.split()) == set()


@pytest.mark.parametrize("pair", ["love prove", "be eternity"])
def test_slant_rhymes_are_written_only_on_request(pair):
    assert couplets(*pair.split()) == set()
    assert frozenset(pair.split()) in couplets(*pair.split(), rhyme="slant")


def test_a_written_tear_rhymes_one_way_only():
    corpus = "Owls shed a tear. Bats met a bear. Moles know no fear."
    options = {"allow_verbatim": True, "order": 3}
    found = texts(corpus, scheme="AA", sentences=2, **options)
    assert {frozenset(words(line)[-1] for line in text.splitlines()) for text in found} == {
        frozenset({"tear", "bear"}),
        frozenset({"tear", "fear"}),
    }
    with pytest.raises(Impossible):
        texts(corpus, scheme="AAA", sentences=3, **options)


@pytest.mark.parametrize(("article", "partner"), [("a", "day"), ("the", "sea")])
def test_an_article_carries_no_rhyme(article, partner):
    assert check("sentence", f"We sing the {partner}\nAnd follow {article}", scheme="AA")
    with pytest.raises(Impossible):
        texts(f"Owls love {article} moth by {partner}.", scheme="AA", allow_verbatim=True)


@pytest.mark.parametrize(
    ("spoken", "elided"),
    [
        ("The lamps were glimmering across the bay.", "The glimmering lamps were shining on the bay."),
        ("A flower opens underneath the wall.", "The flower is open underneath the wall."),
        ("The light of heaven falls across the bay.", "The light of heaven is falling on the bay."),
    ],
)
def test_meter_takes_a_word_at_either_length(spoken, elided):
    for line in (spoken, elided):
        assert check("sentence", line, meter="iambic pentameter") == []


@pytest.mark.parametrize(
    ("spoken", "elided"),
    [
        ("Glimmering water", "The glimmering water"),
        ("A flower opens", "A red flower opens"),
        ("Heaven is empty", "And heaven is empty"),
    ],
)
def test_haiku_drop_no_syllable(spoken, elided):
    rest = "\nAn owl is calling at dusk\nOver the cold hill"
    assert check("haiku", spoken + rest) == []
    assert [fault.line for fault in check("haiku", elided + rest)] == [1]


@pytest.mark.parametrize(
    ("line", "fits"),
    [
        ("The river runs beneath the silent hill.", True),
        ("The river runs beneath the silent mountain.", True),
        ("River runs beneath the silent hill.", False),
        ("The river runs beneath a little green hill.", False),
        ("The river runs beneath the dark and silent hill.", False),
    ],
)
def test_a_pentameter_has_ten_syllables_or_a_feminine_eleven(line, fits):
    assert (check("sentence", line, meter="iambic pentameter") == []) == fits


def test_a_line_s_capital_stays_behind_when_its_word_moves():
    corpus = (
        "The owls have left the barn to Ann\nAnd I can hear the river,\n"
        "The bats have found the barn by night\nWhere I can see the moon.\n"
    )
    found = texts(corpus, order=2, max_words=16)
    inner = {word.strip(",.") for text in found for word in text.split()[1:]}
    assert {word for word in inner if word != word.lower()} == {"I", "Ann"}
    assert {"and", "the", "where"} <= inner


def test_abbreviations_come_back_in_one_sentence():
    sentence = "Mr. Hale met Dr. J. Finch at 3 p.m. on St. Mark's Day."
    assert texts(sentence, allow_verbatim=True, order=3) == {sentence}


def test_a_lone_mark_is_never_a_text():
    corpus = 'Owls (mostly) hunt. "..." ?! "Bats hunt," she said. (!) -- . Moles (mostly) dig.'
    found = texts(corpus, allow_verbatim=True, order=2)
    assert "Owls (mostly) hunt." in found
    assert all(map(words, found))


def test_an_unknown_word_scores_finitely_by_default():
    score = Model.from_text(OWLS).language().score("Red moles hunt")
    assert math.isfinite(score.log2)
    assert list(score.unknown) == ["moles"]


def test_scan_says_curly_joined_accented_and_numbered_words():
    lines = scan("don’t\nmoon-lit\nself-love\ncafé\n7\n1984")
    assert [(len(line.beats), line.guessed) for line in lines] == [(n, ()) for n in (1, 2, 2, 2, 2, 5)]


def test_each_han_character_is_a_word_and_a_mark_is_none():
    assert check("sentence", "明月，照山。", min_words=4, max_words=4) == []
    assert check("sentence", "The owl's self-love — 1984!", min_words=4, max_words=4) == []


def test_a_stream_repeats_a_line_only_when_it_has_no_other():
    corpus = "Owls hunt by night. Bats flee the light. Moles dig all day. Voles run away."
    poems = Model.from_text(corpus).write_many(
        2, meter="iambic dimeter", scheme="AA", allow_verbatim=True, order=3, seed=1
    )
    assert len({line for poem in poems for line in poem.lines}) == 4
