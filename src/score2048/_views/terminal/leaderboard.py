"""The view of a checked sheet: the leaderboard, and below it the entries that need a person."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size

from score2048._contest.entry import Entry
from score2048._record.escaping import printable
from score2048._views.standings import (
    AT_STAKE,
    HOW_TO_DECIDE,
    name_of,
    remarks_on,
    score_of,
    standings,
    tally,
    why_unranked,
)
from score2048._views.terminal.screen import STANDARD_WIDTH, Screen
from score2048._views.text import figure, wrapped

_FIGURES_WIDTH = 42  # of a leaderboard's row, all but the name
_INDENT = " " * 6
_NAMED_CONTENDERS = 10


def leaderboard_lines(entries: Sequence[Entry], screen: Screen) -> Iterator[str]:
    ranked, review, contenders, others = standings(entries)
    width = max(screen.width, STANDARD_WIDTH)
    longest = max((cell_len(name_of(entry)) for entry in ranked), default=0)
    room = min(max(longest, len("Name")), width - _FIGURES_WIDTH)

    def row(rank: str, name: str, score: str, estimate: str, top_tile: str) -> str:
        if cell_len(name) > room:
            name = set_cell_size(name, room - len(screen.ellipsis)) + screen.ellipsis
        return f"{rank:>4}  {set_cell_size(name, room)} {score:>11} {estimate:>12} {top_tile:>9}"

    def indented(texts: Sequence[str], style: str = "") -> list[str]:
        return [_INDENT + screen.paint(line, style) for text in texts for line in wrapped(text, width - len(_INDENT))]

    def heading(entry: Entry, style: str = "") -> str:
        claim = "" if entry.claimed is None else f" claims {figure(entry.claimed)}"
        return f"  Row {entry.row}: {screen.paint(printable(entry.name) or '(no name)', style)}{claim}"

    if ranked:
        yield screen.paint(row("Rank", "Name", "Score", "Estimate", "Top tile"), "bold")
        for entry in ranked:
            reading = entry.reading
            estimate = "" if reading.estimate is None else figure(reading.estimate)
            cells = str(entry.rank), name_of(entry), score_of(entry, "~"), estimate, str(reading.top_tile or "")
            yield row(*cells).rstrip()
            yield from indented([*remarks_on(entry), *(() if entry.decision else entry.sentences)], "dim")
        if contenders:
            yield ""
            yield from wrapped(_about_contenders(contenders), width)
        yield ""
    if review:
        yield screen.paint("For review", "bold")
        for entry in review:
            yield heading(entry, "yellow") + f" ({AT_STAKE})" * bool(entry.contender and ranked)
            if entry.reading.path:
                yield _INDENT + screen.paint(printable(entry.reading.path), "dim")
            yield from indented(entry.sentences)
        yield ""
        yield from wrapped(HOW_TO_DECIDE, width)
        yield ""
    if others:
        yield screen.paint("Not ranked", "bold")
        for entry in others:
            yield heading(entry)
            yield from indented([why_unranked(entry)], "dim")
        yield ""
    yield tally(entries)


def _about_contenders(contenders: Sequence[Entry]) -> str:
    named, rest = contenders[:_NAMED_CONTENDERS], len(contenders) - _NAMED_CONTENDERS
    names = ", ".join(name_of(entry) + f" (row {entry.row})" * bool(entry.name) for entry in named)
    return f"These entries under review {AT_STAKE}: {names}{f' and {rest:,} more' * (rest > 0)}."
