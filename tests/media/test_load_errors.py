"""Bad input gives an ImageError of one line."""

import os
import struct
import threading
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from score2048._errors import ImageError
from score2048._media.load import MAX_BYTES, load
from tests.image_files import FORMS, block_error, blocks, form, png_file, saved

pytestmark = pytest.mark.filterwarnings("ignore:::PIL")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's special files")
damage = settings(max_examples=25, deadline=None, derandomize=True)


def reason(source):
    with pytest.raises(ImageError) as caught:
        load(source)
    assert len(str(caught.value).splitlines()) == 1
    return str(caught.value)


def test_paths_that_hold_no_picture(tmp_path):
    (tmp_path / "empty.png").touch()
    (tmp_path / "notes.png").write_text("my best game so far")
    assert reason(tmp_path / "missing.png") == "no such file"
    assert reason(tmp_path / "empty.png" / "below.png") == "no such file"
    assert reason(tmp_path / "empty.png") == "the file is empty"
    assert reason(tmp_path / "notes.png").startswith("not a picture")
    assert reason(tmp_path) == "a folder, not a picture"
    assert reason("nul\0.png") == "not a valid file name"


def test_an_empty_path_is_not_the_current_folder():
    assert reason("") == "no such file"


def test_a_file_that_may_not_be_read(monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "open", refuse)  # permissions would not stop root
    assert reason(__file__) == "cannot open the file: permission denied"


@posix_only
def test_a_device_and_a_pipe_without_a_writer_do_not_hang(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert reason(tmp_path / "pipe") == "nothing was written to the pipe"
    assert reason(os.devnull) == "a device or socket, not a picture"


@posix_only
def test_a_pipe_is_read_to_its_end():
    reading, writing = os.pipe()

    def write_late():
        with os.fdopen(writing, "wb") as pipe:
            pipe.write(form("png"))

    threading.Timer(0.05, write_late).start()
    with os.fdopen(reading):
        assert block_error(load(f"/dev/fd/{reading}").pixels) == 0


@pytest.mark.parametrize("kind", ["PPM", "ICO", "TGA", "EPS"])
def test_other_formats_that_pillow_knows_are_not_opened(kind):
    assert reason(saved(blocks(), kind)).startswith("not a picture")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (np.zeros((4, 4), np.uint8), "not (4, 4)"),
        (np.zeros((4, 4, 2), np.uint8), "not (4, 4, 2)"),
        (np.zeros((4, 4, 3)), "not float64"),
        (np.zeros((0, 4, 3), np.uint8), "no pixels"),
        (np.broadcast_to(np.uint8(0), (20_000, 20_000, 3)), "120 megapixels"),
        (Image.new("RGB", (0, 0)), "no pixels"),
        (b"", "empty"),
        (None, "not NoneType"),
    ],
)
def test_unusable_objects(source, cause):
    assert cause in reason(source)


def test_a_closed_pil_image():
    image = Image.open(BytesIO(form("png")))
    image.close()
    assert "closed" in reason(image)


def test_a_file_over_the_limit(tmp_path):
    path = tmp_path / "huge.png"
    with path.open("wb") as file:
        file.write(form("png"))
        file.truncate(MAX_BYTES + 1)
    assert reason(path) == "the file is larger than the limit of 200 MB"


def claiming(name, side):
    """A small file whose header claims `side` × `side` pixels."""
    if name == "png":
        return png_file(side, side, b"")
    file = bytearray(form(name))
    if name == "jpeg":
        struct.pack_into(">HH", file, file.index(b"\xff\xc0") + 5, side, side)
    elif name == "gif":
        struct.pack_into("<HH", file, 6, side, side)
    elif name == "bmp":
        struct.pack_into("<ii", file, 18, side, side)
    elif name == "webp":
        struct.pack_into("<HH", file, 26, side, side)
    elif name == "tiff":
        for tag in (256, 257):
            struct.pack_into("<I", file, file.index(struct.pack("<HHI", tag, 4, 1)) + 8, side)
    else:
        struct.pack_into(">II", file, file.index(b"ispe") + 8, side, side)
    return bytes(file)


@pytest.mark.parametrize("side", [11_000, 16_000])  # either side of Pillow's own limit
@pytest.mark.parametrize("name", ["png", "jpeg", "gif", "bmp", "webp", "tiff", "avif", "heic"])
def test_too_many_pixels_are_refused_from_the_header(name, side):
    assert "larger than the limit of 120 megapixels" in reason(claiming(name, side))


@pytest.mark.parametrize("name", FORMS)
@damage
@given(share=st.floats(0, 1, exclude_max=True))
def test_a_truncated_file_is_an_error_unless_its_picture_is_whole(name, share):
    try:
        pixels = load(form(name)[: int(share * len(form(name)))]).pixels
    except ImageError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert np.array_equal(pixels, load(form(name)).pixels)


@pytest.mark.parametrize("name", FORMS)
@damage
@given(edits=st.lists(st.tuples(st.integers(0, 1 << 16), st.binary(max_size=4), st.integers(0, 4)), max_size=4))
def test_a_damaged_file_is_a_picture_or_an_error(name, edits):
    file = bytearray(form(name))
    for position, new, replaced in edits:
        start = position % len(file)
        file[start : start + replaced] = new
    try:
        assert load(file).pixels.shape[2] == 3
    except ImageError as error:
        assert len(str(error).splitlines()) == 1


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("exif", [b"Exif\0\0junk", b"Exif\0\0II*\0\x08\0\0\0\x09\0short"])
def test_damaged_exif_does_not_cost_the_picture(kind, exif):
    assert block_error(load(saved(blocks(), kind, exif=exif)).pixels) < 8


@pytest.mark.parametrize("name", ["png", "png-4-bit"])
def test_no_changed_byte_of_a_png_gives_other_pixels(name):
    file = form(name)
    for position in range(len(file)):
        try:
            pixels = load(file[:position] + bytes([file[position] ^ 0x10]) + file[position + 1 :]).pixels
        except ImageError:
            continue
        assert block_error(pixels) == 0


def test_open_files_that_cannot_be_read(tmp_path):
    with (tmp_path / "a.png").open("wb") as file:
        assert "not open for reading" in reason(file)
    assert "closed" in reason(file)
    with (tmp_path / "a.png").open() as text:
        assert '"rb"' in reason(text)


@pytest.mark.parametrize(
    ("name", "what"), [("a.PDF", "PDF"), ("a.jxl", "JPEG XL"), (".a.png.icloud", "iCloud placeholder")]
)
def test_a_file_of_another_kind_is_called_what_it_is(tmp_path, name, what):
    (tmp_path / name).write_bytes(b"something else")
    assert what in reason(tmp_path / name)
