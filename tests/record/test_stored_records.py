"""The files in `released` were written by release 1.0.0, or the one in their name, and must load in every later one."""

import csv
import io
import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from score2048 import BoardError, Cell, Position, Reading, score_board
from score2048._record.observation import Box, Observation, ShownScore
from score2048._record.reading import from_observation
from score2048._record.record import RECORD_FIELDS
from score2048._record.remarks import Remark
from score2048._views.formats import csv_text
from score2048._views.terminal.card import Card
from score2048._views.terminal.screen import Screen
from score2048._views.terminal.table import Table
from tests.observations import said

RELEASED = Path(__file__).parent / "released"
CELLS = tuple(
    Cell(0, column, value, 0.87654, ("ocr",), Box(1, 2, 3, 4), corners=((1, 2), (4, 2), (4, 6), (1, 6)))
    for column, value in enumerate([2048, 0, 2])
)
SEEN = Observation(
    CELLS,
    ShownScore(20100, 100, Box(5, 6, 7, 8)),
    remarks=(Remark("last-position", (0.5, 61.0)),),
    timeline=(Position(0.5, 1, ((2048, 0, 2),), None, 20100),),
)
FULL = replace(
    from_observation(SEEN, path="a.mp4"),
    sha256="ab" * 32,
    taken_at="2024-05-01T09:06:26+02:00",
    duplicate_of="=b.png",
)


def released(extension):
    text = (RELEASED / f"records.{extension}").read_text(encoding="utf-8-sig")
    if extension == "csv":
        return csv_rows(text)
    return json.loads(text) if extension == "json" else list(map(json.loads, text.splitlines()))


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


@pytest.mark.parametrize(
    "reading",
    [
        FULL,
        FULL.corrected(tiles={(0, 1): 4}, in_game=8),
        FULL.corrected(board=[2, 2, 4], confirmed=True).corrected(tiles={(0, 0): 8}),
        FULL.corrected(in_game=8).claiming("21.0k"),
        replace(FULL, path="caf\udce9.png"),
        score_board([[2, 4, 8], [2**256]], in_game=0, four_chance=0),
        from_observation(
            Observation((*CELLS[:2], replace(CELLS[2], value=None)), remarks=said(doubt="a tile is sliding"))
        ),
        from_observation(Observation()),
        Reading(path="a.png", error="the file is empty"),
    ],
)
def test_a_record_loads_as_the_reading_that_wrote_it(reading):
    assert Reading.from_dict(json.loads(json.dumps(reading.to_dict()))) == reading


@pytest.mark.parametrize("extension", ["json", "jsonl"])
def test_released_json_loads_whole(extension):
    records = released(extension)
    assert {record["status"] for record in records} == {"ok", "uncertain", "no_board", "error"}
    for record in records:
        loaded = Reading.from_dict(record).to_dict()
        expected = record | {"cells": [cell | {"corners": None} for cell in record["cells"]]}
        assert {key: loaded[key] for key in record} == expected


def test_released_csv_loads_whole_and_its_columns_keep_their_places():
    rows = released("csv")
    readings = list(map(Reading.from_dict, rows))
    for row, written in zip(rows, csv_rows(csv_text(readings)), strict=True):
        assert list(written.items())[: len(row)] == list(row.items())
    assert [reading.path for reading in readings] == [record["path"] for record in released("json")]


@pytest.mark.parametrize("extension", ["json", "csv"])
def test_a_released_record_holds_enough_to_be_scored_again(extension):
    readings = list(map(Reading.from_dict, released(extension)))
    named = {reading.path: reading for reading in readings}
    assert (named["original-2048.png"].four_chance, named["gnome-3x3.png"].rules) == (0.25, "no-4s")
    assert named["corrected.png"].corrections == ("tiles", "in_game")
    assert named["снимок.png"].corrected(tiles={(0, 1): 2}).status == "ok"
    assert named["original-sliding.png"].corrected(in_game=4).status == "uncertain"


