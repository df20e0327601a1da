"""What people and phones put on top of a game: markup, stickers, floating buttons, sliders and banners."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from models.synthetic import paint, wording
from models.synthetic.lettering import pick_lettering
from models.synthetic.paint import Colour
from score2048._record.observation import Box

POINTER = np.array([(0, 0), (0, 16), (4, 12), (7, 19), (9, 18), (7, 11), (12, 11)])


def pick_pen(rng: Random) -> Colour:
    vivid = paint.hsv(rng.random(), rng.uniform(0.6, 1), rng.uniform(0.7, 1))
    return rng.choice((paint.BLACK, paint.WHITE, vivid, vivid, paint.any_colour(rng)))


def draw_cover(rng: Random, canvas: np.ndarray, box: Box, hidden: np.ndarray) -> None:
    """Put something opaque over about `box`, and mark what it hides in `hidden`, a mask of the canvas."""
    kind = rng.choices(("box", "scribble", "disc", "sticker", "panel"), (5, 5, 4, 3, 2))[0]
    if kind in ("disc", "sticker"):
        side = max(box.width, box.height) * rng.uniform(0.9, 1.25)
        box = paint.grown(box, (side - box.width) / 2, (side - box.height) / 2)
    elif kind == "scribble":
        box = paint.grown(box, box.height * 0.1, box.height * 0.1)
    width, height, pen = box.width, box.height, pick_pen(rng)
    fill, shape = paint.flat(width, height, pen), paint.rounded(width, height, 0)
    if kind == "scribble":
        shape = _scribble(rng, width, height)
    elif kind == "disc":
        shape = paint.rounded(width, height, height * rng.choice((0.5, 0.5, 0.25)))
        _decorate(rng, fill, pen)
    elif kind == "sticker":
        shape = _blob(rng, width, height)
        fill = paint.texture(rng, width, height, pen, rng.uniform(3, 50))
        _decorate(rng, fill, pen)
    elif kind == "panel":
        shape = paint.rounded(width, height, min(width, height) * rng.uniform(0, 0.5))
        fill[: round(height * rng.uniform(0.2, 0.8))] = pick_pen(rng)
    _put(canvas, shape, box, fill, hidden)


def draw_blank(rng: Random, canvas: np.ndarray, tile: Box, colours: Sequence[Colour], hidden: np.ndarray) -> None:
    """A plain square or disc on a tile, most often in one of `colours`, which end with the gaps' and the page's."""
    inset = rng.choice((rng.uniform(0.02, 0.08), rng.uniform(0.05, 0.2), rng.uniform(0.05, 0.2), rng.gauss(0, 0.02)))
    box = paint.grown(tile, -inset * tile.width, -inset * tile.height)
    x, y = (round(rng.gauss(0, abs(inset) / 4) * side) for side in tile[2:])
    box = box._replace(x=box.x + x, y=box.y + y)
    shape = paint.rounded(box.width, box.height, box.height * rng.choice((0, 0, 0, 0.1, 0.5, 0.5)))
    # Over the whole tile, the colour of the gaps or the page would make an empty cell such as many apps have.
    colours = colours if inset > 0.02 else colours[:-2]
    _put(canvas, shape, box, rng.choice((*colours, pick_pen(rng), pick_pen(rng))), hidden)


def draw_blot(rng: Random, canvas: np.ndarray, tile: Box, colours: Sequence[Colour], hidden: np.ndarray) -> None:
    """A scribble so dense that only its ragged edge tells it from an empty cell."""
    inset = rng.uniform(-0.1, 0.1)
    box = paint.grown(tile, -inset * tile.width, -inset * tile.height)
    pen = rng.choice(colours) if rng.random() < 0.4 else pick_pen(rng)
    _put(canvas, _scribble(rng, box.width, box.height, dense=True), box, pen, hidden)


def draw_banner(rng: Random, canvas: np.ndarray, box: Box, hidden: np.ndarray, colour: Colour | None = None) -> None:
    """A notification, a menu or a window: a plate with a little text."""
    colour = colour or rng.choice((paint.WHITE, (40, 40, 44), (236, 236, 238), paint.any_colour(rng)))
    fill, short = paint.flat(box.width, box.height, colour), min(box.width, box.height)
    lettering, ink, height = pick_lettering(rng), paint.legible_on(rng, colour), max(4, short * rng.uniform(0.06, 0.25))
    for _ in range(rng.randrange(4)):
        at = rng.uniform(0.2, 0.8) * box.width, rng.uniform(0.2, 0.7) * box.height
        lettering.draw(fill, wording.word(rng), at, height, ink)
    shape = paint.rounded(box.width, box.height, short * rng.choice((0, 0.05, 0.2)))
    if rng.random() < 0.4:
        paint.halo(canvas, shape * 0.5, box.x, box.y + 1, paint.BLACK, min(6, short / 15))
    _put(canvas, shape, box, fill, hidden)


def draw_ring(rng: Random, canvas: np.ndarray, box: Box, pen_width: float) -> None:
    """A ring or a frame around `box`, or an arrow to it, as people mark what they are proud of."""
    (x, y), pen, thickness, kind = paint.centre(box), pick_pen(rng), max(1, round(pen_width)), rng.random()
    if kind < 0.7:
        reach = round(box.width / 2), round(box.height / 2)
        start, turn = rng.uniform(0, 360), rng.choice((360, 360, rng.uniform(300, 350)))
        cv2.ellipse(
            canvas, (round(x), round(y)), reach, rng.gauss(0, 7), start, start + turn, pen, thickness, cv2.LINE_AA
        )
    elif kind < 0.87:
        paint.plate(canvas, box, pen, rng.choice((0, box.height / 5)), outline=thickness)
    else:
        way = np.array([rng.uniform(-1, 1), rng.choice((-1, 1))]) * box.height
        tail, tip = (np.int32((x, y) + way * reach).tolist() for reach in (rng.uniform(1, 3), 0.4))
        cv2.arrowedLine(canvas, tail, tip, pen, thickness, cv2.LINE_AA, tipLength=0.25)


def draw_flourish(rng: Random, canvas: np.ndarray, slot: Box) -> None:
    """Thin things that hide next to nothing: ripples, sparks, the trail of a swipe, or the mouse pointer."""
    kind, pen, side = rng.random(), pick_pen(rng), slot.height
    at = np.array((slot.x + rng.random() * slot.width, slot.y + rng.random() * side))
    thickness = max(1, round(side * rng.uniform(0.005, 0.035)))
    if kind < 0.45:
        for turn in (360, *(rng.uniform(20, 200) for _ in range(rng.randrange(3)))):
            reach, start = round(side * rng.uniform(0.2, 0.65)), rng.uniform(0, 360)
            cv2.ellipse(canvas, np.int32(at), (reach, reach), start, 0, turn, pen, thickness, cv2.LINE_AA)
    elif kind < 0.6:
        for _ in range(rng.randint(2, 12)):
            spark = np.int32(at + np.array([rng.gauss(0, side / 2) for _ in "xy"]))
            cv2.circle(canvas, spark, thickness, pen, cv2.FILLED, cv2.LINE_AA)
    elif kind < 0.8:
        way = rng.choice(((1, 0), (0, 1), (-1, 0), (0, -1))) + np.array([rng.gauss(0, 0.1) for _ in "xy"])
        tail = np.int32(at + way * side * rng.uniform(1, 2.5))
        cv2.arrowedLine(canvas, tail, np.int32(at), pen, thickness, cv2.LINE_AA, tipLength=rng.choice((0.01, 0.1)))
    else:
        arrow, colours = [np.int32(at + POINTER * side * rng.uniform(0.008, 0.02))], [paint.WHITE, paint.BLACK]
        rng.shuffle(colours)
        cv2.polylines(cv2.fillPoly(canvas, arrow, colours[0], cv2.LINE_AA), arrow, True, colours[1], 1, cv2.LINE_AA)


def _scribble(rng: Random, width: int, height: int, dense: bool = False) -> np.ndarray:
    thickness = rng.uniform(0.08, 0.3)
    strokes = round(rng.uniform(1.6, 3) / thickness) if dense else rng.randint(4, 14)
    pen = max(1, round(min(width, height) * thickness))
    shake = rng.choice((0, 0.05, 0.15))
    points = np.array(
        [(step % 2 + rng.gauss(0, shake), step / strokes + rng.gauss(0, shake)) for step in range(strokes + 1)]
    )
    points = (points if rng.random() < 0.6 else points[:, ::-1]).clip(0, 1) * (width - pen, height - pen) + pen / 2
    return cv2.polylines(np.zeros((height, width), np.uint8), [np.int32(points)], False, 255, pen, cv2.LINE_AA) / 255


def _blob(rng: Random, width: int, height: int) -> np.ndarray:
    angles = np.linspace(0, 2 * np.pi, 40)
    radii = 0.42 + rng.uniform(0, 0.08) * np.sin(angles * rng.randint(2, 6) + rng.uniform(0, 6))
    points = (0.5 + np.stack([np.cos(angles), np.sin(angles)], 1) * radii[:, None]) * (width, height)
    return cv2.fillPoly(np.zeros((height, width), np.uint8), [np.int32(points)], 255, cv2.LINE_AA) / 255


def _decorate(rng: Random, fill: np.ndarray, colour: Colour) -> None:
    """An icon, an inner disc or a face."""
    side, ink, kind = len(fill), paint.legible_on(rng, colour), rng.random()
    middle = (fill.shape[1] // 2, side // 2)
    if kind < 0.35:
        pick_lettering(rng).draw(fill, wording.icon(rng), middle, max(3, side * rng.uniform(0.3, 0.55)), ink)
    elif kind < 0.6:
        cv2.circle(
            fill, middle, round(side * rng.uniform(0.15, 0.38)), ink, rng.choice((-1, -1, 1 + side // 15)), cv2.LINE_AA
        )
    elif kind < 0.9:
        cv2.ellipse(fill, middle, (side // 4, side // 4), 0, 15, 165, ink, 1 + side // 20, cv2.LINE_AA)
        for x in rng.choice(((), (0.35, 0.65), (0.35, 0.65))):
            cv2.circle(fill, (round(side * x), round(side * 0.36)), 1 + side // 16, ink, -1, cv2.LINE_AA)


def _put(canvas: np.ndarray, shape: np.ndarray, box: Box, fill: Colour | np.ndarray, hidden: np.ndarray) -> None:
    paint.stamp(canvas, shape, box.x, box.y, fill)
    part = hidden[max(box.y, 0) : max(box.y + box.height, 0), max(box.x, 0) : max(box.x + box.width, 0)]
    part |= shape[max(-box.y, 0) :, max(-box.x, 0) :][: part.shape[0], : part.shape[1]] > 0.5
