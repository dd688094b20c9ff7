"""The moves and offers with which the search makes a text by deleting words of a page.

Glossary:
    page      The whole text that is erased.
    stretch   The part of a long page that one attempt reads, as a range of places.
    cut       A point at which words are deleted. It is an erasure's seam.
    chain     A planned place for the last word of each line that rhymes or repeats an end word.
    deadline  The last place at which a line can begin and leave room for the rest of the form.
"""
