"""Times each feature through Python (warm), the page's server (warm) and the command line (a whole process).

    python benchmarks/surface.py CORPUS...

Needs the extra `dev`, and Unix. Times are CPU time. Each command stands beside a markovify script that
reads the raw text and prints one sentence.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package is compiled once.

import sys
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from subprocess import DEVNULL, Popen
from tempfile import TemporaryDirectory

import peers
from speed import seconds

from verseloom import Model, check, erase, scan
from verseloom.web.api import Api
from verseloom.web.app import create_app

SEEDS, RUNS = 5, 3


def warm(work):
    """The median, once the tables are built."""
    if not work:
        return ""
    work(0)
    return f"{median(seconds(partial(work, seed)) for seed in range(1, 1 + SEEDS)) * 1e3:,.1f}"


def process(*arguments):
    def once():
        with Popen([sys.executable, *map(str, arguments)], stdout=DEVNULL, stderr=DEVNULL) as child:
            _, status, usage = os.wait4(child.pid, 0)
        assert not status, arguments
        return usage.ru_utime + usage.ru_stime

    return min(once() for _ in range(RUNS))


class Page:
    def __init__(self, home, model):
        self._client, self._numbers = create_app(Api(home, ("corpus", model))).test_client(), count()
        self._blank = self._client.post("/api/start", json={}).json["blank"]

    def search(self, action, draft, place=0):
        asked = {"action": action, "draft": draft, "tab": "tab", "number": next(self._numbers)}
        found = self._client.post("/api/search", json=asked | {"selection": {"start": place, "stop": place}})
        return found.json["found"][0]["draft"]

    def write(self, form, **options):
        return self.search("write", self._blank | {"form": form, "options": options})


def measure(path, folder):
    saved, draft, leaf = folder / "model", folder / "draft.txt", folder / "leaf.txt"
    Model.from_files(path).save(saved)
    model = Model.load(saved)
    sonnet, page = model.write("sonnet", seed=1, timeout=600), Page(folder, model)
    on_page = page.write("sonnet", seed=1, timeout=600)
    draft.write_text(sonnet.text, "utf-8")
    leaf.write_text(words := " ".join(peers.read(path).split()[5000:5500]), "utf-8")
    script = process(peers.__file__, "markovify", path)
    print(f"\n{path}: {len(model.words.words.stream):,} words. The markovify script takes {script:.2f} s.\n")
    print("| feature | Python, ms | page, ms | command, s | times the script's |\n|---|---|---|---|---|")

    def row(name, command, python=None, web=None):
        ours = process("-m", "verseloom", *command)
        print(f"| {name} | {warm(python)} | {warm(web)} | {ours:.2f} | {ours / script:.1f} |", flush=True)

    def writing(name, form, *flags, **options):
        row(
            name,
            ["write", form, "-c", saved, "--seed", 1, "--timeout", 600, *flags],
            lambda seed: model.write(form, seed=seed, timeout=600, **options),
            lambda seed: page.write(form, seed=seed, timeout=600, **options),
        )

    def place(seed):
        return sonnet.text.index(sonnet.lines[2 * seed]) + len(sonnet.lines[2 * seed]) // 2

    row("a sentence, from raw text", ["write", "-c", path, "--seed", 1])
    writing("a sentence", "sentence")
    writing("a haiku", "haiku")
    writing("a sonnet", "sonnet")
    writing("the same with `--guide none`", "sonnet", "--guide", "none", guide="none")
    row(
        "rolling one of its lines",
        ["revise", "sonnet", draft, "-c", saved, "--roll-line", 6, "--seed", 1],
        lambda seed: model.revise("sonnet", sonnet, keep_lines={*range(1, 15)} - {2 * seed + 1}, seed=seed),
        lambda seed: page.search("roll_line", on_page, place(seed)),
    )
    row(
        "a haiku erased from 500 words",
        ["erase", "haiku", leaf, "--seed", 1],
        lambda seed: erase("haiku", words, seed=seed),
    )
    row("`find`", ["find", "the ___ of", "-c", saved], lambda _: model.find("the ___ of", 10))
    row("`check`, of a sonnet", ["check", "sonnet", draft], lambda _: check("sonnet", sonnet))
    row("`scan`, of a sonnet", ["scan", draft], lambda _: scan(sonnet.text))


if __name__ == "__main__":
    for corpus in sys.argv[1:]:
        with TemporaryDirectory() as temporary:
            measure(corpus, Path(temporary))
