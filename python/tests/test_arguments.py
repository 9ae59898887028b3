"""What the functions take, and how they refuse the rest."""

import functools

import fastqueens as q
import numpy as np
import pytest

LISTS = [q.solutions, q.batches]
SEARCHES = [q.count, *LISTS, functools.partial(q.sample, k=1), q.by_square]
ALL = [*SEARCHES, q.solve]
OUT_OF_RANGE = [-1, np.int8(-1), -(2**200), 2**128, pytest.param(10**5000, id="vast")]


@pytest.mark.parametrize("function", ALL)
@pytest.mark.parametrize("number", [0, 1_000_001, 2**64, *OUT_OF_RANGE])
def test_sizes_and_threads_out_of_range(function, number):
    with pytest.raises(ValueError, match="n must be from 1 to"):
        function(number)
    with pytest.raises(ValueError, match="threads must be from 1 to 4096"):
        function(8, threads=number)


@pytest.mark.parametrize("function", SEARCHES)
def test_searches_stop_at_32(function):
    with pytest.raises(ValueError, match="n must be from 1 to 32"):
        function(33)


@pytest.mark.parametrize("number", OUT_OF_RANGE)
@pytest.mark.parametrize(
    ("function", "name"),
    [
        *[(function, name) for function in LISTS for name in ["skip", "limit"]],
        (q.batches, "size"),
        (q.sample, "k"),
        (functools.partial(q.sample, k=1), "seed"),
    ],
)
def test_other_numbers_out_of_range(function, name, number):
    with pytest.raises(ValueError, match=f"{name} must be from"):
        function(8, **{name: number})


def test_a_batch_is_not_empty():
    with pytest.raises(ValueError, match="size must be from 1"):
        q.batches(8, size=0)


@pytest.mark.parametrize(
    ("puzzle", "message"),
    [
        ({"place": "b4"}, "a list of squares"),
        ({"block": ""}, "a list of squares"),
        ({"place": ["4b"]}, "not a square"),
        ({"place": (1, 3)}, "not a square"),
        ({"place": [(1, 3, 0)]}, "not a square"),
        ({"place": [(-1, 3)]}, "not a square"),
        ({"place": [(1.0, 3)]}, "not a square"),
        ({"place": [{1, 3}]}, "not a square"),
        ({"place": [b"b4"]}, "not a square"),
        ({"block": [(4, 0)]}, "off the board"),
        ({"place": ["\ud800"]}, "surrogates"),
        ({"block": ["e1"]}, "off the board"),
        ({"place": ["a1", "c3"]}, "attack each other"),
        ({"place": ["a2"], "block": ["a2"]}, "blocked square"),
    ],
)
def test_bad_puzzles(puzzle, message):
    for function in ALL:
        with pytest.raises(ValueError, match=message):
            function(4, **puzzle)
    for function in [q.is_solution, q.Board]:
        with pytest.raises(ValueError, match=message):
            function([1, 3, 0, 2], **puzzle)


def test_limits_of_puzzles_and_boards():
    with pytest.raises(ValueError, match="1 to 64"):
        q.solve(65, place=["a1"])
    for rows in [[], range(10**15)]:
        with pytest.raises(ValueError, match="number of rows"):
            q.is_solution(rows)


@pytest.mark.parametrize("n", [8.0, "8", None])
def test_a_size_of_the_wrong_type(n):
    with pytest.raises(TypeError):
        q.count(n)


@pytest.mark.parametrize(
    "rows", [4, "1302", [0.0], {0}, frozenset([0]), {0: 0}, np.eye(4), np.zeros((2, 2, 2), int)]
)
def test_rows_of_the_wrong_type(rows):
    with pytest.raises(TypeError):
        q.is_solution(rows)


@pytest.mark.parametrize("integer", [np.uint8, np.int32, np.int64, np.uint64])
def test_numpy_values_serve_as_pythons_do(integer):
    n, two = integer(8), integer(2)
    assert q.count(n, threads=two, fundamental=np.True_) == 12
    assert q.count(n, place=np.array(["b4", "d5"])) == 2
    assert np.array_equal(next(q.batches(n, two, skip=two, limit=n)), q.solutions(8)[2:4])
    assert np.array_equal(q.sample(n, two, seed=two), q.sample(8, 2, seed=2))
    rows = q.solutions(8).astype(integer)[5]
    assert q.is_solution(rows) and q.is_solution(rows[::-1])
    assert q.Board(rows).rows == rows.tolist()


def test_anything_with_an_index_serves_as_an_integer():
    class Index:
        def __init__(self, value):
            self.value = value

        def __index__(self):
            return self.value

    assert q.count(Index(8), threads=Index(1)) == 92
    assert len(q.solutions(Index(8), skip=Index(90), limit=Index(2**64 - 1))) == 2
    assert q.is_solution(map(Index, [1, 3, 0, 2]))


ARRAYS = [
    q.solutions,
    functools.partial(q.sample, k=10**6),
    lambda n, **keywords: np.concatenate(list(q.batches(n, 1000, **keywords))),
]


@pytest.mark.parametrize("function", ARRAYS)
def test_arithmetic_on_solutions_does_not_wrap_around(function):
    rows = function(12)
    assert rows.dtype == np.int16
    assert round(np.abs(np.diff(rows)).mean(), 2) == 4.92
    assert (rows[:, 0] - rows[:, 1]).min() == -11


@pytest.mark.parametrize("function", ARRAYS)
@pytest.mark.parametrize("dtype", ["int8", np.uint8, "uint16", np.int32, "u4", int, np.uint64])
def test_dtype_picks_another_integer_type(function, dtype):
    rows = function(10, dtype=dtype)
    assert rows.dtype == np.dtype(dtype)
    assert np.array_equal(rows, q.solutions(10))


@pytest.mark.parametrize("dtype", [float, bool, object, np.dtype("int32").newbyteorder()])
def test_other_dtypes_are_refused(dtype):
    with pytest.raises(ValueError, match="dtype must be"):
        q.solutions(4, dtype=dtype)
