"""Naive checkers. They share no code with the search."""

import re
from collections import Counter
from functools import cache
from itertools import product

import pronouncing

FOX = "A red fox jumped over the fallen log. The brown dog wept over the treat."
OWLS = "Red owls hunt at dusk. Grey bats hunt at dawn."


def words(text):
    return re.findall(r"[^\W_]+(?:['-][^\W_]+)*", text.lower().replace("’", "'"))


def sentences(text):
    return [found for part in re.split(r"[.!?]", text) if (found := words(part))]


@cache
def _stream(corpus):
    return f" {' '.join(words(corpus))} "


def is_run(run, corpus):
    return f" {' '.join(run)} " in _stream(corpus)


def is_novel(text, corpus, max_copy=None, is_verse=False):
    found = words(text)
    if is_run(found, corpus) or any(len(each) >= 4 and is_run(each, corpus) for each in sentences(text)):
        return False
    lines = [words(line) for line in text.splitlines() if len(words(line)) >= 4]
    if is_verse and any(words(line) in lines for line in corpus.splitlines()):
        return False
    limit = max_copy or (len(found) * 2 // 3 if 10 <= len(found) <= 13 else 8)
    return not any(is_run(found[at : at + limit + 1], corpus) for at in range(len(found) - limit))


def ngram_sentences(corpus, order, most_words):
    """Each sentence of up to so many words that the n-gram model can write, with its probability."""
    counts = {}
    for sentence in sentences(corpus):
        padded = ["<s>"] * (order - 1) + sentence + ["."]
        for at in range(order - 1, len(padded)):
            counts.setdefault(tuple(padded[at - order + 1 : at]), Counter())[padded[at]] += 1
    found = {}

    def grow(padded, probability):
        following = counts[tuple(padded[len(padded) - order + 1 :])]
        for token, count in following.items():
            share = probability * count / following.total()
            if token == ".":
                found[" ".join(padded[order - 1 :]).capitalize() + "."] = share
            elif len(padded) - order + 1 < most_words:
                grow([*padded, token], share)

    grow(["<s>"] * (order - 1), 1.0)
    return found


def phones(word):
    return [entry.partition("#")[0].split() for entry in pronouncing.phones_for_word(word)]


def syllable_counts(line):
    counts = [{sum(phone[-1].isdigit() for phone in way) for way in phones(word)} for word in words(line)]
    return {sum(choice) for choice in product(*counts)}


def is_iambic(line, feet):
    """After the first foot, no longer word has its main stress off the beat. Elisions are not known here."""
    for ways in product(*map(phones, words(line))):
        stresses = ["".join(phone[-1] for phone in way if phone[-1].isdigit()) for way in ways]
        marked = "".join(
            stress if len(stress) > 1 and stress.count("1") == 1 else "x" * len(stress) for stress in stresses
        )
        if len(marked) in (2 * feet, 2 * feet + 1) and "1" not in marked[2::2]:
            return True
    return False


def rhyme(first, second):
    def tails(word):
        return {
            re.sub(r"\d", "", re.sub(r"(AH|IH)0", "@", " ".join(way[at:]))).replace("IY R", "IH R")
            for way in phones(word)
            for at, phone in enumerate(way)
            if phone[-1] in "12"
        }

    return first != second and bool(tails(first) & tails(second))
