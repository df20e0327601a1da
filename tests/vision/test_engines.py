"""The choice of OCR engine, and Tesseract as the second one."""

import os
import sys

import numpy as np
import pytest
from PIL import ImageDraw

import score2048
from score2048._record.observation import Box
from score2048._vision.engines import tesseract
from score2048._vision.engines.alphabet import EMPTY, VALUES
from score2048._vision.engines.tesseract import Tesseract
from tests.command import run
from tests.screenshots import FIXTURES, LABELS, page, write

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


@pytest.mark.tesseract
def test_tesseract_does_not_read_past_a_covered_digit():
    assert score2048.read(FIXTURES / "harmed-button-over-last-score-digit.webp", ocr="tesseract").in_game is None


@pytest.mark.tesseract
def test_tesseract_does_not_take_16k_for_16():
    pixels = np.asarray(write(page(150, 150), "16k", 75, 75, 48))
    assert Tesseract().read_tiles(pixels, [Box(0, 0, 150, 150)]).probabilities[0, VALUES.index(16)] < 0.1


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
    "echo tesseract 3.04.01": "no table",
    "echo 'no language data' >&2; exit 1": "no language data",
    "printf 'donn\\351es absentes' >&2; exit 1": "may be broken",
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


def test_auto_does_not_depend_on_tesseract(broken_tesseract):
    assert score2048.read(FIXTURES / "harmed-cell-box.webp").status == "uncertain"


def test_reading_leaves_nothing_in_the_home_folder(tmp_path, monkeypatch):
    """ONNX Runtime's telemetry would leave an identifier there."""
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    result = run(FIXTURES / NAME, HOME=str(tmp_path), XDG_CACHE_HOME=str(tmp_path))
    assert (result.returncode, list(tmp_path.iterdir())) == (0, [])
