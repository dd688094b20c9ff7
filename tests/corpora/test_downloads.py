"""`gutenberg:` and `nltk:` sources, from a server that the test starts."""

import socket
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import BytesIO

import nltk.corpus
import pytest

from verseloom.corpora import remote
from verseloom.corpora.errors import InputError
from verseloom.corpora.sources import Source, iter_sources, read_sources

MIRRORS = ("VERSELOOM_GUTENBERG_MIRROR", "VERSELOOM_NLTK_MIRROR")


def zipped(files):
    data = BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


SERVED = {
    "/cache/epub/7/pg7.txt": b"Owls hunt.\r\n",
    "/cache/epub/8/pg8.txt": b"<!DOCTYPE html><p>Sign in.",
    "/cache/epub/9/pg9.txt": b"Cut short",
    "/packages/corpora/gutenberg.zip": zipped({"gutenberg/a.txt": "Owls.", "gutenberg/b.txt": "Bats."}),
    "/packages/corpora/webtext.zip": b"Sign in.",
}


@pytest.fixture(autouse=True)
def asked(tmp_path, monkeypatch):
    """The paths asked of the local server, which stands in for both mirrors."""
    paths = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            paths.append(self.path)
            body = SERVED.get(self.path, b"")
            self.send_response(200 if body else 404)
            self.send_header("Content-Length", str(len(body) + (body == b"Cut short")))
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        for mirror in MIRRORS:
            monkeypatch.setenv(mirror, f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setenv("VERSELOOM_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "own")])
        yield paths
        server.shutdown()
    for corpus in (nltk.corpus.gutenberg, nltk.corpus.brown, nltk.corpus.stopwords):
        corpus._unload()


def test_a_book_is_downloaded_once_with_progress(asked):
    messages = []
    assert list(iter_sources("gutenberg:7", report=messages.append)) == [
        Source("gutenberg:7", "Owls hunt.\n")
    ]
    assert messages[0].startswith("Downloading gutenberg:7")
    assert read_sources(["gutenberg:007"])[0].text == "Owls hunt.\n"
    assert len(asked) == 1


def test_an_nltk_corpus_is_downloaded_once(asked):
    assert read_sources(["nltk:gutenberg/b.txt"]) == [Source("nltk:gutenberg/b.txt", "Bats.")]
    nltk.corpus.gutenberg._unload()
    assert [source.text for source in read_sources(["nltk:gutenberg"])] == ["Owls.", "Bats."]
    with pytest.raises(InputError, match=r"no file 'c'. It has: a.txt, b.txt"):
        read_sources(["nltk:gutenberg/c"])
    assert len(asked) == 1


def test_the_users_own_nltk_data_comes_first_and_loses_its_tags(tmp_path, asked):
    for name, text in {"brown/ca01": "Owls/nns hunt/vb ./.\n", "stopwords/english": "the"}.items():
        path = tmp_path / "own/corpora" / name
        path.parent.mkdir(parents=True)
        path.write_text(text)
    assert read_sources(["nltk:brown"]) == [Source("nltk:brown/ca01", "Owls hunt.")]
    with pytest.raises(InputError, match="not running text"):
        read_sources(["nltk:stopwords"])
    assert not asked


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("gutenberg:owls", "Give its number"),
        ("gutenberg:404", "answered 404"),
        ("gutenberg:8", "sign-in page"),
        ("gutenberg:9", "broke off"),
        ("nltk:webtext", "sign-in page"),
        ("nltk:owls", "no corpus called 'owls'"),
    ],
)
def test_a_failed_download_says_why_and_leaves_nothing(tmp_path, spec, cause):
    with pytest.raises(InputError, match=cause):
        read_sources([spec])
    assert not (tmp_path / "cache").exists()


@pytest.mark.parametrize("listens", [False, True], ids=["refused", "silent"])
@pytest.mark.parametrize("spec", ["gutenberg:7", "nltk:gutenberg"])
def test_offline(monkeypatch, spec, listens):
    monkeypatch.setattr(remote, "TIMEOUT_SECONDS", 0.05)
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        if listens:
            own.listen()
        for mirror in MIRRORS:
            monkeypatch.setenv(mirror, f"http://127.0.0.1:{own.getsockname()[1]}")
        with pytest.raises(InputError, match="Are you offline"):
            read_sources([spec])
