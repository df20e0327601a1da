"""Draw what was read on the picture: the grid, each value, the doubtful cells and the score's box."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass
from functools import lru_cache
from math import atan2, degrees, dist
from statistics import median

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from score2048._errors import ImageError
from score2048._media.load import Picture, Source
from score2048._media.recordings import still_of
from score2048._record.observation import Box, Cell
from score2048._record.reading import Reading

Points = NDArray[np.float64]  # a row of x and y for each point

# Few themes use these, they differ for colour-blind eyes too, and white text is legible on both.
SURE = "#1463d8"
DOUBTFUL = "#c8127a"
_HALO = "#ffffff"  # keeps a mark visible on a theme of its own colour
_BLANK = "#e9e4db"

_TEXT_SHARE = 0.19  # of a cell's side
_TOP_MARGIN = 0.17  # of a cell's height: digits start lower, so a tag reaches in this far and the rest juts out above
_SMALLEST_TEXT = 9  # pixels
_CLOSE_UP_MARGIN = 0.04  # of the longer side of what is shown: room for the tags
_FRAME_SHARE = 0.08  # of a cell's side: how much of the board's frame a close-up shows
_WORD_MARGIN = 0.25  # of the text's height: how much a close-up shows around the score and its label
_MAX_ENLARGEMENT = 4.0  # beyond this a small screenshot only gets blurrier


@dataclass(frozen=True, slots=True)
class _View:
    """The part of the decoded pixels that is drawn, and by how much it is scaled."""

    picture: Picture
    region: Box
    scale: float

    def place(self, points: Points) -> Points:
        """A reading's points are in pixels of the full-size picture, which may have been decoded smaller."""
        decoded: Points = points / self.picture.reduction - self.region[:2]
        return decoded * self.scale

    def backdrop(self) -> Image.Image:
        x, y, width, height = self.region
        pixels = self.picture.pixels[y : y + height, x : x + width]
        if self.scale != 1:
            size = (max(1, round(width * self.scale)), max(1, round(height * self.scale)))
            method = cv2.INTER_AREA if self.scale < 1 else cv2.INTER_CUBIC
            pixels = cv2.resize(pixels, size, interpolation=method).astype("uint8", copy=False)
        return Image.fromarray(self.picture.to_srgb(pixels))


def annotate(source: Source, reading: Reading) -> Image.Image:
    """The whole picture, upright and in sRGB, with the reading's cells and score marked on it.

    `source` is the picture that was read, in any form that `read` takes. Raises ImageError if it cannot be read, or
    is too small to be that picture. Of a recording, the frame that was read is marked.
    """
    picture = still_of(source, reading.seconds)
    whole = _whole(picture)
    if any((outline.min(axis=0) >= whole[2:]).any() for outline in _outlines(reading)):
        raise ImageError("the reading is of another picture: its board or score lies outside this one")
    view = _View(picture, whole, scale=1)
    image = _marked(view.backdrop(), reading, view)
    if not reading.cells or reading.doubt:
        _caption(image, reading.message or reading.status)
    return image


def close_up(picture: Picture, reading: Reading, *, side: int) -> Image.Image | None:
    """The marked board, and the score with its label, at most `side` pixels along the longer side.

    The rest of the screen may be private, so it is left blank. None if the picture has no board.
    """
    cells = [outline for _, outline in _cell_outlines(reading)]
    if not cells:
        return None
    board = _hull(np.concatenate([_grown(cell, _FRAME_SHARE * dist(*cell[:2])) for cell in cells]))
    words = [_grown(_corners(box), _WORD_MARGIN * box.height) for box in (reading.score_box, reading.label_box) if box]
    shown = [board, *words]
    region = _around(np.concatenate(shown) / picture.reduction, _CLOSE_UP_MARGIN, _whole(picture))
    view = _View(picture, region, scale=min(_MAX_ENLARGEMENT, side / max(region.width, region.height)))
    backdrop = view.backdrop()
    mask = Image.new("1", backdrop.size)
    for outline in shown:
        ImageDraw.Draw(mask).polygon(view.place(outline).ravel().tolist(), fill=1)
    return _marked(Image.composite(backdrop, Image.new("RGB", backdrop.size, _BLANK), mask), reading, view)


def _hull(points: Points) -> Points:
    return cv2.convexHull(points.astype(np.float32)).reshape(-1, 2).astype(float)


def _whole(picture: Picture) -> Box:
    height, width = picture.pixels.shape[:2]
    return Box(0, 0, width, height)


def _around(points: Points, margin_share: float, whole: Box) -> Box:
    margin = margin_share * np.ptp(points, axis=0).max()
    left, top = np.clip(points.min(axis=0) - margin, 0, (whole.width - 1, whole.height - 1)).astype(int).tolist()
    right, bottom = np.clip(points.max(axis=0) + margin, (left + 1, top + 1), whole[2:]).astype(int).tolist()
    return Box(left, top, right - left, bottom - top)


def _outlines(reading: Reading) -> list[Points]:
    cells = [outline for _, outline in _cell_outlines(reading)]
    return [*cells, _corners(reading.score_box)] if reading.score_box else cells


def _cell_outlines(reading: Reading) -> list[tuple[Cell, Points]]:
    """The first release's records have boxes but no corners, and typed cells have neither."""
    return [
        (cell, np.array(cell.corners, float) if cell.corners else _corners(cell.box))
        for cell in reading.cells
        if cell.box
    ]


