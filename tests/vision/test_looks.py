"""Digits and empty cells that look unlike the original's."""

import numpy as np
import pytest
from PIL import ImageDraw

import score2048
from tests.screenshots import BOARD, FRAME, PAGE, draw_board, face_of, fixture, page, write

CELLS = [(value, 135 + column * 150, 495 + row * 150) for (row, column), value in np.ndenumerate(BOARD)]
TILES = [(int(value), x, y) for value, x, y in CELLS if value]
BARS = {"1": "bc", "2": "abged", "3": "abgcd", "4": "fgbc", "5": "afgcd", "6": "afgedc", "8": "abcdefg"}
BAR_ENDS = {
    "a": (0, 0, 22, 0),
    "b": (22, 0, 22, 28),
    "c": (22, 28, 22, 56),
    "d": (0, 56, 22, 56),
    "e": (0, 28, 0, 56),
    "f": (0, 0, 0, 28),
    "g": (0, 28, 22, 28),
}


def assert_read(image):
    record = score2048.read(image, ocr="builtin").to_dict()
    assert (record["status"], record["board"]) == ("ok", BOARD)


def bare_tiles():
    image = draw_board(page())
    for value, x, y in TILES:
        ImageDraw.Draw(image).rectangle((x - 60, y - 60, x + 60, y + 60), face_of(value))
    return image


@pytest.mark.parametrize("offset", [(0, 0), (-38, -48), (38, 48)])
def test_small_digits_anywhere_on_their_tiles(offset):
    image = bare_tiles()
    for value, x, y in TILES:
        write(image, value, x + offset[0], y + offset[1], 21)
    assert_read(image)


@pytest.mark.parametrize(
    "written",
    [{1024: "1K", 2048: "2K", 16384: "16K", 65536: "64K"}, {4096: "4k", 32768: "32k", 65536: "65k", 131072: "131k"}],
)
def test_tiles_that_count_in_thousands(written):
    rows = [*BOARD[:3], list(written)]
    image = draw_board(page(), rows)
    for column, (value, text) in enumerate(written.items()):
        x = 135 + column * 150
        ImageDraw.Draw(image).rectangle((x - 75, 900, x + 75, 990), FRAME)
        ImageDraw.Draw(image).rectangle((x - 67, 878, x + 67, 1012), face_of(value))
        write(image, text, x, 945, 48)
    record = score2048.read(image).to_dict()
    assert (record["status"], record["board"]) == ("ok", rows)


def write_in_bars(image, value, x, y, pen):
    for place, digit in enumerate(str(value)):
        corner = np.tile((x + (place - len(str(value)) / 2) * 36 + 7, y - 28), 2)
        for bar in BARS[digit]:
            ImageDraw.Draw(image).line((corner + BAR_ENDS[bar]).tolist(), "black", pen)


@pytest.mark.parametrize("pen", [2, 7])
def test_digits_made_of_seven_bars(pen):
    image = bare_tiles()
    for value, x, y in TILES:
        write_in_bars(image, value, x, y, pen)
    assert_read(image)


@pytest.mark.parametrize("score", [4856, 5128])
def test_a_score_made_of_seven_bars(score):
    image = write(draw_board(page()), "SCORE", 360, 260, 28)
    write_in_bars(image, score, 360, 330, 6)
    assert score2048.read(image, ocr="builtin").in_game == score


def test_a_mouse_pointer_and_a_ripple_leave_empty_cells_empty():
    image = draw_board(page())
    pointer = np.array([(0, 0), (0, 16), (4, 12), (7, 19), (9, 18), (7, 11), (12, 11)]) * 1.8 + (290, 480)
    ImageDraw.Draw(image).polygon(pointer.ravel().tolist(), "white", "black")
    ImageDraw.Draw(image).circle((450, 640), 50, outline=PAGE, width=2)
    assert_read(image)


@pytest.mark.xfail(reason="the only empty cell is unlike most, so it may be a cover", strict=True)
def test_a_lone_empty_cell_may_have_an_outline():
    rows = [[2, 4, 0, 4], [8, 16, 8, 2], [64, 32, 4, 2], [512, 128, 16, 8]]
    image = draw_board(page(), rows, frame=PAGE, empty=PAGE)
    ImageDraw.Draw(image).rectangle((368, 428, 502, 562), outline="#b0a698", width=8)
    record = score2048.read(image, ocr="builtin").to_dict()
    assert (record["status"], record["board"]) == ("ok", rows)


def test_a_lone_empty_cell_among_the_originals_tiles_may_have_another_colour():
    image = fixture("original-early.png")
    cells = score2048.read(image, ocr="builtin").cells
    empty, *others = (cell.box for cell in cells if cell.value == 0)
    x, y, width, height = cells[4].box
    for box in others:
        image.paste(image.crop((x - 4, y - 4, x + width + 4, y + height + 4)), (box.x - 4, box.y - 4))
    ImageDraw.floodfill(image, (empty.x + empty.width // 2, empty.y + empty.height // 2), (235, 235, 235))
    reading = score2048.read(image, ocr="builtin")
    assert (reading.status, [cell.value for cell in reading.cells].count(0)) == ("ok", 1)
