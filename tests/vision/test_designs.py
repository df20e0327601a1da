"""Boards whose design can be mistaken for a mishap, and mishaps that can be mistaken for a design."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

import score2048
from tests.screenshots import BOARD, PAGE, draw_board, face_of, page, write

MOVED = [[2, 4, 0, 0], [8, 16, 2, 0], [64, 32, 4, 2], [512, 128, 16, 8]]


def assert_read(image, rows=BOARD):
    record = score2048.read(image).to_dict()
    assert (record["status"], record["board"]) == ("ok", rows)


def test_a_board_that_fills_its_window():
    image = page(600, 660)
    ImageDraw.Draw(image).rectangle((0, 0, 600, 52), "#3050a0")
    assert_read(draw_board(write(image, "2048", 60, 26, 24, "white"), x=0, y=60))


def test_empty_cells_in_the_colour_of_the_page():
    assert_read(draw_board(page(), empty=PAGE))


def test_a_grid_drawn_with_plus_signs():
    image = Image.new("RGB", (900, 700), "#181818")
    for line, place in np.ndindex(17, 33):
        if line % 4 == 0 or place % 8 == 0:
            write(image, "+", 150 + place * 16, 100 + line * 30, 26, "#e0e0e0")
    for (row, column), value in np.ndenumerate(BOARD):
        write(image, value or "", 214 + column * 128, 160 + row * 120, 26, "#e0e0e0")
    assert_read(image)


def test_tiny_digits_in_large_cells():
    image = draw_board(page(1300, 1500), x=50, y=200, side=1200)
    for (row, column), value in np.ndenumerate(BOARD):
        if value:
            x, y = 200 + column * 300, 350 + row * 300
            ImageDraw.Draw(image).rectangle((x - 120, y - 120, x + 120, y + 120), face_of(int(value)))
            write(image, value, x, y, 26)
    assert_read(image)


@pytest.mark.parametrize("side", range(56, 100, 6))
def test_digits_that_are_too_small_to_read_are_right_or_doubted(side):
    rows = [*BOARD[:3], [16384, 1024, 32768, 8192]]
    image = draw_board(page(), rows)
    for column, value in enumerate(rows[3]):
        ImageDraw.Draw(image).rectangle((68 + column * 150, 878, 202 + column * 150, 1012), "#3c3a32")
        write(image, value, 135 + column * 150, 945, 36, "white")
    record = score2048.read(image.resize((side * 720 // 600, side * 1280 // 600), Image.Resampling.BOX)).to_dict()
    assert record["status"] != "ok" or record["board"] == rows


@pytest.mark.xfail(reason="the row passes for a bar under a 3×4 board", strict=True)
def test_a_last_row_whose_tiles_run_together_is_not_left_out():
    image = draw_board(page())
    ImageDraw.Draw(image).rectangle((60, 878, 660, 1012), "#3c3a32")
    for column, value in enumerate([16384, 1024, 32768, 8192]):
        write(image, value, 135 + column * 150, 945, 36, "white")
    reading = score2048.read(image.resize((117, 209), Image.Resampling.BOX))
    assert reading.status != "ok" or len(reading.board) == 4


@pytest.mark.parametrize("side", [400, 512, 600])
def test_an_interlaced_move_is_doubted_at_any_size(side):
    woven, after = (np.array(draw_board(page(), rows, side=side)) for rows in (BOARD, MOVED))
    woven[::2] = after[::2]
    assert "middle of a move" in score2048.read(woven).message


def test_scan_lines_are_not_interlacing():
    pixels = np.array(draw_board(page()))
    pixels[::2] = pixels[::2] * 0.85
    assert_read(pixels)


def test_the_ordered_dithering_of_a_gif_is_not_interlacing():
    pixels = np.array(draw_board(page()))
    y, x = np.indices(pixels.shape[:2])
    assert_read((pixels + np.where((x + y) % 2, 8, -8)[..., None]).clip(0, 255).astype(np.uint8))


def test_cards_that_lie_face_down_are_no_game():
    image = draw_board(page(), [[0] * 4] * 4, frame=PAGE, empty="#d0d8e4")
    for index, (row, column) in enumerate(np.ndindex(4, 4)):
        write(image, {6: "G", 9: "A"}.get(index, "?"), 135 + column * 150, 495 + row * 150, 56)
    assert score2048.read(image).status == "no_board"
