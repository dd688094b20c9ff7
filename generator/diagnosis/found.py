"""Refuses at once an erasure or a cento that can be seen to be impossible without a search."""

from collections import Counter

import numpy as np

from verseloom.corpora.errors import InputError
from verseloom.errors import Impossible
from verseloom.search.cento.lines import fitting
from verseloom.search.cento.moves import Quoting
from verseloom.search.plan import Plan
from verseloom.search.rules import having, names_having


def check_found(plan: Plan) -> None:
    kind = "An erasure" if plan.task.is_erasure else "A cento"
    if any(line.tail for line in plan.form.lines):
        raise InputError(
            f"{kind} cannot take a form with a refrain word after its rhyme, as {plan.form.name} has. "
            "A form of your own may repeat an end word instead (end-words)."
        )
    if plan.task.decoding or plan.task.crosses_similar or not plan.task.is_auto:
        raise InputError(
            f"{kind} is not drawn from the corpus's counts, so it takes no order, temperature, top-k, top-p, "
            "exact or cross-similar."
        )
    if plan.task.is_erasure:
        _check_page(plan)
    else:
        _check_lines(plan, Quoting(plan))


def _check_page(plan: Plan) -> None:
    words = plan.index.words
    for constraint in plan.constraints:
        for phrase in constraint.supplies():
            place = -1
            for number, word in enumerate(phrase):
                if not len(later := (places := words.find([word]))[places > place]):
                    after = f' after "{" ".join(phrase[:number])}"' if len(places) else ""
                    raise Impossible(
                        f'Impossible: the page has no "{word}"{after}, which {constraint} needs. '
                        "An erasure can only delete words.",
                        (str(constraint),),
                    )
                place = later.min()
    for constraint in plan.constraints:
        if (least := constraint.word_range()[0]) > (count := len(words.stream)):
            raise Impossible(
                f"Impossible: {constraint} needs at least {least} words, and the page has {count}.",
                (str(constraint),),
            )


def _check_lines(plan: Plan, moves: Quoting) -> None:
    index, form, lines = plan.index, plan.form, moves.lines
    advice = "Loosen that, or use a larger corpus of such verse."
    wanted = Counter(
        line.measure for line, copied in zip(form.lines, form.copies, strict=True) if copied is None
    )
    for measure, count in wanted.items():
        fits = index.derive(fitting, measure, moves.verse.ear if measure.meter else None, plan.sieve.key)
        if (found := int(fits.sum())) < count:
            names = (f"the length of the lines ({measure})", *map(str, having("allows", plan.constraints)))
            raise Impossible(
                f"Impossible: the cento needs {count} of the corpus's lines to keep {' and '.join(names)}, "
                f"and {found or 'none'} of its {len(lines.starts):,} do{'es' * (found == 1)}. {advice}",
                names,
            )
    for number, fits in enumerate(moves.fits, 1):
        if not fits.any():
            hooks = "allows_first", "allows_last", "closes_line_with", "allows_ending", "opens_with"
            own = f"the rhyme scheme of {form.name}" if form.lines[number - 1].rhyme else str(moves.verse)
            names = tuple(dict.fromkeys([own, *names_having(hooks, plan.constraints)]))
            reason = f"no line of the corpus can be line {number} under {' and '.join(names)}"
            raise Impossible(f"Impossible: {reason}. {advice}", names)
    usable = np.logical_or.reduce(moves.fits)
    for constraint in plan.constraints:
        for word in [word for phrase in constraint.supplies() for word in phrase]:
            if not (usable & (lines.total(index.listed([word])[index.corpus.tokens]) > 0)).any():
                raise Impossible(
                    f'Impossible: no line that fits the form holds "{word}", which {constraint} needs. '
                    + advice,
                    (str(constraint),),
                )
