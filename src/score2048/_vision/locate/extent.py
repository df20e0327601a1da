"""How far a lattice's board reaches."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from score2048._vision.slots import Slots
from score2048._vision.imaging import Floats
from score2048._vision.locate.candidate import MAX_SIZE, MIN_SIZE, Candidate
from score2048._vision.locate.lattice import Lattice, Place

Span = tuple[int, int, int, int]  # first column, first row, columns, rows

# Between a frame and the outermost slots, in pitches. Less than a slot's width, and about equal on opposite sides.
MIN_MARGIN, MAX_MARGIN, MAX_MARGIN_SKEW = -0.12, 0.42, 0.14
MIN_VISIBLE = 0.7  # of a slot at the picture's edge, for its digits to be whole
MAX_STUB_ELONGATION = 1.08  # a row or two may be a cut-off board if its slots are square; letters are not
MIN_FRAMED_SHARE = 0.6  # of a lattice; a frame around less is one block of it, as in sudoku
STRAY_SHARE = 0.5  # a side row with outlines in more than this share of its slots belongs to the board


def candidates(lattice: Lattice, shapes: Floats, picture: Floats) -> Iterator[Candidate]:
    """Readings of a lattice as a board, most likely first. `picture` is the thumbnail's width and height."""
    places = _cluster(lattice)
    seen = _span_of(places)
    frames = _framed_spans(lattice, shapes, picture)
    fitting = [span for span in frames if _count(places, span) > MIN_FRAMED_SHARE * len(places) and _is_square(span)]
    fitting.sort(key=lambda span: (-_count(lattice.whole, span), span[2]))
    spans = [*fitting[:1], *(span for span in [_without_strays(lattice, places, seen)] if span not in fitting[:1])]
    has_square_tiles = lattice.pitch.max() < MAX_STUB_ELONGATION * lattice.pitch.min()
    if any(span[2] > fitting[0][2] for span in fitting):
        frames.remove(fitting[0])  # inside a frame that fits too, it may be just a cluster of tiles
    for span in spans:
        if min(span[2:]) >= MIN_SIZE or (max(span[2:]) >= MIN_SIZE and has_square_tiles):
            yield _candidate(lattice, span, span in frames, picture)


def _cluster(lattice: Lattice) -> set[Place]:
    """The places linked to the seed. Whole tiles may skip a slot that is hidden or invisible; strips may not."""
    start = min(lattice.whole, key=lambda place: abs(place[0]) + abs(place[1]))
    found, waiting = {start}, [start]
    while waiting:
        column, row = waiting.pop()
        near = {(column + x, row + y) for x in range(-2, 3) for y in range(-2, 3)} & lattice.whole
        touching = {(column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)} & lattice.partial
        waiting += (near | touching) - found
        found |= near | touching
    return found


def _span_of(places: set[Place]) -> Span:
    columns, rows = zip(*places, strict=True)
    return min(columns), min(rows), max(columns) - min(columns) + 1, max(rows) - min(rows) + 1


def _count(places: set[Place] | frozenset[Place], span: Span) -> int:
    left, top, right, bottom = span[0], span[1], span[0] + span[2], span[1] + span[3]
    return sum(left <= column < right and top <= row < bottom for column, row in places)


def _is_square(span: Span) -> bool:
    return span[2] == span[3] >= MIN_SIZE


def _without_strays(lattice: Lattice, places: set[Place], span: Span) -> Span:
    """Shed the logos and buttons that happen to line up with the board, if that leaves a square."""
    column, row, columns, rows = span
    size = min(columns, rows)
    if size < MIN_SIZE or columns == rows:
        return span
    squares = [(column + x, row + y, size, size) for x in range(columns - size + 1) for y in range(rows - size + 1)]
    best = max(squares, key=lambda square: _count(lattice.whole, square) + _count(places, square))
    beside = (
        best[0] - (columns > rows),
        best[1] - (rows > columns),
        size + 2 * (columns > rows),
        size + 2 * (rows > columns),
    )
    whole_row_beside = _count(lattice.whole, beside) - _count(lattice.whole, best) > STRAY_SHARE * size
    return span if whole_row_beside else best


def _framed_spans(lattice: Lattice, shapes: Floats, picture: Floats) -> set[Span]:
    """The spans of slots that some outline, or the picture itself, encloses snugly."""
    frames = np.vstack([shapes, [*picture / 2, *picture]])
    frames = frames[(frames[:, 2:] > (MIN_SIZE - 0.5) * lattice.pitch).all(axis=1)]
    low, high = ((frames[:, :2] + sign * frames[:, 2:] / 2 - lattice.origin) / lattice.pitch + 0.5 for sign in (-1, 1))
    first, end = np.ceil(low + MIN_MARGIN), np.floor(high - MIN_MARGIN)
    before, after = first - low, high - end
    snug = ((np.maximum(before, after) < MAX_MARGIN) & (np.abs(before - after) < MAX_MARGIN_SKEW)).all(axis=1)
    spans = np.hstack([first, end - first])[snug].astype(int).tolist()
    return {(column, row, columns, rows) for column, row, columns, rows in spans}


def _candidate(lattice: Lattice, span: Span, framed: bool, picture: Floats) -> Candidate:
    column, row, columns, rows = span
    left, top = (lattice.origin + (np.array([column, row]) - 0.5) * lattice.pitch).tolist()
    pitch_x, pitch_y = lattice.pitch.tolist()
    grid = Slots(left, top, pitch_x, pitch_y, rows, columns, float((lattice.tile / lattice.pitch).min()))
    outlined = frozenset((y - row, x - column) for x, y in lattice.whole | lattice.partial) & frozenset(grid.places)
    room = {
        "top row": top / pitch_y,
        "bottom row": (float(picture[1]) - top) / pitch_y - rows,
        "left column": left / pitch_x,
        "right column": (float(picture[0]) - left) / pitch_x - columns,
    }
    fills_width = max(room["left column"], room["right column"]) < MIN_VISIBLE
    doubt = "a tile was caught sliding between cells" if _count(lattice.adrift, span) else None
    lost = _side_cut_off(grid, room)
    flaw = f"the {lost} is cut off" if lost else _misshapen(grid)
    return Candidate(grid, outlined, framed or (fills_width and rows == columns), bool(lost), flaw, doubt)


def _side_cut_off(grid: Slots, room: dict[str, float]) -> str | None:
    """`room` is the number of slots between each side of the grid and the picture's edge."""
    if room[side := min(room, key=room.__getitem__)] < MIN_VISIBLE - 1:
        return side
    if grid.rows == grid.columns:
        return None
    side = min((name for name in room if ("row" in name) == (grid.rows < grid.columns)), key=room.__getitem__)
    is_centred = abs(room["left column"] - room["right column"]) < MAX_MARGIN_SKEW
    return side if room[side] < 1 and not ("column" in side and is_centred) else None


def _misshapen(grid: Slots) -> str | None:
    if grid.rows != grid.columns:
        return f"the grid is {grid.columns} wide and {grid.rows} high, so part of the board may be hidden"
    if grid.rows > MAX_SIZE:
        return f"the grid is {grid.rows}×{grid.columns}, and boards go up to {MAX_SIZE}×{MAX_SIZE}"
    return None
