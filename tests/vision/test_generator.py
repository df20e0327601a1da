"""A smoke test of the generator of training pictures, on a few fonts in place of the pinned ones."""

import shutil
import subprocess
from random import Random

import numpy as np
import pytest

import score2048
from models.synthetic import fonts, wording
from models.synthetic.panels import draw_panel
from models.synthetic.scenes import draw_other_screen, draw_scene
from models.synthetic.screens import at_an_angle, draw_screen
from models.training.cells import draw_cells
from score2048._vision.engines.alphabet import HIDDEN, OTHER_NUMBER

TEXT, SCRIPTS, ICONS = "fonts-dejavu-core", "fonts-wqy-microhei", "fonts-font-awesome"


@pytest.fixture(autouse=True)
def few_fonts(monkeypatch):
    packages = [TEXT, SCRIPTS, ICONS, "wamerican"]
    if not shutil.which("dpkg") or subprocess.run(["dpkg", "-s", *packages], capture_output=True).returncode:
        pytest.skip(f"the generator needs Debian's {', '.join(packages)}")
    groups = {group: [TEXT] for group in fonts.PINNED} | {"fallback": [SCRIPTS, TEXT], "icons": [ICONS]}
    monkeypatch.setattr(wording, "TROPHY_ICONS", wording.TROPHY_ICONS[0])  # the other is in another font
    monkeypatch.setattr(fonts, "PINNED", groups)


def test_a_seed_gives_the_same_scene_with_its_board_inside():
    for seed in range(25):
        scene = draw_scene(Random(seed))
        (x, y, width, height), (bottom, right, _) = scene.slots.box, scene.pixels.shape
        assert np.array_equal(scene.pixels, draw_scene(Random(seed)).pixels)
        assert 0 <= x < x + width <= right and 0 <= y < y + height <= bottom


def test_other_screens_have_no_board():
    readings = [score2048.read(draw_other_screen(Random(seed)).pixels, ocr="builtin") for seed in range(4)]
    assert {reading.status for reading in readings} == {"no_board"}


def test_cells_say_where_their_text_is():
    cells = [cell for seed in range(12) for cell in draw_cells(Random(seed))]
    numbered = [cell for cell in cells if cell.answer[1:OTHER_NUMBER].max() == 1]
    assert len(numbered) > len(cells) / 3
    assert all(np.abs(cell.place_in(cell.slot)[:2]).max() < 0.5 for cell in numbered)
    assert [cell.answer.sum() for cell in cells] == pytest.approx([1] * len(cells))


def test_panels_mark_hidden_digits():
    lines = [line.text for seed in range(8) for line in draw_panel(Random(seed), 448, 224)[1]]
    assert 0 < sum(HIDDEN in text for text in lines) < len(lines) / 3


def test_generated_labels_agree_with_the_pictures():
    screens = [draw_screen(Random(seed), ended=False) for seed in range(4)]
    screens.append(at_an_angle(Random(0), screens[0]))
    boards = [score2048.read(screen.pixels, ocr="builtin").to_dict()["board"] for screen in screens]
    assert sum(board == screen.board for board, screen in zip(boards, screens, strict=True)) >= 4
