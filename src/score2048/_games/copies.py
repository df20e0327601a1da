"""Tell when two pictures show the same position of one game, by what was read and not by their pixels."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from score2048._games.facts import Facts, FlatBoard
from score2048._record.reading import Reading

Item = TypeVar("Item")

_OPENING_SUM = 32  # the tiles add up to less in about the first dozen moves, when many games pass the same positions
_COMMON_SUM, _COMMON_CELLS = 128, 9  # below this sum, or on a board this small, two games still meet now and then
_RETAKE_SECONDS = 60  # too short to play another game to the same position
_SHORT_SUM, _DAY_SECONDS = 1024, 86_400  # one way of playing ends a few short games on the very same board
_COMPARED = 32  # of the positions with one key, or the pictures of one position; this keeps the work linear


@dataclass(slots=True)
class _CopySet(Generic[Item]):
    items: list[Item] = field(default_factory=list)
    facts: list[Facts] = field(default_factory=list)
    boards: list[FlatBoard] = field(default_factory=list)
    scores: frozenset[int] = frozenset()

    def takes(self, facts: Facts) -> bool:
        """Scores may differ only if a smaller picture has one that its board cannot give."""
        first, same_score = self.facts[0], bool(self.scores & facts.scores)
        misread = None
        if self.scores and facts.scores and not same_score:
            misread, original = (first, facts) if first.width < facts.width else (facts, first)
            if not misread.is_smaller_than(original.width):
                return False
        return (
            facts.apart == first.apart
            and any(_agree(mine, its, same_score=same_score) for mine in self.boards for its in facts.boards)
            and not any(_met_by_chance(each, facts) for each in self.facts)
            and (misread is None or misread.has_stray_score())
        )


class Copies(Generic[Item]):
    """Sorts items into positions as they come. A guess is overlooked only in the later of two pictures."""

    def __init__(self) -> None:
        self.groups: list[list[Item]] = []
        self._index: defaultdict[Hashable, list[_CopySet[Item]]] = defaultdict(list)

    def of(self, facts: Facts) -> list[Item]:
        """The items that show this position."""
        position = self._find(facts)
        return position.items if position else []

    def add(self, facts: Facts, item: Item) -> list[Item]:
        """Returns the items that show this position, with the new one last."""
        position = self._find(facts)
        if position is None:
            position = _CopySet()
            self.groups.append(position.items)
        position.items.append(item)
        if facts.frame:
            self._index[facts.frame] = [position]
        for tiles in facts.boards:
            if tiles not in position.boards and len(position.boards) < _COMPARED:
                position.boards.append(tiles)
                for key in (tiles.values, *_lines(tiles)):
                    self._index[key].append(position)
        for score in facts.scores - position.scores:
            self._index[score].append(position)
        position.scores |= facts.scores
        if len(position.facts) < _COMPARED:
            position.facts.append(facts)
        return position.items

    def _find(self, facts: Facts) -> _CopySet[Item] | None:
        if same_file := self._index.get(facts.frame):
            return same_file[0]
        return next((position for position in self._candidates(facts) if position.takes(facts)), None)

    def _candidates(self, facts: Facts) -> Iterator[_CopySet[Item]]:
        """A board with guesses is looked up by its score, and by the rarest row or column that has none."""
        for tiles in facts.boards:
            found = [self._index.get(tiles.values, [])]
            if tiles.guessed or len(found[0]) > _COMPARED:
                found += [self._index.get(score, []) for score in facts.scores]
            if tiles.guessed:
                found.append(min(filter(None, map(self._index.get, _lines(tiles))), key=len, default=[]))
            for positions in found:
                yield from positions[-_COMPARED:]


class CopyMarker:
    """Sets `duplicate_of` in a stream of readings."""

    def __init__(self) -> None:
        self._paths: Copies[str] = Copies()

    def mark(self, reading: Reading) -> Reading:
        """Only a trusted reading is named as the first of its position."""
        earlier = None
        if reading.status == "ok" and reading.path:
            paths = self._paths.add(Facts.of(reading), reading.path)
            earlier = paths[0] if len(paths) > 1 else None
        elif reading.cells:
            earlier = next(iter(self._paths.of(Facts.of(reading))), None)
        return reading if earlier == reading.duplicate_of else replace(reading, duplicate_of=earlier)


def mark_copies(readings: Iterable[Reading]) -> Iterator[Reading]:
    return map(CopyMarker().mark, readings)


def same_boards(readings: Iterable[Reading]) -> list[list[int]]:
    """The indices of each set of two or more readings that show one board, whatever their scores, dates and looks."""
    copies: Copies[int] = Copies()
    for index, reading in sorted(enumerate(readings), key=lambda each: each[1].status != "ok"):
        if reading.cells:
            facts = Facts.of(reading)
            copies.add(Facts(facts.boards, frame=facts.frame), index)
    return sorted(sorted(group) for group in copies.groups if len(group) > 1)


def _lines(tiles: FlatBoard) -> Sequence[Hashable]:
    """A key for each row and column that has no guess."""
    columns, values, guessed = tiles
    lines = [(start, values[start : start + columns]) for start in range(0, len(values), columns)]
    lines += [(~column, values[column::columns]) for column in range(columns)]
    if not guessed:
        return lines
    skipped = {key for place in guessed for key in (place - place % columns, ~(place % columns))}
    return [line for line in lines if line[0] not in skipped]


def _agree(first: FlatBoard, second: FlatBoard, *, same_score: bool) -> bool:
    """No cell that both are sure of differs, and enough is left to know the position by."""
    if (first.columns, len(first.values)) != (second.columns, len(second.values)):
        return False
    shared = []
    for place, (one, other) in enumerate(zip(first.values, second.values, strict=True)):
        if one is not None and one == other:
            shared.append(one)
        elif place not in first.guessed and place not in second.guessed:
            return False
    return sum(shared) >= _OPENING_SUM and len(shared) >= len(first.values) * (1 / 2 if same_score else 3 / 4)


def _met_by_chance(one: Facts, other: Facts) -> bool:
    """Whether anything shows two pictures of one position to be of two games. The rarer it is, the more it takes.

    A forwarded copy may be dated later than its original, or be misread, but then it is smaller too.
    """
    tiles = other.boards[0].values
    total, apart = sum(filter(None, tiles)), 0 if one.time is None or other.time is None else abs(one.time - other.time)
    bests_differ = bool(one.best and other.best and one.best != other.best)
    if total >= _COMMON_SUM and len(tiles) > _COMMON_CELLS:
        if bests_differ and one.has_span_of(other) is not False:
            return not 0 < apart <= _RETAKE_SECONDS  # some apps update the best score late
        return total < _SHORT_SUM and apart > _DAY_SECONDS and bool(one.has_span_of(other))
    if one.has_colour_of(other) is False or bests_differ:
        return True
    return apart > _RETAKE_SECONDS and not (one.has_span_of(other) is False and one.scores & other.scores)
