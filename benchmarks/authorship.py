"""Attribution and verification across novels beside the peers, the Federalist papers, and speed.

    python benchmarks/authorship.py DATA [--parts novels outsiders federalist speed] [--methods ...]

DATA holds novels/AUTHOR/*.txt, three to an author; training/ID_AUTHOR.txt.xz; and federalist/known/AUTHOR
and federalist/disputed. The built-in guide learnt from training/, so its authors only make up the twenty
candidates, and are never tested. `speed` needs faststylometry.
"""

import argparse
import lzma
import os
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from verseloom.authorship import Authors
from verseloom.authorship.methods import METHODS

CANDIDATES = 20
LEARNT_WORDS = 50_000
PASSAGES = {100: 150, 500: 80, 2000: 30}
"""For each length in words, the most passages from one novel. They are evenly spaced and never overlap."""
UNSEEN = ("braddon", "corelli", "forster", "hardy", "lytton", "thackeray")
"""No setting was chosen with these authors."""
SVM_PIECE_WORDS = 500

Known = dict[str, list[str]]
Tests = dict[int, list[tuple[str, str]]]
Guess = Callable[[list[str]], list[str]]


@cache
def read(file: Path) -> list[str]:
    return (
        (lzma.decompress(file.read_bytes()) if file.suffix == ".xz" else file.read_bytes()).decode().split()
    )


