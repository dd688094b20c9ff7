"""Erasures and centos, in default sonnets of the same run.

Usage: python benchmarks/found.py DATA [--show]
DATA has novels/ and verse/. Times are the process's CPU time, on one thread. --show prints the poems.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import re
import sys
import time
from functools import partial
from pathlib import Path
from statistics import mean

from verseloom import Model, SearchError, check
from verseloom.found.erasure import erase

PAGES, WORDS, CENTOS = 12, 500, 6
ERASURES = ("haiku", "couplet", "quatrain", "free-verse", "sonnet")


def timed(work):
    started = time.process_time()
    try:
        result = work()
    except SearchError as error:
        result = error
    return time.process_time() - started, result


def page_of(path):
    """So many words from the middle of a novel, from the start of a sentence."""
    text = path.read_text("utf-8", "replace")
    text = text[text.index(". ", len(text) // 2) + 2 :]
    return re.match(rf"(?:\S+\s+){{{WORDS}}}", text)[0]


def row(name, form, works, sonnet):
    """Each takes turns with a sonnet, so that a busy spell of the machine favours neither."""
    runs = [(*timed(work), timed(partial(sonnet, seed=seed))[0]) for seed, work in enumerate(works)]
    poems = [poem for _, poem, _ in runs if not isinstance(poem, SearchError)]
    proved = sum(getattr(poem, "proved", False) for _, poem, _ in runs)
    ours, unit = [seconds for seconds, _, _ in runs], mean(seconds for _, _, seconds in runs)
    assert not any(check(form, poem.text) for poem in poems)
    runs_each = mean(len(poem.spans) for poem in poems) if poems else 0
    print(
        f"{name:22} {mean(ours):5.2f} s = {mean(ours) / unit:.2f} sonnets, at most {max(ours) / unit:.2f}. "
        f"Found {len(poems)} of {len(runs)} and proved {proved} impossible. {runs_each:.1f} runs a poem.",
        flush=True,
    )
    if "--show" in sys.argv:
        print(*(f"\n{poem}\n" for _, poem, _ in runs), sep="")


def main(data):
    novels = sorted(data.glob("novels/*/*.txt"))
    pages = [page_of(path) for path in novels[:: max(len(novels) // PAGES, 1)][:PAGES]]
    sonnet = partial(Model.sample().write, "sonnet")
    sonnet(seed=0), erase("haiku", pages[0], seed=0)  # These load the guide and the dictionaries.
    for form in ERASURES:
        row(f"erasure, {form}", form, [partial(erase, form, page, seed=1) for page in pages], sonnet)

    first = []
    for is_cento in (True, False):
        model = Model.from_files(data / "verse")
        first.append(timed(partial(model.write, "sonnet", cento=is_cento, seed=0))[0])
    words, (cento, plain) = len(model.words.words.stream), first
    print(f"From {words:,} words, the first cento takes {cento:.2f} s and the first sonnet {plain:.2f} s.")
    model.write("sonnet", cento=True, seed=0)
    for form in ("sonnet", "free-verse"):
        centos = [partial(model.write, form, cento=True, seed=seed) for seed in range(1, CENTOS + 1)]
        row(f"cento, {form}", form, centos, partial(model.write, "sonnet"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
