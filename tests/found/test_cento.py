import json
from itertools import pairwise, permutations

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import is_iambic, rhyme, words

import verseloom
from verseloom import Impossible, InputError, Model
from verseloom.cli import cli
from verseloom.corpora.sources import sample

# Model-written.
LINES = [
    "The river keeps the colour of the sky,",
    "And all the geese of autumn wander by.",
    "I left a candle burning on the stair",
    "To show the dark that somebody was there;",
    "The kettle sings.",
    "A heron lifts and does not wonder why.",
    "My mother's coat is folded on the chair.",
    "The garden will be quiet until May.",
]


def every_cento(model, form, **options):
    try:
        return [tuple(poem.lines) for poem in model.stream(form, cento=True, guide="none", beam=2, **options)]
    except Impossible:
        return []


@pytest.fixture(scope="module")
def model():
    return Model.sample()


@pytest.fixture(scope="module")
def sonnet(model):
    return model.write("sonnet", cento=True, seed=1, beam=12)


def test_each_line_is_the_line_that_it_is_credited_to(sonnet):
    source = sample().text.split("\n")
    assert verseloom.check("sonnet", sonnet.text) == []
    assert [span.text for span in sonnet.spans] == sonnet.lines
    assert sonnet.lines == [source[span.line - 1].strip() for span in sonnet.spans]
    assert "quoted, by request" in sonnet.notice


def test_its_lines_come_from_far_apart_and_make_whole_sentences(sonnet):
    source, numbers = sample().text.split("\n"), [span.line for span in sonnet.spans]
    assert all(second - first > 14 for first, second in pairwise(sorted(numbers)))
    assert sonnet.text[-1] in ".!?"
    above = [source[number - 2].strip()[-1:] for number in numbers[1:]]
    follows = [
        (line[-1] in ".!?") == (mark in ".!?") for line, mark in zip(sonnet.lines, above, strict=False)
    ]
    assert sum(follows) >= 11


@settings(max_examples=15, deadline=None, derandomize=True)
@given(
    lines=st.lists(st.sampled_from(LINES), min_size=3, max_size=6, unique=True),
    rule=st.sampled_from([{}, {}, {"lipogram": "m"}, {"start": "the"}, {"max_words": 15}]),
)
def test_it_finds_just_the_couplets_that_trying_every_pair_does(lines, rule):
    expected = {
        pair
        for pair in permutations(lines, 2)
        if all(is_iambic(line, 5) for line in pair)
        and rhyme(*(words(line)[-1] for line in pair))
        and not verseloom.check("couplet", "\n".join(pair), **rule)
    }
    assert sorted(every_cento(Model.from_text("\n".join(lines)), "couplet", **rule)) == sorted(expected)


def test_it_keeps_rules(model):
    poem = model.write(
        "blank-verse", cento=True, acrostic="wait", include="moon", exclude="and", seed=1, beam=12
    )
    assert [line[0] for line in poem.lines] == list("WAIT")
    assert "moon" in words(poem.text)
    assert "and" not in words(poem.text)


def test_a_refrain_is_credited_each_time(model):
    poem = model.write("triolet", cento=True, seed=1, beam=8)
    assert verseloom.check("triolet", poem.text) == []
    assert poem.spans[0] == poem.spans[3] == poem.spans[6]


def test_lines_keep_their_own_capitals_and_marks():
    lines = ["'Tis Nature's Law--the Swallow has to fly ;", '  she said, "O, never ask the Reason why!"']
    model = Model.from_text("\r\n".join([LINES[2], lines[0], LINES[4]]), "\n".join([LINES[7], "", lines[1]]))
    poem = model.write("couplet", cento=True, start="tis", title=True)
    assert [tuple(span) for span in poem.spans] == [(lines[0], "text", 2), (lines[1].strip(), "text 2", 3)]


def test_of_prose_it_quotes_whole_sentences():
    first, second = "The kettle had been singing all the day.", "“I wonder if the train has gone away?”"
    prose = f"It was late, and nobody had come, though we had waited for hours. {first} She put on her coat "
    prose += f"and looked for a long time down the empty road. {second} The road was as empty as it ever was."
    assert set(every_cento(Model.from_text(prose), "couplet")) == {(first, second), (second, first)}


@pytest.mark.parametrize(
    ("form", "options", "cause"),
    [
        ("sonnet", {}, "needs 14 of the corpus's lines"),
        ("haiku", {}, "none of its 8"),
        ("couplet", {"include": "kettle"}, 'no line that fits the form holds "kettle"'),
        ("blank-verse", {"scheme": "AAAA"}, "rhyme"),
    ],
)
def test_a_corpus_with_no_such_cento_is_proved_to_have_none(form, options, cause):
    with pytest.raises(Impossible, match=cause):
        Model.from_text("\n".join(LINES)).write(form, cento=True, **options)


@pytest.mark.parametrize(("form", "options"), [("sentence", {}), ("couplet", {"order": 3})])
def test_what_cannot_apply_is_refused(model, form, options):
    with pytest.raises(InputError):
        model.write(form, cento=True, **options)


def test_the_command_credits_each_line_and_says_that_it_quotes(tmp_path):
    (corpus := tmp_path / "lines.txt").write_text("\n".join(LINES))
    asked = ["write", "couplet", "--cento", "-c", str(corpus), "--seed", "1"]
    record, printed = (
        json.loads(CliRunner().invoke(cli, [*asked, "--json"]).stdout),
        CliRunner().invoke(cli, asked).stdout,
    )
    assert [LINES[span["line"] - 1] for span in record["spans"]] == record["lines"]
    assert all(f"{corpus}:{span['line']}" in printed for span in record["spans"])
    assert record["notice"] in printed


def test_capitals_change_only_on_request():
    model = Model.from_text("\n".join(LINES))
    quoted, lower = (model.write("couplet", cento=True, seed=1, case=case) for case in (None, "lower"))
    assert lower.text == quoted.text.lower() != quoted.text
    assert lower.spans == quoted.spans
