"""The rules that a text can be held to."""

from verseloom.constraints.by_line import ByLine
from verseloom.constraints.hearing import Alliterate, NoMeter, NoRhymeWith, RhymeWith
from verseloom.constraints.length import Characters, Syllables, Words
from verseloom.constraints.letters import Lipogram, MaxWordLength, Snowball, Tautogram, Univocalic, Vocabulary
from verseloom.constraints.matching import Matching
from verseloom.constraints.protocol import Constraint, Predicate, Wish
from verseloom.constraints.spines import Acrostic, Mesostic, Telestich
from verseloom.constraints.templates import Template, WordAt
from verseloom.constraints.words import End, Exclude, Include, Start
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token

__all__ = [
    "BOUNDARY",
    "LINE_BREAK",
    "Acrostic",
    "Alliterate",
    "ByLine",
    "Characters",
    "Constraint",
    "End",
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
