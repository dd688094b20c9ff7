"""The rules that a text can be held to."""

from typing import TYPE_CHECKING

from verseloom.corpora.lazy import on_first_use

if TYPE_CHECKING:
    from verseloom.constraints.avoid import Avoid
    from verseloom.constraints.by_line import ByLine
    from verseloom.constraints.hearing import Alliterate, NoMeter, NoRhymeWith, RhymeWith
    from verseloom.constraints.length import Characters, Syllables, Words
    from verseloom.constraints.letters import (
        Lipogram,
        MaxWordLength,
        Snowball,
        Tautogram,
        Univocalic,
        Vocabulary,
    )
    from verseloom.constraints.line_edges import Abecedarian, Anaphora, EndWords
    from verseloom.constraints.matching import Matching
    from verseloom.constraints.protocol import Constraint, Predicate, Wish
    from verseloom.constraints.spines import Acrostic, Mesostic, Telestich
    from verseloom.constraints.templates import Template, WordAt
    from verseloom.constraints.words import End, Exclude, Include, Start
    from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token

__all__ = [
    "BOUNDARY",
    "LINE_BREAK",
    "Abecedarian",
    "Acrostic",
    "Alliterate",
    "Anaphora",
    "Avoid",
    "ByLine",
    "Characters",
    "Constraint",
    "End",
    "EndWords",
    "Exclude",
    "Include",
    "Lipogram",
    "Matching",
    "MaxWordLength",
    "Mesostic",
    "NoMeter",
    "NoRhymeWith",
    "Predicate",
    "RhymeWith",
    "Snowball",
    "Start",
    "Syllables",
    "Tautogram",
    "Telestich",
    "Template",
    "Token",
    "Univocalic",
    "Vocabulary",
    "Wish",
    "WordAt",
    "Words",
]
if not TYPE_CHECKING:
    __getattr__, __dir__ = on_first_use(
        __name__,
        {
            "constraints.avoid": "Avoid",
            "constraints.by_line": "ByLine",
            "constraints.hearing": "Alliterate NoMeter NoRhymeWith RhymeWith",
            "constraints.length": "Characters Syllables Words",
            "constraints.letters": "Lipogram MaxWordLength Snowball Tautogram Univocalic Vocabulary",
            "constraints.line_edges": "Abecedarian Anaphora EndWords",
            "constraints.matching": "Matching",
            "constraints.protocol": "Constraint Predicate Wish",
            "constraints.spines": "Acrostic Mesostic Telestich",
            "constraints.templates": "Template WordAt",
            "constraints.words": "End Exclude Include Start",
            "corpora.tokens": "BOUNDARY LINE_BREAK Token",
        },
    )
