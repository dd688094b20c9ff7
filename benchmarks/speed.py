"""Building and writing, beside markovify in the same run.

Usage: python benchmarks/speed.py CORPUS...
Needs the extra `dev`. Times are the process's CPU time, on one thread.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import random
import sys
import time
from collections import Counter, deque
from functools import partial
from itertools import accumulate, islice
from pathlib import Path
from statistics import mean, median

import markovify
import pronouncing

from verseloom import Model
from verseloom.corpora.words import words

FILTERED = 1500
"""So many of markovify's sentences are drawn to see how many a filter would keep."""


def seconds(work):
    started = time.process_time()
    work()
    return time.process_time() - started


def each(stream, count):
    next(stream)
    return seconds(lambda: deque(islice(stream, count), 0)) / count


def read(path):
    files = sorted(Path(path).rglob("*.txt")) if Path(path).is_dir() else [Path(path)]
    return "\n\n".join(file.read_text("utf-8", "replace") for file in files)


def is_haiku(text):
    phones = [pronouncing.phones_for_word(word) for word in words(text)]
    totals = list(accumulate(pronouncing.syllable_count(ways[0]) for ways in phones if ways))
    return all(phones) and totals[-1:] == [17] and {5, 12} <= set(totals)


def row(name, ours, theirs, note=""):
    print(
        f"  {name:38} {ours * 1e3:9.3f} ms  against {theirs * 1e3:10.2f} ms  {theirs / ours:8.1f}x  {note}",
        flush=True,
    )


def measure(path):
    print(path)
    random.seed(1)
    builds = [
        (
            seconds(lambda: Model.from_files(path).write(order=3, seed=1)),
            seconds(lambda: markovify.Text(read(path))),
        )
        for _ in range(3)
    ]
    row("building, with our first sentence", *map(min, zip(*builds, strict=True)))
    model, chain = Model.from_files(path), markovify.Text(read(path))

    drawn = []
    sentence = seconds(lambda: drawn.extend(filter(None, (chain.make_sentence() for _ in range(300))))) / len(
        drawn
    )
    ours = [poem.text for poem in model.write_many(500, order=3, seed=2)]
    lengths = " against ".join(
        f"{mean(len(words(text)) for text in texts):.0f} words" for texts in (ours, drawn)
    )
    row("a new sentence at order 3", each(model.stream(order=3, seed=1), 5000), sentence, lengths)
    row("a new sentence by default", each(model.stream(seed=1), 1000), sentence)

    # Without its novelty test markovify is quick enough to show how rarely a filter would be met.
    compiled = chain.compile()
    plenty = []
    untested = seconds(
        lambda: plenty.extend(compiled.make_sentence(test_output=False) for _ in range(20 * FILTERED))
    )
    row(
        "novelty off, against compiled",
        each(model.stream(order=3, seed=1, allow_verbatim=True), 5000),
        untested / len(plenty),
    )

    holding = Counter(word for text in plenty for word in set(words(text)))
    rare = random.sample(
        sorted(
            word
            for word, uses in Counter(words(read(path))).items()
            if 3 <= uses <= 5 and word in model.words.words.ids
        ),
        40,
    )
    filtering = sentence * len(plenty) / mean(holding[word] for word in rare)
    for order in (3, "auto"):
        times = [seconds(partial(model.write, include=word, order=order, seed=1)) for word in rare]
        row(f"a word used 3-5 times, order {order}", mean(times), filtering)
    filtering = sentence * len(plenty) / sum(map(is_haiku, plenty))
    row("a haiku", each(model.stream("haiku", seed=1), 100), filtering)

    cold = seconds(lambda: Model(type(model.words)(model.corpus)).write("sonnet", seed=0))
    model.write("sonnet", seed=0)
    times = [seconds(lambda: model.write("sonnet", seed=seed)) for seed in range(1, 101)]  # noqa: B023
    row(
        "a warm sonnet, against 30 sentences",
        median(times),
        30 * sentence,
        f"slowest of 100: {max(times) * 1e3:.0f} ms; first: {cold:.1f} s",
    )

    sonnet = model.write("sonnet", seed=1)
    others = [set(range(1, 15)) - {line} for line in range(1, 15)]
    rolls = [seconds(lambda: model.revise("sonnet", sonnet, keep_lines=kept, seed=1)) for kept in others]  # noqa: B023
    row("rolling a line, against our sonnet", median(rolls), median(times))


if __name__ == "__main__":
    for corpus in sys.argv[1:]:
        measure(corpus)
