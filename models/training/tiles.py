"""Examples and loss for the tile classifier."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from models.synthetic import paint, wording
from models.synthetic.boards import Tile, draw_board, draw_tile
from models.synthetic.panels import draw_panel
from models.synthetic.scenes import draw_markup
from models.synthetic.terminals import draw_terminal, pick_terminal
from models.synthetic.themes import Theme, pick_theme
from models.synthetic.veils import draw_ending, draw_words_through
from models.synthetic.wear import askew, photographed, worn
from models.training.fit import Forward
from score2048._record.observation import Box
from score2048._vision.engines.alphabet import EMPTY, NOT_A_TILE, OTHER_NUMBER, TILE_CLASSES, VALUES
from score2048._vision.engines.builtin import TURNED_SHARE
from score2048._vision.engines.inputs import standardise, tile_crop
from score2048._vision.imaging import box_between, cut
from score2048._vision.slots import Slots

BATCH = 64
VALUE_WEIGHTS = (4.5, *[1.7] * 6, *[1.2] * 5, *[0.7] * 6)
COVERED_SHARE = 0.02  # of a tile's middle, under words or buttons
HIDDEN_SHARE = 0.93
MIN_CONTRAST, MIN_PHOTO_CONTRAST = 8, 45  # grey levels between digits and their tile

Example = tuple[np.ndarray, int, bool]  # crop, class, covered


def examples(rng: Random, held_out: bool = False) -> Iterator[Example]:
    """The slots of one generated board, and now and then things that are no slots."""
    canvas, slots, tiles, classes, detail = (_printed if rng.random() < 0.1 else _drawn)(rng, held_out)
    hidden = np.zeros(canvas.shape[:2], bool)
    if rng.random() < 0.25:
        hidden |= draw_ending(rng, canvas, paint.grown(slots.box, 5, 5), held_out)
        if rng.random() < 0.25:
            hidden |= draw_words_through(rng, canvas, slots)
    elif rng.random() < 0.45:
        draw_markup(rng, canvas, slots, hidden, count=rng.randint(2, 9))
    is_photo, looseness, clean = rng.random() < 0.25, rng.choice((0.5, 1, 1, 2)), canvas
    canvas = worn(rng, photographed(rng, canvas, detail), 0) if is_photo else worn(rng, canvas, detail)

    for place, answer in zip(slots.places, classes, strict=True):
        crop = _loose_crop(rng, canvas, slots.slot(*place), looseness)
        share = cut(hidden.view(np.uint8), slots.slot(*place, 0.75)).mean()
        if answer is None or (share > HIDDEN_SHARE and crop.std(axis=(0, 1)).max() < 6):
            continue  # a blank piece of a dialog looks just like an invisible empty cell
        contrast = np.ptp(cv2.cvtColor(cut(clean, slots.slot(*place, 0.85 * slots.tile_share)), cv2.COLOR_RGB2GRAY))
        if answer != EMPTY and not share and contrast < (MIN_PHOTO_CONTRAST if is_photo else MIN_CONTRAST):
            continue  # nobody could read it, so it would only teach doubt about empty cells
        yield crop, NOT_A_TILE if share > HIDDEN_SHARE else answer, share > COVERED_SHARE
    yield from _strays(rng, canvas, slots, tiles)


def loss(rng: Random, data: list[Example], forward: Forward) -> Tensor:
    crops, classes, covered = zip(*rng.choices(data, k=BATCH), strict=True)
    turns = [rng.randint(1, 3) * (rng.random() < TURNED_SHARE) for _ in crops]
    planes = np.stack([np.rot90(standardise(crop), turn, (1, 2)) for crop, turn in zip(crops, turns, strict=True)])
    logits = forward(np.roll(planes, (rng.randint(-2, 2), rng.randint(-2, 2)), (2, 3))).flatten(1)
    classes, turns = torch.tensor(classes), torch.tensor(turns)
    naming = functional.cross_entropy(logits[:, :TILE_CLASSES], classes, reduction="none") * (turns == 0)
    covering = functional.binary_cross_entropy_with_logits(logits[:, TILE_CLASSES], torch.tensor(np.float32(covered)))
    turning = functional.cross_entropy(logits[:, TILE_CLASSES + 1 :], turns)
    return naming.mean() + 0.5 * covering + 0.8 * turning


def _drawn(rng: Random, held_out: bool) -> tuple[np.ndarray, Slots, list[Tile], list[int | None], float]:
    theme = pick_theme(rng, held_out)
    smallest = min(theme.digit_height, theme.large_digit_height or 1, 0.19 if rng.random() < 0.7 else 0.27)
    pitch = max(rng.choice((rng.uniform(20, 60), rng.uniform(45, 80), rng.uniform(70, 110))), 5.6 / smallest)
    canvas, slots = _sheet(rng, pitch, theme.aspect, theme.page, 1 - theme.gap)
    tiles, classes = map(list, zip(*(_any_tile(rng, short=pitch < 36) for _ in slots.places), strict=True))
    draw_board(rng, canvas, slots, theme, tiles)
    if rng.random() < 0.3 and theme.finish != "badge":
        _slide_a_tile(rng, canvas, slots, theme, classes)
    return canvas, slots, tiles, classes, smallest * pitch


def _printed(rng: Random, held_out: bool) -> tuple[np.ndarray, Slots, list[Tile], list[int | None], float]:
    terminal, line = pick_terminal(rng, held_out), rng.uniform(12, 26)
    canvas, slots = _sheet(rng, line * terminal.down, terminal.aspect, terminal.page, 1)
    tiles, classes = map(list, zip(*(_any_tile(rng, short=True) for _ in slots.places), strict=True))
    draw_terminal(rng, canvas, slots, terminal, tiles)
    return canvas, slots, tiles, classes, line * 0.55


def _sheet(rng: Random, pitch: float, aspect: float, page: paint.Colour, tile_share: float) -> tuple[np.ndarray, Slots]:
    slots = Slots(pitch * 0.25, pitch * 0.25, pitch * aspect, pitch, 4, 4, tile_share)
    return paint.backdrop(rng, *(round(side + pitch / 2) for side in slots.box[2:]), page), slots


def _any_tile(rng: Random, short: bool) -> tuple[Tile, int]:
    """With `short`, it has at most four characters."""
    kind, rank = rng.random(), rng.randrange(1, len(VALUES))
    if kind < 0.08:
        tile, answer = Tile(_other_number(rng), rank), OTHER_NUMBER
    elif kind < 0.105:
        text = rng.choice((wording.icon(rng), wording.icon(rng), rng.choice("ACEFHKMNPRTUVWXY+=?"), wording.label(rng)))
        tile, answer = Tile(text, rank), NOT_A_TILE
    elif kind < 0.113:
        tile, answer = Tile("0", rank), EMPTY
    else:
        answer = rng.choices(range(len(VALUES)), VALUE_WEIGHTS)[0]
        tile = Tile.of(VALUES[answer])
    return _any_tile(rng, short) if short and len(tile.text) > 4 else (tile, answer)


def _other_number(rng: Random) -> str:
    """Numbers of other puzzles, and near misses that make the model look at every digit."""
    while True:
        digits = list(str(rng.choice(VALUES[4:])))
        digits[rng.randrange(len(digits))] = str(rng.randrange(10))
        small, triple, huge = rng.randint(1, 15), 3 * 2 ** rng.randrange(11), 2 ** rng.randint(18, 21)
        value = rng.choice((small, small, small, rng.randrange(100), int("".join(digits)), triple, huge))
        if value not in VALUES:
            return str(value)


def _slide_a_tile(rng: Random, canvas: np.ndarray, slots: Slots, theme: Theme, classes: list[int | None]) -> None:
    """A tile caught between two slots spoils both; one that is popping in or out of size is still itself."""
    row, column = rng.randrange(slots.rows - 1), rng.randrange(slots.columns - 1)
    index, tile = row * slots.columns + column, Tile.of(rng.choice(VALUES[1:9]))
    box = slots.slot(row, column, 1 - theme.gap)
    if classes[index] == 0 and theme.empties != "zero" and theme.digit_height > 0.25:
        draw_tile(rng, canvas, slots.slot(row, column, (1 - theme.gap) * rng.uniform(0.4, 1.15)), theme, tile)
        classes[index] = tile.rank
        return
    travelled, down = rng.uniform(0.17, 0.83), rng.random() < 0.5
    x, y = box.x + travelled * slots.pitch_x * (not down), box.y + travelled * slots.pitch_y * down
    paint.plate(canvas, box, theme.faces[0] if theme.empties == "plate" else theme.board, theme.radius * box.height)
    draw_tile(rng, canvas, Box(round(x), round(y), box.width, box.height), theme, tile)
    seen = theme.digit_height > 0.2 and theme.gap > 0.03 and theme.faces[tile.rank] != theme.board
    classes[index] = NOT_A_TILE if seen and travelled < 0.7 else None
    classes[index + (slots.columns if down else 1)] = NOT_A_TILE if seen and travelled > 0.3 else None


def _strays(rng: Random, canvas: np.ndarray, slots: Slots, tiles: list[Tile]) -> Iterator[Example]:
    """What a wrongly placed grid would cut: several tiles at once, halves of two, or other interface."""
    if all(tile.text for tile in (*tiles[:2], *tiles[slots.columns : slots.columns + 2])) and rng.random() < 0.5:
        x, y = rng.choice(((0.5, 0), (0, 0.5), (0.5, 0.5)))
        shifted = replace(slots, left=slots.left + x * slots.pitch_x, top=slots.top + y * slots.pitch_y)
        doubled = replace(slots, pitch_x=slots.pitch_x * 2, pitch_y=slots.pitch_y * 2)
        yield tile_crop(canvas, rng.choice((shifted, shifted, doubled)).slot(0, 0)), NOT_A_TILE, False
    if rng.random() < 0.1:
        panel, _ = draw_panel(rng, 192, 192)
        yield tile_crop(panel, Box(0, 0, 192, 192)), NOT_A_TILE, False
        photo = paint.texture(rng, 64, 64, paint.any_colour(rng), rng.uniform(35, 80))
        yield photo, NOT_A_TILE, False


def _loose_crop(rng: Random, canvas: np.ndarray, slot: Box, looseness: float) -> np.ndarray:
    """Cut a slot as loosely as the locator may place it."""
    (x, y), across, down = paint.centre(slot), *(0.5 + rng.gauss(0, 0.012 * looseness) for _ in "xy")
    x, y = x + rng.gauss(0, 0.02 * looseness) * slot.width, y + rng.gauss(0, 0.02 * looseness) * slot.height
    reach_x, reach_y = across * slot.width, down * slot.height
    crop = tile_crop(canvas, box_between(x - reach_x, y - reach_y, x + reach_x, y + reach_y))
    return askew(rng, crop, 2 * looseness) if rng.random() < 0.25 else crop
