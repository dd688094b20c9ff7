"""The chosen column and rows of a table, a JSON file, a chat or a play."""

import gzip
import json

import numpy as np
import pytest
from documents import lines_of, tei, zipped
from hypothesis import given
from hypothesis import strategies as st

from verseloom.corpora.corpus import Corpus
from verseloom.corpora.errors import InputError
from verseloom.corpora.render import render
from verseloom.corpora.sources import read_bytes, read_sources, read_text


def units(source):
    corpus = Corpus.from_sources([source])
    parts = np.split(corpus.tokens, np.flatnonzero(corpus.tokens == 0))[1:-1]
    return [render([corpus.vocabulary[number] for number in part]) for part in parts]


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("a.csv", 'id,text\n1,"Owls hunt, and so"\n2,bats sleep.\n'),
        ("a.csv", '\ufeffText ,id\r\n"Owls hunt, and so",1\r\n,2\r\n\r\nbats sleep.,3'),
        ("a.csv", "sep=;\nOur poems\n\nid;text\n1;Owls hunt, and so\nid;text\n2;bats sleep."),
        ("a.tsv", "id\ttext\n1\tOwls hunt, and so\n2\tbats sleep."),
        ("a.csv", "text\nOwls hunt, and so\nbats sleep."),
        ("a.jsonl", '{"text": "Owls hunt, and so"}\n\n{"text": null}\n{"id": 2}\n{"text": ["bats sleep."]}'),
    ],
)
def test_no_sentence_runs_from_row_to_row(name, table):
    assert units(read_bytes(name, table.encode(), column="text")) == ["Owls hunt, and so.", "Bats sleep."]


def test_a_row_is_never_taken_for_a_heading():
    table = b"text\nThe Owl\nThe bats are out tonight.\nThe moles are in their beds."
    assert units(read_bytes("a.csv", table, column="text"))[0] == "The Owl."


def test_a_column_follows_the_path_and_rows_keep_their_lines(tmp_path):
    path = tmp_path / "poems #2.csv.gz"
    path.write_bytes(gzip.compress(b'note,line #\n"a\nb",Owls hunt.\nc,Bats sleep.'))
    corpus = Corpus.from_sources(read_sources([f"{path}#line #"]))
    assert [corpus.locate(position) for position in (1, 5)] == [(f"{path}#line #", 2), (f"{path}#line #", 4)]
    assert read_text(path).startswith("note,line #")


@pytest.mark.parametrize(
    ("table", "column", "cause"),
    [
        ("id;poem\n1;Owls", None, "Name a column.*Its columns are: id, poem"),
        ("id,poem\n1,Owls", "text", "no column 'text'. Its columns are: id, poem"),
        ('{"poem": "Owls"}', "text", "no column 'text'. Its columns are: poem"),
        ("id,text\n1,\n", "text", "is empty"),
        ("id,text\n1,Owls\n2,Owls, bats", "text", "line 3: the row has 3 cells"),
        ('id,text\n1,"Owls\n2,Bats', "text", "line 2: unexpected end"),
        ('{"text": "Owls"}\n{"text":', "text", "line 2 is not JSON"),
        ('{"text": 7}', "text", "line 1: 'text' is neither text"),
    ],
)
def test_an_unusable_table_names_the_cause(table, column, cause):
    with pytest.raises(InputError, match=cause):
        read_bytes("a.csv", table.encode(), column=column)


@given(st.sampled_from(["text\n", "id,text\n", '{"text":']), st.text('owl ,;\t"\n\r\0{}[]:1\\'))
def test_any_table_raises_only_our_error(top, rest):
    try:
        assert read_bytes("a.csv", (top + rest).encode(), column="text").text.strip()
    except InputError as error:
        assert "a.csv" in str(error)


SPEECHES = ['"Owls hunt," she said.', '"Bats sleep,', 'and moles dig."']


@pytest.mark.parametrize(
    ("name", "table", "column"),
    [
        ("a.tsv", "id\ttext\n" + "".join(f"1\t{each}\n" for each in SPEECHES), "text"),
        (
            "a.tsv",
            "text\tid\n" + "".join('"{}"\t1\n'.format(each.replace('"', '""')) for each in SPEECHES),
            "text",
        ),
        ("a.csv", "\n".join(["text", *SPEECHES]), "text"),
        ("a.csv", "\n".join(["Text", *SPEECHES]), None),
        ("a.csv", "\n".join('"{}"'.format(each.replace('"', '""')) for each in SPEECHES), None),
    ],
)
def test_quotes_that_belong_to_the_text_stay(name, table, column):
    assert lines_of(name, table, column) == SPEECHES


def test_a_quoted_cell_of_a_tsv_may_hold_lines():
    assert lines_of("a.tsv", 'id\ttext\n1\t"Owls\nhunt"\n2\tBats', "text") == ["Owls", "hunt", "Bats"]


TURNS = [("Ann", "Owls hunt."), ("Ben", "Bats sleep."), ("Ann", "Moles dig."), ("Cy", "Hares run.")]


