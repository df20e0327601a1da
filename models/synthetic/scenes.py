"""Flat scenes for the locator: an app with its header and buttons, and what lies around it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

import cv2
import numpy as np

from models.synthetic import paint, positions, wording
from models.synthetic.boards import draw_board, frame_of
from models.synthetic.covers import draw_banner, draw_cover, draw_ring
from models.synthetic.lettering import Lettering, pick_lettering
from models.synthetic.paint import Colour
from models.synthetic.terminals import Terminal, draw_terminal, pick_terminal
from models.synthetic.themes import Theme, pick_theme
from models.synthetic.veils import draw_ending
from score2048._record.observation import Box
from score2048._vision.grid import Grid
from score2048._vision.imaging import box_between, scaling

SIDES = {3: 9, 4: 62, 5: 13, 6: 7, 7: 3, 8: 4, 9: 1, 10: 1}  # past 8, so that a part of such a grid is not read


@dataclass(frozen=True)
class Scene:
    pixels: np.ndarray
    grid: Grid | None
    page: Colour


def pick_size(rng: Random, most: int) -> tuple[int, int]:
    sides = [side for side in SIDES if side <= most]
    rows, columns = rng.choices(sides, [SIDES[side] for side in sides], k=2)
    return columns if rng.random() < 0.8 else rows, columns


def draw_scene(rng: Random, held_out: bool = False) -> Scene:
    rows, columns = pick_size(rng, most=max(SIDES))
    terminal = pick_terminal(rng, held_out) if rng.random() < 0.26 else None
    theme = pick_theme(rng, held_out)
    if rng.random() < 0.08:  # the hardest extent to judge: only the frame shows it
        theme = replace(theme, empties="invisible", frame=1)
    aspect, page = (terminal.aspect, terminal.page) if terminal else (theme.aspect, theme.page)
    if is_bare := not terminal.shows_cells if terminal else theme.board == page and theme.empties == "invisible":
        rows = columns = rng.choice((4, 4, 4, 4, 5))  # nothing else tells where such a board ends
    pitch = rng.uniform(26, 62) * min(1, 5 / max(rows, columns)) ** 0.7 / aspect**0.35
    unit = pitch * rows * aspect**0.5
    left, right = (unit * rng.choice((0.03, 0.05, 0.08, 0.12, 0.3, 0.7)),) * 2
    right += unit * rng.choice((0, 0, 0, 0, rng.uniform(0.3, 0.9)))
    left, right = (left, right) if rng.random() < 0.6 else (right, left)
    top, bottom = unit * rng.uniform(0.1, 0.9), unit * rng.choice((0.04, rng.uniform(0.1, 0.7)))
    if rng.random() < 0.15:  # the board fills its window, or its page has only a browser's default margin
        left, bottom = (pitch * rng.uniform(0, 0.15),) * 2
        right, top = rng.choice((left, left, right)), rng.choice((left, pitch * rng.uniform(0.25, 0.6), top))
    grid = Grid(rows, columns, scaling(pitch * aspect, pitch, left, top), 1 if terminal else 1 - theme.gap)
    canvas = paint.backdrop(rng, round(left + grid.box.width + right), round(top + grid.box.height + bottom), page)

    draw_surroundings(rng, canvas, grid, terminal or theme)
    tiles = positions.played(rng, grid, least_share=0.3 * is_bare)  # where only tiles show the board, it has more
    if terminal:
        draw_terminal(rng, canvas, grid, terminal, tiles)
    else:
        draw_board(rng, canvas, grid, theme, tiles)
    if rng.random() < 0.16 and not terminal:
        draw_ending(rng, canvas, frame_of(grid, theme), held_out)
    if rng.random() < 0.25:
        draw_markup(rng, canvas, grid, np.zeros(canvas.shape[:2], bool))
    scene = Scene(canvas, grid, page)
    return _framed(rng, scene) if rng.random() < 0.4 else scene


def draw_surroundings(rng: Random, canvas: np.ndarray, grid: Grid, style: Theme | Terminal) -> None:
    """What an app shows around its board."""
    if rng.random() < 0.05:
        paint.wallpaper(rng, canvas, style.page, grid.pitch_y)
    if isinstance(style, Theme):
        draw = _draw_window_bars if rng.random() < 0.15 else _draw_interface
        draw(rng, canvas, frame_of(grid, style), grid, style)
        return
    line = grid.pitch_y / style.down
    frame = paint.grown(grid.box, 4, line * rng.uniform(0.3, 1))
    if rng.random() < 0.2:  # the first thing that is printed stands right under the title bar
        bar = box_between(0, frame.y - 1.8 * line, canvas.shape[1], frame.y)
        paint.plate(canvas, bar, rng.choice((paint.WHITE, paint.any_colour(rng))))
    _draw_prose(rng, canvas, frame, style.lettering, style.ink, line)
    beside = canvas[:, frame.x + frame.width + round(grid.pitch_y / 2) :]
    if beside.shape[1] > grid.pitch_y and rng.random() < 0.5:  # help beside the board
        _draw_prose(rng, beside, Box(0, 0, 0, 0), style.lettering, style.ink, line)


def draw_markup(rng: Random, canvas: np.ndarray, grid: Grid, hidden: np.ndarray, count: int = 1) -> None:
    for _ in range(count):
        slot, kind = grid.slot(*rng.choice(grid.places)), rng.random()
        if kind < 0.7:
            (x, y), share = paint.centre(slot), rng.choice((rng.uniform(0.15, 0.6), rng.uniform(0.55, 1)))
            x, y = (
                np.array((x, y))
                + np.array((rng.gauss(0, 1), rng.gauss(0, 0.6))) * rng.choice((0, 0.03, 0.25)) * slot.height
            )
            reach = (
                slot.width * share / 2,
                slot.height * max(share, 0.3) / 2 * rng.choice((1, 1, rng.uniform(0.5, 1.3))),
            )
            draw_cover(rng, canvas, paint.grown(Box(round(x), round(y), 0, 0), *reach), hidden)
        elif kind < 0.85:
            long, short = slot.width * rng.uniform(1, 4), slot.height * rng.uniform(0.25, 1.6)
            size = (long, short) if rng.random() < 0.7 else (short, long)
            x, y = slot.x - rng.random() * size[0] / 2, slot.y + rng.uniform(-0.5, 0.5) * size[1]
            draw_banner(rng, canvas, box_between(x, y, x + size[0], y + size[1]), hidden)
        else:
            reach = slot.height * rng.uniform(-0.08, 0.3)
            draw_ring(rng, canvas, paint.grown(slot, reach, reach), slot.height * rng.uniform(0.02, 0.07))


def draw_other_screen(rng: Random) -> Scene:
    """A screen with no board: menus, chats, keyboards, rows of icons, galleries and prose."""
    theme, (width, height) = pick_theme(rng), (rng.randint(170, 380), rng.randint(200, 400))
    canvas, y = paint.backdrop(rng, width, height, theme.page), rng.randint(0, 30)
    if rng.random() < 0.15:
        paint.wallpaper(rng, canvas, theme.page, 40)
    while y < height:
        kind, tall = rng.random(), rng.randint(10, 60)
        if kind < 0.5:
            _draw_row(rng, canvas, Box(rng.randint(2, 30), y, width - rng.randint(30, 90), tall), theme)
        elif kind < 0.65:
            tall, area = tall * 2, canvas[y : y + tall * 2]
            _draw_prose(rng, area, Box(0, 0, 0, 0), theme.lettering, theme.trim, rng.uniform(6, 18))
        else:
            tall = _draw_array(rng, canvas, y, theme)
        y += tall + rng.randint(2, 25)
    return Scene(canvas, None, theme.page)


def draw_clutter(rng: Random, side: int) -> np.ndarray:
    """A desk or a room: overlapping shapes of all sizes, with cables."""
    base = paint.any_colour(rng)
    canvas = paint.texture(rng, side, side, base, rng.uniform(2, 30))
    for _ in range(rng.choice((0, 4, 15, 60))):
        colour, reach = paint.mix(base, paint.any_colour(rng), rng.random()), side * 2 ** rng.uniform(-6, -1)
        at, kind = (rng.randrange(side), rng.randrange(side)), rng.random()
        outline = (at, (reach, reach * rng.uniform(0.2, 3)), rng.choice((0, rng.uniform(0, 90))))
        if kind < 0.5:
            cv2.fillConvexPoly(canvas, np.int32(cv2.boxPoints(outline)), colour, cv2.LINE_AA)
        else:
            cv2.ellipse(canvas, outline, colour, -1 if kind < 0.8 else rng.randint(1, 3), cv2.LINE_AA)
    return canvas


def _draw_interface(rng: Random, canvas: np.ndarray, frame: Box, grid: Grid, theme: Theme) -> None:
    """Rows of boxes and text on all sides of the board. Some line up with its columns, to look like one more row."""
    if rng.random() < 0.12:  # a card that holds the board and its header
        card = paint.grown(frame, grid.pitch_x * rng.uniform(0.05, 0.5), grid.pitch_y * rng.uniform(0.1, 1.6))
        paint.plate(canvas, card, rng.choice((theme.board, paint.shade(theme.page, 25))), rng.uniform(0, 10))
    aligned = rng.choice((0.08, 0.08, 0.08, 0.7))
    for way, y in ((-1, frame.y), (1, frame.y + frame.height)):
        while 0 < y < len(canvas):
            gap, tall = (grid.pitch_y * share for share in (rng.triangular(0.03, 0.9, 0.1), rng.uniform(0.2, 1.05)))
            row = Box(frame.x, round(min(y + way * gap, y + way * (gap + tall))), frame.width, round(tall))
            if rng.random() < (0.85 if way < 0 else 0.5):
                _draw_row(
                    rng,
                    canvas,
                    row,
                    theme,
                    grid.columns + rng.choice((0, 0, 0, 1, -1)) if rng.random() < aligned else 0,
                )
            y += way * (gap + tall)
    for left, right in ((0, frame.x), (frame.x + frame.width, canvas.shape[1])):
        if right - left > grid.pitch_x and rng.random() < 0.55:
            for y in range(frame.y, frame.y + frame.height, round(grid.pitch_y * rng.uniform(0.7, 1.5))):
                _draw_row(rng, canvas, Box(left + 4, y, right - left - 8, round(grid.pitch_y * 0.6)), theme, 1)


def _draw_window_bars(rng: Random, canvas: np.ndarray, frame: Box, grid: Grid, theme: Theme) -> None:
    """A desktop program's title, menus and status bar, which touch the board."""
    for way, y in ((-1, frame.y), (1, frame.y + frame.height)):
        while 0 < y < len(canvas):
            tall = max(4, round(grid.pitch_y * rng.uniform(0.2, 0.55)))
            bar = Box(0, min(y, y + way * tall), canvas.shape[1], tall)
            colour = rng.choice(((238, 238, 238), paint.shade(theme.page, 15), paint.any_colour(rng)))
            paint.plate(canvas, bar, colour)
            _draw_row(rng, canvas, bar, replace(theme, page=colour, board=colour))
            y += way * tall


