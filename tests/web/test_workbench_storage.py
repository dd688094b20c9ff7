"""Drafts and texts outlive the server, and nothing is lost by being written over."""

import json
import os
import shutil
from pathlib import Path

import pytest
from workbench_client import Bench, keeping, text_in

from verseloom.web.store import HOME_VARIABLE, default_home


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


def versions_of(bench, receipt):
    return [version["draft"]["text"] for version in bench.ask("versions", id=receipt["id"])["versions"]]


def test_the_environment_moves_the_folder(monkeypatch, tmp_path):
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path))
    assert default_home() == tmp_path


def test_drafts_and_texts_survive_a_restart(bench, tmp_path):
    added = bench.add("café.txt", "Un café noir.".encode("utf-16"))
    draft = keeping(bench.typed("haiku", " 🦉 \t Odd\u200b", "", "", "cafe\u0301 ", include="river, "), "Odd")
    bench.save(draft)
    restarted = Bench(tmp_path)
    assert [each["draft"] for each in restarted.ask("start")["drafts"]] == [draft]
    assert restarted.passage(added) == ["Un café noir."]


def test_a_draft_that_another_tab_changed_is_saved_beside_it(bench):
    first = bench.save(bench.typed("haiku", "First"))
    bench.save(bench.typed("haiku", "One tab"), first)
    copy = bench.save(bench.typed("haiku", "Another"), first, "second tab", 1)
    assert bench.save(bench.typed("haiku", "Another yet"), first, "second tab", 2)["id"] == copy["id"]
    assert bench.saved() == ["Another yet", "One tab"]


def test_a_save_may_be_sent_twice_or_come_late(bench):
    for serial in (1, 1, 3, 2, 3):
        bench.save(bench.typed("haiku", f"Save {serial}"), None, "tab", serial)
    assert bench.saved() == ["Save 3"]


def test_what_is_taken_out_of_a_draft_is_in_its_versions_after_a_restart(bench, tmp_path):
    line = "The owl is late tonight"
    texts = [line[:size] for size in (*range(len(line)), *range(len(line), 2, -1))] + ["The cat", "The dog"]
    for serial, text in enumerate(texts):
        receipt = bench.save(bench.typed("haiku", text), None, "tab", serial)
    assert versions_of(Bench(tmp_path), receipt) == ["The cat", line]


def test_a_draft_is_kept_as_it_was_left_when_the_work_goes_on(bench, tmp_path):
    receipt = bench.save(bench.typed("haiku", "The owl"))
    os.utime(tmp_path / "drafts" / f"{receipt['id']}.json", (1e9, 1e9))
    assert versions_of(bench, bench.save(bench.typed("haiku", "The owl is late"), receipt)) == ["The owl"]


def test_a_removed_draft_comes_back_with_its_versions_until_it_is_erased(bench, tmp_path):
    receipt = bench.save(bench.typed("haiku", "Second"), bench.save(bench.typed("haiku", "First")))
    assert "not among the removed" in bench.refusal(400, "erase_draft", id=receipt["id"])
    bench.ask("remove_draft", id=receipt["id"])
    restarted = Bench(tmp_path)
    assert (restarted.saved(), restarted.saved("removed_drafts")) == ([], ["Second"])
    restarted.ask("restore_draft", id=receipt["id"])
    assert (restarted.saved(), versions_of(restarted, receipt)) == (["Second"], ["First"])
    restarted.ask("remove_draft", id=receipt["id"])
    restarted.ask("erase_draft", id=receipt["id"])
    assert not list(tmp_path.rglob("*.json"))


@pytest.mark.parametrize(
    "damage", [b'{"form', b"\xff", b"[]", b'{"format": "verseloom-draft", "version": 9}']
)
def test_a_damaged_file_is_reported_and_left_alone(bench, tmp_path, damage):
    bench.add("a.txt", "Some words.")
    receipt = bench.save(bench.blank())
    files = list(tmp_path.rglob("*.json"))
    for file in files:
        file.write_bytes(damage)
    restarted = Bench(tmp_path)
    restarted.save(bench.typed("haiku", "New"), receipt)
    restarted.add("a.txt", "Some words.")
    warnings = " ".join(restarted.ask("start")["warnings"])
    assert len(files) == 2 and all(str(file) in warnings and file.read_bytes() == damage for file in files)
    assert restarted.saved() == ["New"]


