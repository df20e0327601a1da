"""Pictures of the same game."""

from dataclasses import replace

from PIL import Image

import score2048
from score2048._games.copies import mark_copies
from tests.command import game
from tests.observations import said

BOARD = [[2, 4], [64, 128]]


def typed(path, tiles=BOARD, in_game=1000, **fields):
    return replace(score2048.score_board(tiles, in_game=in_game), path=path, **fields)


def uncertain(reading):
    return replace(reading, seen=replace(reading.seen, remarks=said(doubt="a tile is sliding")))


def originals(*readings):
    return [reading.duplicate_of for reading in mark_copies(readings)]


def test_a_resized_and_recompressed_picture_is_a_copy(tmp_path):
    path, _ = game()
    with Image.open(path) as image:
        image.convert("RGB").resize((image.width * 9 // 10, image.height * 9 // 10)).save(tmp_path / "sent.jpg")
    readings = score2048.read_all([path, tmp_path / "sent.jpg"], jobs=1)
    assert [reading.duplicate_of for reading in readings] == [None, str(path)]


def test_copies_name_the_first_picture_of_the_same_board_and_score():
    others = typed("b", in_game=1004), typed("c", tiles=[[4, 2], [64, 128]], duplicate_of="stale")
    assert originals(typed("a"), *others, typed("d"), typed("e")) == [None, None, None, "a", "a"]


def test_opening_positions_are_not_copies():
    opening = [[0, 2], [4, 8]]
    assert originals(typed("a", opening, 16), typed("b", opening, 16)) == [None, None]


def test_a_trusted_reading_is_not_the_copy_of_an_uncertain_one():
    assert originals(uncertain(typed("a")), typed("b"), uncertain(typed("c"))) == [None, None, "b"]
