"""Which syllables want a beat and which shun one."""

from functools import cache

from verseloom.constraints.sound.reading import CLITIC, FREE, HEAVY, LIGHT, PEAK, SLACK

_CLITICS = "a an the th' t'"
_LIGHT = """
    and or nor but as than if of to in on at by for from with till til
    am is are was were be been has had have hath hast can shall shalt will wilt would should could
    it its it's 'tis tis 'twas twas his her my thy your our their them 'em him us
"""
_FREE = """
    i me we you ye he she they thou thee mine thine who whom whose which what that this these those
    when where while whilst how why then there here so yet not no all each some such though through since
    up out off o'er ere like may might must do does did doth dost didst art wast wert canst shouldst wouldst
    couldst hadst mayst 'twere 'twill 'twixt 'gainst 'mid 'neath o oh ah one more most too now thus lest
    i'm i'd i'll i've we'd we'll we're we've you'd you'll you're you've he'd he'll he's she'd she'll she's
    they'd they'll they're they've that's there's what's who's here's let's don't can't won't
"""
_MONOSYLLABLES = {
    word: letter
    for words, letter in ((_CLITICS, CLITIC), (_LIGHT, LIGHT), (_FREE, FREE))
    for word in words.split()
}


def shape_of(word: str, stress: str) -> str:
    """The shape of `word` when it is said with the given stress digits."""
    if len(stress) == 1:
        return _MONOSYLLABLES.get(word, HEAVY)
    return _shape_of_stress(stress)


@cache
def _shape_of_stress(stress: str) -> str:
    letters = []
    for place, digit in enumerate(stress):
        neighbours = stress[max(place - 1, 0) : place] + stress[place + 1 : place + 2]
        if digit == "1":
            letters.append(HEAVY if "1" in neighbours else PEAK)
        elif digit == "2":
            letters.append(FREE)
        else:
            letters.append(SLACK if "1" in neighbours else LIGHT)
    return "".join(letters)
