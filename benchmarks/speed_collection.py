"""The parts of the speed benchmark that use a collection.

`python -m benchmarks.speed_collection PYTHON` times a large one against the release that is installed for PYTHON.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path

from PIL import Image, ImageOps

from benchmarks.speed_commands import COMMAND, run, time_and_peak
from benchmarks.speed_library import milliseconds
from benchmarks.speed_table import HEADER, Row

PICTURES = 1000
SMALL_ROLL, LARGE_ROLL = 1000, 10_000
SMALL_SIDE = 640  # pixels: quick to read, so that the cost of the bookkeeping shows
OTHERS_PER_GAME = 4


def fill(folder, count, files):
    """A number after the end of each file makes them all different, so none is skipped as a copy of another."""
    pictures = Path(folder, "pictures")
    pictures.mkdir()
    for number, data in enumerate(islice(cycle(files), count)):
        (pictures / f"{number}.png").write_bytes(data + str(number).encode())
    return pictures, "--collection", Path(folder, "games.db"), "--format", "jsonl"


def second_run(paths):
    with tempfile.TemporaryDirectory() as folder:
        arguments = fill(folder, PICTURES, [path.read_bytes() for path in paths])
        first, second = (milliseconds(run, *COMMAND, *arguments) / 1000 for _ in range(2))
    yield Row(f"`--collection`, a first run over {PICTURES:,}", first, "the second run", second, "s")


def small_png(image):
    file = BytesIO()
    ImageOps.contain(image.convert("RGB"), (SMALL_SIDE, SMALL_SIDE)).save(file, "PNG")
    return file.getvalue()


def roll_costs(count, files):
    """The seconds and peak megabytes of a first run, a second run and a listing."""
    with tempfile.TemporaryDirectory() as folder:
        arguments = fill(folder, count, files)
        return time_and_peak(*arguments), time_and_peak(*arguments), time_and_peak(*arguments[1:], "--sort", "date")


def growth(paths):
    """Ten times the pictures should cost at most ten times as much."""
    other = small_png(Image.linear_gradient("L"))
    files = [data for path in paths for data in (small_png(Image.open(path)), *[other] * OTHERS_PER_GAME)]
    small, large = roll_costs(SMALL_ROLL, files), roll_costs(LARGE_ROLL, files)
    for name, few, many in zip(("a first run", "a second run", "a sorted list"), small, large, strict=True):
        for unit, base, value in zip(("s", "MB"), few, many, strict=True):
            yield Row(f"`--collection`, {name} at {LARGE_ROLL:,}", value, f"at {SMALL_ROLL:,}", base, unit)


# Each runs in a new process, with a collection and a file of its records, and prints the seconds of CPU that it took.
_TIMED = """
import json, sys, time
from dataclasses import replace
from score2048 import Collection, Reading
lines = open(sys.argv[2])
sha256, start = json.loads(next(lines))["sha256"], time.process_time()
with Collection(sys.argv[1]) as games:
    {}
print(time.process_time() - start)
"""
_FILL = """lines.seek(0)
    for number, line in enumerate(lines):
        reading = games.merge(replace(Reading.from_dict(json.loads(line)), preview=bytes(8000)))
        if number == 300:
            for each in list(games)[1:101]:
                games.correct(each.sha256, in_game=(each.in_game or 0) + 4)
            for game in games.games()[-10:]:
                games.remove(game.reading.sha256)"""
_ACTIONS = {
    "listing": "list(games)",
    "listing the games": "games.games()",
    "one correction": "games.correct(sha256, in_game=time.time_ns() % 10**6)",
    "a removal and its restoring": "games.remove(sha256), games.restore(sha256)",
}


def against(other_python):
    """Both releases use the same simulated pictures, of which 100 are corrected and 10 games removed."""
    from tests.camera_rolls import camera_roll

    def seconds(python, code, collection):
        environment = os.environ | ({"PYTHONPATH": ""} if python == other_python else {})
        command = [python, "-c", _TIMED.format(code), collection, records]
        return float(subprocess.run(command, env=environment, capture_output=True, check=True).stdout)

    with tempfile.TemporaryDirectory() as folder:
        records, theirs, ours = (Path(folder, name) for name in ("records.jsonl", "theirs.db", "ours.db"))
        roll = [reading.to_dict() for reading in camera_roll(0, LARGE_ROLL // 5)[:LARGE_ROLL]]
        records.write_text("".join(json.dumps(record) + "\n" for record in roll))
        filling = seconds(other_python, _FILL, theirs)
        opening = seconds(sys.executable, "pass", shutil.copy(theirs, ours))
        yield Row(f"opening the other's file of {len(roll):,}, once", opening, "its merging them", filling, "s")
        for name, code in _ACTIONS.items():
            pairs = [(seconds(sys.executable, code, ours), seconds(other_python, code, theirs)) for _ in range(2)]
            new, old = (1000 * min(each) for each in zip(*pairs, strict=True))
            yield Row(name, new, "the other release", old)


if __name__ == "__main__":
    print(HEADER)
    for row in against(sys.argv[1]):
        print(row, flush=True)
