"""The inputs of a command: those that its paths hold now, and those that arrive in its folders."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterable, Iterator

from score2048._games.copies import CopyMarker
from score2048._media.finding import Input, find, in_memory, is_folder
from score2048._media.kinds import Skipped
from score2048._media.takeout import holds_sidecars
from score2048._media.watching import Arrivals
from score2048._media.zips import Member
from score2048._record.reading import Reading

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

_RESCAN_SECONDS = 0.25
_REST_PER_SCAN = 4  # a large folder is scanned for at most a fifth of the time


class Search:
    """Of the paths with no `inputs`, those in `only_dates` hold the sidecars of an export, and the rest are `empty`.

    The path - is standard input.
    """

    def __init__(self, paths: Paths, *, recordings: bool = False) -> None:
        paths, self.skipped = _listed(paths), Skipped()
        found = [(path, self._inputs_in(path, recordings)) for path in paths]
        self.inputs = [each for _, inside in found for each in inside]
        self.only_dates = [path for path, inside in found if not inside and holds_sidecars(path)]
        self.empty = [path for path, inside in found if not inside and path not in self.only_dates]
        self.looked_inside = any(map(is_folder, paths)) or any(isinstance(each.source, Member) for each in self.inputs)

    def _inputs_in(self, path: str, recordings: bool) -> list[Input]:
        if path == "-":
            return [in_memory(sys.stdin.buffer, path)]
        return list(find(path, self.skipped, videos=recordings))


class Watch:
    """The pictures that arrive in folders, each once it is wholly written."""

    def __init__(self, folders: Paths, *, recordings: bool = False) -> None:
        self._arrivals = Arrivals(_listed(folders), videos=recordings)
        self._copies = CopyMarker()  # a copy may arrive long after its original
        self._told = Skipped()

    def rounds(self) -> Iterator[list[Input]]:
        """For each scan, without end, the files that have arrived whole since the last."""
        while True:
            start = time.monotonic()
            settled = self._arrivals.settled(start)
            rest = max(_RESCAN_SECONDS, _REST_PER_SCAN * (time.monotonic() - start))
            yield settled
            time.sleep(rest)

    def if_new(self, found: Input, reading: Reading) -> Reading | None:
        """Give it each reading. None is a file that may be unfinished and will come again, or was only touched."""
        return self._copies.mark(reading) if self._arrivals.is_news(found, reading) else None

    def newly_skipped(self) -> str | None:
        """A line about the files that are not read, if there are more of them than before."""
        told, self._told = self._told, self._arrivals.skipped
        return self._told.line() if self._told - told else None


def _listed(paths: Paths) -> list[str]:
    return [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
