"""The result for one input, and how it is made from what was seen or typed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar

from score2048._errors import BoardError
from score2048._record.corrections import with_score, with_tiles
from score2048._record.notebook import notebook_html
from score2048._record.observation import (
    NO_GRID,
    Board,
    Box,
    Cell,
    Correction,
    Observation,
    Position,
    ShownScore,
    board_of,
)
from score2048._record.observation import Status as Status
from score2048._record.remarks import doubts_about, joined, message_for
from score2048._record.stored_records import SCHEMA, fields_from
from score2048._record.typed_board import checked_shown_score, typed_observation
from score2048._scoring.distribution import fours_distribution
from score2048._scoring.figures import Likely, estimate, likely_from
from score2048._scoring.rules import fitting_rules
from score2048._scoring.sentences import explain_board, explain_fit, explain_mismatch
from score2048._scoring.totals import Totals
from score2048._scoring.validation import DEFAULT_FOUR_CHANCE, Tiles, checked_chance
from score2048._scoring.verdict import Verdict, judge, typical_scores

_CONFIDENCE_DECIMALS = 3


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Reading:
    """What one input shows and what that implies. Whatever is unknown is None.

    Attributes:
        path: The file that was read.
        status: "ok"; "uncertain" for a board in doubt, whose figures are provisional; "no_board"; or "error".
        message: Why the status is not "ok", or a note. Its rows and columns count from 1.
        board: Rows of tiles, with 0 for an empty cell and None for a cell with no guess.
        estimate: The score that the board implies.
        in_game: The score on the screen.
        difference: The estimate less the in-game score.
        in_game_rounded: Whether the screen abbreviates the score, as in "20.1k".
        best: The best score on the screen.
        ceiling: The score had only 2s appeared.
        likely: The mean score of games that reach this board, and their central 95% range.
        verdict: Whether the in-game score is "typical", "unusual" or "impossible" under the standard rules.
        fours_spawned: How many new tiles were 4s.
        moves: How many moves were played.
        cells: Each cell's value, confidence and place in the picture, row by row.
        top_tile: The largest tile.
        explanation: Whether the score fits the board, in a sentence or two.
        rules: The scoring rule that accounts for the in-game score, such as "standard" or "half-points".
        sha256: The digest of the file's bytes.
        taken_at: When the picture was taken, in ISO 8601.
        duplicate_of: The path of an earlier picture of the same board and score.
        timeline: Each settled position of a recording.
        four_chance: The chance of a 4 that the figures assume.
        in_game_step: What the score's last digit is worth: 100 for "20.1k", and 1 if it is exact.
        score_box: Where in the picture the in-game score was read.
        doubt: The part of the message that casts doubt on the board as a whole.
        notes: The parts of the message that cast no doubt.
        corrections: What the user has changed: any of "board", "tiles", "in_game" and "confirmed".
        seconds: For a recording, the time of the frame that was read.
        label_box: Where in the picture the in-game score's label is.
    """

    schema: ClassVar[int] = SCHEMA

    path: str | None = None
    status: Status
    message: str | None = None
    board: Board | None = None
    estimate: float | None = None
    in_game: int | None = None
    difference: float | None = None
    in_game_rounded: bool | None = None
    best: int | None = None
    ceiling: int | None = None
    likely: Likely | None = None
    verdict: Verdict | None = None
    fours_spawned: int | None = None
    moves: int | None = None
    cells: tuple[Cell, ...] = ()
    explanation: str | None = None
    rules: str | None = None
    sha256: str | None = None
    taken_at: str | None = None
    duplicate_of: str | None = None
    timeline: tuple[Position, ...] | None = None
    four_chance: float | None = None
    in_game_step: int | None = None
    score_box: Box | None = None
    doubt: str | None = None
    notes: tuple[str, ...] = ()
    corrections: tuple[Correction, ...] = ()
    seconds: float | None = None
    label_box: Box | None = None

    @property
    def top_tile(self) -> int | None:
        """The largest tile. On an uncertain board it is provisional."""
        return max((tile for row in self.board or () for tile in row if tile), default=None)

    @property
    def provisional(self) -> bool:
        """Whether the scores rest on a guess at some cell."""
        return self.status == "uncertain" and self.estimate is not None

    def to_dict(self) -> dict[str, Any]:
        """The record, in the types that JSON has."""
        return {name: _plain(getattr(self, name)) for name in RECORD_FIELDS}

    @classmethod
    def from_dict(cls, record: Mapping[str, Any]) -> Reading:
        """Load a record of any release: from `to_dict`, from JSON, or a row from `csv.DictReader`.

        Raises BoardError for anything else.
        """
        reading = cls(**fields_from(record))
        if "rules" in record or reading.estimate is None:
            return reading
        answered = rescored(reading)  # the first release did not store its answer
        return replace(reading, rules=answered.rules, explanation=answered.explanation)

    def corrected(
        self, *, tiles: Mapping[tuple[int, int], int] | None = None, in_game: int | str | None = None
    ) -> Reading:
        """A new Reading with these tiles and this in-game score, scored again.

        `tiles` maps (row, column), counted from 0, to a tile, or to 0 for an empty cell.
        Raises BoardError if there is no board, or for a place, tile or score that cannot be.
        """
        if tiles is None and in_game is None:
            return self
        if not self.cells:
            raise BoardError("there is no board to correct: type one in with score_board")
        seen = observation_of(self)
        if tiles is not None:
            seen = with_tiles(seen, tiles)
        if in_game is not None:
            seen = with_score(seen, checked_shown_score(in_game))
        return rescored(self, seen)

    def __repr__(self) -> str:
        names = ("path", "status", "estimate", "in_game", "rules" if self.status == "ok" else "message")
        shown = (f"{name}={value!r}" for name in names if (value := getattr(self, name)) is not None)
        return f"Reading({', '.join(shown)})"

    def _repr_html_(self) -> str:
        figures = {"Provisional estimate" if self.provisional else "Estimate": self.estimate, "In-game": self.in_game}
        scores = " · ".join(f"{name} {number:,}" for name, number in figures.items() if number is not None)
        message = self.message if self.status == "ok" else f"{self.status}: {self.message}"
        return notebook_html(self.cells, [self.path, scores, self.explanation, message])


_NAMES = [field.name for field in fields(Reading)]
_FIRST_ADDED = _NAMES.index("explanation")  # keys keep the order in which releases added them
RECORD_FIELDS = ("schema", *_NAMES[:_FIRST_ADDED], "top_tile", *_NAMES[_FIRST_ADDED:])


def score_board(tiles: Tiles, *, in_game: int | str | None = None, four_chance: float = DEFAULT_FOUR_CHANCE) -> Reading:
    """Score tiles that are flat or in rows, with 0 for an empty cell, and judge `in_game` against them.

    `in_game` is a number, or text as the game shows it, such as "20.1k".
    Raises BoardError for a bad tile or score, or a chance that is bad or cannot produce the board.
    """
    chance = checked_chance(four_chance)
    seen = replace(typed_observation(tiles), score=None if in_game is None else checked_shown_score(in_game))
    return _with_odds(_with_estimate(_unscored(seen, None, chance), chance), chance)


def from_error(path: str | None, message: str) -> Reading:
    return Reading(path=path, status="error", message=message)


def from_observation(
    observation: Observation, *, path: str | None = None, four_chance: float = DEFAULT_FOUR_CHANCE
) -> Reading:
    """Score what a picture shows. Raises BoardError only for a chance outside 0 to 1."""
    chance = checked_chance(four_chance)
    if not observation.cells:
        notes = observation.notes or (NO_GRID,)
        return Reading(path=path, status="no_board", message=joined(notes), notes=notes, four_chance=chance)
    reading = _unscored(observation, path, chance)
    if any(cell.value is None for cell in reading.cells):
        return reading
    reading = _with_estimate(reading, chance)
    try:
        return _with_odds(reading, chance)
    except BoardError as mismatch:  # the picture was read well, and the rest of a batch may suit this chance
        return replace(reading, message=joined([reading.message, str(mismatch)]))


def observation_of(reading: Reading) -> Observation:
    """What the reading was made from."""
    step = reading.in_game_step or 1
    score = None if reading.in_game is None else ShownScore(reading.in_game, step, reading.score_box, reading.label_box)
    best = None if reading.best is None else ShownScore(reading.best)
    return Observation(reading.cells, score, best, reading.notes, reading.doubt, reading.corrections)


def rescored(reading: Reading, seen: Observation | None = None, *, four_chance: float | None = None) -> Reading:
    """Score a reading again, with a changed observation or another chance of a 4. What is known of its file stays."""
    if reading.status == "error" and not (seen and seen.cells):
        return reading
    if four_chance is None:
        four_chance = DEFAULT_FOUR_CHANCE if reading.four_chance is None else reading.four_chance
    new = from_observation(seen or observation_of(reading), path=reading.path, four_chance=four_chance)
    is_same_game = (new.board, new.in_game) == (reading.board, reading.in_game)
    return replace(
        new,
        sha256=reading.sha256,
        taken_at=reading.taken_at,
        seconds=reading.seconds,
        duplicate_of=reading.duplicate_of if is_same_game else None,
        timeline=reading.timeline and tuple(_estimated(position, four_chance) for position in reading.timeline),
    )


def shows_no_game(reading: Reading) -> bool:
    """True for a picture with no sign of a game, and False for one whose board was seen but could not be read."""
    return reading.status == "no_board" and (reading.message or NO_GRID).startswith(NO_GRID)


def _unscored(seen: Observation, path: str | None, chance: float) -> Reading:
    score = seen.score
    return Reading(
        path=path,
        status="uncertain" if doubts_about(seen) else "ok",
        message=message_for(seen),
        board=board_of(seen.cells),
        in_game=score.value if score else None,
        in_game_rounded=score.step > 1 if score else None,
        best=seen.best.value if seen.best else None,
        cells=tuple(map(_as_recorded, seen.cells)),
        four_chance=chance,
        in_game_step=score.step if score else None,
        score_box=Box(*map(int, score.box)) if score and score.box else None,
        label_box=Box(*map(int, score.label_box)) if score and score.label_box else None,
        doubt=seen.doubt,
        notes=seen.notes,
        corrections=seen.corrections,
    )


def _as_recorded(cell: Cell) -> Cell:
    """In Python's own types and the record's precision, so that a Reading equals the one loaded from its record."""
    return replace(
        cell,
        confidence=round(float(cell.confidence), _CONFIDENCE_DECIMALS),
        box=Box(*map(int, cell.box)) if cell.box else None,
        doubtful=bool(cell.doubtful),
        corners=cell.corners and tuple((round(x), round(y)) for x, y in cell.corners),
    )


def _with_estimate(reading: Reading, chance: float) -> Reading:
    totals = Totals.of(reading.board)
    exact = totals.estimate(chance)
    difference = None if reading.in_game is None else float(exact - reading.in_game)
    return replace(reading, estimate=float(exact), difference=difference, ceiling=totals.ceiling)


def _with_odds(reading: Reading, chance: float) -> Reading:
    totals = Totals.of(reading.board)
    distribution = fours_distribution(totals, chance)
    likely = likely_from(totals, distribution)
    if reading.provisional:
        return replace(reading, likely=likely)
    if reading.in_game is None:
        return replace(reading, likely=likely, explanation=explain_board(likely))
    score, step = reading.in_game, reading.in_game_step or 1
    judgement = judge(totals, distribution, score, step)
    if rules := fitting_rules(totals, chance, score, step):
        explanation = explain_fit(rules, judgement.moves)
    else:
        typical = typical_scores(totals, distribution)
        explanation = explain_mismatch(likely, is_near=typical[0] <= score <= typical[-1])
    return replace(
        reading,
        likely=likely,
        verdict=judgement.verdict,
        fours_spawned=judgement.fours_spawned,
        moves=judgement.moves,
        rules=rules[0].name if rules else None,
        explanation=explanation,
    )


def _estimated(position: Position, chance: float) -> Position:
    if position.estimate is None:
        return position
    tiles = [tile or 0 for row in position.board for tile in row]
    return replace(position, estimate=estimate(tiles, four_chance=chance))


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, (Cell, Likely, Position)):
        return {name: _plain(getattr(value, name)) for name in value.__dataclass_fields__}
    return value
