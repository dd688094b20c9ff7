"""What a book costs beside its poems, and how fast its prose comes.

Usage: python benchmarks/book.py DATA [poems] [prose]
DATA holds `verse/` and `novels/`. Needs the extra `print`. Times are CPU time, on one thread, and include
reading the corpus. A book's time includes its titles, its PDF and its EPUB.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import json
import re
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from verseloom import Model
from verseloom.book import write_book
from verseloom.corpora.words import words

CHAPBOOK = [
    {"form": "sonnet", "count": 6, "topic": "sea"},
    {"form": "haiku", "count": 20},
    {"form": "quatrain", "count": 12},
    {"form": "ballad", "count": 4},
]
NOVEL = [{"count": 30, "paragraphs": 40}]
WORDS = 50_000


def timed(work, *arguments):
    started = time.process_time()
    return work(*arguments), time.process_time() - started


def book(corpus, entries):
    lines = ['title = "Salt"', "seed = 1", *[f"corpus = {json.dumps(corpus)}"] * bool(corpus)]
    for entry in entries:
        lines += ["[[poems]]", *(f"{key} = {json.dumps(value)}" for key, value in entry.items())]
    with TemporaryDirectory() as folder:
        Path(folder, "plan.toml").write_text("\n".join(lines), "utf-8")
        written = write_book(Path(folder, "plan.toml"))
        for name in "book.pdf", "book.epub":
            written.save(Path(folder, name))
    return [poem.text for poem in written.poems]


def poems(corpus, entries):
    model = Model.from_files(*corpus) if corpus else Model.sample()
    return [poem.text for entry in entries for poem in model.write_many(**entry, seed=1)]


def repeats(texts, between):
    parts = [tuple(words(part)) for text in texts for part in re.split(between, text) if words(part)]
    return len(parts) - len(set(parts))


def main(data, *parts):
    verse, novels = [str(Path(data, "verse").resolve())], sorted(Path(data, "novels").resolve().iterdir())
    book([], [{"form": "couplet"}])  # The guide and the dictionaries are loaded for both.
    for name, corpus in [("sample", []), ("verse", verse)] * ("poems" in parts or not parts):
        (loose, alone), (bound, whole) = timed(poems, corpus, CHAPBOOK), timed(book, corpus, CHAPBOOK)
        print(
            f"{name}: {len(bound)} poems {alone:.1f} s, as a book {whole:.1f} s, ratio {whole / alone:.2f}; "
            f"lines repeated {repeats(loose, chr(10))} and {repeats(bound, chr(10))}"
        )
    for name, corpus in [("sample", []), ("3 novels", [str(novels[0])])] * ("prose" in parts or not parts):
        chapters, seconds = timed(book, corpus, NOVEL)
        count = sum(len(words(chapter)) for chapter in chapters)
        twice = repeats(chapters, r"(?<![A-Z][a-z]\.)(?<!Mrs\.)(?<=[.!?])\s+(?=[A-Z“])|\n")
        print(
            f"{name}: {count:,} words of prose {seconds:.1f} s, "
            f"{seconds * WORDS / count:.1f} s for {WORDS:,}; sentences repeated {twice}"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
