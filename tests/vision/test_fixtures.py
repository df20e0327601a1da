"""Every labelled screenshot, read from end to end. A new line in labels.jsonl is a new test."""

from functools import cache
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageOps

import score2048
from tests.screenshots import FIXTURES, LABELS, fixture, miss

BOARD_MISSES = {
    "rendered-zeros.webp": "a hollow 0 passes for a cover",
    "photographed-game-over.jpg": "the camera has blurred the colours of the tiles under the words",
}
MAY_GO_ON = "an oblong board whose long side stands at the picture's edge may be cut off"
DOUBTED = {
    "gnome-3x5.png": MAY_GO_ON,
    "turned-90-non-square.webp": MAY_GO_ON,
    "drawn-see-through-empties.jpg": "its empty cells differ in colour",
}
NULL = "it is left null"
BEST_MISSES = dict.fromkeys(["terminal-term2048.png", "terminal-term2048-light.png"], NULL)


def cases(misses, keep=bool):
    return [miss(name, why=misses[name]) if name in misses else name for name, label in LABELS.items() if keep(label)]


def shows(key, unless):
    return lambda label: label["board"] and label[key] is not None and unless not in label["tags"]


@cache
def record_of(name):
    return score2048.read(FIXTURES / name).to_dict()


@pytest.mark.parametrize("name", LABELS)
def test_no_wrong_board_is_ok(name):
    label, record = LABELS[name], record_of(name)
    assert record["status"] != "ok" or record["board"] == label["board"]


@pytest.mark.parametrize("name", LABELS)
def test_no_score_is_wrong(name):
    label, record = LABELS[name], record_of(name)
    assert record["in_game"] in (label["score"], None)
    assert record["best"] in (label["best"], None)


@pytest.mark.parametrize("name", cases(BOARD_MISSES, shows("board", unless="tile-hidden")))
def test_board(name):
    label, record = LABELS[name], record_of(name)
    assert (record["board"], record["estimate"]) == (label["board"], label["estimate"])


@pytest.mark.parametrize("name", cases(BOARD_MISSES | DOUBTED, shows("board", unless="tile-hidden")))
def test_status(name):
    assert record_of(name)["status"] == "ok"


@pytest.mark.parametrize("name", cases({}, shows("score", unless="score-hidden")))
def test_score(name):
    assert record_of(name)["in_game"] == LABELS[name]["score"]


@pytest.mark.parametrize("name", cases(BEST_MISSES, shows("best", unless="score-hidden")))
def test_best(name):
    assert record_of(name)["best"] == LABELS[name]["best"]


@pytest.mark.parametrize("name", [name for name in LABELS if name.startswith("no-board")])
def test_a_picture_of_no_game_has_no_board(name):
    assert (record_of(name)["status"], record_of(name)["board"]) == ("no_board", None)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("original-cut-off.png", "cut off"),
        ("harmed-crop-wide-slivers.webp", "cut off"),
        ("harmed-blended.webp", "middle of a move"),
        ("harmed-interlaced.webp", "middle of a move"),
        ("harmed-stitched.webp", "a row appears twice"),
    ],
)
def test_a_board_that_is_not_whole_gets_its_reason(name, reason):
    assert reason in record_of(name)["message"]


def test_a_6x6_with_22_pixel_cells_keeps_its_shape_and_its_trusted_tiles_are_right():
    label, reading = LABELS["harmed-small-6x6.webp"], score2048.read(FIXTURES / "harmed-small-6x6.webp", ocr="builtin")
    trusted = [cell for cell in reading.cells if not cell.doubtful]
    assert (np.shape(reading.board), reading.in_game) == ((6, 6), label["score"])
    assert len(trusted) > 18
    assert [cell.value for cell in trusted] == [label["board"][cell.row][cell.column] for cell in trusted]


def as_jpeg(image):
    file = BytesIO()
    ImageOps.contain(image, (1280, 1280)).save(file, "JPEG", quality=70)
    return file.getvalue()


def on_canvas(image, size, at):
    canvas = Image.new("RGB", size, image.getpixel((0, image.height - 1)))
    canvas.paste(image, at)
    return canvas


FORMS = {
    "messenger": as_jpeg,
    "night light": lambda image: (np.asarray(image) * (1, 0.89, 0.72)).astype(np.uint8),
    "scrolling": lambda image: on_canvas(image, (image.width, image.height * 6), (0, image.height * 2)),
    "small window": lambda image: on_canvas(ImageOps.contain(image, (900, 900)), (2560, 1440), (1700, 300)),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", ["original-2048.png", "original-over-512.png"])
def test_a_screenshot_reads_the_same_after_its_travels(name, form):
    record = score2048.read(FORMS[form](fixture(name)), ocr="builtin").to_dict()
    assert (record["status"], record["board"], record["in_game"]) == (
        "ok",
        LABELS[name]["board"],
        LABELS[name]["score"],
    )


@pytest.mark.parametrize("name", ["original-512.png", "original-2048.png"])
def test_greyscale_is_read_by_its_digits(name):
    record = score2048.read(fixture(name).convert("L")).to_dict()
    assert (record["status"], record["board"]) == ("ok", LABELS[name]["board"])


@pytest.mark.parametrize("name", [name for name, label in LABELS.items() if "overlay" in label["tags"]])
def test_greyscale_under_a_veil_is_right_or_doubted(name):
    record = score2048.read(fixture(name).convert("L"), ocr="builtin").to_dict()
    assert record["status"] == "uncertain" or record["board"] == LABELS[name]["board"]


def test_best_is_told_from_the_score():
    reading = score2048.read(FIXTURES / "original-early.png")
    assert (reading.in_game, reading.best) == (196, 5312)
