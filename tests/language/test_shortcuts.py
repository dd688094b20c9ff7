"""Each quick way to an answer gives what the general way does."""

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from verseloom import Model
from verseloom.cli.build import build
from verseloom.corpora.errors import InputError
from verseloom.corpora.sources import sample
from verseloom.corpora.tokenize import tokenize
from verseloom.language import estimator
from verseloom.language.encoding import Encoder
from verseloom.language.smoothing import SMOOTHINGS
from verseloom.language.table import HashedKeys

WORDS = ["ash", "elm", "oak", "yew"]
corpora = st.lists(
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=6).map(" ".join), min_size=1, max_size=12
)
phrases = st.lists(st.sampled_from([*WORDS, "fir", "ash."]), min_size=1, max_size=6).map(" ".join)
orders, smoothings = st.sampled_from([1, 2, 3, 5, "unbounded"]), st.sampled_from(list(SMOOTHINGS))
NAMES = Model.from_text(
    "I met Rose, the rose. She: 'Tis Mr. Hale's self-love; don't go, O owl! [T]he END came to a café 床."
)


def learn(lines, order, smoothing):
    return Model.from_text(". ".join(lines).title() + ".").language(order, smoothing)


@given(corpora, phrases, orders, smoothings, st.booleans(), st.integers(0, 9))
def test_the_best_few_are_the_first_of_the_whole_distribution(lines, text, order, smoothing, start, limit):
    language = learn(lines, order, smoothing)
    whole = language.next(text, start)
    assert list(language.next(text, start, limit).items()) == list(whole.items())[:limit]
    assert list(language.before(text, limit).items()) == list(language.before(text).items())[:limit]


@given(corpora, phrases, orders, smoothings, st.booleans())
def test_next_agrees_with_scoring_each_outcome(lines, text, order, smoothing, start):
    language = learn(lines, order, smoothing)
    vocabulary = language._encoder.vocabulary
    context = [0] * start + language._encoder.phrase(text, start)
    scored = language.probabilities([[token.id] for token in vocabulary], context)
    labels = ["</s>", "<unk>", *(token.text for token in vocabulary[2:])]
    expected = {label: chance for label, chance in zip(labels, scored, strict=True) if chance}
    assert language.next(text, start) == pytest.approx(expected)


@pytest.mark.parametrize("limit", [-1, 2.5, "ten"])
def test_a_bad_limit_is_named(limit):
    with pytest.raises(InputError, match="limit"):
        NAMES.language().next("the", limit=limit)


def with_and_without_a_table(make, texts):
    found = []
    for worth in (0, 1e9):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(estimator, "_WORTH_A_TABLE", worth)
            found.append(make().score_many(texts))
    return found


@settings(max_examples=60)
@given(
    corpora,
    st.lists(phrases, min_size=1, max_size=4),
    st.integers(1, 8),
    st.sampled_from(list(SMOOTHINGS)[2:]),
)
def test_a_table_changes_no_score(lines, texts, order, smoothing):
    tabled, direct = with_and_without_a_table(lambda: learn(lines, order, smoothing), texts + lines)
    assert tabled == direct


def test_a_table_changes_no_score_with_estimated_discounts():
    lines = [line for line in sample().text[:30_000].split("\n") if " " in line]
    tabled, direct = with_and_without_a_table(
        lambda: Model.from_text("\n".join(lines[100:])).language(), lines
    )
    assert tabled == direct


@given(st.sets(st.integers(0, 2**40), min_size=1), st.lists(st.integers(0, 2**40)))
def test_hashed_keys_find_what_is_there_and_nothing_else(keys, others):
    ordered, wanted = np.array(sorted(keys)), np.array([*keys, *others])
    places, found = HashedKeys(ordered).find(wanted)
    assert found.tolist() == [key in keys for key in wanted]
    assert (ordered[places[found]] == wanted[found]).all()


PARTS = "Rose rose THE the end Mr Hale's self-love don't Tis o I zebra zzgapzz x-ray é café 床 ʼ ² , ; ' -"


@given(st.lists(st.sampled_from([*PARTS.split(), *[" "] * 12]), max_size=8).map("".join), st.booleans())
def test_a_plain_phrase_is_read_as_any_other(text, start):
    encoder = Encoder(NAMES.index, None)
    assert encoder.phrase(text, start) == encoder.phrases([text], start=start).ids.tolist()


@given(st.lists(st.sampled_from([*PARTS.replace(" ' ", " ").split(), "&", "a/b"]), max_size=8).map(" ".join))
def test_a_piece_is_looked_up_as_its_token_is(text):
    encoder = Encoder(NAMES.index, None)
    found = encoder.phrases([text])
    expected = [encoder.spell(token, False)[0] for token in tokenize(text, mend=True)]
    assert [(found.table[at].id, found.table[at].word) for at in found.entries] == [
        (t.id, t.word) for t in expected
    ]


def test_log2_many_gives_the_scores_log2():
    language, texts = NAMES.language(), ["I met the owl.", "Zebra zebra", "Go! She came"]
    assert language.log2_many(texts) == pytest.approx([score.log2 for score in language.score_many(texts)])
    assert language.log2_many([]).tolist() == language.score_many([]) == []
    with pytest.raises(InputError, match="holds no word"):
        language.log2_many(["owl", " "])


def test_a_saved_model_brings_the_tables_that_next_and_score_need(tmp_path):
    for name, flags in (("full", []), ("bare", ["--no-tables"])):
        assert CliRunner().invoke(build, ["-o", str(tmp_path / name), *flags]).exit_code == 0
    answers, made = [], []
    for model in (Model.load(tmp_path / "full"), Model.load(tmp_path / "bare")):
        saved, language = set(model.index.tables.every()), model.language()
        answers.append(
            [*map(language.next, ["the", "in the", "out of the"]), language.score("I hear the rain.")]
        )
        made.append(set(model.index.tables.every()) - saved)
    assert answers[0] == answers[1]
    assert made[1] and not made[0]
