import json
import re
from dataclasses import replace
from functools import partial
from itertools import combinations, pairwise
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import is_iambic, phones, rhyme, words

import verseloom
from verseloom import Impossible, InputError, Model
from verseloom.cli import cli
from verseloom.constraints import ByLine, Include
from verseloom.found.erasure import erase, erasures
from verseloom.guides.builtin import Builtin
from verseloom.request import Request
from verseloom.scoring.term import REMEMBERED
from verseloom.search.erasure.cuts import Cuts
from verseloom.search.erasure.moves import Erasing
from verseloom.search.erasure.syntax import Syntax
from verseloom.search.moves import Move
from verseloom.search.plan import Plan

# Model-written.
PAGE = """The harbour office opens at six, when the light is still grey on the water and the first boats
are coming in. I keep the ledger. It is my business to write down what each of them has caught, and the
weight of it, and the name of the man who will be paid. Nobody has ever asked me whether I like the
work. My father did it before me, in the same chair, with the same cold wind under the door, and he
never said a word about the sea. In winter the rain comes over the wall all day, and the gulls stand in
a row on the roof of the ice house as if they were waiting for a train. The men leave their boots by the
stove. They talk about the price of fuel, and about a boat that went down in the night some years ago, a
mile from the shore, with every lamp still burning. I have heard the story so often that I could tell it
in my sleep. When they have gone I sweep the floor, add up the columns again, and carry the money to the
bank. Then I walk home the long way, by the hill, where I can see the whole town lying in the dark with
its windows open, and the moon on the bay, and my own small house among the rest. There is no hurry. The
tide will turn whether I am there or not."""
PLAIN = ["cat", "hat", "sun", "run", "dog", "log", "river", "garden", "cold", "elephant"]


def is_left_of(poem, page):
    rest = iter(re.findall(r"[\w'’-]+|\S", page))
    return all(part in rest for part in re.findall(r"[\w'’-]+|\S", poem))


def syllables(word):
    return sum(phone[-1].isdigit() for phone in phones(word)[0])


def form_file(folder, text):
    (path := folder / "form.toml").write_text(text)
    return path


def every_erasure(form, page, **options):
    try:
        return [tuple(tuple(words(line)) for line in poem.lines) for poem in erasures(form, page, **options)]
    except Impossible:
        return []


def two_lines_of(page):
    for size in range(2, len(page) + 1):
        for kept in set(combinations(page, size)):
            yield from ((kept[:cut], kept[cut:]) for cut in range(1, size))


@pytest.mark.parametrize("form", ["haiku", "couplet", "free-verse", "sentence"])
def test_an_erasure_keeps_its_form_and_only_deletes(form):
    poem = erase(form, PAGE, seed=1, beam=12)
    assert verseloom.check(form, poem.text) == []
    assert is_left_of(poem.text, PAGE)
    assert poem.page == PAGE
    assert all(stop <= start for (_, stop), (start, _) in pairwise(poem.kept))
    assert "".join("".join(PAGE[start:stop] for start, stop in poem.kept).split()) == "".join(
        poem.text.split()
    )
    assert all(words(span.text)[0] in words(PAGE.split("\n")[span.line - 1]) for span in poem.spans)
    assert len(poem.spans) > 2, "it is no copied sentence"
    if form == "couplet":
        assert all(is_iambic(line, 5) for line in poem.lines)
        assert rhyme(*(words(line)[-1] for line in poem.lines))


@settings(max_examples=25, deadline=None, derandomize=True)
@given(page=st.lists(st.sampled_from(PLAIN), min_size=3, max_size=7), scheme=st.sampled_from(["AA", "xx"]))
def test_it_finds_just_the_poems_that_trying_every_deletion_does(tmp_path_factory, page, scheme):
    form = form_file(tmp_path_factory.mktemp("form"), f'syllables = [2, 3]\nscheme = "{scheme}"')
    expected = {
        (first, second)
        for first, second in two_lines_of(page)
        if [sum(map(syllables, line)) for line in (first, second)] == [2, 3]
        and (rhyme(first[-1], second[-1]) if scheme == "AA" else first[-1] != second[-1])
    }
    assert set(every_erasure(form, " ".join(page), guide="none", beam=2, seed=1)) == expected


