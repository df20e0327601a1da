"""Patches of user interface: score boxes, buttons and loose text, with each line's place and wording."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

import cv2
import numpy as np

from models.synthetic import paint, wording
from models.synthetic.covers import draw_banner, draw_cover, draw_ring
from models.synthetic.lettering import Lettering, pick_lettering
from models.synthetic.paint import Colour
from score2048._record.observation import Box
from score2048._vision.engines.alphabet import HIDDEN, UNKNOWN
from score2048._vision.imaging import box_between, cut

MIN_TEXT_HEIGHT = 5.5  # pixels; smaller digits cannot be told apart
HIDDEN_SHARE = 0.45  # of a character's box, under a cover
FAINT = 3  # grey levels


@dataclass(frozen=True)
class Line:
    text: str
    box: Box


@dataclass(frozen=True)
class Card:
    """Lines of text, one under another, on an optional plate."""

    rows: tuple[tuple[str, float, Colour], ...]  # text, height, ink
    lettering: Lettering
    fill: Colour | None
    leading: float
    padding: tuple[float, float]
    radius: float = 3
    border: Colour | None = None
    align: float = 0.5  # 0 is flush left, 1 flush right

    @property
    def size(self) -> tuple[int, int]:
        width = max(self.lettering.width(text, height) for text, height, _ in self.rows)
        height = sum(height for _, height, _ in self.rows) + self.leading * (len(self.rows) - 1)
        return round(width + 2 * self.padding[0]), round(height + 2 * self.padding[1])

    def draw(self, canvas: np.ndarray, x: int, y: int) -> list[Line]:
        box = Box(x, y, *self.size)
        if self.fill:
            paint.plate(canvas, box, self.fill, self.radius)
        if self.border:
            paint.plate(canvas, box, self.border, self.radius, outline=max(1, box.height / 30))
        lines, top = [], y + self.padding[1]
        for text, height, ink in self.rows:
            spare = box.width - 2 * self.padding[0] - self.lettering.width(text, height)
            at = x + box.width / 2 + (self.align - 0.5) * spare, top + height / 2
            drawn = self.lettering.draw(canvas, text, at, height, ink)
            lines.append(Line(wording.transcript(text), drawn))
            top += height + self.leading
        return lines


def pick_card(rng: Random, page: Colour, lettering: Lettering, rows: list[tuple[str, float]]) -> Card:
    fill = rng.choice((None, None, paint.any_colour(rng), paint.shade(page, rng.uniform(15, 80))))
    ink, tallest = paint.legible_on(rng, fill or page), max(height for _, height in rows)
    fainter = paint.mix(ink, fill or page, rng.choice((0, 0.3)))
    return Card(
        rows=tuple(
            (text, max(height, MIN_TEXT_HEIGHT), ink if height == tallest else fainter) for text, height in rows
        ),
        lettering=lettering,
        fill=fill,
        leading=tallest * rng.uniform(0.28, 0.9),
        padding=(tallest * rng.triangular(0.15 if fill else 0.45, 1.7, 0.45), tallest * rng.triangular(0.1, 0.9, 0.3)),
        align=rng.choice((0.5, 0.5, 0.5, 0.5, 0, 1)),
        radius=tallest * rng.choice((0, 0.15, 0.3, 0.8)),
        border=paint.legible_on(rng, page) if rng.random() < 0.15 else None,
    )


def draw_gain(rng: Random, canvas: np.ndarray, score: Box, lettering: Lettering) -> None:
    """The "+N" that floats up from the score and fades."""
    x, y = paint.centre(score)
    at = x + rng.uniform(-0.3, 0.3) * score.width, y - rng.triangular(-0.15, 1.3, 0) * score.height
    ground = canvas[max(0, score.y - 2), score.x].tolist()
    colour = rng.choice(
        (paint.mix(ground, paint.BLACK, 0.4), paint.mix(ground, paint.WHITE, 0.4), paint.any_colour(rng))
    )
    text = f"+{4 * rng.choice((1, 2, 4, 8, 16, rng.randint(1, 600)))}"
    replace(lettering, effect="plain").draw(canvas, text, at, score.height, colour, rng.uniform(0.25, 0.9))


def _disturbed(rng: Random, canvas: np.ndarray, line: Line, lettering: Lettering) -> Line:
    """By chance, add a gain, a ring or a cover to a line that ends in a number."""
    kind, box = rng.random(), line.box
    if kind < 0.2 and line.text.isdigit():
        draw_gain(rng, canvas, box, lettering)
    elif 0.2 <= kind < 0.33:
        reach = box.height * rng.uniform(0.45, 1.4), box.height * rng.uniform(0.45, 1.8)
        draw_ring(rng, canvas, paint.grown(box, *reach), box.height * rng.uniform(0.07, 0.22))
    elif 0.33 <= kind < 0.58:
        return _with_digits_hidden(rng, canvas, line, lettering)
    elif 0.58 <= kind < 0.72:
        return _with_button_beside(rng, canvas, line, lettering)
    return line


def _with_button_beside(rng: Random, canvas: np.ndarray, line: Line, lettering: Lettering) -> Line:
    """An icon that stands clear of the digits hides none of them. The finder may take it for a part of the line."""
    (x, y, width, height), is_after = line.box, rng.random() < 0.6 or not line.text[0].isdigit()
    side, gap = height * rng.uniform(1, 2.8), height * rng.uniform(0.45, 1.3)
    left, top = x + width + gap if is_after else x - gap - side, y + (height - side) / 2
    button = box_between(left, top, left + side, top + side)
    ground = tuple(cut(canvas, button)[0, 0].tolist())
    face = rng.choice((ground, paint.shade(ground, 20), paint.any_colour(rng)))
    paint.plate(canvas, button, face, side * rng.choice((0.1, 0.5)))
    paint.plate(canvas, button, paint.shade(face, 40), side * 0.1, outline=rng.choice((0.01, 1)))
    lettering.draw(
        canvas, wording.icon(rng), paint.centre(button), min(side * 0.8, height * 1.2), paint.legible_on(rng, face)
    )
    if rng.random() < 0.5:
        return line
    text = f"{line.text} {UNKNOWN}" if is_after else f"{UNKNOWN} {line.text}"
    return Line(text, box_between(min(x, left + side / 5), y, max(x + width, left + side * 0.8), y + height))


def _with_digits_hidden(rng: Random, canvas: np.ndarray, line: Line, lettering: Lettering) -> Line:
    """Cover some digits. In the line's text, each run of characters that cannot be read becomes one HIDDEN."""
    (x, y, width, height), text, before = line.box, line.text, canvas.copy()
    edges = np.cumsum([0, *(lettering.width(character, 1) for character in text)])
    edges, hidden = x + edges / edges[-1] * width, np.zeros(canvas.shape[:2], bool)
    digits = [index for index, character in enumerate(text) if character.isdigit()]
    first = rng.choice((digits[0], digits[-1], rng.choice(digits)))
    left, right = edges[first], edges[min(len(text), first + rng.choice((1, 1, 1, 2)))]
    kind, spill = rng.random(), height * rng.uniform(0, 0.2)
    if kind < 0.12:  # a banner from above or below
        edge = y + height * rng.uniform(0.22, 0.78)
        top = edge - 1.5 * height if edge < y + height / 2 or rng.random() < 0.5 else edge
        draw_banner(rng, canvas, box_between(x - height, top, x + width + height, top + 1.5 * height), hidden)
    elif kind < 0.32:  # something large, from one end
        side = height * rng.uniform(1.5, 3.5)
        left, top = left - spill if first else right + spill - side, y + height / 2 - side * rng.uniform(0.35, 0.65)
        draw_cover(rng, canvas, box_between(left, top, left + side, top + side), hidden)
    else:
        reach = height * rng.uniform(0.05, 0.4)
        draw_cover(rng, canvas, box_between(left - spill, y - reach, right + spill, y + height + reach), hidden)
    shares = [
        cut(hidden.view(np.uint8), box_between(start, y, end, y + height)).mean() for start, end in pairwise(edges)
    ]
    if (cv2.absdiff(before, canvas)[hidden] > FAINT).any(axis=1).sum() <= 0.6 * hidden.sum():
        canvas[:] = before  # it has the colour of its ground, so nothing shows that digits are missing
        return line
    limit = 0.15 if kind < 0.12 else HIDDEN_SHARE
    marked = "".join(HIDDEN if share > limit else character for character, share in zip(text, shares, strict=True))
    return Line(re.sub(f"{HIDDEN}+", HIDDEN, marked), line.box)


