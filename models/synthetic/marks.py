"""What lies on or beside a score: a floating "+N", a mouse pointer, a ring, a button or a cover."""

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
from score2048._record.observation import Box
from score2048._vision.engines.alphabet import HIDDEN, UNKNOWN
from score2048._vision.imaging import bounding_box, box_between, cut

HIDDEN_SHARE = 0.45  # of a character's box, under a cover
BANNER_SHARE = 0.15  # a straight edge needs less than that to turn one digit into another
GAIN_SHARE = 0.6  # of the digits' own ink
FAINT = 3  # grey levels
# Outlines in sixteenths of their height.
ARROW = ((0, 0), (0, 14), (3.3, 11), (5.6, 16), (7.8, 15), (5.7, 10.2), (10, 10.2))
TAILLESS_ARROW = ((0, 0), (0, 16), (4.5, 11.5), (11, 11.5))
HAND = ((4, 0), (6, 0), (6, 5), (13, 6.5), (13, 12), (11, 16), (5, 16), (0, 9), (1.5, 7.5), (4, 10))
CARET = ((0, 0), (0.6, 0), (0.6, 16), (0, 16))


@dataclass(frozen=True)
class Line:
    text: str
    box: Box


def marked(rng: Random, canvas: np.ndarray, line: Line, lettering: Lettering) -> Line:
    """By chance, put a mark at a line that ends in a number. Returns what the line then says, and where."""
    marks = {None: 32, _with_gain: 15, _with_pointer: 14, _with_ring: 9, _with_button: 14, _with_cover: 16}
    (mark,) = rng.choices(list(marks), list(marks.values()))
    return mark(rng, canvas, line, lettering) if mark else line


def uncovered(rng: Random, canvas: np.ndarray, line: Line, lettering: Lettering) -> Line:
    """At most a floating "+N". A finder that is trained on covered text gives wrong scores on real screenshots."""
    if rng.random() < 0.15:
        _with_gain(rng, canvas, line, lettering)
    return line


def _with_gain(rng: Random, canvas: np.ndarray, line: Line, lettering: Lettering) -> Line:
    """The "+N" that floats up from the score and fades. It hides the digits that it outweighs."""
    x, y, width, height = line.box
    ground, before = canvas[max(0, y - 2), x].tolist(), canvas.copy()
    dimmed = paint.mix(ground, rng.choice((paint.BLACK, paint.WHITE)), rng.uniform(0.3, 0.6))
    colour = rng.choice((dimmed, dimmed, paint.any_colour(rng)))
    text = f"+{4 * rng.choice((1, 2, 4, 8, 16, rng.randint(1, 600)))}"
    if rng.random() < 0.3:  # in step with the score's digits, where only its colour tells the two apart
        style, size, opacity = lettering, height, rng.uniform(0.7, 1)
        end = x + width - lettering.width("0", height) * rng.gauss(rng.choice((-0.6, 0, 1, 1, 2)), 0.15)
        at = end - lettering.width(text, height) / 2, y + height * rng.gauss(0.5, 0.06)
    else:
        style, size = rng.choice((lettering, pick_lettering(rng))), height * rng.uniform(0.8, 1.1)
        opacity, rise = rng.uniform(0.25, 0.95), rng.triangular(-0.2, 1.4, 0.1)
        at = x + width - min(width, 4 * height) * rng.uniform(0, 0.8), y + height * (0.5 - rise)
    gain = replace(style, effect="plain").draw(canvas, text, at, size, colour, opacity)
    paper = np.median(cut(before, paint.grown(line.box, 0, height / 4)), axis=(0, 1))
    ink, change = np.abs(cut(before, line.box) - paper).mean(), cv2.absdiff(before, canvas).mean(axis=2)
    return _maybe_reaching(rng, Line(_still_legible(line, lettering, change, GAIN_SHARE * ink), line.box), gain)


def _with_pointer(rng: Random, canvas: np.ndarray, line: Line, lettering: Lettering) -> Line:
    """A mouse pointer or a text cursor is no character, though it passes for a 1 or a k."""
    x, y, width, height = line.box
    shape = rng.choice((ARROW, ARROW, ARROW, TAILLESS_ARROW, HAND, CARET, _beam(rng), _beam(rng), _beam(rng)))
    size = height * rng.uniform(1.35 if shape is CARET else 0.85, 1.9)
    outline = np.array(shape) * size / 16
    gap = height * rng.uniform(-0.15, 0.6)
    left = rng.choices((x + width + gap, x - gap - outline[:, 0].max(), x + rng.random() * width), (6, 2, 3))[0]
    outline += left, y + (height - size) / 2 + height * (0 if shape is CARET else rng.gauss(0.1, 0.25))
    shift = rng.choice((0, 2))  # bits of precision; small pointers are drawn on whole pixels
    points, hidden = [np.int32(outline * 2**shift)], np.zeros(canvas.shape[:2], np.uint8)
    fill, edge = rng.sample((paint.WHITE, paint.BLACK), 2)
    cv2.fillPoly(canvas, points, fill, cv2.LINE_AA, shift)
    if shape is not CARET and rng.random() < 0.85:
        cv2.polylines(canvas, points, True, edge, max(1, round(size * rng.uniform(0.01, 0.06))), cv2.LINE_AA, shift)
    text = _still_legible(line, lettering, cv2.fillPoly(hidden, points, 1, shift=shift), HIDDEN_SHARE)
    return _maybe_reaching(rng, Line(text, line.box), bounding_box(outline.tolist()))


