"""Markdown, HTML, Word, EPUB, PDF and gzip give the corpus that their plain text would."""

import gzip
import sys
import zipfile
from io import BytesIO

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

from verseloom.corpora.corpus import Corpus
from verseloom.corpora.errors import InputError
from verseloom.corpora.sources import Source, read_bytes, read_sources, read_text

STANZAS = [
    ["The owl has left the barn to Ann and me,", "And I can hear the café's shutters creak."],
    ["O let the morning find us by the sea,", "With nothing in our pockets for a week."],
]
POEM = "\n\n".join(map("\n".join, STANZAS))
TITLE = "what the night was like, and why"


def shape(source):
    corpus = Corpus.from_sources([source])
    texts = [corpus.vocabulary[number].text for number in corpus.tokens]
    return texts, corpus.line_starts.tolist(), corpus.stanza_starts.tolist()


def page(stanza):
    body = "\n".join(map(stanza, STANZAS)).replace("é", "&eacute;").replace("barn", "<i>ba</i>rn")
    return (
        f"<html><head><title>Owls</title><style>p {{ color: red }}</style><script>var owl;</script></head>"
        f"<body><nav>Go home now.</nav><h1>{TITLE}</h1><!-- a note -->{body}"
        '<span class="pagenum">Page two.</span><footer>All rights are ours.</footer></body></html>'
    ).encode()


def broken_lines(lines):
    return "<p>\n  " + "<br/>\n  ".join(lines) + "</p>"


def zipped(files):
    data = BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def epub(**more):
    items = {"two": "b.xhtml", "one": "text/first%20part.xhtml", "notes": "notes.xhtml"}
    manifest = "".join(
        f'<item id="{key}" href="{path}" media-type="application/xhtml+xml"/>' for key, path in items.items()
    )
    spine = '<itemref idref="one"/><itemref idref="notes" linear="no"/><itemref idref="two"/>'
    top = f'<?xml version="1.0" encoding="utf-8"?><html><head><title/></head><body><h2>{TITLE}</h2>'
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="book/all.opf"/></container>',
            "book/all.opf": f'<package xmlns="urn:opf">{manifest}{spine}</package>',
            "book/b.xhtml": top + broken_lines(STANZAS[1]),
            "book/notes.xhtml": "<p>An owl is a bird.</p>",
            "book/text/first part.xhtml": top + broken_lines(STANZAS[0]),
            **more,
        }
    )


def word_document():
    document = docx.Document()
    document.add_heading(TITLE)
    document.add_paragraph("\n".join(STANZAS[0]))
    document.add_paragraph()
    document.add_paragraph(STANZAS[1][0])
    last = document.add_paragraph()._p
    last.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>Bats</w:delText></w:r></w:del>"))
    last.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>{STANZAS[1][1]}</w:t></w:r></w:ins>"))
    data = BytesIO()
    document.save(data)
    return data.getvalue()


def pdf(pages, password=None):
    pypdf = pytest.importorskip("pypdf", reason="needs the pdf extra")
    objects = pypdf.generic

    def entries(**values):
        return objects.DictionaryObject({objects.NameObject(f"/{key}"): values[key] for key in values})

    names = {"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica", "Encoding": "/WinAnsiEncoding"}
    font = entries(**{key: objects.NameObject(name) for key, name in names.items()})
    writer = pypdf.PdfWriter()
    for lines in pages:
        content = objects.ContentStream(None, writer)
        shown = " ".join(f"({line}) Tj T*" for line in lines)
        content.set_data(f"BT /F 12 Tf 14 TL 50 700 Td {shown} ET".encode("cp1252"))
        sheet = writer.add_blank_page(600, 800)
        sheet.update(entries(Resources=entries(Font=entries(F=font))))
        sheet.replace_contents(content)
    if password:
        writer.encrypt(password)
    data = BytesIO()
    writer.write(data)
    return data.getvalue()


MARKDOWN = f"""---
title: Owls
---
# {TITLE}

> The **owl** has left [the barn](barn.html) to *Ann* and me,\\
> And I can hear the caf&eacute;'s shutters creak.[^1]

```python
print("code")
```

![A picture of an owl](owl.png)

    {STANZAS[1][0]}
    {STANZAS[1][1]}

[^1]: A note on shutters.
""".encode()
FILES = {
    "poem.md": MARKDOWN,
    "fenced.md": f"```\n{POEM}\n```".encode(),
    "breaks.html": page(broken_lines),
    "divs.HTM": page(lambda lines: "<div><div>" + "</div> <div>".join(lines) + "</div></div>"),
    "pre.html": page(lambda lines: "<pre>" + "\n".join(lines) + "</pre>"),
    "poem.docx": word_document(),
    "poem.epub": epub(),
    "poem.txt.gz": gzip.compress(POEM.encode("utf-16"), mtime=0),
    "poem.md.gz": gzip.compress(MARKDOWN, mtime=0),
}


