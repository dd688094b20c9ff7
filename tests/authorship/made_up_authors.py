"""Made-up authors, who share their subjects and differ in their habits."""

import random

HABITS = {
    "ann": (["upon", "whilst", "indeed", "very", "the"], ";"),
    "bob": (["on", "while", "really", "quite", "the"], ","),
    "cyd": (["over", "when", "truly", "rather", "the"], " —"),
    "dee": (["under", "until", "surely", "almost", "the"], ":"),
}
SHARED = [word for words, _ in HABITS.values() for word in words] + [
    first + last for first in ("mar", "fen", "hol", "bri", "tor", "wil") for last in ("sh", "ow", "ing", "ed")
]


def write(author, words, seed=0):
    chance = random.Random(f"{author} {seed}")
    favourites, pause = HABITS[author]
    drawn = [chance.choice(favourites if chance.random() < 0.3 else SHARED) for _ in range(words)]
    return " ".join(word + chance.choices(["", pause, "."], [10, 1, 1])[0] for word in drawn)


def works(names=("ann", "bob", "cyd"), count=3, words=900):
    return {name: [write(name, words, f"known {number}") for number in range(count)] for name in names}
