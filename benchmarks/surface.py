"""Times each feature through Python (warm), the command line (a whole process) and the workbench's server.

Usage: python benchmarks/surface.py CORPUS...
Needs the extra `dev`. Times are on the wall clock. A command is set against a markovify script that reads the
same text and prints one sentence; `rhymes`, against a pronouncing script.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from verseloom import Model, check, scan
from verseloom.constraints.sound.rhyming_words import find_rhymes
from verseloom.web.api import Api
from verseloom.web.app import create_app

SEEDS = 100
MARKOVIFY = """
import sys, pathlib, markovify
path = pathlib.Path(sys.argv[1])
files = sorted(path.rglob("*.txt")) if path.is_dir() else [path]
print(markovify.Text("\\n\\n".join(file.read_text("utf-8", "replace") for file in files)).make_sentence())
"""
LINE = "The moon was on the water."


def seconds(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def warm(work, seeds=SEEDS):
    """The median and the slowest, once each seed's tables are built."""
    for seed in range(min(seeds, 12)):
        work(seed)
    times = [seconds(work, seed) for seed in range(12, 12 + seeds)]
    return f"{median(times) * 1e3:.1f} ({max(times) * 1e3:.0f}) ms"


def process(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return min(seconds(lambda: subprocess.run(command, check=True, capture_output=True)) for _ in range(2))


class Page:
    def __init__(self, home, model):
        self._client = create_app(Api(home, ("corpus", model))).test_client()
        self._blank = self._client.post("/api/start", json={}).json["blank"]

    def search(self, action, draft, **details):
        asked = {"action": action, "draft": draft, "ticket": "ticket", **details}
        return self._client.post("/api/search", json=asked).json["drafts"][0]

    def write(self, form, **options):
        return self.search("write", self._blank | {"form": form, "options": options})


def measure(path, folder):
    saved, draft = folder / "model", folder / "draft.txt"
    model = Model.from_files(path)
    model.save(saved)
    sonnet, language, page = model.write("sonnet", seed=1), model.language(), Page(folder, model)
    draft.write_text(sonnet.text, "utf-8")
    on_page, baseline = page.write("sonnet", seed=1), process("-c", MARKOVIFY, path)
    print(f"\n{path}: {len(model.corpus.tokens):,} tokens; the markovify script takes {baseline:.2f} s")
    print("| feature | Python | page | command | ratio |\n|---|---|---|---|---|")

    def row(name, command, python=None, web=None, peer=baseline):
        ours = process("-m", "verseloom", *command)
        times = [warm(python) if python else "", warm(web, 20) if web else ""]
        print(f"| {name} | {times[0]} | {times[1]} | {ours:.2f} s | {peer / ours:.1f}x |", flush=True)

    def writing(name, form, *flags, **options):
        command = ["write", form, "-c", saved, "--seed", 1, *flags]
        row(
            name,
            command,
            lambda seed: model.write(form, seed=seed, **options),
            lambda seed: page.write(form, seed=seed, **options),
        )

    row("sentence, from raw text", ["write", "-c", path, "--seed", 1])
    row("build", ["build", "-c", path, "-o", folder / "other"])
    writing("sentence", "sentence")
    writing("sentence with a word", "sentence", "--include", "window", include=["window"])
    writing("haiku", "haiku")
    writing("sonnet", "sonnet")
    row(
        "roll a line",
        ["revise", "sonnet", draft, "-c", saved, "--roll-line", 6, "--seed", 1],
        lambda seed: model.revise("sonnet", sonnet, keep_lines={*range(1, 15)} - {seed % 14 + 1}, seed=seed),
        lambda seed: page.search("roll_line", on_page, line=seed % 14 + 1),
    )
    row("next", ["next", "in the", "-c", saved], lambda _: language.next("in the"))
    row("fill", ["fill", "the ___ of", "-c", saved], lambda _: language.fill("the ___ of"))
    row("score", ["score", draft, "-c", saved], lambda _: language.score(LINE))
    row("find", ["find", "the ___ of", "-c", saved], lambda _: model.find("the ___ of", 10))
    row("check", ["check", "sonnet", draft], lambda _: check("sonnet", sonnet.text))
    row("scan", ["scan", draft], lambda _: scan(sonnet.text))
    rhymer = process("-c", "import pronouncing; print(pronouncing.rhymes('moon'))")
    row("rhymes", ["rhymes", "moon"], lambda _: find_rhymes("moon"), peer=rhymer)


if __name__ == "__main__":
    for corpus in sys.argv[1:]:
        with TemporaryDirectory() as temporary:
            measure(corpus, Path(temporary))
