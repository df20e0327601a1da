"""A smoke test of the generator and of training, on a few fonts in place of the pinned ones."""

import shutil
import subprocess
from dataclasses import replace
from random import Random

import numpy as np
import pytest

import score2048
from models.synthetic import fonts, moves, wording
from models.synthetic.panels import draw_panel
from models.synthetic.samples import draw_sample
from models.synthetic.scenes import draw_other_screen, draw_scene
from models.synthetic.screens import at_an_angle, draw_screen
from score2048._vision.engines.alphabet import HIDDEN, MOVING, VALUES
from score2048._vision.engines.model_folder import FOLDER
from score2048._vision.engines.networks import open_session
from score2048._vision.grid import Grid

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
        (x, y, width, height), (bottom, right, _) = scene.grid.box, scene.pixels.shape
        assert np.array_equal(scene.pixels, draw_scene(Random(seed)).pixels)
        assert 0 <= x < x + width <= right and 0 <= y < y + height <= bottom


def test_other_screens_have_no_board():
    readings = [score2048.read(draw_other_screen(Random(seed)).pixels, ocr="builtin") for seed in range(4)]
    assert {reading.status for reading in readings} == {"no_board"}


def test_a_cell_that_is_trusted_has_the_answer_that_it_was_drawn_with():
    checked = []
    for sample in (draw_sample(Random(seed), False, for_digits=False, margin=0.8) for seed in range(50)):
        reading = score2048.read(sample.pixels)
        if reading.status == "ok" and not sample.is_rare:  # benchmarks/covers.py measures what a cover can hide
            checked.append([VALUES.index(cell.value) for cell in reading.cells] == sample.answers)
    assert len(checked) > 8 and all(checked)


def test_a_blend_marks_the_cells_that_the_move_changes():
    grid, canvas = Grid(3, 3, np.diag([10.0, 10, 1])), np.zeros((30, 30, 3), np.uint8)
    answers = moves.blended(Random(0), canvas, canvas.copy(), grid, [0, 0, 0, 0, 5, 0, 0, 0, 0], MOVING)
    assert (answers[4], answers.count(MOVING), answers.count(0)) == (MOVING, 2, 7)


@pytest.mark.parametrize("name", ["locator", "tiles", "board", "lines", "finder", "chooser"])
def test_a_network_trains_and_exports(name, tmp_path, monkeypatch):
    torch = pytest.importorskip("torch", reason='training needs the "train" extra')
    from models.training import fit
    from models.training.__main__ import RECIPES
    from models.training.onnx_files import export

    for setting, value in {"FIRST_PICTURES": 8, "VALIDATION_PICTURES": 4, "VALIDATION_BATCHES": 1}.items():
        monkeypatch.setattr(fit, setting, value)
    recipe, path = replace(RECIPES[name], steps=3), tmp_path / f"{name}.onnx"
    network = recipe.network()
    before = torch.nn.utils.parameters_to_vector(network.parameters()).clone()
    fit.fit(network, recipe, tmp_path / "checkpoint.pt", lambda trained: export(trained, recipe, path), cores=1)

    after = torch.cat([parameter.flatten() for parameter in network.parameters()])
    assert after.isfinite().all() and not after.equal(before)
    made, shipped = (open_session(file) for file in (path, FOLDER / path.name))
    assert [each.name for each in made.get_inputs()] == [each.name for each in shipped.get_inputs()]


def test_panels_mark_hidden_digits():
    lines = [line.text for seed in range(8) for line in draw_panel(Random(seed), 448, 224)[1]]
    assert 0 < sum(HIDDEN in text for text in lines) < len(lines) / 3


def test_generated_labels_agree_with_the_pictures():
    screens = [draw_screen(Random(seed), ended=False) for seed in range(4)]
    screens.append(at_an_angle(Random(0), screens[0]))
    boards = [score2048.read(screen.pixels, ocr="builtin").to_dict()["board"] for screen in screens]
    assert sum(board == screen.board for board, screen in zip(boards, screens, strict=True)) >= 4
