"""The share of the output that each part of a corpus is to supply."""

from collections.abc import Sequence
from math import isfinite

from verseloom.corpora.corpus import Corpus
from verseloom.corpora.errors import InputError

Weights = tuple[tuple[int, float], ...]
"""For each part, the number of its first source and its share. Empty if length decides."""


def weigh(firsts: Sequence[int], weights: Sequence[float] | None, inner: Sequence[Weights]) -> Weights:
    """The weights of the parts that begin at these sources. A saved model may bring `inner` ones.

    >>> weigh([0, 1], [3, 1], [(), ()])
    ((0, 0.75), (1, 0.25))
    """
    if weights is None:
        if len(firsts) > 1 and any(inner):
            raise InputError(
                "A model with weights can only be blended with weights: give one for each source."
            )
        return inner[0] if inner else ()
    if isinstance(weights, str) or len(weights) != len(firsts):
        raise InputError(f"Give one weight for each of the {len(firsts)} sources, not {weights!r}.")
    if not all(isinstance(weight, int | float) and isfinite(weight) and weight > 0 for weight in weights):
        raise InputError(f"Each weight must be a number above 0, not {list(weights)}.")
    parts = tuple(
        (first + source, share * weight / sum(weights))
        for first, weight, own in zip(firsts, weights, inner, strict=True)
        for source, share in own or [(0, 1.0)]
    )
    return parts if len(parts) > 1 else ()


def saved_weights(saved: object) -> Weights:
    try:
        return tuple((int(first), float(share)) for first, share in saved or ())  # type: ignore[attr-defined]
    except (TypeError, ValueError):
        raise InputError("The model's weights are damaged. Build it again.") from None


def shares_in(corpus: Corpus, weights: Weights) -> tuple[tuple[int, float], ...]:
    """Each part's first position, with its share."""
    starts = [corpus.source_starts.item(first) for first, _ in weights]
    for start, end, (first, _) in zip(starts, [*starts[1:], len(corpus.tokens) - 1], weights, strict=False):
        if start >= end:
            raise InputError(f"{corpus.source_names[first]} holds no words, so it cannot supply its share.")
    return tuple(zip(starts, [share for _, share in weights], strict=True))
