"""A batch as one HTML file that needs nothing beside it."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256

from score2048._record.reading import Reading, shows_no_game
from score2048._views.html.overview import FEW, overview_of
from score2048._views.html.templating import asset, render, shared_styles


def render_report(entries: Iterable[tuple[Reading, bytes | None]], *, unread: int = 0) -> str:
    """The page for these readings and their previews. `unread` counts the files that a stopped run did not reach."""
    given = list(entries)
    shown = [(reading, preview) for reading, preview in given if not shows_no_game(reading)]  # the rest are private
    styles = shared_styles() + asset("report.css")
    script = "".join(map(asset, ("modals.js", "overview.js", "report.js")))
    return render(
        "report.html",
        entries=shown,
        overview=overview_of([reading for reading, _ in shown]),
        are_few=len(shown) <= FEW,
        no_game=len(given) - len(shown),
        unread=unread,
        styles=styles,
        script=script,
        policy=f"default-src 'none'; img-src data:; style-src {_digest(styles)}; script-src {_digest(script)}",
    )


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
