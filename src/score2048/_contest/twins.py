"""Which entries show the same board as another."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from math import inf

from score2048._contest.sheet import Claim
from score2048._games.copies import same_boards
from score2048._record.observation import Board
from score2048._record.reading import Reading

_MOST_TWINS = 10  # for one entry; this keeps the work linear when everybody sends one picture
_OPENING_SUM = 32  # the tiles add up to less in about the first dozen moves, when many games pass the same positions


def twins_of(
    claims: Sequence[Claim], judged: Sequence[Reading], files: Sequence[Sequence[Reading]]
) -> list[list[Claim]]:
    """For each claim, the others with its board. `judged` has its game, and `files` all that it came with.

    A person's own copy counts only if its screen shows a lower score. A rejected entry casts no doubt on other people.
    """
    twins: list[set[int]] = [set() for _ in claims]
    copies = same_boards(judged)
    for group in (*copies, *_passed_through(judged, files)):
        people = {claims[index].person: index for index in group if claims[index].decision != "reject"}
        for index in group:
            twins[index].update(islice((people[each] for each in people if each != claims[index].person), _MOST_TWINS))
    for index, other in (pair for group in copies for pair in _raised(group, claims, judged)):
        twins[index].add(other)
    return [[claims[other] for other in sorted(others)[:_MOST_TWINS]] for others in twins]


def _raised(group: list[int], claims: Sequence[Claim], judged: Sequence[Reading]) -> Iterator[tuple[int, int]]:
    """Each entry whose score is above what the same person's copy of its board shows, and that copy."""
    shown = [(score.value + score.step, index) for index in group if (score := judged[index].shown.score)]
    lowest = {claims[index].person: (limit, index) for limit, index in sorted(shown, reverse=True)}
    for index in group:
        score = judged[index].shown.score or judged[index].claim
        limit, other = lowest.get(claims[index].person, (inf, index))
        if score and score.value - score.step // 2 >= limit:
            yield index, other


def _passed_through(judged: Sequence[Reading], files: Sequence[Sequence[Reading]]) -> Iterator[list[int]]:
    """An entry, and those whose recordings or other files show its board.

    Two recordings are not compared position by position, since among thousands, some meet by chance.
    """
    holders: defaultdict[Board | None, set[int]] = defaultdict(set)
    for index, readings in enumerate(files):
        for reading in readings:
            for board in (reading.board, *(position.board for position in reading.timeline or ())):
                holders[board].add(index)
    for index, reading in enumerate(judged):
        if reading.status == "ok" and sum(cell.value or 0 for cell in reading.cells) >= _OPENING_SUM:
            yield [index, *sorted(holders.pop(reading.board, set()) - {index})]
