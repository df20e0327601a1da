from dataclasses import replace

import numpy as np
import pytest
from PIL import ImageColor, ImageFont

from score2048._media.load import Picture, load
from score2048._pipeline import read_picture
from score2048._record.observation import Observation
from score2048._record.reading import from_observation
from score2048._views import annotation
from score2048._views.annotation import DOUBTFUL, SURE, annotate, close_up
from tests.browser import reading_of
from tests.command import game
from tests.image_files import display_p3_profile

GREY = 128


def grey(width=500, height=600):
    return Picture(np.full((height, width, 3), GREY, np.uint8))


def part(image, box, inset=0.0):
    dx, dy = round(box.width * inset), round(box.height * inset)
    return np.asarray(image)[box.y + dy : box.y + box.height - dy, box.x + dx : box.x + box.width - dx]


def has(pixels, colour):
    return bool((np.asarray(pixels) == ImageColor.getrgb(colour)).all(axis=-1).any())


def test_every_cell_is_marked_and_only_doubtful_ones_as_doubtful():
    reading = reading_of(doubtful={(1, 3), (2, 0)})
    image = annotate(grey(), reading)
    assert image.size == (500, 600)
    for cell in reading.cells:
        assert has(part(image, cell.box), DOUBTFUL) == cell.doubtful
        assert has(part(image, cell.box), SURE) != cell.doubtful


def test_the_value_read_is_written_in_its_cell():
    first, second = reading_of([[2, 4], [8, 16]]), reading_of([[2, 4], [8, 32]])
    images = annotate(grey(), first), annotate(grey(), second)
    differs = [not np.array_equal(*(part(image, cell.box) for image in images)) for cell in first.cells]
    assert differs == [False, False, False, True]


@pytest.mark.parametrize("scale", [1, 0.5, 0.3])
def test_no_mark_covers_the_digits(scale):
    def scaled(box):
        return box._make(round(edge * scale) for edge in box)

    reading = reading_of([[131072] * 4] * 4, doubtful={(0, 0)})
    cells = tuple(replace(cell, box=scaled(cell.box)) for cell in reading.cells)
    reading = replace(reading, cells=cells, score_box=scaled(reading.score_box))
    image = annotate(grey(), reading)
    for cell in cells:
        assert (part(image, cell.box, inset=0.2) == GREY).all()
    assert (part(image, reading.score_box) == GREY).all()


@pytest.mark.parametrize("doubtful", [(), {(0, 0)}])
@pytest.mark.parametrize("doubt", [None, "a tile is sliding"])
def test_a_doubt_about_the_whole_board_is_written_along_the_bottom(doubt, doubtful):
    image = annotate(grey(), reading_of(doubt=doubt, doubtful=doubtful))
    assert has(np.asarray(image)[-1], DOUBTFUL) == bool(doubt)


def test_the_score_is_framed():
    above_the_board = np.s_[:120]
    assert has(np.asarray(annotate(grey(), reading_of()))[above_the_board], SURE)
    assert not has(np.asarray(annotate(grey(), reading_of(score=None)))[above_the_board], SURE)


@pytest.mark.parametrize("size", [(500, 600), (1, 1), (3000, 2), (2, 3000)])
def test_a_picture_without_a_board_gets_the_reason(size):
    reading = from_observation(Observation(notes=("the 4×4 grid is cut off",)))
    image = annotate(grey(*size), reading)
    assert image.size == size
    assert (np.asarray(image) != GREY).any()
    assert max(close_up(grey(*size), reading, side=100).size) <= 100


def test_no_installed_font_is_needed(monkeypatch):
    opened = []
    truetype = ImageFont.truetype
    monkeypatch.setattr(ImageFont, "truetype", lambda font, *a, **k: opened.append(font) or truetype(font, *a, **k))
    annotation._font.cache_clear()
    annotate(grey(), reading_of())
    assert opened
    assert all(hasattr(font, "read") for font in opened)


def test_colours_are_converted_to_srgb():
    picture = Picture(np.full((600, 500, 3), (230, 100, 60), np.uint8), display_p3_profile())
    corner = annotate(picture, reading_of()).getpixel((0, 0))
    assert corner == tuple(picture.to_srgb(picture.pixels[:1, :1])[0, 0]) != (230, 100, 60)


def test_a_close_up_leaves_out_the_rest_of_a_long_capture():
    image = close_up(grey(500, 9000), reading_of(), side=400)
    assert image.height == 400
    assert image.width > 300


def test_a_close_up_shows_a_score_that_was_missed():
    picture = grey()
    picture.pixels[40:70, 200:320] = (255, 0, 0)
    assert has(close_up(picture, reading_of(score=None), side=600), "#ff0000")


def test_a_cell_with_no_guess_is_marked():
    reading = reading_of([[2, None], [4, 8]], doubtful={(0, 1)})
    assert has(part(annotate(grey(), replace(reading, score_box=None)), reading.cells[1].box), DOUBTFUL)


def test_a_real_screenshot_is_marked_and_left_unchanged():
    picture = load(game()[0])
    before = picture.pixels.copy()
    reading = read_picture(picture)
    image = annotate(picture, reading)
    assert np.array_equal(picture.pixels, before)
    assert all(has(part(image, cell.box), SURE) for cell in reading.cells)
