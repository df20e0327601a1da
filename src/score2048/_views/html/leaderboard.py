"""A checked sheet as one HTML file that needs nothing beside it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from score2048._contest.addresses import without_addresses
from score2048._contest.entry import Entry
from score2048._record.reading import Reading
from score2048._views import standings
from score2048._views.html.paths import with_short_paths
from score2048._views.html.templating import asset, policy_hash, shared_styles, stream


def leaderboard_pieces(
    entries: Sequence[Entry], sheet: Path, uploads: Path, preview_of: Callable[[Reading], bytes | None]
) -> Iterator[str]:
    """The page, a piece at a time. Each preview is asked for when its card is due."""
    readings = with_short_paths([entry.reading for entry in entries], [without_addresses(str(uploads))])
    entries = [replace(entry, reading=reading) for entry, reading in zip(entries, readings, strict=True)]
    styles = shared_styles() + asset("report.css") + asset("leaderboard.css")
    script = asset("modals.js") + asset("report.js")
    return stream(
        "leaderboard.html",
        title=without_addresses(sheet.name),
        entries=entries,
        standings=standings,
        preview_of=preview_of,
        styles=styles,
        script=script,
        policy=f"default-src 'none'; img-src data:; style-src {policy_hash(styles)}; script-src {policy_hash(script)}",
    )
