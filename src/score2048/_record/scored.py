"""The attributes of a Reading that follow from scoring its board."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from score2048._record.observation import Position
from score2048._record.shown import ShownAttributes
from score2048._record.timelines import ending_on, scored
from score2048._scoring.assessment import Assessment, assess
from score2048._scoring.distribution import impossibility
from score2048._scoring.figures import Likely
from score2048._scoring.sentences import explain
from score2048._scoring.totals import Totals
from score2048._scoring.validation import DEFAULT_FOUR_CHANCE
from score2048._scoring.verdict import Verdict


@dataclass(frozen=True, repr=False, kw_only=True)
class ScoredAttributes(ShownAttributes):
    four_chance: float | None = None

    @property
    def estimate(self) -> float | None:
        """The score that the board implies."""
        return float(self._totals.estimate(self.chance)) if self._totals else None

    @property
    def provisional(self) -> bool:
        """Whether the figures rest on a guess at some cell."""
        return self.status == "uncertain" and self._totals is not None

    @property
    def difference(self) -> float | None:
        """The estimate less the in-game score."""
        return float(self._totals.estimate(self.chance) - self._score.value) if self._totals and self._score else None

    @property
    def ceiling(self) -> int | None:
        """The score had only 2s appeared."""
        return self._totals.ceiling if self._totals else None

    @property
    def likely(self) -> Likely | None:
        """The mean score of games that reach this board, and their central 95% range."""
        return self.assessment.likely if self.assessment else None

    @property
    def verdict(self) -> Verdict | None:
        """Whether the in-game score is "typical", "unusual" or "impossible" under the standard rules."""
        return self.assessment.verdict if self.assessment else None

    @property
    def fours_spawned(self) -> int | None:
        """How many new tiles were 4s."""
        return self.assessment.fours_spawned if self.assessment else None

    @property
    def moves(self) -> int | None:
        """How many moves were played."""
        return self.assessment.moves if self.assessment else None

    @property
    def rules(self) -> str | None:
        """The scoring rule that accounts for the in-game score, such as "standard" or "half-points"."""
        return self.assessment.rules[0].name if self.assessment and self.assessment.rules else None

    @property
    def explanation(self) -> str | None:
        """Whether the score fits the board, in a sentence or two."""
        return explain(self.assessment, self.in_game) if self.assessment and not self.provisional else None

    @cached_property
    def timeline(self) -> tuple[Position, ...] | None:
        """Each settled position of a recording. The last one is as corrected."""
        if self.seen.timeline is None:
            return None
        positions = ending_on(self.seen, self.shown) if self.edits else self.seen.timeline
        return tuple(scored(position, self.chance) for position in positions)

    @property
    def chance(self) -> float:
        """`four_chance`, or the usual chance for a record that does not say."""
        return DEFAULT_FOUR_CHANCE if self.four_chance is None else self.four_chance

    @cached_property
    def assessment(self) -> Assessment | None:
        """The odds behind the figures. A score is judged only against a board that is trusted."""
        if self._totals is None or impossibility(self._totals, self.chance):
            return None
        return assess(self._totals, self.chance, None if self.provisional else self.in_game, self.in_game_step or 1)

    @cached_property
    def _totals(self) -> Totals | None:
        tiles = [cell.value for cell in self.cells]
        return Totals.of(tiles) if tiles and None not in tiles else None
