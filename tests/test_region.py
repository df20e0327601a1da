"""`region` says where the board is."""

from functools import cache

import pytest
from PIL import Image

import score2048
from tests.screenshots import FIXTURES, LABELS, fixture

NAMES = "original-2048.png", "original-over-1024.png"


@cache
def two_games():
    """The smaller one starts at (700, 100), and the last item is the box around its board."""
    large, small = (fixture(name) for name in NAMES)
    large.thumbnail((680, 1000))
    small.thumbnail((400, 700))
    image = Image.new("RGB", (1200, 1000), "#faf8ef")
    image.paste(large, (0, 0))
    image.paste(small, (700, 100))
    first, *_, last = (cell.box for cell in score2048.read(small).cells)
    return image, (700 + first.x, 100 + first.y, last.x + last.width - first.x, last.y + last.height - first.y)


def board(reading):
    return [list(row) for row in reading.board or ()]


@pytest.mark.parametrize("slack", [-0.05, 0, 0.2], ids=["tight", "exact", "loose"])
def test_the_board_in_the_region_is_read_with_its_own_score(slack):
    image, (x, y, width, height) = two_games()
    assert board(score2048.read(image)) == LABELS[NAMES[0]]["board"]
    region = (x - slack * width, y - slack * height, (1 + 2 * slack) * width, (1 + 2 * slack) * height)
    reading, label = score2048.read(image, region=region), LABELS[NAMES[1]]
    assert (reading.status, board(reading), reading.in_game) == ("ok", label["board"], label["score"])
    assert reading.cells[0].box[:2] == pytest.approx((x, y), abs=4)
    assert score2048.Reading.from_dict(reading.to_dict()) == reading


@pytest.mark.parametrize(("across", "down"), [(1, 0.75), (0.75, 0.75), (0.6, 0.6), (1, 0.55)])
def test_a_region_that_misses_rows_never_gives_a_trusted_part_of_the_board(across, down):
    image, (x, y, width, height) = two_games()
    reading = score2048.read(image, region=(x, y, across * width, down * height))
    assert reading.status != "ok" or board(reading) == LABELS[NAMES[1]]["board"]


@pytest.mark.parametrize("region", [(1000, 950, 400, 400), (5, 5, 1, 1)])
def test_a_region_with_no_board(region):
    assert score2048.read(two_games()[0], region=region).status == "no_board"


@pytest.mark.parametrize("region", [(1, 2, 3), "1234", 7, (0, 0, 0, 5), (0, 0, float("nan"), 5), (1200, 0, 9, 9)])
def test_a_bad_region_is_refused(region):
    with pytest.raises(score2048.BoardError, match="region"):
        score2048.read(two_games()[0], region=region)


@pytest.mark.parametrize("inset", [0.1, 0.25, 0.4])
def test_a_frame_that_is_too_tight_leaves_a_sure_board_sure(inset):
    whole = score2048.read(FIXTURES / "original-2048.png")
    (x, y, _, _), (right, _, width, _) = whole.cells[0].box, whole.cells[-1].box
    side = right + width - x
    region = (x + inset * side, y + inset * side, (1 - 2 * inset) * side, (1 - 2 * inset) * side)
    framed = score2048.read(FIXTURES / "original-2048.png", region=region)
    assert (framed.status, framed.board, framed.in_game) == ("ok", whole.board, whole.in_game)
