"""Measure score2048 on any folder with a labels.jsonl (the format is in fixtures/README.md).

Run from the project's root: python -m benchmarks.accuracy [FOLDER] [--ocr NAME] [-v]
"""

import argparse
import json
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np

from score2048 import ImageError, Reading
from score2048._pipeline import read_source
from score2048._scoring import DEFAULT_FOUR_CHANCE
from score2048._vision.board import ReadBoard, read_board
from score2048._vision.engines import engine_named
from score2048._vision.engines.alphabet import VALUES
from score2048._vision.locate import locate

FIXTURES = Path(__file__).parents[1] / "fixtures"
BANDS = (0, 0.5, 0.9, 0.97, 0.99, 0.999, 1.01)
THRESHOLDS = (0.5, 0.8, 0.9, 0.95, 0.97, 0.99, 0.995, 0.999)
EXTENT_THRESHOLDS = (0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)


@dataclass(frozen=True)
class Result:
    label: dict
    reading: Reading
    board: ReadBoard | None = None

    @property
    def right(self):
        return self.reading.to_dict()["board"] == self.label["board"]

    def right_by(self, witness):
        """Whether one witness alone gets the board right, on the grid that was found."""
        if not self.board:
            return False
        values = np.take(VALUES, getattr(self.board.belief, witness)[:, : len(VALUES)].argmax(axis=1))
        return values.reshape(self.board.grid.rows, -1).tolist() == self.label["board"]

    def marks(self):
        has_board, ok = self.label["board"] is not None, self.reading.status == "ok"
        shown, read = self.label["score"], self.reading.in_game
        return Counter(
            {
                "pictures": 1,
                "boards": has_board,
                "right": has_board and self.right,
                "right and ok": has_board and self.right and ok,
                "ok but wrong": ok and not self.right,
                "scores": has_board and shown is not None,
                "scores right": has_board and shown is not None and read == shown,
                "scores wrong": read not in (None, shown),
                "bests wrong": "best" in self.label and self.reading.best not in (None, self.label["best"]),
            }
        )

    def cells(self):
        """The confidence of each guess and whether it is right, if the grid has the right size."""
        truth = [value for row in self.label["board"] or [] for value in row]
        pairs = zip(self.reading.cells, truth, strict=True) if len(truth) == len(self.reading.cells) else ()
        return [(cell.confidence, cell.value == value) for cell, value in pairs if cell.value is not None]


def measure(folder, ocr):
    for line in (folder / "labels.jsonl").read_text("utf-8-sig").splitlines():
        if line.strip():
            label = json.loads(line)
            try:
                reading, picture = read_source(
                    folder / label["file"], path=None, ocr=ocr, four_chance=DEFAULT_FOUR_CHANCE
                )
            except ImageError as error:
                yield Result(label, Reading(path=label["file"], error=str(error)))
            else:
                board = read_board(picture, locate(picture.pixels), engine_named(ocr)) if reading.cells else None
                yield Result(label, reading, board)


def by_tag(results):
    columns = list(results[0].marks())
    yield "tag", *columns
    for tag in [*sorted({tag for result in results for tag in result.label.get("tags", ())}), "all"]:
        marks = [result.marks() for result in results if tag == "all" or tag in result.label.get("tags", ())]
        yield tag, *(sum(mark[column] for mark in marks) for column in columns)


def by_witness(results):
    boards = [result for result in results if result.label["board"]]
    groups = {tag: [r for r in boards if tag in r.label.get("tags", ())] for tag in ("classic", "overlay")}
    groups = {"all": boards} | {tag: group for tag, group in groups.items() if group}
    yield "boards right by", *(f"{name} ({len(group)})" for name, group in groups.items())
    for name, witness in (("colour", "by_colour"), ("OCR", "by_digits"), ("both", "classes")):
        yield name, *(f"{np.mean([r.right_by(witness) for r in group]):.1%}" for group in groups.values())


def by_confidence(results):
    cells = [cell for result in results for cell in result.cells()]
    yield "confidence", "cells", "wrong", "right"
    for low, high in pairwise(BANDS):
        if band := [right for confidence, right in cells if low <= confidence < high]:
            yield f"{low} to {min(high, 1)}", len(band), band.count(False), f"{sum(band) / len(band):.3%}"


def by_threshold(results):
    """What other thresholds would give by the cells' confidence alone, without the checks on the whole board."""
    weakest = [(min(cell.confidence for cell in r.reading.cells), r.right) for r in results if r.reading.cells]
    yield "threshold", "boards above it", "of them wrong"
    for threshold in THRESHOLDS:
        passed = [right for confidence, right in weakest if confidence >= threshold]
        yield threshold, len(passed), passed.count(False)


def by_extent(results):
    """The same for the confidence in the number of rows and columns, among boards whose every cell is clear."""
    clear = [r for r in results if r.board and not any(cell.doubtful for cell in r.board.cells)]
    shapes = [(r.board.grid, np.shape(r.label["board"])) for r in clear]
    yield "extent confidence", "boards above it", "of them with a wrong shape"
    for threshold in EXTENT_THRESHOLDS:
        passed = [(grid.rows, grid.columns) == shape for grid, shape in shapes if grid.extent_confidence >= threshold]
        yield threshold, len(passed), passed.count(False)


def print_table(rows):
    header, *body = rows
    for row in (header, ["---"] * len(header), *body):
        print("|", " | ".join(map(str, row)), "|")
    print()


def print_miss(result):
    marks, reading = result.marks(), result.reading
    if marks["ok but wrong"] or marks["boards"] > marks["right and ok"]:
        print(f"{result.label['file']!r}: {reading.status}, {'right' if result.right else 'wrong'}: {reading.message}")
    if marks["scores wrong"] or marks["scores"] > marks["scores right"]:
        print(f"{result.label['file']!r}: score read as {reading.in_game}, shown as {result.label['score']}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=FIXTURES, help="default: the fixtures")
    parser.add_argument("--ocr", default="builtin", choices=("auto", "builtin", "tesseract"))
    parser.add_argument("-v", "--verbose", action="store_true", help="list each miss")
    options = parser.parse_args()
    if not (options.folder / "labels.jsonl").is_file():
        parser.error(f"{options.folder} has no labels.jsonl")
    cv2.setNumThreads(1)
    results = list(measure(options.folder, options.ocr))
    if not results:
        parser.error("labels.jsonl is empty")
    for result in results if options.verbose else ():
        print_miss(result)
    for table in (by_tag, by_witness, by_confidence, by_threshold, by_extent):
        print_table(table(results))


if __name__ == "__main__":
    main()
