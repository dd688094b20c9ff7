"""Probabilities from the suffix array.

Glossary:
    run        Tokens in a row. Its occurrences are one range of ranks in the suffix array.
    context    The run before a token.
    follower   A token that comes after a context in the corpus.
    outcome    Anything that a model may predict: a token, a sentence's end, or the unknown word.
    continued  With continuation counts, which count the different tokens before a run.
    gap        The ___ in a user's phrase, which stands for any one word.
"""
