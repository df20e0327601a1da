"""The result for one input. It stores what was seen and what the user changed, and derives everything else."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar

from score2048._errors import BoardError
from score2048._record.corrections import Edits
from score2048._record.message import about_claim, about_doubts, about_edits, about_figures, joined, sentence
from score2048._record.notebook import notebook_html
from score2048._record.observation import Box, Cell, Observation, ShownScore
from score2048._record.record import RECORD_FIELDS, SCHEMA, plain
from score2048._record.remarks import NO_GRID
from score2048._record.scored import ScoredAttributes
from score2048._record.timelines import last_game
from score2048._record.typed_board import checked_shown_score, typed_observation
from score2048._scoring.distribution import impossibility
from score2048._scoring.totals import Totals
from score2048._scoring.validation import DEFAULT_FOUR_CHANCE, Tiles, checked_chance

_CONFIDENCE_DECIMALS = 3


@dataclass(frozen=True, repr=False, kw_only=True)
class Reading(ScoredAttributes):
    """What one input shows and what that implies. Whatever is unknown is None.

    Attributes:
        seen: What was read in the picture, or typed. A correction never changes it.
        edits: What the user has changed.
        claim: A score to judge in place of the one on the screen.
        error: Why the input could not be read.
        four_chance: The chance of a 4 that the figures assume.
        path: The file that was read.
        sha256: The digest of the file's bytes.
        taken_at: When the picture was taken, in ISO 8601.
        duplicate_of: The path of an earlier picture of the same board and score.
        pictures: In the record of a game, the paths of all its pictures.
        apart: A label. Pictures with different labels are never one game.
        joined: A label. Pictures with the same one are one game, unless they are apart.
        corrected_at: When a collection last changed the corrections, so that the newest can win.
        removed: Whether its game is removed from the collection that it came from. It is no part of the record.
        in_games: The names of the games that its collection has it in, or None for one that is hidden. `games` keeps
            to them, so that the pictures around a removed game are grouped as they were. It is no part of the record.
        preview: A small WebP picture of the board and score, if one was asked for. It is no part of the record.
    """

    schema: ClassVar[int] = SCHEMA

    path: str | None = None
    sha256: str | None = None
    taken_at: str | None = None
    duplicate_of: str | None = None
    pictures: tuple[str | None, ...] | None = None
    apart: str | None = None
    joined: str | None = None
    corrected_at: str | None = field(default=None, compare=False)
    removed: bool = field(default=False, compare=False)
    in_games: Mapping[str, str | None] = field(default_factory=dict, compare=False)
    preview: bytes | None = field(default=None, compare=False)

    # Changed copies

    def corrected(
        self,
        *,
        tiles: Mapping[tuple[int, int], int] | None = None,
        in_game: int | str | None = None,
        board: Tiles | str | None = None,
        confirmed: bool = False,
    ) -> Reading:
        """A new Reading with these corrections added to any earlier ones.

        `tiles` maps (row, column), counted from 0, to a tile, or to 0 for an empty cell. An `in_game` of "" removes
        the score. `board` replaces the whole board, or supplies one that was missed. `confirmed` accepts every guess.
        Only what changes is a correction, so a `board` that is passed back unchanged with a score settles no doubt.
        Raises BoardError if there is no board, or for a place, tile or score that cannot be.
        """
        return self.edited(Edits.asked_of(self.shown, tiles, in_game, board, confirmed))

    def edited(self, edits: Edits) -> Reading:
        """A new Reading with these edits after its own. Only what differs from the picture is kept as a correction."""
        return self._changed(edits=self.edits.then(edits).changing(self.seen)) if edits else self

    def claiming(self, score: int | str) -> Reading:
        """A new Reading that judges this score instead of the one on the screen. Raises BoardError for a bad score."""
        claim = checked_shown_score(score)
        return self._changed(claim=claim) if self.cells else self

    def with_four_chance(self, four_chance: float) -> Reading:
        """A new Reading, scored with another chance of a 4. Raises BoardError unless it is from 0 to 1."""
        chance = checked_chance(four_chance)
        return self if chance == self.four_chance or self.error is not None else replace(self, four_chance=chance)

    def with_corrections_of(self, earlier: Reading) -> Reading:
        """This reading of a picture, with the corrections that were made to an earlier reading of it.

        If they have no place on the board as it is read now, the earlier board stays whole. So does one that was read
        in a region, unless this one was too.
        """
        seen, old, edits = self.seen, earlier.seen, earlier.edits
        needs_its_grid = replace(edits, score=None) or (edits and not seen.cells)
        if old.region and not seen.region:
            return replace(earlier, path=self.path, taken_at=self.taken_at, preview=None)
        if needs_its_grid and not seen.has_grid_of(old):
            seen = replace(old, score=seen.score or old.score, best=seen.best or old.best)
        labels: dict[str, Any] = {name: getattr(earlier, name) for name in ("apart", "joined", "corrected_at")}
        return replace(self, seen=seen, edits=edits.changing(seen), **labels)

    def _changed(self, **changes: Any) -> Reading:
        new = replace(self, **changes)
        return new if (new.board, new.in_game) == (self.board, self.in_game) else replace(new, duplicate_of=None)

    # Sentences

    @property
    def message(self) -> str | None:
        """Why the status is not "ok", or a note. Its rows and columns count from 1."""
        return self._message(briefly=False)

    @property
    def short_message(self) -> str | None:
        """The message for where the board is shown too: it counts cells instead of naming many."""
        return self._message(briefly=True)

    def _message(self, *, briefly: bool) -> str | None:
        if self.status == "error":
            return self.error
        doubts, edits = about_doubts(self.shown, briefly=briefly), about_edits(self.edits, self.shown, briefly=briefly)
        odds = impossibility(self._totals, self.chance) if self._totals else None
        return joined([doubts, *self.notes, about_claim(self.claim, self.shown.score), edits, odds])

    # Other forms

    def to_dict(self) -> dict[str, Any]:
        """The record, in the types that JSON has."""
        return {key: plain(getattr(self, key)) for key in RECORD_FIELDS}

    @classmethod
    def from_dict(cls, record: Mapping[str, Any]) -> Reading:
        """Load a record of any release: from `to_dict`, from JSON, or a row from `csv.DictReader`.

        Raises BoardError for anything else.
        """
        from score2048._record.loading import facts_in  # most runs load nothing, and need not import msgspec

        facts = facts_in(record)
        return cls(**{each.name: facts[each.name] for each in fields(cls) if each.name in facts})

    def __str__(self) -> str:
        """The answer in a few sentences, for any status, fit to send in a chat. It names no file."""
        if not self.cells:
            return sentence(f"{'no board was' if self.error is None else 'the file could not be'} read: {self.message}")
        parts = [about_figures(self.estimate, self._score, is_claimed=bool(self.claim))]
        if self.status == "uncertain":
            parts.append(f"the board is uncertain: {about_doubts(self.shown, briefly=True)}")
        else:
            parts += filter(None, (about_claim(self.claim, self.shown.score), self.explanation or self.short_message))
        if (game := last_game(self.seen)) > 1:
            parts.append(f"this is the last of the recording's {game} games")
        return " ".join(map(sentence, parts))

    def __repr__(self) -> str:
        names = ("path", "status", "estimate", "in_game", "rules" if self.status == "ok" else "message")
        shown = (f"{name}={value!r}" for name in names if (value := getattr(self, name)) is not None)
        return f"Reading({', '.join(shown)})"

    def _repr_html_(self) -> str:
        figures = {
            "Provisional estimate" if self.provisional else "Estimate": self.estimate,
            "Claimed" if self.claim else "In-game": self.in_game,
        }
        message = self.message if self.status == "ok" else f"{self.status}: {self.message}"
        scores = " · ".join(f"{name} {number:,}" for name, number in figures.items() if number is not None)
        return notebook_html(self.cells, [self.path, scores, self.explanation, message])


def score_board(
    tiles: Tiles | str, *, in_game: int | str | None = None, four_chance: float = DEFAULT_FOUR_CHANCE
) -> Reading:
    """Score tiles that are flat, in rows or text, with 0 for an empty cell, and judge `in_game` against them.

    `in_game` is a number, or text as the game shows it, such as "20.1k".
    Raises BoardError for a bad tile or score, or a chance that is bad or cannot produce the board.
    """
    chance = checked_chance(four_chance)
    seen = replace(typed_observation(tiles), score=None if in_game is None else checked_shown_score(in_game))
    if reason := impossibility(Totals.of([cell.value for cell in seen.cells]), chance):
        raise BoardError(reason)
    return Reading(seen, four_chance=chance)


def from_observation(
    observation: Observation, *, path: str | None = None, four_chance: float = DEFAULT_FOUR_CHANCE
) -> Reading:
    """Take what the vision code saw into Python's own types and the record's precision.

    The Reading then equals the one loaded from its record. Raises BoardError for a chance outside 0 to 1.
    """
    seen, score, best = observation, observation.score, observation.best
    if seen.cells:
        score = score and ShownScore(int(score.value), int(score.step), _whole(score.box), _whole(score.label_box))
        cells = tuple(map(_as_recorded, seen.cells))
        seen = replace(seen, cells=cells, score=score, best=best and ShownScore(int(best.value)))
    else:
        seen = Observation(remarks=seen.remarks or (NO_GRID,), region=seen.region)
    return Reading(seen, path=path, four_chance=checked_chance(four_chance))


def _as_recorded(cell: Cell) -> Cell:
    return replace(
        cell,
        confidence=round(float(cell.confidence), _CONFIDENCE_DECIMALS),
        box=_whole(cell.box),
        doubtful=bool(cell.doubtful),
        corners=cell.corners and tuple((round(x), round(y)) for x, y in cell.corners),
    )


def _whole(box: Box | None) -> Box | None:
    return Box(*map(int, box)) if box else None
