"""The search that writes: in what order texts are tried.

Glossary:
    position  The number of a token in the corpus. A place is the number of a word, with marks left out.
    gap       The point between two tokens of the corpus. Gap g lies just before position g.
              It never means a blank in a template here: that is a wildcard.
    run       Tokens taken in a row from the corpus.
    seam      The join between two runs, made where they share a context.
    peer      Another gap that has the same context.
    anchor    A word that the text must reach: a rhyme, a required word, a kept one, or a sentence's last.
    draft     The search's text so far, a `verseloom.draft.Draft`. It grows from its first token to its last.
              The text that a poet brings to be revised is a manuscript.
    stage     A line, or in prose a sentence. The beam finishes one before it begins the next.
    outlook   The logarithm of a draft's chance of reaching its anchors.
    effort    How many attempts at the present text have failed. More effort searches wider.

`moves` says what may come next, and so which texts are valid. There are four ways to make those moves:
`beam` looks for the best text, `walk` for a quick one, `draw` for a fair sample, and `sweep` for them all.
`sift` has a guide choose among the walk's sentences, for the long prose of a book.
`engine` gives each its turn.

An erasure and a cento are searched by the same beam, with the moves, offers and terms in their own folders.
`procedures` picks among them.
"""
