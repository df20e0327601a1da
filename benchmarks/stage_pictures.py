"""Draw the pictures of docs/reading.md from one fixture: python -m benchmarks.stage_pictures"""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

import score2048
from score2048._media.load import load
from score2048._vision.board import read_board
from score2048._vision.board.inputs import board_in_ring
from score2048._vision.engines import engine_named
from score2048._vision.engines.inputs import TILE_SIDE, tile_crop
from score2048._vision.imaging import project
from score2048._vision.locate import THUMBNAIL_PIXELS, _close_view, _look, _thumbnail, locate, maps
from score2048._vision.shown_score import GLANCE
from score2048._vision.shown_score.surroundings import Surroundings

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "fixtures" / "photographed-phone.jpg"
HEIGHT, PEN = 320, "#c8127a"


def save(name, *images):
    """Side by side, at one height."""
    parts = [ImageOps.contain(Image.fromarray(np.asarray(image)), (3 * HEIGHT, HEIGHT)) for image in images]
    strip = np.hstack(
        [np.pad(part, ((0, HEIGHT - part.height), (0, 8), (0, 0)), constant_values=255) for part in parts]
    )
    Image.fromarray(strip[:, :-8]).save(ROOT / "docs" / "images" / f"stage-{name}.jpg", quality=80)


def painted_maps(view):
    """Red and green follow the position in a cell, across and down; what is not on a board is black."""
    found = cv2.resize(_look(view).transpose(1, 2, 0), None, fx=16, fy=16, interpolation=cv2.INTER_CUBIC)
    across, _, down, _ = found[..., maps.PHASES].transpose(2, 0, 1)
    colours = np.dstack([1 - across, 1 - down, np.ones_like(down)]) * 127
    return (colours * (found[..., [maps.ON_BOARD]] > 0)).clip(0, 255).astype(np.uint8)


def with_grid(pixels, grid):
    image = Image.fromarray(pixels)
    ends = [[(x, 0), (x, grid.rows)] for x in range(grid.columns + 1)]
    for line in project(grid.homography, ends + [[(0, y), (grid.columns, y)] for y in range(grid.rows + 1)]):
        ImageDraw.Draw(image).line(line.ravel().tolist(), PEN, image.height // 200)
    return image


def digits_and_values(view, board):
    crops = np.array([tile_crop(view.pixels, box) for box in view.grid.slots])
    values = [Image.new("RGB", (TILE_SIDE, TILE_SIDE), "white") for _ in crops]
    for image, cell in zip(values, board.cells, strict=True):
        text = f"{cell.value}\n{cell.confidence:.3f}"
        ImageDraw.Draw(image).text((32, 32), text, "black", ImageFont.load_default(15), "mm", align="center")
    for squares in (crops, np.array(values)):
        framed = np.pad(squares, ((0, 0), (1, 1), (1, 1), (0, 0)), constant_values=128)
        yield np.vstack([np.hstack(row) for row in np.split(framed, board.grid.rows)])


def with_lines(around):
    image = Image.fromarray(around.pixels)
    for x, y, width, height in around.lines(GLANCE):
        ImageDraw.Draw(image).rectangle((x - 3, y - 3, x + width + 3, y + height + 3), outline=PEN, width=3)
    return image.crop((0, 0, image.width, around.board.y + around.board.height // 4))


def main():
    picture = load(SOURCE)
    board = read_board(picture, locate(picture.pixels), engine_named("builtin"))
    thumbnail, close = _thumbnail(picture.pixels, THUMBNAIL_PIXELS[0])[0], _close_view(picture.pixels, board.grid)[0]
    around = Surroundings.of(picture, board.grid, board.others)
    view = around.view
    save("locate", thumbnail, painted_maps(thumbnail), close, painted_maps(close))
    save("straighten", with_grid(picture.pixels, board.grid), view.pixels)
    digits, values = digits_and_values(view, board)
    save("tiles", digits, board_in_ring(picture.pixels, board.grid)[..., :3], values)
    save("score", with_lines(around), score2048.annotate(SOURCE, score2048.read(SOURCE)))


if __name__ == "__main__":
    main()
