"""One model in several threads, and several streams in one."""

import multiprocessing
import time
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import islice
from threading import Event

import pytest
from fresh import linux_only

from verseloom import Model, check, erase
from verseloom.art import quotations
from verseloom.authorship import originality

PAGE = "The rain came down on the old grey town and the river ran under the bridge all night."
REQUESTS = [
    ("haiku", {"topic": "sea"}),
    ("couplet", {"beam": 4}),
    ("couplet", {"beam": 4, "include": "rain"}),
    ("sentence", {"order": 3, "temperature": 0.8}),
    ("sentence", {"title": True}),
]


class Crowd:
    """A rule that notes whether two threads were ever inside it at once."""

    def __init__(self):
        self.inside = self.most = 0

    def __call__(self, text):
        self.inside += 1
        time.sleep(0.02)
        self.most = max(self.most, self.inside)
        self.inside -= 1
        return True


def in_threads(work, items):
    with ThreadPoolExecutor(len(items)) as threads:
        return list(threads.map(work, items))


def texts(poems, count):
    return [poem.text for poem in islice(poems, count)]


@pytest.mark.parametrize(
    "use",
    [
        lambda model, rule: model.write("sentence", rule),
        lambda model, rule: texts(model.stream("sentence", rule), 3),
        lambda model, rule: model.revise("sentence", "The rain is on the roof.", rule, keep="rain"),
        lambda model, rule: erase("sentence", PAGE, rule),
    ],
    ids=["write", "stream", "revise", "erase"],
)
def test_threads_take_turns(sample, use):
    crowd = Crowd()
    in_threads(lambda _: use(sample, crowd), range(3))
    assert crowd.most == 1


@pytest.mark.parametrize(
    "ask",
    [
        lambda model, _path: model.find("rain"),
        lambda model, path: model.save_copy(path),
        lambda model, _path: model.reviser("sentence", PAGE),
        lambda model, _path: quotations(model),
        lambda model, _path: originality(model.words, PAGE),
        lambda _model, _path: check("sentence", PAGE),
    ],
    ids=["find", "save", "reviser", "quotations", "originality", "check"],
)
def test_other_calls_wait_for_a_search(ask, tmp_path):
    model, asked = Model.from_text(PAGE), []
    ask(model, tmp_path / "model")

    def rule(_text):
        asked.append(threads.submit(ask, model, tmp_path / "model"))
        assert not wait(asked, 0.1).done
        return True

    with ThreadPoolExecutor(1) as threads:
        model.write("sentence", rule, allow_verbatim=True)
    assert asked and not any(each.exception() for each in asked)


def test_threads_and_interleaved_streams_get_what_each_would_alone(sample):
    def streams(model):
        return [model.stream(form, seed=1, **options) for form, options in REQUESTS]

    alone = [texts(stream, 2) for stream in streams(sample)]
    assert in_threads(lambda stream: texts(stream, 2), streams(Model.sample())) == alone
    rounds = islice(zip(*streams(sample), strict=False), 2)
    assert [texts(poems, 2) for poems in zip(*rounds, strict=True)] == alone


def test_threads_may_share_a_stream_that_other_threads_write(sample):
    with ThreadPoolExecutor(2) as executor:
        stream = sample.write_many(1500, seed=1, executor=executor)
        shares = in_threads(lambda _: texts(stream, None), range(3))
    assert sorted(text for share in shares for text in share) == sorted(texts(sample.stream(seed=1), 1500))


def test_a_rule_may_ask_the_model(sample):
    assert sample.write("sentence", lambda text: sample.write(seed=1).text != text, seed=1).text


@linux_only
def test_a_process_forked_during_a_search_can_write(sample):
    is_searching, may_end = Event(), Event()
    with ThreadPoolExecutor(1) as threads:
        threads.submit(sample.write, "sentence", lambda text: is_searching.set() or may_end.wait())
        is_searching.wait()
        child = multiprocessing.get_context("fork").Process(target=sample.write, daemon=True)
        child.start()
        may_end.set()
    child.join(30)
    assert child.exitcode == 0