def _draw_row(rng: Random, canvas: np.ndarray, row: Box, theme: Theme, count: int = 0) -> None:
    widths = (
        np.ones(count)
        if count
        else np.array([rng.choice((1, 1, rng.uniform(0.5, 2.5))) for _ in range(rng.randint(1, 5))])
    )
    edges, gap = row.x + np.cumsum([0, *widths]) / widths.sum() * row.width, rng.uniform(1, 4)
    fill = rng.choice((theme.board, theme.board, rng.choice(theme.faces), paint.any_colour(rng), None))
    for left, right in pairwise(edges):
        if rng.random() < (0.1 if count else 0.25):
            continue
        box, plated = (
            box_between(left + gap, row.y, right - gap, row.y + row.height),
            fill and (count or rng.random() < 0.8),
        )
        if plated:
            paint.plate(canvas, box, fill, theme.radius * box.height)
        ink, (x, y) = paint.legible_on(rng, fill if plated else theme.page), paint.centre(box)
        stacked = [(wording.label(rng), -0.22, 0.16), (wording.number(rng), 0.15, 0.27)]
        single = rng.choice(("2048", wording.icon(rng), wording.word(rng), wording.any_line(rng)))
        for text, down, share in stacked if rng.random() < 0.4 else [(single, 0, rng.uniform(0.25, 0.65))]:
            height = min(share * box.height, 0.9 * box.width / theme.lettering.width(text, 1))
            theme.lettering.draw(canvas, text, (x, y + down * box.height), max(height, 2), ink)


