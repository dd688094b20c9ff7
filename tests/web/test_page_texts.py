"""Adding texts on the page, in Chromium."""

import io
import json
import sys
from pathlib import Path

import docx
import pytest
from playwright.sync_api import expect

sys.path.append(str(Path(__file__).parents[1] / "corpora"))
from documents import pdf

FOXES = ["A red fox jumped over the fallen log.", "The brown dog wept over the treat."]
CROSSED = ["A red fox jumped over the treat."], ["The brown dog wept over the fallen log."]


def word_document():
    document, file = docx.Document(), io.BytesIO()
    for sentence in FOXES:
        document.add_paragraph(sentence)
    document.save(file)
    return file.getvalue()


def drop(poet, path):
    """As the system does it, which is the only way to drop a folder."""
    browser = poet.page.context.new_cdp_session(poet.page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for step in "dragEnter", "dragOver", "drop":
        browser.send("Input.dispatchDragEvent", {"type": step, "x": 600, "y": 300, "data": data})


def weights_of(poet):
    return {text["name"]: text["weight"] for text in json.loads(poet.download("Save to a file"))["texts"]}


@pytest.mark.parametrize("name", ["foxes.pdf", "foxes.docx"])
def test_a_pdf_or_a_word_file_is_written_from(poet, name):
    poet.add_file(name, pdf([FOXES]) if name.endswith("pdf") else word_document())
    poet.set_rule("Search", "Order", "3")
    assert poet.write("sentence") in CROSSED


def test_a_pasted_text_is_added(poet):
    poet.press("Paste")
    poet.page.locator("#paste-text").fill(" ".join(FOXES))
    poet.press("Add")
    expect(poet.tick_of("pasted text")).to_be_checked()
    expect(poet.tick_of("sample")).not_to_be_checked()


def test_a_dropped_folder_gives_its_files_and_dropping_again_changes_nothing(poet, tmp_path):
    (folder := tmp_path / "poems" / "old").mkdir(parents=True)
    for path, text in {"../a.txt": FOXES[0], "b.txt": FOXES[1], ".hidden": "No.", "c.jpg": "\0\0\0"}.items():
        (folder / path).write_text(text)
    drop(poet, folder.parent)
    expect(poet.page.locator("#notices")).to_contain_text("c.jpg")
    poet.page.get_by_label("Weight of a.txt").fill("3")
    with poet.page.expect_response("**/api/add_text*"):
        drop(poet, folder.parent / "a.txt")
    assert weights_of(poet) == {"a.txt": "3", "b.txt": None}
    expect(poet.page.locator("#texts li")).to_have_count(3)


def test_a_click_counts_after_a_weight_is_typed(poet):
    poet.add_file("a.txt", FOXES[0])
    poet.add_file("b.txt", FOXES[1])
    poet.page.get_by_label("Weight of a.txt").press_sequentially("2.5")
    poet.tick_of("sample").click(delay=200)
    assert weights_of(poet) == {"a.txt": "2.5", "b.txt": None, "sample": None}
    poet.press("Remove b.txt")
    expect(poet.page.locator("#texts li")).to_have_count(2)


def test_a_table_s_column_and_encoding_can_be_chosen(poet):
    poet.pick("#text-files", "posts.csv", "who,said\nAnn,Ten kůň běží.\n".encode("cp1250"))
    poet.press("Choose how to read it")
    poet.press("said")
    poet.page.get_by_label("Encoding", exact=True).fill("cp1250")
    expect(poet.page.locator("#read-preview")).to_contain_text("Ten kůň běží.")
    poet.press("Add")
    expect(poet.tick_of("posts.csv#said")).to_be_checked()
    poet.press("Read posts.csv#said with another column or encoding")
    poet.press("who")
    poet.press("Add")
    expect(poet.tick_of("posts.csv#who")).to_be_checked()
    assert weights_of(poet) == {"posts.csv#who": None}
