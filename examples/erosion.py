"""A quatrain that is written again, one line at a time, until nothing of the first is left.

python examples/erosion.py [CORPUS ...] [--steps 8]
"""

import argparse

import verseloom

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("corpus", nargs="*")
parser.add_argument("--steps", type=int, default=8)
args = parser.parse_args()
model = verseloom.Model.from_files(*args.corpus) if args.corpus else verseloom.Model.sample()

poem = model.write("quatrain", seed=0)
print(poem)
for step in range(args.steps):
    # Each new line must still scan, and rhyme with the line that stays.
    poem = model.revise("quatrain", poem, keep_lines={1, 2, 3, 4} - {step % 4 + 1}, seed=step + 1)
    print(f"\n{poem}")
