"""Shapes: which syllables of a word want a beat, and which avoid one. `reading` explains their letters."""

from functools import cache

from verseloom.constraints.sound.reading import CLITIC, FREE, HEAVY, LIGHT, PEAK, SLACK, SPARE

_SMALL_WORDS = {
    CLITIC: "a an the th t",
    LIGHT: """
        & and or nor but as than if of o' to in on at by for from with wi till til
        its it's tis twas his my thy your our their em
    """,
    FREE: """
        i me we us you ye he him she her it they them thou thee mine thine who whom whose which what
        that this these those when where while whilst how why then there here so yet not no all each some
        such though tho through thro thru since up out off o'er ere like lest o oh ah one more most too now
        thus twixt gainst mid midst mongst neath
        am is are art was wast were wert be been has had have hath hast hadst do does did doth dost didst
        can canst could couldst shall shalt should shouldst will wilt would wouldst may mayst might must
        twere twill twould i'm i'd i'll i've we'd we'll we're we've you'd you'll you're you've he'd he'll he's
        she'd she'll she's they'd they'll they're they've that's there's what's who's here's where's let's
    """,
}
_MONOSYLLABLES = {word: letter for letter, words in _SMALL_WORDS.items() for word in words.split()}

# Their stress is so slight that it can pass unnoticed between the beats of a triple meter.
_SLIGHT_WORDS = """
    into unto onto upon over under after any very only ever never every many other either neither whether
    being having until unless within without about among against because before myself itself
"""
SLIGHT = frozenset(_SLIGHT_WORDS.split())
_EITHER_WAY = frozenset(
    place + link
    for place in ("here", "there", "where")
    for link in ("at", "by", "fore", "in", "of", "on", "to", "with")
)


def shape_of(word: str, stress: str) -> str:
    """The shape of `word` when it is said with the given stress digits.

    >>> shape_of("moon", "1"), shape_of("of", "1"), shape_of("garden", "10")
    ('H', 'l', 'Sw')
    """
    if len(stress) == 1:
        return _MONOSYLLABLES.get(word, HEAVY)
    if word in _EITHER_WAY and len(stress) == 2:
        return HEAVY * 2
    shape = shape_of_stress(stress)
    return shape.replace(PEAK, HEAVY) if word in SLIGHT else shape


@cache
def shape_of_stress(stress: str) -> str:
    """The shape that stress alone gives.

    >>> [shape_of_stress(stress) for stress in ("10", "100", "2010", "120")]
    ['Sw', 'Swp', 'HwSw', 'HHw']
    """
    if stress == "0":
        return LIGHT
    if stress in ("1", "2", "11"):
        return HEAVY * len(stress)
    if "120" in stress:  # Either stress of "grandmother" may take the beat.
        before, _, after = stress.partition("120")
        return SLACK * len(before) + HEAVY + HEAVY + SLACK + SPARE * len(after)
    letters = []
    for place, digit in enumerate(stress):
        neighbours = stress[max(place - 1, 0) : place] + stress[place + 1 : place + 2]
        if digit == "1":
            letters.append(PEAK)
        elif "1" in neighbours or (digit == "0" and "2" in neighbours and place == len(stress) - 1):
            letters.append(SLACK)
        else:
            letters.append(HEAVY if digit == "2" else SPARE)
    return "".join(letters)
