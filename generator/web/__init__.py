"""The workbench, a local page for writing and revising.

Glossary:
    draft    What the poet works on in the page: her text, its marks and its request. It is `draft.Draft`
             here, and has nothing to do with the search's class of that name.
    gap      A blank that the poet typed: ___ for one word, or ... for some.
    free     A character that a roll may replace. Every other is kept.
    roll     To write the free parts of a draft again.
    record   A JSON object, from the page or from a file.
    receipt  A file's id and digest. A save replaces a file only if its receipt still matches.
    shelf    The texts that a draft can draw on.
"""