def draw_panel(rng: Random, width: int, height: int, held_out: bool = False) -> tuple[np.ndarray, list[Line]]:
    """Shelves of cards, close together as in a game's header."""
    page = paint.any_colour(rng)
    canvas, lines = paint.backdrop(rng, width, height, page), []
    y = rng.randint(0, 16)
    while y < height - 12:
        x, tallest, size = rng.randint(0, 40), 8, 6 * 2 ** rng.triangular(0, 3.4, 0.7)
        style, matching = pick_card(rng, page, pick_lettering(rng, held_out), _any_rows(rng, size)), rng.random() < 0.5
        for _ in range(5):
            if matching:
                card = _reworded(rng, style)
            else:
                card = pick_card(rng, page, pick_lettering(rng, held_out), _any_rows(rng, size * rng.uniform(0.9, 1.2)))
            card_width, card_height = card.size
            if x + card_width > width or y + card_height > height:
                continue
            if rng.random() < 0.12:
                _draw_clutter(rng, canvas, Box(x, y, card_width, card_height))
            else:
                lines += card.draw(canvas, x, y)
                if lines[-1].text[-1].isdigit():
                    lines[-1] = _disturbed(rng, canvas, lines[-1], card.lettering)
            gap = rng.uniform(0.1, 0.6) if matching and card.fill else rng.uniform(0.3, 2.5)
            x, tallest = x + card_width + max(2, round(size * gap)), max(tallest, card_height)
        y += tallest + rng.randint(1, 14)
    return canvas, lines


