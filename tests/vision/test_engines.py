"""The choice of OCR engine, and Tesseract as the second one."""

import json
import sys

import numpy as np
import pytest
from PIL import ImageDraw

import score2048
from score2048._media.load import load
from score2048._record.observation import Box
from score2048._vision.engines import Engines
from score2048._vision.engines.alphabet import EMPTY, TILE_CLASSES, VALUES
from score2048._vision.engines.engine import Digits
from score2048._vision.engines.tesseract import Tesseract
from score2048._vision.slots import Slots
from score2048._vision.tiles import with_second_opinion
from score2048._vision.tiles.faces import sample_faces
from score2048._vision.tiles.fusion import cells_of, fuse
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
    table = f"top height left width conf text\n24 32 24 9 90 {text}".replace(" ", "\t")
    monkeypatch.setattr("pytesseract.image_to_data", lambda *_, **__: table)
    pixels = np.asarray(write(page(150, 150), 16, 75, 75))
    (probabilities,) = Tesseract().read_tiles(pixels, [Box(0, 0, 150, 150)]).probabilities
    assert [each for each, chance in zip(VALUES, probabilities, strict=False) if chance > 0.5] == [value] * bool(value)


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
@pytest.mark.parametrize("script", ["exit 127", "echo tesseract 3.04.01"])
def test_a_broken_or_ancient_tesseract_is_a_clear_error(tmp_path, script):
    (tmp_path / "tesseract").write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "tesseract").chmod(0o755)
    result = run(FIXTURES / NAME, "--ocr", "tesseract", "--format", "json", PATH=str(tmp_path))
    assert "Tesseract failed" in json.loads(result.stdout)[0]["message"]


def test_without_tesseract(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert score2048.read(FIXTURES / NAME).to_dict()["board"] == LABELS[NAME]["board"]
    with pytest.raises(score2048.EngineError, match="apt install tesseract-ocr"):
        score2048.read(FIXTURES / NAME, ocr="tesseract")


def test_an_unknown_engine():
    with pytest.raises(score2048.EngineError, match="auto, builtin or tesseract"):
        score2048.read(FIXTURES / NAME, ocr="other")


def time_out(*_, **__):
    raise RuntimeError("Tesseract process timeout")


@pytest.mark.tesseract
def test_a_timeout_is_a_clear_error(monkeypatch):
    monkeypatch.setattr("pytesseract.image_to_data", time_out)
    with pytest.raises(score2048.EngineError, match="timeout"):
        score2048.read(FIXTURES / NAME, ocr="tesseract")


def cell_after_second_opinion(guess):
    """The 512 of BOARD, when the first engine leans to `guess`."""
    picture, grid = load(draw_board(page())), Slots(60, 420, 150, 150, 4, 4, 0.9)
    one_hot = np.eye(TILE_CLASSES, dtype=np.float32)
    digits = one_hot[[VALUES.index(value) for row in BOARD for value in row]]
    digits[12] = 0.9 * one_hot[VALUES.index(guess)] + 0.1 * one_hot[VALUES.index(1024)]
    belief = fuse(Digits(digits, np.zeros(16, bool)), sample_faces(picture, grid))
    return cells_of(with_second_opinion(picture, grid, belief, Engines(None, ask_tesseract=True)), grid)[12]


@pytest.mark.tesseract
def test_auto_lets_tesseract_confirm_a_guess_but_not_a_misreading():
    assert not cell_after_second_opinion(512).doubtful
    assert cell_after_second_opinion(256).doubtful


@pytest.mark.tesseract
def test_auto_outlives_a_failing_tesseract(monkeypatch):
    monkeypatch.setattr("pytesseract.image_to_data", time_out)
    cell = cell_after_second_opinion(512)
    assert (cell.value, cell.doubtful) == (512, True)
