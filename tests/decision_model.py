"""A simple model of what a user's decisions come to, and random sequences of them.

It knows the true game and position of every picture, and undoes by going back to a snapshot.
"""

import random
from copy import deepcopy
from dataclasses import dataclass, field, replace
from datetime import timedelta
from itertools import count

from score2048._record.observation import Box
from tests.camera_rolls import START, picture, played
from tests.observations import seeing

COLOURS, MOVES = ("#bbada0", "#20242c", "#3060c0"), (70, 85, 100)
PLAYS = [play for seed in range(20) if len(play := played(random.Random(seed))) > 110][: len(COLOURS)]


def _pictures():
    """Each game is in an app of its own, and has three moments, each with two smaller copies."""
    for game, (play, colour) in enumerate(zip(PLAYS, COLOURS, strict=True)):
        for move in MOVES:
            time = START + timedelta(days=game, seconds=move)
            for copy, scale in enumerate((1, 0.6, 0.5)):
                options = {"path": f"{game}-{move}-{copy}.png", "time": time, "colour": colour, "scale": scale}
                yield picture(play[move].board, play[move].score, **options)


PICTURES = {reading.sha256: reading for reading in _pictures()}


def position_of(name):
    game, move, _ = name.split("-")
    return int(game), int(move)


def framed(name):
    return replace(seeing(PICTURES[name], region=Box(0, 0, 2000, 2000)), preview=b"framed")


@dataclass
class _Decided:
    """All by position, but for the frames."""

    scores: dict = field(default_factory=dict)
    removed: set = field(default_factory=set)
    apart: dict = field(default_factory=dict)
    joined: dict = field(default_factory=dict)
    framed: set = field(default_factory=set)


class Model:
    def __init__(self):
        self.added, self.now, self.past, self.future, self._labels = [], _Decided(), [], [], count(1)

    def games(self, *, removed=False):
        """The names of each game's pictures."""
        return {frozenset(self.names(part)) for part in self._parts(removed) if part}

    def names(self, positions):
        return [name for name in self.added if position_of(name) in positions]

    def score_of(self, name):
        return self.now.scores.get(position_of(name), PICTURES[name].in_game)

    def add(self, name):
        self.added += [name] * (name not in self.added)

    def correct(self, name, score):
        if score != self.score_of(name):
            self._step().scores[position_of(name)] = score

    def frame(self, name):
        if name not in self.now.framed:
            self._step().framed.add(name)

    def remove(self, name):
        if part := self._part_with(name, removed=False):
            self._step().removed.update(part)

    def restore(self, name):
        if part := self._part_with(name, removed=True):
            self._step().removed.difference_update(part)

    def separate(self, *names):
        self._step().apart.update(dict.fromkeys(map(position_of, names), next(self._labels)))

    def join(self, *names):
        parts = {tuple(self._part_with(name, False) or self._part_with(name, True)) for name in names}
        if len(parts) > 1:
            now, label, positions = self._step(), next(self._labels), sum(parts, ())
            now.joined.update(dict.fromkeys(positions, label))
            if len(set(map(now.apart.get, positions))) > 1:
                now.apart.update(dict.fromkeys(positions, label))

    def undo(self):
        if self.past:
            self.future.append(self.now)
            self.now = self.past.pop()

    def redo(self):
        if self.future:
            self.past.append(self.now)
            self.now = self.future.pop()

    def _step(self):
        self.past.append(deepcopy(self.now))
        self.future.clear()
        return self.now

    def _part_with(self, name, removed):
        return next((part for part in self._parts(removed) if position_of(name) in part), None)

    def _parts(self, removed):
        """A game is removed up to its last removed position."""
        for game in self._whole_games():
            game = sorted(game, key=lambda each: (sum(map(sum, PLAYS[each[0]][each[1]].board)), each))
            cut = max((number for number, each in enumerate(game, 1) if each in self.now.removed), default=0)
            yield game[:cut] if removed else game[cut:]

    def _whole_games(self):
        def belong_together(one, other):
            is_joined = self.now.joined.get(one, -1) == self.now.joined.get(other, -2)
            return self.now.apart.get(one) == self.now.apart.get(other) and (one[0] == other[0] or is_joined)

        games = []
        for new in set(map(position_of, self.added)):
            linked = [game for game in games if any(belong_together(new, old) for old in game)]
            games = [game for game in games if game not in linked] + [{new}.union(*linked)]
        return games


def random_actions(seed, length, model):
    """Each is the name of a method of the model, and its arguments. The caller applies it before asking for more."""
    rng = random.Random(seed)
    verbs = ("add", "correct", "frame", "remove", "restore", "separate", "join", "undo", "redo")
    for _ in range(length):
        verb = rng.choices(verbs, (8, 3, 1, 3, 2, 1, 1, 4, 2))[0] if model.added else "add"
        name = rng.choice(list(PICTURES) if verb == "add" else model.added)
        if verb == "correct":
            yield verb, (name, rng.choice((None, PICTURES[name].in_game)))  # a wrong score could split the game
        elif verb == "separate":
            yield verb, model.names([position_of(name)])
        elif verb == "join":
            yield verb, (name, rng.choice(model.added))
        else:
            yield verb, () if verb in ("undo", "redo") else (name,)
