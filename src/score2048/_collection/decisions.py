"""What the user has decided about some pictures, which holds for their copies too."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from score2048._games.copies import Copies, with_corrections_of_copies
from score2048._games.facts import Facts
from score2048._games.grouping import games
from score2048._games.recordings import results_in
from score2048._record.reading import Reading


class State(NamedTuple):
    """A picture as it is stored: with its own corrections, and not those of its copies."""

    reading: Reading
    removed: bool = False

    def agrees_with(self, stored: State | None) -> bool:
        """Whether the user has decided the same about both. Nothing is stored of a picture with no board."""
        return self._decided() == stored._decided() if stored else not self.reading.cells

    def _decided(self) -> tuple[object, ...]:
        return self.reading.edits, self.reading.apart, self.reading.region, self.removed


class Decisions:
    """A correction is stored with the picture that got it, so taking it back there takes it back from every copy."""

    def __init__(self) -> None:
        self._corrected: Copies[Reading] = Copies()
        self._removed: Copies[None] = Copies()
        self._removed_by_day: defaultdict[str, list[Reading]] = defaultdict(list)

    def note(self, reading: Reading, *, is_removed: bool = False) -> None:
        if reading.cells and (reading.corrections or reading.corrected_at):
            self._corrected.add(Facts.of(reading), reading)
        for result in results_in(reading) if is_removed else ():
            self._removed.add(Facts.of(result), None)
            if result.taken_at:
                self._removed_by_day[_day(result)].append(result)

    def applied_to(self, reading: Reading) -> Reading:
        copies = (copy for copy in self._about(reading) if copy.sha256 != reading.sha256)
        return self.without_removed_games(with_corrections_of_copies(reading, copies))

    def without_removed_games(self, reading: Reading) -> Reading:
        """A recording stays for the sake of its other games, but no longer gives those that were removed."""
        results = results_in(reading) if reading.timeline and self._removed.groups else []
        removed = frozenset(result.seconds for result in results if self._removed.of(Facts.of(result)))
        return replace(reading, removed_games=removed) if 0 < len(removed) < len(results) else reading

    def are_older_than(self, reading: Reading) -> bool:
        """Whether this reading's corrections are newer than any that were made, or taken back, for its position."""
        return all((copy.corrected_at or "") < (reading.corrected_at or "") for copy in self._about(reading))

    def hide(self, reading: Reading) -> bool:
        """Whether this shows nothing but removed positions, or an earlier moment of a removed game."""
        results = results_in(reading) if self._removed.groups else []
        if results and all(self._removed.of(Facts.of(result)) for result in results):
            return True
        found = games([reading, *self._removed_by_day.get(_day(reading), ())]) if results else []
        return any(0 in game.indices[: -len(game.moments[-1])] for game in found)

    def _about(self, reading: Reading) -> list[Reading]:
        return self._corrected.of(Facts.of(reading)) if reading.cells and self._corrected.groups else []


def _day(reading: Reading) -> str:
    return (reading.taken_at or "").partition("T")[0]
