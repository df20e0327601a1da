"""Wrong and missed joins on simulated camera rolls, the time to group readings, and the memory of a report.

python -m benchmarks.games joins|speed|report
"""

import os
import sys
import tempfile
import time
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import islice, pairwise
from pathlib import Path

from score2048 import games
from score2048._cli.output_files import OutputFile
from score2048._cli.results import Results
from tests.camera_rolls import camera_roll, truth

PLAYERS = {
    "15% of games abandoned": {},
    "50% abandoned, and no best score shown": {"abandoned": 0.5, "shows_best": False},
}
REPORTED_GAMES, PREVIEW_BYTES = 8000, 15_000


def tally(roll):
    found, counts = games(roll), Counter(pictures=len(roll))
    game_of = {each.path: number for number, game in enumerate(found) for each in game.readings}
    shown = {truth(game.reading) for game in found}
    true_games = defaultdict(list)
    for reading in roll:
        true_games[truth(reading)[0]].append(reading)
    for game in found:
        counts["joins"] += len(game.readings) - 1
        counts["wrong"] += len({truth(each)[0] for each in game.readings}) - 1
    for readings in true_games.values():
        originals = [each for each in readings if each.path.endswith(".png")]
        for one, other in pairwise(originals):
            counts["moments"] += 1
            counts["missed moments"] += game_of[one.path] != game_of[other.path]
        for one, other in pairwise(readings):
            if other.path.endswith(".jpg"):
                counts["copies"] += 1
                counts["missed copies"] += game_of[one.path] != game_of[other.path]
        kind = "finished" if originals[-1].finished else "unfinished"
        counts[kind] += 1
        counts[f"hidden {kind}"] += truth(originals[-1]) not in shown
    return counts


def joins(first_seed):
    print("| player | pictures | wrong joins | finished, unfinished games hidden | missed moments, copies |")
    for name, options in PLAYERS.items():
        rolls = [camera_roll(seed, 50, careful=0.04, **options) for seed in range(first_seed, first_seed + 12)]
        counts = sum(map(tally, rolls), Counter())
        parts = [("wrong", "joins"), *((f"hidden {kind}", kind) for kind in ("finished", "unfinished"))]
        parts += [(f"missed {kind}", kind) for kind in ("moments", "copies")]
        shares = (f"{counts[part]} of {counts[whole]:,} ({counts[part] / counts[whole]:.1%})" for part, whole in parts)
        print(f"| {name} | {counts['pictures']:,} | {' | '.join(shares)} |", flush=True)


def speed():
    roll = camera_roll(0, 2000)
    for count in (1000, 10_000):
        readings = [replace(each) for each in roll[:count]]  # with nothing cached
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
        results = Results(output, [], fold=True, report=path, games_only=False, sort=None, by_game=False)
        for reading in islice(finished_games(), REPORTED_GAMES):
            results.add(reading)
        results.finish(interrupted=False, expected=0)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        print(f"A report of {path.stat().st_size / 1e6:.0f} MB takes {peak:.0f} MB to write")


if __name__ == "__main__":
    {"joins": lambda: joins(int(sys.argv[2]) if sys.argv[2:] else 200), "speed": speed, "report": report}[sys.argv[1]]()
