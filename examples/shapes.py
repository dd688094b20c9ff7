"""A heart and the three built-in shapes, as one picture.

python examples/shapes.py shapes.svg [CORPUS ...] [--size 36]
"""

import argparse

import verseloom
from verseloom.art import Shape, save_page, write_shape

HEART = """
    ########        ########
  ############    ############
 ##############  ##############
 ##############################
 ##############################
  ############################
    ########################
      ####################
        ################
          ############
            ########
              ####
"""

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("output", help="a .svg, .html, .md or .txt file")
parser.add_argument("corpus", nargs="*")
parser.add_argument("--size", type=int, default=36)
args = parser.parse_args()
model = verseloom.Model.from_files(*args.corpus) if args.corpus else verseloom.Model.sample()

shapes = [Shape(mask=HEART), *(Shape(name, args.size) for name in ("diamond", "wave", "circle"))]
poems = [write_shape(model, shape, seed=seed) for seed, shape in enumerate(shapes)]
save_page(poems, args.output, inputs=args.corpus)
