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
