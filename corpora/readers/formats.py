"""What each suffix means. A file with any other is plain text."""

DOCUMENTS = {
    **dict.fromkeys((".md", ".markdown"), ("markdown", "Markdown file")),
    **dict.fromkeys((".html", ".htm", ".xhtml"), ("html", "HTML file")),
    ".docx": ("docx", "Word document"),
    ".epub": ("epub", "EPUB book"),
    ".pdf": ("pdf", "PDF file"),
}
"""The module here whose `read` takes it, and what it is called."""

TABLES = frozenset({".csv", ".tsv", ".jsonl", ".ndjson"})

UNREAD = {
    **dict.fromkeys((".doc", ".odt", ".pages", ".rtf"), "Save it as .docx or plain text."),
    **dict.fromkeys((".ods", ".xls", ".xlsx"), "Save it as .csv."),
    **dict.fromkeys((".7z", ".bz2", ".tar", ".tgz", ".xz", ".zip"), "Unpack it first."),
}
"""Formats that writers have but that are not read, and what to do."""

STRAY = (
    TABLES
    | UNREAD.keys()
    | {".bak", ".css", ".ini", ".js", ".json", ".log", ".py", ".svg", ".swp", ".tmp", ".toml", ".xml"}
    | {".yaml", ".yml", ".gif", ".heic", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
    | {".avi", ".flac", ".m4a", ".mkv", ".mov", ".mp3", ".mp4", ".wav"}
)
"""In a folder, these are passed over unread."""
