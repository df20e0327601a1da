"""How often the trend calls a change, for simulated players who have changed and who have not.

python -m benchmarks.trend
"""

import random
from datetime import datetime, timedelta
from math import exp

from score2048._games.trend import trend_of
from tests.camera_rolls import played

GAMES, TRIALS, POOL = (10, 20, 50, 100, 300), 2000, 400
PLAYERS = {
    "Unchanged": {},
    "Unchanged, with good and bad days": {"form": 0.3},
    "Scores 25% more in the latest games": {"gain": 1.25},
    "Scores 50% more in the latest games": {"gain": 1.5},
    "Scores twice as much in the latest games": {"gain": 2},
}


def career(rng, pool, games, *, gain=1, form=0):
    """One to five games a day, with scores from `pool`. `form` is the spread of the logarithm of a day's factor."""
    scores, day = [], datetime(2024, 1, 1)
    while len(scores) < games:
        day, factor = day + timedelta(days=1), exp(rng.gauss(0, form))
        scores += [(day + timedelta(hours=hour), rng.choice(pool) * factor) for hour in range(rng.randint(1, 5))]
    first_latest = games - min(games // 2, 50)
    return [(time, score * gain ** (place >= first_latest)) for place, (time, score) in enumerate(scores[:games])]


def share_called(rng, pool, games, trials, **habits):
    """Any change is a false alarm for a player who has not changed. For one who has, only "better" counts."""
    wanted = ("better",) if "gain" in habits else ("better", "worse")
    return sum(trend_of(career(rng, pool, games, **habits)).change in wanted for _ in range(trials)) / trials


if __name__ == "__main__":
    rng = random.Random(0)
    pool = [played(rng)[-1].score for _ in range(POOL)]
    print("| player | " + " | ".join(f"{games} games" for games in GAMES) + " |")
    for name, habits in PLAYERS.items():
        shares = (share_called(rng, pool, games, TRIALS, **habits) for games in GAMES)
        print(f"| {name} | " + " | ".join(f"{share:.1%}" for share in shares) + " |", flush=True)
