"""The rules that a text can be held to."""

from verseloom.constraints.length import Characters, Syllables, Words
from verseloom.constraints.protocol import Constraint, Predicate, Wish
from verseloom.constraints.rhyming import RhymeWith
from verseloom.constraints.words import End, Exclude, Include, Start
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token

__all__ = [
    "BOUNDARY",
    "LINE_BREAK",
    "Characters",
    "Constraint",
    "End",
    "Exclude",
    "Include",
    "Predicate",
    "RhymeWith",
    "Start",
    "Syllables",
    "Token",
    "Wish",
    "Words",
]
