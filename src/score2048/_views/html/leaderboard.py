"""A checked sheet as one HTML file that needs nothing beside it."""

from __future__ import annotations

from collections.abc import Sequence

from score2048._games.claims import Entry
from score2048._views.html.templating import asset, policy_hash, render, shared_styles
from score2048._views.standings import name_of, standings, tally


def render_leaderboard(entries: Sequence[Entry], title: str) -> str:
    accepted, review = standings(entries)
    styles = shared_styles() + asset("report.css") + asset("leaderboard.css")
    script = asset("modals.js") + asset("report.js")
    return render(
        "leaderboard.html",
        title=title,
        tally=tally(entries),
        accepted=accepted,
        review=review,
        name_of=name_of,
        styles=styles,
        script=script,
        policy=f"default-src 'none'; img-src data:; style-src {policy_hash(styles)}; script-src {policy_hash(script)}",
    )
