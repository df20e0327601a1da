"""A board with a strip of its surroundings and the right answer for each cell, for the two networks that read it."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np

from models.synthetic import moves, original, paint, positions
from models.synthetic.boards import draw_board, frame_of
from models.synthetic.covers import draw_banner, draw_blank, draw_blot, draw_cover, draw_flourish
from models.synthetic.scenes import draw_clutter, draw_markup, draw_surroundings, pick_size
from models.synthetic.terminals import Terminal, draw_terminal, pick_terminal
from models.synthetic.themes import Theme, pick_theme, with_colours_dealt, with_familiar_colours, with_plain_empties
from models.synthetic.tiles import Tile, Writing
from models.synthetic.veils import draw_ending, draw_words_through
from score2048._vision.engines.alphabet import EMPTY, MOVING, NOT_A_TILE
from score2048._vision.grid import Grid
from score2048._vision.imaging import box_between, cut, project, scaling

LOOKS = {"original": 16, "terminal": 17, "theme": 67}
# What happens to a board, by its weight for the tile network and for the board network.
MISHAPS = {
    "nothing": (42, 58),
    "ending": (14, 14),
    "words": (10, 1),
    "markup": (20, 11),
    "blank": (6, 11),
    "blot": (4, 3),
    "flourish": (7, 6),
    "window": (1, 8),
    "buttons": (0, 3),
    "pictures": (0, 2),
    "spare room": (0, 2),
    "slide": (0, 4),
    "blend": (5, 4),
}
RARE = ("markup", "blank", "blot", "window", "slide", "blend")  # in life, far rarer than they are drawn
LEGIBLE_HEIGHT, LEAST_HEIGHT = 6.5, 2.8  # of digits, in pixels
SHRUNK_SHARE = 0.14  # of boards, whose digits may be too small to read: the networks must learn to doubt them
TRACE_LEVELS, TRACE_SHARE = 8, 0.01  # a tile has left a trace if so much of its slot differs so far from an empty one


@dataclass(frozen=True)
class Sample:
    pixels: np.ndarray  # before any wear
    grid: Grid
    answers: list[int | None]  # each cell's true class, also under a cover; None where no answer can be wrong
    writings: list[Writing | None]
    hidden: np.ndarray  # a mask of what is covered
    uncovered: np.ndarray  # the pixels before that
    detail: float  # the height of the smallest digits
    is_rare: bool


@dataclass(frozen=True)
class _Look:
    style: Theme | Terminal
    pitch: float
    detail: float
    draw: Callable[[Random, np.ndarray, Grid, list[Tile]], list[Writing | None]]
    layout: original.Layout | None = None


def draw_sample(rng: Random, held_out: bool, *, for_digits: bool, margin: float = 0.3) -> Sample:
    """`for_digits` unties colours from values and evens out the values. `margin` is in cells."""
    kind = rng.choices(list(LOOKS), list(LOOKS.values()))[0]
    mishap = rng.choices(list(MISHAPS), [weights[not for_digits] for weights in MISHAPS.values()])[0]
    mishap = "ending" if kind == "original" and rng.random() < 0.5 else mishap
    kind = {"spare room": "bare", "pictures": "theme"}.get(mishap, kind)
    look = _pick_look(rng, kind, held_out, for_digits)
    style, pitch = look.style, look.pitch
    rows, columns = (4, 4) if for_digits or look.layout else pick_size(rng, most=8)
    rows, columns = (max(5, rows),) * 2 if mishap == "spare room" else (rows + (mishap == "buttons"), columns)
    tile_share = 1 if kind == "terminal" else 1 - style.gap
    grid = Grid(rows, columns, scaling(pitch * style.aspect, pitch) @ scaling(1, 1, margin, margin), tile_share)
    ground = paint.backdrop(rng, *paint.grown(grid.box, *grid.corners[0])[2:], style.page)
    if not for_digits:
        draw_surroundings(rng, ground, grid, style)

    tiles = _pick_tiles(rng, grid, for_digits, is_over=mishap == "ending")
    tiles = positions.with_buttons(rng, tiles, columns) if mishap == "buttons" else tiles
    tiles = positions.with_spare_room(rng, tiles, grid) if mishap == "spare room" else tiles
    tiles = [replace(tile, text="") for tile in tiles] if mishap == "pictures" else tiles
    if kind == "terminal":  # a longer number would push the rest of its row aside
        most = min(17, int(math.log2(10**style.across)))
        tiles = [Tile.of(2 ** rng.randint(1, most)) if len(tile.text) > style.across else tile for tile in tiles]
    seed, canvas = rng.getrandbits(32), ground.copy()
    writings = look.draw(Random(seed), canvas, grid, tiles)
    hidden, answers = np.zeros(canvas.shape[:2], bool), [tile.answer for tile in tiles]
    sample = Sample(canvas, grid, answers, writings, hidden, canvas.copy(), look.detail, mishap in RARE)
    if mishap == "pictures":
        return _with_pictures(rng, sample, tiles)
    if not sample.is_rare:
        _overlay(rng, sample, mishap, look, held_out)
        return sample

    look.draw(Random(seed), ground, grid, [Tile.of(0)] * len(tiles))  # the ground is now the bare board
    if mishap == "slide" and kind != "terminal":
        sample = replace(sample, answers=moves.slid(rng, canvas, ground, grid, answers))
    elif mishap in ("slide", "blend"):
        faded = None if for_digits else MOVING  # by itself, a tile blended with an empty cell is only a pale tile
        sample = replace(sample, answers=moves.blended(rng, canvas, ground, grid, answers, faded))
    else:
        _cover(rng, sample, mishap, ground, count=rng.randint(2, 8) if for_digits else rng.choice((1, 1, 1, 2, 3)))
    return replace(sample, answers=_with_traces(sample, ground))


def _pick_look(rng: Random, kind: str, held_out: bool, for_digits: bool) -> _Look:
    is_shrunk = rng.random() < SHRUNK_SHARE
    least = rng.uniform(LEAST_HEIGHT, LEGIBLE_HEIGHT) if is_shrunk else LEGIBLE_HEIGHT
    if kind == "terminal":
        terminal, line = pick_terminal(rng, held_out), rng.uniform(8, 12) if is_shrunk else rng.uniform(12, 26)
        return _Look(
            terminal,
            line * terminal.down,
            line * 0.55,
            lambda rng, canvas, grid, tiles: draw_terminal(rng, canvas, grid, terminal, tiles),
        )
    pitch = rng.choice((rng.uniform(22, 60), rng.uniform(45, 80), rng.uniform(60, 100)))
    pitch = rng.uniform(18, 50) if is_shrunk else pitch
    if kind == "original":
        layout = rng.choice((original.PHONE, original.PHONE, original.DESKTOP))
        theme = original.original_theme(rng, layout)
        theme = with_colours_dealt(rng, theme) if for_digits else theme
        smallest = layout.font_sizes[2] * original.DIGIT_HEIGHT / layout.pitch
        pitch = max(pitch, (1 if is_shrunk else rng.uniform(1.25, 2.2)) * least / smallest)
        return _Look(
            theme,
            pitch,
            smallest * pitch,
            lambda _, canvas, grid, tiles: original.draw_original(canvas, grid, theme, layout, tiles),
            layout,
        )
    theme = pick_theme(rng, held_out)
    theme = with_familiar_colours(rng, theme) if not for_digits and rng.random() < 0.3 else theme
    theme = with_plain_empties(rng, theme) if rng.random() < 0.1 else theme
    theme = replace(theme, empties="invisible") if kind == "bare" else theme
    smallest = min(theme.digit_height, theme.large_digit_height or 1, 0.19 if rng.random() < 0.7 else 0.27)
    pitch = max(pitch, least / smallest * (rng.uniform(1, 1.5) if smallest < 0.1 else 1))
    return _Look(
        theme, pitch, smallest * pitch, lambda rng, canvas, grid, tiles: draw_board(rng, canvas, grid, theme, tiles)
    )


def _pick_tiles(rng: Random, grid: Grid, for_digits: bool, is_over: bool) -> list[Tile]:
    kind = rng.random()
    if for_digits:
        tiles = positions.dealt(rng, grid)
    elif kind < 0.06:
        tiles = positions.other_game(rng, grid)
    else:
        tiles = positions.played(rng, grid, least_share=1 if is_over and rng.random() < 0.65 else 0)
        index = rng.choice([index for index, tile in enumerate(tiles) if tile.rank])
        if kind < 0.09:  # a bonus tile, or digits that were altered
            tiles[index] = replace(positions.foreign(rng), rank=tiles[index].rank)
        elif kind < 0.13:  # the newest tile may be highlighted
            tiles[index] = replace(tiles[index], rank=rng.randint(1, 17))
    return positions.abbreviated(rng, tiles) if rng.random() < (0.3 if for_digits else 0.05) else tiles


def _overlay(rng: Random, sample: Sample, mishap: str, look: _Look, held_out: bool) -> None:
    """Draw what the game or the system itself lays over a board."""
    canvas, grid, hidden = sample.pixels, sample.grid, sample.hidden
    if mishap == "ending" and look.layout:
        hidden |= original.draw_original_ending(rng, canvas, grid, look.style, look.layout)
    elif mishap == "ending":
        frame = frame_of(grid, look.style) if isinstance(look.style, Theme) else grid.box
        hidden |= draw_ending(rng, canvas, rng.choice((frame, frame, paint.grown(frame, *grid.box[:2]))), held_out)
    elif mishap == "words":
        hidden |= draw_words_through(rng, canvas, grid)
    elif mishap == "flourish":
        for slot in rng.sample(grid.slots, rng.randint(1, 6)):
            draw_flourish(rng, canvas, slot)


def _cover(rng: Random, sample: Sample, mishap: str, bare: np.ndarray, count: int) -> None:
    """Draw what a person or another program puts on a board."""
    canvas, grid, hidden = sample.pixels, sample.grid, sample.hidden
    if mishap == "markup":
        draw_markup(rng, canvas, grid, hidden, count)
    elif mishap == "window":
        x, y = (rng.choice((rng.uniform(-0.5, cells - 1), rng.randrange(cells))) for cells in (grid.columns, grid.rows))
        left, top = project(grid.homography, (x, y))
        right, bottom = left + rng.uniform(1, 5) * grid.pitch_x, top + rng.uniform(1, 3) * grid.pitch_y
        empty = tuple(np.median(cut(bare, grid.slot(0, 0, 0.7)), (0, 1)))
        draw_banner(rng, canvas, box_between(left, top, right, bottom), hidden, rng.choice((empty, None)))
    else:
        filled = [place for place, answer in zip(grid.places, sample.answers, strict=True) if answer != EMPTY]
        seed = rng.getrandbits(32)  # covers on one picture are alike
        for place in rng.sample(filled, min(count, len(filled))):
            tile = grid.slot(*place, grid.tile_share)
            empty, face = (tuple(np.median(cut(each, tile)[::3, ::3], (0, 1))) for each in (bare, sample.uncovered))
            gap, page = (tuple(bare[y, x].tolist()) for x, y in (grid.slot(1, 1)[:2], (0, 0)))
            draw = draw_blank if mishap == "blank" else draw_blot
            draw(Random(seed), canvas, tile, (empty, empty, empty, gap, face, page), hidden)


def _with_pictures(rng: Random, sample: Sample, tiles: list[Tile]) -> Sample:
    """A memory game, or a 2048 that shows a picture in place of each number. Neither can be read."""
    seed, share, is_photo = rng.getrandbits(32), rng.uniform(0.6, 0.95) * sample.grid.tile_share, rng.random() < 0.4
    for place, tile in zip(sample.grid.places, tiles, strict=True):
        box, alike = sample.grid.slot(*place, share), Random(seed + tile.rank)
        if tile.rank and is_photo:
            paint.plate(sample.pixels, box, cv2.resize(draw_clutter(alike, 48), box[2:]))
        elif tile.rank:
            draw_cover(alike, sample.pixels, box, sample.hidden)
    return replace(sample, answers=[NOT_A_TILE if tile.rank else EMPTY for tile in tiles])


def _with_traces(sample: Sample, bare: np.ndarray) -> list[int | None]:
    """A tile that has vanished without a trace would only teach doubt about every empty cell."""
    differs = cv2.absdiff(sample.pixels, bare) > TRACE_LEVELS
    return [
        answer if answer == EMPTY or cut(differs.view(np.uint8), slot).mean() > TRACE_SHARE / 2 else None
        for answer, slot in zip(sample.answers, sample.grid.slots, strict=True)
    ]
