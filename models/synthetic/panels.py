"""Patches of user interface: score boxes, buttons and loose text, with each line's place and wording."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np

from models.synthetic import paint, wording
from models.synthetic.lettering import Lettering, pick_lettering
from models.synthetic.marks import Line, marked
from models.synthetic.paint import Colour
from score2048._record.observation import Box

MIN_TEXT_HEIGHT = 5.5  # pixels; smaller digits cannot be told apart
WIDELY_SPACED_SHARE = 0.08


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


def draw_panel(
    rng: Random, width: int, height: int, held_out: bool = False, mark: Callable[..., Line] = marked
) -> tuple[np.ndarray, list[Line]]:
    """Shelves of cards, close together as in a game's header."""
    page = paint.any_colour(rng)
    canvas, lines = paint.backdrop(rng, width, height, page), []
    y = rng.randint(0, 16)
    while y < height - 12:
        x, tallest, size = rng.randint(0, 40), 8, 6 * 2 ** rng.triangular(0, 3.4, 0.7)
        style, matching = pick_card(rng, page, _lettering(rng, held_out), _any_rows(rng, size)), rng.random() < 0.5
        for _ in range(5):
            if matching:
                card = _reworded(rng, style)
            else:
                card = pick_card(rng, page, _lettering(rng, held_out), _any_rows(rng, size * rng.uniform(0.9, 1.2)))
            card_width, card_height = card.size
            if x + card_width > width or y + card_height > height:
                continue
            if rng.random() < 0.12:
                _draw_clutter(rng, canvas, Box(x, y, card_width, card_height))
            else:
                lines += card.draw(canvas, x, y)
                if lines[-1].text[-1].isdigit():
                    lines[-1] = mark(rng, canvas, lines[-1], card.lettering)
            gap = rng.uniform(0.1, 0.6) if matching and card.fill else rng.uniform(0.3, 2.5)
            x, tallest = x + card_width + max(2, round(size * gap)), max(tallest, card_height)
        y += tallest + rng.randint(1, 14)
    return canvas, lines


def _lettering(rng: Random, held_out: bool) -> Lettering:
    lettering = pick_lettering(rng, held_out)
    return replace(lettering, tracking=rng.uniform(0.15, 0.65)) if rng.random() < WIDELY_SPACED_SHARE else lettering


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
