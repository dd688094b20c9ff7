import json

from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from verseloom import Model, check
from verseloom.art import quotations
from verseloom.cli import cli
from verseloom.corpora.words import words

REPORT = """Minutes of the committee.

The meeting was adjourned at ten to nine.

Nobody objected, although the roof was leaking in the hall, unfortunately.

The heating is off. Please bring a "coat" on Monday. The key is with Tom.
"""
SYLLABLES = {"rain": 1, "water": 2, "yesterday": 3}


def found(text, *arguments, **options):
    return list(quotations(Model.from_text(text, unit="sentence"), *arguments, **options))


def test_a_pentameter_is_marked_with_its_source_and_line():
    assert list(map(str, found(REPORT))) == ["“The meeting was adjourned at ten to nine.” — text, line 3"]


def test_clauses_are_found_only_on_request():
    clause = ("Although the roof was leaking in the hall",)
    assert clause not in [each.lines for each in found(REPORT)]
    assert clause in [each.lines for each in found(REPORT, clauses=True)]


def test_a_haiku_may_be_several_sentences_but_of_one_paragraph():
    (haiku,) = found(REPORT, "haiku")
    assert (
        haiku.text
        == "“The heating is off.\nPlease bring a ‘coat’ on Monday.\nThe key is with Tom.”\n— text, line 7"
    )
    assert "— text, line 7" in haiku._repr_html_()
    assert found(REPORT.replace("off. ", "off.\n\n"), "haiku") == []


def test_no_quotation_joins_two_sources():
    model = Model.from_text("The heating is off.", "Please bring a coat on Monday. The key is with Tom.")
    assert list(quotations(model, "haiku")) == []


def test_a_rhymed_form_must_rhyme():
    text = "The meeting was adjourned at ten to nine. The chairman said the roof was looking {}."
    assert found(text.format("old"), "couplet") == []
    (couplet,) = found(text.format("fine"), "couplet")
    assert check("couplet", "\n".join(couplet.lines)) == []


@st.composite
def sentences(draw):
    sentence, least = [], draw(st.sampled_from([15, 16, 17, 17]))
    while sum(map(SYLLABLES.get, sentence)) < least:
        sentence.append(draw(st.sampled_from(sorted(SYLLABLES))))
    return sentence


@given(st.lists(sentences(), min_size=1, max_size=6))
def test_haiku_are_the_sentences_with_words_that_end_on_syllables_5_12_and_17(drawn):
    def is_haiku(sentence):
        ends = [sum(map(SYLLABLES.get, sentence[: n + 1])) for n in range(len(sentence))]
        return 5 in ends and 12 in ends and ends[-1] == 17

    text = "\n\n".join(" ".join(sentence).capitalize() + "." for sentence in drawn)
    expected = [(2 * number + 1, sentence) for number, sentence in enumerate(drawn) if is_haiku(sentence)]
    assert [(each.line, words(" ".join(each.lines))) for each in found(text, "haiku")] == expected


def test_the_command_prints_json_and_says_when_nothing_fits():
    def run(*arguments):
        return CliRunner().invoke(cli, ["quotations", "-c", "-", *arguments], REPORT, catch_exceptions=False)

    record = json.loads(run("--json", "-n", "1", "--clauses").stdout)
    assert (record["source"], record["line"]) == ("stdin", 3)
    assert record["text"] == f"“{record['lines'][0]}” — stdin, line 3"
    nothing = run("--meter", "dactylic octameter")
    assert (nothing.exit_code, nothing.stdout) == (0, "")
    assert "--clauses" in nothing.stderr
