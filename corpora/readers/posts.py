"""What the JSON archives of chats and posts do to a message's text. Each is known by its keys."""

import html
import re
from collections.abc import Mapping
from typing import Any

EXTRAS = frozenset(
    {"entities", "extended_entities", "text_entities", "blocks", "attachments", "embeds", "reactions"}
)
"""Under these keys stand further copies of a message, and previews of what it links to."""
_SLACK_LINK = re.compile(r"<([@#]?)!?(?:[^<>|]*\|)?([^<>|]*)>")


def joined_pieces(value: Any) -> Any:
    """A Telegram message as one string, where changes of style have cut it up. Any other value is unchanged.

    >>> joined_pieces(["a ", {"type": "bold", "text": "red"}, " owl"])
    'a red owl'
    """
    if not isinstance(value, list) or not any(_is_piece(piece) for piece in value):
        return value
    pieces = [piece["text"] if _is_piece(piece) else piece for piece in value]
    return "".join(pieces) if all(isinstance(piece, str) for piece in pieces) else value


def _is_piece(piece: Any) -> bool:
    return isinstance(piece, dict) and "type" in piece and "text" in piece


def as_typed(text: str, record: Mapping[str, Any]) -> str:
    """A message as its writer typed it, without the markup and escapes that its service added."""
    if text.startswith(("<p>", "<p ")):  # Mastodon, and most blogs
        from verseloom.corpora.readers.html import text_of

        return text_of(text)
    if "full_text" in record:  # Twitter
        return html.unescape(text)
    if "ts" in record and record.get("type") == "message":  # Slack
        is_notice = str(record.get("subtype")).startswith(("channel_", "group_"))
        return "" if is_notice else html.unescape(_SLACK_LINK.sub(r"\1\2", text))
    if text.isascii() or max(text) > "\xff":
        return text
    import ftfy  # Facebook and Instagram escape each byte of UTF-8 as if it were a letter.

    return ftfy.fix_encoding(text)