def _corners(box: Box) -> Points:
    left, top, right, bottom = box.x, box.y, box.x + box.width, box.y + box.height
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float)


def _marked(image: Image.Image, reading: Reading, view: _View) -> Image.Image:
    cells = [(cell, view.place(outline)) for cell, outline in _cell_outlines(reading)]
    if not cells:
        return image
    pen = _Pen(image, cell_side=median(min(dist(a, b), dist(a, d)) for _, (a, b, _, d) in cells))
    for cell, outline in sorted(cells, key=lambda placed: placed[0].doubtful):
        pen.outline(outline, doubtful=cell.doubtful)
    for cell, outline in cells:  # after the outlines, which overlap where tiles touch
        if cell.value != 0 or cell.doubtful:
            pen.tag_cell(_label(cell), outline, doubtful=cell.doubtful)
    if (score := reading.shown.score) and score.box:
        pen.score(view.place(_corners(score.box)), score.value)
    return image


def _label(cell: Cell) -> str:
    guess = "" if cell.value is None else str(cell.value or "empty")
    return guess + "?" if cell.doubtful or cell.value is None else guess


class _Pen:
    """Draws marks in proportion to the cells."""

    def __init__(self, image: Image.Image, cell_side: float) -> None:
        text_size = max(_SMALLEST_TEXT, round(cell_side * _TEXT_SHARE))
        self._image = image
        self._font = _font(text_size)
        self._line = max(1, round(cell_side / 60))
        self._padding = text_size // 4
        self._tag_height = round(text_size * 1.15)

    def outline(self, corners: Points, *, doubtful: bool = False) -> None:
        """The colour lies just inside the corners, and the halo just outside."""
        width = self._line * (3 if doubtful else 1)
        halo = max(1, self._line // 2)
        self._stroke(_grown(corners, (halo - width) / 2), _HALO, width + halo)
        self._stroke(_grown(corners, -width / 2), DOUBTFUL if doubtful else SURE, width)

    def tag_cell(self, text: str, corners: Points, *, doubtful: bool) -> None:
        """The tag lies along the tile's own top edge, so it clears the digits however the board is turned."""
        top_left, top_right, _, bottom_left = corners
        across = _direction(top_right - top_left)
        down = np.array([-across[1], across[0]])
        tag = self._tag(text, DOUBTFUL if doubtful else SURE)
        rise = max(0, tag.height - _TOP_MARGIN * dist(top_left, bottom_left))
        centre = top_left + across * tag.width / 2 + down * (tag.height / 2 - rise)
        self._paste(tag.rotate(-degrees(atan2(across[1], across[0])), Image.Resampling.BICUBIC, expand=True), centre)

    def score(self, digits: Points, value: int) -> None:
        """A frame clear of the digits. Its tag goes below, since the game's own label is usually above."""
        frame = _grown(digits, 3 * self._line)
        self.outline(frame)
        (left, top), _, (_, bottom), _ = frame
        tag = self._tag(f"score {value}", SURE)
        y = bottom if bottom + tag.height <= self._image.height else top - tag.height
        self._paste(tag, np.array([left + tag.width / 2, y + tag.height / 2]))

    def _stroke(self, corners: Points, colour: str, width: int) -> None:
        # The path goes on past its start to join the last corner. Pillow's coordinates are those of pixel centres.
        path = (corners - 0.5)[[0, 1, 2, 3, 0, 1]].round().ravel().tolist()
        ImageDraw.Draw(self._image).line(path, colour, width, joint="curve")

    def _tag(self, text: str, colour: str) -> Image.Image:
        tag = Image.new("RGBA", (round(self._font.getlength(text)) + 2 * self._padding, self._tag_height), colour)
        ImageDraw.Draw(tag).text((tag.width / 2, tag.height / 2), text, fill=_HALO, font=self._font, anchor="mm")
        return tag

    def _paste(self, tag: Image.Image, centre: Points) -> None:
        """A tag that would cross the picture's edge is moved inside."""
        room = np.maximum(np.subtract(self._image.size, tag.size), 0)
        x, y = np.clip(centre - np.divide(tag.size, 2), 0, room).round().astype(int).tolist()
        self._image.paste(tag, (x, y), mask=tag)


def _grown(corners: Points, distance: float) -> Points:
    """Each corner is moved outward along both of its edges."""
    outward = sum(_direction(corners - np.roll(corners, shift, axis=0)) for shift in (1, -1))
    return corners + distance * outward


def _direction(vectors: Points) -> Points:
    lengths: Points = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.maximum(lengths, np.finfo(float).eps)


def _caption(image: Image.Image, message: str) -> None:
    """Say along the bottom edge what no mark can show: why there is no board, or why all of it is in doubt."""
    size = max(_SMALLEST_TEXT, min(image.size) // 28)
    plain = message.replace("×", "x").encode("ascii", "replace").decode()  # the built-in font has little else
    text = textwrap.fill(plain, width=max(1, round(1.7 * image.width / size)))
    draw = ImageDraw.Draw(image)
    top = image.height - draw.textbbox((0, 0), text, font=_font(size))[3] - size
    draw.rectangle((0, top, image.width, image.height), fill=DOUBTFUL)
    draw.text((size // 2, top + size // 3), text, fill=_HALO, font=_font(size))


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """The font inside Pillow, so that none need be installed."""
    return ImageFont.load_default(size)
