"""The files that a cell names, by their paths or by links."""

from __future__ import annotations

import re
from urllib.parse import unquote

from score2048._media.kinds import is_picture_name, kind_of

# Windows would fetch \\host\share as if it were a file. One letter before a colon is a drive, not a scheme.
_LINK = re.compile(r"[a-z][a-z\d+.-]+://|www\.|[\\/]{2}", re.IGNORECASE)
_HYPERLINK_FORMULA = re.compile(r'=\s*HYPERLINK\(\s*"([^"]*)"', re.IGNORECASE)
# A file's name may hold a comma too, so one divides only before a link or after an extension.
_BETWEEN = re.compile(r"\n|[\s,;|](?=https?://)|(?:(?<=\.[a-z]\w\w)|(?<=\.[a-z]\w{3})) ?[,;|]", re.IGNORECASE)


def references_in(text: str, hyperlink: str = "") -> tuple[str, ...]:
    """A hyperlink counts unless the text names another file, since a cell that is typed over keeps its hyperlink."""
    is_other_formula = hyperlink.startswith("=") and not _HYPERLINK_FORMULA.match(hyperlink)
    linked, written = () if is_other_formula else _split(hyperlink), _split(text)
    target = parts_of(linked[0]) if linked else ()
    named = (parts_of(each) for each in written if names_file(each))
    return linked if linked and all(target[-len(parts) :] == parts for parts in named) else written


def is_link(reference: str) -> bool:
    return bool(_LINK.match(reference))


def is_relative(reference: str) -> bool:
    """On any system, since the sheet may have been made on another."""
    return not is_link(reference) and not re.match(r"[/\\~]|[A-Za-z]:[/\\]", reference)


def parts_of(reference: str) -> tuple[str, ...]:
    """The folders and the file's name. The sheet may have been made on Windows."""
    path = unquote(reference.partition("?")[0]) if is_link(reference) else reference
    return tuple(part for part in re.split(r"[/\\]", path) if part not in ("", "."))


def name_in(reference: str) -> str:
    return "".join(parts_of(reference)[-1:])


def names_file(reference: str) -> bool:
    name = name_in(reference)
    return is_picture_name(name) or kind_of(name) is not None


def _split(text: str) -> tuple[str, ...]:
    if formula := _HYPERLINK_FORMULA.match(text):
        return (formula[1],)
    return tuple(dict.fromkeys(filter(None, (piece.strip().strip(',;|"') for piece in _BETWEEN.split(text)))))
