"""What it costs to avoid 50,000 words: python benchmarks/avoiding.py DATA

The earlier text is the beginning of a novel, and the corpus is its author's novels. Times are CPU seconds.
"""

import sys
from pathlib import Path
from time import process_time

from verseloom import Model
from verseloom.constraints import Avoid

WORDS = 50_000


def seconds(action):
    started = process_time()
    action()
    return process_time() - started


def main(data):
    novels = sorted(Path(data, "novels", "doyle").iterdir())
    model, earlier = Model.from_files(*novels), Avoid()
    text = " ".join(novels[0].read_text("utf-8").split(" ")[:WORDS])
    print(f"reading it: {seconds(lambda: earlier.add(text)):.2f} s")
    poem = model.write("sonnet", seed=0)
    print(f"adding a sonnet: {1000 * seconds(lambda: earlier.add(poem)):.1f} ms")
    for form, count in (("sonnet", 4), ("haiku", 16), ("sentence", 2000)):

        def write(form=form, count=count, **options):
            return seconds(lambda: list(model.write_many(count, form, seed=1, **options)))

        write()
        without, avoiding = write(), write(avoid=earlier)
        print(
            f"{count} of {form}: {without:.2f} s, and {avoiding / without:.2f} times that while avoiding it"
        )


if __name__ == "__main__":
    main(sys.argv[1])
