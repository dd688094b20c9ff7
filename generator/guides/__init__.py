"""Guides: language models that read the text so far and price the words that may come next.

Glossary:
    draft   One of the search's unfinished texts. A guide knows it only by its state.
    piece   A token of a pretrained model's own, often part of a word. It is not a piece of a `Draft`.
    editor  A guide that also judges sense, and says which words suit a topic.
    critic  The small layer over a pretrained model that gives an editor its judgement.
"""
