"""Read what is in some folders, then each picture that arrives: once, and only when it is wholly written."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from score2048._batch.job import Result
from score2048._errors import Score2048Error
from score2048._media.finding import Input, find

SETTLE_SECONDS = 0.4  # a file unchanged for this long is tried
PATIENCE_SECONDS = 5.0  # one that fails may be a stalled transfer, so its error waits until it has been still this long
_TICK_MILLISECONDS = 200

Reader = Callable[[Sequence[Input]], Generator[Result, None, None]]
Version = tuple[int, int, int] | str


@dataclass(slots=True)
class _Arrival:
    version: Version
    since: float
    failure: Result | None = None


class Round(NamedTuple):
    """What one look at the folders finds: how many pictures are to be read, and the results that are final."""

    pictures: int
    results: Generator[Result, None, None]


class Arrivals:
    """Remembers what has been reported, and what is waiting to settle."""

    def __init__(self, paths: Sequence[str], read: Reader) -> None:
        self._paths = paths
        self._read = read
        self._waiting: dict[Input, _Arrival] = {}
        self._done: set[Version] = set()
        self._last_reported: dict[Input, int] = {}

    @property
    def any_waiting(self) -> bool:
        return bool(self._waiting)

    def look(self, now: float) -> Round:
        """`now` is a time in seconds."""
        self._scan(now)
        settled = [
            found
            for found, arrival in self._waiting.items()
            if arrival.failure is None and now - arrival.since >= SETTLE_SECONDS
        ]
        return Round(len(settled), self._results(settled, now))

    def _results(self, settled: Sequence[Input], now: float) -> Generator[Result, None, None]:
        with closing(self._read(settled)) as results:
            for found, result in zip(settled, results, strict=True):
                if result.reading.status == "error":
                    self._waiting[found].failure = result
                else:
                    yield from self._report(found, result)
        for found, arrival in list(self._waiting.items()):
            if arrival.failure and now - arrival.since >= PATIENCE_SECONDS and _version(found) == arrival.version:
                yield from self._report(found, arrival.failure)

    def _scan(self, now: float) -> None:
        earlier, self._waiting = self._waiting, {}
        for found in (found for path in self._paths for found in find(path)):
            version = _version(found)
            if version not in self._done:
                known = earlier.get(found)
                self._waiting[found] = known if known and known.version == version else _Arrival(version, now)

    def _report(self, found: Input, result: Result) -> Iterator[Result]:
        """A file that was touched, or had metadata added, reads as before and is not reported again."""
        self._done.add(self._waiting.pop(found).version)
        fingerprint = hash(repr(result.reading))
        if self._last_reported.get(found) != fingerprint:
            self._last_reported[found] = fingerprint
            yield result


def watch(paths: Sequence[str], read: Reader) -> Generator[Round, None, None]:
    """Rounds without end. Take all the results of one before asking for the next."""
    arrivals = Arrivals(paths, read)
    for tick, changed in enumerate(_changes(paths)):
        # The first look comes after the watching has begun, so nothing can slip in between.
        if tick == 0 or changed or arrivals.any_waiting:
            yield arrivals.look(time.monotonic())


def _changes(folders: Sequence[str]) -> Iterator[bool]:
    """Several times a second, whether anything has changed."""
    import watchfiles

    try:
        for changes in watchfiles.watch(
            *folders,
            watch_filter=None,
            debounce=_TICK_MILLISECONDS,
            rust_timeout=_TICK_MILLISECONDS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            yield bool(changes)
    except (OSError, RuntimeError) as error:
        raise Score2048Error(f"cannot watch for new files: {error}") from error


def _version(found: Input) -> Version:
    """Changes when the file is written to, but not when it is renamed."""
    try:
        status = Path(str(found.path)).stat()
    except OSError:
        return str(found.path)
    return status.st_ino, status.st_size, status.st_mtime_ns
