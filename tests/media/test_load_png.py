"""The fast path for PNG gives exactly the pixels that were written."""

from io import BytesIO
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image

from score2048._errors import ImageError
from score2048._media.load import bands, load, png, png_rows
from tests.image_files import block_error, blocks, form, png_chunk, png_file, png_of, saved

FILTER_UP = 2


@pytest.mark.parametrize("library", [png_rows.pyspng, None], ids=["as installed", "without pyspng"])
@settings(max_examples=80, deadline=None, derandomize=True)
@given(
    rows=st.lists(st.tuples(st.integers(0, 2), st.sampled_from([FILTER_UP, 0, 1, 3, 4])), min_size=1, max_size=20),
    width=st.integers(1, 9),
    channels=st.sampled_from([3, 4]),
    dtype=st.sampled_from([np.uint8, np.uint16]),
    band_pixels=st.integers(1, 100),
)
def test_any_mix_of_filters_and_repeated_rows(library, rows, width, channels, dtype, band_pixels):
    choices, filters = zip(*rows, strict=True)
    distinct = np.random.default_rng(0).integers(0, np.iinfo(dtype).max, (3, width, channels), dtype)
    distinct[0] = 0  # equal to the row that is imagined above the first
    file = png_of(distinct[list(choices)], filters)
    with patch.object(bands, "_BAND_PIXELS", band_pixels), patch.object(png_rows, "pyspng", library):
        general = load(Image.open(BytesIO(file))).pixels
        with patch.object(png, "from_pillow", side_effect=AssertionError("left the fast path")):
            assert np.array_equal(load(file).pixels, general)
    if channels == 3:
        assert np.array_equal(general, distinct[list(choices)] >> (8 if dtype is np.uint16 else 0))


def test_a_palette_picture_of_several_bands():
    noise = np.random.default_rng(0).integers(0, 256, (200, 400, 3), np.uint8).repeat(3, axis=0)
    image = Image.fromarray(noise).convert("P")
    assert np.array_equal(load(saved(image, "PNG")).pixels, image.convert("RGB"))


def test_an_interlaced_picture():
    first_pass, sixth_pass, seventh_pass = [0, 1, 2, 3], [0, 4, 5, 6], [0, 7, 8, 9, 10, 11, 12]
    file = png_file(2, 2, bytes(first_pass + sixth_pass + seventh_pass), interlaced=True)
    assert load(file).pixels.ravel().tolist() == list(range(1, 13))


def test_orientation_stored_after_the_pixels():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 3
    chunk = png_chunk(b"eXIf", exif.tobytes().removeprefix(b"Exif\0\0"))
    assert block_error(load(png_of(np.asarray(blocks().rotate(180)), [1] * 64, after=chunk)).pixels) == 0


def test_surplus_rows_are_ignored():
    assert load(png_file(1, 1, bytes([0, 1, 2, 3] * 2))).pixels.tolist() == [[[1, 2, 3]]]


def test_missing_rows_are_an_error_though_every_checksum_is_right():
    with pytest.raises(ImageError, match="truncated"):
        load(png_file(1, 3, bytes([0, 1, 2, 3] * 2)))


@pytest.mark.parametrize(
    "file", [png_file(1, 1, bytes([9, 1, 2, 3])), png_file(1, 1, bytes(2), colour_type=3)], ids=["filter", "palette"]
)
def test_an_unknown_filter_or_a_missing_palette_is_an_error(file):
    with pytest.raises(ImageError, match="damaged"):
        load(file)


@pytest.mark.parametrize("name", ["png", "png-4-bit"])
def test_no_changed_byte_gives_other_pixels(name):
    file = form(name)
    for position in range(len(file)):
        try:
            pixels = load(file[:position] + bytes([file[position] ^ 0x10]) + file[position + 1 :]).pixels
        except ImageError:
            continue
        assert block_error(pixels) == 0
