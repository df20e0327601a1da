"""What OpenCV does not tell of a video file: when it was made, and whether it is whole.

MP4, Matroska and AVI files are all trees of parts, each of which states its length. A file that ends within a part has
been cut short. The duration in a header is no guide to that, because the sound can outlast the picture.
"""

from __future__ import annotations

import os
import re
from dataclasses import dataclass
from typing import IO, Literal

from score2048._media.dates import date_after

START_LENGTH = 16  # bytes that identify a video
# HEIC and AVIF pictures share MP4's container. FFmpeg is given no other format, since it would follow a playlist to
# other files.
_MP4 = re.compile(rb".{4}(ftyp(?!hei|hev|mif|msf|avi)|moov|mdat|wide|free)", re.DOTALL)
_MATROSKA = re.compile(rb"\x1a\x45\xdf\xa3")
_AVI = re.compile(rb"RIFF.{4}AVI ", re.DOTALL)
_SEGMENT, _INFO, _DATE_UTC = 0x18538067, 0x1549A966, 0x4461  # the ids of Matroska's parts


@dataclass(slots=True)
class Container:
    """`lists_frames` says that the header gives the exact number of frames, which OpenCV otherwise estimates."""

    is_cut_short: bool = False
    created: str | None = None
    lists_frames: bool = False


def starts_video(start: bytes) -> bool:
    return any(kind.match(start) for kind in (_MP4, _MATROSKA, _AVI))


def container_of(file: IO[bytes]) -> Container:
    """Reads only the headers of the parts."""
    length = file.seek(0, os.SEEK_END)
    file.seek(0)
    start = file.read(START_LENGTH)
    file.seek(0)
    return (_matroska if _MATROSKA.match(start) else _avi if _AVI.match(start) else _mp4)(file, length)


def _mp4(file: IO[bytes], length: int) -> Container:
    found = Container(lists_frames=True)
    while (start := file.tell()) + 8 <= length:
        size, kind = _number(file, 4), file.read(4)
        size = _number(file, 8) if size == 1 else size  # a size of 0 stands for the rest of the file
        if size < 8 or start + size > length:
            # Phones append data of their own, which is no part at all.
            found.is_cut_short = size >= 8 and kind in (b"moov", b"moof", b"mdat")
            break
        if kind == b"mvhd":
            version = _number(file, 4) >> 24
            found.created = date_after(1904, _number(file, 8 if version else 4))
        elif kind == b"mvex":  # the frames come in fragments, each with a list of its own
            found.lists_frames = False
        if kind != b"moov":
            file.seek(start + size)
    return found


def _matroska(file: IO[bytes], length: int) -> Container:
    """A live recording leaves the size of some parts unknown. Those are entered, to reach parts that have a size."""
    found, end = Container(), length
    while file.tell() < end:
        kind, _ = _ebml_number(file)
        marked_size, marker = _ebml_number(file)
        size, start = marked_size - marker, file.tell()
        is_open = size == marker - 1
        if not kind or not marker or (not is_open and start + size > length):
            found.is_cut_short = True
            if kind != _SEGMENT:
                break
        elif kind == _SEGMENT and not is_open:
            end = start + size
        elif kind == _DATE_UTC:
            found.created = date_after(2001, int.from_bytes(file.read(min(size, 8)), signed=True) / 1e9)
        if not is_open and kind not in (_SEGMENT, _INFO):
            file.seek(start + size)
    return found


def _avi(file: IO[bytes], length: int) -> Container:
    """The lists are entered, because a recorder that is stopped or writes to a pipe never fills in their sizes."""
    while (start := file.tell()) + 8 <= length:
        kind, size = file.read(4), _number(file, 4, "little")
        is_list = kind in (b"RIFF", b"LIST")
        if start + 8 + size > length and not (is_list and size == 0xFFFFFFFF):
            return Container(is_cut_short=is_list or kind[:2].isdigit())  # a frame is named by its stream's number
        if not any(kind):  # padding
            break
        file.seek(start + 12 if is_list else start + 8 + size + size % 2)
    return Container()


def _number(file: IO[bytes], length: int, order: Literal["big", "little"] = "big") -> int:
    return int.from_bytes(file.read(length), order)


def _ebml_number(file: IO[bytes]) -> tuple[int, int]:
    """The number, and the leading bit in it that marks its length. Both are 0 if there is no whole number."""
    first = file.read(1)
    length = 9 - int.from_bytes(first).bit_length()
    data = first + file.read(length - 1)
    return (int.from_bytes(data), 1 << 7 * length) if len(data) == length <= 8 else (0, 0)
