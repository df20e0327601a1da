"""Lay the user's decisions over pictures as they were read. This is the only place where that is done."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import reduce
from itertools import count
from typing import NamedTuple

from score2048._games.copies import Copies
from score2048._games.decisions import Correct, Join, Reframe, Remove, Restore, Separate, Step
from score2048._games.facts import Facts
from score2048._record.corrections import Edits
from score2048._record.observation import Box, Observation
from score2048._record.reading import Reading


class _Change(NamedTuple):
    order: int
    edits: Edits
    at: str | None


class Replay:
    """It asks `picture_of` only for the pictures that the steps name, so one reading costs little in a large set."""

    def __init__(self, picture_of: Callable[[str], Reading | None], steps: Iterable[Step]) -> None:
        self.removed: set[str] = set()
        self._picture_of = picture_of
        self._order = count()
        self._changes: defaultdict[str | None, list[_Change]] = defaultdict(list)
        self._frames: dict[str | None, Observation] = {}
        self._apart: dict[str | None, Separate] = {}
        self._joined: dict[str | None, str] = {}
        self._decided: Copies[tuple[str | None, Box | None]] = Copies()
        for step in steps:
            self.apply(step)

    def apply(self, step: Step) -> None:
        if isinstance(step, Remove):
            self.removed.update(step.pictures)
        elif isinstance(step, Restore):
            self.removed.difference_update(step.pictures)
        else:
            pictures = list(filter(None, map(self._picture_of, step.pictures)))
            if isinstance(step, Join) and len({self.reading_of(picture).apart for picture in pictures}) > 1:
                self.apply(Separate(step.label, with_copies=True, pictures=step.pictures))  # so they are apart no more
            for picture in pictures:
                self._note(step, picture)

    def reading_of(self, picture: Reading) -> Reading:
        """The picture with what was decided about it and about its copies."""
        own = self._with_own_decisions(picture)
        if not (own.cells and self._decided.groups):
            return own
        decided = dict.fromkeys(self._decided.of(_facts(own)))
        copies = [sha256 for sha256, region in decided if self._is_current(sha256, region)]
        separations = filter(None, map(self._apart.get, copies))
        usual = next((each.label for each in separations if each.with_copies), None)

        def label_of(sha256: str | None) -> str | None:
            return self._apart[sha256].label if sha256 in self._apart else usual

        label = label_of(own.sha256)
        sharing = {own.sha256, *(sha256 for sha256 in copies if label_of(sha256) == label)}
        if sharing == {own.sha256} and label == own.apart:
            return own
        return self._corrected(replace(own, edits=picture.edits, apart=label), sharing)

    def _note(self, step: Correct | Reframe | Separate | Join, picture: Reading) -> None:
        sha256, changes = picture.sha256, self._changes[picture.sha256]
        match step:
            case Correct():
                changes.append(_Change(next(self._order), step.edits, step.at))
            case Reframe():
                if not step.seen.has_grid_of(self._frames.get(sha256, picture.seen)):  # the tiles were another board's
                    changes[:] = [change._replace(edits=Edits(score=change.edits.score)) for change in changes]
                changes.append(_Change(next(self._order), Edits(), step.at))
                self._frames[sha256] = step.seen
            case Separate():
                self._apart[sha256] = step
            case Join():
                self._joined[sha256] = step.label
        if (reading := self.reading_of(picture)).cells:
            self._decided.add(_facts(reading), (sha256, reading.region))

    def _with_own_decisions(self, picture: Reading) -> Reading:
        if (sha256 := picture.sha256) not in self._changes:
            return picture
        apart = self._apart[sha256].label if sha256 in self._apart else None
        seen = self._frames.get(sha256, picture.seen)
        return self._corrected(replace(picture, seen=seen, apart=apart, joined=self._joined.get(sha256)), [sha256])

    def _corrected(self, reading: Reading, by: Iterable[str | None]) -> Reading:
        changes = sorted(change for sha256 in by for change in self._changes.get(sha256, ()))
        edits = reduce(Edits.then, (change.edits for change in changes), Edits())
        newest = max((change.at for change in changes if change.at), default=None)
        return replace(reading.edited(edits) if reading.seen.cells or edits.board else reading, corrected_at=newest)

    def _is_current(self, sha256: str | None, region: Box | None) -> bool:
        """Once it is framed, a picture is no longer a copy of what it showed before."""
        return sha256 not in self._frames or self._frames[sha256].region == region


def _facts(reading: Reading) -> Facts:
    return replace(Facts.of(reading), apart=None, frame=(f"{reading.sha256} {reading.region}", reading.seconds))
