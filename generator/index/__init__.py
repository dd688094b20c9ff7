"""What the corpus allows: its suffix arrays, and the tables that are derived from them.

Glossary:
    id        The number of a token in the vocabulary.
    position  The number of a token in the corpus.
    place     The number of a word in the corpus, with marks left out.
    rank      The number of a position in the sorted order of a suffix array.
    gap       The point between two tokens. Gap g lies just before position g.
    packed    Ids as big-endian bytes.
    table     An array that depends only on the corpus, and can be saved with a model.
"""
