"""What the search pays for each blemish, and what it may spend. `seams` and `judge` price seams alike."""

NEVER = 127
"""A cost that nothing can pay. Or-ing it onto a cost gives NEVER."""
RUN_ON = 4
"""The cost of a break with no mark before it."""
MID_LINE_STOP = 8
"""The cost of ending a sentence inside a line."""
END_STOPPED = 9
"""The cost of a sentence of one line, where a longer one was hoped for."""
FORCED_EDGE = 12
"""The cost of beginning or ending a sentence where the corpus has only the edge of a clause."""
MID_CLAUSE = 40
"""The same, where it has not even that."""
CURT = 12
"""The cost of a sentence of fewer than four words in a longer text."""
FALSE_START = 45
"""The cost of beginning a sentence, after a kept one, where the corpus is in mid-clause."""
USED = 4
"""The cost of drawing on a source sentence again. Without it, a few easy ones would fill a batch."""
SIMILAR_COST = 22
"""The cost of crossing on a word that is only similar."""

VERSE_SLACKS = (7, 11, 16, 22, 30, 45, 70, 110)
"""For all the seams of one line."""
PROSE_SLACKS = (3, 5, 8, 13, 22, 60)
"""For any one seam."""
FIXED_SLACKS = (6, 60)
