import json
from types import SimpleNamespace
from xml.etree import ElementTree

import lxml.html
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from oracles import FOX

import verseloom
from verseloom import InputError, Span
from verseloom.art.pages import KINDS, page
from verseloom.cli import cli
from verseloom.constraints import Avoid
from verseloom.corpora.sources import read_text

PIECES = [*"ab1 .)#+-=*_`~[]<>&\\|!:$", "<script>", "</article>", "&amp;", "```", "]]>", "1. ", "](x)"]
LINES = st.lists(st.sampled_from(PIECES), max_size=6).map(lambda parts: "".join(parts).rstrip())
TEXTS = st.lists(LINES, min_size=1, max_size=5).map(lambda lines: "\n".join(lines).strip("\n")).filter(bool)


def poem(text, *sources, title=None):
    return SimpleNamespace(text=text, title=title, spans=[Span(text, source, 3) for source in sources])


def run(*arguments, stdin=None):
    return CliRunner().invoke(cli, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def filled(text):
    return [line for line in text.split("\n") if line]


def svg_lines(document):
    return [node.text for node in ElementTree.fromstring(document).iterfind(".//{*}text")]


@given(TEXTS)
def test_html_and_svg_hold_any_text_as_typed(text):
    (article,) = lxml.html.fromstring(page([poem(text)], "html")).iter("article")
    assert article.text_content() == text
    assert {node.tag for node in article.iterdescendants()} <= {"p", "span", "pre"}
    assert list(map(str.strip, svg_lines(page([poem(text)], "svg")))) == list(map(str.strip, filled(text)))


@given(TEXTS)
def test_markdown_renders_any_text_as_typed(text):
    rendered = MarkdownIt().enable(["table", "strikethrough"]).render(page([poem(text)], "md"))
    tree = lxml.html.fromstring(f"<div>{rendered}</div>")
    assert {node.tag for node in tree.iterdescendants()} <= {"p", "br", "pre", "code"}
    assert filled(tree.text_content().replace("\u2002", " ")) == filled(text)


def test_markdown_keeps_lines_and_stanzas():
    rendered = MarkdownIt().render(page([poem("a\nb\n\nc")], "md"))
    assert rendered == "<p>a<br />\nb</p>\n<p>c</p>\n"


def svg_places(document):
    nodes = ElementTree.fromstring(document).iterfind(".//{*}text")
    return [(int(node.get("x")), int(node.get("y")), node.text) for node in nodes]


@pytest.mark.parametrize("long_line", ["the tide comes in " * 9, "潮" * 70])
def test_in_svg_the_rest_of_a_long_line_hangs_beyond_its_own_indent(long_line):
    first, indented, *rest, last = svg_places(page([poem(f"One\n    {long_line}\nTwo")], "svg"))
    assert first[0] == last[0] < indented[0] < min(x for x, _, _ in rest)
    assert "".join(text for _, _, text in [indented, *rest]).replace(" ", "") == long_line.replace(" ", "")


def test_svg_keeps_each_blank_line_and_the_title():
    title, *rows = svg_places(page([poem("a\nb\n\nc\n\n\nd", title="Salt & <Ash>")], "svg"))
    step = rows[1][1] - rows[0][1]
    assert [(y - rows[0][1]) / step for _, y, _ in rows] == [0, 1, 3, 6]
    assert title[2] == "Salt & <Ash>"


def test_html_keeps_indents_blank_lines_and_the_title_in_a_book_face():
    tree = lxml.html.fromstring(page([poem("a\n    b\n\n\nc", title="Salt & <Ash>")], "html"))
    assert tree.findtext(".//title") == tree.findtext(".//h2") == "Salt & <Ash>"
    flush, indented, _ = (line.get("style") for line in tree.iter("span"))
    assert "padding-left:2.25em;text-indent:-2.25em" in flush and "padding-left:4.25em" in indented
    assert [stanza.get("style").split()[0] for stanza in tree.iter("p")] == ["margin:0em", "margin:3.1em"]


def test_text_and_markdown_keep_the_title():
    titled = [poem("a\n  b", title="No. *1* #")]
    assert page(titled, "txt") == "No. *1* #\n\na\n  b\n"
    assert MarkdownIt().render(page(titled, "md")) == "<h2>No. *1* #</h2>\n<p>a<br />\n\u2002\u2002b</p>\n"


def test_svg_wraps_prose_and_survives_control_characters():
    lines = svg_lines(page([poem("word\x01\ud800 " * 40)], "svg"))
    assert max(map(len, lines)) < 80
    assert " ".join(lines).split() == ["word\ufffd\ufffd"] * 40


@pytest.mark.parametrize("kind", KINDS)
def test_credits_name_files_but_not_their_folders(kind):
    poems = [poem("A line.", "/home/secret/odes.txt", "C:\\secret\\<b>.txt", None)]
    document = page(poems, kind)
    assert "From odes.txt, line 3." in document
    assert "secret" not in document
    assert kind == "txt" or "<b>" not in document
    assert "odes" not in page(poems, kind, credits=False)


def test_a_notice_stands_once_before_the_credits():
    quoted = poem("A line.", "odes.txt")
    quoted.notice = "Every line is quoted."
    assert page([quoted, quoted], "txt").endswith(".\n\nEvery line is quoted.\nFrom odes.txt, line 3.\n")


def test_an_unknown_kind_is_refused():
    with pytest.raises(InputError, match="txt, md, html, svg"):
        page([], "pdf")


def test_markup_in_a_corpus_and_in_its_name_stays_text(tmp_path):
    (corpus := tmp_path / "a&b.txt").write_text("We typed <script> & went home.")
    text = verseloom.Model.from_files(corpus).write(allow_verbatim=True).text
    assert "script" in text and " & " in text
    for name in "page.html", "page.svg":
        assert run("write", "-c", corpus, "--allow-verbatim", "-o", tmp_path / name).exit_code == 0
    html = lxml.html.parse(tmp_path / "page.html")
    assert (html.findtext(".//article/p"), html.find(".//script")) == (text, None)
    assert svg_lines((tmp_path / "page.svg").read_text("utf-8")) == [text, "From a&b.txt, line 1."]


def test_a_text_file_goes_back_into_check_and_revise(tmp_path):
    first, second = tmp_path / "first.txt", tmp_path / "second.jsonl"
    assert run("write", "couplet", "--seed", 1, "-o", first).stdout == ""
    assert verseloom.check("couplet", first.read_text("utf-8")) == []
    assert run("revise", "couplet", first, "--seed", 2, "-n", 2, "--json", "-o", second).exit_code == 0
    assert [len(json.loads(line)["lines"]) for line in second.read_text("utf-8").splitlines()] == [2, 2]


def test_the_texts_found_are_written_though_more_were_asked_for(tmp_path):
    result = run("write", "-c", "-", "--order", 3, "-n", 3, "-o", tmp_path / "out.txt", stdin=FOX)
    assert result.exit_code == 1
    assert len((tmp_path / "out.txt").read_text("utf-8").splitlines()) == 2


def test_a_failed_search_leaves_the_old_file(tmp_path):
    (out := tmp_path / "out.txt").write_text("old")
    assert run("write", "-c", "-", "-o", out, stdin="One sentence only.").exit_code == 1
    assert out.read_text() == "old"


@pytest.mark.parametrize("reader", [["write", "-c"], ["write", "--vocabulary"], ["revise", "sentence"]])
def test_no_input_is_overwritten(tmp_path, reader):
    (path := tmp_path / "fox.txt").write_text(FOX)
    result = run(*reader, path, "-o", path)
    assert (result.exit_code, path.read_text()) == (2, FOX)
    assert "is an input" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [(["a.pdf"], ".svg"), (["none/a.txt"], "folder does not exist"), (["a.html", "--json"], ".jsonl")],
)
def test_a_bad_output_is_refused_before_the_corpus_is_read(tmp_path, monkeypatch, arguments, complaint):
    monkeypatch.chdir(tmp_path)
    result = run("write", "-c", "missing.txt", "-o", *arguments)
    assert result.exit_code == 2
    assert complaint in result.stderr


def test_a_saved_web_page_is_read_back_line_by_line(tmp_path):
    poem = SimpleNamespace(text="The owl sleeps\n  in the barn\n\nall day\nand wakes", spans=[])
    (path := tmp_path / "owl.html").write_text(page([poem], "html"), "utf-8")
    assert read_text(path) == "The owl sleeps\nin the barn\n\nall day\nand wakes\n"
    assert "in the barn" in Avoid(path)