def test_a_row_that_a_spreadsheet_saved_again_loads():
    reading = score_board([4, 8, 8, 0], in_game=32)
    (row,) = csv_rows(csv_text([reading]))
    loaded = Reading.from_dict(row | {"in_game_rounded": "FALSE", "estimate": "34"})
    assert (loaded.board, loaded.estimate, loaded.explanation) == (reading.board, 34, reading.explanation)


def test_csv_of_release_1_3_0_loads_whole():
    rows = csv_rows((RELEASED / "release-1.3.0.csv").read_text("utf-8"))
    for row, written in zip(rows, csv_rows(csv_text(map(Reading.from_dict, rows))), strict=True):
        assert list(written.items())[: len(row)] == list(row.items())


GRID = tuple(Cell(row, column, 2 << column, 0.5, ("ocr",), None, row > 0) for row in range(4) for column in range(4))
GUESSED = from_observation(Observation(GRID, remarks=said("a; b", "TRUE", doubt="=sliding")), four_chance=0.25)


@pytest.mark.parametrize(
    "reading",
    [
        FULL,
        score_board([2048, 16, 8, 4], in_game="21.0k"),
        GUESSED,
        GUESSED.corrected(tiles={(row, column): 64 for row in (0, 1) for column in range(4)}),
        GUESSED.corrected(confirmed=True, in_game=""),
        GUESSED.corrected(board=[2, 4, 8]).corrected(tiles={(0, 0): 16}),
        FULL.claiming(9000),
        from_observation(Observation(CELLS), four_chance=1),
        from_observation(Observation(remarks=said("a row is cut off"))),
        Reading(path="a.png", error="the file is empty"),
    ],
)
def test_a_row_of_csv_gives_the_same_answers_as_its_record(reading):
    loaded = Reading.from_dict(csv_rows(csv_text([reading]))[0])
    assert csv_text([loaded]) == csv_text([reading])
    if reading.cells:
        again = [each.corrected(tiles={(0, 1): 32}).with_four_chance(0.2) for each in (loaded, reading)]
        assert csv_text(again[:1]) == csv_text(again[1:])


def test_a_board_that_a_record_calls_uncertain_is_never_trusted():
    assert Reading.from_dict(FULL.to_dict() | {"status": "uncertain"}).status == "uncertain"


def test_keys_of_a_later_release_or_of_the_user_are_ignored():
    assert Reading.from_dict(FULL.to_dict() | {"player": "me"}) == FULL


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ([FULL.to_dict()], "not a score2048 record"),
        ({}, "not a score2048 record"),
        (FULL.to_dict() | {"schema": 2}, "schema 2"),
        (FULL.to_dict() | {"in_game": 10**400}, "is not a score"),
        (FULL.to_dict() | {"score_box": [0, 0, 1, 10**400]}, "a place or time that cannot be"),
        (released("json")[0] | {"estimate": "n/a"}, "its estimate is not a number"),
        (FULL.to_dict() | {"notes": 7}, "notes"),
        (FULL.to_dict() | {"board": [[2048, 0, 4]]}, "disagree"),
    ],
)
def test_what_is_no_record_is_refused_with_the_reason(record, message):
    with pytest.raises(BoardError, match=message):
        Reading.from_dict(record)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.sampled_from([FULL.to_dict(), released("json")[0], released("csv")[0]]),
    st.sampled_from(RECORD_FIELDS),
    st.sampled_from([None, True, -1, 0.5, 10**400, float("nan"), "", "x", "[]", [], [[]], [[None]], [1], {}]),
)
def test_a_damaged_record_is_refused_or_can_be_used(record, key, junk):
    try:
        reading = Reading.from_dict(record | {key: junk})
    except BoardError as refusal:
        assert str(refusal).isprintable()
    else:
        json.dumps(reading.to_dict(), allow_nan=False)
        assert Card(Screen()).add(reading) and Table(Screen()).whole([reading])
