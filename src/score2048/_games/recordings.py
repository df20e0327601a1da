"""The games in a recording."""

from __future__ import annotations

from dataclasses import replace

from score2048._record.corrections import Edits
from score2048._record.observation import Cell, Observation, Position, ShownScore, board_of
from score2048._record.reading import Reading
from score2048._record.remarks import clock
from score2048._scoring.moves import same_shape, tile_sum


def results_in(reading: Reading) -> list[Reading]:
    """A Reading for the last position of each game that this input shows, unless that game was removed.

    The input's last game is given by `reading` itself.
    """
    if not reading.cells:
        return []
    ends = list({position.game: position for position in reading.timeline or ()}.values())
    if ends and not _is_new_game(ends[-1], reading):
        ends.pop()
    results = [*(_reading_of(end, reading) for end in ends if any(end.board)), reading]
    return [result for result in results if result.seconds not in reading.removed_games]


def _is_new_game(end: Position, recording: Reading) -> bool:
    """A recording can stop so soon after "New game" that its last board is not in the timeline."""
    last = board_of(recording.seen.cells)
    if not (last and end.board) or (recording.seconds or 0) <= end.seconds:
        return False
    return not same_shape(last, end.board) or 2 * tile_sum(last) < tile_sum(end.board)


def _reading_of(end: Position, recording: Reading) -> Reading:
    """A timeline keeps only the tiles and the score, so there are no boxes and no preview."""
    cells = (
        Cell(row, column, tile, 1.0, (), None)
        for row, tiles in enumerate(end.board)
        for column, tile in enumerate(tiles)
    )
    note = f"this is game {end.game} of a recording, as it stood at {clock(end.seconds)}"
    seen = Observation(tuple(cells), None if end.in_game is None else ShownScore(end.in_game), notes=(note,))
    return replace(recording, seen=seen, edits=Edits(), claim=None, timeline=None, seconds=end.seconds, preview=None)
