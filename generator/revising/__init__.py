"""Writes parts of a manuscript again, and changes nothing else.

Glossary:
    draft      The poet's own string, read as a `Manuscript`. The search's `Draft` is never meant here.
    place      The number of a character in that string. A refrain's places are the lines that show it.
    gap        A blank that the poet typed: ___ for one word, or ... for some.
    master     The one place of a refrain that is written. The others copy it.
    free       A character that may be replaced. Every other is kept.
    hole       A range of free words, or a gap. It lies in one line.
    filling    What a search wrote for a hole.
    bystander  A line that is not being written and cannot be held to the form, for a gap or a fault.

`holes` finds the holes, and `scope` says what becomes of each line. `view` picks the lines that the search
sees, and `frame` makes a template of them. `fillings` and `edits` lead back to the poet's string.
"""
