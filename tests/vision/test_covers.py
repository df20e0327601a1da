"""Markup on a screenshot may hide a value, but must never change one."""

import pytest
from PIL import ImageDraw

import score2048
from tests.screenshots import BOARD, LABELS, draw_board, fixture, page, write


def box(draw, x, y, reach):
    draw.rectangle((x - reach, y - reach, x + reach, y + reach), "black")


def scribble(draw, x, y, reach):
    draw.line([(x + reach * (-1) ** step, y + reach * (step / 4 - 1)) for step in range(9)], "red", round(reach / 3))


def button(draw, x, y, reach):
    draw.circle((x, y), reach, "#3c3c3e")
    draw.circle((x, y), reach * 0.6, "#ebebeb")


COVERS = [box, scribble, button]


@pytest.mark.parametrize("cover", COVERS)
@pytest.mark.parametrize("name", ["original-512.png", "gnome-4x4-dark.png"])
def test_a_covered_tile_is_right_or_has_no_trusted_value(name, cover):
    image, truth = fixture(name), LABELS[name]["board"][2][1]
    x, y, width, height = score2048.read(image, ocr="builtin").cells[9].box
    cover(ImageDraw.Draw(image), x + width / 2, y + height / 2, width * 0.38)
    cell = score2048.read(image, ocr="builtin").cells[9]
    assert cell.value == truth or (cell.doubtful and cell.value != 0)


def empty_colour(image, cells):
    x, y, width, height = next(cell.box for cell in cells if cell.value == 0)
    return image.getpixel((x + width // 2, y + height // 2))


@pytest.mark.parametrize("shape", ["rectangle", "ellipse"])
@pytest.mark.parametrize("name", ["original-early.png", "gnome-4x4-dark.png"])
def test_a_cover_in_the_colour_of_an_empty_cell_is_not_one(name, shape):
    image = fixture(name)
    cells = score2048.read(image, ocr="builtin").cells
    colour, index = empty_colour(image, cells), max(range(16), key=lambda i: cells[i].value)
    x, y, width, height = cells[index].box
    inset = 0.08 * width * (shape == "rectangle")
    getattr(ImageDraw.Draw(image), shape)((x + inset, y + inset, x + width - inset, y + height - inset), colour)
    reading = score2048.read(image, ocr="builtin")
    assert (reading.status, reading.cells[index].value == 0) == ("uncertain", False)


def test_two_covers_do_not_vouch_for_each_other():
    image = fixture("original-early.png")
    cells = score2048.read(image, ocr="builtin").cells
    colour = empty_colour(image, cells)
    for x, y, width, height in [cell.box for cell in sorted(cells, key=lambda cell: cell.value)[-2:]]:
        ImageDraw.Draw(image).ellipse((x, y, x + width, y + height), colour)
    assert score2048.read(image, ocr="builtin").status == "uncertain"


def test_a_pale_disc_on_a_pale_tile_is_doubted():
    image = fixture("original-early.png")
    x, y, width, height = score2048.read(image, ocr="builtin").cells[4].box
    ImageDraw.Draw(image).circle((x + width / 2, y + height / 2), 0.47 * width, "#faf8ef")
    reading = score2048.read(image, ocr="builtin")
    assert (reading.status, reading.cells[4].doubtful) == ("uncertain", True)


@pytest.mark.parametrize("pen", ["white", "black", "#0078ff"])
def test_a_box_on_a_full_board_is_not_its_one_empty_cell(pen):
    image = draw_board(page(), [[value or 2 for value in row] for row in BOARD])
    x, y, width, height = score2048.read(image, ocr="builtin").cells[5].box
    ImageDraw.Draw(image).rectangle((x, y, x + width, y + height), pen)
    reading = score2048.read(image, ocr="builtin")
    assert (reading.status, reading.cells[5].doubtful) == ("uncertain", True)


def scored():
    return write(write(draw_board(page()), "SCORE", 360, 280, 24), 5136, 360, 340, 44)


@pytest.mark.parametrize("cover", COVERS)
@pytest.mark.parametrize("digit", range(4))
def test_a_score_with_a_hidden_digit_is_null(cover, digit):
    image = scored()
    cover(ImageDraw.Draw(image), 322 + 25.5 * digit, 340, 18)
    reading = score2048.read(image, ocr="builtin")
    assert (reading.status, reading.in_game) == ("ok", None)


@pytest.mark.parametrize("cover", [(707, 113, 754, 147), (803, 113, 850, 147)])
def test_a_dark_box_on_an_end_of_the_score_is_not_the_edge_of_its_plate(cover):
    image = fixture("original-desktop.jpg")
    ImageDraw.Draw(image).rectangle(cover, "#222")
    assert score2048.read(image).in_game is None


def test_a_circled_score_is_read():
    image = scored()
    ImageDraw.Draw(image).ellipse((275, 296, 445, 384), outline="red", width=5)
    assert score2048.read(image, ocr="builtin").in_game == 5136


@pytest.mark.parametrize("message", ["I got 5100", "beat my score of 5100"])
def test_a_chat_message_is_not_the_score(message):
    assert score2048.read(write(draw_board(page()), message, 360, 1100), ocr="builtin").in_game is None


def test_the_score_of_another_game_is_not_this_ones():
    image = draw_board(draw_board(page(720, 1600), y=60), x=160, y=860, side=400)
    reading = score2048.read(write(image, "Score: 5100", 360, 800), ocr="builtin")
    assert (reading.to_dict()["board"], reading.in_game) == (BOARD, None)
