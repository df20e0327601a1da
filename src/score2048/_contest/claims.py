"""Judge claimed scores against the readings of their pictures. No sentence here accuses anyone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from score2048._contest.addresses import without_addresses
from score2048._contest.entry import Entry, Outcome, Reason
from score2048._contest.sheet import Claim
from score2048._contest.terms import Terms
from score2048._contest.twins import twins_of
from score2048._contest.typed_scores import claimed_score
from score2048._games.recordings import results_in
from score2048._record.message import about_doubts
from score2048._record.observation import ShownScore
from score2048._record.reading import Reading
from score2048._scoring.rules import STANDARD
from score2048._scoring.validation import quoted
from score2048._scoring.verdict import scores_shown_as

Findings: TypeAlias = Iterator[tuple[Reason, str]]

_NAMED_TWINS = 3
_REMARKS = {"above-best"}  # some apps update their best score late, so this alone sends nothing to review


class _Judged(NamedTuple):
    reading: Reading
    claimed: ShownScore | None
    findings: dict[Reason, str]


def judge_claims(claims: Sequence[Claim], readings: Sequence[Sequence[Reading]], terms: Terms) -> list[Entry]:
    """`readings` has those of each claim's files. The entries are not ranked yet."""
    judged = [_named_game(claim, own, terms) for claim, own in zip(claims, readings, strict=True)]
    twins = twins_of(claims, [each.reading for each in judged], readings)
    return list(map(_entry, claims, judged, twins))


def _entry(claim: Claim, judged: _Judged, twins: list[Claim]) -> Entry:
    reading, claimed, findings = judged
    if twins:
        rows = ", ".join(f"row {twin.row}" + f" ({twin.name})" * bool(twin.name) for twin in twins[:_NAMED_TWINS])
        findings["same-board"] = f"The same board is in {rows}{' and others' * (len(twins) > _NAMED_TWINS)}."
    outcome: Outcome = "accepted" if findings.keys() <= _REMARKS else "review"
    if claim.decision == "reject":
        outcome = "rejected"
    elif claim.decision and (claimed or reading.in_game is not None or reading.likely):
        outcome = "accepted"
    elif claim.decision:
        findings["no-score"] = "The decision is to accept it, but there is no score to rank: write one in its row."
    path = reading.path and without_addresses(reading.path)
    return Entry(
        name=claim.name,
        claimed=claimed.value if claimed else None,
        outcome=outcome,
        reasons=tuple(findings),
        row=claim.row,
        sentences=tuple(findings.values()),
        decision=claim.decision,
        twins=tuple(twin.row for twin in twins),
        reading=replace(reading, path=path, duplicate_of=None),  # the later of two pictures may be the original
    )


def _named_game(claim: Claim, readings: Sequence[Reading], terms: Terms) -> _Judged:
    """Of all the games in a row's files, the one that bears out the claim, or failing that the best."""

    def merit(judged: _Judged) -> tuple[bool, bool, bool, float, bool]:
        reading, claimed, findings = judged
        is_shown = bool(claimed and reading.shown.score and _agree(claimed, reading.shown.score))
        holds = findings.keys() <= _REMARKS
        return bool(reading.cells), is_shown, holds and bool(claimed), reading.estimate or 0, holds

    games = [game for reading in readings for game in results_in(reading) or [reading]]
    scored = {game.board for game in games if game.shown.score}
    games = [game for game in games if game.shown.score or game.board not in scored]  # a cropped copy tells less
    return max((_judged(claim, game, terms) for game in games), key=merit)


def _judged(claim: Claim, reading: Reading, terms: Terms) -> _Judged:
    claimed, shown = claimed_score(claim.score, claim.spilled, reading), reading.shown.score
    # Where a claim such as "20.1k" agrees with the screen, the screen's more exact score is the one to judge.
    if claimed and reading.cells and not (shown and shown.step < claimed.step and _agree(claimed, shown)):
        reading = replace(reading, claim=claimed)
    return _Judged(reading, claimed, dict(_findings(reading, claim.score, claimed, terms)))


def _agree(one: ShownScore, other: ShownScore) -> bool:
    finer, coarser = sorted((one, other), key=lambda score: score.step)
    return finer.value in scores_shown_as(coarser.value, coarser.step)


def _findings(reading: Reading, typed: str, claimed: ShownScore | None, terms: Terms) -> Findings:
    if not reading.board:
        yield "unreadable", f"No board was read: {reading.message}."
        return
    if reading.status == "uncertain":
        yield "uncertain", f"The board may be misread: {about_doubts(reading.shown)}."
    if terms.size and terms.size != (found := (len(reading.board), len(reading.board[0]))):
        yield "other-size", "The board is {}×{}, not {}×{}.".format(*found, *terms.size)
    if sentence := terms.why_outside(reading.taken_at):
        yield "outside-dates", sentence
    yield from _against_screen(reading.shown.score, typed, claimed)
    yield from _against_board(reading, terms.any_rules)
    score = reading.shown.score or claimed
    if score and reading.best is not None and score.value > reading.best:
        yield "above-best", f"The best score on the screen is only {reading.best:,}; some apps update it late."


def _against_screen(shown: ShownScore | None, typed: str, claimed: ShownScore | None) -> Findings:
    problem = f"The claim {quoted(typed)} is not a score" if typed else "No score is claimed"
    if typed.startswith("="):
        problem = "The claim is a formula with no stored value, which a spreadsheet adds when it saves the sheet"
    if not claimed and not shown:
        yield "no-score", f"{problem}, and no score was read on the screen."
    elif shown and typed and not (claimed and _agree(claimed, shown)):
        start = f"The claim is {_written(claimed)}, but" if claimed else f"{problem};"
        yield "differs-from-screen", f"{start} the screen shows {_written(shown)}."


def _against_board(reading: Reading, any_rules: bool) -> Findings:
    odds = reading.assessment
    if not odds or not odds.verdict or reading.rules == STANDARD:
        return
    if not odds.rules:
        low, high = odds.typical[0], odds.typical[-1]
        scores = f"{low:,}" if low == high else f"{low:,} to {high:,}, in steps of 4"
        yield "does-not-fit", f"A score of {reading.in_game:,} does not fit these tiles, which give {scores}."
    elif not any_rules or not reading.shown.score:
        habits = ", or one that ".join(rule.habit for rule in odds.rules)
        caveat = "" if reading.shown.score else " That counts only for a score that is on the screen."
        yield "other-rules", f"This score does not fit the standard rules, but fits an app that {habits}.{caveat}"


def _written(score: ShownScore) -> str:
    return "about " * (score.step > 1) + f"{score.value:,}"
