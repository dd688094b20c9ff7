"""What the workbench refuses."""

import dataclasses
import socket

import pytest
from click.testing import CliRunner
from workbench_client import Bench

from verseloom.cli import cli
from verseloom.request import Request
from verseloom.web.app import listen
from verseloom.web.fields import FIELDS
from verseloom.web.guard import MOST_UPLOAD_BYTES
from verseloom.web.store import HOME_VARIABLE


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path / "home")


@pytest.mark.parametrize("host", ["example.test", "localhost.example.test", "127.0.0.1.example.test:80"])
def test_a_foreign_host_is_refused(bench, host):
    assert bench.client.get("/", headers={"Host": host}).status_code == 403


@pytest.mark.parametrize(
    ("origin", "status"),
    [("http://localhost", 200), ("http://example.test", 403), ("http://localhost:81", 403), ("null", 403)],
)
def test_only_the_pages_own_origin_is_answered(bench, origin, status):
    assert bench.client.post("/api/start", json={}, headers={"Origin": origin}).status_code == status


@pytest.mark.parametrize("call", ["start", "add_text"])
def test_what_a_form_on_another_site_could_send_is_refused(bench, call):
    assert bench.client.post(f"/api/{call}", data="{}", content_type="text/plain").status_code == 415


def test_the_page_may_load_only_its_own_files(bench):
    policy = bench.client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "script-src 'self';" in policy and "unsafe" not in policy


@pytest.mark.parametrize("path", ["/static/../app.py", "/static/..%2Fapp.py", "/static/app.py"])
def test_only_the_pages_files_are_served(bench, path):
    assert bench.client.get(path).status_code == 404


def test_it_listens_on_loopback(bench):
    server = listen(bench.client.application, 0)
    with server:
        assert server.socket.getsockname()[0] == "127.0.0.1"


def test_a_port_that_is_taken_is_the_users_mistake(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        arguments = ["serve", "--no-browser", "--port", str(taken.getsockname()[1])]
        result = CliRunner().invoke(cli, arguments, env={HOME_VARIABLE: str(tmp_path)})
    assert result.exit_code == 2 and "Choose another with --port" in result.stderr


def test_every_field_is_one_of_a_request():
    assert FIELDS.keys() < {field.name for field in dataclasses.fields(Request)}


@pytest.mark.parametrize(
    "option",
    ["pronounce", "vocabulary", "avoid", "allow_form_files", "rerank", "vectors", "jobs", "matching"],
)
def test_no_option_names_a_path_a_model_or_a_program(bench, option):
    assert "no option" in bench.refusal(
        400, "search", **bench.order("write", bench.blank(**{option: "words.txt"}))
    )


def test_no_name_is_taken_for_a_path(bench, tmp_path):
    form, text = tmp_path / "form.toml", tmp_path / "text.json"
    form.write_text("lines = 2")
    text.write_text("Some private words.")
    assert "no form called" in bench.ask("review", draft=bench.blank(str(form)))["refusal"]
    assert "name is" in bench.refusal(400, "save_form", name="../../form", toml="lines = 3")
    assert "private" not in bench.refusal(400, "save_form", name="a", toml=f"[rules]\nvocabulary = '{text}'")
    order = bench.order("write", bench.blank() | {"texts": [{"id": str(text), "name": str(text)}]})
    assert "not among the texts" in bench.refusal(400, "search", **order)
    assert "private" not in bench.refusal(400, "passage", name=str(text), line=1)
    bench.upload("add_text", str(text), "Other words.")
    bench.save(bench.blank(), {"id": "../../text", "digest": ""})
    bench.ask("remove_draft", id="../../text")
    bench.refusal(400, "erase_draft", id="../..")
    assert text.read_text() == "Some private words."


def test_uploads_are_capped(bench):
    response = bench.upload("add_text", "big.txt", b"a" * (MOST_UPLOAD_BYTES + 1))
    assert response.status_code == 413 and "20 MB" in response.json["error"]


@pytest.mark.parametrize(("name", "data"), [("a.txt", b""), ("a.txt", b"?!"), ("a.docx", b"no archive")])
def test_a_file_without_text_is_refused_by_name(bench, name, data):
    response = bench.upload("add_text", name, data)
    assert response.status_code == 400 and name in response.json["error"]


@pytest.mark.parametrize(
    "change",
    [
        {"form": 3},
        {"version": 3},
        {"options": {"lines": "four"}},
        {"options": {"lines": True}},
        {"options": {"timeout": float("nan")}},
        {"options": {"include": 3}},
        {"options": {"rhyme": "eye"}},
        {"texts": []},
        {"texts": [{"name": "sample", "weight": -1}]},
        {"text": ["a line"]},
        {"text": "owl", "free": [{"start": 0, "stop": 4}]},
        {"text": "owl", "sources": [{"start": 0, "stop": 3}]},
    ],
)
def test_a_malformed_draft_is_refused(bench, change):
    assert bench.refusal(400, "search", **bench.order("write", bench.blank() | change))
