"""Seeded sequences of decisions give what a simple model gives, in a file and in memory."""

import json

import pytest

import score2048
from score2048 import Collection, Reading
from tests.decision_model import PICTURES, Model, framed, random_actions


def act(collection, verb, arguments):
    match verb, arguments:
        case "add", [name]:
            collection.merge(PICTURES[name])
        case "correct", [name, score]:
            collection.correct(name, in_game=score or "")
        case "frame", [name]:
            collection.frame(framed(name))
        case _:
            getattr(collection, verb)(*arguments)


def names(games):
    return {frozenset(each.sha256 for each in game.readings) for game in games}


def check(collection, model):
    assert names(collection.games()) == names(score2048.games(collection)) == model.games()
    assert names(collection.removed_games()) == model.games(removed=True)
    assert sorted(each.sha256 for each in (*collection, *collection.removed())) == sorted(model.added)
    for reading in (*collection, *collection.removed()):
        score = model.score_of(name := reading.sha256)
        assert (reading.in_game, bool(reading.corrections)) == (score, score != PICTURES[name].in_game)
        assert bool(reading.region) == (name in model.now.framed)
    assert (bool(collection.undoable), bool(collection.redoable)) == (bool(model.past), bool(model.future))


@pytest.mark.parametrize("seed", range(12))
def test_in_a_file_that_two_programs_share(tmp_path, seed):
    model = Model()
    with Collection(tmp_path / "games.db") as one, Collection(tmp_path / "games.db") as other:
        for number, (verb, arguments) in enumerate(random_actions(seed, 60, model)):
            act(one if number % 5 else other, verb, arguments)
            getattr(model, verb)(*arguments)
            check(one, model)


@pytest.mark.parametrize("seed", range(12, 20))
def test_in_memory_through_json_and_with_old_exports_coming_back(seed):
    model, collection, exports = Model(), Collection(), [[]]
    for number, (verb, arguments) in enumerate(random_actions(seed, 50, model)):
        act(collection, verb, arguments)
        getattr(model, verb)(*arguments)
        collection = Collection.from_dict(json.loads(json.dumps(collection.to_dict())))
        if number % 10 == 9:
            for record in exports[-1]:
                collection.merge(Reading.from_dict(record))
        elif number % 10 == 4:
            exports.append([each.to_dict() for each in collection])
        check(collection, model)
