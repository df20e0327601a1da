"""The three answers, and the words around them that the terminal, the page and the report share."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from score2048._record.reading import Reading
from score2048._scoring.rules import RULES, STANDARD
from score2048._views.text import counted, figure, score_figure

AnswerKind: TypeAlias = Literal["fits", "other-rules", "mismatch"]

TITLES: dict[AnswerKind, str] = {"fits": "Fits", "other-rules": "Fits other rules", "mismatch": "Does not match"}
_RULE_LABELS = {rule.name: rule.label for rule in RULES}


@dataclass(frozen=True, slots=True)
class Answer:
    """`label` is a word or two for a table, and names the rule. The whole sentence is the reading's `explanation`."""

    kind: AnswerKind
    label: str


def answer_of(reading: Reading) -> Answer | None:
    """None unless a trusted board was compared with a score."""
    if reading.verdict is None:
        return None
    if reading.rules is None:
        return Answer("mismatch", "does not match")
    return Answer(
        "fits" if reading.rules == STANDARD else "other-rules", _RULE_LABELS.get(reading.rules, "other rules")
    )


def result_of(reading: Reading) -> str:
    """One game in a line, such as "estimate 9,814.4, in-game 9,700, finished"."""
    parts = (
        "estimate " + ("unknown" if reading.estimate is None else figure(reading.estimate)),
        f"in-game {score_figure(reading.shown.score)}" if reading.shown.score else None,
        {True: "finished", False: "in play", None: "uncertain"}[reading.finished],
    )
    return ", ".join(filter(None, parts))


def estimate_note(reading: Reading) -> str | None:
    """Why the estimate is not the number to hold a score against, where the figures on show would suggest that."""
    if reading.explanation is None or reading.estimate is None or reading.likely is None:
        return None
    if reading.rules == STANDARD and not reading.in_game_rounded and (reading.difference or 0) >= 1:
        return f"The estimate is {figure(reading.difference or 0)} higher, which is normal: it runs a little high."
    if reading.rules is None and reading.estimate - reading.likely.score >= 1:
        return "The estimate is a simple formula that runs a little high."
    return None


def fitting_range(reading: Reading) -> tuple[int, int] | None:
    """The lowest and highest score that fit the board. Unlike the likely range, it never contradicts the answer."""
    return (reading.assessment.typical[0], reading.assessment.typical[-1]) if reading.assessment else None


def reasons(reading: Reading) -> list[str]:
    """The derivation, a sentence at a time, for those who ask why."""
    if reading.ceiling is None or (ends := fitting_range(reading)) is None:
        return []
    low, high = ends
    span = figure(low) if low == high else f"from {figure(low)} to {figure(high)}"
    sentences = [
        f"Had every new tile been a 2, these tiles would have earned {figure(reading.ceiling)} points.",
        "Each new 4 skips a merge, and so earns 4 points less.",
        f"If {reading.chance * 100:.3g}% of new tiles are 4s, 999 games in 1,000 with these tiles score {span}.",
    ]
    if reading.fours_spawned is not None and reading.moves:
        game = f"{counted(reading.fours_spawned, 'new 4')} in {counted(reading.moves, 'move')}"
        sentences.append(f"Under the usual rules, this score means {game}.")
    if reading.chance and reading.ceiling:
        sentences.append("The estimate allows for fewer new 4s than a real game has, so it runs a little high.")
    return sentences
