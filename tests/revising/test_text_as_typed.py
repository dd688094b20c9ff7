"""Nothing outside the range that is written again ever changes."""

import re
from itertools import pairwise

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from verseloom import Impossible, InputError, Model, check
from verseloom.art.pages import page
from verseloom.cli import cli
from verseloom.corpora.english import usual_part
from verseloom.corpora.render import render
from verseloom.corpora.words import words
from verseloom.draft import tokens_of
from verseloom.manuscript import word_ranges

QUATRAIN = [
    "I stand a while and listen to the rain.",
    "The river turns around here twice a day.",
    "The light is on the water once again.",
    "The moon is in the middle of the bay.",
]
WORDS = [
    "rain",
    "the",
    "iPhones",
    "’Tis",
    "Mr. Hale",
    "cafe\u0301",
    "OWLS",
    "soft\xadly",
    "don’t",
    "#dawn",
    "$5",
    "i",
]
BETWEEN = [" ", "  ", ", ", " -- ", "—", "\t", "; ", " ☕ ", "\xa0", ". ", " & "]
AROUND = [("", ""), ("", "."), ("'", "'"), ('"', '!"'), ("(", ")"), ("« ", " »"), ("", ","), ("*", "*")]


@st.composite
def typed_lines(draw):
    line = draw(st.sampled_from(WORDS))
    for _ in range(draw(st.integers(2, 3))):
        line += draw(st.sampled_from(BETWEEN)) + draw(st.sampled_from(WORDS))
    return line.join(draw(st.sampled_from(AROUND)))


@st.composite
def drafts(draw):
    """The text, and the range of each line in it."""
    feed = draw(st.sampled_from(["\n", "\r\n"]))
    text, ranges = draw(st.sampled_from(["", f"  The Owl’s Hour{feed * 3}", f"# dusk{feed}"])), []
    for number, line in enumerate(
        draw(st.lists(typed_lines(), min_size=2, max_size=4, unique_by=lambda line: tuple(words(line))))
    ):
        text += draw(st.sampled_from(["", "  ", "\t"]))
        ranges.append((len(text), len(text) + len(line)))
        text += line + draw(st.sampled_from(["", " "])) + feed
        text += draw(st.sampled_from(["", feed, f"* * *{feed}"])) if number else ""
    return text, ranges


@given(drafts(), st.data())
@settings(max_examples=40)
def test_rolling_a_line_changes_no_byte_outside_it(sample, draft, data):
    text, ranges = draft
    number = data.draw(st.integers(1, len(ranges)))
    start, stop = ranges[number - 1]
    others = set(range(1, len(ranges) + 1)) - {number}
    new = sample.revise("free-verse", text, keep_lines=others, seed=1).text
    assert new.startswith(text[:start]) and new.endswith(text[stop:])
    written = new[start : len(new) - len(text[stop:])]
    assert words(written) != words(text[start:stop]) and written == written.strip() and "\n" not in written


@given(drafts(), st.data())
@settings(max_examples=30)
def test_other_words_change_no_byte_outside_them(sample, draft, data):
    text, ranges = draft
    number = data.draw(st.integers(1, len(ranges)))
    offset = ranges[number - 1][0]
    own = word_ranges(text[slice(*ranges[number - 1])])
    first = data.draw(st.integers(1, len(own) - 1))
    chosen = range(first, first + data.draw(st.integers(1, 2)))
    start, stop = offset + own[first - 1].start, offset + own[chosen[-1] - 1].stop
    for poem in sample.reviser("free-verse", text, seed=1).alternatives(number, chosen, count=2):
        assert poem.text != text and poem.text.startswith(text[:start]) and poem.text.endswith(text[stop:])


@given(drafts(), st.data())
@settings(max_examples=30)
def test_kept_characters_stay_in_order_whatever_is_free(sample, draft, data):
    text, ranges = draft
    start, stop = data.draw(st.sampled_from(ranges))
    kept = data.draw(st.sets(st.integers(start, stop - 1), max_size=3))
    try:
        poem = next(sample.reviser("free-verse", text, seed=1).rolls(set(range(start, stop)) - kept))
    except InputError as error:
        assert "nothing to write" in str(error)
        return
    replaced = {place for edit in poem.edits for place in edit.range.places}
    assert replaced <= set(range(start, stop))
    assert all(text[place] == " " for place in replaced & kept)
    stays = "".join(".*" if place in replaced else re.escape(each) for place, each in enumerate(text))
    assert re.fullmatch(re.sub(r"(\.\*)+", ".+", stays), poem.text)


