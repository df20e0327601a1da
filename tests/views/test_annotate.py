from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw, ImageFont

from score2048 import ImageError, annotate, read
from score2048._media.load import Picture, load
from score2048._record.observation import Box, Cell, Observation
from score2048._record.reading import from_observation
from score2048._views import annotation
from score2048._views.annotation import DOUBTFUL, SURE, close_up
from tests.browser import reading_of
from tests.command import game
from tests.image_files import display_p3_profile
from tests.observations import said
from tests.screenshots import draw_board, page, write

GREY = 128


def grey(width=500, height=600):
    return Picture(np.full((height, width, 3), GREY, np.uint8))


def saved(picture, kind, **options):
    file = BytesIO()
    Image.fromarray(picture.pixels).save(file, kind, **options)
    return file.getvalue()


def part(image, box, inset=0.0):
    dx, dy = round(box.width * inset), round(box.height * inset)
    return np.asarray(image)[box.y + dy : box.y + box.height - dy, box.x + dx : box.x + box.width - dx]


def has(pixels, colour):
    return bool((np.asarray(pixels) == ImageColor.getrgb(colour)).all(axis=-1).any())


def test_every_cell_is_marked_and_only_doubtful_ones_as_doubtful():
    reading = reading_of(doubtful={(1, 3), (2, 0)})
    image = annotate(grey().pixels, reading)
    assert image.size == (500, 600)
    for cell in reading.cells:
        assert has(part(image, cell.box), DOUBTFUL) == cell.doubtful
        assert has(part(image, cell.box), SURE) != cell.doubtful


def test_the_value_read_is_written_in_its_cell():
    first, second = reading_of([[2, 4], [8, 16]]), reading_of([[2, 4], [8, 32]])
    images = annotate(grey().pixels, first), annotate(grey().pixels, second)
    differs = [not np.array_equal(*(part(image, cell.box) for image in images)) for cell in first.cells]
    assert differs == [False, False, False, True]


@pytest.mark.parametrize("scale", [1, 0.5, 0.3])
def test_no_mark_covers_the_digits(scale):
    def scaled(box):
        return box._make(round(edge * scale) for edge in box)

    reading = reading_of([[131072] * 4] * 4, doubtful={(0, 0)})
    cells = tuple(replace(cell, box=scaled(cell.box)) for cell in reading.cells)
    reading = from_observation(Observation(cells, replace(reading.seen.score, box=scaled(reading.score_box))))
    image = annotate(grey().pixels, reading)
    for cell in cells:
        assert (part(image, cell.box, inset=0.2) == GREY).all()
    assert (part(image, reading.score_box) == GREY).all()


@pytest.mark.parametrize("doubtful", [(), {(0, 0)}])
@pytest.mark.parametrize("doubt", [None, "a tile is sliding"])
def test_a_doubt_about_the_whole_board_is_written_along_the_bottom(doubt, doubtful):
    image = annotate(grey().pixels, reading_of(doubt=doubt, doubtful=doubtful))
    assert has(np.asarray(image)[-1], DOUBTFUL) == bool(doubt)


def test_the_score_is_framed():
    above_the_board = np.s_[:120]
    assert has(np.asarray(annotate(grey().pixels, reading_of()))[above_the_board], SURE)
    assert not has(np.asarray(annotate(grey().pixels, reading_of(score=None)))[above_the_board], SURE)


@pytest.mark.parametrize("size", [(500, 600), (1, 1), (3000, 2), (2, 3000)])
def test_a_picture_without_a_board_gets_the_reason(size):
    reading = from_observation(Observation(remarks=said("the 4×4 grid is cut off")))
    image = annotate(grey(*size).pixels, reading)
    assert image.size == size
    assert (np.asarray(image) != GREY).any()
    assert close_up(grey(*size), reading, side=100) is None


def test_no_installed_font_is_needed(monkeypatch):
    opened = []
    truetype = ImageFont.truetype
    monkeypatch.setattr(ImageFont, "truetype", lambda font, *a, **k: opened.append(font) or truetype(font, *a, **k))
    annotation._font.cache_clear()
    annotate(grey().pixels, reading_of())
    assert opened
    assert all(hasattr(font, "read") for font in opened)


