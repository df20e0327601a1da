"""Read the score and the best that the screen shows: find lines, read them, choose a number, and confirm it."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from score2048._media.picture import Picture
from score2048._record.observation import Box, ShownScore
from score2048._vision.engines import rapid
from score2048._vision.engines.engine import Engine
from score2048._vision.grid import Grid
from score2048._vision.shown_score import finder
from score2048._vision.shown_score.agreement import Reader, abuts_patch, is_confirmed
from score2048._vision.shown_score.choice import choose
from score2048._vision.shown_score.surroundings import Search, Surroundings
from score2048._vision.shown_score.tokens import Number, tokens_of

# Each costs several times the one before it.
GLANCE = Search(finder.find_lines, above=0.66, beside=0.25, below=None, board_side=320, pixels=900_000, lines=30)
SWEEP = Search(finder.find_lines, above=1.8, beside=3, below=1.8, board_side=560, pixels=1_500_000, lines=40)
RAPID = Search(rapid.find_lines, above=0.9, beside=1.2, below=0.5, board_side=400, pixels=300_000, lines=16)


@dataclass(frozen=True, slots=True)
class Found:
    """What the searches have found so far. Boxes are in pixels of the full-size picture."""

    score: ShownScore | None = None
    best: ShownScore | None = None
    is_labelled: bool = False  # a label has named a number as the score, so one without a label will not do
    is_final: bool = False  # that number is confirmed, or a digit of it is hidden
    has_clue: bool = False  # something was seen that may be the score or its label
    hidden: tuple[Box, ...] = ()  # numbers with a hidden digit, which a later search may box without their cover


def read_scores(
    picture: Picture,
    grid: Grid,
    others: Sequence[Grid],
    plausible: range,
    engine: Engine,
    sharper: Callable[[], Picture] | None = None,
) -> tuple[ShownScore | None, ShownScore | None]:
    """The score and the best. `others` are the picture's other boards, and `plausible` is what this one could score.

    `sharper` decodes a photo again at a larger size.
    """
    ours, theirs = engine.read_lines, rapid.read_lines
    around = Surroundings.of(picture, grid, others)
    found = _search(Found(), around, GLANCE, ours, theirs, plausible)
    if sharper and not (found.is_final and found.score) and max(around.board[2:]) < SWEEP.board_side:
        around, found = Surroundings.of(picture, grid, others, sharper()), Found()
    if not found.is_final:
        found = _search(found, around, SWEEP, ours, theirs, plausible)
    if found.has_clue and not (found.is_final or found.score):
        found = _search(found, around, RAPID, theirs, ours, plausible)
    return found.score, found.best


def _search(so_far: Found, around: Surroundings, search: Search, read: Reader, check: Reader, fits: range) -> Found:
    tokens = [token for line in read(around.pixels, around.lines(search)) for token in tokens_of(line)]
    choice = choose(tokens, around.board, fits)
    hidden = [around.in_picture(token.box) for token in tokens if isinstance(token, Number) and token.hidden]

    def confirmed(number: Number | None, likely: range) -> ShownScore | None:
        if not (number and number.shown):
            return None
        # RapidOCR reads straight past a cover, and searches only where our reader failed, so its numbers are suspect.
        box, is_likely = around.in_picture(number.box), number.value in likely and search is not RAPID
        if not is_likely and any(_holds(earlier, box) for earlier in so_far.hidden):
            return None
        is_digit_short = number.value < likely.start and len(str(number.value)) < len(str(likely.stop))
        if is_digit_short and abuts_patch(number.box, around.pixels):
            return None
        is_sure = is_confirmed(number, around.pixels, check, is_likely=is_likely)
        return replace(number.shown, box=box) if is_sure else None

    score = so_far.score
    if choice.label:
        # With each new try, both readers may make the same mistake, so an unlikely score gets only one.
        score = confirmed(choice.score, fits)
        score = None if score and so_far.is_labelled and score.value not in fits else score
        score = score and replace(score, label_box=around.in_picture(choice.label.box))
    elif not (score or so_far.is_labelled):
        score = confirmed(choice.score, fits)
    return Found(
        score,
        best=so_far.best or confirmed(choice.best, range(fits.start, sys.maxsize)),
        is_labelled=so_far.is_labelled or bool(choice.label),
        is_final=bool(choice.label and choice.score and (score or choice.score.hidden)),
        has_clue=so_far.has_clue or choice.has_clue,
        hidden=(*so_far.hidden, *hidden),
    )


def _holds(box: Box, other: Box) -> bool:
    """Whether the middle of `other` is in `box`."""
    x, y = other.x + other.width / 2 - box.x, other.y + other.height / 2 - box.y
    return 0 <= x <= box.width and 0 <= y <= box.height
