"""Each rule, against a naive reading of what it promises."""

import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import is_iambic, is_novel, phones, rhyme, syllable_counts, words

from verseloom import InputError, Model, check
from verseloom.constraints import Alliterate, Exclude, Include, NoMeter, Snowball, Token, Vocabulary
from verseloom.corpora import sources


def alliterates(text):
    sounds = [phones(word)[0][0] for word in words(text)]
    return max(map(sounds.count, sounds)) >= 3


KNOWN = tuple(sorted(word for word in set(words(sources.sample().text)) if phones(word)))
CASES = [
    ({"min_words": 7, "max_words": 7}, lambda text: len(words(text)) == 7),
    ({"min_chars": 53, "max_chars": 53}, lambda text: len(text) == 53),
    ({"syllables": 13, "vocabulary": KNOWN}, lambda text: 13 in syllable_counts(text)),
    ({"include": ["moon", "the river"]}, lambda text: "moon" in words(text) and "the river" in text.lower()),
    ({"exclude": ["the", "and a"]}, lambda text: "the" not in words(text) and "and a " not in text),
    (
        {"start": "My father", "end": "rain"},
        lambda text: text.startswith("My father") and words(text)[-1] == "rain",
    ),
    ({"word_at": {2: "wind", 5: "the"}}, lambda text: words(text)[1:5:3] == ["wind", "the"]),
    ({"word_at": {4: "the"}, "min_words": 9, "max_words": 9}, lambda text: words(text)[3::6] == ["the"]),
    ({"max_word_length": 4}, lambda text: max(map(len, words(text))) <= 4),
    ({"template": "the ___ of ... night"}, lambda text: re.fullmatch(r"The [\w']+ of .+ night[.!?]", text)),
    ({"template": "Alas, my laptop ___ ...!"}, lambda text: re.fullmatch(r"Alas, my laptop \w+.+!", text)),
    ({"rhyme_with": "delight"}, lambda text: rhyme(words(text)[-1], "delight")),
    ({"no_rhyme_with": "day"}, lambda text: not rhyme(words(text)[-1], "day")),
    ({"meter": "iambic tetrameter"}, lambda text: is_iambic(text, 4) and "\n" not in text),
    ({"no_meter": "iambic pentameter", "syllables": 10}, lambda text: check("blank-verse", text)),
    ({"alliterate": True}, alliterates),
    ({"lipogram": "eu"}, lambda text: not set("eu") & set(text.lower())),
    ({"acrostic": "that"}, lambda text: [line[0] for line in text.splitlines()] == list("THAT")),
    ({"telestich": "end"}, lambda text: [words(line)[-1][-1] for line in text.splitlines()] == list("end")),
    (
        {"mesostic": "kv"},
        lambda text: all(
            key in "".join(words(line))[1:-1] for key, line in zip("kv", text.splitlines(), strict=True)
        ),
    ),
    ({"matching": r"^The .*ing\.$"}, lambda text: re.fullmatch(r"The .*ing\.", text)),
    ({"lines": 3, "sentences": 1}, lambda text: text.count("\n") == 2 and text.count(".") <= 1),
]


@pytest.mark.parametrize(("options", "holds"), CASES, ids=[str(options)[:60] for options, _ in CASES])
def test_output_obeys_the_rule_and_passes_check(sample, sample_text, options, holds):
    for poem in sample.write_many(4, seed=1, timeout=60, **options):
        assert holds(poem.text), poem.text
        assert is_novel(poem.text, sample_text)
        assert check("sentence", poem.text, **options) == []


PLAYFUL = Model.from_text(
    "Old owls go to town. Two fools go to school. I go to bed. Tom took to the trees. Tim took two tins. "
    "I am the best horse. We see the very small house."
)


@pytest.mark.parametrize(
    ("options", "holds"),
    [
        ({"univocalic": "o"}, lambda text: not set("aeiuy") & set(text.lower())),
        ({"tautogram": "T"}, lambda text: all(word[0] == "t" for word in words(text))),
        ({"snowball": True}, lambda text: all(len(a) + 1 == len(b) for a, b in pairwise(["", *words(text)]))),
    ],
)
def test_letter_games(options, holds):
    corpus = PLAYFUL.with_text("O my, the very large ships.") if options.get("snowball") else PLAYFUL
    assert holds(corpus.write(seed=1, **options).text)


def test_a_vocabulary_restricts_the_words():
    listed = "old owls two fools go to town school"
    assert set(words(PLAYFUL.write("sentence", Vocabulary(listed)).text)) <= set(listed.split())


def test_rules_combine_with_a_form(sample):
    poem = sample.write("quatrain", lipogram="z", acrostic="this", include="moon", seed=1, timeout=60)
    assert [line[0] for line in poem.lines] == list("THIS")
    assert check("quatrain", poem.text, lipogram="z", include="moon") == []


@pytest.mark.parametrize(
    ("text", "is_barred"), [("Love's gone.", True), ("Such self-love.", True), ("A glove.", False)]
)
def test_exclude_bars_parts_of_words(text, is_barred):
    assert bool(check("sentence", text, exclude="love")) == is_barred


def test_accents_do_not_escape_a_lipogram():
    assert check("sentence", "Un café noir.", lipogram="e")


phrases = st.lists(st.sampled_from("ab"), min_size=1, max_size=4)


@given(phrases, st.lists(st.sampled_from("abc"), max_size=8))
def test_phrases_are_matched_like_substrings(phrase, text):
    def accepts(rule):
        state = rule.start()
        for word in text:
            state = None if state is None else rule.extend(state, Token(-1, word, word))
        return state is not None and rule.accepts(state)

    occurs = "".join(phrase) in "".join(text)
    assert accepts(Include(" ".join(phrase))) == occurs != accepts(Exclude(" ".join(phrase)))


@pytest.mark.parametrize(
    "options",
    [
        {"min_words": 5, "max_words": 3},
        {"include": "?!"},
        {"lipogram": ""},
        {"univocalic": "t"},
        {"matching": "("},
        {"template": "no gaps"},
        {"template": "the ___'s ___"},
        {"min_words": 5, "max_words": -1},
        {"word_at": {0: "the"}},
        {"order": 0},
        {"top_p": 2},
        {"meter": "iambic pentagon"},
    ],
)
def test_bad_options_are_refused(sample, options):
    with pytest.raises(InputError):
        sample.write(**options)


@pytest.mark.parametrize(
    ("rule", "value"),
    [
        *((rule, value) for rule in (Alliterate, Snowball) for value in ("3", 0, 2.5)),
        (NoMeter, 5),
        (Vocabulary, None),
        (Vocabulary, ["owl", 1]),
    ],
)
def test_a_rule_refuses_a_bad_value_when_it_is_made(rule, value):
    with pytest.raises(InputError, match="not "):
        rule(value)


def test_a_gap_needs_no_spaces_in_chinese():
    assert (
        Model.from_text("明月照山人。清风照水流。").write(template="明月...流", seed=1).text == "明月照水流。"
    )


def test_check_guesses_at_unknown_words():
    assert check("sentence", "Owlishly we sit.", syllables=5) == []
