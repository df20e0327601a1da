"""Generated cells with their right answers, for the two networks that read tiles."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from models.synthetic import paint, wording
from models.synthetic.boards import Tile, draw_board, draw_tile
from models.synthetic.covers import draw_blot, draw_flourish
from models.synthetic.scenes import draw_markup
from models.synthetic.terminals import draw_terminal, pick_terminal
from models.synthetic.themes import Theme, pick_theme
from models.synthetic.veils import draw_ending, draw_original_ending, draw_words_through
from models.synthetic.wear import photographed, worn
from score2048._record.observation import Box
from score2048._vision.engines.alphabet import EMPTY, NOT_A_TILE, OTHER_NUMBER, TILE_CLASSES, VALUES
from score2048._vision.imaging import box_between, cut
from score2048._vision.slots import Slots

VALUE_WEIGHTS = (8, *[1.7] * 6, *[1.2] * 5, *[0.7] * 6)
COVERED_SHARE = 0.02  # of a tile's middle, under words or buttons
HIDDEN_SHARE = 0.9
MIN_CONTRAST = 8  # grey levels between digits and their tile
MIN_LIKENESS = 0.7  # the correlation of worn digits with clean ones

ONE_HOT = np.eye(TILE_CLASSES, dtype=np.float32)
# The answer for a tile whose digits are wholly hidden. Its true value would only be noise to learn from.
ANY_VALUE = np.float32([0, *VALUE_WEIGHTS[1:], 1, 1]) / (sum(VALUE_WEIGHTS[1:]) + 2)


@dataclass(frozen=True)
class DrawnCell:
    canvas: np.ndarray
    slot: Box  # as loosely as the locator may place it
    answer: np.ndarray  # a probability for each class
    covered: bool = False
    text: Box | None = None  # None if there is none to be seen

    def place_in(self, window: Box) -> np.ndarray:
        """Of the text, as `digits_window` takes it; NaN if there is none."""
        if self.text is None:
            return np.full(4, np.nan)
        offset, size = np.subtract(paint.centre(self.text), paint.centre(window)), window[2:]
        return np.hstack([(offset / size).clip(-0.6, 0.6), np.log(np.divide(self.text[2:], size))])


@dataclass(frozen=True)
class _Sheet:
    canvas: np.ndarray
    slots: Slots
    classes: list[int | None]  # None where a slot has no one right answer
    texts: list[Box | None]
    detail: float  # the height of the smallest digits
    is_lookalike: bool = False


def draw_cells(rng: Random, held_out: bool = False) -> Iterator[DrawnCell]:
    """The cells of one generated board, and now and then what a wrongly placed grid would cut from it."""
    sheet = (_printed if rng.random() < 0.1 else _drawn)(rng, held_out)
    clean, hidden = sheet.canvas, _cover(rng, sheet, held_out)
    is_photo, looseness = rng.random() < 0.22, rng.choice((0.5, 1, 1, 2))
    canvas = worn(rng, photographed(rng, clean, sheet.detail), 0) if is_photo else worn(rng, clean, sheet.detail)

    for slot, kind, text in zip(sheet.slots.boxes, sheet.classes, sheet.texts, strict=True):
        loose = _loosened(rng, slot, looseness)
        share = cut(hidden, paint.grown(slot, -slot.width / 8, -slot.height / 8)).mean()
        if kind is None or (share > HIDDEN_SHARE and is_blank(cut(canvas, loose))):
            continue  # a blank piece of a dialog looks just like an invisible empty cell
        if share > HIDDEN_SHARE:
            yield DrawnCell(canvas, loose, ONE_HOT[NOT_A_TILE], covered=True)
        elif not text or _is_legible(text, clean, canvas, hidden):
            yield DrawnCell(canvas, loose, ONE_HOT[kind], share > COVERED_SHARE, text)
        elif share > COVERED_SHARE:  # uncovered digits that nobody can read only teach doubt about empty cells
            yield DrawnCell(canvas, loose, ONE_HOT[kind] if kind == EMPTY else ANY_VALUE, covered=True)
    if all(sheet.classes[index] for index in (0, 1, 4, 5)) and rng.random() < 0.6:
        yield DrawnCell(canvas, _misplaced(rng, sheet.slots), ONE_HOT[NOT_A_TILE])


def is_blank(crop: np.ndarray) -> bool:
    return crop.std(axis=(0, 1)).max() < 6


def _cover(rng: Random, sheet: _Sheet, held_out: bool) -> np.ndarray:
    """Draw things over the board, and return a mask of what they hide."""
    canvas, slots, hidden = sheet.canvas, sheet.slots, np.zeros(sheet.canvas.shape[:2], bool)
    if sheet.is_lookalike and rng.random() < 0.35:
        hidden |= draw_original_ending(rng, canvas, slots)
    elif rng.random() < 0.22:
        hidden |= draw_ending(rng, canvas, paint.grown(slots.box, 5, 5), held_out)
        if rng.random() < 0.35:
            hidden |= draw_words_through(rng, canvas, slots)
    elif rng.random() < 0.36:
        draw_markup(rng, canvas, slots, hidden, count=rng.randint(2, 9))
    elif rng.random() < 0.2:
        for slot in rng.sample(slots.boxes, 6):
            draw_flourish(rng, canvas, slot)
    elif rng.random() < 0.25:
        for slot in rng.sample(slots.boxes, 4):
            inset = rng.uniform(-0.04, 0.14)
            draw_blot(rng, canvas, paint.grown(slot, -inset * slot.width, -inset * slot.height), hidden)
    return hidden.view(np.uint8)


def _is_legible(text: Box, clean: np.ndarray, worn: np.ndarray, hidden: np.ndarray) -> bool:
    """Whether some of the text is in view, stands out from its tile, and has outlived the wear."""
    in_view = cut(hidden, text) == 0
    if in_view.mean() < 1 - HIDDEN_SHARE:
        return False
    before, after = (np.float32(cut(canvas, text)[in_view]) for canvas in (clean, worn))
    # A difference in hue alone counts for less, as compression keeps less of it.
    contrast = max(np.ptp(paint.luma(before.T)), np.ptp(before, axis=0).max() / 3)
    before, after = before - before.mean(axis=0), after - after.mean(axis=0)
    likeness = np.vdot(before, after) / (np.linalg.norm(before) * np.linalg.norm(after) + 1)
    return contrast >= MIN_CONTRAST and likeness >= MIN_LIKENESS


def _drawn(rng: Random, held_out: bool) -> _Sheet:
    theme = pick_theme(rng, held_out)
    smallest = min(theme.digit_height, theme.large_digit_height or 1, 0.19 if rng.random() < 0.7 else 0.27)
    pitch = max(rng.choice((rng.uniform(20, 60), rng.uniform(45, 80), rng.uniform(70, 110))), 7 / smallest)
    canvas, slots = _blank(rng, pitch, theme.aspect, theme.page, 1 - theme.gap)
    tiles, classes = map(list, zip(*(_any_tile(rng, short=pitch < 44) for _ in slots.places), strict=True))
    sheet = _Sheet(
        canvas, slots, classes, draw_board(rng, canvas, slots, theme, tiles), smallest * pitch, theme.is_lookalike
    )
    if rng.random() < 0.3 and theme.finish != "badge":
        _slide_a_tile(rng, sheet, theme)
    return sheet


def _printed(rng: Random, held_out: bool) -> _Sheet:
    terminal, line = pick_terminal(rng, held_out), rng.uniform(12, 26)
    canvas, slots = _blank(rng, line * terminal.down, terminal.aspect, terminal.page, 1)
    tiles, classes = map(list, zip(*(_any_tile(rng, short=True) for _ in slots.places), strict=True))
    return _Sheet(canvas, slots, classes, draw_terminal(rng, canvas, slots, terminal, tiles), line * 0.55)


def _blank(rng: Random, pitch: float, aspect: float, page: paint.Colour, tile_share: float) -> tuple[np.ndarray, Slots]:
    slots = Slots(pitch * 0.25, pitch * 0.25, pitch * aspect, pitch, 4, 4, tile_share)
    return paint.backdrop(rng, *(round(side + pitch / 2) for side in slots.box[2:]), page), slots


def _any_tile(rng: Random, short: bool) -> tuple[Tile, int]:
    """With `short`, it has at most four characters."""
    kind, rank = rng.random(), rng.randrange(1, len(VALUES))
    if kind < 0.085:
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
        digits[rng.choice((-1, rng.randrange(len(digits))))] = str(rng.randrange(10))
        small, triple, huge = rng.randint(1, 15), 3 * 2 ** rng.randrange(11), 2 ** rng.randint(18, 21)
        value = rng.choices((small, rng.randrange(100), int("".join(digits)), triple, huge), (3, 1.5, 4, 1, 0.7))[0]
        if value not in VALUES:
            return str(value)


def _slide_a_tile(rng: Random, sheet: _Sheet, theme: Theme) -> None:
    """A tile caught between two slots spoils both; one that is popping in or out of size is still itself."""
    canvas, slots, classes = sheet.canvas, sheet.slots, sheet.classes
    row, column = rng.randrange(slots.rows - 1), rng.randrange(slots.columns - 1)
    index, tile = row * slots.columns + column, Tile.of(rng.choice(VALUES[1:9]))
    box = slots.slot(row, column, 1 - theme.gap)
    if classes[index] == 0 and theme.empties != "zero" and theme.digit_height > 0.25:
        box = slots.slot(row, column, (1 - theme.gap) * rng.uniform(0.4, 1.15))
        classes[index], sheet.texts[index] = tile.rank, draw_tile(rng, canvas, box, theme, tile)
        return
    travelled, down = rng.uniform(0.17, 0.83), rng.random() < 0.5
    x, y = box.x + travelled * slots.pitch_x * (not down), box.y + travelled * slots.pitch_y * down
    paint.plate(canvas, box, theme.faces[0] if theme.empties == "plate" else theme.board, theme.radius * box.height)
    draw_tile(rng, canvas, Box(round(x), round(y), box.width, box.height), theme, tile)
    seen = theme.digit_height > 0.2 and theme.gap > 0.03 and theme.faces[tile.rank] != theme.board
    classes[index] = NOT_A_TILE if seen and travelled < 0.7 else None
    classes[onto := index + (slots.columns if down else 1)] = NOT_A_TILE if seen and travelled > 0.3 else None
    sheet.texts[index] = sheet.texts[onto] = None


def _misplaced(rng: Random, slots: Slots) -> Box:
    """Halves of two tiles, or four at once."""
    x, y = rng.choice(((0.5, 0), (0, 0.5), (0.5, 0.5)))
    shifted = replace(slots, left=slots.left + x * slots.pitch_x, top=slots.top + y * slots.pitch_y)
    doubled = replace(slots, pitch_x=slots.pitch_x * 2, pitch_y=slots.pitch_y * 2)
    return rng.choice((shifted, shifted, doubled)).slot(0, 0)


def _loosened(rng: Random, slot: Box, looseness: float) -> Box:
    """A slot as loosely as the locator may place it."""
    (x, y), across, down = paint.centre(slot), *(0.5 + rng.gauss(0, 0.012 * looseness) for _ in "xy")
    x, y = x + rng.gauss(0, 0.02 * looseness) * slot.width, y + rng.gauss(0, 0.02 * looseness) * slot.height
    reach_x, reach_y = across * slot.width, down * slot.height
    return box_between(x - reach_x, y - reach_y, x + reach_x, y + reach_y)
