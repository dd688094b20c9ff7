"""A poem that loses one more letter in each stanza.

python examples/vanishing.py [CORPUS ...] [--letters bupcm]
"""

import argparse

import verseloom
from verseloom.constraints import Lipogram
from verseloom.constraints.by_line import ByLine

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("corpus", nargs="*")
parser.add_argument("--letters", default="bupcm", help="in the order in which they go")
args = parser.parse_args()
model = verseloom.Model.from_files(*args.corpus) if args.corpus else verseloom.Model.sample()

stanzas = [Lipogram(args.letters[: lost + 1]) for lost in range(len(args.letters))]
# In a scheme, x is an unrhymed line and a space is a gap between stanzas.
print(model.write("blank-verse", ByLine(stanzas, every=3), scheme=" ".join(["xxx"] * len(stanzas)), seed=1))