def split(data: Path, held_out: int) -> tuple[Known, Tests]:
    """Hold out each author's first, second or third novel, by file name."""
    known: Known = defaultdict(list)
    tests: Tests = defaultdict(list)
    for folder in sorted((data / "novels").iterdir()):
        for number, file in enumerate(sorted(folder.glob("*.txt")), 1):
            words = read(file)
            if number != held_out:
                known[folder.name].append(" ".join(words[:LEARNT_WORDS]))
                continue
            for length, most in PASSAGES.items():
                starts = np.linspace(0, len(words) - length, min(most, len(words) // length)).astype(int)
                tests[length] += [(folder.name, " ".join(words[at : at + length])) for at in starts]
    others = defaultdict(list)
    for file in sorted(data.glob("training/*_*.txt.xz")):
        others[file.name.split("_")[1].split(".")[0]].append(file)
    for name in sorted(others, key=lambda name: -len(others[name]))[: CANDIDATES - len(known)]:
        known[name] = [" ".join(read(file)[:LEARNT_WORDS]) for file in others[name][-2:]]
    return known, tests


def svm(known: Known) -> Guess:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    pieces = [
        (author, " ".join(words[at : at + SVM_PIECE_WORDS]))
        for author, texts in known.items()
        for words in map(str.split, texts)
        for at in range(0, len(words), SVM_PIECE_WORDS)
    ]
    grams = TfidfVectorizer(analyzer="char", ngram_range=(2, 4), sublinear_tf=True, min_df=2)
    model = make_pipeline(grams, LinearSVC(random_state=0))
    model.fit([text for _, text in pieces], [author for author, _ in pieces])
    return lambda texts: list(model.predict(texts))


class Figures:
    """Means by length, for the unseen authors and for all."""

    def __init__(self) -> None:
        self._values: dict[str, list[tuple[str, int, float]]] = defaultdict(list)

    def add(self, label: str, author: str, length: int, value: float) -> None:
        self._values[label].append((author, length, value))

    def show(self, title: str) -> None:
        for unseen in (True, False):
            print(f"\n{title}; {'unseen' if unseen else 'all'} authors; at {list(PASSAGES)} words")
            for label, values in sorted(self._values.items()):
                kept = [(length, value) for author, length, value in values if author in UNSEEN or not unseen]
                groups = [[value for length, value in kept if length == each] for each in PASSAGES]
                cells = [f"{np.mean(group):.1%} of {len(group)}" if group else "-" for group in groups]
                print(f"{label:44}" + "".join(f"{cell:>18}" for cell in cells), flush=True)


def band(probability: float) -> str:
    low = max(edge for edge in (0, 0.1, 0.5, 0.7, 0.9) if edge <= probability)
    return f"from {low:.1f}"


def novels(data: Path, methods: list[str]) -> None:
    figures = Figures()
    for held_out in (1, 2, 3):
        known, tests = split(data, held_out)
        authors, peer = Authors.from_texts(known), svm(known) if "svm" in methods else None
        for length, cases in tests.items():
            truths, texts = map(list, zip(*cases, strict=True))
            for author, guess in zip(truths, peer(texts) if peer else (), strict=False):
                figures.add("SVM on character 2-4-grams", author, length, guess == author)
            for method in METHODS.keys() & methods:
                for author, found in zip(truths, authors.attribute_many(texts, method), strict=True):
                    right = found.author == author
                    figures.add(method, author, length, right)
                    if method == "combined":
                        figures.add(
                            f"combined, at confidence {band(found.confidence)}", author, length, right
                        )
    figures.show(f"Right among {CANDIDATES} authors")


def outsiders(data: Path, _methods: list[str]) -> None:
    """Ten authors are candidates and the rest outsiders, and then the other way round."""
    figures, chance = Figures(), np.random.default_rng(0)
    for held_out in (1, 2, 3):
        known, tests = split(data, held_out)
        for half in np.split(chance.permutation(list(known)), 2):
            authors = Authors.from_texts({name: known[name] for name in half.tolist()})
            for length, cases in tests.items():
                answers = authors.attribute_many(text for _, text in cases)
                for (author, text), found in zip(cases, answers, strict=True):
                    is_known = author in authors.names
                    whose = "a candidate" if is_known else "an outsider"
                    figures.add(f"no candidate fits, for {whose}", author, length, not found.fits)
                    # True and false claims come about equally often, as `verify` takes them to.
                    claim = author if is_known else str(chance.choice(half))
                    probability = authors.verify(text, claim).probability
                    figures.add("verify is right", author, length, (probability > 0.5) == is_known)
                    figures.add(
                        f"claim is true, at probability {band(probability)}", author, length, is_known
                    )
    figures.show("Ten candidates")


def federalist(data: Path, methods: list[str]) -> None:
    authors = Authors.from_folder(data / "federalist" / "known")
    texts = [file.read_text("utf-8") for file in sorted((data / "federalist" / "disputed").iterdir())]
    print("\nThe disputed Federalist papers")
    for method in sorted(METHODS.keys() & methods):
        found = authors.attribute_many(texts, method)
        verified = min(authors.verify(text, "madison", method).probability for text in texts)
        print(
            f"{method:16}{dict(Counter(each.author for each in found))}, "
            f"lowest confidence {min(each.confidence for each in found):.2f}, "
            f"{sum(each.fits for each in found)} fit, Madison verified at {verified:.2f} or more; "
            f"known papers cross-validated: {authors.cross_validate(method).accuracy:.1%}",
            flush=True,
        )


def cpu_seconds(*arguments: object) -> float:
    before = os.times()
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def speed(data: Path, _methods: list[str]) -> None:
    """Whole commands on ten authors and a million words. The SVM is timed without its imports."""
    import sklearn.feature_extraction.text
    import sklearn.svm  # noqa: F401

    known, tests = split(data, 3)
    known = dict(list(known.items())[:10])
    with TemporaryDirectory() as name:
        folder = Path(name)
        for author, texts in known.items():
            (folder / "known" / author).mkdir(parents=True)
            for number, text in enumerate(texts):
                (folder / "known" / author / f"{number}.txt").write_text(text, "utf-8")
        questioned, saved = folder / "questioned.txt", folder / "saved"
        questioned.write_text(tests[2000][0][1], "utf-8")
        start = time.process_time()
        svm(known)
        print(f"\nSeconds of CPU\nthe SVM learns   {time.process_time() - start:.2f}")
        seconds = cpu_seconds("-m", "verseloom", "learn", "--known", folder / "known", "-o", saved)
        print(f"learn            {seconds:.2f}, into {saved.stat().st_size / 1e6:.1f} MB")
        times = [cpu_seconds("-m", "verseloom", "attribute", questioned, "--known", saved) for _ in range(5)]
        print(f"attribute        {np.median(times):.2f}")
        seconds = cpu_seconds(Path(__file__).with_name("peers.py"), "faststylometry", folder)
        print(f"faststylometry   {seconds:.2f}")


def main() -> None:
    parts = {part.__name__: part for part in (novels, outsiders, federalist, speed)}
    methods = [*METHODS, "svm"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--methods", nargs="+", choices=methods, default=methods)
    arguments = parser.parse_args()
    for part in arguments.parts:
        parts[part](arguments.data, arguments.methods)


if __name__ == "__main__":
    main()