@given(st.text(st.sampled_from([*"ab'’.-_ #é\u0301\xad\u200b中😀5$"]), max_size=12))
def test_each_word_is_found_where_it_was_typed(text):
    assert [word for each in word_ranges(text) for word in words(each.of(text))] == words(text)


@pytest.mark.parametrize("form", ["sentence", "free-verse"])
def test_completing_changes_only_the_gap(sample, form):
    poem = next(sample.reviser(form, "iPhones are ___ 'softly' in the rain", seed=1).completions())
    assert re.fullmatch(r"iPhones are [\w'’-]+ 'softly' in the rain", poem.text)


def test_completing_free_verse_with_a_gap_adds_no_lines(sample):
    poem = next(sample.reviser("free-verse", "the owl is ___ again\nand so am I", seed=1).completions())
    assert len(poem.lines) == 2


def test_lines_that_are_added_or_rolled_follow_her_indent_and_her_small_letters(sample):
    begun = "  i stand a while and listen to the rain"
    poem = next(sample.reviser("quatrain", begun, seed=1).completions())
    assert poem.lines[0] == begun and check("quatrain", poem) == []
    assert all(re.match("  ([a-z]|I\\b)", line) for line in poem.lines)


@pytest.mark.parametrize("name", ["poem.txt", "poem.md"])
def test_the_command_keeps_title_indents_stanzas_and_quotes(tmp_path, name):
    one, two, three, four = QUATRAIN
    before, after = f"# Rain\n\n  '{one}'\n      ", f'\n\n\n  "{three}"  \n      *{four}*\n'
    (tmp_path / name).write_text(before + two + after)
    result = CliRunner().invoke(
        cli, ["revise", "quatrain", str(tmp_path / name), "--roll-line", "2", "--seed", "1"]
    )
    assert result.stdout.startswith(before) and result.stdout.endswith(after) and two not in result.stdout


@pytest.mark.parametrize(
    "title", ["Rain\n\n", "RAIN\n", "# Rain\n", "Why does it rain all day?\n\n", "I.\n\n"]
)
def test_a_title_is_no_line(sample, title):
    text = title + "\n".join(QUATRAIN)
    assert check("quatrain", text) == []
    poem = sample.revise("quatrain", text, keep_lines=[1, 2, 3], seed=1)
    assert poem.text.startswith(title) and poem.lines[:3] == QUATRAIN[:3]


def test_a_first_line_is_not_taken_for_a_title():
    assert check("quatrain", "\n\n".join(QUATRAIN)) == []
    assert check("quatrain", QUATRAIN[0][:-1] + "\n\n" + "\n".join(QUATRAIN[1:])) == []
    assert "has 5 lines" in check("quatrain", "\n".join([QUATRAIN[3], *QUATRAIN]))[0].message
    assert check("haiku", "Autumn afternoon\n\nthe cat is on the old mat\nand so is the dog") == []
    assert (
        check("free-verse", "I shut the gate,\n\nand lit the lamp\nand slept so well", acrostic="iaa") == []
    )


def test_a_title_is_told_from_a_line_that_is_missing(sample):
    poem = next(sample.reviser("couplet", f"Dusk\n\n{QUATRAIN[0]}", seed=1).completions())
    assert poem.text.startswith(f"Dusk\n\n{QUATRAIN[0]}\n") and check("couplet", poem) == []


def test_a_mesostic_is_set_again_under_its_title():
    arguments = ["revise", "free-verse", "-", "--mesostic", "sea", "--keep-line", "1", "--seed", "1"]
    result = CliRunner().invoke(
        cli, arguments, input="Tide\n\nthe mast is bare\nwe went home late\nit was dark then\n"
    )
    assert result.stdout.startswith("Tide\n\n") and "the maSt is bare" in result.stdout


def test_every_line_that_breaks_an_acrostic_is_named():
    assert [fault.line for fault in check("quatrain", "\n".join(QUATRAIN), acrostic="owls")] == [1, 2, 3, 4]


def test_a_filling_ends_as_the_kept_words_after_it_need(sample):
    draft = "We went home late, and the moon was up.\nThe river was dark."
    for poem in sample.reviser("free-verse", draft, seed=1).revisions("and", [2], count=6):
        assert re.fullmatch(r"\S.*\w, and \w.*[.!?]\W?\nThe river was dark\.", poem.text)


