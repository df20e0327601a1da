"""A batch as one HTML file that needs nothing beside it."""

from __future__ import annotations

from collections.abc import Iterable

from score2048._record.reading import Reading, shows_no_game
from score2048._views.html.overview import FEW, overview_of
from score2048._views.html.templating import asset, policy_hash, render, shared_styles


def render_report(readings: Iterable[Reading], *, unread: int = 0) -> str:
    """The page for these readings and their previews. `unread` counts the files that a stopped run did not reach."""
    given = list(readings)
    shown = [reading for reading in given if not shows_no_game(reading)]  # the rest are private
    styles = shared_styles() + asset("report.css")
    script = "".join(map(asset, ("modals.js", "overview.js", "report.js")))
    return render(
        "report.html",
        readings=shown,
        overview=overview_of(shown),
        are_few=len(shown) <= FEW,
        no_game=len(given) - len(shown),
        unread=unread,
        styles=styles,
        script=script,
        policy=f"default-src 'none'; img-src data:; style-src {policy_hash(styles)}; script-src {policy_hash(script)}",
    )
