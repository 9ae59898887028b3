"""Each function against brute force, and against the command."""

import functools
import itertools
import json
import os
import subprocess

import fastqueens as q
import numpy as np
import pytest

PROBLEMS = [
    *[(n, {}) for n in range(1, 9)],
    (8, {"place": ["b4"]}),
    (8, {"block": ["a1", "c5", "h2"]}),
    (7, {"place": ["a2"], "block": ["b4"]}),
    (4, {"place": ["a1"]}),
]
each_problem = pytest.mark.parametrize(("n", "puzzle"), PROBLEMS)


@functools.cache
def all_solutions(n):
    return [
        list(rows)
        for rows in itertools.permutations(range(n))
        if len({row + column for column, row in enumerate(rows)}) == n
        and len({row - column for column, row in enumerate(rows)}) == n
    ]


def brute_force(n, place=(), block=()):
    def fits(rows):
        queens = {f"{'abcdefgh'[column]}{row + 1}" for column, row in enumerate(rows)}
        return queens.issuperset(place) and queens.isdisjoint(block)

    return list(filter(fits, all_solutions(n)))


def images(rows):
    grid = np.eye(len(rows))[rows]
    return [np.rot90(side, k).argmax(1).tolist() for side in [grid, grid.T] for k in range(4)]


def classes(solutions):
    return [it for it in solutions if it == min(filter(solutions.__contains__, images(it)))]


@each_problem
@pytest.mark.parametrize("fundamental", [False, True])
def test_counts_and_lists(n, puzzle, fundamental):
    expected = brute_force(n, **puzzle)
    if fundamental:
        expected = classes(expected)
    options = {"fundamental": fundamental, **puzzle}
    assert q.count(n, **options) == len(expected)
    found = q.solutions(n, **options)
    assert (found.dtype, found.shape) == (np.int16, (len(expected), n))
    assert found.tolist() == expected
    assert q.sample(n, 10**30, **options).tolist() == expected

    drawn = q.sample(n, 3, **options).tolist()
    assert len(drawn) == min(3, len(expected))
    assert drawn == [rows for rows in expected if rows in drawn]

    for skip, limit in [(0, None), (0, 0), (1, 6), (3, None), (5, 1000), (1000, 1)]:
        part = expected[skip:][:limit]
        assert q.solutions(n, skip=skip, limit=limit, **options).tolist() == part
        for size in [1, 3, 4, 10**18]:
            batches = q.batches(n, size, skip=skip, limit=limit, **options)
            parts = [part[first : first + size] for first in range(0, len(part), size)]
            assert [batch.tolist() for batch in batches] == parts
            assert next(batches, None) is None


@each_problem
def test_by_square_solve_and_is_solution(n, puzzle):
    expected = brute_force(n, **puzzle)
    counts = [
        [sum(it[column] == row for it in expected) for row in range(n)] for column in range(n)
    ]
    assert q.by_square(n, **puzzle).tolist() == counts
    board = q.solve(n, **puzzle)
    assert board.rows in expected if expected else board is None
    permutations = map(list, itertools.permutations(range(n)))
    assert [rows for rows in permutations if q.is_solution(rows, **puzzle)] == expected


@pytest.mark.parametrize("rows", [[2, 4, 1, 3], [1, 3, 0, -2], [1, 3, 0, 2**200], [1, 1], [1]])
def test_rows_that_are_off_the_board_or_repeated_are_no_solution(rows):
    assert q.is_solution(rows, base=0) is False


@pytest.mark.parametrize("threads", [1, 3])
def test_batches_join_up_across_the_tasks_of_a_search(threads):
    whole = q.solutions(14, threads=threads)
    assert len(np.unique(whole.view("V28"))) == len(whole) == q.count(14) == 365_596
    batches = list(q.batches(14, size=9973, skip=5000, threads=threads))
    assert {len(batch) for batch in batches[:-1]} == {9973}
    assert np.array_equal(np.concatenate(batches), whole[5000:])


def test_arrays_are_ordinary():
    rows = q.solutions(8)
    assert rows.flags.c_contiguous and rows.flags.writeable
    assert q.by_square(8).dtype == np.int64
    assert type(q.count(8)) is int


def test_only_a_seed_repeats_a_sample():
    assert np.array_equal(q.sample(12, 9, seed=1, threads=1), q.sample(12, 9, seed=1, threads=3))
    assert not np.array_equal(q.sample(12, 9, seed=1), q.sample(12, 9, seed=2))
    assert not np.array_equal(q.sample(12, 9), q.sample(12, 9))


@pytest.mark.skipif("QUEENS" not in os.environ, reason="QUEENS does not name the command")
@pytest.mark.parametrize(
    ("arguments", "call"),
    [
        ("list 11", lambda: q.solutions(11)),
        ("list 28 --limit 5", lambda: q.solutions(28, limit=5)),
        ("list 13 --skip 70000", lambda: q.solutions(13, skip=70_000)),
        ("list 16 --sample 5 --seed 1", lambda: q.sample(16, 5, seed=1)),
        (f"list 9 --sample 5 --seed {2**64 - 1}", lambda: q.sample(9, 5, seed=2**64 - 1)),
        (
            "list 10 --sample 4 --seed 7 --fundamental --block a1",
            lambda: q.sample(10, 4, seed=7, fundamental=True, block=["a1"]),
        ),
        ("solve 40 --place b4", lambda: np.array([q.solve(40, place=["b4"]).rows])),
    ],
)
def test_the_command_agrees(arguments, call):
    command = [os.environ["QUEENS"], *arguments.split(), "--format=json", "--zero-based"]
    assert call().tolist() == json.loads(subprocess.check_output(command))
