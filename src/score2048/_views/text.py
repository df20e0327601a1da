"""Making users' text safe to show, and writing figures the same way everywhere."""

from __future__ import annotations

import re

# Control characters, line separators, marks that reorder text, and the surrogates that stand for undecodable bytes.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_ESCAPED_BYTES = range(0xDC80, 0xDD00)


def printable(text: str) -> str:
    """The text on one line, with whatever a terminal would obey or UTF-8 cannot hold spelled out as an escape."""
    return _UNPRINTABLE.sub(_spell_out, text)


def _spell_out(match: re.Match[str]) -> str:
    code = ord(match[0])
    return f"\\x{code & 0xFF:02x}" if code in _ESCAPED_BYTES else ascii(match[0])[1:-1]


def figure(number: float, *, signed: bool = False) -> str:
    """20,180 for an int and 20,340.4 for a float."""
    sign = "+" if signed and number else ""
    return f"{number:{sign},}" if isinstance(number, int) else f"{number:{sign}z,.1f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
