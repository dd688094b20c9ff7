"""A collection of poems, from its plan to its pages."""

from verseloom.book.assembly import Unfinished, write_book
from verseloom.book.book import Book
from verseloom.book.text import Text

__all__ = ["Book", "Text", "Unfinished", "write_book"]