def _draw_prose(rng: Random, canvas: np.ndarray, avoid: Box, lettering: Lettering, ink: Colour, line: float) -> None:
    for y in np.arange(line / 2, len(canvas), line):
        if not avoid.y - line / 2 < y < avoid.y + avoid.height + line / 2 and rng.random() < 0.5:
            text = " ".join(wording.any_line(rng) for _ in range(rng.randint(1, 2)))
            height = line * 0.55
            lettering.draw(canvas, text, (avoid.x + lettering.width(text, height) / 2, y), height, ink)


def _draw_array(rng: Random, canvas: np.ndarray, top: int, theme: Theme) -> int:
    """Keys, app icons, photos or the items of a list, in rows. Returns their height."""
    kind, lettering = rng.choice(("keys", "icons", "photos", "list")), pick_lettering(rng)
    columns = {"keys": 10, "list": rng.randint(1, 2)}.get(kind, rng.randint(2, 5))
    wide = canvas.shape[1] / columns
    tall = {"keys": wide * 1.4, "icons": wide * 1.15, "photos": wide, "list": rng.uniform(16, 45)}[kind]
    rows, ink = rng.randint(2, 5), paint.legible_on(rng, theme.faces[0])
    for row, column in np.ndindex(rows, columns):
        x, y = (column + 0.5 * (kind == "keys") * (row % 2)) * wide, top + row * tall
        box = paint.grown(
            box_between(x, y, x + wide, y + tall), *((-wide * 0.17, -tall * 0.21) if kind == "icons" else (-2, -2))
        )
        if kind == "photos":
            paint.plate(canvas, box, cv2.resize(draw_clutter(rng, 48), box[2:]))
            continue
        paint.plate(canvas, box, paint.any_colour(rng) if kind == "icons" else theme.faces[0], box.height * 0.2)
        text = {"keys": rng.choice("qwertyasdfgzxcv"), "icons": wording.icon(rng)}.get(kind) or wording.word(rng)
        lettering.draw(canvas, text, paint.centre(box), box.height * 0.4, ink)
        if kind == "icons":
            lettering.draw(canvas, wording.word(rng), (x + wide / 2, y + tall * 0.9), max(2, tall * 0.08), theme.trim)
    return round(rows * tall)


def _framed(rng: Random, scene: Scene) -> Scene:
    """In a phone's bezel, or in a window with a title bar."""
    side = rng.randint(1, 14)
    top, bottom = side + rng.choice((0, rng.randint(5, 30))), side + rng.choice((0, rng.randint(0, 30)))
    colour = rng.choice(((12, 12, 14), (12, 12, 14), (230, 230, 230), paint.any_colour(rng)))
    return replace(
        scene,
        pixels=cv2.copyMakeBorder(scene.pixels, top, bottom, side, side, cv2.BORDER_CONSTANT, value=colour),
        grid=scene.grid.moved(side, top),
    )
