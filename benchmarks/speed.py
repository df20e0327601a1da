"""Measure score2048 against decoding alone and against two recipes, on phone-resolution PNGs, in one run.

Run from the project's root on an idle machine: python -m benchmarks.speed [FOLDER] [--only PART ...]
"""

import argparse
import os
import platform
from collections import Counter
from pathlib import Path

import cv2
import PIL
from PIL import Image

import score2048
from benchmarks import speed_collection, speed_commands, speed_library
from benchmarks.speed_table import HEADER, Unavailable

FIXTURES = Path(__file__).parents[1] / "fixtures"
PHONE_SIDES = (1080, 1920)
PARTS = {
    "whole": speed_library.whole,
    "photo": speed_library.photo,
    "stages": speed_library.stages,
    "no-board": speed_library.no_board,
    "jobs": speed_commands.jobs,
    "cold-start": speed_commands.cold_start,
    "memory": speed_commands.memory,
    "collection": speed_collection.second_run,
    "collection-growth": speed_collection.growth,
    "tesseract": speed_library.against_tesseract,
    "rapidocr": speed_library.against_rapidocr,  # last, as its threads stay
}


def phone_pngs(folder):
    """The colour mode of each PNG of 1080×1920 or more, by its path."""
    modes = {}
    for path in sorted(path for path in folder.rglob("*") if path.suffix.lower() == ".png"):
        try:
            with Image.open(path, formats=["PNG"]) as image:
                if min(image.size) >= PHONE_SIDES[0] and max(image.size) >= PHONE_SIDES[1]:
                    modes[path] = image.mode
        except OSError:
            continue
    return modes


def describe(modes):
    kinds = ", ".join(f"{count} {mode}" for mode, count in Counter(modes.values()).most_common())
    return (
        f"{len(modes)} PNGs ({kinds}); {platform.system()} {platform.machine()}, {os.cpu_count()} cores; "
        f"Python {platform.python_version()}, OpenCV {cv2.__version__}, Pillow {PIL.__version__}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=FIXTURES, help="default: the fixtures")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, metavar="PART", help=", ".join(PARTS))
    options = parser.parse_args()
    modes = phone_pngs(options.folder)
    if not modes:
        parser.error(f"no PNG of {PHONE_SIDES[0]}×{PHONE_SIDES[1]} or more in {options.folder}")

    cv2.setNumThreads(1)  # as in each job of a batch
    score2048.read(next(iter(modes)))  # fails here if the command would only time its error records
    print(describe(modes), HEADER, sep="\n\n")
    for name in filter(options.only.__contains__, PARTS):
        try:
            for row in PARTS[name](list(modes)):
                print(row, flush=True)
        except Unavailable as reason:
            print(f"| {name} | not measured: {reason} | | |", flush=True)


if __name__ == "__main__":
    main()
