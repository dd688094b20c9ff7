import re
import shutil
import subprocess
import zipfile
from datetime import date
from io import BytesIO

import lxml.etree
import lxml.html
import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader

from verseloom import InputError, Span
from verseloom.book import Book, Text
from verseloom.book.text import Front

MARKUP = '#set *a* _b_ <i>c</i> &amp; $d$ `e` @f [g](h) // "i" \\ ]]> --'
FRONT = Front(f"Salt {MARKUP}", "Poems", f"Me {MARKUP}", "en", "a5", "", date(2020, 1, 2))
SPANS = (Span("two words", "/home/secret/<odes>.txt", 3),)


def stanzas(*sizes):
    return "\n\n".join(
        "\n".join(f"stanza {n} line {line}" for line in range(size)) for n, size in enumerate(sizes)
    )


POEMS = [
    Text(f"First {MARKUP}", f"= {MARKUP}\n    - {MARKUP}\n\n1. third", SPANS, section=f"Part {MARKUP}"),
    Text(None, "No title here\nand little else", SPANS, is_cento=True),
    Text("Shape", "  a\n<b>c", SPANS, is_prose=True, on_grid=True, section="Second part"),
    Text("Chapter", f"Prose {MARKUP}\n\nMore prose.", SPANS, is_prose=True),
]


@pytest.fixture
def saved(tmp_path):
    def save(kind, poems=POEMS, **front):
        Book(FRONT._replace(**front), poems, 7).save(path := tmp_path / f"book.{kind}")
        return path

    return save


def text_of(path):
    if path.suffix == ".pdf":
        return " ".join(page.extract_text() for page in PdfReader(path).pages)
    if path.suffix == ".epub":
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if name.endswith(".xhtml")]
            trees = [lxml.etree.parse(BytesIO(archive.read(name))).find("{*}body") for name in names]
        return " ".join("".join(tree.itertext()) for tree in trees)
    text = path.read_text("utf-8")
    if path.suffix == ".txt":
        return text
    return lxml.html.fromstring(MarkdownIt().render(text) if path.suffix == ".md" else text).text_content()


@pytest.mark.parametrize("kind", ["pdf", "epub", "html", "md", "txt"])
def test_every_kind_holds_the_users_text_as_typed_and_names_the_sources(saved, kind):
    found = "".join(text_of(saved(kind)).split())
    wanted = [FRONT.title, FRONT.author, "From <odes>.txt, line 3: 8 words.", "“No title here” is a cento"]
    wanted += [part for poem in POEMS for part in (poem.title, poem.section, poem.text) if part]
    assert [part for part in wanted if "".join(part.split()) not in found] == []
    assert "secret" not in found


@pytest.mark.parametrize("kind", ["pdf", "epub"])
def test_the_same_book_gives_the_same_bytes(saved, kind):
    assert saved(kind).read_bytes() == saved(kind).read_bytes()


@pytest.mark.skipif(not shutil.which("epubcheck"), reason="epubcheck is not installed")
def test_the_epub_passes_epubcheck(saved):
    # Debian's is a bare jar.
    program = shutil.which("epubcheck")
    command = ["java", "-jar", program] if zipfile.is_zipfile(program) else [program]
    poems = [*POEMS, Text("ים", "ים גדול\nים \x01", ())]
    result = subprocess.run(
        [*command, "--failonwarnings", saved("epub", poems)], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr


def test_the_contents_lead_to_the_poems(saved):
    tree = lxml.html.parse(saved("html"))
    links = {link.get("href")[1:]: link.text for link in tree.iterfind(".//nav//a")}
    assert list(links) == tree.xpath("//@id") and links["poem-2"] == "No title here"
    twins = saved("md", [Text("The Sea's End", "a\nb", SPANS)] * 2).read_text("utf-8")
    assert re.findall(r"\(#(.*)\)", twins) == ["the-seas-end", "the-seas-end-1", "sources"]


def test_the_pdfs_contents_give_the_true_pages_and_its_leaves_are_whole(saved):
    poems = [
        Text(f"Poem {letter}", stanzas(*sizes), SPANS) for letter, sizes in [("A", [20, 20]), ("B", [9])]
    ]
    pages = [page.extract_text() for page in PdfReader(saved("pdf", poems)).pages]
    listed = re.findall(r"(Poem .|Sources)\s*(\d+)", pages[2])
    assert len(listed) == 3 and all(pages[int(number) - 1].startswith(name) for name, number in listed)
    assert len(pages) % 2 == 0


def test_a_stanza_is_split_only_if_no_page_can_hold_it(saved):
    pages = [
        page.extract_text()
        for page in PdfReader(saved("pdf", [Text("Long", stanzas(*[9] * 6, 70), ())])).pages
    ]
    spread = [sum(f"stanza {number} " in page for page in pages) for number in range(7)]
    assert spread[:6] == [1] * 6 and spread[6] > 1
    assert sum(page.count("stanza 6 ") for page in pages) == 70


def test_in_the_pdf_the_rest_of_a_long_line_hangs(saved):
    poem = Text("Long", "First\n" + "tide " * 50 + "\n  Indented\nLast", ())
    lefts = {}

    def note(text, matrix, text_matrix, *_):
        if text.strip():
            lefts.setdefault(text.split()[0], []).append(matrix[4] + text_matrix[4])

    PdfReader(saved("pdf", [poem])).pages[4].extract_text(visitor_text=note)
    first, *rest = lefts["tide"]
    assert lefts["First"] == lefts["Last"] == [first]
    assert first < lefts["Indented"][0] < min(rest)


def test_a_missing_letter_or_font_is_an_error_and_the_old_file_stays(saved):
    before = (path := saved("pdf")).read_bytes()
    with pytest.raises(InputError, match="no font on this computer has"):
        saved("pdf", [Text("Sign", "a \U0003fff0\nb", ())])
    with pytest.raises(InputError, match='Did you mean "Libertinus Serif"'):
        saved("pdf", font="Libertinus Serf")
    assert path.read_bytes() == before
