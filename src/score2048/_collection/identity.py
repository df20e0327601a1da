"""How the collection recognises a picture: by its file's stamp, or else by the digest of its content."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path, PurePath

from score2048._errors import ImageError
from score2048._media.finding import Input
from score2048._media.limits import check_video_length
from score2048._media.zips import Member
from score2048._record.reading import Reading


def stamp_of(source: object) -> bytes | None:
    """Changes whenever a file does, and needs no opening of it. It is a digest, so it does not give away the name."""
    if isinstance(source, Member):
        path, place = source.archive, source.info.header_offset
    elif isinstance(source, str):
        path, place = source, None
    else:
        return None
    try:
        status = Path(path).stat()
    except (OSError, ValueError):
        return None
    facts = (os.fsencode(Path(path).absolute()), place, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return hashlib.sha256(repr(facts).encode()).digest()


def digest_of(found: Input) -> str | None:
    """A picture that never was a file is known by its pixels. None if it cannot be read: its job will say why."""
    try:
        source = found.fetch()
        if isinstance(source, bytes | bytearray | memoryview):
            return hashlib.sha256(source).hexdigest()
        if isinstance(source, str):
            return _video_digest(Path(source))
        from score2048._media.load import load

        pixels = load(source).pixels
    except (ImageError, OSError):
        return None
    return hashlib.sha256(repr(pixels.shape).encode() + pixels.tobytes()).hexdigest()


def digest_of_content(reading: Reading) -> str:
    """For a typed board, or a record that has no digest. It stays the same when the reading is corrected."""
    seen = reading.seen
    return hashlib.sha256(ascii((reading.path, seen.board, seen.score and seen.score.value)).encode()).hexdigest()


def called(name: str, pictures: Sequence[Reading]) -> list[Reading]:
    """By the sha256, by the path or the end of it, or else by the content of that file."""
    if not (parts := PurePath(name).parts):
        return []
    exact = [each for each in pictures if name == each.sha256 or PurePath(each.path or "").parts == parts]
    found = exact or [each for each in pictures if PurePath(each.path or "").parts[-len(parts) :] == parts]
    if len(found) != 1 and (digest := digest_of(Input(name))):
        return [each for each in pictures if each.sha256 == digest]
    return found


def _video_digest(path: Path) -> str:
    check_video_length(path.stat().st_size)
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
