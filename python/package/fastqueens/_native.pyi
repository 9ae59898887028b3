"""The compiled part of `fastqueens`."""

from collections.abc import Iterable, Iterator
from typing import Any, SupportsIndex, final

import numpy as np
from numpy.typing import DTypeLike, NDArray

__all__ = [
    "Batches",
    "Board",
    "__version__",
    "batches",
    "by_square",
    "count",
    "is_solution",
    "sample",
    "solutions",
    "solve",
]

__version__: str

@final
class Board:
    """A solution: n queens of which none attacks another. A notebook draws it."""

    def __new__(
        cls,
        rows: Iterable[SupportsIndex],
        *,
        place: Iterable[str] | None = None,
        block: Iterable[str] | None = None,
    ) -> Board: ...
    @property
    def rows(self) -> list[int]:
        """The row of the queen in each column, from 0 at the bottom."""

    def __iter__(self) -> Iterator[int]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __getnewargs_ex__(self) -> tuple[tuple[list[int]], dict[str, list[str]]]: ...
    def _repr_svg_(self) -> str | None: ...

@final
class Batches:
    """An iterator of arrays of solutions, from `batches`."""

    def __iter__(self) -> Batches: ...
    def __next__(self) -> NDArray[np.integer[Any]]: ...

def count(
    n: SupportsIndex,
    *,
    fundamental: bool = False,
    place: Iterable[str] | None = None,
    block: Iterable[str] | None = None,
    threads: SupportsIndex | None = None,
) -> int:
    """The number of solutions. `place` and `block` are lists of squares, such as ["b4"]."""

def solutions(
    n: SupportsIndex,
    *,
    fundamental: bool = False,
    skip: SupportsIndex = 0,
    limit: SupportsIndex | None = None,
    place: Iterable[str] | None = None,
    block: Iterable[str] | None = None,
    dtype: DTypeLike | None = None,
    threads: SupportsIndex | None = None,
) -> NDArray[np.integer[Any]]:
    """The solutions in ascending order, as int16 rows. MemoryError if they would not fit."""

def batches(
    n: SupportsIndex,
    size: SupportsIndex = 1_000_000,
    *,
    fundamental: bool = False,
    skip: SupportsIndex = 0,
    limit: SupportsIndex | None = None,
    place: Iterable[str] | None = None,
    block: Iterable[str] | None = None,
    dtype: DTypeLike | None = None,
    threads: SupportsIndex | None = None,
) -> Batches:
    """The rows of `solutions`, as an iterator of arrays of `size` rows."""

def sample(
    n: SupportsIndex,
    k: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    fundamental: bool = False,
    place: Iterable[str] | None = None,
    block: Iterable[str] | None = None,
    dtype: DTypeLike | None = None,
    threads: SupportsIndex | None = None,
) -> NDArray[np.integer[Any]]:
    """k different rows of `solutions`, drawn at random, in ascending order."""

def by_square(
    n: SupportsIndex,
    *,
    place: Iterable[str] | None = None,
    block: Iterable[str] | None = None,
    threads: SupportsIndex | None = None,
) -> NDArray[np.int64]:
    """How many solutions have a queen on each square, indexed [column][row]."""

def solve(
    n: SupportsIndex,
    *,
    place: Iterable[str] | None = None,
    block: Iterable[str] | None = None,
    threads: SupportsIndex | None = None,
) -> Board | None:
    """One solution, or None if there is none."""

def is_solution(
    rows: Iterable[SupportsIndex],
    *,
    place: Iterable[str] | None = None,
    block: Iterable[str] | None = None,
) -> bool:
    """Whether `rows`, the row of each column's queen from 0, is a solution."""
