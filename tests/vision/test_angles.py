"""Boards that are turned, tilted or seen in perspective."""

from io import BytesIO

import cv2
import numpy as np
import pytest
from PIL import Image

import score2048
from score2048._pipeline import read_source
from score2048._vision.grid import Grid
from score2048._vision.imaging import outline, project, scaling, warp
from score2048._vision.locate import maps
from score2048._vision.locate.lattice import fit_grid
from tests.screenshots import BOARD, PAGE, draw_board, page, write

FIRST_TILE = outline(135, 135) + np.array([67.5, 427.5])


def game(rows=BOARD):
    return write(draw_board(page(), rows), "Score: 5100", 360, 360)


@pytest.mark.parametrize("angle", [1, 3, 8, -20, 45, 70, 90, 135, 180, 270])
def test_any_angle(angle):
    reading = score2048.read(game().rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor=PAGE), ocr="builtin")
    assert (reading.status, reading.to_dict()["board"], reading.in_game) == ("ok", BOARD, 5100)


def test_a_sideways_board_that_is_not_square_keeps_its_rows():
    rows = [*BOARD, [4, 2, 0, 16]]
    reading = score2048.read(game(rows).rotate(90, expand=True), ocr="builtin")
    assert (reading.status, reading.to_dict()["board"]) == ("ok", rows)


@pytest.mark.parametrize(
    "screen", [[(200, 100), (800, 180), (950, 1300), (60, 1200)], [(1300, 200), (1250, 800), (100, 950), (150, 100)]]
)
def test_corners_follow_the_perspective_from_the_tiles_own_top_left(screen):
    view = cv2.getPerspectiveTransform(np.float32(outline(720, 1280)), np.float32(screen))
    reading = score2048.read(cv2.warpPerspective(np.asarray(game()), view, (1400, 1400)), ocr="builtin")
    cell = reading.cells[0]
    assert (reading.status, reading.to_dict()["board"], reading.in_game) == ("ok", BOARD, 5100)
    assert np.array(cell.corners) == pytest.approx(project(view, FIRST_TILE), abs=8)
    assert cell.box == (*np.min(cell.corners, axis=0), *np.ptp(cell.corners, axis=0))


def test_a_photo_that_is_decoded_smaller_gives_full_size_places():
    file = BytesIO()
    game().resize((2880, 5120)).save(file, "JPEG")
    reading = score2048.read(file.getvalue(), ocr="builtin")
    assert np.array(reading.cells[0].corners) == pytest.approx(FIRST_TILE * 4, abs=24)
    assert reading.score_box.y + reading.score_box.height / 2 == pytest.approx(1440, abs=24)


@pytest.mark.parametrize(("side", "reduction"), [(2400, 4), (900, 2), (400, 1)])
def test_a_photo_is_decoded_as_large_as_its_board_needs(side, reduction):
    photo, file = page(3024, 4032), BytesIO()
    write(draw_board(photo, x=300, y=1200, side=side), "Score: 5100", 300 + side / 2, 1200 - side / 10, side / 25)
    photo.save(file, "JPEG")
    reading, picture = read_source(file.getvalue(), path=None, ocr="builtin", four_chance=0.1)
    assert (reading.status, reading.to_dict()["board"], reading.in_game) == ("ok", BOARD, 5100)
    assert picture.reduction == reduction
    assert reading.cells[0].box.x == pytest.approx(300 + side / 80, abs=side / 80)


@pytest.mark.parametrize(("size", "shift"), [(24, 0), (28, 4)], ids=["missed at a quarter", "misread at a quarter"])
def test_a_photo_is_decoded_again_for_a_score_in_small_type(size, shift):
    photo, file = draw_board(page(3024, 4032), x=700 + shift, y=1400, side=1200), BytesIO()
    write(photo, "Score: 5100", 1100 + shift, 1300 + shift, size)
    photo.save(file, "JPEG", quality=90)
    assert score2048.read(file.getvalue(), ocr="builtin").in_game == 5100


@pytest.mark.parametrize(("quarters", "top_left"), [(0, (0, 0)), (1, (0, 20)), (2, (30, 20)), (3, (30, 0))])
def test_a_turned_grid_covers_the_same_place_from_another_corner(quarters, top_left):
    grid = Grid(2, 3, scaling(10, 10), 1, 1)
    turned = grid.turned(quarters)
    assert tuple(turned.corners[0]) == top_left
    assert np.array_equal(turned.corners, np.roll(grid.corners, quarters, axis=0))


@pytest.mark.parametrize(("next_row", "confident"), [(-9, True), (-0.3, False)])
def test_perfect_maps_give_the_grid_and_a_faint_next_row_is_doubt(next_row, confident):
    truth = np.array([[26, 4, 30], [-3, 25, 40], [0.0, 0.01, 1]])
    across, down = project(np.linalg.inv(truth), maps.map_points(24, 24)).transpose(2, 0, 1)
    found = np.zeros((maps.CHANNELS, 24, 24), np.float32)
    in_columns = (across > 0) & (across < 5) & (down > 0)
    found[maps.ON_BOARD] = np.select([in_columns & (down < 4), in_columns & (down < 5)], [9, next_row], -9)
    found[maps.PHASES] = [wave(2 * np.pi * part) for part in (across, down) for wave in (np.cos, np.sin)]
    grid = fit_grid(found, found[maps.ON_BOARD] > 0, np.eye(3), angle=0)
    assert grid.corners == pytest.approx(project(truth, outline(5, 4)), abs=0.5)
    assert (grid.extent_confidence > 0.9) == confident


def test_a_view_fades_into_the_outside_at_the_picture_s_edge_as_in_training():
    view = warp(np.full((8, 8, 3), 200, np.uint8), scaling(1, 1, -1.25, 0), 4, 4)
    assert view[2, :, 0].tolist() == [0, 150, 200, 200]
