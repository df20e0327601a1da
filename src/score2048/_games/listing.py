"""From observations and decisions to readings and games. All pictures are grouped, and removed games hidden last."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from score2048._games.copies import Copies, mark_copies
from score2048._games.decisions import Decision, Join, Log, Remove, Restore, Separate, new_id
from score2048._games.facts import Facts
from score2048._games.grouping import Game, Moments, games
from score2048._games.recordings import key_of, keys_of, results_in
from score2048._games.replay import Replay
from score2048._record.reading import Reading
from score2048._record.times import instant

_NEIGHBOURS = 10  # on either side in time: a picture's game is told from no more than these


def derive(pictures: Iterable[Reading], decisions: Iterable[Decision]) -> Listing:
    """`pictures` are as they were read, each with a sha256 of its own."""
    known = {picture.sha256: picture for picture in pictures}
    replay = Replay(known.get, Log(decisions).in_force())
    return Listing(map(replay.reading_of, known.values()), replay.removed)


class Listing:
    """What the user sees. Each part is worked out when it is first asked for."""

    def __init__(self, readings: Iterable[Reading], removed: Collection[str]) -> None:
        self._all = {reading.sha256: reading for reading in readings if reading.cells}
        self._removed = removed

    @cached_property
    def readings(self) -> list[Reading]:
        return list(mark_copies(reading for reading in map(self.placed, self._all.values()) if not reading.removed))

    @cached_property
    def games(self) -> list[Game]:
        return games(self.readings)

    @cached_property
    def removed(self) -> list[Reading]:
        """A recording that is still listed is here too, if nothing else would show one of its removed games."""
        hidden = self._hidden
        shown = {hidden[key] for reading in self._all.values() if self._is_hidden(reading) for key in keys_of(reading)}
        wanted = (
            replace(reading, removed=True, in_games={key: hidden.get(key) for key in keys_of(reading)})
            for reading in self._all.values()
            if self._is_hidden(reading) or {hidden[key] for key in keys_of(reading) if key in hidden} - shown
        )
        return list(mark_copies(wanted))

    @cached_property
    def removed_games(self) -> list[Game]:
        return games(self.removed)

    def placed(self, reading: Reading) -> Reading:
        """The reading, knowing whether it is removed and which game it is in. It may be newer than this listing."""
        if not (self._removed and reading.cells):
            return reading
        if reading.sha256 not in self._all:
            hidden = Listing([*self._near(reading), reading], self._hidden)._hidden
            gone = [key for key in keys_of(reading) if key in hidden]
            is_removed = gone == keys_of(reading)
            return replace(reading, removed=is_removed, in_games={} if is_removed else dict.fromkeys(gone))
        is_removed = self._is_hidden(self._all[reading.sha256])
        names = self._hidden if is_removed else self._shown
        return replace(reading, removed=is_removed, in_games={key: names.get(key) for key in keys_of(reading)})

    def hides(self, reading: Reading) -> bool:
        """Whether any game that the reading shows is removed."""
        placed = self.placed(reading)
        return placed.removed or None in placed.in_games.values()

    def is_outdated_by(self, reading: Reading) -> bool:
        """Whether keeping this reading may hide other pictures than this listing does."""
        return reading.sha256 in self._all or self.hides(reading)

    # The decision that an action comes to, or None if it would change nothing

    def removal(self, sha256: str) -> Remove | None:
        keys = _keys_of_games_with(sha256, self._split[0])
        return Remove(pictures=keys) if keys else None

    def restoration(self, sha256: str) -> Restore | None:
        keys = _keys_of_games_with(sha256, self._split[1])
        return Restore(pictures=keys) if keys else None

    def moved_by(self, decision: Remove | Restore) -> list[str]:
        """The sha256 of each picture that the decision would hide or bring back."""
        keys = set(decision.pictures)
        after = self._hidden.keys() | keys if isinstance(decision, Remove) else self._hidden.keys() - keys
        return [
            str(sha256)
            for sha256, each in self._all.items()
            if self._is_hidden(each) != after.issuperset(keys_of(each))
        ]

    def separation(self, sha256s: Sequence[str]) -> Separate | None:
        named = set(sha256s)
        positions = ({each.sha256 for each in moment} for side in self._split for game in side for moment in game)
        with_copies = all(position <= named or position.isdisjoint(named) for position in positions)
        return Separate(new_id(), with_copies, pictures=tuple(sha256s)) if named else None

    def joining(self, sha256s: Sequence[str]) -> Join | None:
        every = (list(_keys_in(game)) for side in self._split for game in side)
        found = [keys for keys in every if not set(keys).isdisjoint(sha256s)]
        pictures = dict.fromkeys([*sha256s, *(key for keys in found for key in keys if key in self._all)])
        return Join(new_id(), pictures=tuple(pictures)) if len(found) > 1 else None

    # Hiding

    @cached_property
    def _split(self) -> tuple[list[Moments], list[Moments]]:
        """The listed games and the removed ones.

        A removed position hides its copies and all that led to it. What came later is listed: that it continues the
        game is a guess, and a wrong one must not hide a game that the user has never seen.
        """
        listed, removed = [], []
        for game in games(self._all.values()):
            is_removed = [any(key_of(each) in self._removed for each in moment) for moment in game.moments]
            cut = max((number for number, is_so in enumerate(is_removed, 1) if is_so), default=0)
            removed.append(game.moments[:cut])
            listed.append(game.moments[cut:])
        return list(filter(None, listed)), list(filter(None, removed))

    @cached_property
    def _shown(self) -> dict[str, str]:
        return _game_names(self._split[0])

    @cached_property
    def _hidden(self) -> dict[str, str]:
        return _game_names(self._split[1]) if self._removed else {}

    def _is_hidden(self, reading: Reading) -> bool:
        return all(key in self._hidden for key in keys_of(reading))

    def _near(self, reading: Reading) -> Iterator[Reading]:
        """The pictures that decide whether a new one is of a removed game: its removed copies, and its neighbours."""
        for result in results_in(reading):
            yield from (self._all[sha256] for sha256 in self._removed_copies.of(Facts.of(result))[:_NEIGHBOURS])
        if (time := instant(reading.taken_at)) is not None:
            place = bisect(self._by_time, (time, ""))
            neighbours = self._by_time[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS]
            yield from (self._all[sha256] for _, sha256 in neighbours)

    @cached_property
    def _removed_copies(self) -> Copies[str | None]:
        copies: Copies[str | None] = Copies()
        for result in (each for game in self._split[1] for moment in game for each in moment):
            copies.add(Facts.of(result), result.sha256)
        return copies

    @cached_property
    def _by_time(self) -> list[tuple[float, str]]:
        times = ((instant(reading.taken_at), str(sha256)) for sha256, reading in self._all.items())
        return sorted((time, sha256) for time, sha256 in times if time is not None)


def _keys_in(game: Moments) -> Iterator[str]:
    return (key_of(result) for moment in game for result in moment)


def _game_names(found: list[Moments]) -> dict[str, str]:
    return {key: key_of(game[-1][0]) for game in found for key in _keys_in(game)}


def _keys_of_games_with(sha256: str, found: list[Moments]) -> tuple[str, ...]:
    """Those of this picture come first."""
    wanted = (game for game in found if any(each.sha256 == sha256 for moment in game for each in moment))
    return tuple(sorted((key for game in wanted for key in _keys_in(game)), key=lambda key: not key.startswith(sha256)))
