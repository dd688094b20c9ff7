import numpy as np

from verseloom import Model
from verseloom.corpora.words import words
from verseloom.draft import tokens_of
from verseloom.request import Request
from verseloom.search.budget import Budget
from verseloom.search.sift import Sift
from verseloom.writing.preparation import writer_for


class Dislikes:
    """It minds a word only once it has read it before."""

    def __init__(self, word):
        self.word = word

    def start(self, topic, passages):
        return False

    def read(self, states, tokens):
        return [
            met or self.word in [each.word for each in own] for met, own in zip(states, tokens, strict=True)
        ]

    def score(self, states, rows, tokens):
        is_bad = [states[row] and token.word == self.word for row, token in zip(rows, tokens, strict=True)]
        return np.where(is_bad, -50.0, -3.0)


def sifted(model, count, **options):
    plan = writer_for(model, "paragraph", (), Request(seed=1, **options)).plan
    drafts = Sift(plan, 1, Budget(60)).drafts(count)
    return [[token.word for token in tokens_of(draft.unlink(), model.corpus)] for draft in drafts]


def test_the_guide_chooses_in_the_light_of_the_text_so_far(sample):
    uses = [
        np.mean([text.count("the") for text in sifted(sample, 20, guide=Dislikes(word))])
        for word in ("the", "-")
    ]
    assert uses[0] < 0.7 * uses[1]


def test_every_text_keeps_the_rules_of_the_whole(sample):
    texts = sifted(sample, 6, include="moon", min_words=30, max_words=70)
    assert texts and all("moon" in text and 30 <= len(words(" ".join(text))) <= 70 for text in texts)


def test_it_gives_up_when_the_sentences_run_out():
    model = Model.from_text("Red owls hunt mice at dusk. Grey bats hunt moths at dawn.")
    assert len(sifted(model, 9, order=2, sentences=2, guide=Dislikes("-"))) <= 3
