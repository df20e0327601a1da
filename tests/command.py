"""Running the real command, and pictures to run it on."""

import functools
import io
import json
import os
import subprocess
import sys
import time
import zipfile
from contextlib import contextmanager

from PIL import Image

import score2048
from tests.screenshots import FIXTURES, LABELS

COMMAND = [sys.executable, "-m", "score2048"]
EARLIER = b'{"schema": 1, "path": "earlier.png"}\n'  # results that an output may replace
EARLIER_ARRAY = b"[\n" + EARLIER + b"]\n"
PATIENCE = 120  # seconds; only a hang takes this long
_TERMINAL_SETTINGS = ("FORCE_COLOR", "NO_COLOR", "COLUMNS", "COLORTERM", "TTY_COMPATIBLE", "TTY_INTERACTIVE")


def environment(**extra):
    inherited = {name: value for name, value in os.environ.items() if name not in _TERMINAL_SETTINGS}
    return inherited | {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"} | extra


def run(*arguments, stdin=b"", cwd=None, **env):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        cwd=cwd,
        env=environment(**env),
        timeout=PATIENCE,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


@contextmanager
def running(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": environment()} | options
    with subprocess.Popen([*COMMAND, *map(str, arguments)], **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


def records(text):
    return [json.loads(line) for line in text.splitlines()]


@functools.cache
def game():
    """A fixture that reads as ok, score included, and its Reading. Accuracy is tested elsewhere."""
    paths = [FIXTURES / name for name, label in LABELS.items() if label["board"] and name.endswith(".png")]
    for path in sorted(paths, key=lambda path: path.stat().st_size):
        reading = score2048.read(path)
        if reading.status == "ok" and reading.in_game and not reading.in_game_rounded:
            return path, reading
    raise AssertionError("no fixture reads as ok")


def game_bytes():
    return game()[0].read_bytes()


@functools.cache
def blank_bytes():
    """A picture with no board, which is quick to read."""
    file = io.BytesIO()
    Image.new("RGB", (120, 160), "white").save(file, "PNG")
    return file.getvalue()


def put(folder, *names, data=None):
    for name in names:
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(blank_bytes() if data is None else data)
    return folder / names[0]


def put_zip(path, members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path
