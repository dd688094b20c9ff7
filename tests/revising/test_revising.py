import oracles
import pytest
from click.testing import CliRunner

from verseloom import Impossible, InputError, Model, check
from verseloom.cli import cli


@pytest.fixture(scope="module")
def sonnet(sample):
    return sample.write("sonnet", seed=3)


def test_kept_lines_and_phrases_stay_and_the_rest_changes(sample, sample_text, sonnet):
    phrase = " ".join(sonnet.lines[4].split()[1:4])
    for seed in range(3):
        revised = sample.revise("sonnet", sonnet, keep=phrase, keep_lines=[2, 14], seed=seed + 10)
        assert (revised.lines[1], revised.lines[13]) == (sonnet.lines[1], sonnet.lines[13])
        assert " ".join(oracles.words(phrase)) in " ".join(oracles.words(revised.text))
        assert len(set(revised.lines) & set(sonnet.lines)) < 6
        assert check("sonnet", revised.text) == []
        assert oracles.is_novel(revised.text, sample_text, is_verse=True)


@pytest.mark.parametrize("line", [1, 7, 14])
def test_alternatives_differ_in_one_line(sample, sonnet, line):
    found = sample.reviser("sonnet", sonnet, seed=1).alternatives(line, count=3)
    assert len({poem.lines[line - 1] for poem in [sonnet, *found]}) == 4
    for poem in found:
        assert [
            n for n, pair in enumerate(zip(poem.lines, sonnet.lines, strict=True), 1) if pair[0] != pair[1]
        ] == [line]
        assert check("sonnet", poem.text) == []


def test_alternatives_for_one_word(sample):
    found = sample.reviser("sentence", "The moon is on the water.", seed=1).alternatives(1, [2], count=3)
    assert len(found) == 3
    assert all(poem.text.startswith("The ") and poem.text.endswith(" is on the water.") for poem in found)


def test_a_word_is_replaced_and_not_just_given_company(sample):
    found = sample.reviser("sentence", "I stand a while and listen to the rain.", seed=1).alternatives(1, [9])
    assert not any("rain" in oracles.words(poem.text) for poem in found)
    assert len(oracles.words(found[0].text)) <= 11


def test_a_paragraph_keeps_its_own_number_of_sentences_when_one_word_changes(sample):
    (poem,) = sample.reviser("paragraph", "He saw the moon. We went home.", seed=1).alternatives(
        1, [2], count=1
    )
    assert poem.text.endswith(" the moon. We went home.")
    assert len(oracles.sentences(poem.text)) == 2
    assert len(oracles.words(poem.text)) <= 13


def test_a_line_that_ran_on_into_a_kept_one_still_does(sample):
    draft = "The only thing I ask of all the day\nIs that it put the heavy clouds away."
    for poem in sample.reviser("couplet", draft, seed=1).alternatives(1, count=3):
        assert poem.lines[0][-1].isalpha()


def test_a_gap_may_grow_back_from_the_word_after_it():
    model = Model.from_text("We saw owls. Bats hunt moths.")
    assert model.write(template="Owls ___ moths.", seed=1).text == "Owls hunt moths."


def test_a_refrain_is_rolled_wherever_it_stands(sample):
    triolet = sample.write("triolet", seed=1)
    (poem,) = sample.reviser("triolet", triolet, seed=1).alternatives(2, count=1)
    assert poem.lines[1] == poem.lines[7] != triolet.lines[1]
    assert poem.lines[2:7] == triolet.lines[2:7]


def test_a_draft_is_completed_around_the_poet_s_own_words(sample):
    begun = "My laptop hums a tune about the rain,\nAnd ... blogging ___ ___ day."
    poem = next(sample.reviser("quatrain", begun, seed=1).completions())
    assert poem.lines[0] == "My laptop hums a tune about the rain,"
    assert "blogging" in poem.lines[1]
    assert check("quatrain", poem.text) == []
    assert any(span.source is None and "laptop" in span.text for span in poem.spans)


def test_a_kept_line_that_breaks_the_form_is_named(sample):
    with pytest.raises(Impossible, match="line 1: is not iambic pentameter"):
        sample.revise("couplet", "Too short.\nThe river turns around here twice a day.", keep_lines=[1])


@pytest.mark.parametrize(
    ("options", "message"),
    [({"keep": "no such words"}, "does not hold"), ({"keep_lines": [15]}, "no line 15")],
)
def test_what_is_kept_must_be_in_the_draft(sample, sonnet, options, message):
    with pytest.raises(InputError, match=message):
        sample.revise("sonnet", sonnet, **options)


def test_the_command_keeps_a_line(sonnet):
    result = CliRunner().invoke(
        cli, ["revise", "sonnet", "-", "--keep-line", "3", "--seed", "1"], input=sonnet.text
    )
    assert result.stdout.splitlines()[2] == sonnet.lines[2]
    assert result.stdout != sonnet.text + "\n"


def test_kept_sentences_count_as_sentences(sample):
    paragraph = sample.write("paragraph", seed=2)
    for poem in sample.reviser("paragraph", paragraph, seed=1).alternatives(1, [2, 3], count=2):
        assert check("paragraph", poem.text) == []
        assert oracles.sentences(poem.text)[1:] == oracles.sentences(paragraph.text)[1:]


@pytest.mark.parametrize("kept", ["I waited … and waited", "the river turns -- it's 'here' -- today"])
def test_a_kept_line_stays_as_typed(sample, kept):
    assert (
        sample.revise("free-verse", f"{kept}\nThe moon is in the bay.", keep_lines=1, seed=1).lines[0] == kept
    )


@pytest.mark.parametrize("line", [1, 2])
def test_a_kept_bracket_keeps_its_partner(sample, line):
    draft = "(The river turns around here twice a day,\nThe moon is in the middle of the bay.)"
    text = sample.revise("couplet", draft, keep_lines=line, seed=1).text
    assert (text[0], text[-2:]) == ("(", ".)")


def test_a_kept_quote_keeps_its_partner(sample):
    draft = '"The river turns around here twice a day,\nThe moon is in the middle of the bay."'
    assert sample.revise("couplet", draft, keep_lines=1, seed=1).text.endswith('."')


def test_the_poet_may_end_two_lines_on_one_word(sample):
    draft = "an old silent pond\na frog jumps into the pond\nsplash! silence again"
    assert sample.revise("haiku", draft, keep_lines=[1, 2], seed=1).lines[:2] == draft.splitlines()[:2]


def test_loose_rhymes_may_be_kept(sample):
    draft = "I keep a lantern for the one I love,\nAnd wait beside the gate until the day,\n"
    draft += "But nothing in the lane will ever move.\nThe river takes the summer all away."
    assert (
        sample.revise("quatrain", draft, keep_lines=[1, 2, 3], strictness="loose", seed=1).lines[:3]
        == draft.splitlines()[:3]
    )
