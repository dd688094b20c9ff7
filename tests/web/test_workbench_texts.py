"""A text that is added on the page is read as the command line reads it."""

import json
import lzma

import pytest
from workbench_client import Bench

from verseloom.corpora.progress import silent
from verseloom.corpora.source import Source
from verseloom.corpora.sources import read_bytes
from verseloom.web.draft import Share
from verseloom.web.shelf import Shelf

OWLS = "# The barn at night\n\nAt night owls hunt by the barn and the café.\n"


def test_a_text_keeps_its_headings_format_and_encoding_across_a_restart(tmp_path):
    first = Shelf(tmp_path)
    sources = read_bytes("owls.md", OWLS.encode("utf-16")), Source("list", "Owls hunt.\nBats sleep.", "line")
    shares = [*map(first.add, sources)]
    for shelf in first, Shelf(tmp_path):
        model = shelf.model(shares, silent)
        owls, listed = model.summaries()
        assert (owls.format, owls.encoding, listed.unit) == ("markdown", "utf-16", "line")
        assert model.find("barn at night").count == 1
        assert model.words.words.holds(model.words.words.pack(["the", "barn", "at", "night"]))


def test_texts_that_differ_only_in_a_heading_are_both_kept(tmp_path):
    shelf = Shelf(tmp_path)
    texts = OWLS, OWLS, OWLS.replace("barn", "loft")
    names = [shelf.add(read_bytes("owls.md", text.encode())).name for text in texts]
    assert names == ["owls.md", "owls.md", "owls.md (2)"]


def stored(folder, **more):
    Shelf(folder).add(Source("owls", "Owls hunt."))
    [file] = folder.glob("*.json")
    file.write_text(
        json.dumps({"format": "verseloom-text", "version": 1, "name": "owls", "text": "Owls hunt."} | more)
    )
    return Shelf(folder)


def test_a_stored_text_needs_only_its_name_and_its_words(tmp_path):
    shelf = stored(tmp_path)
    assert not shelf.warnings
    assert shelf.model([Share(shelf.once_named("owls"), "owls")], silent).find("owls hunt").count == 1


@pytest.mark.parametrize(
    "damage", [{"unit": "page"}, {"headings": [3]}, {"headings": [{"line": 0, "text": "A"}]}]
)
def test_a_stored_text_with_a_damaged_part_is_reported(tmp_path, damage):
    assert len(stored(tmp_path, **damage).warnings) == 1


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.srt", b"1\n00:00:01,000 --> 00:00:02,000\n<i>Owls hunt.</i>\n"),
        ("a.lrc", b"[00:01.00]Owls hunt.\n"),
        ("a.rtf", rb"{\rtf1\ansi Owls hunt.}"),
        ("a.json", b'[{"id": 1, "text": "Owls hunt."}]'),
        ("a.xml", b"<TEI><text><body><l>Owls hunt.</l></body></text></TEI>"),
        ("a.txt.xz", lzma.compress(b"Owls hunt.")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_page_takes_a_file_without_its_markup(tmp_path, name, data):
    bench = Bench(tmp_path)
    assert "".join(bench.passage(bench.add(name, data))) == "Owls hunt."


def test_a_table_is_read_by_the_column_and_encoding_that_are_chosen(tmp_path):
    bench, table = Bench(tmp_path), "who,said\nAnn,Žluťoučký kůň.\n".encode("cp1250")
    assert bench.upload("add_text", "a.csv", table).json["columns"] == ["who", "said"]
    assert bench.upload("preview_text", "a.csv", table, column="who").json["opening"].strip() == "Ann"
    added = bench.add("a.csv", table, column="said", encoding="cp1250")
    assert added["name"] == "a.csv#said" and "Žluťoučký kůň." in bench.passage(added)
