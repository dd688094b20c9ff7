import pytest
from hypothesis import given
from hypothesis import strategies as st

from verseloom.authorship import SharedRun, originality
from verseloom.corpora.corpus import Corpus
from verseloom.corpora.errors import InputError
from verseloom.corpora.sources import Source
from verseloom.index.indexed import IndexedCorpus


def indexed(**texts):
    return IndexedCorpus(Corpus.from_sources(Source(name, text) for name, text in texts.items()))


def test_a_run_is_found_whatever_its_case_and_marks():
    index = indexed(bats="Grey bats hunt at dawn.", owls="Moles dig.\n\nRed owls hunt at dusk.")
    report = originality(index, "Now RED owls, hunt\nat noon.")
    assert report.runs == [SharedRun("RED owls hunt at", 4, 1, "owls", 3, 1)]
    assert (report.words, report.longest, report.copied) == (6, 4, 4 / 6)


def test_a_whole_copy_is_one_run():
    text = " ".join(f"w{number}x" for number in range(700)) + "."
    assert [run.words for run in originality(indexed(one=text), text).runs] == [700]


def test_a_text_without_words_is_refused():
    with pytest.raises(InputError, match="no words"):
        originality(indexed(one="Owls hunt."), "...")


@given(
    st.lists(st.sampled_from(["owl", "bat", "elk"]), min_size=1, max_size=20),
    st.lists(st.sampled_from(["owl", "bat", "elk", "new"]), min_size=1, max_size=14),
    st.integers(1, 4),
)
def test_runs_are_those_that_scanning_finds(corpus, text, least):
    spans = [(start, stop) for stop in range(len(text) + 1) for start in range(stop)]
    shared = {(start, stop) for start, stop in spans if " ".join(text[start:stop]) in " ".join(corpus)}
    maximal = {(a, b) for a, b in shared if not {(a - 1, b), (a, b + 1)} & shared and b - a >= least}
    report = originality(indexed(one=" ".join(corpus) + "."), " ".join(text), least)
    assert sorted((run.start, run.start + run.words) for run in report.runs) == sorted(maximal)
    assert report.longest == max((stop - start for start, stop in shared), default=0)
    assert report.copied == len({place for span in maximal for place in range(*span)}) / len(text)
