"""Board, as a value and as a picture."""

import pickle
from collections.abc import Sequence
from xml.etree import ElementTree

import fastqueens as q
import numpy as np
import pytest


def test_a_board_is_its_rows():
    board = q.solve(4)
    assert board.rows == list(board) == [1, 3, 0, 2]
    assert q.is_solution(board)
    assert board == q.Board([1, 3, 0, 2]) == q.solve(4, place=["b4"])
    assert board != q.Board([2, 0, 3, 1])
    assert board != "a2 b4 c1 d3"
    assert len({board, q.solve(4, block=["a1"]), q.Board([2, 0, 3, 1])}) == 2


@pytest.mark.parametrize(
    ("rows", "puzzle", "message"),
    [
        ([0, 1], {}, "a1 and b2 attack"),
        ([2, 4, 1, 3], {"base": 0}, "from 0 to 3"),
        ([1, 3, 0, -2], {}, "from 0 to 3"),
        ([1, 3, 0, 2], {"place": ["a3"]}, "attack"),
        ([1, 3, 0, 2], {"block": ["b4"]}, "blocked"),
    ],
)
def test_only_a_solution_is_a_board(rows, puzzle, message):
    with pytest.raises(ValueError, match=message):
        q.Board(rows, **puzzle)


def test_text():
    board = q.solve(4, block=["a1"])
    assert repr(board) == "Board([1, 3, 0, 2])"
    assert str(board) == "4 . Q . .\n3 . . . Q\n2 Q . . .\n1 x . Q .\n  a b c d"


def test_a_notebook_gets_a_picture_that_marks_the_puzzle():
    picture = q.solve(4)._repr_svg_()
    assert ElementTree.fromstring(picture).tag == "{http://www.w3.org/2000/svg}svg"
    assert q.solve(4, place=["b4"])._repr_svg_() != picture


def test_a_board_that_is_too_large_to_draw():
    board = q.solve(5000)
    assert board._repr_svg_() is None
    assert repr(board) == "<Board of 5000 queens>"
    assert str(board).startswith(f"a{board.rows[0] + 1} b")


def test_pickling_keeps_the_puzzle():
    board = q.solve(8, place=["b4"], block=["a1"])
    copy = pickle.loads(pickle.dumps(board))
    assert copy == board
    assert copy._repr_svg_() == board._repr_svg_()


def test_a_board_is_a_sequence():
    board = q.solve(4)
    assert isinstance(board, Sequence)
    assert (len(board), board[0], board[-1], board[np.int64(1)], board[1:3]) == (4, 1, 2, 3, [3, 0])
    assert list(reversed(board)) == [2, 0, 3, 1]
    assert 3 in board and 4 not in board
    assert (board.index(0), board.count(0), board.count(4)) == (2, 1, 0)
    for index in [4, -5]:
        with pytest.raises(IndexError):
            board[index]


@pytest.mark.parametrize(("n", "dtype"), [(181, "int16"), (182, "int32"), (46_341, "int64")])
def test_a_board_converts_to_an_array_in_which_products_fit(n, dtype):
    board = q.solve(n)
    array = np.asarray(board)
    assert array.tolist() == board.rows and array.dtype == dtype
    assert (array * array).max() == (n - 1) ** 2
    assert np.asarray(board, dtype=float).dtype == float


def test_a_boards_own_squares_and_numbers_serve_as_a_puzzle():
    board = q.solve(8)
    assert q.solve(4).squares == ["a2", "b4", "c1", "d3"]
    for place in [board.squares, enumerate(board), np.column_stack([range(8), board])]:
        assert q.solutions(8, place=place).tolist() == [board.rows]
    assert q.count(8, block=[(1, 3), "d5"]) == q.count(8, block=["b4", "d5"]) == 78
