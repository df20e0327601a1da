"""The games in a recording."""

from __future__ import annotations

from dataclasses import replace

from score2048._record.corrections import Edits
from score2048._record.observation import Cell, Observation, Position, ShownScore
from score2048._record.reading import Reading
from score2048._record.remarks import Remark
from score2048._record.timelines import last_game


def results_in(reading: Reading) -> list[Reading]:
    """A Reading for the last position of each game that this input shows, unless that game was removed.

    The input's last game is given by `reading` itself.
    """
    if not reading.cells:
        return []
    ends = {position.game: position for position in reading.seen.timeline or ()}
    ends.pop(last_game(reading.seen), None)
    results = [*(_reading_of(end, reading) for end in ends.values() if any(end.board)), reading]
    return [result for result in results if reading.in_games.get(key_of(result), True)] if reading.in_games else results


def key_of(result: Reading) -> str:
    """The picture's sha256, followed by the game's number if it is an earlier game of a recording."""
    games = (f"#{remark.details[0]}" for remark in result.remarks if remark.code == "earlier-game")
    return f"{result.sha256}{next(games, '')}"


def keys_of(reading: Reading) -> list[str]:
    """The key of each game that this input shows, removed or not."""
    return [key_of(result) for result in results_in(replace(reading, in_games={}) if reading.in_games else reading)]


def _reading_of(end: Position, recording: Reading) -> Reading:
    """A timeline keeps only the tiles and the score, so there are no boxes and no preview."""
    cells = (
        Cell(row, column, tile, 1.0, (), None)
        for row, tiles in enumerate(end.board)
        for column, tile in enumerate(tiles)
    )
    score = None if end.in_game is None else ShownScore(end.in_game)
    note = Remark("earlier-game", (end.game, end.seconds))
    seen = Observation(tuple(cells), score, None, (note,), recording.board_colour, seconds=end.seconds)
    return replace(recording, seen=seen, edits=Edits(), claim=None, joined=None, preview=None)
