import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk import lm as nltk_lm
from nltk.util import everygrams

from verseloom.corpora.corpus import Corpus
from verseloom.corpora.errors import InputError
from verseloom.corpora.sources import Source, sample
from verseloom.index.indexed import IndexedCorpus
from verseloom.language import branching
from verseloom.language.model import LanguageModel
from verseloom.language.smoothing import SMOOTHINGS, KneserNey

CATS = "the cat runs\nthe cat sleeps\nthe dog runs\n"
K = "Red owls hunt at dusk. Grey bats hunt at dawn."
WORDS = ["ash", "elm", "oak", "yew"]

corpora = st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=6), min_size=1, max_size=12)
phrases = st.lists(st.sampled_from([*WORDS, "fir"]), min_size=1, max_size=5)
orders = st.sampled_from([1, 2, 3, 4, "unbounded"])
smoothings = st.sampled_from(list(SMOOTHINGS))


def learn(text, *options, **named):
    unit = "auto"
    if not isinstance(text, str):
        text, unit = "\n".join(map(" ".join, text)), "line"
    return LanguageModel(IndexedCorpus(Corpus.from_sources([Source("text", text)], unit)), *options, **named)


def padded(lines):
    return [["<s>", *line, "</s>"] for line in lines]


def runs(lines):
    """Every run of the padded lines but the lone start marker, which is never predicted."""
    return [run for line in padded(lines) for run in everygrams(line) if run != ("<s>",)]


def test_exact_values_without_smoothing():
    model = learn(CATS, 2, "none")
    assert model.next("the") == {"cat": 2 / 3, "dog": 1 / 3}
    assert model.next("") == {"the": 1}
    assert model.next("runs") == {"</s>": 1}
    assert model.before("runs") == pytest.approx({"cat": 0.5, "dog": 0.5})
    assert model.before("the") == {"<s>": 1}
    assert model.before("") == pytest.approx({"runs": 2 / 3, "sleeps": 1 / 3})
    assert model.fill("the ___ sleeps") == {"cat": 1}
    scores = model.score_many(["the dog runs", "The cat runs", "the dog sleeps"])
    assert [score.probability for score in scores] == pytest.approx([1 / 3, 1 / 3, 0])
    assert [score.perplexity for score in scores] == pytest.approx([3**0.25, 3**0.25, math.inf])


def test_add_one_counts_the_end_and_the_unknown_word_among_its_10000():
    lines = [["the", "cat"]] * 30 + [["the", "dog"]] * 70 + [[f"w{number}"] for number in range(9995)]
    distribution = learn(lines, 2, "add-k").next("the")
    assert (len(distribution), distribution["cat"]) == (10_000, 31 / 10_100)


@given(corpora, phrases, orders, smoothings, st.booleans())
def test_distributions_sum_to_one(lines, phrase, order, smoothing, start):
    model, text = learn(lines, order, smoothing, 0.3), " ".join(phrase)
    for found in (
        model.next(text, start),
        model.next(),
        model.before(text),
        model.fill(f"{text} ___ {text}"),
    ):
        assert sum(found.values()) == pytest.approx(1) or (smoothing == "none" and not found)
        assert min(found.values(), default=1) > 0


@pytest.mark.parametrize("smoothing", SMOOTHINGS)
@pytest.mark.parametrize("order", [3, "unbounded"])
def test_distributions_sum_to_one_with_estimated_discounts(smoothing, order):
    model = learn(sample().text, order, smoothing)
    for text in ("", "the", "of the", "and the", "."):
        assert sum(model.next(text).values()) == pytest.approx(1)


class WittenBellOnUniform(nltk_lm.smoothing.WittenBell):
    """nltk's stops at the unigram, which leaves nothing for an unknown word."""

    def unigram_score(self, word):
        counts = self.counts.unigrams
        return (counts[word] + len(counts) / (len(counts) + 1)) / (counts.N() + len(counts))


@given(corpora, phrases, st.integers(1, 4), st.sampled_from(["none", "add-k", "witten-bell"]))
def test_agrees_with_nltk(lines, phrase, order, smoothing):
    oracle = {
        "none": lambda: nltk_lm.MLE(order),
        "add-k": lambda: nltk_lm.Lidstone(0.3, order),
        "witten-bell": lambda: nltk_lm.models.InterpolatedLanguageModel(WittenBellOnUniform, order),
    }[smoothing]()
    oracle.vocab.update(word for line in padded(lines) for word in line[1:])
    oracle.counts.update([runs(lines)])
    [line] = padded([phrase])
    expected = [
        oracle.unmasked_score(line[at], tuple(line[max(at + 1 - order, 0) : at]))
        for at in range(1, len(line))
    ]
    score = learn(lines, order, smoothing, 0.3).score(" ".join(phrase))
    assert [2**-bits for bits in score.surprisals] == pytest.approx(expected)


