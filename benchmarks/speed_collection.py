"""The parts of the speed benchmark that run the command with a collection."""

import tempfile
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path

from PIL import Image, ImageOps

from benchmarks.speed_commands import COMMAND, run, time_and_peak
from benchmarks.speed_library import milliseconds
from benchmarks.speed_table import Row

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
