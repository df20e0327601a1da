"""Which of the things in a folder are pictures to read, and in what order."""

from __future__ import annotations

import re
import stat
import sys
from pathlib import Path

from score2048._media.signatures import SIGNATURE_LENGTH, format_of

ANNOTATED_ENDING = ".annotated.png"

_PICTURE_ENDINGS = tuple(
    f".{ending}"
    for ending in "png apng jpg jpeg jpe jfif mpo heic heif hif avif webp gif bmp tif tiff".split()  # noqa: SIM905
)
# Browsers and sync tools write under these names and rename the file when it is whole.
_UNFINISHED_ENDINGS = (".part", ".partial", ".crdownload", ".download", ".tmp")
_HOUSEKEEPING_FOLDERS = ("__MACOSX", "@eaDir")


def natural_key(name: str) -> tuple[list[str | int], str]:
    """Sorts IMG_9 before IMG_10, ignoring letter case."""
    pieces = re.split(r"(\d+)", name.casefold())
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)], name


def is_hidden_name(name: str) -> bool:
    return name.startswith(".") or name in _HOUSEKEEPING_FOLDERS


def is_passed_over(path: Path) -> bool:
    """Whether a search of a folder leaves this out whatever it holds. A file named by the user is always read."""
    if is_hidden_name(path.name) or path.name.lower().endswith((ANNOTATED_ENDING, *_UNFINISHED_ENDINGS)):
        return True
    if sys.platform == "win32":
        return path.exists() and bool(path.stat().st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN)
    return False


def is_picture(path: Path) -> bool:
    """By name or by content: a damaged PNG is reported, and a PNG that lost its extension is read."""
    named_as_one = path.name.lower().endswith(_PICTURE_ENDINGS)
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            return False  # opening a named pipe would wait for ever
        return named_as_one or _starts_like_a_picture(path)
    except OSError:
        return named_as_one


def _starts_like_a_picture(path: Path) -> bool:
    with path.open("rb") as file:
        return format_of(file.read(SIGNATURE_LENGTH)) is not None
