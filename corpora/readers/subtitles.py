"""Subtitles. Each cue is a stanza, and a sentence may run from one into the next."""

import html
import re
from collections.abc import Iterator

from verseloom.corpora.errors import InputError
from verseloom.corpora.readers.file import File
from verseloom.corpora.source import SECTION_MARK

_STYLE = re.compile(r"\{\\[^{}]*\}|<rt>[^<>]*|</?[A-Za-z][^<>]*>|<[\d:.]+>")
_NEW_SPEAKER = re.compile(r"^(?:[-–](?![-\d])|>>) *")
_VOICE = re.compile(r"(?=<v[ .])")
_VOICE_NAME = re.compile(r"<v[^ <>]* ([^<>]*)>")
_DRAWING = re.compile(r"\\p[1-9]")
_TIMED_WORD = re.compile(r"<[\d:.]+><c>")


def read_srt(file: File) -> str:
    import pysubs2

    # It takes a number on the last line for the next cue's, so it is given one.
    events = pysubs2.SSAFile.from_string(file.text.rstrip() + "\n\n0\n", "srt", keep_html_tags=True)
    _check_all_read(file, len(events))
    return _joined([event.text.replace("\\N", "\n") for event in events])


def read_ass(file: File) -> str:
    import pysubs2

    # An event's own `plaintext` takes time that grows with the square of its length.
    events = pysubs2.SSAFile.from_string(file.text, "ass")
    cues = [each.text for each in events if not each.is_comment and not _DRAWING.search(each.text)]
    return _joined(
        [re.sub(r"\{[^{}]*\}", "", re.sub(r"\\[Nn]", "\n", cue)).replace("\\h", " ") for cue in cues]
    )


def read_webvtt(file: File) -> str:
    import webvtt

    captions = webvtt.from_string(file.text.lstrip()).captions
    _check_all_read(file, len(captions))
    cues = [caption.raw_text for caption in captions]
    if file.choice:
        turns = (turn for cue in cues for turn in _VOICE.split(cue))
        return file.choice.speeches_of(file.name, ((0, _voice(turn), _joined([turn])) for turn in turns))
    if _TIMED_WORD.search(file.text):
        return "\n".join(_unrolled(cues))
    return _joined(cues)


def _check_all_read(file: File, cues: int) -> None:
    """Refuse a file with more time codes than cues.

    Both libraries skip a cue whose times they cannot parse.
    """
    if not cues or cues < len(re.findall(r"\d *--> *\d", file.text)):
        raise InputError(f"{file.name} has missing or damaged time codes. Plain text needs the suffix .txt.")


def _lines(cue: str) -> list[str]:
    lines = (line.strip() for line in html.unescape(_STYLE.sub("", cue)).split("\n"))
    return [_NEW_SPEAKER.sub(SECTION_MARK, line) for line in lines if line]


def _joined(cues: list[str]) -> str:
    return "\n\n".join(filter(None, ("\n".join(_lines(cue)) for cue in cues)))


def _unrolled(cues: list[str]) -> Iterator[str]:
    """Yield each line once.

    In YouTube's automatic captions, a cue begins with the last line of the one before.
    """
    last: list[str] = []
    for lines in filter(None, map(_lines, cues)):
        yield from lines[lines[:1] == last :]
        last = lines[-1:]


def _voice(turn: str) -> str:
    return found[1] if (found := _VOICE_NAME.match(turn)) else ""
