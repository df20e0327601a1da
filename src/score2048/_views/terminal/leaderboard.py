"""The view of a checked sheet: the leaderboard, and below it the entries that need a person."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size

from score2048._contest.claims import Entry
from score2048._record.escaping import printable
from score2048._views.standings import name_of, standings, tally
from score2048._views.terminal.screen import STANDARD_WIDTH, Screen
from score2048._views.text import figure, wrapped

_FIGURES_WIDTH = 42  # of a leaderboard's row, all but the name
_INDENT = " " * 6


def leaderboard_lines(entries: Sequence[Entry], screen: Screen) -> Iterator[str]:
    accepted, review = standings(entries)
    width = max(screen.width, STANDARD_WIDTH)
    longest = max((cell_len(name_of(entry)) for entry in accepted), default=0)
    room = min(max(longest, len("Name")), width - _FIGURES_WIDTH)

    def row(rank: str, name: str, score: str, estimate: str, top_tile: str) -> str:
        if cell_len(name) > room:
            name = set_cell_size(name, room - len(screen.ellipsis)) + screen.ellipsis
        return f"{rank:>4}  {set_cell_size(name, room)} {score:>11} {estimate:>12} {top_tile:>9}"

    def indented(texts: Sequence[str], style: str = "") -> list[str]:
        return [_INDENT + screen.paint(line, style) for text in texts for line in wrapped(text, width - len(_INDENT))]

    if accepted:
        yield screen.paint(row("Rank", "Name", "Score", "Estimate", "Top tile"), "bold")
        for entry in accepted:
            reading = entry.reading
            score = "~" * bool(reading.in_game_rounded) + figure(reading.in_game or 0)
            yield row(str(entry.rank), name_of(entry), score, figure(reading.estimate or 0.0), str(reading.top_tile))
            yield from indented(entry.sentences, "dim")
        yield ""
    if review:
        yield screen.paint("For review", "bold")
        for entry in review:
            claim = "" if entry.claimed is None else f" claims {figure(entry.claimed)}"
            yield f"  Row {entry.row}: {screen.paint(name_of(entry), 'yellow')}{claim}"
            if entry.reading.path:
                yield _INDENT + screen.paint(printable(entry.reading.path), "dim")
            yield from indented(entry.sentences)
        yield ""
    yield tally(entries)
