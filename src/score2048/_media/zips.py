"""The pictures inside a zip, read without unpacking it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from score2048._errors import ImageError
from score2048._media.contents import reason_for
from score2048._media.kinds import (
    INNER_ZIP,
    VIDEO,
    ZIP,
    Skipped,
    is_clutter,
    is_picture_name,
    kind_of,
    natural_key,
)
from score2048._media.limits import check_length

_ENCRYPTED = 0x1  # the flag's bit in a member's header
_MEMBER_START = b"PK\3\4"
# Old Windows tools separate folders with a backslash. In Shift-JIS, GBK and Big5, the same byte also ends a character.
_SEPARATOR = re.compile(r"/|(?<![^\x00-\x7f])\\")


@dataclass(frozen=True, slots=True)
class Member:
    """A picture in a zip on disk, which any process can read."""

    archive: str
    info: ZipInfo

    def read(self) -> bytes:
        return read_member(self._zip(), self.info)

    def read_beside(self, name: str, limit: int) -> bytes | None:
        """Another member in the same folder, as `small_member` gives it."""
        folder, slash, _ = self.info.filename.rpartition("/")
        with suppress(ImageError):
            return small_member(self._zip(), folder + slash + name, limit)
        return None

    def _zip(self) -> ZipFile:
        with _failing_as("the zip is damaged"):
            return _opened(self.archive, Path(self.archive).stat().st_mtime_ns)


def small_member(archive: ZipFile, name: str, limit: int) -> bytes | None:
    """None if it is missing, damaged or longer than `limit` bytes."""
    with suppress(KeyError, ImageError):
        if (info := archive.getinfo(name)).file_size <= limit:
            return read_member(archive, info)
    return None


def open_zip(file: str | IO[bytes]) -> ZipFile:
    """Raises ImageError with a one-line reason."""
    with _failing_as("the zip is truncated or damaged"):
        try:
            archive = ZipFile(file, metadata_encoding="utf-8")  # macOS writes UTF-8 names without marking them so
        except UnicodeDecodeError:
            archive = ZipFile(file)
        if _lists_another_zip(archive):
            archive.close()
            raise BadZipFile
        return archive


def pictures_in(archive: ZipFile, skipped: Skipped, *, videos: bool = False) -> list[ZipInfo]:
    """The members that a search would find if they were in a folder, in the same order."""
    pictures = []
    for info in archive.infolist():
        parts = _parts(info)
        if not parts or info.filename.endswith("/") or any(map(is_clutter, parts)):
            continue
        kind = kind_of(parts[-1])
        if is_picture_name(parts[-1]) or (videos and kind is VIDEO):
            pictures.append(info)
        elif kind:
            skipped[INNER_ZIP if kind is ZIP else kind] += 1
    return sorted(pictures, key=lambda info: [natural_key(part) for part in _parts(info)])


def read_member(archive: ZipFile, info: ZipInfo) -> bytes:
    """Raises ImageError with a one-line reason. No more is inflated than the header declares."""
    if info.flag_bits & _ENCRYPTED:
        raise ImageError("encrypted: unpack the zip with its password first")
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # for the others, zipfile does not bound what it inflates
        raise ImageError("compressed by a method other than Deflate: unpack the zip first")
    check_length(info.file_size)
    with _failing_as("this part of the zip is damaged"), archive.open(info) as member:
        return member.read(info.file_size)


def close_zips() -> None:
    """Let go of the zips that `Member.read` keeps open."""
    _opened.cache_clear()


@lru_cache(maxsize=16)  # the sidecars of one zip's pictures may be in several others
def _opened(path: str, modified: int) -> ZipFile:
    """Opening a zip reads its whole list of members, which must not happen again for each of them."""
    return open_zip(path)


def _lists_another_zip(archive: ZipFile) -> bool:
    """zipfile takes the last list of members that it finds. In a truncated zip, that can be the list of a zip inside.

    Such a list lacks the member with which the file begins.
    """
    if archive.fp is None or any(info.header_offset == 0 for info in archive.infolist()):
        return False
    archive.fp.seek(0)
    return archive.fp.read(len(_MEMBER_START)) == _MEMBER_START


def _parts(info: ZipInfo) -> list[str]:
    return [part for part in _SEPARATOR.split(info.orig_filename) if part not in ("", ".", "..")]


@contextmanager
def _failing_as(damaged: str) -> Iterator[None]:
    try:
        yield
    except ImageError:
        raise
    except (FileNotFoundError, NotADirectoryError, PermissionError) as error:
        raise ImageError(reason_for(error)) from error
    except Exception as error:  # damage surfaces as BadZipFile, zlib.error, EOFError, OSError, ValueError and more
        raise ImageError(damaged) from error
