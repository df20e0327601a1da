"""Run a batch through a collection: pictures that it holds are not read again, and the others are added to it."""

from __future__ import annotations

import hashlib
import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from score2048._batch import pool
from score2048._batch.job import Job, Result
from score2048._collection.store import Store
from score2048._errors import ImageError
from score2048._media.dates import date_in_name
from score2048._media.finding import Input
from score2048._media.limits import check_video_length
from score2048._media.zips import Member


@dataclass(frozen=True, slots=True)
class _Identity:
    """`stamp` is as for `_stamp`. A file that was `recognised` by its stamp brings nothing new to write."""

    sha256: str | None
    stamp: bytes | None
    recognised: bool
    ocr: str


def run_remembering(store: Store, jobs: Iterable[Job], workers: int | None) -> Generator[Result, None, None]:
    """Each result is committed before it is yielded."""
    in_flight: deque[_Identity] = deque()
    first_paths: dict[str | None, str | None] = {}  # of identical files, the collection names the first

    def looked_up() -> Iterator[Job]:
        for job in jobs:
            stamp = _stamp(job.input)
            stamped = store.digest_of(stamp) if stamp else None
            sha256 = stamped or _digest(job.input)
            known = _recalled(store, sha256, job.input.path, job.settings.ocr) if sha256 else None
            in_flight.append(_Identity(sha256, stamp, recognised=bool(stamped and known), ocr=job.settings.ocr))
            yield replace(job, known=known)

    with closing(pool.run(looked_up(), workers)) as results:
        for result in results:
            identity, reading = in_flight.popleft(), result.reading
            sha256 = reading.sha256 or identity.sha256
            first_path = first_paths.setdefault(sha256, reading.path)
            if identity.recognised or reading.status == "error":
                yield result
            else:
                kept = store.add(
                    replace(reading, sha256=sha256, path=first_path), result.preview, identity.ocr, identity.stamp
                )
                yield replace(result, reading=replace(kept, path=reading.path))


def _recalled(store: Store, sha256: str, path: str | None, ocr: str) -> Result | None:
    reading = store.get(sha256) if store.is_up_to_date(sha256, ocr) else None
    if reading is None:
        return None
    return Result(replace(reading, path=path, taken_at=reading.taken_at or date_in_name(path)), store.preview(sha256))


def _stamp(found: Input) -> bytes | None:
    """Changes whenever a file does, and needs no opening of it. It is a digest, so it does not give away the name."""
    if isinstance(found.source, Member):
        path, place = found.source.archive, found.source.info.header_offset
    elif isinstance(found.source, str):
        path, place = found.source, None
    else:
        return None
    try:
        status = Path(path).stat()
    except (OSError, ValueError):
        return None
    facts = (os.fsencode(Path(path).absolute()), place, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return hashlib.sha256(repr(facts).encode()).digest()


def _digest(found: Input) -> str | None:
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


def _video_digest(path: Path) -> str:
    check_video_length(path.stat().st_size)
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
