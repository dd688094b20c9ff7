"""The commands, options and JSON keys that users' scripts rely on, as typed at the command line."""

import json
import re
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from oracles import OWLS, is_novel, is_run, phones, rhyme, syllable_counts, words

from verseloom import Model
from verseloom.cli import cli
from verseloom.constraints.forms.library import form_names

HABITS = "Owls hunt mice. Owls hunt mice. Owls hunt voles. Owls eat moths. Bats hunt mice."
COUPLET = "The river runs beneath the silent hill,\nAnd all the heavy stones are lying still.\n"
NEW_OWLS = ["Grey bats hunt at dusk.", "Red owls hunt at dawn."]
SMOOTHINGS = ["none", "add-k", "backoff", "interpolated", "witten-bell", "kneser-ney"]


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("owls.txt").write_text(OWLS, "utf-8")
    Path("couplet.txt").write_text(COUPLET, "utf-8")


def run(line, stdin=None, status=0):
    result = CliRunner().invoke(cli, shlex.split(line), input=stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def records(line, stdin=None, status=0):
    return [json.loads(each) for each in run(f"{line} --json", stdin, status).stdout.splitlines()]


def written(options, stdin=None, status=0):
    return sorted(record["text"] for record in records(f"write --seed 1 {options}", stdin, status))


def ends(text):
    return [words(line)[-1] for line in text.splitlines() if line]


def alliterates(text):
    sounds = [phones(word)[0][0] for word in words(text)]
    return max(map(sounds.count, sounds)) >= 3


# Each option, what it promises, and a text that breaks it.
RULES = [
    ("--min-words 15", lambda text: len(words(text)) >= 15, "Owls hunt."),
    ("--max-words 5", lambda text: len(words(text)) <= 5, "Red owls hunt mice at dusk."),
    ("--min-chars 70", lambda text: len(text) >= 70, "Owls hunt."),
    ("--max-chars 25", lambda text: len(text) <= 25, "Red owls hunt mice at dusk."),
    ("--syllables 7", lambda text: 7 in syllable_counts(text), "Owls hunt."),
    ("--sentences 3", lambda text: len(re.findall(r"[.!?]", text)) == 3, "Owls hunt."),
    ("--lines 2", lambda text: len(text.splitlines()) == 2, "Owls hunt."),
    (
        "--include MOON --include 'the river'",
        lambda text: is_run(["moon"], text) and is_run(["the", "river"], text),
        "The moon is up.",
    ),
    ("--exclude THE --exclude a", lambda text: not {"the", "a"} & set(words(text)), "A bat flew."),
    ("--start 'my father'", lambda text: text.startswith("My father"), "Owls hunt my father."),
    ("--end rain", lambda text: words(text)[-1] == "rain", "Rain falls."),
    ("--word-at 4=moon", lambda text: words(text)[3] == "moon", "We saw the full moon."),
    ("--max-word-length 4", lambda text: max(map(len, words(text))) <= 4, "Voles dig."),
    (
        "--template 'the ___ of ... night'",
        lambda text: re.fullmatch(r"the \S+ of .+ night", " ".join(words(text))),
        "The dark end of the night.",
    ),
    ("--rhyme-with day", lambda text: rhyme(ends(text)[0], "day"), "Owls hunt."),
    (
        "--no-rhyme-with day",
        lambda text: not rhyme(ends(text)[0], "day"),
        "Owls fly away.",
    ),
    ("--alliterate", alliterates, "Owls hunt mice."),
    ("--lipogram e", lambda text: "e" not in text.lower(), "Owls hunt mice."),
    ("--univocalic e", lambda text: not set("aiou") & set(text.lower()), "Wrens hunt."),
    ("--acrostic AT", lambda text: [line[0] for line in text.splitlines()] == ["A", "T"], "To bed\nAt dusk."),
    ("--telestich ED", lambda text: [end[-1] for end in ends(text)] == ["e", "d"], "To bed\nAt nine."),
    (
        "--mesostic KV",
        lambda text: all(key in line.strip()[1:] for key, line in zip("KV", text.splitlines(), strict=True)),
        "To bed\nAt nine.",
    ),
    ("--matching 'ing[.]$'", lambda text: text.endswith("ing."), "Owls hunt."),
]


@pytest.mark.parametrize(("options", "holds", "broken"), RULES, ids=[rule[0] for rule in RULES])
def test_write_keeps_a_rule_and_check_enforces_it(options, holds, broken):
    [text] = written(f"{options} --timeout 60")
    assert holds(text), text
    assert records(f"check sentence - {options}", text) == [{"ok": True, "faults": []}]
    [verdict] = records(f"check sentence - {options}", broken, status=1)
    assert not verdict["ok"]
    assert verdict["faults"]


@pytest.mark.parametrize("meter", ["'iambic trimeter'", "0101x1"])
def test_a_meter_is_named_or_spelt_out(meter):
    rising, falling = "The river runs below.", "Rivers wander slowly."
    assert written(f"-c - --allow-verbatim --meter {meter} -n 2", f"{rising} {falling}", status=1) == [rising]
    run(f"check sentence - --meter {meter}", rising)
    run(f"check sentence - --meter {meter}", falling, status=1)


def test_a_scheme_sets_rhymes_and_stanzas():
    corpus = "Owls hunt by night. Bats flee the light. Moles dig all day. Voles run away."
    [text] = written("-c - --allow-verbatim --scheme 'AB AB'", corpus)
    first, second = map(ends, text.split("\n\n"))
    assert all(rhyme(one, other) for one, other in zip(first, second, strict=True))
    run("check sentence - --scheme 'AB AB'", text)
    run("check sentence - --scheme 'AA BB'", text, status=1)


def test_rhyme_can_be_slant():
    options = "-c - --allow-verbatim --scheme AA"
    assert written(options, "Owls call love. Bats sing prove.", status=1) == []
    [text] = written(f"{options} --rhyme slant", "Owls call love. Bats sing prove.")
    assert sorted(ends(text)) == ["love", "prove"]


def test_no_meter_bars_the_text_that_scans():
    corpus = "The river runs beneath the hill. Owls hunt."
    options = "-c - --allow-verbatim --order 3 -n 2"
    assert len(written(options, corpus)) == 2
    assert written(f"{options} --no-meter 'iambic tetrameter'", corpus, status=1) == ["Owls hunt."]


def test_pronounce_reaches_write_check_and_scan():
    Path("words.txt").write_text("zyl Z IH1 L", "utf-8")
    options = "--pronounce words.txt --rhyme-with hill"
    assert written(f"-c - --allow-verbatim {options}", "Owls hunt zyl. Bats sleep.") == ["Owls hunt zyl."]
    assert run(f"check sentence - {options}", "Owls hunt zyl.").stdout == "ok\n"
    assert records("scan -", "zyl")[0]["guessed"] == ["zyl"]
    assert records("scan - --pronounce words.txt", "zyl")[0]["guessed"] == []


@pytest.mark.parametrize("option", ["--temperature 0", "--top-k 1", "--top-p 0.5"])
def test_decoding_options_leave_only_the_likeliest(option):
    assert written(f"-c - --order 2 --allow-verbatim -n 2 {option}", HABITS, status=1) == ["Owls hunt mice."]


def test_exact_gives_every_text():
    assert written("-c owls.txt --order 2 --exact -n 3", status=1) == NEW_OWLS


def test_max_copy_limits_every_run(sample_text):
    for text in written("--max-copy 3 -n 5 --timeout 60"):
        assert is_novel(text, sample_text, max_copy=3)


def test_allow_verbatim_turns_novelty_off():
    assert written("-c -", "Owls hunt.", status=1) == []
    assert written("-c - --allow-verbatim", "Owls hunt.") == ["Owls hunt."]


def test_a_timeout_is_reported_on_standard_error():
    result = run("write --timeout 0.2 --matching zzzq", status=1)
    assert result.stdout == ""
    assert "0.2 s" in result.stderr
    assert "zzzq" in result.stderr


def test_jobs_change_no_text():
    assert written("-n 6 --jobs 2") == written("-n 6")


@pytest.mark.parametrize(
    ("arguments", "form", "options"),
    [("", "sentence", {}), ("haiku", "haiku", {}), ("--topic snow", "sentence", {"topic": "snow"})],
)
def test_python_has_the_same_defaults(sample, arguments, form, options):
    assert written(arguments) == [sample.write(form, seed=1, **options).text]


def test_rerank_needs_a_model():
    Path("empty").mkdir()
    assert re.search("empty|neural", run("write --rerank empty", status=2).stderr)


def test_weights_go_with_each_corpus_in_order():
    Path("bats.txt").write_text(HABITS, "utf-8")
    run("build -c owls.txt -c bats.txt --weights 3,1 -o model")
    assert [share for _, share in Model.load("model").weights] == [0.75, 0.25]


def test_a_folder_is_a_corpus_and_sources_name_its_files():
    Path("texts").mkdir()
    Path("texts/owls.txt").write_text("Red owls hunt at dusk.", "utf-8")
    Path("texts/bats.txt").write_text("\n\nGrey bats hunt at dawn.", "utf-8")
    lines = run("write -c texts --order 2 --include owls --sources").stdout.splitlines()
    assert lines[:2] == ["Red owls hunt at dawn.", ""]
    assert re.fullmatch(r" +Red owls.* \S*owls\.txt:1", lines[2])
    assert re.fullmatch(r".*dawn\. +\S*bats\.txt:3", lines[-1])


def test_tokens_can_be_characters():
    assert written("-c - --tokens char --order 2 -n 2", "Bat\nCap") == ["Bap", "Cat"]


def test_tokens_can_be_subwords():
    pytest.importorskip("tokenizers", reason="needs the subword extra")
    [text] = written("-c owls.txt --tokens subword --order 2")
    assert is_novel(text, OWLS)


@pytest.mark.parametrize(
    ("unit", "expected"), [("line", ["At dusk", "Owls hunt"]), ("sentence", ["Owls hunt at dusk."])]
)
def test_the_unit_decides_what_a_text_is(unit, expected):
    assert written(f"-c - --unit {unit} --allow-verbatim -n 3", "owls hunt\nat dusk", status=1) == expected


@pytest.mark.parametrize(("encoding", "word"), [("latin-1", "café"), ("cp1251", "cafй")])
def test_the_named_encoding_is_used(encoding, word):
    Path("old.txt").write_bytes(b"Owls haunt the caf\xe9.")
    assert written(f"-c old.txt --encoding {encoding} --allow-verbatim") == [f"Owls haunt the {word}."]


@pytest.mark.parametrize("kind", ["txt", "md", "html", "svg"])
def test_output_goes_to_the_file_alone(kind):
    assert run(f"write -c owls.txt --order 2 --include owls -o new.{kind}").stdout == ""
    page = Path(f"new.{kind}").read_text("utf-8")
    if kind == "svg":
        page = "".join(ElementTree.fromstring(page).itertext())
    assert "Red owls hunt at dawn" in re.sub("<[^>]*>", "", page)


def test_json_lines_leave_out_the_gap_between_stanzas():
    [record] = records("write --scheme 'AA BB' --seed 1")
    assert record["text"] == "{}\n{}\n\n{}\n{}".format(*record["lines"])
    assert words(" ".join(span["text"] for span in record["spans"])) == words(record["text"])


def test_revise_keeps_phrases_and_lines():
    [draft] = records("write quatrain --seed 1")
    phrase = words(draft["lines"][0])[-2:]
    line = f"revise quatrain - --keep {shlex.quote(' '.join(phrase))} --keep-line 2 --keep-line 3 --seed 2"
    [record] = records(line, draft["text"])
    assert record["text"] != draft["text"]
    assert record["lines"] == record["text"].splitlines()
    assert record["lines"][1:3] == draft["lines"][1:3]
    assert is_run(phrase, record["lines"][0])
    assert record["seed"] == 2
    assert all(span.keys() >= {"text", "source", "line"} for span in record["spans"])
    assert words(" ".join(span["text"] for span in record["spans"])) == words(record["text"])


def test_forms_lists_every_form():
    assert [line.split()[0] for line in run("forms").stdout.splitlines()] == list(form_names())
    lengths = {record["name"]: record["lines"] for record in records("forms")}
    assert list(lengths) == list(form_names())
    assert (lengths["haiku"], lengths["sonnet"]) == (3, 14)


def test_check_names_the_line():
    [verdict] = records("check couplet couplet.txt --exclude stones", status=1)
    [fault] = verdict["faults"]
    assert fault["line"] == 2
    assert "stones" in fault["message"]


def test_scan_gives_a_record_for_each_line_that_is_not_blank():
    found = records("scan -", f"{COUPLET}\n\nAnd owlishly the farmer shuts the gate.")
    assert [record["text"] for record in found[:2]] == COUPLET.splitlines()
    assert [(record["beats"], record["meter"]) for record in found] == [("01" * 5, "iambic pentameter")] * 3
    assert found[0]["rhyme"] == found[1]["rhyme"] is not None
    assert (found[2]["rhyme"], found[2]["guessed"]) == (None, ["owlishly"])


@pytest.mark.parametrize("smoothing", SMOOTHINGS)
def test_each_smoothing_serves_next_fill_and_score(smoothing):
    options = f"-c owls.txt --order 2 --smoothing {smoothing}"
    for question, likeliest in (("next hunt", "at"), ("fill 'red ___ hunt'", "owls")):
        found = records(f"{question} {options}")
        assert found[0]["token"] == likeliest
        assert (len(found) == 1) == (smoothing == "none")
        assert sum(record["probability"] for record in found) == pytest.approx(1)
    [line] = records(f"score - {options}", "Red owls hunt at dawn.")
    assert (line["text"], line["unknown"]) == ("Red owls hunt at dawn.", [])
    assert line["probability"] == pytest.approx(2 ** line["log2"])
    assert 1 < line["perplexity"] < 1 / line["probability"]


@pytest.mark.parametrize("question", ["next hunt", "fill 'red ___ hunt'", "score couplet.txt"])
def test_k_is_1_by_default(question):
    line = f"{question} -c owls.txt --smoothing add-k"
    assert records(line) == records(f"{line} --k 1") != records(f"{line} --k 2")


@pytest.mark.parametrize(
    "line",
    [
        "revise couplet absent",
        "check couplet absent",
        "scan absent",
        "rhymes moon -c absent",
        "build -c absent -o model",
        "next the -c absent",
        "fill 'the ___' -c absent",
        "score absent",
        "find owls -c absent",
        "attribute owls.txt --known absent",
    ],
)
def test_every_command_names_a_missing_file_and_exits_2(line):
    result = run(line, status=2)
    assert result.stdout == ""
    assert "absent" in result.stderr
