import re
import textwrap
from xml.etree import ElementTree

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader

from verseloom import InputError
from verseloom.printing.erasure import draw_erasure, erasure_svg

PROSE = "The ferry left before the sky was light, and the ropes were stiff from lying out all night. " * 12
MARKUP = 'A #set page() and <b>bold</b> & "*stars*" cost $5 // or \\n @me ]]> `now`.'
PARTS = ["sea", "Salt,", "—", " ", "  ", "\n", "\r\n", "\n\n", "<b>", "&", "潮", "。", "é", "W" * 90, "1."]


def ranges(page, *words):
    return [re.search(re.escape(word), page).span() for word in words]


def boxes(svg, tag):
    """The left, right and height of each word, or of each stroke of the marker, with its node."""
    for node in ElementTree.fromstring(svg).iterfind(f"{{*}}g/{{*}}{tag}"):
        left, width = float(node.get("x")), float(node.get("textLength") or node.get("width"))
        yield left, left + width, float(node.get("y")), node


def rows(svg):
    found = {}
    for left, right, y, node in boxes(svg, "text"):
        found.setdefault(y, []).append((left, right, node.text))
    return list(found.values())


@given(st.lists(st.sampled_from(PARTS), max_size=40), st.lists(st.tuples(st.floats(0, 1), st.floats(0, 1))))
def test_every_character_is_drawn_once_and_only_the_erased_are_under_the_marker(parts, shares):
    page = "Tide " + "".join(parts)
    kept = [tuple(sorted(int(share * len(page)) for share in pair)) for pair in shares[:4]]
    svg = erasure_svg(page, kept)
    words, strokes = list(boxes(svg, "text")), list(boxes(svg, "rect"))
    assert "".join(node.text for *_, node in words) == "".join(page.split())
    wanted = [sign for at, sign in enumerate(page) if sign.strip() and any(a <= at < b for a, b in kept)]
    assert "".join(node.text for *_, node in words if node.get("class")) == "".join(wanted)
    for left, right, y, node in words:
        covered = sum(max(min(right, b) - max(left, a), 0) for a, b, top, _ in strokes if 0 < y - top < 20)
        assert covered == pytest.approx(0 if node.get("class") else right - left, abs=1.5)
        assert 0 < left <= right < float(ElementTree.fromstring(svg).get("width"))


def test_prose_is_justified_however_its_file_was_wrapped():
    svg = erasure_svg(PROSE, [])
    ends = [row[-1][1] for row in rows(svg)[:-1]]
    assert len(ends) > 10 and max(ends) - min(ends) < 0.5
    assert erasure_svg("\ufeff" + "\r\n".join(textwrap.wrap(PROSE, 70)), []) == svg


def test_a_title_above_a_few_paragraphs_does_not_make_them_verse():
    title, first, second, *_ = rows(erasure_svg("\n\n".join(["THE FERRY", *[PROSE[:275]] * 3]), []))
    assert second[0][0] == first[0][0] < title[0][0]


def test_verse_keeps_its_lines_and_indents():
    lines = ["The river turns around", "  And brings us back", "The things we throw away", "And more."]
    drawn = rows(erasure_svg("\n".join(lines), []))
    assert [[text for *_, text in row] for row in drawn] == [line.split() for line in lines]
    assert drawn[0][0][0] == drawn[2][0][0] < drawn[1][0][0]


def test_hebrew_runs_from_the_right():
    (row,) = rows(erasure_svg("ים גדול", []))
    assert [text for *_, text in sorted(row)] == ["גדול", "ים"]


def test_fading_uses_no_marker():
    svg = erasure_svg(PROSE, ranges(PROSE, "the sky", "was"), "fade")
    assert not list(boxes(svg, "rect"))
    assert [node.text for *_, node in boxes(svg, "text") if not node.get("fill")] == ["the", "sky", "was"]


@pytest.mark.parametrize("style", ["black", "fade"])
def test_markup_stays_text_in_html_and_pdf(tmp_path, style):
    for name in "page.html", "page.pdf":
        draw_erasure(MARKUP, ranges(MARKUP, "<b>bold", "$5"), tmp_path / name, style, caption="<i>#x</i>")
    html = lxml.html.parse(tmp_path / "page.html")
    assert (html.findtext(".//title"), html.find(".//b"), html.find(".//i")) == ("<b>bold $5", None, None)
    (page,) = PdfReader(tmp_path / "page.pdf").pages
    assert "".join(page.extract_text().split()) == "".join(MARKUP.split()) + "<i>#x</i>"


def test_a_pdf_of_600_words_is_one_page_and_a_longer_one_runs_on(tmp_path):
    for copies, is_one in (3, True), (9, False):
        draw_erasure(PROSE * copies, [(0, 3)], tmp_path / "page.pdf")
        pages = PdfReader(tmp_path / "page.pdf").pages
        assert (len(pages) == 1) == is_one
        assert sum(page.extract_text().count("ropes") for page in pages) == 12 * copies


@pytest.mark.parametrize(
    ("page", "kept", "name", "style", "complaint"),
    [
        ("A sign \U0003fff0.", [], "a.pdf", "black", "no font on this computer has"),
        ("Rain.", [(2, 9)], "a.svg", "black", "not within a page of 5"),
        (" \n", [], "a.svg", "black", "blank"),
        ("Rain.", [], "a.png", "black", ".svg, .html, .pdf"),
        ("Rain.", [], "a.svg", "grey", '"black" or "fade"'),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(tmp_path, page, kept, name, style, complaint):
    with pytest.raises(InputError, match=complaint):
        draw_erasure(page, kept, tmp_path / name, style)
    assert not list(tmp_path.iterdir())
