"""Draw what was read on the picture: the grid, each value, the doubtful cells and the score's box."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import median

import cv2
from PIL import Image, ImageDraw, ImageFont

from score2048._media.load import Picture
from score2048._record.observation import Box, Cell
from score2048._record.reading import Reading, observation_of

# Few themes use these, they differ for colour-blind eyes too, and white text is legible on both.
SURE = "#1463d8"
DOUBTFUL = "#c8127a"
_HALO = "#ffffff"  # keeps a mark visible on a theme of its own colour

_TEXT_SHARE = 0.19  # of a cell's side
_TOP_MARGIN = 0.17  # of a cell's height: digits start lower, so a tag reaches in this far and the rest juts out above
_SMALLEST_TEXT = 9  # pixels
_CLOSE_UP_MARGIN = 0.08  # of the longer side of what is marked
_UNREAD_SCORE_MARGIN = 0.4  # wide enough to show a score that was missed, so that the user can supply it
_MAX_ENLARGEMENT = 4.0  # beyond this a small screenshot only gets blurrier


@dataclass(frozen=True, slots=True)
class _View:
    """The part of the picture that is drawn, and by how much it is scaled."""

    region: Box
    scale: float

    def place(self, box: Box) -> Box:
        edges = (box.x - self.region.x, box.y - self.region.y, box.width, box.height)
        return Box(*(round(edge * self.scale) for edge in edges))


def annotate(picture: Picture, reading: Reading) -> Image.Image:
    """The whole picture in sRGB with the reading marked on it."""
    image = _marked(picture, reading, _View(_whole(picture), scale=1))
    if not reading.cells or observation_of(reading).doubt:
        _caption(image, reading.message or reading.status)
    return image


def close_up(picture: Picture, reading: Reading, *, side: int) -> Image.Image:
    """The marked board and score without the rest of the screen, about `side` pixels along the longer side."""
    boxes = [box for box in (reading.score_box, *(cell.box for cell in reading.cells)) if box]
    margin = _CLOSE_UP_MARGIN if reading.score_box else _UNREAD_SCORE_MARGIN
    region = _around(boxes, margin, _whole(picture)) if boxes else _whole(picture)
    scale = min(_MAX_ENLARGEMENT, side / max(region.width, region.height))
    return _marked(picture, reading, _View(region, scale))


def _whole(picture: Picture) -> Box:
    height, width = picture.pixels.shape[:2]
    return Box(0, 0, width, height)


def _around(boxes: Sequence[Box], margin_share: float, whole: Box) -> Box:
    left, right = min(box.x for box in boxes), max(box.x + box.width for box in boxes)
    top, bottom = min(box.y for box in boxes), max(box.y + box.height for box in boxes)
    margin = round(margin_share * max(right - left, bottom - top))
    left, top = max(left - margin, 0), max(top - margin, 0)
    return Box(left, top, min(right + margin, whole.width) - left, min(bottom + margin, whole.height) - top)


def _marked(picture: Picture, reading: Reading, view: _View) -> Image.Image:
    image = _backdrop(picture, view)
    cells = [(cell, view.place(cell.box)) for cell in reading.cells if cell.box]
    if not cells:
        return image
    pen = _Pen(ImageDraw.Draw(image), cell_side=median(min(box.width, box.height) for _, box in cells))
    for cell, box in sorted(cells, key=lambda placed: placed[0].doubtful):
        pen.outline(box, doubtful=cell.doubtful)
    for cell, box in cells:  # after the outlines, which overlap where tiles touch
        if cell.value != 0 or cell.doubtful:
            top = box.y + min(0, round(box.height * _TOP_MARGIN) - pen.tag_height)
            pen.tag(_label(cell), box.x, top, doubtful=cell.doubtful)
    if reading.score_box and reading.in_game is not None:
        pen.score(view.place(reading.score_box), reading.in_game, image.size)
    return image


def _backdrop(picture: Picture, view: _View) -> Image.Image:
    x, y, width, height = view.region
    pixels = picture.pixels[y : y + height, x : x + width]
    if view.scale != 1:
        size = (max(1, round(width * view.scale)), max(1, round(height * view.scale)))
        method = cv2.INTER_AREA if view.scale < 1 else cv2.INTER_CUBIC
        pixels = cv2.resize(pixels, size, interpolation=method).astype("uint8", copy=False)
    return Image.fromarray(picture.to_srgb(pixels))


def _label(cell: Cell) -> str:
    guess = "" if cell.value is None else str(cell.value or "empty")
    return guess + "?" if cell.doubtful or cell.value is None else guess


class _Pen:
    """Draws marks in proportion to the cells."""

    def __init__(self, draw: ImageDraw.ImageDraw, cell_side: float) -> None:
        text_size = max(_SMALLEST_TEXT, round(cell_side * _TEXT_SHARE))
        self._draw = draw
        self._font = _font(text_size)
        self._line = max(1, round(cell_side / 60))
        self._padding = text_size // 4
        self.tag_height = round(text_size * 1.15)

    def outline(self, box: Box, *, doubtful: bool = False) -> None:
        width = self._line * (3 if doubtful else 1)
        halo = max(1, self._line // 2)
        self._draw.rectangle(_corners(box, grown=halo), outline=_HALO, width=width + halo)
        self._draw.rectangle(_corners(box), outline=DOUBTFUL if doubtful else SURE, width=width)

    def tag(self, text: str, x: int, y: int, *, doubtful: bool = False) -> None:
        box = Box(max(x, 0), max(y, 0), self._tag_width(text), self.tag_height)
        self._draw.rectangle(_corners(box), fill=DOUBTFUL if doubtful else SURE)
        centre = (box.x + box.width / 2, box.y + box.height / 2)
        self._draw.text(centre, text, fill=_HALO, font=self._font, anchor="mm")

    def score(self, digits: Box, value: int, image_size: tuple[int, int]) -> None:
        """A frame clear of the digits. Its tag goes below, since the game's own label is usually above."""
        left, top, right, bottom = _corners(digits, grown=3 * self._line)
        self.outline(Box(left, top, right - left + 1, bottom - top + 1))
        text = f"score {value}"
        fits_below = bottom + self.tag_height <= image_size[1]
        self.tag(
            text, min(left, image_size[0] - self._tag_width(text)), bottom if fits_below else top - self.tag_height
        )

    def _tag_width(self, text: str) -> int:
        return round(self._font.getlength(text)) + 2 * self._padding


def _caption(image: Image.Image, message: str) -> None:
    """Say along the bottom edge what no mark can show: why there is no board, or why all of it is in doubt."""
    size = max(_SMALLEST_TEXT, min(image.size) // 28)
    plain = message.replace("×", "x").encode("ascii", "replace").decode()  # the built-in font has little else
    text = textwrap.fill(plain, width=max(1, round(1.7 * image.width / size)))
    draw = ImageDraw.Draw(image)
    top = image.height - draw.textbbox((0, 0), text, font=_font(size))[3] - size
    draw.rectangle((0, top, image.width, image.height), fill=DOUBTFUL)
    draw.text((size // 2, top + size // 3), text, fill=_HALO, font=_font(size))


def _corners(box: Box, grown: int = 0) -> tuple[int, int, int, int]:
    """Pillow's rectangles include their last row and column."""
    return box.x - grown, box.y - grown, box.x + max(box.width - 1, 0) + grown, box.y + max(box.height - 1, 0) + grown


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """The font inside Pillow, so that none need be installed."""
    return ImageFont.load_default(size)
