"""Writing, keeping and rolling, as the page asks for them."""

import re
import threading
from contextlib import contextmanager

import pytest
from workbench_client import Bench, at, keeping, lines_of, text_in

import verseloom
from verseloom.corpora.words import words
from verseloom.web.searches import Searches

RAIN = "I stand a while and listen to the rain."
RIVER = "The river turns around here twice a day."


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    return Bench(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="module")
def sonnet(bench):
    return bench.write("sonnet", seed=3)


def origins(draft, part):
    start, stop = at(draft, part).values()
    return [
        (each["name"], each["line"])
        for each in draft["sources"]
        if each["start"] < stop and start < each["stop"]
    ]


def kept_of(draft):
    edges = [0, *(edge for free in draft["free"] for edge in free.values()), at(draft, draft["text"])["stop"]]
    parts = [text_in(draft, {"start": a, "stop": b}) for a, b in zip(edges[::2], edges[1::2], strict=True)]
    return [part for part in parts if part]


@pytest.mark.parametrize("form", ["villanelle", "haiku", "paragraph"])
def test_the_page_writes_what_python_writes(bench, sample, form):
    draft, poem = bench.write(form, seed=5), sample.write(form, seed=5)
    assert draft["text"] == poem.text and not kept_of(draft)
    assert {(each["name"], each["line"]) for each in draft["sources"]} >= {
        span[1:] for span in poem.spans if words(span.text)
    }


def test_kept_words_and_lines_stay_with_their_origins(bench, sonnet):
    phrase, line = " ".join(lines_of(sonnet)[0].split()[1:4]), lines_of(sonnet)[5]
    rolled = keeping(sonnet, phrase, line)
    for _ in range(2):
        (rolled,) = bench.search("roll", rolled)
        assert kept_of(rolled) == [phrase, line]
        assert [origins(rolled, part) for part in (phrase, line)] == [
            origins(sonnet, part) for part in (phrase, line)
        ]
        assert verseloom.check("sonnet", rolled["text"]) == []
    assert rolled["text"] != sonnet["text"]


def test_rolling_a_line_changes_no_other_and_spares_its_kept_words(bench):
    draft = keeping(bench.typed("free-verse", f"🌧  {RAIN}", "", f"\t{RIVER} "), "🌧", "twice")
    (rolled,) = bench.search("roll_line", draft, "river")
    assert re.fullmatch(f"🌧  {RAIN}\n\n\t\\S.* twice .*\\S ", rolled["text"]) and RIVER not in rolled["text"]
    assert kept_of(rolled) == ["🌧", "twice"]


def test_a_kept_line_is_not_rolled_but_has_choices(bench):
    draft = bench.typed("couplet", RAIN)
    assert "is kept" in bench.refusal(400, "search", **bench.order("roll_line", draft, "stand"))
    found = bench.ask("search", **bench.order("other_lines", draft, "stand"))["found"]
    assert len({each["shown"] for each in found} - {RAIN}) == 8
    assert all(kept_of(each["draft"]) == [each["shown"]] for each in found)


def test_rolling_a_line_with_a_gap_fills_only_the_gap(bench):
    (rolled,) = bench.search(
        "roll_line", bench.typed("couplet", "i stand a ___ and listen to the rain", "..."), "stand"
    )
    assert re.fullmatch(r"i stand a \w+ and listen to the rain\n\.\.\.", rolled["text"])


@pytest.mark.parametrize("other", ["The ___ is in the bay.", "A zebra came ... and went away"])
def test_the_rest_rolls_beside_a_line_with_a_gap(bench, other):
    (rolled,) = bench.search("roll", keeping(bench.typed("couplet", RIVER, other), other))
    assert lines_of(rolled)[0] != RIVER and lines_of(rolled)[1] == other