@pytest.fixture(scope="module")
def villanelle(sample):
    return sample.write("villanelle", seed=1)


@pytest.mark.parametrize("place", [1, 6, 18])
def test_a_refrain_kept_in_one_place_is_kept_in_all(sample, villanelle, place):
    poem = sample.revise("villanelle", villanelle, keep_lines=place, seed=2)
    assert {poem.lines[n] for n in (0, 5, 11, 17)} == {villanelle.lines[0]}
    assert poem.lines[2] != villanelle.lines[2] and check("villanelle", poem) == []


def test_a_refrain_typed_in_one_place_goes_to_the_others(sample, villanelle):
    lines = villanelle.lines
    lines[5] = own = "i stand a while & listen to the rain"
    poem = sample.revise("villanelle", "\n".join(lines), keep_lines=6, seed=2)
    assert {poem.lines[n] for n in (0, 5, 11, 17)} == {own}


def test_the_command_rolls_a_refrain_wherever_it_stands(villanelle):
    result = CliRunner().invoke(cli, ["revise", "villanelle", "-", "--roll-line", "6"], input=villanelle.text)
    lines = [line for line in result.stdout.splitlines() if line]
    assert [n for n, line in enumerate(lines) if line != villanelle.lines[n]] == [0, 5, 11, 17]
    assert check("villanelle", result.stdout) == []


def test_two_kept_refrains_that_differ_are_named(sample, villanelle):
    lines = villanelle.lines
    lines[5] = QUATRAIN[0]
    with pytest.raises(Impossible, match="line 6: does not repeat line 1"):
        sample.revise("villanelle", "\n".join(lines), keep_lines=[1, 6])


def test_only_the_refrains_are_missing(sample):
    lines = sample.write("triolet", seed=1).lines
    assert next(sample.reviser("triolet", "\n".join(lines[:6])).completions()).lines == lines


@pytest.mark.parametrize("options", [{}, {"acrostic": "ittt"}, {"acrostic": "otwl"}, {"lipogram": "z"}])
@pytest.mark.parametrize("fourth", ["Too short, this bay.", "The ___ is in the bay.", "..."])
def test_a_line_is_rolled_beside_lines_with_faults_and_gaps(sample, fourth, options):
    lines = ["A zebra", QUATRAIN[1], "An orange, once again an orange", fourth]
    poem = sample.reviser("quatrain", "\n".join(lines), seed=1, **options).alternatives(2, count=1)[0]
    assert [n for n in range(4) if poem.lines[n] != lines[n]] == [1]
    mended = [QUATRAIN[0], poem.lines[1], *QUATRAIN[2:]]
    faults = check("quatrain", "\n".join(mended), **options)
    assert 2 not in [fault.line for fault in faults]
    assert fourth == "..." or not check("quatrain", "\n".join(mended))


def test_a_line_of_a_sestina_keeps_its_end_word(sample):
    sestina = sample.write("sestina", seed=1)
    for line in (1, 20, 38):
        assert (
            check("sestina", sample.reviser("sestina", sestina, seed=1).alternatives(line, count=1)[0]) == []
        )


def test_nearly_every_content_word_has_choices_that_keep_the_form(sample):
    reviser, missed = sample.reviser("quatrain", "\n".join(QUATRAIN), seed=1), []
    for line, text in enumerate(QUATRAIN, 1):
        for number, word in enumerate(words(text), 1):
            if len(word) > 3 or number == len(words(text)):
                try:
                    found = reviser.alternatives(line, [number], count=3)
                except Impossible:
                    missed.append(word)
                    continue
                assert all(check("quatrain", poem) == [] for poem in found)
    assert missed == []


def test_choices_come_best_first_by_the_guide(sample):
    class Liking:
        def start(self, topic, passages):
            return 0

        def read(self, states, tokens):
            return states

        def score(self, states, rows, tokens):
            return [{"kettle": 3.0, "bucket": 2.0, "ferry": 1.0}.get(token.word, -1.0) for token in tokens]

    found = sample.reviser("sentence", "My zebra is on the quux.", guide=Liking()).alternatives(
        1, [6], count=3
    )
    assert [poem.text.split()[-1] for poem in found] == ["kettle.", "bucket.", "ferry."]
    assert [span.source for span in found[0].spans] == [None, "sample"]


