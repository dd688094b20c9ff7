import json
import re
from collections import Counter

import pytest
from click.testing import CliRunner
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from oracles import is_iambic, phones, words

from verseloom import Impossible, InputError
from verseloom.cli import cli
from verseloom.corpora import english
from verseloom.found.transform import transform

# Model-written.
VERSE = """The river keeps the colour of the sky,
  And all the geese of autumn wander by.

I left a candle burning on the stair."""
texts = st.lists(st.text("abcé", min_size=1, max_size=4), min_size=2, max_size=30).map(" ".join)


def after(noun, offset=7):
    nouns = english.noun_lemmas()
    return nouns[nouns.index(noun) + offset]


@pytest.mark.parametrize("offset", [7, 1, -3])
def test_each_noun_moves_so_far_through_the_dictionary(offset):
    expected = f"The {after('river', offset)} keeps my {after('candle', offset)}."
    assert transform(f"n{offset:+}", "The river keeps my candle.") == expected


def test_nouns_keep_their_number_capitals_and_endings():
    river, candle = after("river"), after("candle")
    plural = english.plural(candle)
    assert transform("n+7", "The RIVER, the Candles, the river’s candles' glad half-river.") == (
        f"The {river.upper()}, the {plural.title()}, the {river}’s {plural}' glad half-{river}."
    )
    lemma, is_plural = english.noun_lemma(transform("n+7", "the geese").split()[1])
    assert is_plural
    assert after("goose") <= lemma < after("goose", 14)


def test_all_but_the_nouns_stays_byte_for_byte():
    text = "\ufeff  “The  _river_”--said Mr. Baker;\r\n\r\n\tsee https://example.org/river, `river`, "
    text += "cafe\u0301s… 3 and so we love it, as they do.\r\n"
    assert transform("n+7", text) == text.replace("_river_", f"_{after('river')}_")


@pytest.mark.parametrize("text", ["an hour", "a house", "a union", "an azure", "a zoo"])
def test_a_noun_suits_its_article(text):
    article, noun = transform("n+7", text).split()
    assert (article, noun != text.split()[1]) == (text.split()[0], True)
    assert phones(noun)[0][0][-1].isdigit() == (article == "an")


def test_with_meter_each_line_still_scans():
    plain, metrical = (transform("n+7", VERSE, meter=meter).replace("\n\n", "\n") for meter in (False, True))
    assert not all(is_iambic(line, 5) for line in plain.replace("colour", "color").split("\n"))
    assert all(is_iambic(line, 5) for line in metrical.split("\n"))
    assert not {"river", "sky", "geese", "candle", "stair"} & set(words(metrical))


@settings(derandomize=True, max_examples=60)
@given(texts, st.integers(0, 99))
def test_a_cut_up_uses_each_word_once(text, seed):
    cut = transform("cut-up", text, seed=seed)
    assert Counter(cut.split()) == Counter(text.split())
    assert cut == transform("cut-up", text, seed=seed)


def test_a_cut_up_moves_whole_pieces_and_keeps_the_lines():
    cut = transform("cut-up", VERSE, seed=1, piece=4)
    assert cut != VERSE
    assert re.sub(r"\S+", "x", cut) == re.sub(r"\S+", "x", VERSE)
    old, new = VERSE.split(), cut.split()
    assert sorted(old[at : at + 4] for at in range(0, 24, 4)) == sorted(
        new[at : at + 4] for at in range(0, 24, 4)
    )


@settings(derandomize=True, max_examples=60)
@given(texts, st.text("abce", min_size=1, max_size=3))
def test_a_diastic_takes_the_next_word_with_each_letter_in_its_place(text, key):
    source = text.split()
    plain = [word.replace("é", "e") for word in source]
    assume(all(any(word[n : n + 1] == letter for word in plain) for n, letter in enumerate(key)))
    expected, at = [], 0
    for number, letter in [*enumerate(key)] * 2:
        while plain[at % len(plain)][number : number + 1] != letter:
            at += 1
        expected.append(source[at % len(source)])
        at += 1
    lines = [" ".join(expected[: len(key)]), " ".join(expected[len(key) :])]
    assert transform("diastic", text, key=key, stanzas=2) == "\n\n".join(lines)


def test_a_diastic_spells_the_first_words_unless_it_is_given_a_key():
    assert [len(line.split()) for line in transform("diastic", VERSE).split("\n")] == [3, 5, 5, 3, 6]
    with pytest.raises(Impossible, match='"z" as letter 2'):
        transform("diastic", VERSE, key="azure")


@pytest.mark.parametrize(
    ("name", "text", "options", "cause"),
    [
        ("n+0", VERSE, {}, "no procedure"),
        ("cutup", VERSE, {}, "Choose from"),
        ("n+7", "...", {}, "no words"),
        ("n+7", "Le vent passe sur la mer, et la nuit tombe déjà.", {}, "English"),
        ("n+7", VERSE, {"key": "sea"}, "takes no key"),
        ("cut-up", "one", {}, "more than 1 word"),
        ("cut-up", VERSE, {"piece": 0}, "whole number"),
        ("diastic", VERSE, {"key": "?!"}, "letters"),
    ],
)
def test_bad_input_names_its_cause(name, text, options, cause):
    with pytest.raises(InputError, match=cause):
        transform(name, text, **options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_command_changes_no_other_byte_of_a_file(tmp_path, encoding):
    text = "# The *river*\r\n\r\n  “It’s so naïve,” she said — and so we love it, as they do."
    (source := tmp_path / "page.md").write_bytes(text.encode(encoding))
    expected = text.replace("river", after("river"))
    assert CliRunner().invoke(cli, ["transform", "n+7", str(source)]).stdout_bytes == expected.encode()
    CliRunner().invoke(cli, ["transform", "n+7", str(source), "-o", str(tmp_path / "new.md")])
    assert (tmp_path / "new.md").read_bytes() == expected.encode(encoding)
    assert CliRunner().invoke(cli, ["transform", "n+7", str(source), "-o", str(source)]).exit_code == 2


def test_the_command_tells_the_seed_that_repeats_a_cut_up():
    record = json.loads(CliRunner().invoke(cli, ["transform", "cut-up", "-", "--json"], input=VERSE).stdout)
    assert record["text"] == transform("cut-up", VERSE, seed=record["seed"])


@pytest.mark.parametrize("name", ["new.pdf", "new.html", "new.json"])
def test_plain_text_is_not_saved_as_another_format(tmp_path, name):
    result = CliRunner().invoke(cli, ["transform", "cut-up", "-", "-o", str(tmp_path / name)], input=VERSE)
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
