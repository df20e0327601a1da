"""Every labelled screenshot, read from end to end. A new line in labels.jsonl is a new test."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageOps

import score2048
from tests.screenshots import FIXTURES, LABELS, fixture


@pytest.mark.parametrize("name", LABELS)
def test_fixture(name):
    label, record = LABELS[name], score2048.read(FIXTURES / name, ocr="builtin").to_dict()
    if "at-edge" in label["tags"]:
        assert (record["status"], record["board"]) == ("uncertain", label["board"] or record["board"])
        assert "may be cut off" in record["message"]
        assert not label["board"] or record["in_game"] == label["score"]
    elif "unsure-extent" in label["tags"]:
        assert (record["board"], record["in_game"]) == (label["board"], label["score"])
    elif label["board"] is None and "known-miss" not in label["tags"]:
        assert (record["status"], record["board"]) == ("no_board", None)
    elif "known-miss" in label["tags"]:
        assert record["status"] == "uncertain", "if it is now read right, remove its tag"
        assert record["in_game"] in (label["score"], None)
    elif "harmed" in label["tags"]:
        assert record["status"] != "ok" or record["board"] == label["board"]
        assert record["in_game"] in (label["score"], None)
        assert record["best"] in (label["best"], None)
    elif "may-be-uncertain" in label["tags"]:
        assert record["status"] != "ok" or record["board"] == label["board"]
    else:
        assert (record["status"], record["message"]) == ("ok", None)
        assert (record["board"], record["estimate"]) == (label["board"], label["estimate"])
        may_be_null = {"in_game": {"score-hidden", "score-missed"}, "best": {"best-missed"}}
        for key, shown in (("in_game", label["score"]), ("best", label["best"])):
            assert record[key] == shown or (record[key] is None and may_be_null[key] & set(label["tags"]))


@pytest.mark.parametrize("kind", ["small-score", "score-ring", "collage", "turned-180-early", "five-rows"])
def test_harm_that_leaves_everything_legible_changes_nothing(kind):
    (name,) = (name for name in LABELS if name.startswith(f"harmed-{kind}."))
    record = score2048.read(FIXTURES / name, ocr="builtin").to_dict()
    assert (record["board"], record["in_game"]) == (LABELS[name]["board"], LABELS[name]["score"])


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


def test_greyscale_is_read_by_its_digits():
    record = score2048.read(fixture("original-2048.png").convert("L")).to_dict()
    assert (record["status"], record["board"]) == ("ok", LABELS["original-2048.png"]["board"])


@pytest.mark.parametrize("name", [name for name, label in LABELS.items() if "overlay" in label["tags"]])
def test_greyscale_under_a_veil_is_right_or_doubted(name):
    record = score2048.read(fixture(name).convert("L"), ocr="builtin").to_dict()
    assert record["status"] == "uncertain" or record["board"] == LABELS[name]["board"]


def test_best_is_told_from_the_score():
    reading = score2048.read(FIXTURES / "original-early.png")
    assert (reading.in_game, reading.best) == (196, 5312)