@given(corpora, st.lists(st.sampled_from(WORDS), min_size=1, max_size=3))
def test_kneser_ney_with_one_discount_agrees_with_nltk(lines, context):
    order = len(context) + 1
    oracle = nltk_lm.KneserNeyInterpolated(order, discount=0.4)
    oracle.counts.update([[run for run in runs(lines) if len(run) <= order]])
    bigrams = {run for run in runs(lines) if len(run) == 2}
    kinds = len({word for _, word in bigrams})
    plain = oracle.estimator.unigram_score
    # nltk does not discount the unigram, so it is given the last step down to the uniform estimate.
    oracle.estimator.unigram_score = lambda word: (
        max(plain(word) - 0.4 / len(bigrams), 0) + 0.4 * kinds / len(bigrams) / (kinds + 1)
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(KneserNey, "discounts", lambda *_: (0.4, 0.4, 0.4))
        found = learn(lines, order).next(" ".join(context))
    assert found == pytest.approx({word: oracle.unmasked_score(word, tuple(context)) for word in found})


def naive_kneser_ney(lines, order):
    raw = Counter(runs(lines))
    continued = Counter(run[1:] for run in raw if len(run) > 1)
    continued.update({run: count for run, count in raw.items() if run[0] == "<s>"})
    outcomes = sum(len(run) == 1 for run in raw) + 1

    def discounts(counts, length):
        n = Counter(count for run, count in counts.items() if len(run) == length)
        if all(n[k] for k in (1, 2, 3)):
            found = [k - (k + 1) * n[1] / (n[1] + 2 * n[2]) * n[k + 1] / n[k] for k in (1, 2, 3)]
            if min(found) > 0:
                return [0, *found[:2], found[2] if n[4] else 1.5]
        return [0, 0.5, 1, 1.5]

    def probability(word, context, counts):
        shorter = probability(word, context[1:], continued) if context else 1 / outcomes
        followers = [count for run, count in counts.items() if run[:-1] == context]
        if not followers:
            return shorter
        off, count = discounts(counts, len(context) + 1), counts[(*context, word)]
        return (count - off[min(count, 3)] + shorter * sum(off[min(n, 3)] for n in followers)) / sum(
            followers
        )

    return lambda line: [
        probability(line[at], tuple(line[max(at + 1 - order, 0) : at]), continued if at + 1 < order else raw)
        for at in range(1, len(line))
    ]


@given(st.integers(0, 999), st.sampled_from([2, 60, 200]), orders)
def test_modified_kneser_ney_agrees_with_naive_counting(seed, size, order):
    random = np.random.default_rng(seed)
    lines = [[f"w{n % 40}" for n in random.zipf(1.4, random.integers(1, 7))] for _ in range(size + 3)]
    held_out = lines[-4:]
    oracle = naive_kneser_ney(lines[:-3], 99 if order == "unbounded" else order)
    model = learn(lines[:-3], order)
    for _ in range(2):  # The second time, common contexts are remembered.
        for line, score in zip(
            padded(held_out), model.score_many(list(map(" ".join, held_out))), strict=True
        ):
            assert [2**-bits for bits in score.surprisals] == pytest.approx(oracle(line))


def test_a_count_of_three_is_not_discounted_away():
    assert list(learn(CATS, 2).next(limit=1)) == ["the"]


def test_backoff_and_interpolation_by_hand():
    # 12 tokens of 6 kinds, and the unknown word. A unigram's discount is 1/3.
    # Five bigrams occur once and two twice, so their discount is 5/9.
    assert learn(CATS, 2, "backoff").next("the")["cat"] == pytest.approx((2 - 5 / 9) / 3)
    assert learn(CATS, 2, "backoff").next("the")["runs"] == pytest.approx(
        2 * 5 / 9 / 3 * (5 / 3) / (12 - 5 / 3 - 2 / 3)
    )
    assert learn(CATS, 2, "interpolated").next("the")["cat"] == pytest.approx(
        (2 / 3 + (2 / 12 + 1 / 7) / 2) / 2
    )


@given(corpora, phrases)
def test_unbounded_uses_the_longest_context_seen(lines, phrase):
    model, every = learn(lines, "unbounded", "none"), runs(lines)
    for cut in range(len(phrase) + 1):
        if followers := Counter(run[-1] for run in every if run[:-1] == tuple(phrase[cut:])):
            break
    assert model.next(" ".join(phrase)) == pytest.approx(
        {w: n / followers.total() for w, n in followers.items()}
    )


@given(corpora, phrases, st.sampled_from([2, 3, 4, "unbounded"]))
def test_unsmoothed_before_counts_what_precedes(lines, phrase, order):
    longest = len(phrase) if order == "unbounded" else order - 1
    for size in range(longest, 0, -1):
        earlier = Counter(run[0] for run in runs(lines) if run[1:] == tuple(phrase[:size]))
        if earlier or order != "unbounded":
            break
    found = learn(lines, order, "none").before(" ".join(phrase))
    assert found == pytest.approx({word: n / earlier.total() for word, n in earlier.items()})


@given(corpora, phrases, phrases, orders, smoothings.filter(lambda name: name != "none"))
def test_fill_is_in_proportion_to_the_whole_texts_probability(lines, left, right, order, smoothing):
    model = learn(lines, order, smoothing)
    found = model.fill(" ".join([*left, "___", *right]), start=True)
    scores = model.score_many([" ".join([*left, word, *right]) for word in found])
    weights = np.exp2([-sum(score.surprisals[:-1]) for score in scores])
    assert set(found) == {word for line in lines for word in line}
    assert list(found.values()) == pytest.approx(weights / weights.sum())


def test_remembering_changes_nothing(monkeypatch):
    texts = ["And the river of the night.", "the the of"]
    expected = learn(sample().text).score_many(texts)
    monkeypatch.setattr(branching, "_COMMON", 1)
    model = learn(sample().text)
    assert [model.score(text) for text in texts] == model.score_many(texts) == expected


def test_an_unknown_word_is_listed_and_finite():
    score = learn(K, 2).score("Red moles hunt")
    assert (score.tokens, score.unknown) == (["red", "moles", "hunt"], ["moles"])
    assert 0 < score.probability < learn(K, 2).score("Red owls hunt").probability


def test_a_line_without_a_stop_is_a_beginning_and_sentences_score_apart():
    model = learn(K, 2, "none")
    assert model.score("Red owls hunt").probability == 0.5
    assert model.score("Red owls hunt at dawn.").tokens[-2:] == [".", "</s>"]
    assert model.score("Red owls hunt at dawn. Grey bats hunt at dawn.").probability == 1 / 16
    assert model.perplexity("Red owls hunt\nat dawn. Grey bats hunt at dawn.") == pytest.approx(
        16 ** (1 / 14)
    )


def test_contexts_start_mid_sentence_and_never_cross_a_boundary():
    model = learn("Owls see bats fly. Bats sleep. Owls hunt.", 9, "none")
    assert model.next("bats") == {"fly": 0.5, "sleep": 0.5}
    assert model.next("bats", start=True) == model.next("Owls hunt. Bats") == {"sleep": 1}
    assert model.next("fly.") == {"</s>": 1}


def test_ranking_is_fair_to_long_texts():
    texts = ["Dusk owls.", "Red owls hunt at dawn. Grey bats hunt at dusk. Red owls hunt at dusk."]
    assert [score.text for score in learn(K).rank(texts)] == texts[::-1]


@pytest.mark.parametrize(
    "options",
    [{"order": 0}, {"order": "all"}, {"order": 2.5}, {"smoothing": "kn"}, {"k": 0}, {"k": math.nan}],
)
def test_bad_options_are_named(options):
    with pytest.raises(InputError, match=next(iter(options))):
        learn(K, **options)


@pytest.mark.parametrize(
    ("method", "text", "message"),
    [
        ("fill", "red owls", "has 0"),
        ("fill", "___ owls ___", "has 2"),
        ("fill", "red ___s", "whole word"),
        ("score", "", "no word"),
        ("next", "***", "no word"),
        ("score_many", "red owls", "list of texts"),
    ],
)
def test_bad_texts_are_named(method, text, message):
    with pytest.raises(InputError, match=message):
        getattr(learn(K), method)(text)