def test_a_text_is_known_by_its_content(bench):
    texts = [("a.txt", "One."), ("b.txt", "One."), ("a.txt", "Two."), ("sample", "Three.")]
    added = [bench.add(*text) for text in texts]
    assert [each["name"] for each in added] == ["a.txt", "a.txt", "a.txt (2)", "sample (2)"]
    bench.ask("remove_text", id=added[0]["id"])
    assert bench.add("a.txt", "Four.")["name"] == "a.txt"
    assert "no longer" in bench.refusal(400, "passage", **added[0], line=1)
    assert "not among" in bench.refusal(
        400, "search", **bench.order("write", bench.blank() | {"texts": added[:1]})
    )
    bench.add("again.txt", "One.")
    assert bench.passage(added[0]) == ["One."]


def test_a_removed_text_is_gone_from_the_disk(bench, tmp_path):
    remaining = bench.ask("remove_text", id=bench.add("a.txt", "Some words.")["id"])["texts"]
    assert [text["name"] for text in remaining] == ["sample"] and not list(tmp_path.rglob("*.json"))


def test_a_saved_draft_can_be_opened(bench):
    draft = bench.write("haiku")
    assert bench.upload("open_draft", "saved.json", json.dumps(draft)).json["draft"] == draft
    assert "not a Verseloom draft" in bench.upload("open_draft", "other.json", "{}").json["error"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_poem_opens_as_it_was_typed_all_kept_and_under_no_rules(bench, encoding):
    poem = "  DUSK\n\n\t'Owls,' she said -- “iPhones”  \n\n\n    no\n"
    poem += "and a line that goes on for many more words than nine\n"
    opened = bench.upload("open_draft", "poem.txt", poem.replace("\n", "\r\n").encode(encoding)).json["draft"]
    assert (opened["text"], opened["free"], opened["options"]) == (poem, [], {})
    assert bench.ask("review", draft=opened)["faults"] == []
    assert bench.ask("export", draft=opened, kind="txt")["content"] == poem


@pytest.fixture
def old(tmp_path):
    """A folder that the first release saved."""
    return shutil.copytree(Path(__file__).parent / "version-1", tmp_path / "old")


def test_a_folder_of_format_1_opens_whole(old):
    before = {file: file.read_bytes() for file in old.rglob("*.json")}
    start = (bench := Bench(old)).ask("start")
    (file,) = [file for file in before if file.parent.name == "drafts"]
    lines, draft = json.loads(before[file])["lines"], start["drafts"][0]["draft"]
    assert draft["text"] == f"{lines[0]['text']}\n\n{lines[1]['text']}" and not start["warnings"]
    kept = " ".join(word["text"] for word in lines[0]["words"] if word["kept"])
    assert draft["free"] == keeping(draft, kept, lines[1]["text"])["free"][:-1]
    assert draft["options"] == {"order": "3", "seed": 1, "exclude": ["owl", "bat"], "timeout": 2.5}
    assert draft["texts"] == [{"id": start["texts"][1]["id"], "name": "foxes.txt", "weight": 2}]
    assert " ".join(text_in(draft, each) for each in draft["sources"]) == lines[0]["text"].rstrip(".")
    assert "fallen log" in bench.ask("passage", **draft["sources"][0])["lines"][0]["text"]
    assert bench.search("write", draft)
    assert bench.upload("open_draft", "saved.json", before[file]).json["draft"] == draft
    assert before == {file: file.read_bytes() for file in old.rglob("*.json")}
    assert bench.save(draft, start["drafts"][0]["receipt"])["id"] == file.stem
    assert Bench(old).ask("start")["drafts"][0]["draft"] == draft


def test_a_draft_of_format_1_never_takes_a_later_text_of_the_same_name(old):
    bench = Bench(old)
    bench.ask("remove_text", id=bench.ask("start")["texts"][1]["id"])
    bench.add("foxes.txt", "Quite another text.")
    draft = (restarted := Bench(old)).ask("start")["drafts"][0]["draft"]
    assert "no longer" in restarted.refusal(400, "passage", **draft["sources"][0])
    assert "not among" in restarted.refusal(400, "search", **restarted.order("write", draft))