def _beam(rng: Random) -> list[tuple[float, float]]:
    arm, stem, bar, slope = rng.uniform(2, 4), rng.uniform(0.3, 1.1), rng.choice((0, 0.7, 1.2)), rng.uniform(0, 1.6)
    quarter = [(arm, 0), (arm, bar), (stem, bar + slope)]
    side = quarter + [(x, 16 - y) for x, y in reversed(quarter)]
    return [(arm + x, y) for x, y in side] + [(arm - x, y) for x, y in reversed(side)]


def _maybe_reaching(rng: Random, line: Line, mark: Box) -> Line:
    """A finder may take the mark for a part of the line."""
    x, y, width, height = line.box
    wider = box_between(min(x, mark.x), y, max(x + width, mark.x + mark.width), y + height)
    return Line(line.text, rng.choice((line.box, wider)))


def _with_ring(rng: Random, canvas: np.ndarray, line: Line, lettering: Lettering) -> Line:
    height = line.box.height
    ring = paint.grown(line.box, height * rng.uniform(0.45, 1.4), height * rng.uniform(0.45, 1.8))
    draw_ring(rng, canvas, ring, height * rng.uniform(0.07, 0.22))
    return _maybe_reaching(rng, line, ring) if line.text[0].isdigit() and rng.random() < 0.5 else line


def _with_button(rng: Random, canvas: np.ndarray, line: Line, lettering: Lettering) -> Line:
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


def _with_cover(rng: Random, canvas: np.ndarray, line: Line, lettering: Lettering) -> Line:
    (x, y, width, height), text, before = line.box, line.text, canvas.copy()
    edges, hidden = _edges(line, lettering), np.zeros(canvas.shape[:2], bool)
    digits = [index for index, character in enumerate(text) if character.isdigit()]
    first = rng.choice((digits[0], digits[-1], rng.choice(digits)))
    last = min(len(text) - 1, first + rng.choice((0, 0, 0, 1)))
    left, right = edges[first], edges[last + 1]
    kind, spill, reach = rng.random(), height * rng.uniform(0, 0.2), height * rng.uniform(0.05, 0.4)
    snug = box_between(left - spill, y - reach, right + spill, y + height + reach)
    if kind < 0.12:  # a banner from above or below
        edge = y + height * rng.uniform(0.22, 0.78)
        top = edge - 1.5 * height if edge < y + height / 2 or rng.random() < 0.5 else edge
        draw_banner(rng, canvas, box_between(x - height, top, x + width + height, top + 1.5 * height), hidden)
    elif kind < 0.32:  # something large, from one end
        side = height * rng.uniform(1.5, 3.5)
        spill -= 0.1 * height
        left, top = left - spill if first else right + spill - side, y + height / 2 - side * rng.uniform(0.35, 0.65)
        draw_cover(rng, canvas, box_between(left, top, left + side, top + side), hidden)
    elif kind < 0.5:  # paint in nearly the colour of the ground
        draw_cover(rng, before.copy(), snug, hidden)
        tint = rng.uniform(-20, 20) * np.array([rng.uniform(0.4, 1) for _ in "rgb"])
        canvas[hidden] = (np.median(cut(before, snug), axis=(0, 1)) + tint).clip(0, 255)
    else:
        draw_cover(rng, canvas, snug, hidden)
    shows = (cv2.absdiff(before, canvas)[hidden] > FAINT).any(axis=1).sum() > 0.6 * hidden.sum()
    leaves_a_hole = kind >= 0.32 and first == last and text[max(0, first - 1) : first + 2].isdigit()
    if not shows and not (leaves_a_hole and 0 < first < len(text) - 1):
        canvas[:] = before  # nothing would show that digits are missing
        return line
    limit = BANNER_SHARE if kind < 0.12 else HIDDEN_SHARE
    return Line(_still_legible(line, lettering, hidden.view(np.uint8), limit), line.box)


def _edges(line: Line, lettering: Lettering) -> np.ndarray:
    edges = np.cumsum([0, *(lettering.width(character, 1) for character in line.text)])
    return line.box.x + edges / edges[-1] * line.box.width


def _still_legible(line: Line, lettering: Lettering, hidden: np.ndarray, limit: float) -> str:
    """The line's text, in which each run of characters that are more than `limit` hidden becomes one HIDDEN."""
    top, bottom = line.box.y, line.box.y + line.box.height
    boxes = (box_between(left, top, right, bottom) for left, right in pairwise(_edges(line, lettering)))
    text = (HIDDEN if cut(hidden, box).mean() > limit else each for each, box in zip(line.text, boxes, strict=True))
    return re.sub(f"{HIDDEN}+", HIDDEN, "".join(text))