def test_a_line_rolls_beside_a_faulty_one_that_is_not_kept(bench):
    (rolled,) = bench.search("roll_line", keeping(bench.typed("couplet", RIVER, "Too short a day")), "river")
    assert verseloom.check("couplet", f"{lines_of(rolled)[0]}\n{RIVER}") == []
    assert lines_of(rolled)[1] == "Too short a day"


def test_a_copy_of_a_kept_refrain_is_not_rolled(bench):
    draft = bench.write("triolet", seed=1)
    draft = keeping(draft, refrain := lines_of(draft)[0])
    order = bench.order("roll_line", draft) | {
        "selection": dict.fromkeys(("start", "stop"), draft["text"].rindex(refrain))
    }
    assert "kept" in bench.refusal(400, "search", **order)
    for chosen in bench.search("other_words", draft, max(refrain.split()[:-1], key=len))[:2]:
        assert lines_of(chosen)[0] == lines_of(chosen)[3] == lines_of(chosen)[6] != refrain


@pytest.mark.parametrize("part", ["rain", "___", "the rain"])
def test_other_words_differ_only_in_the_chosen_ones(bench, part):
    text = f"🌧 iPhones hear\n  {'the ___' if part == '___' else 'the rain'} 'softly' fall"
    found = bench.ask("search", **bench.order("other_words", bench.typed("sentence", text), part))["found"]
    assert len({each["shown"] for each in found}) == len(found) > 1
    assert all(each["draft"]["text"] == text.replace(part, each["shown"]) for each in found)


def test_a_draft_that_is_only_begun_is_reviewed_line_by_line(bench):
    draft = bench.typed("sonnet", "🌧 Rain", "", RAIN, "...", "The cat ___ the mat", "Too short")
    review = bench.ask("review", draft=draft)
    assert review["unfinished"] and review["title"] == at(draft, "🌧 Rain")
    assert [fault["line"] for fault in review["faults"]] == [4]
    assert [word["beats"] for word in review["lines"][0]["words"]] == [
        "0",
        "1",
        "0",
        "1",
        "0",
        "10",
        "1",
        "0",
        "1",
    ]
    assert review["lines"][2]["gaps"] == [at(draft, "___")]


def test_a_begun_draft_is_completed_around_the_poets_words(bench):
    (done,) = bench.search("complete", bench.typed("quatrain", RAIN))
    assert verseloom.check("quatrain", done["text"]) == [] and [
        *filter(None, map(str.strip, kept_of(done)))
    ] == [RAIN]
    assert not origins(done, RAIN) and {name for name, _ in origins(done, lines_of(done)[1])} == {"sample"}


def test_a_passage_shows_the_lines_around(bench, sonnet, sample_text):
    lines = bench.ask("passage", **sonnet["sources"][0] | {"line": 2})["lines"]
    assert [line["text"] for line in lines] == sample_text.split("\n")[:4]


def test_a_failure_says_what_to_loosen_in_the_pages_terms(bench):
    assert "lipogram" in bench.refusal(422, "search", **bench.order("write", bench.blank(lipogram="aeio")))
    missing = bench.refusal(400, "search", **bench.order("write", bench.blank(include="zebra")))
    assert "“Template”" in missing and "--" not in missing


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"options": {"timeout": "900"}}, "Timeout"),
        ({"options": {"lines": "-1"}}, "Lines"),
        ({"options": {"lines": "four"}}, "Lines"),
        ({"texts": [{"id": "sample", "name": "sample", "weight": "0"}]}, "weight of sample"),
        ({"form": "lost"}, "no form called"),
        ({"text": "long " * 5000}, "20,000"),
    ],
)
def test_a_rule_that_makes_no_sense_is_saved_and_stops_every_search(bench, change, named):
    draft = bench.typed("couplet", RAIN) | change
    assert named in bench.refusal(400, "search", **bench.order("write", draft))
    assert named in bench.ask("review", draft=draft)["refusal"]
    bench.save(draft)
    assert bench.ask("start")["drafts"][0]["draft"] == draft
    assert bench.ask("export", draft=draft, kind="txt")["content"] == draft["text"] + "\n"


