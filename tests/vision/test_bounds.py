"""Where a board ends, on geometry that drawn pictures give only by chance."""

import numpy as np
import pytest

from score2048._record.observation import Cell
from score2048._vision.locate.extent import candidates
from score2048._vision.locate.lattice import Lattice
from score2048._vision.trust.bounds import doubt_of

PICTURE = np.zeros((600, 600, 3), np.uint8)
NINE = {(column, row) for column in range(3) for row in range(3)}
AROUND_3X3, AROUND_4X4 = (250, 250, 160, 160), (275, 275, 210, 210)  # centre and size


def doubt(outlines, frames):
    """The doubt about a 3×3 whose first cell is empty."""
    origin, pitch, tile = (np.full(2, length, np.float32) for length in (200, 50, 44))
    lattice = Lattice(origin, pitch, tile, frozenset(outlines), frozenset(), frozenset())
    first = next(candidates(lattice, np.float32(frames).reshape(-1, 4), np.float32([600, 600])))
    cells = tuple(Cell(*place, 2 * any(place), 1, (), first.grid.slot(*place), False) for place in first.grid.places)
    assert len(cells) == 9
    return doubt_of(PICTURE, first, cells)


@pytest.mark.parametrize(("outlines", "frames"), [(NINE, []), (NINE - {(1, 1)}, [AROUND_3X3])])
def test_a_frame_or_nine_outlines_make_a_3x3(outlines, frames):
    assert doubt(outlines, frames) is None


@pytest.mark.parametrize("frames", [[], [AROUND_3X3, AROUND_4X4]])
def test_a_cluster_of_tiles_may_be_part_of_a_4x4(frames):
    assert "may be larger" in doubt(NINE - {(1, 1)}, frames)
