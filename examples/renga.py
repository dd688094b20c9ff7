"""A chain of haiku, each of which takes up a word from the one before.

python examples/renga.py [CORPUS ...] [--links 8]
"""

import argparse
from contextlib import suppress

import verseloom
from verseloom.corpora.words import words

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("corpus", nargs="*")
parser.add_argument("--links", type=int, default=8)
args = parser.parse_args()
model = verseloom.Model.from_files(*args.corpus) if args.corpus else verseloom.Model.sample()
taken = set()


def answer(haiku):
    """A haiku on the longest word of this one that has not been taken up yet."""
    for word in sorted(dict.fromkeys(words(haiku.text)), key=len, reverse=True):
        if word not in taken:
            taken.add(word)
            with suppress(verseloom.SearchError):
                return model.write("haiku", include=word, seed=len(taken), timeout=2)
    raise SystemExit("The chain ends here.")


haiku = model.write("haiku", seed=0)
print(haiku)
for _ in range(args.links - 1):
    haiku = answer(haiku)
    print(f"\n{haiku}")