@pytest.mark.parametrize("ending", ["cancel", "search"])
def test_a_search_ends_when_it_is_cancelled_or_its_tab_asks_for_another(bench, monkeypatch, ending):
    begun, running = threading.Event(), Searches.running

    @contextmanager
    def endless(searches, ticket):
        with running(searches, ticket) as report:
            while ticket.number == order["number"]:
                report("Writing")
                begun.set()
            yield report

    monkeypatch.setattr(Searches, "running", endless)
    answers, order = [], bench.order("write", bench.blank())
    thread = threading.Thread(target=lambda: answers.append(bench.ask("search", **order)), daemon=True)
    thread.start()
    assert begun.wait(60) and bench.ask("progress", **order)["progress"] == "Writing"
    if ending == "cancel":
        bench.ask("cancel", **order)
        thread.join(60)
    assert len(lines_of(bench.write("couplet"))) == 2
    thread.join(60)
    assert answers == [{"found": []}]


def test_a_cancel_may_overtake_its_search(bench):
    bench.ask("cancel", **(order := bench.order("write", bench.blank())))
    assert bench.ask("search", **order) == {"found": []}


def test_weights_shift_each_texts_share(tmp_path, sample_text):
    bench, middle = Bench(tmp_path), sample_text.index("\n\n", len(sample_text) // 2)
    one, other = bench.add("a.txt", sample_text[:middle]), bench.add("b.txt", sample_text[middle:])

    def share_of_a(weight):
        orders = [
            bench.blank("paragraph", seed=seed) | {"texts": [one | {"weight": weight}, other]}
            for seed in range(3)
        ]
        runs = [run for order in orders for run in bench.search("write", order)[0]["sources"]]
        return sum(run["name"] == "a.txt" for run in runs) / len(runs)

    assert share_of_a("0.05") < 0.5 < share_of_a("20")


def test_the_command_lines_corpus_is_where_a_draft_begins(tmp_path):
    model = verseloom.Model.from_text(
        "A red fox jumped over the fallen log. The brown dog wept over the treat."
    )
    bench = Bench(tmp_path, ("foxes", model))
    assert [text["name"] for text in bench.blank()["texts"]] == ["foxes"]
    draft = bench.write("sentence", order="3")
    assert draft["text"] in ("A red fox jumped over the treat.", "The brown dog wept over the fallen log.")
    assert "fallen log" in bench.ask("passage", **draft["sources"][0])["lines"][0]["text"]


def test_a_form_of_her_own_is_kept_and_written(tmp_path):
    bench, toml = Bench(tmp_path), "syllables = [3, 5, 3]\n"
    bench.ask("save_form", name="lune", toml=toml)
    assert verseloom.check(tmp_path / "forms" / "lune.toml", Bench(tmp_path).write("lune")["text"]) == []
    assert "already" in bench.refusal(400, "save_form", name="Lune", toml="lines = 2")
    assert "already" in bench.refusal(400, "save_form", name="sonnet", toml=toml, old=toml)
    refusal = bench.refusal(400, "save_form", name="lune", toml="sylables = 3", old=toml)
    assert 'form lune has an unknown key "sylables"' in refusal
    assert (tmp_path / "forms" / "lune.toml").read_text() == toml
    review = bench.ask("review", draft=bench.typed("lune", *"abcd"))
    assert review["faults"][0]["message"] == "has 4 lines, but the form lune has 3"


def test_a_name_with_a_slash_is_credited_whole(tmp_path, sample_text):
    bench = Bench(tmp_path)
    (draft,) = bench.search("write", bench.blank("haiku") | {"texts": [bench.add("Sea/Land", sample_text)]})
    assert re.search("From Sea.Land,", bench.ask("export", draft=draft, kind="txt")["content"])
