"""A stanza for each word of a phrase, with the word running down its middle.

python examples/mesostics.py [CORPUS ...] [--phrase "slow river light"]
"""

import argparse

import verseloom
from verseloom.art import lay_out
from verseloom.constraints import Mesostic

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("corpus", nargs="*")
parser.add_argument("--phrase", default="slow river light")
args = parser.parse_args()
model = verseloom.Model.from_files(*args.corpus) if args.corpus else verseloom.Model.sample()

spine = Mesostic(args.phrase)
scheme = " ".join("x" * len(Mesostic(word).letters) for word in args.phrase.split())
print(lay_out(model.write("free-verse", spine, scheme=scheme, seed=1), spine))
