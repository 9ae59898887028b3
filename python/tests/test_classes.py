"""is_solution, orbit and canonical, on one solution and on arrays."""

import itertools

import fastqueens as q
import numpy as np
import pytest


def images(rows):
    grid = np.eye(len(rows), dtype=int)[rows]
    turns = [np.rot90(side, turn) for side in (grid, grid.T) for turn in range(4)]
    return {tuple(image.argmax(axis=1).tolist()) for image in turns}


@pytest.mark.parametrize("n", [1, 3, 4, 5, 6, 8])
def test_classes_are_those_of_turning_the_grid(n):
    solutions = q.solutions(n)
    classes = [images(rows) for rows in solutions]
    assert q.orbit(solutions).tolist() == [len(members) for members in classes]
    assert q.canonical(solutions).tolist() == [list(min(members)) for members in classes]
    assert q.canonical(solutions).shape == solutions.shape
    assert q.canonical(solutions).dtype == q.orbit(solutions).dtype == np.int16
    for rows, members in zip(solutions, classes):
        assert q.orbit(rows) == len(members)
        assert q.canonical(rows) == q.Board(min(members))


def test_an_array_of_several_parts():
    solutions = q.solutions(14)[::3]
    assert q.is_solution(solutions).all()
    solutions[-2, 0] = -1
    assert np.flatnonzero(~q.is_solution(solutions)).tolist() == [len(solutions) - 2]
    with pytest.raises(ValueError, match=f"row {len(solutions) - 2} is no solution"):
        q.orbit(solutions)


def test_every_form_of_an_array_gives_the_answers_of_its_rows():
    rows = list(itertools.permutations(range(5)))
    expected = [q.is_solution(one, block=["a1"]) for one in rows]
    assert sum(expected) == 8
    for form in [rows, np.array(rows, "uint8"), np.asfortranarray(rows), np.array(rows, ">i4")]:
        assert q.is_solution(form, block=["a1"]).tolist() == expected
    assert q.orbit([q.solve(4), q.solve(4)]).tolist() == [2, 2]


@pytest.mark.parametrize("function", [q.orbit, q.canonical])
def test_what_is_no_solution_has_no_class(function):
    with pytest.raises(ValueError, match="a1 and b2 attack"):
        function([0, 1, 2, 3])
    with pytest.raises(ValueError, match="row 1 is no solution"):
        function([[1, 3, 0, 2], [1, 3, 0, 4]])


def test_rows_from_one_give_the_answers_of_rows_from_zero():
    solutions = q.solutions(8)
    assert q.is_solution(solutions + 1, base=1).all()
    assert q.is_solution(solutions + 1, base=1, place=["b4"]).sum() == 8
    assert not q.is_solution(solutions, base=1).any()
    assert q.orbit(solutions + 1, base=1).tolist() == q.orbit(solutions).tolist()
    assert q.canonical(solutions + 1, base=1).tolist() == (q.canonical(solutions) + 1).tolist()
    assert q.is_solution([3, 1, 4, 2], base=1) and q.orbit([3, 1, 4, 2], base=1) == 2
    assert q.canonical([3, 1, 4, 2], base=1) == [2, 4, 1, 3]
    assert q.Board([3, 1, 4, 2], base=1) == q.Board([2, 0, 3, 1])
    with pytest.raises(ValueError, match="from 1 to 4"):
        q.Board([2, 0, 3, 1], base=1)
    with pytest.raises(ValueError, match="base must be from 0 to 1"):
        q.orbit([3, 1, 4, 2], base=2)


@pytest.mark.parametrize("function", [q.is_solution, q.orbit, q.canonical, q.Board])
def test_a_solution_from_one_asks_for_its_base(function):
    with pytest.raises(ValueError, match="base=1"):
        function([2, 4, 1, 3])


@pytest.mark.parametrize("function", [q.is_solution, q.orbit, q.canonical])
def test_an_array_of_solutions_from_one_asks_for_its_base(function):
    with pytest.raises(ValueError, match="base=1"):
        function(q.solutions(8) + 1)


def test_other_rows_off_the_board_are_just_wrong():
    assert q.is_solution([[2, 4, 1, 3], [1, 2, 3, 4]]).tolist() == [False, False]
    assert not q.is_solution([2, 4, 1, 3], base=0)
    assert not q.is_solution(q.solutions(8) + 1, base=0).any()
