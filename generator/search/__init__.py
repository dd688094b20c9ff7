"""The search that writes.

Glossary:
    gap       A place between two tokens of the corpus. Gap g lies just before position g.
    run       Tokens taken in a row from the corpus.
    seam      The join between two runs, made where they share a context.
    peer      Another gap that has the same context.
    anchor    Where a sentence starts to grow: an end, a rhyme word, a required word or a crossover.
    origin    The gap up to which the text agrees with the corpus on the right of the current run.
    draft     The text so far. It grows from the last sentence to the first.
    slack     What the draft may still spend on seams and line breaks. `costs` has the prices.
    tier      The seams on contexts of one length.
    wall      A position that no run may pass: a boundary, or a barred token.
    outlook   Per gap, about the least that finishing the line from there costs.
    demand    A pool of gaps from which the next word must come. A lure is one from which it might.
    effort    How many fresh starts a text has had. Fuel is the seams that one anchor may try.

`growth` holds the moves and `engine` backtracks over them. Which moves are tried is up to a chooser:
`sampler` tries a few good ones at random, `sweep` tries them all, so that it can prove there are no more,
and `walk` draws token by token.
"""
