"""Make users' text, such as file names, safe to show and to save."""

from __future__ import annotations

import re
import unicodedata

# Control characters, line separators, marks that reorder text, and the surrogates that stand for undecodable bytes.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_ESCAPED_BYTES = range(0xDC80, 0xDD00)
_FORMULA_STARTS = ("=", "+", "-", "@")


def printable(text: str) -> str:
    """The text on one line, with whatever a terminal would obey or UTF-8 cannot hold spelled out as an escape."""
    return _UNPRINTABLE.sub(_spell_out, text)


def spreadsheet_text(text: str) -> str:
    """The printable text, after an apostrophe if a spreadsheet would take it for a formula."""
    text = printable(text)
    return "'" + text if _is_formula(text) else text


def from_spreadsheet_text(text: str) -> str:
    return text[1:] if text.startswith("'") and _is_formula(text[1:]) else text


def _is_formula(text: str) -> bool:
    # Spreadsheets skip leading spaces, and some take the full-width signs for the plain ones.
    return unicodedata.normalize("NFKC", text).lstrip().startswith(_FORMULA_STARTS)


def _spell_out(match: re.Match[str]) -> str:
    code = ord(match[0])
    return f"\\x{code & 0xFF:02x}" if code in _ESCAPED_BYTES else ascii(match[0])[1:-1]