def test_colours_are_converted_to_srgb():
    picture = Picture(np.full((600, 500, 3), (230, 100, 60), np.uint8), display_p3_profile())
    file = saved(picture, "PNG", icc_profile=picture.profile)
    corner = annotate(file, reading_of()).getpixel((0, 0))
    assert corner == tuple(picture.to_srgb(picture.pixels[:1, :1])[0, 0]) != (230, 100, 60)


def test_a_close_up_leaves_out_the_rest_of_a_long_capture():
    image = close_up(grey(500, 9000), reading_of(), side=400)
    assert image.height == 400
    assert image.width > 300


def test_a_close_up_holds_only_the_board_and_the_score_with_its_label():
    def chat(image):
        for y in (40, 230, 385, 1060):  # above the score, between it and the board, and below
            ImageDraw.Draw(image).rectangle((0, y, 720, y + 14), "#ff0000")
        return Picture(np.array(image))

    bare = chat(draw_board(page()))
    assert not has(close_up(bare, read(bare.pixels), side=640), "#ff0000")
    scored = chat(write(write(draw_board(page()), "SCORE", 360, 285, 28, "#006000"), 4980, 360, 330))
    reading = read(scored.pixels)
    image = close_up(scored, reading, side=2000)
    assert (reading.in_game, has(image, "#006000"), has(image, "#ff0000")) == (4980, True, False)


def test_a_cell_with_no_guess_is_marked():
    reading = reading_of([[2, None], [4, 8]], doubtful={(0, 1)})
    assert has(part(annotate(grey().pixels, reading.corrected(in_game="")), reading.cells[1].box), DOUBTFUL)


def test_a_real_screenshot_is_marked_and_left_unchanged():
    pixels = load(game()[0]).pixels.copy()
    before = pixels.copy()
    reading = read(pixels)
    image = annotate(pixels, reading)
    assert np.array_equal(pixels, before)
    assert all(has(part(image, cell.box), SURE) for cell in reading.cells)


def test_marks_follow_a_tilted_tile_and_not_its_box():
    corners = ((250, 100), (450, 300), (250, 500), (50, 300))
    cell = Cell(0, 0, 2048, 1.0, ("ocr",), Box(50, 100, 400, 400), corners=corners)
    image = annotate(grey().pixels, from_observation(Observation((cell,))))
    assert all(has(part(image, Box(x - 5, y - 5, 10, 10)), SURE) for x, y in [(350, 400), (150, 400), (150, 200)])
    assert (part(image, Box(45, 440, 60, 65)) == GREY).all()
    assert (part(image, Box(190, 240, 120, 120)) == GREY).all()


def test_the_tag_of_an_upside_down_tile_is_at_its_own_top_left():
    corners = ((400, 400), (100, 400), (100, 100), (400, 100))
    cell = Cell(0, 0, 2, 1.0, ("ocr",), Box(100, 100, 300, 300), corners=corners)
    image = annotate(grey().pixels, from_observation(Observation((cell,))))
    assert has(part(image, Box(350, 360, 30, 20)), SURE)
    assert not has(part(image, Box(120, 120, 30, 20)), SURE)


def test_a_large_jpeg_is_annotated_at_full_size():
    file = saved(grey(2801, 2803), "JPEG")
    assert load(file).reduction == 4
    image = annotate(file, reading_of())
    assert image.size == (2801, 2803)
    assert np.array_equal(np.asarray(image)[:600, :500], annotate(grey().pixels, reading_of()))


def test_a_close_up_of_a_reduced_picture_has_its_marks_in_place():
    full = grey()
    full.pixels[250:350, 150:250] = (255, 0, 0)
    halved = Picture(full.pixels[::2, ::2].copy(), reduction=2)
    expected, actual = (np.asarray(close_up(picture, reading_of(), side=300), int) for picture in (full, halved))
    assert (abs(expected[:290, :240] - actual[:290, :240]) > 60).mean() < 0.05


def test_the_reading_of_another_picture_is_refused():
    with pytest.raises(ImageError, match="another picture"):
        annotate(grey(100, 100).pixels, reading_of())
