"""`read_all`, its workers, and watching."""

import itertools
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import score2048
from score2048._batch import pool
from score2048._batch.job import Job, Settings
from score2048._media.finding import Input
from score2048._media.watching import PATIENCE_SECONDS, Arrivals
from tests.command import PATIENCE, blank_bytes, game, game_bytes, put

SETTINGS = Settings("builtin", 0.1)


@pytest.fixture
def processes(monkeypatch):
    """Every worker process that the test starts."""
    started = []

    class Recorded(subprocess.Popen):
        def __init__(self, command, *arguments, **options):
            super().__init__(command, *arguments, **options)
            if "score2048" in command[-1]:
                started.append(self)

    monkeypatch.setattr(subprocess, "Popen", Recorded)
    return started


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
    assert readings[4] == replace(expected, path=None)


def test_one_source_needs_no_list_and_no_worker(tmp_path, processes):
    for source in (str(put(tmp_path, "a.png")), tmp_path, blank_bytes(), np.zeros((50, 50, 3), np.uint8)):
        assert [reading.status for reading in score2048.read_all(source, jobs=2)] == ["no_board"]
    assert processes == []


def test_it_is_lazy_and_closing_it_ends_the_workers(processes):
    taken = itertools.count()
    environment = dict(os.environ)
    readings = score2048.read_all((blank_bytes() for _ in taken), jobs=2)
    assert next(taken) == 0
    assert len(list(itertools.islice(readings, 5))) == 5
    assert next(taken) < 30
    readings.close()
    assert [process.poll() is None for process in processes] == [False, False]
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


class Fatal:
    """Ends the process that unpickles it, as a crash in a decoder would."""

    def __reduce__(self):
        return os._exit, (9,)


def test_a_dead_worker_costs_one_record():
    jobs = [Job(Input(blank_bytes(), str(number)), SETTINGS) for number in range(8)]
    jobs[2] = replace(jobs[2], annotation=Fatal())
    readings = [result.reading for result in pool.run(jobs, 2)]
    assert [reading.path for reading in readings] == list("01234567")
    assert [reading.status for reading in readings] == ["no_board"] * 2 + ["error"] + ["no_board"] * 5
    assert "died (exit status 9)" in readings[2].message


def test_an_unexpected_exception_costs_one_record(monkeypatch):
    monkeypatch.setattr("score2048._pipeline.read_picture", lambda *_, **__: 1 / 0)
    readings = list(score2048.read_all([blank_bytes()] * 2, jobs=1))
    assert ["ZeroDivisionError" in reading.message for reading in readings] == [True, True]


class Watcher:
    """Looks at a folder on a clock of its own."""

    def __init__(self, folder):
        self.arrivals = Arrivals([str(folder)], lambda inputs: pool.run((Job(i, SETTINGS) for i in inputs), 1))
        self.now = 0

    def during(self, seconds):
        start, self.now = self.now, self.now + int(seconds)
        return [result.reading.status for now in range(start, self.now) for result in self.arrivals.look(now).results]


def test_a_watched_file_is_read_once_it_is_whole(tmp_path):
    watcher = Watcher(tmp_path)
    path = put(tmp_path, "a.png", data=game_bytes()[:1000])
    assert watcher.during(PATIENCE_SECONDS - 1) == []
    path.write_bytes(game_bytes())
    assert watcher.during(2 * PATIENCE_SECONDS) == ["ok"]


def test_touching_or_renaming_a_watched_file_does_not_repeat_it_but_replacing_it_does(tmp_path):
    watcher = Watcher(tmp_path)
    path = put(tmp_path, "a.png")
    assert watcher.during(2) == ["no_board"]
    os.utime(path, (1, 1))
    assert watcher.during(2) == []
    path = path.rename(tmp_path / "b.png")
    assert watcher.during(2) == []
    path.write_bytes(game_bytes())
    assert watcher.during(2) == ["ok"]


def test_a_watched_file_that_stays_broken_is_reported_once(tmp_path):
    put(tmp_path, "a.png", data=b"not a picture")
    assert Watcher(tmp_path).during(3 * PATIENCE_SECONDS) == ["error"]
