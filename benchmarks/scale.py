"""How building a model, and writing from its file, grow with the corpus.

    python benchmarks/scale.py DATA [--copies 14]

DATA holds `novels/`, a folder of plain-text books. Each step runs in a process of its own. Unix only.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

SONNETS = 3
SWAPPED_SHARE = 0.2


class Cost(NamedTuple):
    seconds: float
    """Of CPU time."""
    peak: int
    """Resident bytes."""
    output: str
    """Empty if the command failed."""


def run(*arguments: str | Path) -> Cost:
    command = [sys.executable, "-m", "verseloom", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(usage.ru_utime + usage.ru_stime, peak, "" if status else output)


def write_tenth(books: list[Path], folder: Path) -> None:
    """The first tenth of every book, so that the mixture of authors stays the same."""
    folder.mkdir()
    for number, book in enumerate(books):
        lines = book.read_bytes().split(b"\n")
        (folder / f"{number}.txt").write_bytes(b"\n".join(lines[: len(lines) // 10]))


def write_synthetic(books: list[Path], folder: Path, copies: int) -> None:
    """Copies of every book, each with other words swapped, so that no long run repeats."""
    import numpy as np

    folder.mkdir()
    random = np.random.default_rng(0)
    for number, book in enumerate(books):
        words = np.array(book.read_bytes().split(b" "), object)
        plain = np.flatnonzero([word.isalpha() and word.islower() for word in words])
        for copy in range(copies):
            places = random.choice(plain, int(SWAPPED_SHARE * len(plain)), replace=False)
            swapped = words.copy()
            swapped[places] = words[random.permutation(places)]
            (folder / f"{copy}-{number}.txt").write_bytes(b" ".join(swapped.tolist()))


def measure(label: str, corpus: Path, model: Path, sonnets: int) -> None:
    build = run("build", "-c", corpus, "-o", model, "--json")
    saved = json.loads(build.output)
    tokens = saved["tokens"]
    # The clock's timeout would measure how busy the machine is.
    tries = [
        run("write", "sonnet", "-c", model, "--seed", str(seed), "--timeout", "600")
        for seed in range(sonnets)
    ]
    sentence, failed = run("write", "-c", model, "--seed", "1"), sum(not each.output for each in tries)
    cells = [
        label,
        f"{tokens:,}",
        f"{build.seconds:.1f}",
        f"{build.peak / 1e6:,.0f}",
        f"{saved['bytes'] / 1e6:,.0f}",
        f"{statistics.median(each.seconds for each in tries):.1f}" + f" ({failed} failed)" * (failed > 0),
        f"{max(each.peak for each in tries) / 1e6:,.0f}",
        f"{sentence.seconds:.1f}",
    ]
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--copies", type=int, default=14, help="the size of the synthetic corpus; 0 for none")
    parser.add_argument("--sonnets", type=int, default=SONNETS, help="how many to time from each corpus")
    options = parser.parse_args()
    novels = options.data / "novels"
    books = sorted(novels.rglob("*.txt"))

    # A child's peak counts from its parent's, so the corpora are made in another process.
    with tempfile.TemporaryDirectory() as name, ProcessPoolExecutor(1) as aside:
        scratch, model = Path(name), Path(name, "model")
        print("| corpus | tokens | build, s | peak, MB | file, MB | sonnet, s | peak, MB | sentence, s |")
        print("|---" * 8 + "|")
        aside.submit(write_tenth, books, scratch / "tenth").result()
        measure("a tenth", scratch / "tenth", model, options.sonnets)
        measure("all", novels, model, options.sonnets)
        if options.copies:
            aside.submit(write_synthetic, books, scratch / "synthetic", options.copies).result()
            measure(f"{options.copies} times, synthetic", scratch / "synthetic", model, options.sonnets)


if __name__ == "__main__":
    main()
