"""The search that writes: in what order texts are tried.

Glossary:
    gap       A place between two tokens of the corpus. Gap g lies just before position g.
    run       Tokens taken in a row from the corpus.
    seam      The join between two runs, made where they share a context.
    peer      Another gap that has the same context.
    anchor    A word that the text must reach: a rhyme, a required word, a kept one, or a sentence's last.
    draft     The text so far. It grows from its first token to its last.
    stage     A line, or in prose a sentence. The beam finishes one before it begins the next.
    outlook   The logarithm of a draft's chance of reaching its anchors.

`moves` says what may come next, and so which texts are valid. There are four ways to make those moves:
`beam` looks for the best text, `walk` for a quick one, `draw` for a fair sample, and `sweep` for them all.
`sift` has a guide choose among the walk's sentences, for the long prose of a book.
`engine` gives each its turn.

An erasure and a cento are searched by the same beam, with the moves, offers and terms in their own folders.
`procedures` picks among them.
"""
