"""`read_all` and its workers."""

import itertools
import os
import subprocess
import sys
import threading
import time
from dataclasses import replace
from io import BytesIO

import numpy as np
import psutil
import pytest
from PIL import Image

import score2048
from score2048._batch import pool
from score2048._batch.job import Job
from score2048._media.finding import Input
from tests.command import PATIENCE, blank_bytes, game, game_bytes, put


def workers():
    return [child for child in psutil.Process().children() if "score2048-worker" in " ".join(child.cmdline())]


@pytest.mark.parametrize("jobs", [1, 2])
def test_every_kind_of_source_gets_its_reading_in_order(tmp_path, jobs):
    path, expected = game()
    put(tmp_path, "9.png", "10.png")
    with Image.open(path) as image:
        sources = [path, tmp_path, tmp_path / "gone.png", game_bytes(), image, np.zeros((50, 50, 3), np.uint8), 7]
        readings = list(score2048.read_all(sources, jobs=jobs))
    assert [each.status for each in readings] == [
        "ok",
        "no_board",
        "no_board",
        "error",
        "ok",
        "ok",
        "no_board",
        "error",
    ]
    assert readings[0] == expected
    assert readings[2].path == str(tmp_path / "10.png")
    assert readings[4] == replace(expected, path=None, duplicate_of=str(path))


def test_one_source_needs_no_list_and_no_worker(tmp_path, monkeypatch):
    monkeypatch.delattr("score2048._batch.workers.run_in_workers")
    for source in (str(put(tmp_path, "a.png")), tmp_path, blank_bytes(), np.zeros((50, 50, 3), np.uint8)):
        assert [reading.status for reading in score2048.read_all(source, jobs=2)] == ["no_board"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_open_file_is_one_source(jobs):
    path, expected = game()
    with path.open("rb") as file:
        assert list(score2048.read_all(file, jobs=jobs)) == [expected]
    with path.open("rb") as file, path.open() as text:
        readings = list(score2048.read_all([file, BytesIO(blank_bytes()), text], jobs=jobs))
    assert [(each.path, each.status) for each in readings] == [
        (str(path), "ok"),
        (None, "no_board"),
        (str(path), "error"),
    ]


def test_it_is_lazy_and_closing_it_ends_the_workers():
    taken = itertools.count()
    environment = dict(os.environ)
    readings = score2048.read_all((blank_bytes() for _ in taken), jobs=2)
    assert next(taken) == 0
    assert len(list(itertools.islice(readings, 5))) == 5
    assert next(taken) < 30
    assert len(workers()) == 2
    readings.close()
    assert workers() == []
    assert dict(os.environ) == environment


@pytest.mark.parametrize(
    ("option", "error"),
    [({"jobs": 0}, ValueError), ({"four_chance": 2}, score2048.BoardError), ({"ocr": "x"}, score2048.EngineError)],
)
def test_bad_options_are_refused_at_the_call(option, error):
    with pytest.raises(error):
        score2048.read_all([], **option)


def test_a_script_needs_no_main_guard_and_may_stop_early(tmp_path):
    put(tmp_path, *(f"shots/{number}.png" for number in range(40)))
    put(tmp_path, "cv2.py", data=b"raise SystemExit('imported from the current folder')")
    text = (
        b"import score2048\nprint('once')\nreadings = score2048.read_all('shots', jobs=2)\nprint(next(readings).status)"
    )
    script = put(tmp_path, "scripts/plain.py", data=text)
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stdout.split(), done.stderr) == (0, ["once", "no_board"], "")


def test_an_interrupt_leaves_no_worker_and_no_thread_that_waits_to_send_a_large_picture():
    def sources():
        yield from [blank_bytes() + bytes(1 << 20)] * 3  # more than a pipe holds
        raise KeyboardInterrupt

    threads = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        list(score2048.read_all(sources(), jobs=2))
    assert (workers(), set(threading.enumerate()) - threads) == ([], set())


class Scripted(Job):
    """Does what its input's name says, in place of reading a picture."""

    def perform(self, progress=None):
        name = self.input.path
        if name == "crash":
            os._exit(9)
        for step in range({"hang": PATIENCE * 4, "slow": 30}.get(name, 0)):
            time.sleep(0.25)
            if name == "slow":
                progress(name, step)
        return replace(score2048.score_board([2]), path=name)


def scripted(*names):
    return [Scripted(Input(name, name), "builtin", 0.1) for name in names]


def test_a_worker_that_dies_or_hangs_costs_one_record_and_one_that_reports_progress_has_no_limit(monkeypatch):
    monkeypatch.setattr("score2048._batch.workers.TIME_LIMIT", 6)
    names, shares = ["a", "slow", "crash", "b", "hang", "c", "d"], []
    readings = list(pool.run_jobs(scripted(*names), 2, lambda _, share: shares.append(share)))
    assert [reading.path for reading in readings] == names
    assert {reading.path: reading.message for reading in readings if reading.status != "ok"} == {
        "crash": "the process reading this picture died",
        "hang": "gave up on this picture after 6 seconds",
    }
    assert (shares, workers()) == (list(range(30)), [])


def test_workers_that_are_killed_before_they_take_a_picture_cost_nothing():
    def jobs():
        yield from scripted("a", "b")
        for worker in workers():
            worker.kill()
        yield from scripted("c", "d")

    assert [reading.status for reading in pool.run_jobs(jobs(), 2)] == ["ok"] * 4


def test_an_unexpected_exception_costs_one_record(monkeypatch):
    monkeypatch.setattr("score2048._pipeline.read_picture", lambda *_, **__: 1 / 0)
    readings = list(score2048.read_all([blank_bytes()] * 2, jobs=1))
    assert ["ZeroDivisionError" in reading.message for reading in readings] == [True, True]
