"""`python peers.py NAME PATH` does a job once with another library, as a user's script would."""

import sys
from pathlib import Path


def read(path):
    files = sorted(Path(path).rglob("*.txt")) if Path(path).is_dir() else [Path(path)]
    return "\n\n".join(file.read_text("utf-8", "replace") for file in files)


def markovify(path):
    import markovify

    return markovify.Text(read(path)).make_sentence


def faststylometry(path):
    """Burrows' Delta with a calibrated probability. The folder holds `known` and `questioned.txt`."""
    import faststylometry as fast

    def corpus(files):
        books = fast.Corpus()
        for file in files:
            books.add_book(file.parent.name, file.name, read(file))
        books.tokenise(fast.tokenise_remove_pronouns_en)
        return books

    known = corpus(sorted(Path(path).glob("known/*/*.txt")))
    fast.calibrate(known)
    return lambda: fast.predict_proba(known, corpus([Path(path) / "questioned.txt"]))


if __name__ == "__main__":
    globals()[sys.argv[1]](sys.argv[2])()