@pytest.mark.parametrize(
    "rule",
    [
        {"include": "dog"},
        {"acrostic": "hd"},
        {"start": "sun", "end": "log"},
        {"lipogram": "u"},
        {"max_words": 3},
        {"word_at": {2: "hat"}},
        {"template": "___ hat ..."},
        {"matching": "n\\s+.*g$"},
        {"max_copy": 1},
    ],
    ids=str,
)
def test_every_rule_leaves_just_the_poems_that_check_accepts(tmp_path, rule):
    page, form = ["sun", "cat", "hat", "run", "dog", "log"], form_file(tmp_path, "words = [1, 2]\nlines = 2")
    expected = {
        lines
        for lines in two_lines_of(page)
        if not verseloom.check(form, "\n".join(map(" ".join, lines)), **rule)
        and not ("max_copy" in rule and set(pairwise(sum(lines, ()))) & set(pairwise(page)))
    }
    assert expected
    assert set(every_erasure(form, " ".join(page), guide="none", beam=2, **rule)) == expected


def test_it_keeps_rules_on_a_real_page():
    poem = erase(
        "free-verse",
        PAGE,
        ByLine([None, Include("rain"), None]),
        acrostic="its",
        include="moon",
        beam=12,
        seed=1,
    )
    assert [line[0].lower() for line in poem.lines] == list("its")
    assert "rain" in words(poem.lines[1])
    assert "moon" in words(poem.text)


@pytest.mark.parametrize("rule", [{"anaphora": "I", "lines": 3}, {"end_words": "door sea night"}], ids=str)
def test_the_user_s_words_are_found_on_the_page_and_not_set_down(rule):
    poem = erase("free-verse", PAGE, beam=8, seed=1, **rule)
    assert verseloom.check("free-verse", poem.text, **rule) == []
    assert is_left_of(poem.text, PAGE)


def test_a_refrain_must_stand_on_the_page_twice(tmp_path):
    form = form_file(tmp_path, "words = [2, 2]\nlines = 3\nrefrains = [[1, 3]]")
    assert every_erasure(form, "cold sun old dog cold red sun") == [
        (("cold", "sun"), each, ("cold", "sun")) for each in [("old", "dog")]
    ]
    assert every_erasure(form, "cold sun old dog red sun") == []


def test_words_stay_as_the_page_spells_them(tmp_path):
    page = "CHAPTER I\r\n\r\n“’Tis NASA’s iPhone,” said Mr. McAdam--and his daugh-\r\n"
    page += "ter paid $5 for a cafe\u0301.\r\n"
    spelt = ["CHAPTER", "I", "’Tis", "NASA’s", "iPhone", "said", "Mr.", "McAdam", "and", "his", "daughter"]
    poem = erase(form_file(tmp_path, "words = [16, 16]\nlines = 1"), page, guide="none", beam=4)
    assert re.sub(r",|--|\.$", " ", poem.text).split() == [*spelt, "paid", "$5", "for", "a", "café"]
    assert "daugh-\r\nter" in "".join(page[start:stop] for start, stop in poem.kept)


def test_another_language_is_erased_by_its_own_counts():
    page = (
        "Le vent passe sur la mer, et la nuit tombe sur le port. Les bateaux dorment dans la brume du soir."
    )
    assert is_left_of(erase("free-verse", page, lines=2, seed=1).text, page)


def test_a_long_text_is_read_where_the_rules_point():
    page = " ".join([PAGE] * 8) + " A heron waits in the reeds. " + " ".join([PAGE] * 8)
    poem = erase("haiku", page, include="heron", seed=1, beam=12)
    assert "heron" in words(poem.text)
    assert poem.kept[-1][1] - poem.kept[0][0] < 4 * len(PAGE)


def test_a_seed_gives_the_same_erasures_and_they_differ():
    first, again = (
        [poem.text for poem in erasures("haiku", PAGE, count=2, seed=4, beam=8)] for _ in range(2)
    )
    assert first == again
    assert len(set(first)) == 2


def test_it_prefers_images_to_argument():
    page = (
        "The question is a matter of opinion. The moon is a stone of silence. The fact is a case of business."
    )
    kept = set(words(erase("free-verse", page, lines=1, seed=1).text))
    assert kept & {"moon", "stone", "silence"}
    assert not kept & {"question", "matter", "opinion", "fact", "case", "business"}


@pytest.mark.parametrize(
    ("form", "page", "options", "cause"),
    [
        ("haiku", "The cat sat on the mat.", {}, "the length of the lines"),
        ("sonnet", "The cat sat on the mat.", {}, "needs at least 14 words, and the page has 6"),
        ("couplet", "The cat ran " * 8 + "home.", {}, "rhyme"),
        ("haiku", PAGE, {"include": "corpus"}, 'the page has no "corpus"'),
        ("haiku", PAGE, {"include": "tide ledger"}, 'no "ledger" after "tide"'),
        ("haiku", PAGE, {"start": "tide"}, 'start "tide"'),
        ("haiku", PAGE, {"start": "moon", "include": "ledger"}, 'include "ledger"'),
        ("haiku", PAGE, {"acrostic": "zoo"}, "no word of the page can open line 1"),
        ("sonnet", PAGE[:600], {}, "longer page"),
    ],
    ids=range(9),
)
def test_a_page_with_no_such_poem_is_proved_to_have_none(form, page, options, cause):
    with pytest.raises(Impossible, match=r"^Impossible") as caught:
        erase(form, page, beam=4, **options)
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("page", "options"),
    [
        ("", {}),
        ("word " * 300_001, {}),
        (b"bytes", {}),
        (PAGE, {"order": 3}),
        (PAGE, {"temperature": 2}),
        (PAGE, {"cento": True}),
    ],
    ids=range(6),
)
def test_bad_input_is_refused(page, options):
    with pytest.raises(InputError):
        erase("haiku", page, **options)


