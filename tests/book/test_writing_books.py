import json
import os
import re
import signal
import subprocess
import sys
from collections import Counter

import pytest
from click.testing import CliRunner

import verseloom
from verseloom import InputError
from verseloom.book import Unfinished, write_book
from verseloom.book.desk import Desk
from verseloom.cli import cli
from verseloom.constraints import Avoid
from verseloom.corpora.words import words

HEAD = 'title = "Salt"\nseed = 1\nguide = "none"\nbeam = 2\n'
HAIKU = '[[poems]]\nform = "haiku"\ncount = 3\n'
COUPLETS = '[[poems]]\nform = "couplet"\ncount = 2\n'
SMALL = 'title = "Owls"\nseed = 1\norder = 2\ncorpus = {}\n[[poems]]\nform = "sentence"\ncount = {}\n'
OWLS = "Red owls hunt mice at dusk. Grey bats hunt moths at dawn."
FOXES = "Old foxes sleep under hedges in May. Young hares sleep under gates in June."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, sample):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(verseloom.Model, "sample", lambda *_: sample)
    (tmp_path / "owls.txt").write_text(OWLS)
    (tmp_path / "foxes.txt").write_text(FOXES)
    return tmp_path


def book(plan, name="salt.toml", **options):
    with open(name, "w", encoding="utf-8") as file:
        file.write(plan)
    return write_book(name, **options)


def texts(written):
    return [poem.text for poem in written.poems]


def twice(parts):
    return [part for part, uses in Counter(tuple(words(part)) for part in parts).items() if part and uses > 1]


def run(*arguments):
    return CliRunner().invoke(cli, ["book", *arguments], catch_exceptions=False)


def test_each_poem_keeps_its_entrys_rules_and_the_books():
    written = book(
        f'{HEAD}lipogram = "u"\n{HAIKU}include = "rain"\n{COUPLETS}max-word-length = 5\nlipogram = "k"'
    )
    haiku, couplets = texts(written)[:3], texts(written)[3:]
    assert [verseloom.check("haiku", text, include="rain", lipogram="u") for text in haiku] == [[]] * 3
    assert [verseloom.check("couplet", text, max_word_length=5, lipogram="k") for text in couplets] == [
        []
    ] * 2
    assert len({poem.title for poem in written.poems} - {None}) == 5


def test_a_small_corpus_gives_all_its_sentences_once_and_then_says_why_it_stops(folder):
    possible = len(list(verseloom.Model.from_text(OWLS).stream(order=2)))
    with pytest.raises(
        Unfinished, match=rf"sentence {possible + 1} of 50 .*(?s:.*)corpus may be too small"
    ) as stop:
        book(SMALL.format('"owls.txt"', 50))
    kept = texts(stop.value.book)
    assert len(set(kept)) == len(kept) == possible and stop.value.proved

    result = run("salt.toml", "-o", "part.jsonl")
    assert result.exit_code == 1 and "salt.written.jsonl" in result.stderr
    assert [json.loads(line)["text"] for line in (folder / "part.jsonl").read_text().splitlines()] == kept

    larger = texts(book(SMALL.format('["foxes.txt", "owls.txt"]', possible + 2)))
    assert larger[:possible] == kept and len(set(larger)) == possible + 2


def test_refrains_may_repeat_and_no_other_line(folder):
    (folder / "round.toml").write_text("syllables = [3, 4, 3]\nrefrains = [[1, 3]]")
    poems = book(f'{HEAD}[[poems]]\nform = "round.toml"\ncount = 8\ntemperature = 0.1').poems
    assert all(poem.lines[0] == poem.lines[2] for poem in poems)
    assert twice(line for poem in poems for line in poem.lines[:2]) == []


def test_long_prose_is_guided_keeps_its_rules_and_repeats_no_sentence(monkeypatch):
    monkeypatch.setattr(verseloom.Model, "write", None)  # The beam is not to be needed.
    plan = 'title = "Salt"\nseed = 1\n[[poems]]\ncount = 2\nparagraphs = 33\nsentences = 2\nexclude = "the"\n'
    chapters = book(plan).poems
    paragraphs = [each for chapter in chapters for each in chapter.text.split("\n\n")]
    assert len(paragraphs) == 66 and all(chapter.title for chapter in chapters)
    assert not any("the" in words(each) for each in paragraphs)
    assert twice(re.split(r"(?<=[.!?])\s", " ".join(paragraphs))) == []
    assert book(plan, "jobs.toml", jobs=2).poems == chapters


