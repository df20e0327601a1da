"""The choice of OCR engine, and Tesseract as the second one."""

import os
import sys

import numpy as np
import pytest
from PIL import ImageDraw

import score2048
from score2048._media.load import load
from score2048._record.observation import Box
from score2048._vision.engines import Engines, tesseract
from score2048._vision.engines.alphabet import EMPTY, TILE_CLASSES, VALUES
from score2048._vision.engines.tesseract import Tesseract
from score2048._vision.gaps import Gaps
from score2048._vision.slots import Slots
from score2048._vision.straighten import Upright
from score2048._vision.tiles import with_second_opinion
from score2048._vision.tiles.cells import cells_of
from score2048._vision.tiles.faces import sample_faces
from score2048._vision.tiles.fusion import fuse
from tests.command import run
from tests.screenshots import BOARD, FIXTURES, LABELS, draw_board, page, write

NAME = "original-2048.png"


@pytest.mark.tesseract
@pytest.mark.parametrize("name", [NAME, "original-early.png"])
def test_tesseract_reads_board_and_score(name):
    record = score2048.read(FIXTURES / name, ocr="tesseract").to_dict()
    assert (record["status"], record["board"], record["in_game"]) == (
        "ok",
        LABELS[name]["board"],
        LABELS[name]["score"],
    )


def test_digits_too_faint_for_tesseract_are_not_an_empty_cell():
    image = page(150, 150)
    ImageDraw.Draw(image).rectangle((0, 0, 150, 150), "#f6f6f6")
    pixels = np.asarray(write(image, 2048, 75, 75, 48, "white"))
    assert Tesseract().read_tiles(pixels, [Box(0, 0, 150, 150)]).probabilities[0, EMPTY] < 0.01


def test_a_digit_at_the_tiles_edge_is_not_dropped():
    pixels = np.asarray(write(page(150, 150), 1024, 75, 75, 62))
    assert Tesseract().read_tiles(pixels, [Box(0, 0, 150, 150)]).probabilities.max() < 0.5


VOTES = {"161616": 16, "1616": 16, "512512517": 512, "5121212": None, "020202": None, "26262": None, "": None}


@pytest.mark.parametrize(("text", "value"), VOTES.items())
def test_tesseracts_three_copies_must_agree_as_wholes(monkeypatch, text, value):
    table = f"level ...\n5 1 1 1 1 1 24 24 9 32 90.5 {text}".replace(" ", "\t")
    monkeypatch.setattr(tesseract, "_run", lambda *_: table)
    pixels = np.asarray(write(page(150, 150), 16, 75, 75))
    (probabilities,) = Tesseract().read_tiles(pixels, [Box(0, 0, 150, 150)]).probabilities
    assert [each for each, chance in zip(VALUES, probabilities, strict=False) if chance > 0.5] == [value] * bool(value)


BROKEN = {
    "exit 127": "exit status was 127",
    "echo tesseract 3.04.01": "not a table",
    "printf 'donn\\351es absentes' >&2; exit 1": "es absentes",
    "exec sleep 60": "no answer",
}


@pytest.fixture(params=BROKEN)
def broken_tesseract(request, tmp_path, monkeypatch):
    """Puts a failing stand-in on PATH, and gives a part of the message that it should cause."""
    if sys.platform == "win32":
        pytest.skip("the stand-in is a shell script")
    (tmp_path / "tesseract").write_text(f"#!/bin/sh\n{request.param}\n")
    (tmp_path / "tesseract").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    if "sleep" in request.param:
        monkeypatch.setattr(tesseract, "TIMEOUT_SECONDS", 0.3)
    return BROKEN[request.param]


def test_a_broken_tesseract_is_a_clear_error(broken_tesseract):
    with pytest.raises(score2048.EngineError, match=f"Tesseract failed: .*{broken_tesseract}"):
        score2048.read(FIXTURES / NAME, ocr="tesseract")


def test_without_tesseract(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert score2048.read(FIXTURES / NAME).to_dict()["board"] == LABELS[NAME]["board"]
    with pytest.raises(score2048.EngineError, match="apt install tesseract-ocr"):
        score2048.read(FIXTURES / NAME, ocr="tesseract")


def test_an_unknown_engine():
    with pytest.raises(score2048.EngineError, match="auto, builtin or tesseract"):
        score2048.read(FIXTURES / NAME, ocr="other")


def cell_after_second_opinion(guess):
    """The 512 of BOARD, when the first engine leans to `guess`."""
    picture = load(draw_board(page()))
    view = Upright(picture.pixels, Slots(60, 420, 150, 150, 4, 4, 0.9), np.eye(3))
    one_hot = np.eye(TILE_CLASSES, dtype=np.float32)
    digits = one_hot[[VALUES.index(value) for row in BOARD for value in row]]
    digits[12] = 0.9 * one_hot[VALUES.index(guess)] + 0.1 * one_hot[VALUES.index(256 + 512 - guess)]
    belief = fuse(digits, np.zeros(16, bool), sample_faces(picture, view))
    belief = with_second_opinion(view, belief, Engines(None, ask_tesseract=True))
    return cells_of(belief, Gaps(None, np.zeros(16, bool)), view, 1)[12]


@pytest.mark.tesseract
def test_auto_lets_tesseract_confirm_a_guess_but_not_a_misreading():
    assert not cell_after_second_opinion(512).doubtful
    assert cell_after_second_opinion(256).doubtful


def test_auto_outlives_a_broken_tesseract(broken_tesseract):
    cell = cell_after_second_opinion(512)
    assert (cell.value, cell.doubtful) == (512, True)


def test_reading_leaves_nothing_in_the_home_folder(tmp_path, monkeypatch):
    """ONNX Runtime's telemetry would leave an identifier there."""
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    result = run(FIXTURES / NAME, HOME=str(tmp_path), XDG_CACHE_HOME=str(tmp_path))
    assert (result.returncode, list(tmp_path.iterdir())) == (0, [])
