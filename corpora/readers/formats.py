"""The formats, and how each is known: by its suffix or, failing that, by how its text opens."""

from typing import NamedTuple

_TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:\s?[AaPp]\.?\s?[Mm]\.?)?"
_GAP = r"[ \xa0\u202f]"
_DATE = rf"\d{{1,4}}[./-]\d{{1,2}}[./-]\d{{1,4}}\.?,?{_GAP}"
CHAT_STAMP = (
    rf"\u200e?(?:\[{_DATE}{_TIME}\]{_GAP}|{_DATE}{_TIME}{_GAP}[-–]{_GAP}"  # WhatsApp's two
    rf"|\[?(?:{_DATE})?{_TIME}\]?{_GAP}(?=<|\*|-!-))"  # IRC
)
CHAT_SPEAKER = rf"(?:<[ @+]?(?P<nick>[^\s<>]{{1,40}})>|(?P<name>[^:\n]{{1,60}}):)(?:{_GAP}|$)"
_PROLOG = r"(?:<!--(?s:.*?)-->\s*|<[?!][^<>\[]*(?:\[[^\]]*\]\s*)?>\s*)*+"


class Format(NamedTuple):
    name: str
    reader: str
    """The module and function in this package that turn a `File` into its text."""
    called: str
    """What an error calls such a file."""
    suffixes: str
    opening: str = ""
    """A pattern for the start of its text, by which it is known under any other suffix."""
    has_rows: bool = False
    """What follows a "#" in the file's name can choose among its rows or speeches."""


TEXT = Format("text", "plain.read", "text file", "")
CSV = Format("csv", "tables.read", "table", ".csv", has_rows=True)
JSON = Format(
    "json",
    "records.read",
    "JSON file",
    ".json",
    r'window\.YTD\.|(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*"[^"\n]*",\s*"',
    has_rows=True,
)
PDF = Format("pdf", "pdf.read", "PDF file", ".pdf")
FORMATS = (
    Format("markdown", "markdown.read", "Markdown file", ".md .markdown"),
    Format("html", "html.read", "HTML file", ".html .htm .xhtml", rf"(?i:<!doctype html|{_PROLOG}<html)"),
    Format("docx", "docx.read", "Word document", ".docx .docm .dotx"),
    Format("odt", "odt.read", "OpenDocument text", ".odt .ott .fodt"),
    Format("rtf", "rtf.read", "RTF file", ".rtf", r"\{\\rtf"),
    Format("epub", "epub.read", "EPUB book", ".epub"),
    PDF,
    Format("tei", "tei.read", "TEI file", ".tei", rf"{_PROLOG}<(?:\w+:)?(?:TEI|teiCorpus)\b", has_rows=True),
    Format("feed", "feed.read", "RSS or Atom feed", ".rss .atom", rf"{_PROLOG}<(?:rss|feed)\b"),
    Format("fountain", "fountain.read", "Fountain screenplay", ".fountain .spmd", has_rows=True),
    Format("srt", "subtitles.read_srt", "SRT file", ".srt", r"\d+ *\n[\d:,.]+ --> \d"),
    Format("webvtt", "subtitles.read_webvtt", "WebVTT file", ".vtt", r"WEBVTT\b", has_rows=True),
    Format("ass", "subtitles.read_ass", "SubStation file", ".ass .ssa", r"\[Script Info\]"),
    Format("lrc", "lrc.read", "LRC file", ".lrc", r"(?:\[[a-z]+:.*\]\s*)*+\[\d+:\d\d\.\d+\]"),
    Format(
        "chat", "chat.read", "chat", "", rf"(?={CHAT_STAMP})(?:.*\n){{0,20}}?{CHAT_STAMP}{CHAT_SPEAKER}", True
    ),
    CSV,
    CSV._replace(name="tsv", suffixes=".tsv"),
    JSON,
    JSON._replace(name="jsonl", suffixes=".jsonl .ndjson", opening=""),
)
BY_SUFFIX = {suffix: each for each in FORMATS for suffix in each.suffixes.split()}
TABLES = frozenset({".csv", ".tsv", ".jsonl", ".ndjson"})

COMPRESSIONS = {".gz": "gzip", ".xz": "lzma", ".bz2": "bz2"}
"""The standard library's module for each."""

_AS_TEXT = (
    "Convert it to Markdown or plain text, as pandoc does, or rename it to .txt to read it as it stands."
)
_ADVICE = {
    ".doc .pages .wpd .mobi .azw3": "Save it as .docx or plain text.",
    ".ods .xls .xlsx .numbers": "Save it as .csv.",
    ".7z .rar .tar .tgz": "Unpack it first.",
    ".zip": "An archive inside an archive is not opened.",
    ".sbv .smi .ttml .dfxp": "Save it as .srt.",
    ".fdx": "Save it as .fountain.",
    ".tex .latex .rst .adoc .org .textile .wiki .mediawiki .ipynb .yaml .yml .eml .mbox": _AS_TEXT,
}
UNREAD = {suffix: advice for suffixes, advice in _ADVICE.items() for suffix in suffixes.split()}
"""Advice for each suffix that writers use but that no reader takes."""

UNREAD_OPENINGS = {
    # Text that was copied from a page may begin with one of the page's tags.
    "XML": r"<\?xml|<!DOCTYPE|<(?!(?i:[abipu]|br|div|em|font|span|strong)\b)[A-Za-z][^<>]*>\s*<[A-Za-z]",
    "LaTeX": r"(?:%.*\s*)*+\\(?:documentclass|begin\{)",
}
"""Markup that no reader knows, under whatever suffix."""

STRAY = frozenset(
    {".bak", ".css", ".ini", ".js", ".log", ".py", ".svg", ".swp", ".tmp", ".toml"}
    | {".gif", ".heic", ".ico", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp", ".ttf", ".woff", ".woff2"}
    | {".avi", ".flac", ".m4a", ".mkv", ".mov", ".mp3", ".mp4", ".ogg", ".opus", ".wav", ".vcf"}
    | UNREAD.keys()
)
"""In a folder or an archive, these are passed over unread."""
