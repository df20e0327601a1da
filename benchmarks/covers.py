"""Count how often a blank cover in one of the board's own colours leaves a wrong board `ok`.

Run from the project's root: python -m benchmarks.covers
"""

from collections import Counter
from itertools import product
from random import Random

from PIL import ImageDraw

import score2048
from tests.screenshots import LABELS, fixture

BOARDS = 24
SHAPES = ("ellipse", "rectangle")
SIZES = (0.8, 0.95)  # of the tile's side; both hide all its digits


def boards():
    """Screenshots of real games that are `ok`, and have an empty cell to take a colour from."""
    for name, label in LABELS.items():
        if "played" in label["tags"] and not {"overlay", "terminal", "turned", "tilted"} & set(label["tags"]):
            image = fixture(name)
            reading = score2048.read(image, ocr="builtin")
            if reading.status == "ok" and any(cell.value == 0 for cell in reading.cells):
                yield image, reading


def colours(image, cells, tile):
    def face(cell):
        return image.getpixel((cell.box.x + cell.box.width // 2, cell.box.y + cell.box.height // 8))

    first, second = cells[0].box, cells[1].box
    return {
        "an empty cell": face(next(cell for cell in cells if cell.value == 0)),
        "the tile": face(tile),
        "the gaps": image.getpixel(((first.x + first.width + second.x) // 2, first.y + first.height // 2)),
        "the page": image.getpixel((0, image.height // 2)),
    }


def main():
    rng, drawn, missed = Random(0), Counter(), Counter()
    for image, truth in rng.sample(list(boards()), BOARDS):
        tile = rng.choice([cell for cell in truth.cells if cell.value])
        x, y, width, height = tile.box
        for (name, colour), shape, size in product(colours(image, truth.cells, tile).items(), SHAPES, SIZES):
            covered, (left, top) = image.copy(), (side * (1 - size) / 2 for side in (width, height))
            getattr(ImageDraw.Draw(covered), shape)((x + left, y + top, x + width - left, y + height - top), colour)
            reading = score2048.read(covered, ocr="builtin")
            drawn[name] += 1
            missed[name] += reading.status == "ok" and reading.board != truth.board
    print("| a cover in the colour of | drawn | `ok` but wrong |\n|---|--:|--:|")
    for name in drawn:
        print(f"| {name} | {drawn[name]} | {missed[name]} |")


if __name__ == "__main__":
    main()
