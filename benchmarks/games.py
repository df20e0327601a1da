"""Wrong and missed joins on simulated camera rolls, the weights that decide them, and the cost of many games.

python -m benchmarks.games joins|fit|speed|report
"""

import argparse
import os
import random
import sys
import tempfile
import time
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import count, islice, pairwise
from pathlib import Path

import numpy as np

from score2048 import games
from score2048._cli.output_files import OutputFile
from score2048._cli.read import command
from score2048._cli.request import Request
from score2048._cli.results import Results
from score2048._games.evidence import Evidence
from score2048._games.facts import Facts
from score2048._games.moments import candidates
from tests.camera_rolls import camera_roll, truth

STEADY = {"interrupted": 0}
PAUSING = STEADY | {"put_down": 0.6}
PLAYERS = {
    "Steady": STEADY,
    "Pausing": PAUSING,
    "Quick": STEADY | {"pace": (0.25, 0.25)},
}
UNLIKE_THE_FITTED = {
    "Slow: 2 to 5 s a move, and up to 5 minutes between games": STEADY | {"pace": (2, 5), "between_games": 300},
    "A bot: 8 moves a second": STEADY | {"pace": (0.12, 0.13), "between_games": 5},
    "Steady, and abandons half of the games": STEADY | {"abandoned": 0.5},
    "Steady, with no score or best score shown": STEADY | {"scores_read": 0, "shows_best": False},
    "Steady, with a picture in mid-game once in four games": STEADY | {"shots": (0, 0, 0, 1)},
    "Pausing, with a picture in mid-game once in four games": PAUSING | {"shots": (0, 0, 0, 1)},
    "Pausing, with 3 to 8 pictures in mid-game": PAUSING | {"shots": (3, 5, 8)},
    "Pausing, with no score or best score shown": PAUSING | {"scores_read": 0, "shows_best": False},
    "Pausing, with a fifth of the pictures undated": PAUSING | {"undated": 0.2},
    "Pausing, and plays one game in ten well": PAUSING | {"careful": 0.1},
    "Pausing, always for 8 hours or more": PAUSING | {"pause": (28_800, 129_600)},
}
FITTED_HABITS = {  # each fitted player has one of each, at random
    "pace": [(0.3, 2), (0.3, 2), (0.2, 0.4), (0.8, 1.2)],
    "between_games": [30, 30, 120],
    "abandoned": [0.05, 0.15, 0.15, 0.3],
    "interrupted": [0, 0, 0.05],
    "put_down": [0, 0, 0.3, 0.6, 0.8],
    "pause": [(60, 129_600), (60, 129_600), (3600, 129_600)],
    "pauses_at_shots": [False, False, True],
    "shots": [(0, 0, 1, 1, 2), (0, 1, 2, 3)],
    "last_shot": [0.7, 0.8, 0.9],
    "apps": [(6, 2, 2), (1, 0, 0)],
    "shows_best": [True, True, False],
    "scores_read": [0.97, 0.97, 0.8],
    "sittings": [3, 10, 30, 80],
}
FITTED_SEEDS, FIRST_MEASURED_SEED = range(120), 5000
REPORTED_GAMES, PREVIEW_BYTES = 8000, 15_000


def tally(roll):
    """A join is of two positions. A copy that is folded is counted apart, since that is much easier."""
    found, counts = games(roll), Counter()
    game_of = {each.path: number for number, game in enumerate(found) for each in game.readings}
    shown = {truth(game.reading) for game in found}
    true_games = defaultdict(list)
    for reading in roll:
        true_games[truth(reading)[0]].append(reading)
    for game in found:
        counts["wrong"] += len({truth(each)[0] for each in game.readings}) - 1
    for readings in true_games.values():
        originals = [each for each in readings if each.path.endswith(".png")]
        for one, other in pairwise(each for each in originals if each.taken_at):
            counts["joins"] += 1
            counts["missed"] += game_of[one.path] != game_of[other.path]
        for one, other in pairwise(readings):
            if other.path.endswith(".jpg"):
                counts["copies"] += 1
                counts["missed copies"] += game_of[one.path] != game_of[other.path]
        if originals[-1].finished:
            counts["finished"] += 1
            counts["hidden finished"] += truth(originals[-1]) not in shown
    return counts


def joins():
    """Each roll has about 300 games. No seed is used for two players, or for fitting."""
    seeds, everyone = count(FIRST_MEASURED_SEED), Counter()
    print("| player | true joins | missed | wrong |")
    for players, rolls in ((PLAYERS, 8), (UNLIKE_THE_FITTED, 2)):
        for name, habits in players.items():
            counts = sum((tally(camera_roll(next(seeds), 100, **habits)) for _ in range(rolls)), Counter())
            missed, wrong = (counts[part] / counts["joins"] for part in ("missed", "wrong"))
            print(f"| {name} | {counts['joins']:,} | {missed:.1%} | {wrong:.1%} |", flush=True)
            everyone += counts
    for part, whole in (("missed copies", "copies"), ("hidden finished", "finished")):
        print(f"{part}: {everyone[part]:,} of {everyone[whole]:,}")


def fit():
    """Logistic regression by Newton's method. It prints the WEIGHTS of src/score2048/_games/evidence.py."""
    rows, answers = [], []
    for seed in FITTED_SEEDS:
        choose = random.Random(f"player {seed}").choice
        roll = camera_roll(seed, **{habit: choose(values) for habit, values in FITTED_HABITS.items()})
        positions = {key: (each, Facts.of(each)) for key, each in enumerate(roll) if each.path.endswith(".png")}
        for earlier, later, evidence in candidates(positions):
            rows.append(evidence)
            answers.append(truth(roll[earlier])[0] == truth(roll[later])[0])
    inputs, weights = np.array(rows), np.zeros(len(Evidence._fields))
    for _ in range(20):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        weights += np.linalg.solve((inputs.T * chances * (1 - chances)) @ inputs, inputs.T @ (answers - chances))
    print(f"WEIGHTS = {Evidence(*weights.round(2).tolist())}")


def speed():
    roll = camera_roll(0, 2000)
    for length in (1000, 10_000):
        readings = [replace(each) for each in roll[:length]]  # with nothing cached
        start = time.process_time()
        games(readings)
        print(f"Grouping {len(readings):,} readings takes {time.process_time() - start:.2f} s")


def report():
    """As the command writes it. Run this in a process of its own, since it gives the peak."""
    import resource

    def finished_games():
        for seed in range(REPORTED_GAMES):
            for game in games(camera_roll(seed, 20, abandoned=0)):
                if game.finished:
                    name = f"{seed}/{game.reading.path}"
                    yield replace(game.reading, path=name, sha256=name, preview=os.urandom(PREVIEW_BYTES))

    with tempfile.TemporaryDirectory() as folder:
        output, path = OutputFile(Path(folder, "games.jsonl"), "jsonl"), Path(folder, "games.html")
        results = Results(Request(**command.make_context("", ["--report", str(path)]).params), output, [], fold=True)
        for reading in islice(finished_games(), REPORTED_GAMES):
            results.add(reading)
        results.finish(interrupted=False, expected=0)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        print(f"A report of {path.stat().st_size / 1e6:.0f} MB takes {peak:.0f} MB to write")


if __name__ == "__main__":
    parts = {"joins": joins, "fit": fit, "speed": speed, "report": report}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=parts)
    parts[parser.parse_args().part]()
