"""Rescan folders for pictures that have arrived. File events are lost on network drives, so none are relied on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from score2048._media.finding import Input, find, is_folder
from score2048._media.kinds import Skipped
from score2048._record.reading import Reading

SETTLE_SECONDS = 0.4  # a file unchanged for this long is tried
PATIENCE_SECONDS = 5.0  # one that fails may be a stalled transfer, so it is tried again when unchanged for this long

Version = tuple[int, int, int] | str


@dataclass(slots=True)
class _Arrival:
    version: Version
    since: float
    wait: float = SETTLE_SECONDS


class Arrivals:
    """Offers each picture once, when it is wholly written. `skipped` is what the latest scan left unread."""

    def __init__(self, folders: Sequence[str], *, videos: bool = False) -> None:
        self._videos = videos
        self._folders = folders
        self._waiting: dict[Input, _Arrival] = {}
        self._done: set[Version] = set()
        self._last_reported: dict[Input, int] = {}
        self.skipped = Skipped()

    def settled(self, now: float) -> list[Input]:
        """Scan the folders. `now` is a time in seconds. Pass the reading of each input to `is_news`."""
        earlier, self._waiting, self.skipped = self._waiting, {}, Skipped()
        folders = filter(is_folder, self._folders)
        for found in (found for folder in folders for found in find(folder, self.skipped, videos=self._videos)):
            version = _version(found)
            if version not in self._done:
                known = earlier.get(found)
                self._waiting[found] = known if known and known.version == version else _Arrival(version, now)
        return [found for found, arrival in self._waiting.items() if now - arrival.since >= arrival.wait]

    def is_news(self, found: Input, reading: Reading) -> bool:
        """False for a first failure, and for a file that reads as before because it was only touched or tagged."""
        arrival = self._waiting[found]
        if reading.status == "error" and (arrival.wait < PATIENCE_SECONDS or _version(found) != arrival.version):
            arrival.wait = PATIENCE_SECONDS
            return False
        self._done.add(arrival.version)
        shown = hash((reading.message, reading.board, reading.in_game))
        is_new, self._last_reported[found] = self._last_reported.get(found) != shown, shown
        return is_new


def _version(found: Input) -> Version:
    """Changes when the file is written to, but not when it is renamed."""
    try:
        status = Path(str(found.path)).stat()
    except OSError:
        return str(found.path)
    return status.st_ino, status.st_size, status.st_mtime_ns