@pytest.mark.parametrize("name", FILES)
def test_a_document_reads_as_its_plain_text(name):
    assert shape(read_bytes(name, FILES[name])) == shape(Source("plain", POEM))


def test_markdown_keeps_its_line_numbers(tmp_path):
    (tmp_path / "poem.md").write_bytes(MARKDOWN)
    lines = read_text(tmp_path / "poem.md").splitlines()
    assert [number for number, line in enumerate(lines, 1) if line] == [6, 7, 15, 16]


def test_deep_nesting_loses_nothing():
    assert read_bytes("deep.html", b"<b>" * 5000 + b"Owls hunt.").text.strip() == "Owls hunt."


def test_a_pdf_loses_its_running_heads():
    lines = [line for stanza in STANZAS for line in stanza]
    data = pdf([[f"the book of owls, {number}", line] for number, line in enumerate(lines)])
    assert read_bytes("poem.pdf", data).text.split("\n") == lines


def test_a_pdf_that_cannot_be_read_says_why():
    with pytest.raises(InputError, match="If it is a scan"):
        read_bytes("scan.pdf", pdf([[]]))
    with pytest.raises(InputError, match="encrypted"):
        read_bytes("locked.pdf", pdf([["Owls hunt."]], "owl"))


def test_without_the_extra_a_pdf_names_it(tmp_path, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "pypdf", None)
    (tmp_path / "a.pdf").write_bytes(b"%PDF-1.4")
    (tmp_path / "b.docx").write_bytes(FILES["poem.docx"])
    with pytest.raises(InputError, match=r"verseloom\[pdf\]"):
        read_sources([tmp_path / "a.pdf"])
    assert len(read_sources([tmp_path])) == 1
    assert "a.pdf" in caplog.text and f'{sys.executable} -m pip install "verseloom[pdf]"' in caplog.text


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.docx", b"Owls hunt.", "no Word document"),
        ("a.epub", FILES["poem.docx"], "no EPUB book"),
        ("a.gz", FILES["poem.txt.gz"][:-9], "damaged"),
        ("a.html", b"<h1>Owls</h1>", "no running text"),
        ("a.rtf", rb"{\rtf1 Owls hunt.}", "Save it as .docx"),
        ("a.epub", epub(**{"META-INF/encryption.xml": '<CipherReference URI="book/b.xhtml"/>'}), "protected"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_document_names_the_cause(name, data, cause):
    with pytest.raises(InputError, match=cause):
        read_bytes(name, data)


@pytest.mark.parametrize("name", ["a.gz", "a.docx", "a.epub"])
def test_an_archive_may_not_unpack_without_end(name):
    filler = b" " * 21_000_000
    with pytest.raises(InputError, match="more than 200 times"):
        read_bytes(name, gzip.compress(filler) if name == "a.gz" else zipped({"filler": filler}))


def reads_or_refuses(name, data):
    try:
        return len(Corpus.from_sources([read_bytes(name, data)]).tokens) > 2
    except InputError as error:
        return name in str(error)


def damaged(data, draw):
    start = draw(st.integers(0, len(data)))
    return (
        data[:start] + draw(st.binary(max_size=8)) + data[start + draw(st.sampled_from([0, 1, 8, 10**6])) :]
    )


@given(st.sampled_from(list(FILES)), st.data())
def test_a_damaged_document_raises_only_our_error(name, data):
    assert reads_or_refuses(name, damaged(FILES[name], data.draw))


def test_a_damaged_pdf_raises_only_our_error():
    whole = pdf(STANZAS)

    @given(st.data())
    def check(data):
        assert reads_or_refuses("a.pdf", damaged(whole, data.draw))

    check()


MARKUP = [
    "<p>",
    "</div>",
    "<br>",
    "<pre>",
    "<h1>",
    "<![",
    "&#0;",
    "# ",
    "```",
    "> ",
    "- ",
    "|",
    "---",
    "\n",
    "\r",
]


@given(
    st.sampled_from(["a.txt", "a.md", "a.html", "a.gz", "a.csv"]),
    st.binary() | st.lists(st.sampled_from(MARKUP) | st.text(max_size=4)).map("".join).map(str.encode),
)
def test_any_bytes_raise_only_our_error(name, data):
    assert reads_or_refuses(name, data)
