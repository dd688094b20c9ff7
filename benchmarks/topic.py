"""Does a topic raise the share of related words? A sentence encoder that does not steer is the judge.

Usage: python benchmarks/topic.py CORPUS...
Needs the extras `neural` and `vectors`.
"""

import sys
from collections import Counter
from statistics import mean

import torch
from transformers import AutoModel, AutoTokenizer

from verseloom import Model
from verseloom.corpora.words import words

JUDGE = "sentence-transformers/all-MiniLM-L6-v2"
TOPICS = ("sea grief", "winter", "war", "garden flowers", "money")
RELATED = 60
"""For each topic, so many of the corpus's 5,000 commonest words count as related."""


def embed(texts):
    tokenizer, model = AutoTokenizer.from_pretrained(JUDGE), AutoModel.from_pretrained(JUDGE)
    batch = tokenizer(texts, padding=True, return_tensors="pt")
    with torch.inference_mode():
        states = model(**batch).last_hidden_state * batch["attention_mask"][..., None]
    return torch.nn.functional.normalize(states.sum(1))


def share(poems, related):
    return mean(word in related for poem in poems for word in words(poem.text))


def measure(path):
    model = Model.from_files(path)
    counts = Counter(model.corpus.vocabulary[id_].word for id_ in model.corpus.tokens.tolist())
    common = [word for word, _ in counts.most_common(5000) if word]
    common += [word for topic in TOPICS for word in topic.split() if word not in common]
    vectors, related = embed(common), {}
    for topic in TOPICS:
        likeness = (vectors @ vectors[[common.index(word) for word in topic.split()]].T).max(1).values
        related[topic] = {common[row] for row in likeness.argsort(descending=True)[:RELATED]}
    print(path)
    for form, count in (("sentence", 200), ("sonnet", 8)):
        plain = list(model.write_many(count * 3, form, seed=1))
        row = f"  {form:9} no topic {mean(share(plain, related[topic]) for topic in TOPICS):.1%}"
        for kind in ("corpus", "pretrained"):
            written = {
                topic: model.write_many(count, form, seed=1, topic=topic, vectors=kind) for topic in TOPICS
            }
            row += f"  {kind} vectors {mean(share(written[topic], related[topic]) for topic in TOPICS):.1%}"
        print(row, flush=True)


if __name__ == "__main__":
    for corpus in sys.argv[1:]:
        measure(corpus)
