"""Finding the board, refusing what is none, and doubting what cannot be known."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import ImageDraw, ImageOps

import score2048
from tests.screenshots import BOARD, FRAME, LABELS, PAGE, draw_board, face_of, fixture, miss, page, write


def read(image):
    return score2048.read(image, ocr="builtin").to_dict()


def board_of(size):
    return [[(0, 2, 4, 8, 32, 0, 256)[(row * 3 + column) % 7] for column in range(size)] for row in range(size)]


@pytest.mark.parametrize("size", range(3, 9))
def test_every_size(size):
    record = read(draw_board(page(), board_of(size)))
    assert (record["status"], record["board"]) == ("ok", board_of(size))


@pytest.mark.parametrize(("rows", "columns"), [(3, 4), (5, 4), (4, 6), (8, 5), (3, 8)])
def test_boards_that_are_not_square(rows, columns):
    board = [row[:columns] for row in board_of(8)[:rows]]
    record = read(draw_board(page(), board, x=120, y=260, side=480))
    assert (record["status"], record["board"]) == ("ok", board)


@pytest.mark.parametrize("order", [(0, 1, 1, 2, 3), (0, 1, 2, 1, 2, 3), (0, 1, 1, 2, 3, 0)])
def test_rows_that_a_scrolling_capture_repeats(order):
    record = read(draw_board(page(), [BOARD[row] for row in order], x=120, y=260, side=480))
    assert record["status"] == "uncertain"
    assert "a row appears twice" in record["message"]


@pytest.mark.parametrize("crop", [(0, 0, 514, 874), (0, 0, 720, 872)])
def test_a_board_that_is_cropped_through_its_gaps_may_be_cut_off(crop):
    record = read(draw_board(page()).crop(crop))
    assert record["status"] == "uncertain"
    assert "may be cut off" in record["message"]


@pytest.mark.parametrize("border", [1, 8])
def test_a_border_around_a_cropped_board_is_not_its_frame(border):
    assert read(ImageOps.expand(draw_board(page()).crop((0, 0, 514, 874)), border, "black"))["status"] != "ok"


def test_a_1_is_not_said_to_be_no_power_of_two():
    record = read(draw_board(page(), [[1, 1, 0, 0], [1, 0, 0, 1], [2, 1, 0, 0], [4, 1, 1, 0]]))
    assert record["message"] == "a grid of 4×4 was found, but not all its numbers are 2048 tiles"


def test_cells_say_where_they_are():
    assert read(draw_board(page()))["cells"][5]["box"] == pytest.approx([217, 577, 135, 135], abs=5)


def test_empty_cells_that_print_0():
    image = draw_board(page(), empty="#d0d4d8")
    for row, column in np.argwhere(np.equal(BOARD, 0)):
        write(image, 0, 135 + column * 150, 495 + row * 150, 50)
    record = read(image)
    assert (record["status"], record["board"]) == ("ok", BOARD)


def test_a_tight_crop():
    record = read(draw_board(page(600, 600), x=0, y=0))
    assert (record["status"], record["board"]) == ("ok", BOARD)


def test_a_5x5_with_an_invisible_row_and_column_is_not_a_4x4():
    rows = [*([*row, 0] for row in BOARD), [0] * 5]
    record = read(draw_board(page(), rows, empty=FRAME))
    assert record["status"] == "uncertain" or record["board"] == rows


def test_two_distant_tiles_in_a_bare_frame():
    rows = [[0, 2, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 4]]
    assert read(draw_board(page(), rows, empty=FRAME))["board"] == rows


def test_tiles_with_no_frame_and_room_for_more_are_not_trusted():
    record = read(draw_board(page(1400, 1200), frame=PAGE, empty=PAGE))
    assert record["status"] == "uncertain"
    assert [tile for row in record["board"] for tile in row if tile] == [tile for row in BOARD for tile in row if tile]
    assert "may be larger" in record["message"]


def with_buttons(image):
    for column, text in enumerate(["Undo", "Swap", "Hint", "Menu"]):
        ImageDraw.Draw(image).rectangle((68 + column * 150, 1032, 202 + column * 150, 1164), "orange")
        write(image, text, 135 + column * 150, 1098)
    return image


@pytest.mark.parametrize("frame", [FRAME, miss(PAGE, why="with no frame, the buttons may be more of the board")])
def test_a_row_of_buttons_is_not_a_row_of_the_board(frame):
    record = read(with_buttons(draw_board(page(), frame=frame)))
    assert (record["status"], record["board"]) == ("ok", BOARD)


def test_a_grid_of_dashes_as_in_a_terminal():
    image = page(900, 600)
    for line in range(5):
        for step in range(0, 480, 12):
            ImageDraw.Draw(image).line((100 + step, 150 + line * 72, 107 + step, 150 + line * 72), "black", 2)
        for step in range(0, 288, 18):
            ImageDraw.Draw(image).line((100 + line * 120, 152 + step, 100 + line * 120, 164 + step), "black", 2)
    for row, column in np.ndindex(4, 4):
        write(image, BOARD[row][column] or "", 160 + column * 120, 186 + row * 72, 28)
    assert read(image)["board"] == BOARD


def test_the_largest_of_several_boards_is_read():
    record = read(draw_board(draw_board(page(1400, 1100), board_of(4), x=900, side=400)))
    assert (record["status"], record["board"]) == ("ok", BOARD)
    assert "several boards" in record["message"]


@pytest.mark.parametrize(
    ("crop", "reason"),
    [
        ((0, 0, 720, 930), "bottom row"),
        ((0, 520, 720, 1280), "top row"),
        ((0, 0, 560, 1280), "right column"),
        ((0, 0, 550, 910), "cut off"),
    ],
)
def test_a_cut_off_board_is_no_board(crop, reason):
    record = read(draw_board(page()).crop(crop))
    assert record["status"] == "no_board"
    assert reason in record["message"]


@pytest.mark.parametrize("cover", [(200, 560, 520, 880), (40, 865, 680, 1100), (20, 640, 700, 800)])
@pytest.mark.parametrize("colour", ["white", face_of(2)])
def test_what_a_dialog_hides_is_never_trusted(cover, colour):
    image = draw_board(page(), [[value or 2 for value in row] for row in BOARD])
    ImageDraw.Draw(image).rectangle(cover, colour)
    assert read(image)["status"] != "ok"


@pytest.mark.parametrize("colour", ["white", "#d0e6f0", "#303030"])
@pytest.mark.parametrize("name", ["original-over-1024.png", "original-512.png"])
def test_a_dialog_with_words_over_two_rows_is_not_empty_cells(name, colour):
    image = fixture(name)
    cells = read(image)["cells"]
    (left, top, side, _), (right, bottom, *_) = cells[4]["box"], cells[11]["box"]
    ImageDraw.Draw(image).rectangle(
        (left - side / 9, top - side / 20, right + side * 1.1, bottom + side * 1.05), colour
    )
    write(image, "The game is over", (left + right + side) / 2, top + side * 0.7, side * 0.5, "#808080")
    assert read(image)["status"] != "ok"


@pytest.mark.parametrize("name", ["gnome-4x4.png", "gnome-5x5.png", "rendered-lines.webp"])
@pytest.mark.parametrize("colour", ["white", "#202020"])
def test_a_blank_window_over_a_corner_is_not_empty_cells(name, colour):
    image = fixture(name)
    x, y, *_ = read(image)["cells"][-len(LABELS[name]["board"]) - 2]["box"]
    ImageDraw.Draw(image).rectangle((x - 6, y - 6, *image.size), colour)
    assert read(image)["status"] != "ok"


@pytest.mark.parametrize("name", ["original-2048.png", "gnome-5x5.png", "qt-russian.png"])
@pytest.mark.parametrize("part", [5, 10])
def test_slivers_of_a_last_row_and_column_are_not_a_frame(name, part):
    image = fixture(name)
    x, y, width, height = read(image)["cells"][-1]["box"]
    assert read(image.crop((0, 0, x + width // part, y + height // part)))["status"] != "ok"


def test_a_row_of_buttons_does_not_excuse_a_cut_off_column():
    record = read(with_buttons(draw_board(page())).crop((0, 0, 590, 1280)))
    assert (record["status"], record["message"]) == ("no_board", "the right column is cut off")


def test_a_thumbnail_does_not_stand_in_for_a_cut_off_board():
    record = read(draw_board(draw_board(page()), board_of(4), x=200, y=60, side=260).crop((0, 0, 720, 930)))
    assert record["status"] == "uncertain"
    assert "larger board" in record["message"]


def test_faint_digits_on_tiles_of_one_colour_are_each_read():
    image = page()
    ImageDraw.Draw(image).rectangle((52, 412, 668, 1028), "#101010")
    rows = [[2, 16, 4, 8], [32, 8, 64, 2], [4, 128, 16, 256], [32, 2, 512, 4]]
    for row, column in np.ndindex(4, 4):
        x, y = 135 + column * 150, 495 + row * 150
        ImageDraw.Draw(image).circle((x, y), 67, "#e0e0e0")
        write(image, rows[row][column], x, y, 50, "white")
    assert read(image)["board"] == rows


def test_two_blanks_of_different_colours_are_not_both_empty():
    image = draw_board(page(), [[2, 16, 4, 0], [32, 8, 64, 2], [4, 128, 16, 256], [8, 2, 32, 4]])
    ImageDraw.Draw(image).rectangle((68, 878, 202, 1012), face_of(512))
    assert read(image)["status"] == "uncertain"


def test_tiles_whose_digits_are_washed_out_do_not_vouch_for_each_other():
    image = draw_board(page())
    for left, top in ((68, 428), (518, 578)):
        ImageDraw.Draw(image).rectangle((left, top, left + 134, top + 134), face_of(2))
    assert read(image)["status"] == "uncertain"


@pytest.mark.parametrize("number", [36, 130, 1023, 16383])
def test_a_number_that_is_nearly_a_tile_is_not_trusted(number):
    assert read(draw_board(page(), [*BOARD[:3], [number, 128, 16, 8]]))["status"] == "uncertain"


def test_a_tile_without_digits_is_not_empty():
    image = draw_board(page())
    ImageDraw.Draw(image).rectangle((68, 878, 202, 1012), face_of(512))
    record = read(image)
    assert record["status"] == "uncertain"
    assert "row 4 column 1" in record["message"]


def test_hidden_digits_are_read_by_the_colour_of_their_twins():
    rows = [[2, 16, 4, 8], [32, 16, 64, 2], [4, 128, 16, 256], [8, 2, 512, 4]]
    image = draw_board(page(), rows)
    ImageDraw.Draw(image).rounded_rectangle((205, 612, 365, 678), 8, "#303030")
    record = read(write(image, "Try again", 285, 645, 26, "white"))
    assert record["board"] == rows
    assert "colour" in record["cells"][5]["evidence"]


@pytest.mark.parametrize("slid", [25, 40, 75, 110])
def test_a_sliding_tile_is_not_trusted_unless_it_has_hardly_moved(slid):
    image = draw_board(page())
    tile = image.crop((67, 427, 203, 563))
    image.paste(image.crop((217, 427, 353, 563)), (67, 427))
    image.paste(tile, (67 + slid, 427))
    record = read(image)
    assert record["status"] == "uncertain" or (slid < 30 and record["board"] == BOARD)


NOT_BOARDS = {
    "15-puzzle": [[4, 2, 8, 1], [5, 3, 7, 6], [9, 10, 0, 12], [13, 14, 11, 15]],
    "sudoku": [[(row * 3 + row // 3 + n) % 9 + 1 if (row + n) % 3 else 0 for n in range(9)] for row in range(9)],
    "keypad": [[1, 2, 3], [4, 5, 6], [7, 8, 9]],
    "table": [[120, 75, 310, 42], [19, 230, 57, 900], [61, 14, 385, 70], [25, 99, 150, 33]],
    "blank grid": [[0] * 4] * 4,
    "two rows": BOARD[:2],
}


@pytest.mark.parametrize("name", NOT_BOARDS)
def test_other_grids_are_refused_with_a_reason(name):
    record = read(draw_board(page(), NOT_BOARDS[name]))
    assert (record["status"], record["board"]) == ("no_board", None)
    assert "grid" in record["message"]


@pytest.mark.parametrize(
    "pixels",
    [
        np.random.default_rng(0).integers(0, 256, (900, 700, 3), np.uint8),
        np.kron(np.indices((60, 45)).sum(axis=0) % 2, np.ones((30, 30)))[..., None].repeat(3, 2).astype(np.uint8) * 255,
        np.zeros((1, 1, 3), np.uint8),
        np.zeros((2, 9000, 3), np.uint8),
    ],
    ids=["noise", "small squares", "one pixel", "sliver"],
)
def test_pictures_of_nothing(pixels):
    assert read(pixels)["status"] == "no_board"


def test_threads_get_their_own_answers():
    sizes = [3, 4, 5, 6] * 3
    with ThreadPoolExecutor(4) as pool:
        records = pool.map(read, [draw_board(page(), board_of(size)) for size in sizes])
    assert [record["board"] for record in records] == [board_of(size) for size in sizes]
