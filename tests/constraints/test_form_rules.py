import re
from dataclasses import fields
from string import ascii_lowercase

import pytest
from click.testing import CliRunner

from verseloom import Impossible, InputError, Model, check
from verseloom.cli import cli
from verseloom.constraints import ByLine, End
from verseloom.constraints.forms.tables import RULE_KEYS
from verseloom.constraints.sound.ear import default_ear
from verseloom.constraints.sound.rhyme import rhymes
from verseloom.corpora import english
from verseloom.corpora.words import words
from verseloom.rule_options import RuleOptions

QUICK = {"seed": 1, "beam": 6, "timeout": 60}
GHAZAL = """\
I left a lantern by the door tonight.
The wind is loud along the shore tonight.

The boats are in, the nets are hung to dry,
And shadows lie across the floor tonight.
"""


@pytest.fixture
def form(tmp_path):
    def saved(toml):
        (path := tmp_path / "mine.toml").write_text(toml)
        return path

    return saved


def faults(*arguments, **options):
    return list(map(str, check(*arguments, **options)))


def test_every_rule_option_is_a_key():
    assert set(RULE_KEYS) == {field.name.replace("_", "-") for field in fields(RuleOptions)}


def test_a_form_carries_rules_for_the_text_and_for_its_lines(sample, form):
    path = form(
        '[rules]\nlipogram = "u"\nacrostic = "tide"\n'
        '[line.1]\nend = "moon"\n[line.2]\nmax_words = 2\n[line.3]\nsyllables = 4\n[line.4]\ninclude = "rain"'
    )
    poem = sample.write(path, exclude="dark", **QUICK)
    lines = list(map(words, poem.lines))
    assert "".join(line[0][0] for line in lines) == "tide"
    assert lines[0][-1] == "moon" and len(lines[1]) <= 2 and "rain" in lines[3]
    assert not re.search("u|dark", poem.text.lower())
    assert faults(path, poem) == []
    assert faults(path, poem.text.replace("moon", "mood"))[0].startswith("line 1")
    assert "lipogram" in faults(path, poem.text.replace("rain", "sun rain"))[0]


def test_a_line_may_have_a_meter_of_its_own(form):
    path = form('lines = 2\n[rules]\nmeter = "iambic dimeter"\n[line.2]\nmeter = "iambic monometer"')
    assert faults(path, "The wind is cold\nTonight.") == []
    assert faults(path, "The wind is cold\nAgain tonight.") == [
        "line 2: is not iambic monometer (4 syllables)"
    ]


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('[rules]\nlipogarm = "e"', r'"lipogarm" in \[rules\]. Did you mean "lipogram"'),
        ('lines = 2\n[line.2]\nstrat = "a"', r'"strat" in \[line.2\]. Did you mean "start"'),
        ('[rule]\nlipogram = "e"', '"rule". Did you mean "rules"'),
        ('lipogram = "e"', r"put it under \[rules\]"),
        ('[rules]\nguide = "x"', '"guide"'),
        ("[rules]\ninclude = [5]", "include in .* must be a text or a list of texts"),
        ("[rules]\nmax-words = true", "must be a whole number"),
        ('[rules]\nword-at = { x = "moon" }', "word-at in"),
        ('[rules]\nunivocalic = "t"', r"In \[rules\] of the form .*takes a vowel"),
        ('lines = 2\n[line.3]\nend = "a"', r"\[line.3\], but only 2 lines"),
        ('[line.0]\nend = "a"', "numbered from 1"),
        ('[line.1]\nscheme = "AA"', "scheme is for a whole text"),
        ("lines = 2\n[rules]\nlines = 3", "lines twice"),
        ("line = 3", "a table for each line"),
        ("lines = 2\nrefrain-word = true", "needs a scheme"),
    ],
)
def test_a_mistake_in_a_form_is_named(form, toml, message):
    with pytest.raises(InputError, match=message):
        check(form(toml), "Rain.")


@pytest.mark.parametrize("key", ["vocabulary", "avoid", "pronounce"])
def test_a_form_reads_a_file_beside_it_only_with_leave(form, key):
    path = form(f'[rules]\n{key} = "list.txt"')
    with pytest.raises(InputError, match=f"{key} names a file.*--allow-form-files"):
        check(path, "Rain.")
    with pytest.raises(InputError, match=re.escape(str(path.with_name("list.txt")))):
        check(path, "Rain.", allow_form_files=True)


def test_a_form_may_hold_its_own_words_and_sounds(form):
    path = form('syllables = 2\n[rules]\nvocabulary = ["rain"]\npronounce = { rain = "R EY1 IH0 N" }')
    assert faults(path, "Rain.") == []
    assert faults(path, "Snowing.") != []


@pytest.mark.parametrize(
    ("name", "ends"), [("sentence", "we lurk late we"), ("quatrain", "moon, door, soon, floor")]
)
def test_each_line_ends_on_its_word_whether_or_not_the_corpus_has_it(sample, name, ends):
    poem = sample.write(name, end_words=ends, **QUICK)
    assert [words(line)[-1] for line in poem.lines] == words(ends)
    assert faults(name, poem, end_words=words(ends)) == []
    assert any("line 1" in fault for fault in faults(name, poem, end_words=["rain", *words(ends)[1:]]))


def test_a_rule_for_a_lines_last_word_is_aimed_at(sample):
    poem = sample.write("sentence", ByLine([End("moon"), End("door"), End("rain")]), **QUICK)
    assert [words(line)[-1] for line in poem.lines] == ["moon", "door", "rain"]


