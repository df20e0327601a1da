"""Whether the time to make the overview and the report grows no faster than the number of games."""

import random
import time
from dataclasses import replace
from datetime import date, timedelta

from benchmarks.speed_table import HEADER, Row
from score2048 import Collection, score_board
from score2048._views.html.report import render_report
from score2048._web.pictures import Pictures, Tab
from score2048._web.showing import ViewRequest

FEW, MANY = 100, 1000


def made_up_game(number):
    board = score_board(random.Random(number).choices([0, 2, 4, 8, 16, 64, 256, 1024], k=16))
    day = date(2024, 1, 1) + timedelta(days=number)
    return replace(board.corrected(in_game=board.likely.low), path=f"IMG_{number}.png", taken_at=day.isoformat())


def milliseconds_each(make, items):
    start = time.process_time()
    make(items)
    return 1000 * (time.process_time() - start) / len(items)


def observation_of(game):
    with Collection() as collection:
        collection.merge(game)
        return collection.to_dict()["observations"][0]


def overview(observations):
    tab = Tab(observations)
    return ViewRequest(tab).answer(Pictures(tab, None, 0.1))


if __name__ == "__main__":
    games = [made_up_game(number) for number in range(MANY)]
    jobs = {
        "the page's overview": (overview, list(map(observation_of, games))),
        "the report": (render_report, games),
    }
    print(HEADER)
    for name, (make, items) in jobs.items():
        make(items[:FEW])  # compiles the templates
        many, few = milliseconds_each(make, items), milliseconds_each(make, items[:FEW])
        print(Row(f"{name}, for each of {MANY:,} games", many, f"each of {FEW}", few))
