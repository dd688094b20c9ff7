"""Chats that were exported as text, by WhatsApp or an IRC client."""

import re
from collections.abc import Iterator

from verseloom.corpora.readers.file import File
from verseloom.corpora.readers.formats import CHAT_SPEAKER, CHAT_STAMP

_OPENING = re.compile(f"^{CHAT_STAMP}(?:{CHAT_SPEAKER})?", re.M)
# On an iPhone, WhatsApp sets off its own words with a direction mark.
_NOTICE = re.compile(
    r"\u200e.*|\A<[^<>\n]+ [^<>\n]+>$|<This message was edited>$|\A\S+\.\w{3,4} \([\w ]+\)$"
    r"|\A(?:This message was deleted|You deleted this message|null)\.?$",
    re.M,
)


def read(file: File) -> str:
    return file.choice.speeches_of(file.name, _messages(file.text))


def _messages(text: str) -> Iterator[tuple[int, str, str]]:
    """The line, speaker and text of each message.

    One with no speaker is the program's own, and is left out.
    """
    openings = list(_OPENING.finditer(text))
    line, start = 1, 0
    for opening, end in zip(openings, [*(each.start() for each in openings[1:]), len(text)], strict=True):
        line += text.count("\n", start, opening.start())
        start = opening.start()
        if speaker := opening["name"] or opening["nick"]:
            yield line, speaker.strip("~ \u202f\u202a\u202c"), _NOTICE.sub("", text[opening.end() : end])
