"""The parts of the speed benchmark that run the command, and so count its start."""

import compileall
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import perf_counter

import score2048
from benchmarks.speed_library import PHOTOS, decode, means, milliseconds, photos_of
from benchmarks.speed_table import Row, Unavailable

COMMAND = (sys.executable, "-m", "score2048")
BATCH = 500
COLD_STARTS = 9
FEW, MANY = 100, 1000
DECODING_SCRIPT = "import sys, cv2, numpy; from PIL import Image; numpy.asarray(Image.open(sys.argv[1]).convert('RGB'))"
# A child's peak starts at its parent's, so a small process stands between the benchmark and the command.
PEAK_SCRIPT = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(status)
"""
PEAK_UNIT = 1 if sys.platform == "darwin" else 1024


def run(*command):
    """The lines printed. Exit status 1 may only mean that some picture is not `ok`; a crash prints a traceback."""
    result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if result.returncode not in (0, 1) or "Traceback" in result.stderr:
        raise RuntimeError(f"{command} failed:\n{result.stderr}")
    return result.stdout.splitlines()


@contextmanager
def folder_of(count, paths):
    with tempfile.TemporaryDirectory() as folder:
        for number, path in enumerate(islice(cycle(paths), count)):
            shutil.copyfile(path, Path(folder, f"{number}{path.suffix}"))
        yield folder


def jobs(paths):
    (floor,) = means(paths[:BATCH], decode)
    with folder_of(BATCH, paths) as folder:
        one, two = (milliseconds(run, *COMMAND, folder, "--jobs", count) / BATCH for count in "12")
    yield Row(f"`--jobs 1`, an image of {BATCH}", one, "decoding alone", floor)
    yield Row("`--jobs 2`", 1000 / two, "`--jobs 1`", 1000 / one, "images/s")


def cold_start(paths):
    compileall.compile_dir(Path(score2048.__file__).parent, quiet=1)  # as pip does, but not for an editable install
    commands = (COMMAND, (sys.executable, "-c", DECODING_SCRIPT))
    sample = islice(cycle(paths[:: max(1, len(paths) // COLD_STARTS)]), COLD_STARTS)
    times = [[milliseconds(run, *command, path) for command in commands] for path in sample]
    ours, script = map(median, zip(*times, strict=True))
    yield Row("one screenshot from a cold start", ours, "a script that only decodes it", script)


def time_and_peak(*arguments):
    """The seconds that the command takes, and the peak megabytes of its largest process."""
    if sys.platform == "win32":
        raise Unavailable("Windows has no `resource` module")
    start = perf_counter()
    peak = int(run(sys.executable, "-c", PEAK_SCRIPT, *COMMAND, *arguments)[-1])
    return perf_counter() - start, peak * PEAK_UNIT / 1e6


def peak_megabytes(count, paths):
    """With one job a single process both reads and collects, so any growth shows in it."""
    with folder_of(count, paths) as folder:
        return time_and_peak(folder, "--jobs", "1")[1]


def memory(paths):
    few, many = (peak_megabytes(count, paths[:FEW]) for count in (FEW, MANY))
    yield Row(f"peak memory, {MANY:,} images", many, f"{FEW} images", few, "MB")
    with photos_of(paths, 0.5) as photos:  # these are decoded twice
        yield Row("peak memory, 12-megapixel JPEGs", peak_megabytes(PHOTOS, photos), f"{FEW} PNGs", few, "MB")