def turns(pattern):
    return "".join(pattern.format(*turn) for turn in TURNS)


@pytest.mark.parametrize(
    ("name", "data", "choice"),
    [
        ("a.csv", "Speaker,text\n" + turns("{},{}\n"), "text#speaker="),
        ("a.zip", zipped({"a.csv": "speaker,text\n" + turns("{},{}\n")}), "text#speaker="),
        ("a.jsonl", turns('{{"from": "{}", "said": "{}"}}\n'), "said#from="),
        (
            "a.json",
            json.dumps([{"by": {"name": by}, "posts": [{"body": it}]} for by, it in TURNS]),
            "by.name=",
        ),
        (
            "a.txt",
            "1/2/24, 9:05\u202fPM - Ann joined\n" + turns("1/2/24, 9:06\u202fPM - {}: {}\n"),
            "speaker=",
        ),
        ("a.txt", turns("[01.02.24, 21:06:00] {}: {}\n"), "speaker="),
        ("a.txt", turns("2024-02-01,\xa021:06\xa0-\xa0{}:\xa0{}\n"), "speaker="),
        ("a.log", turns("[21:06] <{}> {}\n"), "speaker="),
        ("a.vtt", "WEBVTT\n" + turns("\n00:01.000 --> 00:02.000\n<v {}>{}\n"), "speaker="),
        ("a.fountain", turns("@{}\n{}\n\n"), "speaker="),
        ("a.xml", tei(turns("<sp><speaker>{}.</speaker><p>{}</p></sp>")), "text#speaker="),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 15 else "",
)
def test_rows_are_chosen_by_a_value(name, data, choice):
    column, _, condition = choice.rpartition("#")
    assert lines_of(name, data, column or None) == [text for _, text in TURNS]
    assert lines_of(name, data, f"{choice}ann") == ["Owls hunt.", "Moles dig."]
    assert lines_of(name, data, f"{choice}Ben#{condition}Cy") == ["Bats sleep.", "Hares run."]
    with pytest.raises(InputError, match=r"'dee'\. It has: Ann, Ben, Cy"):
        lines_of(name, data, f"{choice}Dee")
    with pytest.raises(InputError, match="'mood'"):
        lines_of(name, data, f"{column}#mood=glad")


def test_a_choice_follows_a_folder_and_all_its_conditions_hold(tmp_path):
    (tmp_path / "a.csv").write_text("who,year,text\nAnn,1,Owls.\nＡｎｎ.,2,Bats.\nBen,2,Moles.", "utf-8")
    [source] = read_sources(f"{tmp_path}#text#who=Ann#year=2")
    assert (source.name, source.text.strip()) == (f"{tmp_path / 'a.csv'}#text#who=Ann#year=2", "Bats.")


def test_a_choice_is_never_ignored():
    with pytest.raises(InputError, match="no columns or speakers"):
        lines_of("a.md", "Owls hunt.", "speaker=Ann")


POST = "Owls & bats at the café"
PIECES = ["Owls & ", {"type": "bold", "text": "bats"}, " at the café"]
ARCHIVES = {
    "tweets.js": "window.YTD.tweets.part0 = "
    + json.dumps(
        [{"tweet": {"full_text": POST.replace("&", "&amp;"), "entities": {"tags": [{"text": "x"}]}}}]
    ),
    "mastodon.json": json.dumps(
        {"orderedItems": [{"object": {"content": f"<p>{POST}</p>"}}, {"object": "x"}]}
    ),
    "telegram.json": json.dumps({"messages": [{"text": PIECES, "text_entities": PIECES[1:2]}, {"text": ""}]}),
    "messenger.json": json.dumps({"messages": [{"content": POST.encode().decode("latin-1")}]}),
    "slack.json": json.dumps(
        [
            {"type": "message", "ts": "1", "subtype": "channel_join", "text": "<@U1> has joined"},
            {"type": "message", "ts": "2", "text": "Owls &amp; bats at <https://example.org|the café>"},
        ]
    ),
    "slack-table.json": json.dumps([{"type": "message", "ts": "1", "subtype": None, "text": POST}]),
    "android.txt": f"1/2/24, 21:06 - Ann: <Media omitted>\n"
    f"1/2/24, 21:07 - Ann: {POST} <This message was edited>",
    "iphone.txt": f"\u200e[1/2/24, 9:06:00 PM] Ann: \u200eimage omitted\n[1/2/24, 9:07:00 PM] Ann: {POST}",
    "strings.json": json.dumps([POST]),
}


@pytest.mark.parametrize("name", ARCHIVES)
def test_an_archive_of_posts_gives_what_was_typed(name):
    assert lines_of(name, ARCHIVES[name]) == [POST]
    assert lines_of("export.zip", zipped({f"data/{name}": ARCHIVES[name], "assets/app.js": "owls()"})) == [
        POST
    ]


def test_json_without_a_usual_key_asks_for_one():
    with pytest.raises(InputError, match=r"Name a column.*id, said"):
        lines_of("a.json", '[{"id": 1, "said": "Owls hunt."}]')
