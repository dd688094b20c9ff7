"""A named column of CSV or JSON Lines."""

import gzip

import numpy as np
import pytest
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
        ('{"text": "Owls"}\n{"text":', "text", "line 2 is not a JSON object"),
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
