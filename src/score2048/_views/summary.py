"""What a batch comes to. Only running totals are kept, so memory does not grow with it."""

from __future__ import annotations

from collections import Counter

from score2048._record.escaping import printable
from score2048._record.reading import Reading, shows_no_game
from score2048._views.answers import Kind, answer_of
from score2048._views.terminal.screen import Screen
from score2048._views.text import counted, figure, wrapped

_RANKS = ("Best game", "2nd best", "3rd best")


class Summary:
    """A copy of an earlier picture counts in `copies` alone.

    The best games are the trusted boards with the highest estimates, leaving out those whose score does not match.
    """

    def __init__(self) -> None:
        self.statuses: Counter[str] = Counter()
        self.answers: Counter[Kind] = Counter()
        self.copies = 0
        self.no_game = 0
        self.best_games: list[Reading] = []

    def add(self, reading: Reading) -> None:
        if reading.duplicate_of is not None:
            self.copies += 1
            return
        self.statuses[reading.status] += 1
        self.no_game += shows_no_game(reading)
        if answer := answer_of(reading):
            self.answers[answer.kind] += 1
        if reading.status == "ok" and not (answer and answer.kind == "mismatch"):
            ranked = sorted([*self.best_games, reading], key=lambda game: game.estimate or 0, reverse=True)
            self.best_games = ranked[: len(_RANKS)]

    def counts(self) -> str:
        """What the pictures were, such as "5 images: 3 games, 1 copy, 1 with no board"."""
        parts = _listed(
            (self.statuses["ok"] + self.statuses["uncertain"], "game", "games"),
            (self.copies, "copy", "copies"),
            (self.statuses["no_board"], "with no board", "with no board"),
            (self.statuses["error"], "error", "errors"),
        )
        images = counted(self.statuses.total() + self.copies, "image")
        return f"{images}: {parts}" if parts else images

    def answer_counts(self) -> str:
        """How the games' scores compare, such as "Scores: 2 fit, 1 does not match". Empty if there are no games."""
        parts = _listed(
            (self.answers["fits"], "fits", "fit"),
            (self.answers["other-rules"], "fits other rules", "fit other rules"),
            (self.answers["mismatch"], "does not match", "do not match"),
            (self.statuses["ok"] - self.answers.total(), "not compared", "not compared"),
            (self.statuses["uncertain"], "uncertain", "uncertain"),
        )
        return parts and f"Scores: {parts}"

    def lines(self, screen: Screen, width: int) -> list[str]:
        lines = [*wrapped(self.counts(), width), *wrapped(self.answer_counts(), width)]
        for rank, game in zip(_RANKS, self.best_games, strict=False):
            lead = f"{rank + ':':10} estimate {figure(game.estimate or 0)} in "
            lines.append(lead + screen.shorten_path(printable(game.path or ""), width - len(lead)))
        return lines


def _listed(*counts: tuple[int, str, str]) -> str:
    return ", ".join(f"{count:,} {one if count == 1 else many}" for count, one, many in counts if count)