def test_another_word_makes_no_sentence_of_the_corpus():
    model = Model.from_text("Red owls hunt at dusk. Grey bats fly by night.")
    found = model.reviser("sentence", "Red owls hunt at noon.").alternatives(1, [5], count=20)
    assert len(found) > 1 and "Red owls hunt at dusk." not in [poem.text for poem in found]


def test_new_lines_take_capitals_as_the_poet_gives_them_and_not_as_the_corpus_does(sample_text):
    model = Model.from_text(sample_text[:40_000].lower())
    assert model.revise("couplet", "\n".join(QUATRAIN[1::2]), keep_lines=1, seed=1).lines[1][0].isupper()


def test_in_a_draft_whose_capitals_follow_its_sentences_they_still_do(sample):
    draft = "The river turns around here twice a day,\nand then the light is on the water. Rain\nis falling."
    lines = sample.revise("free-verse", draft, lines=8, seed=1).lines
    for before, line in pairwise(lines):
        assert line.startswith("I") or line[0].isupper() == before.endswith((".", "?", "!"))


def test_the_choices_for_a_slot_are_of_its_kind(sample):
    reviser = sample.reviser("sentence", "The river is {adj}.")
    found = reviser.other_words(1, reviser.setting.lines[0].gaps[0])
    assert found and all(usual_part(words(poem.text)[-1]) == "adj" for poem in found)


def test_markdown_stays_as_it_stands(tmp_path):
    before = "---\ntitle: Tide\n---\n# Tide\n\n  The *river* turns [twice](x.org) a day.\n\n---\n\n  "
    (tmp_path / "a.md").write_text(before + QUATRAIN[3])
    result = CliRunner().invoke(cli, ["revise", "free-verse", str(tmp_path / "a.md"), "--roll-line", "2"])
    assert result.stdout.startswith(before) and QUATRAIN[3] not in result.stdout


def test_a_kept_mark_between_two_gaps_stands_where_it_was_written(sample):
    for poem in sample.reviser("couplet", "... — ...\n...; ...", seed=1).completions(4):
        written = render(tokens_of(poem.pieces, sample.corpus))
        assert [poem.text.count(mark) for mark in "—;."] == [written.count(mark) for mark in "—;."]


def test_a_filling_does_not_run_into_the_next_word(sample):
    poem = next(sample.reviser("free-verse", "...and then I waited", seed=1).completions())
    assert poem.text.endswith(" and then I waited")


def test_a_gap_in_a_word_is_refused(sample):
    with pytest.raises(InputError, match="A gap is a whole word"):
        sample.reviser("free-verse", "the ___-coloured sky").completions()


def test_a_paragraph_with_a_gap_gets_the_sentences_that_it_lacks(sample):
    poem = next(sample.reviser("paragraph", "It was late. The ___ was cold.", seed=1).completions())
    assert re.match(r"It was late\. The \S+ was cold\. \S", poem.text) and check("paragraph", poem) == []
    with pytest.raises(Impossible, match="makes 2 sentences"):
        sample.reviser("sentence", "It was late. The ___ was cold.").completions()


def test_a_byline_is_no_line_and_a_long_first_stanza_is_no_title():
    assert check("couplet", "Tide\nby Ann Lee\n\n" + "\n".join(QUATRAIN[1::2])) == []
    faults = check(
        "free-verse", "The evening settles where we went\n\nand so dark\nan owl calls", lipogram="e"
    )
    assert {fault.line for fault in faults} == {1}


def test_choices_in_prose_are_short_and_agree_with_their_article(sample):
    reviser = sample.reviser("sentence", "I think that an owl could be in the barn.", seed=1)
    assert all(len(words(poem.text)) <= 13 for poem in reviser.alternatives(1, [2, 3], count=4))
    assert all(re.search(" an [aeiouh]", poem.text) for poem in reviser.alternatives(1, [5]))


def test_the_credits_of_a_saved_page_are_no_lines(sample):
    assert check("couplet", page([sample.write("couplet", cento=True, seed=1)], "txt")) == []


def test_a_line_of_free_verse_is_rolled_to_about_its_length(sample):
    draft = "the owl\nand a line that goes on and on for as many as sixteen words in all"
    for poem in sample.reviser("free-verse", draft, seed=1).revisions(count=4):
        short, long = (len(words(line)) for line in poem.lines)
        assert short <= 5 and long >= 9
