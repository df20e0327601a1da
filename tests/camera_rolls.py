"""Simulated camera rolls, as readings with no images. Each picture's path starts with its true game and position."""

import random
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import exp, log

from score2048 import Cell, Reading
from score2048._record.observation import Box, Observation, ShownScore
from tests import simulator


@dataclass
class App:
    colour: str
    left: int
    size: int = 4
    shows_best: bool = True
    best: int = 0


@dataclass
class Player:
    """Times are in seconds, and the other fractions are chances."""

    pace: tuple = (0.3, 2)  # the range of a sitting's time for a move
    games_a_sitting: int = 5  # at most
    between_games: float = 30  # at most
    careful: float = 0  # that a game is played well, and so is long
    abandoned: float = 0.15
    interrupted: float = 0.05  # for up to an hour, before each picture
    put_down: float = 0  # once in a game, for a `pause` whose logarithm is uniform
    pause: tuple = (60, 129_600)
    pauses_at_shots: bool = False
    shots: tuple = (0, 0, 1, 1, 2)  # the number of pictures in mid-game is one of these
    last_shot: float = 0.8
    apps: tuple = (6, 2, 2)  # how much each is used: a 4×4, a 4×4 that shows no best score, and a 3×3
    shows_best: bool = True
    scores_read: float = 0.97
    undated: float = 0


def played(rng, size=4, *, careful=False):
    """Every position of a game. The quick player keeps to a corner, and reaches 128 to 512 on a 4×4 board."""
    game = simulator.play(rng, size=size)
    if careful:
        return list(game)
    positions = [next(game)]
    while True:
        board, order = positions[-1].board, (*rng.sample(("left", "down"), 2), "right", "up")
        direction = next((each for each in order if simulator.slide(board, each)[0] != board), None)
        if direction is None:
            return positions
        positions.append(simulator.move(positions[-1], direction, rng))


def picture(board, score, *, path="a.png", time=None, colour="#bbada0", left=40, scale=1, best=None, guesses=None):
    """`guesses` maps the place of each doubtful cell to what was read there."""
    guesses = guesses or {}

    def cell(row, column, tile):
        box = Box(*(round(scale * each) for each in (left + (260 - left // 2) * column, 700 + 240 * row, 220, 220)))
        return Cell(row, column, guesses.get((row, column), tile), 0.9, ("ocr",), box, (row, column) in guesses)

    cells = tuple(cell(row, column, tile) for row, tiles in enumerate(board) for column, tile in enumerate(tiles))
    seen = Observation(
        cells, *(None if each is None else ShownScore(each) for each in (score, best)), board_colour=colour
    )
    taken_at = time.isoformat(timespec="seconds") if isinstance(time, datetime) else time
    return Reading(seen, four_chance=0.1, path=path, sha256=path, taken_at=taken_at)


PLAY, START = played(random.Random(1)), datetime(2024, 1, 1, 12)


def moment(move, **options):
    """A picture of PLAY, which goes at a move a second."""
    usual = {"score": PLAY[move].score, "time": START + timedelta(seconds=PLAY[move].moves), "path": f"{move}.png"}
    return picture(PLAY[move].board, **usual | options)


def camera_roll(seed, sittings, **habits):
    """One player with three apps. A sitting is one to five games in one app. `habits` are those of a Player."""
    rng, player = random.Random(seed), Player(**habits)
    apps = [App("#bbada0", 40, 4, player.shows_best), App("#20242c", 64, 4, False)]
    apps.append(App("#bbada0", 40, 3, player.shows_best))
    time, roll, number = datetime(2024, 1, 1), [], 0
    for _ in range(sittings):
        time += timedelta(hours=rng.uniform(1, 48))
        app, pace = rng.choices(apps, player.apps)[0], rng.uniform(*player.pace)
        for _ in range(rng.randint(1, player.games_a_sitting)):
            positions = played(rng, app.size, careful=rng.random() < player.careful)
            if rng.random() < player.abandoned:
                del positions[rng.randrange(len(positions) // 2, len(positions)) :]
            last, number, before = len(positions) - 1, number + 1, 0
            shots = {rng.randint(last // 4, last) for _ in range(rng.choice(player.shots))}
            put_down = _put_down(rng, player, shots, last)
            for move in sorted({*shots, last}):
                pause = rng.uniform(60, 3600) if rng.random() < player.interrupted else rng.uniform(2, 10)
                if before <= put_down < move:
                    pause += exp(rng.uniform(*map(log, player.pause)))
                time += timedelta(seconds=(move - before) * pace * rng.uniform(0.8, 1.25) + pause)
                position, before = positions[move], move
                app.best = max(app.best, position.score)
                if move in shots or rng.random() < player.last_shot:
                    roll += _pictures(rng, position, app, f"{number}/{move}/", time, player)
            time += timedelta(seconds=rng.uniform(0, player.between_games))
    return roll


def _put_down(rng, player, shots, last):
    """The move after which the game is put down, or -1."""
    if not player.put_down or rng.random() >= player.put_down:
        return -1
    return rng.choice(sorted(shots)) if shots and player.pauses_at_shots else rng.randint(0, last)


def _pictures(rng, position, app, folder, time, player):
    """The screenshot, and one time in five a smaller copy, which may have lost its date, its score or a tile."""
    is_veiled = simulator.best_move(position.board) is None and app.colour == "#bbada0"
    look = {"colour": "#d4c8bd" if is_veiled else app.colour, "left": app.left}
    best = app.best if app.shows_best else None
    score = position.score if rng.random() < player.scores_read else None
    taken = None if player.undated and rng.random() < player.undated else time
    yield picture(position.board, score, path=f"{folder}original.png", time=taken, best=best, **look)
    if rng.random() < 0.2:
        sent = rng.choice((None, time.date().isoformat(), time + timedelta(seconds=rng.uniform(30, 86400))))
        place = rng.randrange(app.size), rng.randrange(app.size)
        guesses = {place: rng.choice((None, 2, 8))} if rng.random() < 0.2 else None
        score, best = (None, None) if rng.random() < 0.25 or not player.scores_read else (position.score, best)
        options = {"time": taken and sent, "scale": 0.6, "best": best, "guesses": guesses}
        yield picture(position.board, score, path=f"{folder}sent.jpg", **options, **look)


def truth(reading):
    """The number of its game, and of its move."""
    return tuple(map(int, reading.path.split("/")[:2]))
