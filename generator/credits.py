"""A text is found a token at a time. It is credited to as few runs as will hold it."""

from collections.abc import Iterable, Iterator

from verseloom.corpora.corpus import Corpus
from verseloom.draft import Piece


def longest_runs(pieces: Iterable[Piece], corpus: Corpus) -> Iterator[Piece]:
    """The same tokens in as few runs as can be found. None opens on the mark of the word before it."""
    merged: list[Piece] = []
    for piece in pieces:
        while merged and (joined := _joined(merged[-1], piece, corpus)):
            merged.pop()
            piece = joined
        merged.append(piece)
    for piece in merged:
        if isinstance(piece, tuple):
            start, stop = piece
            while (
                start < stop
                and (token := corpus.vocabulary[corpus.tokens[start]]).joins_left
                and not token.word
            ):
                yield token
                start += 1
            yield from [(start, stop)] * (start < stop)
        else:
            yield piece


def _joined(first: Piece, second: Piece, corpus: Corpus) -> tuple[int, int] | None:
    """One run for two, if either place in their source has the other's tokens beside it."""
    if not (isinstance(first, tuple) and isinstance(second, tuple)):
        return None
    ids = corpus.tokens.data
    wanted = [*ids[first[0] : first[1]], *ids[second[0] : second[1]]]
    for start in (first[0], second[1] - len(wanted)):
        if start >= 0 and ids[start : start + len(wanted)].tolist() == wanted:
            sources = corpus.source_starts.searchsorted([first[0], second[0]], "right")
            return (start, start + len(wanted)) if sources[0] == sources[1] else None
    return None
