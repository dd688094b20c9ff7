"""A function's answers, kept. Unlike `functools.cache`, this can be sent to another process."""

from collections.abc import Callable
from typing import TypeVar

Answer = TypeVar("Answer")


class Memo(dict[str, Answer]):
    def __init__(self, function: Callable[[str], Answer]) -> None:
        self._function = function

    def __missing__(self, spelling: str) -> Answer:
        answer = self[spelling] = self._function(spelling)
        return answer
