"""What a file's name says about it: a picture, clutter, or something that may hold a game but is not read."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass

PICTURE_EXTENSIONS = (
    *(".png", ".apng", ".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".heic", ".heif", ".hif"),
    *(".avif", ".webp", ".gif", ".bmp", ".tif", ".tiff"),
)
ZIP_EXTENSIONS = (".zip", ".livp")
VIDEO_EXTENSIONS = (".mp4", ".m4v", ".mov", ".webm", ".mkv", ".avi", ".3gp")
SHEET_EXTENSIONS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
ANNOTATED_ENDING = ".annotated.png"

# Browsers and sync tools write under these names, and rename the file when it is whole.
_UNFINISHED_EXTENSIONS = (".part", ".partial", ".crdownload", ".download", ".tmp")
_HOUSEKEEPING_FOLDERS = ("__MACOSX", "@eaDir")
_EXTENSION = re.compile(r"\.\d?[a-z][a-z\d]{0,6}$", re.IGNORECASE)  # the end of "Screenshot at 06.35.22" is not one


@dataclass(frozen=True, slots=True)
class Kind:
    """A kind of file that is not read as a picture, and what the user can do about it."""

    noun: str
    plural: str
    advice: str

    @property
    def reason(self) -> str:
        return f"this {self.noun} cannot be read as a picture: {self.advice}"


ZIP = Kind("zip", "zips", "name a zip to read the pictures in it")
INNER_ZIP = Kind("zip inside a zip", "zips inside a zip", "unpack the outer one")
VIDEO = Kind("video", "videos", "add --recordings")
PDF = Kind("PDF", "PDFs", "export the page as a PNG")
JPEG_XL = Kind("JPEG XL picture", "JPEG XL pictures", "convert to PNG or JPEG")
OTHER_ARCHIVE = Kind("archive in another format", "archives in other formats", "unpack first")
OTHER_VIDEO = Kind("video in another format", "videos in other formats", "convert to MP4")
OTHER_PICTURE = Kind("picture in another format", "pictures in other formats", "convert to PNG or JPEG")
PLACEHOLDER = Kind("iCloud placeholder", "iCloud placeholders", "download from iCloud first")

_KINDS = {
    ZIP: ZIP_EXTENSIONS,
    VIDEO: VIDEO_EXTENSIONS,
    PDF: (".pdf",),
    JPEG_XL: (".jxl",),
    OTHER_ARCHIVE: (".tgz", ".tar", ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".tbz2", ".txz", ".7z", ".rar"),
    OTHER_VIDEO: (".ts", ".mts", ".m2ts", ".flv", ".f4v", ".wmv", ".asf", ".mpg", ".mpeg", ".ogv", ".3g2"),
    OTHER_PICTURE: (".jxr", ".jp2", ".dng", ".psd", ".tga", ".ppm", ".qoi", ".heics"),
}


class Skipped(Counter[Kind]):
    """How many files of each kind a search has left unread."""

    def line(self) -> str | None:
        parts = [
            f"{count:,} {kind.noun if count == 1 else kind.plural} ({kind.advice})" for kind, count in self.items()
        ]
        return f"Not read: {', '.join(parts)}." if parts else None


def kind_of(name: str) -> Kind | None:
    """None for a picture, and for a file that cannot hold a game."""
    name = name.lower()
    if name.endswith(".icloud"):  # iCloud leaves .IMG_1.PNG.icloud in place of a file that it has not downloaded
        original = name.removesuffix(".icloud")
        return PLACEHOLDER if is_picture_name(original) or kind_of(original) else None
    return next((kind for kind, extensions in _KINDS.items() if name.endswith(extensions)), None)


def is_picture_name(name: str) -> bool:
    return name.lower().endswith(PICTURE_EXTENSIONS)


def has_extension(name: str) -> bool:
    return _EXTENSION.search(name) is not None


def is_clutter(name: str) -> bool:
    """Whether a search leaves out a file or folder of this name, whatever it holds."""
    is_hidden = name.startswith(".") and (name.startswith("._") or kind_of(name) is not PLACEHOLDER)
    is_unwanted = name.lower().endswith((ANNOTATED_ENDING, *_UNFINISHED_EXTENSIONS))
    return is_hidden or is_unwanted or name in _HOUSEKEEPING_FOLDERS


def natural_key(name: str) -> tuple[list[str | int], str]:
    """Sorts IMG_9 before IMG_10, ignoring letter case."""
    pieces = re.split(r"(\d{1,100})", name.casefold())  # `int` refuses thousands of digits, which a zip's names allow
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)], name
