"""The language model and `rhymes` against their peers. A ratio above 1 means that Verseloom is faster.

    pip install kenlm pronouncing tokengrams
    python benchmarks/language.py DATA [PART...]

DATA holds novels/AUTHOR/*.txt, with hardy/{jude,madding,tess}.txt among them. The parts are next, scoring,
rhymes, estimates, nltk, smoothings and counts; `estimates` needs KenLM's program lmplz on the PATH.
Times are the process's CPU time.
"""

import math
import re
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from nltk.lm import KneserNeyInterpolated, Vocabulary
from nltk.lm.preprocessing import padded_everygram_pipeline

from verseloom import Model
from verseloom.constraints.sound.rhyming_words import find_rhymes
from verseloom.corpora.corpus import Corpus
from verseloom.corpora.render import render
from verseloom.corpora.sources import read_sources, sample
from verseloom.corpora.tokens import Token
from verseloom.corpora.words import words
from verseloom.index.indexed import IndexedCorpus
from verseloom.language.encoding import UNKNOWN, Encoder
from verseloom.language.model import LanguageModel
from verseloom.language.ranges import RunFinder
from verseloom.language.smoothing import SMOOTHINGS

ORDER = 3
NLTK_SENTENCES = 40  # nltk.lm would take hours over all of them.
NLTK_DISCOUNTS = (0.1, 0.75)  # Its default, and the textbook's.
QUERIES = 200_000


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def sentences(ids: list[int]) -> list[list[int]]:
    """Each sentence with the boundary that ends it."""
    ends = [place + 1 for place, number in enumerate(ids) if number == 0]
    return [ids[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def against_nltk(index: IndexedCorpus, held_out: Corpus) -> None:
    tests = sentences(index.derive(Encoder, None).corpus(held_out).ids.tolist())
    texts = [render([held_out.vocabulary[n] for n in ids]) for ids in sentences(held_out.tokens[1:].tolist())]
    size = sum(map(len, tests))
    model = LanguageModel(index, ORDER)
    ours = {
        "ids, first call": size / seconds(lambda: model.probabilities(tests, [0]), 1),
        "ids": size / seconds(lambda: model.probabilities(tests, [0])),
        "raw text": size / seconds(lambda: model.score_many(texts)),
        "raw text, one at a time": sum(map(len, tests[:300]))
        / seconds(lambda: [*map(model.score, texts[:300])]),
    }

    training = [[*map(str, ids[:-1])] for ids in sentences(index.corpus.tokens[1:].tolist())]
    grams, seen = padded_everygram_pipeline(ORDER, training)
    peer = KneserNeyInterpolated(ORDER, vocabulary=Vocabulary(seen))
    peer.fit(grams)
    # nltk.lm gives an unknown word no probability, so perplexity is compared over the known tokens.
    chosen = tests[:: len(tests) // NLTK_SENTENCES][:NLTK_SENTENCES]
    known = np.concatenate(chosen) != UNKNOWN
    padded = [["<s>"] * (ORDER - 1) + [*map(str, ids[:-1]), "</s>"] for ids in chosen]
    events = [(line[at], line[at + 1 - ORDER : at]) for line in padded for at in range(ORDER - 1, len(line))]
    rates = []
    for discount in NLTK_DISCOUNTS:
        peer.estimator.discount = discount
        started = time.process_time()
        theirs = np.array([peer.score(word, context) for word, context in events])
        rates.append(len(events) / (time.process_time() - started))
        print(f"nltk.lm, D={discount}: perplexity {perplexity(theirs[known]):.1f}, {rates[-1]:.0f} tokens/s")
    print(f"Verseloom: perplexity {perplexity(model.probabilities(chosen, [0])[known]):.1f}", end=" ")
    print(f"on the same {known.sum()} tokens; speed on {size}:")
    for name, rate in ours.items():
        print(f"  {name}: {rate:,.0f} tokens/s, {rate / max(rates):,.0f}x")


def perplexity(probabilities: np.ndarray) -> float:
    return math.exp(-np.log(probabilities).mean())


def counts(index: IndexedCorpus) -> None:
    from tokengrams import InMemoryIndex

    tokens, random = index.corpus.tokens, np.random.default_rng(0)
    peer, finder = InMemoryIndex(tokens.tolist(), len(index.corpus.vocabulary)), index.derive(RunFinder)
    for shortest, longest in ((1, 5), (2, 2), (3, 3), (5, 5), (10, 10)):
        starts = random.integers(0, len(tokens) - longest, QUERIES).tolist()
        lengths = random.integers(shortest, longest + 1, QUERIES).tolist()
        runs = [
            tokens[start : start + length].tolist() for start, length in zip(starts, lengths, strict=True)
        ]
        assert finder.count(runs).tolist() == [peer.count(run) for run in runs]
        ours = seconds(lambda runs=runs: finder.count(runs))
        theirs = seconds(lambda runs=runs: [*map(peer.count, runs)])
        print(
            f"counts of {shortest}-{longest} tokens: {1e6 * ours / QUERIES:.2f} µs, "
            f"tokengrams {1e6 * theirs / QUERIES:.2f} µs, {theirs / ours:.1f}x"
        )


def smoothings(index: IndexedCorpus, held_out: Corpus) -> None:
    """Over the known tokens, or else a smoothing would gain by betting on the one unknown word."""
    ids = index.derive(Encoder, None).corpus(held_out).ids
    runs, known = [ids.tolist()], ids != UNKNOWN
    print(f"Perplexity by order, without the {1 - known.mean():.1%} of tokens that are unknown:")
    for name in list(SMOOTHINGS)[1:]:
        models = {order: LanguageModel(index, order, name) for order in (2, 3, 4, 5, "unbounded")}
        found = {order: perplexity(model.probabilities(runs, [0])[known]) for order, model in models.items()}
        print(f"  {name}", *(f"{order}: {figure:.0f}" for order, figure in found.items()), sep="  ")


def best_ten(model: Model) -> None:
    """Each context is asked once, after 50 others. tokengrams is given ids, and NumPy picks its ten."""
    from tokengrams import InMemoryIndex

    tokens, vocabulary = model.corpus.tokens, model.corpus.vocabulary
    peer, language = InMemoryIndex(tokens.tolist(), len(vocabulary)), model.language(ORDER)
    peer.estimate_deltas(ORDER)
    starts = np.random.default_rng(0).integers(0, len(tokens) - 2, 2000)
    pairs = [
        pair for pair in dict.fromkeys((tokens.item(at), tokens.item(at + 1)) for at in starts) if all(pair)
    ]
    texts = {pair: render([Token(-1, "x", "x"), *(vocabulary[id_] for id_ in pair)])[1:] for pair in pairs}

    def theirs(pair: tuple[int, int]) -> dict[str, float]:
        chances = np.array(peer.get_smoothed_probs(list(pair)))
        best = np.argpartition(chances, -10)[-10:]
        return {vocabulary[id_].text: chances[id_] for id_ in best[np.argsort(-chances[best])]}

    def ours(pair: tuple[int, int]) -> dict[str, float]:
        return language.next(texts[pair], limit=10)

    times = np.array(
        [[seconds(partial(ask, pair), 1) for pair in pairs[:350]][50:] for ask in (ours, theirs)]
    )
    print(f"next, best ten, {len(tokens):,} tokens:", end="")
    for average in (np.median, np.mean):
        mine, other = average(times, axis=1)
        print(f" {average.__name__} {1e6 * mine:.0f} µs, {other / mine:.1f}x;", end="")
    print()


def kenlm_model(path: Path):
    import kenlm

    config = kenlm.Config()
    config.show_progress = False
    return kenlm.Model(str(path), config)


def scoring(model: Model, held_out: Path) -> None:
    """Raw sentences, at order 4. KenLM reads our ARPA file, and its text is cut by one regular expression."""
    texts = re.split(r"(?<=[.?!])\s+", " ".join(held_out.read_text("utf-8").split()))
    language, cut = model.language(4), re.compile(r"[\w']+|[^\w\s]").findall
    with TemporaryDirectory() as folder:
        path = Path(folder, "model.arpa")
        writing = seconds(partial(language.save_arpa, path), 1)
        print(f"ARPA file of {path.stat().st_size / 1e6:.0f} MB in {writing:.1f} s")
        peer = kenlm_model(path)
    size = sum(len(score.tokens) for score in language.score_many(texts))
    for ours, theirs, name in (
        (language.log2_many, peer.score, "score"),
        (language.score_many, lambda line: list(peer.full_scores(line)), "full_scores"),
    ):
        mine = seconds(partial(ours, texts), 9)
        other = seconds(lambda theirs=theirs: [theirs(" ".join(cut(text.lower()))) for text in texts], 9)
        print(f"{ours.__name__}: {size / mine:,.0f} tokens/s, {other / mine:.2f}x kenlm's {name}")


def estimates(files: list[Path]) -> None:
    """Perplexity at order 4 on each text's last tenth, against lmplz's estimate from the same tokens."""
    for file in files:
        for size in (20_000, None):
            text = file.read_text("utf-8")[:size]
            cut = text.rfind("\n", 0, len(text) * 9 // 10)
            model = Model.from_text(text[:cut])
            language = model.language(4)
            with TemporaryDirectory() as folder:
                path = Path(folder, "model.arpa")
                command = ["lmplz", "-o4", "-S100M", "--discount_fallback", "-T", folder, "--arpa", path]
                learnt = "".join(f"{line}\n" for line in language.arpa_sentences(model.corpus))
                subprocess.run(command, input=learnt.encode(), check=True, capture_output=True)
                peer = kenlm_model(path)
            logs = [row[0] for line in language.arpa_sentences(text[cut:]) for row in peer.full_scores(line)]
            gap = language.perplexity(text[cut:]) / 10 ** -np.mean(logs) - 1
            print(f"{file.name}, {len(model.corpus.tokens):,} tokens: perplexity {gap:+.3%} from lmplz's")


def rhymes() -> None:
    """The last words of the sample's lines, in turn."""
    import pronouncing

    ends = [found[-1] for line in sample().text.split("\n") if (found := words(line))]
    asked = [word for word in dict.fromkeys(ends) if pronouncing.phones_for_word(word)][:400]
    for name in ("first asked", "asked again"):
        times = np.array([seconds(partial(find_rhymes, word), 1) for word in asked]) * 1e3
        print(f"rhymes, {name}: median {np.median(times):.3f} ms, {np.mean(times < 1):.0%} under 1 ms")
    theirs = np.median([seconds(partial(pronouncing.rhymes, word), 1) for word in asked])
    print(f"pronouncing: median {1e3 * theirs:.3f} ms")


def main(data: Path, *parts: str) -> None:
    novels = data / "novels" / "hardy"
    hardy = Model.from_files(novels / "jude.txt", novels / "madding.txt")
    held_out = Corpus.from_sources(read_sources([novels / "tess.txt"]))

    def at_each_size() -> None:
        for model in (Model.from_text(sample().text[:20_000]), Model.sample(), hardy):
            best_ten(model)
        best_ten(Model.from_files(data / "novels"))

    measures = {
        "next": at_each_size,
        "scoring": lambda: scoring(hardy, novels / "tess.txt"),
        "rhymes": rhymes,
        "estimates": lambda: estimates([*sorted(data.glob("verse/*.txt")), novels / "jude.txt"]),
        "nltk": lambda: against_nltk(hardy.index, held_out),
        "smoothings": lambda: smoothings(hardy.index, held_out),
        "counts": lambda: counts(hardy.index),
    }
    for part in parts or measures:
        measures[part]()


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), *sys.argv[2:])
