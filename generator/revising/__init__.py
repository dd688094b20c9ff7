"""Writes parts of a manuscript again, and changes nothing else.

Glossary:
    free       A character that may be replaced. Every other is kept.
    hole       A range of free words, or a gap. It lies in one line.
    filling    What a search wrote for a hole.
    bystander  A line that is not being written and cannot be held to the form, for a gap or a fault.

`holes` finds the holes, and `scope` says what becomes of each line. `view` picks the lines that the search
sees, and `frame` makes a template of them. `fillings` and `edits` lead back to the poet's string.
"""