def _reworded(rng: Random, card: Card) -> Card:
    """The next box of a matching set, as best is to score."""
    rows = tuple(
        (
            wording.number(rng)
            if text[0].isdigit()
            else wording.label(rng)
            if card.rows[1:]
            else wording.any_line(rng),
            *look,
        )
        for text, *look in card.rows
    )
    return replace(card, rows=rows)


def _any_rows(rng: Random, height: float) -> list[tuple[str, float]]:
    if rng.random() < 0.55:
        return [(wording.any_line(rng), height)]
    rows = [
        (wording.label(rng) + rng.choice(("", "", "", ":")), height * rng.uniform(0.45, 1.05)),
        (wording.number(rng), height),
    ]
    return rows if rng.random() < 0.85 else rows[::-1]


def _draw_clutter(rng: Random, canvas: np.ndarray, box: Box) -> None:
    """Things that are not text: pictures, empty boxes, rules and dots."""
    colour, kind = paint.any_colour(rng), rng.random()
    if kind < 0.35:
        paint.plate(canvas, box, paint.texture(rng, box.width, box.height, colour, rng.uniform(10, 60)))
    elif kind < 0.6:
        paint.plate(canvas, box, colour, rng.uniform(0, 20), outline=rng.choice((0, 1, 2)))
    elif kind < 0.8:
        cv2.line(
            canvas, (box.x, box.y), (box.x + rng.choice((0, box.width)), box.y + rng.choice((0, box.height))), colour, 2
        )
    else:
        for x in range(box.x, box.x + box.width - box.height, box.height + 4):
            paint.plate(canvas, Box(x, box.y, box.height, box.height), colour, box.height * (kind - 0.8) * 3)
