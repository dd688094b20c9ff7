"""Drafts and texts outlive the server, and nothing is lost by being written over."""

import json

import pytest
from workbench_client import Bench, text_of

from verseloom.web.store import HOME_VARIABLE, default_home


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


def drafts_of(bench):
    return sorted(text_of(each["draft"]) for each in bench.ask("start")["drafts"])


def test_the_environment_moves_the_folder(monkeypatch, tmp_path):
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path))
    assert default_home() == tmp_path


def test_drafts_and_texts_survive_a_restart(bench, tmp_path):
    bench.upload("add_text", "café.txt", "Un café noir.".encode("utf-16"))
    draft = bench.write("couplet", include=["river"])
    draft["lines"][0]["words"][0]["kept"] = True
    bench.ask("save_draft", draft=draft)
    restarted = Bench(tmp_path)
    assert [each["draft"] for each in restarted.ask("start")["drafts"]] == [draft]
    assert restarted.ask("passage", source="café.txt", line=1)["lines"][0]["text"] == "Un café noir."


def test_a_draft_that_another_tab_changed_is_saved_beside_it(bench):
    first = bench.ask("save_draft", draft=bench.typed("haiku", "First"))["receipt"]
    bench.ask("save_draft", draft=bench.typed("haiku", "One tab"), receipt=first)
    assert drafts_of(bench) == ["One tab"]
    assert "not removed" in bench.refusal(400, "remove_draft", receipt=first)
    copy = bench.ask("save_draft", draft=bench.typed("haiku", "Another"), receipt=first)["receipt"]
    assert drafts_of(bench) == ["Another", "One tab"]
    bench.ask("remove_draft", receipt=copy)
    assert drafts_of(bench) == ["One tab"]


@pytest.mark.parametrize(
    "damage", [b'{"form', b"\xff", b"[]", b'{"format": "verseloom-draft", "version": 9}']
)
def test_a_damaged_file_is_reported_and_left_alone(bench, tmp_path, damage):
    bench.upload("add_text", "a.txt", "Some words.")
    receipt = bench.ask("save_draft", draft=bench.blank())["receipt"]
    files = list(tmp_path.rglob("*.json"))
    for file in files:
        file.write_bytes(damage)
    restarted = Bench(tmp_path)
    restarted.ask("save_draft", draft=bench.typed("haiku", "New"), receipt=receipt)
    restarted.upload("add_text", "a.txt", "Some words.")
    warnings = " ".join(restarted.ask("start")["warnings"])
    assert len(files) == 2 and all(str(file) in warnings and file.read_bytes() == damage for file in files)
    assert drafts_of(restarted) == ["New"]


def test_texts_with_one_name_are_both_kept_unless_they_are_the_same(bench):
    texts = [("a.txt", "One."), ("a.txt", "One."), ("a.txt", "Two."), ("sample", "Three.")]
    names = [bench.upload("add_text", *text).json["name"] for text in texts]
    assert names == ["a.txt", "a.txt", "a.txt (2)", "sample (2)"]


def test_a_removed_text_is_gone_from_the_disk(bench, tmp_path):
    bench.upload("add_text", "a.txt", "Some words.")
    assert [text["name"] for text in bench.ask("remove_text", name="a.txt")["texts"]] == ["sample"]
    assert not list(tmp_path.rglob("*.json"))


def test_a_saved_draft_and_a_plain_poem_can_be_opened(bench):
    draft = bench.write("villanelle")
    assert bench.upload("open_draft", "saved.json", json.dumps(draft)).json["draft"] == draft
    opened = bench.upload("open_draft", "poem.txt", text_of(draft)).json["draft"]
    assert text_of(bench.blank() | opened) == text_of(draft)
    assert "not a Verseloom draft" in bench.upload("open_draft", "other.json", "{}").json["error"]