def test_a_quoted_line_gives_its_words_but_not_the_capitals_of_its_sentences(sample):
    poem = sample.write(end_words="Lurk, Okafor. Lurk", **QUICK)
    assert [re.findall(r"\w+", line)[-1] for line in poem.lines] == ["lurk", "Okafor", "lurk"]


def test_end_words_that_do_not_fit_the_form_are_refused_at_once(sample):
    with pytest.raises(Impossible, match='line 3: "autobiography" cannot end a line of 5 syllables'):
        sample.write("haiku", end_words="moon door autobiography")
    with pytest.raises(Impossible, match='"cat" is no perfect rhyme for "door"'):
        sample.write("quatrain", end_words="moon door soon cat")


@pytest.mark.parametrize("more", [{"lines": 3}, {"end_words": "rain door"}, {"template": "... sea\n..."}])
def test_every_line_opens_on_the_anaphora(sample, more):
    poem = sample.write("free-verse", anaphora="Praise be", **QUICK, **more)
    assert {line[:9] for line in poem.lines} == {"Praise be"}
    assert faults("free-verse", poem, anaphora="praise be") == []
    assert faults("free-verse", f"{poem}\nPraise the rain.", anaphora="praise be") != []


def test_in_prose_every_sentence_opens_on_it(sample):
    text = sample.write("paragraph", anaphora="I know", **QUICK).text
    assert [each[:6] for each in re.split(r"(?<=[.?!]) ", text)] == ["I know"] * 4
    assert faults("paragraph", text, anaphora="I know") == []
    assert faults("sentence", "I know it. It rains.", sentences=2, anaphora="I know") != []


def test_an_abecedarian_runs_from_a_to_z(sample):
    poem = sample.write("abecedarian", **QUICK)
    assert "".join(words(line)[0].replace("ex", "x")[0] for line in poem.lines) == ascii_lowercase
    assert faults("abecedarian", poem) == []
    assert faults("abecedarian", "All is well\nBut for you\nDown the lane")[0].startswith("line 3")


def test_a_letter_that_the_corpus_lacks_is_named():
    with pytest.raises(Impossible, match="open line 3 under the abecedarian"):
        Model.from_text("All the birds are here. But all the bats are gone.").write("abecedarian", lines=3)


@pytest.mark.parametrize("options", [{}, {"end": "my love"}])
def test_a_ghazal_rhymes_before_its_refrain_word(sample, options):
    poem = sample.write("ghazal", scheme="AA xA", **QUICK, **options)
    lines = [words(poem.lines[number])[::-1] for number in (0, 1, 3)]
    size = next(n for n, column in enumerate(zip(*lines, strict=False)) if len(set(column)) > 1)
    first, *others = [default_ear().readings(line[size]) for line in lines]
    assert size >= max(len(words(options.get("end", ""))), 1)
    assert all(any(rhymes(a, b) for a in first for b in other) for other in others)
    assert faults("ghazal", poem, scheme="AA xA", **options) == []


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("", "", []),
        ("tonight", "at last", []),
        ("floor", "wall", ['line 4: "wall" is no perfect rhyme for "door" and "shore"']),
        ("floor tonight", "floor again", ['line 4: does not end on the refrain word "tonight"']),
        ("across the floor", "on the floor", ["line 4: is not iambic pentameter (9 syllables)"]),
    ],
)
def test_a_ghazal_is_checked(old, new, expected):
    assert faults("ghazal", GHAZAL.replace(old, new), scheme="AA xA") == expected


def test_a_revised_ghazal_keeps_its_refrain_word(sample):
    poem = sample.revise("ghazal", GHAZAL, keep_lines=[2, 3], scheme="AA xA", **QUICK)
    assert [words(poem.lines[number])[-1] for number in (0, 1, 3)] == ["tonight"] * 3
    assert faults("ghazal", poem, scheme="AA xA") == []


def test_slots_take_words_of_their_kind(sample):
    for poem in sample.write_many(3, template="The {adj} {noun} {verb} {adv} ...", **QUICK):
        assert list(map(english.usual_part, words(poem.text)[1:5])) == ["adj", "noun", "verb", "adv"]


def test_a_name_slot_takes_a_name():
    model = Model.from_text(
        "We met Okafor there. We met them there. We met English people. On Monday we met."
    )
    assert [poem.text for poem in model.stream(template="They met {name}.")] == ["They met Okafor."]


@pytest.mark.parametrize(
    ("text", "is_kept"),
    [
        ("The dark rose.", True),
        ("The glimmy snark.", True),
        ("The dark softly.", False),
        ("The of rain.", False),
    ],
)
def test_the_poets_word_need_only_be_able_to_fill_a_slot(text, is_kept):
    assert (not check("sentence", text, template="the {adj} {noun}")) == is_kept


@pytest.mark.parametrize(
    ("template", "message"), [("a {nuon}", "no slot {nuon}"), ("a {noun}s", "whole word")]
)
def test_a_bad_slot_is_named(template, message):
    result = CliRunner().invoke(cli, ["write", "--template", template])
    assert result.exit_code == 2 and message in result.stderr


def test_a_refrain_word_is_spelt_as_it_was_given(sample):
    poem = sample.write("ghazal", end="in Kashmir!", scheme="AA xA", seed=1, timeout=120)
    assert poem.text.count("in Kashmir") == 3 and poem.text.endswith("!")
