"""Streams share one pretrained guide, and with it one tree of drafts."""

from itertools import islice


def test_interleaved_streams_get_what_each_would_alone(sample, tiny):
    def streams():
        return [sample.stream(form, guide=tiny(), beam=2, seed=1) for form in ("haiku", "couplet")]

    alone = [tuple(islice(stream, 3)) for stream in streams()]
    rounds = islice(zip(*streams(), strict=False), 3)
    assert list(zip(*rounds, strict=True)) == alone
