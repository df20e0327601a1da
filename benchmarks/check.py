"""Measure what `score2048 check` catches, how often it doubts an honest entry, and what it adds to the reading.

Run from the project's root: python -m benchmarks.check [--labels FILE...]
"""

import argparse
import csv
import json
import random
import time
from bisect import bisect_left
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import openpyxl

import score2048

FIXTURES = Path(__file__).parents[1] / "fixtures" / "labels.jsonl"
TOP_TILES = (512, 2048, 8192)
NOT_HONEST_PLAY = {"wrong-score", "constructed", "cut-off"}


def honest_game(top_tile, rng):
    """A board and its true score. Beyond the tiles, a score depends only on which new tiles were 4s, not on the moves.

    So new tiles are drawn until they add up to between one and two top tiles, and are then merged as far as they go.
    """
    target, total, fours = rng.randrange(top_tile, 2 * top_tile - 2), 0, 0
    while total < target:
        is_four = rng.random() < 0.1
        total, fours = total + 2 + 2 * is_four, fours + is_four
    powers = [power for power in range(1, 17) if total >> power & 1]
    tiles = [2**power for power in powers] + [0] * (16 - len(powers))
    rng.shuffle(tiles)
    return tiles, sum(2**power * (power - 1) for power in powers) - 4 * fours


def is_reviewed(board, score):
    (entry,) = score2048.Contest([("", b"", score)]).judge([board])
    return entry.outcome == "review"


def least_caught_raise(board, score):
    """The screen shows no other score, and the raise is a multiple of 4, since any other is always caught."""
    raises = range(4, score, 4)
    return raises[bisect_left(raises, True, key=lambda points: is_reviewed(board, score + points))]


def print_raises(count, rng):
    print("top tile  median score  caught 1 in 2  caught 99 in 100  of that score  honest, for review")
    for top_tile in TOP_TILES:
        games = [honest_game(top_tile, rng) for _ in range(count)]
        games = [(score2048.score_board(tiles), score) for tiles, score in games]
        raises = sorted(least_caught_raise(*game) for game in games)
        usual, nearly_always = median(score for _, score in games), raises[count * 99 // 100]
        doubted = sum(is_reviewed(*game) for game in games) / count
        figures = f"{usual:14,.0f}{median(raises):15,.0f}{nearly_always:18,}{nearly_always / usual:15.1%}"
        print(f"{top_tile:8}{figures}{doubted:20.2%}")


def write_sheet(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("name", "picture", "score"), *rows])
    return path


def print_honest(labels, folder):
    """Each screenshot of the original game whose score is known claims that score. Returns the time for each."""
    rows = [
        (label["file"], labels.resolve().with_name(label["file"]), label["score"])
        for label in map(json.loads, labels.read_text("utf-8").splitlines())
        if label["file"].startswith("original") and label["score"] is not None
        if not NOT_HONEST_PLAY.intersection(label["tags"])
    ]
    start = time.process_time()
    entries = score2048.check(write_sheet(folder / "honest.csv", rows), jobs=1)
    seconds = (time.process_time() - start) / len(rows)
    doubted = {entry.name: entry.reasons for entry in entries if entry.outcome == "review"}
    print(f"{labels}: {len(doubted)} of {len(rows)} honest entries for review  {doubted or ''}")
    return seconds


def google_export(folder, scores):
    """A CSV file whose links hold no name."""
    for number in range(len(scores)):
        (folder / f"IMG_0412 - Player {number}.PNG").touch()
    rows = [(f"Player {number}", f"https://drive.test/open?id={number}", score) for number, score in enumerate(scores)]
    return write_sheet(folder / "responses.csv", rows)


def jotform_export(folder, scores):
    """A workbook whose uploads all have one name, each in its own folder."""
    book = openpyxl.Workbook()
    book.active.append(("Name", "Email", "Screenshot", "Score"))
    for number, score in enumerate(scores):
        (folder / str(number)).mkdir()
        (folder / str(number) / "image.png").touch()
        book.active.append((f"Player {number}", f"{number}@mail.test", f"https://form.test/{number}/image.png", score))
    book.save(folder / "responses.xlsx")
    return folder / "responses.xlsx"


def print_overhead(seconds_per_picture, rng):
    """Everything that `check` does besides reading the pictures, in processor time."""
    for export, count in product((google_export, jotform_export), (1000, 10_000)):
        games = [honest_game(TOP_TILES[0], rng) for _ in range(count)]
        readings = [score2048.score_board(tiles, in_game=score) for tiles, score in games]
        with TemporaryDirectory() as folder:
            sheet, start = export(Path(folder), [score for _, score in games]), time.process_time()
            contest = score2048.Contest(sheet)
            matched = time.process_time()
            contest.judge(readings)
            end = time.process_time()
        assert not contest.unclaimed
        times = f"{matched - start:.2f} s to read the sheet and match, {end - matched:.2f} s to judge"
        share = (end - start) / count / seconds_per_picture
        print(f"{export.__name__}, {count:,} entries: {times}, together {share:.2%} of reading their pictures")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=3000, help="for each top tile")
    parser.add_argument("--seed", type=int, default=2048)
    parser.add_argument("--labels", type=Path, nargs="+", default=[FIXTURES], metavar="FILE", help="a labels.jsonl")
    options = parser.parse_args()

    rng = random.Random(options.seed)
    print_raises(options.games, rng)
    with TemporaryDirectory() as folder:
        seconds = [print_honest(labels, Path(folder)) for labels in options.labels]
    print_overhead(min(seconds), rng)


if __name__ == "__main__":
    main()
