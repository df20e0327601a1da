"""The legal moves, against a simulator that shares no code with them."""

import random

import numpy as np
import pytest

from score2048 import BoardError, Position, moves
from tests import simulator


@pytest.mark.parametrize("size", [3, 4])
def test_the_moves_and_the_end_of_a_whole_game(size):
    game = list(simulator.play(random.Random(0), size=size))
    for position in game:
        slid = {way: simulator.slide(position.board, way)[0] for way in simulator.DIRECTIONS}
        assert moves(position.board) == {way: board for way, board in slid.items() if board != position.board}
        assert Position(0, 1, position.board, None, None).finished == (position is game[-1])


@pytest.mark.parametrize("board", [[[2, 2], [4, 8]], [2, 2, 4, 8], np.array([[2, 2], [4, 8]])])
def test_a_board_may_be_rows_flat_or_an_array(board):
    assert moves(board) == {"left": ((4, 0), (4, 8)), "right": ((0, 4), (4, 8))}


@pytest.mark.parametrize("board", [None, [], [2, 2, 4], [[2, 2], [4]], [[2, 3], [4, 8]], [[2, None], [4, 8]]])
def test_what_is_no_board_is_refused(board):
    with pytest.raises(BoardError):
        moves(board)
