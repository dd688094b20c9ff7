"""Attribution across novels beside a linear SVM and the Deltas, and of the Federalist papers.

    python benchmarks/authorship.py DATA [--held-out 2 3] [--parts novels outsiders federalist]

DATA holds novels/AUTHOR/*.txt, three to an author, and federalist/known/AUTHOR and federalist/disputed.
The SVM needs scikit-learn. Settings were chosen with --held-out 1 (one weight also with 2), none with 3.
"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np

from verseloom.authorship import Attribution, Authors
from verseloom.authorship.delta import BurrowsDelta, CosineDelta
from verseloom.authorship.methods import METHODS
from verseloom.authorship.works import Work, read_passage

LEARNT_WORDS = 50_000
PASSAGES = {100: 150, 500: 80, 2000: 30}
"""For each length in words, the most passages from one novel. They are evenly spaced and never overlap."""
SVM_PIECE_WORDS = 500

Known = dict[str, list[str]]
Tests = dict[int, list[tuple[str, str]]]
Guess = Callable[[list[str]], list[str]]


def split(novels: Path, held_out: int) -> tuple[Known, Tests]:
    """Hold out each author's first, second or third novel, by file name."""
    known: Known = defaultdict(list)
    tests: Tests = defaultdict(list)
    for folder in sorted(novels.iterdir()):
        for number, file in enumerate(sorted(folder.glob("*.txt")), 1):
            words = file.read_text("utf-8").split()
            if number != held_out:
                known[folder.name].append(" ".join(words[:LEARNT_WORDS]))
                continue
            for length, most in PASSAGES.items():
                starts = np.linspace(0, len(words) - length, min(most, len(words) // length)).astype(int)
                tests[length] += [(folder.name, " ".join(words[at : at + length])) for at in starts]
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


def delta(known: Known, kind: type[BurrowsDelta] | type[CosineDelta], words: int) -> Guess:
    names = list(known)
    works = [Work(names.index(name), name, read_passage(text)) for name in names for text in known[name]]
    scorer = kind(works, words)
    return lambda texts: [
        names[best] for best in scorer.scores(list(map(read_passage, texts))).argmax(axis=1)
    ]


PEERS: dict[str, Callable[[Known], Guess]] = {
    "SVM on character 2-4-grams": svm,
    "Burrows' Delta on 50 words": lambda known: delta(known, BurrowsDelta, 50),
    "cosine Delta on 2,000 words": lambda known: delta(known, CosineDelta, 2000),
}


def row(label: str, cells: list[str]) -> None:
    print(f"{label:40}" + "".join(f"{cell:>16}" for cell in cells), flush=True)


def share(flags: list[bool]) -> str:
    return f"{np.mean(flags):.1%}" if flags else "-"


def novels(data: Path, held_out: list[int]) -> None:
    right: dict[str, dict[int, list[bool]]] = defaultdict(lambda: defaultdict(list))
    answers: dict[str, dict[int, list[Attribution]]] = defaultdict(lambda: defaultdict(list))
    for number in held_out:
        known, tests = split(data / "novels", number)
        start = time.process_time()
        authors = Authors.from_texts(known)
        authors.attribute(tests[100][0][1])
        print(f"Novel {number}: read, learnt and calibrated in {time.process_time() - start:.0f} s of CPU")
        guesses = {name: learn(known) for name, learn in PEERS.items()}
        for length, cases in tests.items():
            texts = [text for _, text in cases]
            said = {name: guess(texts) for name, guess in guesses.items()}
            for method in METHODS:
                found = authors.attribute_many(texts, method)
                answers[method][length] += found
                said[method] = [each.author for each in found]
            for name, guessed in said.items():
                right[name][length] += [a == b for a, (b, _) in zip(guessed, cases, strict=True)]
            best = ", ".join(
                f"{name.split()[0]} {share(right[name][length][-len(cases) :])}" for name in said
            )
            print(f"  {length} words: {best}", flush=True)

    row("\nwords (passages)", [f"{length} ({len(right['combined'][length])})" for length in PASSAGES])
    for name, by_length in right.items():
        row(name, [share(by_length[length]) for length in PASSAGES])
    errors = {name: np.array([each.count(False) for each in right[name].values()]) for name in right}
    fewest = np.min([errors[name] for name in [*PEERS, "burrows", "cosine"]], axis=0)
    row("errors, as a share of the best peer's", [f"{each:.2f}" for each in errors["combined"] / fewest])
    for method in METHODS:
        print(f"\n{method}")
        calibration([list(zip(answers[method][n], right[method][n], strict=True)) for n in PASSAGES])


def calibration(by_length: list[list[tuple[Attribution, bool]]]) -> None:
    for low, high in ((0.9, 2), (0.7, 0.9), (0.5, 0.7), (0, 0.5)):
        bands = [[right for found, right in each if low <= found.confidence < high] for each in by_length]
        row(f"  right at confidence {low} to {min(high, 1)}", [f"{share(b)} of {len(b)}" for b in bands])
    row("  no candidate fits", [share([not found.fits for found, _ in each]) for each in by_length])


def outsiders(data: Path, held_out: list[int]) -> None:
    """Every other author is left out of the candidates. The rest are known from two novels, then from one."""
    for works in (2, 1):
        judged: dict[bool, dict[int, list[tuple[Attribution, bool]]]] = defaultdict(lambda: defaultdict(list))
        for number in held_out:
            known, tests = split(data / "novels", number)
            authors = Authors.from_texts({name: known[name][:works] for name in list(known)[number % 2 :: 2]})
            for length, cases in tests.items():
                answers = authors.attribute_many(text for _, text in cases)
                for (author, _), found in zip(cases, answers, strict=True):
                    judged[author in authors.names][length].append((found, found.author == author))
        print(f"\nHalf of the authors as candidates; novels learnt of each: {works}")
        row("  right", [share([right for _, right in each]) for each in judged[True].values()])
        calibration(list(judged[True].values()))
        unfit = [[not found.fits for found, _ in each] for each in judged[False].values()]
        row("  no candidate fits, for an outsider", list(map(share, unfit)))


def federalist(data: Path, _held_out: list[int]) -> None:
    authors = Authors.from_folder(data / "federalist" / "known")
    texts = [file.read_text("utf-8") for file in sorted((data / "federalist" / "disputed").iterdir())]
    print("\nThe disputed Federalist papers")
    for method in METHODS:
        found = authors.attribute_many(texts, method)
        print(
            f"{method:16}{dict(Counter(each.author for each in found))}, "
            f"lowest confidence {min(each.confidence for each in found):.2f}, "
            f"{sum(each.fits for each in found)} fit; "
            f"known papers cross-validated: {authors.cross_validate(method).accuracy:.1%}",
            flush=True,
        )


def main() -> None:
    parts = {part.__name__: part for part in (novels, outsiders, federalist)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--held-out", type=int, nargs="+", choices=(1, 2, 3), default=[2, 3])
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    for part in arguments.parts:
        parts[part](arguments.data, arguments.held_out)


if __name__ == "__main__":
    main()