def test_jobs_give_the_same_book_though_texts_clash():
    plan = SMALL.format('["owls.txt", "foxes.txt"]', 8)
    alone = book(plan)
    assert len(set(texts(alone))) == 8
    assert book(plan, "jobs.toml", jobs=3).poems == alone.poems


def test_a_stopped_run_goes_on_to_the_same_book_and_writes_nothing_twice(folder, monkeypatch):
    plan = SMALL.format('["owls.txt", "foxes.txt"]', 8)
    whole = book(plan, "whole.toml")

    def stop(message):
        if message.startswith("Wrote 5"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        book(plan, progress=stop)
    with (folder / "salt.written.jsonl").open("a") as journal:
        journal.write('\n{"verseloom_book": 1, "seed": 1, "te')
    assert book(plan).poems == whole.poems
    monkeypatch.setattr(Desk, "write", None)
    assert book(plan).poems == whole.poems


def test_an_edited_plan_keeps_the_texts_of_entries_that_still_ask_the_same():
    first = texts(book(HEAD + HAIKU + COUPLETS))
    moved = COUPLETS.replace("2", "3") + 'section = "Two"\ntitle = "Song"\n'
    second = book(HEAD.replace("Salt", "Ash") + moved + HAIKU + 'include = "moon"')
    assert texts(second)[:2] == first[3:]
    assert [poem.title for poem in second.poems[:3]] == ["Song 1", "Song 2", "Song 3"]
    assert all("moon" in words(text) for text in texts(second)[3:])
    assert texts(book(HEAD + HAIKU + COUPLETS)) == first


def test_an_entry_that_is_put_back_gives_up_what_another_has_taken():
    head = 'title = "Owls"\nseed = 1\norder = 2\ncorpus = "owls.txt"\n'
    red = '[[poems]]\nform = "sentence"\nstart = "Red"\n'
    (first,) = texts(book(head + red))
    same = f'[[poems]]\nform = "sentence"\ntemplate = "{first.replace("hunt", "___")}"\n'
    assert texts(book(head + same)) == [first]
    both = texts(book(head + same + red))
    assert both[0] == first != both[1]


def test_a_text_is_written_again_when_its_source_or_its_form_changes(folder):
    book(SMALL.format('"owls.txt"', 1))
    (folder / "owls.txt").write_text(FOXES)
    assert "sleep" in texts(book(SMALL.format('"owls.txt"', 1)))[0]
    for syllables in 3, 4:
        (folder / "own.toml").write_text(f"syllables = [{syllables}, 3]")
        assert verseloom.check("own.toml", texts(book(f'{HEAD}[[poems]]\nform = "own.toml"'))[0]) == []


def test_without_a_seed_the_book_stays_until_it_is_restarted():
    plan = HEAD.replace("seed = 1\n", "") + HAIKU
    first = book(plan)
    assert book(plan) == first
    assert (again := book(plan, restart=True)).seed != first.seed
    assert book(plan) == again
    assert texts(book(f"seed = {again.seed}\n{plan}", "seeded.toml")) == texts(again)


def test_files_are_found_beside_the_plan_from_any_folder(folder, monkeypatch):
    plan = SMALL.format('"owls.txt"', 1)
    (folder / "old.txt").write_text(avoided := texts(book(plan))[0])
    first = book(plan + 'avoid = "old.txt"')
    assert texts(first) != [avoided]
    (folder / "away").mkdir()
    monkeypatch.chdir(folder / "away")
    monkeypatch.setattr(Desk, "write", None)
    (poem,) = write_book(folder / "salt.toml").poems
    assert poem.text == first.poems[0].text and os.path.isfile(poem.spans[0].source)


@pytest.mark.parametrize(
    ("plan", "complaint"),
    [
        (HEAD + HAIKU + 'topik = "sea"', r'no\. 1: There is no key "topik" here. Did you mean "topic"'),
        (HEAD + 'corpse = "a"\n' + HAIKU, 'Did you mean "corpus"'),
        (HEAD + HAIKU.replace("poems", "poem"), 'Did you mean "poems"'),
        (HEAD + HAIKU + 'author = "Me"', "belongs above"),
        (HEAD + HAIKU + COUPLETS.replace("couplet", "cuplet"), r'no\. 2: .* Did you mean "couplet"'),
        (HEAD + HAIKU.replace("3", '"3"'), "takes a whole number"),
        (HEAD + HAIKU.replace("3", "0"), "from 1 up"),
        (HEAD + HAIKU.replace("3", "999999999999"), "at most 100,000"),
        (HEAD + HAIKU + "include = [1]", "takes text in quotes or a list"),
        (HEAD + HAIKU + "paragraphs = 2", "Only prose"),
        (HEAD + HAIKU + 'word_at = { first = "a" }', "4 = "),
        (HEAD + 'corpus = "none.txt"\n' + HAIKU, "none.txt"),
        (HEAD + 'paper = "foolscap"\n' + HAIKU, "a5, a4"),
        (HEAD + 'language = "French"\n' + HAIKU, '"fr"'),
        (HEAD + "[[poems]]\ncount = 2", "needs a form"),
        (HEAD, "at least one"),
        (HAIKU, "needs a title"),
        ("title = Salt", "not valid TOML.*line 1"),
    ],
)
def test_a_mistake_in_the_plan_is_named_before_anything_is_written(folder, plan, complaint):
    with pytest.raises(InputError, match=complaint):
        book(plan)
    assert not (folder / "salt.written.jsonl").exists()


def test_no_file_of_the_users_is_replaced(folder):
    (folder / "salt.toml").write_text(SMALL.format('"owls.txt"', 1))
    assert "is an input" in run("salt.toml", "-o", "owls.txt").stderr
    assert "is where" in run("salt.toml", "-o", "salt.written.jsonl").stderr
    (folder / "salt.written.jsonl").write_text("mine")
    assert "not Verseloom's" in run("salt.toml").stderr
    assert [(folder / name).read_text() for name in ("owls.txt", "salt.written.jsonl")] == [OWLS, "mine"]


def test_the_command_prints_one_object_a_poem(folder):
    (folder / "salt.toml").write_text("\ufeff" + (HEAD + HAIKU).replace("\n", "\r\n"), "utf-8", newline="")
    records = [json.loads(line) for line in run("salt.toml", "--json").stdout.splitlines()]
    assert [(bool(each["title"]), len(each["lines"])) for each in records] == [(True, 3)] * 3
    again = run("salt.toml")
    assert again.stdout.startswith(f"{records[0]['title']}\n\n{records[0]['text']}\n")
    assert "Kept 3" in again.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="It needs process groups and signals.")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_signal_leaves_no_worker_and_loses_no_poem(folder, ending):
    (folder / "salt.toml").write_text(HEAD + HAIKU.replace("3", "5000"))
    (temporary := folder / "temporary").mkdir()
    process = subprocess.Popen(
        [sys.executable, "-m", "verseloom", "book", "salt.toml", "--jobs", "2", "--json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"TMPDIR": str(temporary)},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    first = json.loads(process.stdout.readline())
    (os.killpg if ending == "SIGINT" else os.kill)(process.pid, getattr(signal, ending))
    # The workers hold the pipes too, so these close only when all have ended.
    assert "Traceback" not in process.communicate(timeout=60)[1]
    assert ending == "SIGKILL" or not list(temporary.iterdir())
    assert first["title"] in (folder / "salt.written.jsonl").read_text("utf-8")


def test_few_texts_are_written_twice_though_the_corpus_has_favourites(monkeypatch):
    orders, write = [], Desk.write
    monkeypatch.setattr(Desk, "write", lambda *given: orders.append(given) or write(*given))
    poems = book(f'{HEAD}[[poems]]\nform = "haiku"\ncount = 20\ntopic = "sea"').poems
    assert len(orders) <= 24
    assert len({poem.title for poem in poems}) == 20 and not twice(
        line for poem in poems for line in poem.lines
    )


def test_a_journal_can_be_avoided():
    poems = book(HEAD + HAIKU).poems
    avoid = Avoid("salt.written.jsonl")
    assert all(line in avoid for poem in poems for line in poem.lines)


def test_a_mesostic_in_a_forms_rules_is_set_on_its_spine(folder):
    (folder / "sun.toml").write_text('lines = 3\nsyllables = 6\n[rules]\nmesostic = "sun"')
    written = CliRunner().invoke(cli, ["write", "sun.toml", "--guide", "none", "--seed", "1"]).stdout
    for text in written, book(HEAD + '[[poems]]\nform = "sun.toml"').poems[0].text:
        assert tuple("SUN") in zip(*text.splitlines(), strict=False)
