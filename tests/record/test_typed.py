import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from score2048 import BoardError, score_board
from score2048._record.observation import ShownScore
from score2048._record.typed_board import MAX_CHARACTERS, parse_board, parse_score, text_of_arguments
from score2048._record.written_numbers import parse_number

BOARD = ((0, 0, 0, 4), (0, 0, 0, 0), (0, 128, 0, 16), (2, 2, 2048, 0))
seeded = settings(derandomize=True, deadline=None, max_examples=200)


def written(between=" ", row_end="\n", empty="0", row="{}", tile="{}"):
    rows = (between.join(tile.format(value) if value else empty for value in values) for values in BOARD)
    return row_end.join(map(row.format, rows))


FORMS = {
    "rows": written(),
    "one line": written(row_end=" "),
    "commas": written(",", ","),
    "trailing commas": written(", ", row="{},"),
    "full-width commas": written("，"),
    "semicolons between rows": written(" ", "; "),
    "slashes between rows": written(",", "/"),
    "a value a line": written("\n"),
    "dots": written(empty="."),
    "dashes": written(empty="-"),
    "dashes between bars": written("|", empty="-", row="|{}|"),
    "Windows": "\ufeff" + written(row_end="\r\n") + "\r\n\r\n",
    "no-break spaces": written("\u00a0"),
    "json": json.dumps(BOARD),
    "indented json": json.dumps(BOARD, indent=2),
    "tuples": repr(BOARD),
    "numpy": repr(np.array(BOARD, np.int32)),
    "numpy floats": str(np.array(BOARD, float)),
    "quoted": written(",", tile='"{}"', empty='""'),
    "thousands": written(tile="{:,}"),
    "thousands among commas": written(",", tile="{:,}"),
    "thousands in csv": written(",", tile='"{:,}"', empty=""),
    "two decimals": written(tile="{:.2f}"),
    "exponents": written(",", tile="{:.3E}", empty="0E+00"),
    "code fence": f"```text\n{written()}\n```",
    "spreadsheet": written("\t", empty=""),
    "spreadsheet with a blank row after": written(",", empty="") + "\n,,,\n",
    "csv with blanks": written(";", empty=""),
    "one line with blanks": written(",", ",", empty=""),
    "drawn": written(" | ", "\n+---+---+---+---+\n", empty=" ", row="| {} |"),
    "box drawing": "┌─┬─┬─┬─┐\n" + written("│", empty=" ", row="│{}│") + "\n└─┴─┴─┴─┘",
}


@pytest.mark.parametrize("form", FORMS)
def test_a_board_as_people_write_it(form):
    assert score_board(parse_board(FORMS[form])).board == BOARD


@pytest.mark.parametrize(
    ("arguments", "board"),
    [
        (["2 4 8"] * 5, ((2, 4, 8),) * 5),
        (["2 4 8 16 32/0 0 0 0 2/4 0 0 0 0"], ((2, 4, 8, 16, 32), (0, 0, 0, 0, 2), (4, 0, 0, 0, 0))),
        (["2/4/8", "4/0/2"], ((2, 4, 8), (4, 0, 2))),
        (["2 " * 8, "4 " * 8], ((2,) * 8, (4,) * 8)),
        (["2,4,8", "4,.,2"], ((2, 4, 8), (4, 0, 2))),
        (["[[2,4,", "8],", "[4,0,", "2]]"], ((2, 4, 8), (4, 0, 2))),
        (["2,", "4,", "8,", "16,"], ((2, 4), (8, 16))),
        (["-,-", "-", "4"], ((0, 0), (0, 4))),
        (["2,048", "4", "8", "16"], ((2048, 4), (8, 16))),
    ],
)
def test_rows_on_the_command_line_stay_as_typed(arguments, board):
    assert score_board(parse_board(text_of_arguments(arguments))).board == board


def test_neighbouring_tiles_are_not_taken_for_thousands():
    assert parse_board("2,128 4 256,16,512") == ((2, 128, 4, 256, 16, 512),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2 4 3 8", "3 at position 3 is not a tile"),
        ("2 4\n8 -2", "'-2' at row 2, column 2"),
        ("[[2,4],[2.5,8]]", "'2.5' at row 2, column 1"),
        ("2 null", "'null' at position 2"),
        ("2 2.000", "'2.000' at position 2"),
        ("2 \x1b7", r"'\x1b7' at position 2"),
        ("9" * 5000, "9... at position 1"),
        (" [] \n", "no tiles"),
        ("2 " * MAX_CHARACTERS, "too long"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(BoardError, match=re.escape(message)):
        parse_board(text)


@seeded
@given(st.sampled_from(list(FORMS.values())), st.integers(0, 60), st.integers(0, 60), st.text(max_size=4))
def test_damaged_text_is_scored_or_refused_in_one_line(text, start, length, junk):
    try:
        reading = score_board(parse_board(text[:start] + junk + text[start + length :]))
    except BoardError as refusal:
        assert str(refusal).isprintable()
    else:
        assert reading.estimate <= reading.ceiling


@seeded
@given(
    st.lists(st.sampled_from([0, *(2**exponent for exponent in range(1, 21))]), min_size=1, max_size=25),
    st.sampled_from([" ", ",", ", ", "\t", ";", "\n", " | "]),
    st.sampled_from(["{}", "{:,}"]),
)
def test_any_tiles_come_back_as_typed(tiles, separator, form):
    assert [tile for row in parse_board(separator.join(map(form.format, tiles))) for tile in row] == tiles


@pytest.mark.parametrize(
    "text", ["20180", " 20180\n", "020180", "20,180", "20.180", "20 180", "20\u202f180", "20'180", "２０１８０"]
)
def test_exact_scores(text):
    assert parse_score(text) == ShownScore(20180)


@pytest.mark.parametrize(
    ("text", "value", "step"),
    [
        ("0", 0, 1),
        ("1,234,568", 1234568, 1),
        ("1,20,180", 120180, 1),
        ("20.1k", 20100, 100),
        ("20,1 K", 20100, 100),
        ("20к", 20000, 1000),
        ("4.35k", 4350, 10),
        ("1.25M", 1250000, 10000),
    ],
)
def test_other_scores(text, value, step):
    assert parse_score(text) == ShownScore(value, step)


@pytest.mark.parametrize(
    "text", ["", "k", "-4", "+4", "20,18", "2018,000", "0,180", "1,234.568", "20.5", "1,234k", "12:45", "2²", "9" * 200]
)
def test_what_is_not_a_score(text):
    assert parse_number(text) is None
    with pytest.raises(BoardError, match="is not a score"):
        parse_score(text)
