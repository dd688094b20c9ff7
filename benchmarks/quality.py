"""How fluent and how varied is the output? GPT-2 judges; nothing in Verseloom is trained on it.

Usage: python benchmarks/quality.py CORPUS... [--count N] [--show N] [--parts]
Needs the extras `neural` and `dev`.
"""

import argparse
import random
from collections import Counter
from itertools import islice, pairwise
from unittest.mock import patch

import markovify
import numpy as np

from verseloom import Model, SearchError
from verseloom.corpora.render import render
from verseloom.corpora.sources import read_sources
from verseloom.corpora.tokens import LINE_BREAK
from verseloom.corpora.words import words
from verseloom.language.neural import NeuralScorer
from verseloom.search import judge as seam_judge
from verseloom.search.draft import tokens_of

LENGTH = {"min_words": 12, "max_words": 20}
SONNET_WORDS = 112


def has_length(text):
    return 12 <= len(words(text)) <= 20


def real_sentences(model):
    corpus = model.corpus
    ends = np.flatnonzero(corpus.tokens == 0).tolist()
    runs = pairwise(ends)
    return [
        render([corpus.vocabulary[id_] for id_ in corpus.tokens[start:end].tolist()]) for start, end in runs
    ]


def real_passages(sentences, count, rng):
    for start in rng.sample(range(len(sentences) - 40), count):
        passage = sentences[start]
        while len(words(passage)) < SONNET_WORDS:
            start += 1
            passage += " " + sentences[start]
        yield " ".join(passage.split()[:SONNET_WORDS])


def as_prose(model, poem):
    """Without line breaks, so that verse and prose sources are judged alike."""
    pieces = [piece for piece in poem.draft.unlink() if piece is not LINE_BREAK]
    return render(tokens_of(pieces, model.corpus.tokens.data, model.corpus.vocabulary))


def with_words(model, required, **options):
    for seed, word in enumerate(required):
        try:
            yield model.write(include=word, seed=seed, timeout=3, **LENGTH, **options).text
        except SearchError:
            print(f"  (no sentence with {word!r} under {options})")


def markovify_sentences(path):
    chain = markovify.Text("\n\n".join(" ".join(source.text.split()) for source in read_sources([path])))
    random.seed(1)
    while True:
        if (text := chain.make_sentence(max_overlap_total=8)) and has_length(text):
            yield text


class Report:
    def __init__(self, judge, sentences, show):
        self.judge, self.show = judge, show
        self.counts = Counter(word for sentence in sentences for word in words(sentence))
        self.common = {word for word, _ in self.counts.most_common(100)}
        self.real = None

    def row(self, name, texts):
        texts = list(texts)
        losses = self.judge.loss(texts)
        if name == "real":
            self.real = np.mean(losses)
        lists = [words(text) for text in texts]
        trigrams = [tuple(found[at : at + 3]) for found in lists for at in range(len(found) - 2)]
        common = np.mean([word in self.common for found in lists for word in found])
        print(
            f"  {name:22} loss {np.mean(losses):.2f} ±{np.std(losses) / len(losses) ** 0.5:.2f}"
            f"  excess {np.mean(losses) - self.real:+.2f}"
            f"  distinct trigrams {len(set(trigrams)) / len(trigrams):.1%}"
            f"  common words {common:.1%}  words {np.mean(list(map(len, lists))):.1f}",
            flush=True,
        )
        for text in texts[: self.show * name.startswith("auto")]:
            print("      ", text)


def parts(path, judge, count, show):
    """What each means of the default adds, and what reranking adds to that."""
    model = Model.from_files(path)
    sentences = real_sentences(model)
    report = Report(judge, sentences, show)
    print(f"{path}\n free sentences of 12 to 20 words")
    report.row("real", random.Random(1).sample([text for text in sentences if has_length(text)], count))
    off = [("_FLAG_COSTS", {}), ("_NEXT_WORD_COST", 0), ("_SKIPPED_WORD_COST", 0)]
    for step, name in enumerate(
        ("telescoping alone", "with clause states", "with word classes", "with skip-grams")
    ):
        with patch.dict(vars(seam_judge), off[step:]):
            report.row(name, map(str, Model.from_files(path).write_many(count, seed=1, **LENGTH)))
    reranked = model.write_many(count // 2, seed=1, best_of=4, rerank="distilbert/distilgpt2", **LENGTH)
    report.row("distilgpt2, best of 4", map(str, reranked))


def measure(path, judge, count, show):
    model, rng = Model.from_files(path), random.Random(1)
    sentences = real_sentences(model)
    fitting = [sentence for sentence in sentences if has_length(sentence)]
    report = Report(judge, sentences, show)
    print(f"{path}\n free sentences of 12 to 20 words")
    report.row("real", rng.sample(fitting, min(count, len(fitting))))
    report.row("markovify", islice(markovify_sentences(path), count))
    report.row("order 3", map(str, model.write_many(count, seed=1, order=3, **LENGTH)))
    report.row("auto", map(str, model.write_many(count, seed=1, **LENGTH)))

    print(" with a required word, used 5 to 50 times in the corpus")
    pairs = [(text, word) for text in fitting for word in words(text) if 5 <= report.counts[word] <= 50]
    real, required = zip(*rng.sample(pairs, count // 2), strict=True)
    report.row("real", real)
    report.row("order 3", with_words(model, required, order=3))
    report.row("auto", with_words(model, required))

    print(" sonnets")
    report.show = min(show, 2)
    report.row("real", real_passages(sentences, count // 8, rng))
    for name, order in (("order 3", 3), ("auto", "auto")):
        report.row(
            name,
            (as_prose(model, poem) for poem in model.write_many(count // 8, "sonnet", seed=1, order=order)),
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--count", type=int, default=240)
    parser.add_argument("--show", type=int, default=0)
    parser.add_argument("--parts", action="store_true")
    arguments = parser.parse_args()
    gpt2 = NeuralScorer("openai-community/gpt2")
    for corpus_path in arguments.corpora:
        (parts if arguments.parts else measure)(corpus_path, gpt2, arguments.count, arguments.show)
