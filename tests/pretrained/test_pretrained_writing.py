"""Writing under a model with random weights, which can only be of use if the search keeps every rule."""

import json
import subprocess
import sys
from itertools import pairwise

import pytest

from verseloom import InputError, Model, TimedOut, check
from verseloom.corpora.words import words
from verseloom.guides.pretrained import Pretrained
from verseloom.guides.tree import Tree
from verseloom.web.api import Api
from verseloom.web.draft import Draft, Share

DRAFT = "The rain is on the roof, and in the lane\nI hear the horses coming home again."


@pytest.mark.parametrize(
    ("form", "rules"),
    [
        ("quatrain", {"include": "moon"}),
        ("haiku", {"lipogram": "u"}),
        ("triolet", {}),
        ("paragraph", {"sentences": 3}),
        ("sentence", {"end": "river"}),
    ],
)
def test_every_rule_is_kept(sample, tiny, form, rules):
    poem = sample.write(form, guide=tiny(), beam=6, seed=1, timeout=120, **rules)
    assert check(form, poem, **rules) == []
    assert all(span.source for span in poem.spans)


def test_named_vectors_still_choose_a_topics_words(sample, tiny):
    with pytest.raises(InputError, match='lacks the word "spaceport"'):
        sample.write(guide=tiny(), topic="spaceport", vectors="corpus")


def test_a_long_text_needs_no_more_memory_than_a_shorter_one(sample, tiny, monkeypatch):
    def most_slots(sentences):
        taken.clear()
        sample.write("paragraph", sentences=sentences, guide=tiny("gpt2"), beam=2, seed=1, timeout=300)
        return max(taken)

    taken, slot = [], Tree._slot
    monkeypatch.setattr(Tree, "_slot", lambda tree: taken.append(slot(tree)) or taken[-1])
    monkeypatch.setattr("verseloom.search.mending.SHARE", 0)
    assert most_slots(48) < 2 * most_slots(12)


def test_a_topic_may_be_any_phrase(sample, tiny):
    poem = sample.write(
        "couplet", guide=tiny(), beam=6, seed=1, topic="a farewell at a spaceport caf\udce9", timeout=120
    )
    assert check("couplet", poem) == []


def test_kept_lines_are_the_context_of_a_completion(sample, tiny, monkeypatch):
    contexts, score = [], Pretrained.score

    def spy(guide, states, rows, tokens):
        pieces = [node.piece for node in states[0].node.lineage()][::-1]
        contexts.append(guide.model.tokenizer.decode(pieces))
        return score(guide, states, rows, tokens)

    monkeypatch.setattr(Pretrained, "score", spy)
    reviser = sample.reviser(
        "couplet", "A zeppelin is drifting past the door,", guide=tiny(), beam=4, timeout=120
    )
    assert next(reviser.completions()).lines[0] == "A zeppelin is drifting past the door,"
    assert contexts and all("A zeppelin is drifting past the door" in context for context in contexts)


def test_other_lines_and_other_words(sample, tiny):
    reviser = sample.reviser("couplet", DRAFT, guide=tiny(), beam=6, seed=1, timeout=120)
    for others in (reviser.alternatives(2, count=2), reviser.alternatives(2, [4], count=2)):
        assert len({DRAFT, *map(str, others)}) == 3
        assert all(check("couplet", poem) == [] and poem.lines[0] in DRAFT for poem in others)


def test_a_corpus_in_another_script(tiny):
    model = Model.from_text("Ветер дует над рекой. Птица летит над полем. Ветер летит домой.")
    poem = model.write(guide=tiny(), seed=1)
    assert all(model.find(" ".join(pair)).count for pair in pairwise(words(poem.text)))


def test_too_little_time_is_blamed_on_the_guide(sample, tiny):
    with pytest.raises(TimedOut, match="Blocked by the guide's speed") as failure:
        sample.write("couplet", guide=tiny(), timeout=1e-6)
    assert len(failure.value.blockers) == 1


def test_jobs_write_the_same_texts(tiny):
    def run(jobs):
        options = ["--guide", str(tiny()), "--beam", "2", "--seed", "1", "-n", "10", "--jobs", jobs, "--json"]
        command = [sys.executable, "-m", "verseloom", "write", *options]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=True)

    alone = run("1")
    assert len([json.loads(line) for line in alone.stdout.splitlines()]) == 10
    assert run("2").stdout == alone.stdout


def test_the_page_writes_under_a_listed_model(tiny, tmp_path, monkeypatch):
    monkeypatch.setattr("verseloom.language.causal.download", lambda *_: str(tiny()))
    monkeypatch.setattr("verseloom.language.causal._loaded", {})
    api = Api(tmp_path)
    text = api.start({})["texts"][0]
    options = {"guide": "HuggingFaceTB/SmolLM2-135M", "beam": 4}
    draft = Draft("haiku", options, (Share(text["id"], text["name"]),))
    (found,) = api.search({"action": "write", "tab": "a", "number": 1, "draft": draft.to_record()})["found"]
    assert check("haiku", found["draft"]["text"]) == []