def test_a_refrain_word_is_refused_and_not_called_impossible():
    with pytest.raises(InputError, match="refrain word"):
        erase("ghazal", PAGE)


def test_the_command_prints_and_draws_one_poem(tmp_path):
    (page := tmp_path / "page.txt").write_text(PAGE.replace("ledger", "<ledger>"), "utf-16")
    asked = ["erase", "haiku", str(page), "--seed", "2", "--beam", "8"]
    result = CliRunner().invoke(cli, [*asked, "--json", "--style", "fade", "-o", str(tmp_path / "page.svg")])
    record = json.loads(result.stdout)
    assert record["text"] == erase("haiku", page.read_text("utf-16"), seed=2, beam=8).text
    assert record["spans"][0]["source"] == str(page)
    assert "&lt;ledger&gt;" in (tmp_path / "page.svg").read_text("utf-8")
    for wrong in (
        ["--style", "fade"],
        ["-n", "2", "-o", str(tmp_path / "two.svg")],
        ["-o", str(page)],
        ["--cento"],
    ):
        assert CliRunner().invoke(cli, [*asked, *wrong]).exit_code == 2
    assert CliRunner().invoke(cli, [*asked, "--include", "zebra"]).exit_code == 1


def test_a_poem_that_must_end_on_a_small_word_still_ends():
    poem = erase("haiku", PAGE, end="the", seed=1, beam=4, progress=(heard := []).append)
    assert words(poem.text)[-1] == "the"
    assert heard.count("Writing line 1") < 12, "the first attempt found it"


def test_rhymes_are_planned_so_that_one_pass_finds_a_long_form():
    poem = erase("blank-verse", PAGE, scheme="AABB", seed=1, beam=4, progress=(heard := []).append)
    assert verseloom.check("blank-verse", poem.text, scheme="AABB") == []
    assert heard == sorted(heard)


@pytest.mark.parametrize(
    ("page", "slip"),
    [
        ("A day came. Birds sang.", "A birds sang"),
        ("The stone fell. The river ran.", "The stone river ran"),
        ("We saw them. The river ran.", "We saw river"),
        ("The moon rose. We slept.", "The slept"),
        ("The moon was cold. The river ran.", "The moon was cold ran"),
    ],
)
def test_a_slip_of_grammar_costs_what_the_page_s_own_words_do_not(page, slip):
    assert cost_of(Syntax, page, slip) > cost_of(Syntax, page, page.partition(".")[0]) + 4


def test_a_cut_costs_less_between_words_of_one_part_and_a_long_run_costs_more():
    page = "The moon rose over the quiet hill. The river ran under a bridge."
    sound = cost_of(Cuts, page, "The moon ran under")
    assert sound < cost_of(Cuts, page, "The moon quiet under")
    assert sound < cost_of(Cuts, page, "The moon rose over the quiet hill")


def cost_of(term, page, kept):
    plan = Plan(Model.from_text(page).index, replace(Request().task("sentence", ()), is_erasure=True))
    moves, total = Erasing(plan), 0
    offers, draft, trails = moves.offers(Random(0)), moves.blank, np.zeros((1, REMEMBERED), np.int32)
    offers.begin(0)
    for word in words(kept):
        options = offers.of([draft], trails, (), 100, 0).options
        position = min(
            at for at, token in zip(options.positions, options.tokens, strict=True) if token.word == word
        )
        total -= term(plan.index).score(options)[options.positions == position][0]
        draft, trails = moves.make(draft, Move.FOLLOW, position), np.append(trails[:, 1:], [[position]], 1)
    return total


def test_a_guide_that_edits_has_found_poems_mended():
    class Editing(Builtin):
        def judge(self, states):
            return np.zeros(len(states))

        def suits(self, state, words):
            return np.zeros(len(words))

    for write in partial(erase, "quatrain", PAGE), partial(Model.sample().write, "quatrain", cento=True):
        poem = write(guide=Editing(), beam=4, seed=1, progress=(heard := []).append)
        assert verseloom.check("quatrain", poem.text) == []
        assert any(doing.startswith("Mending") for doing in heard)
