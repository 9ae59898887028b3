"""The compiled part of `fastqueens`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias, final, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

__all__ = [
    "Batches",
    "Board",
    "__version__",
    "batches",
    "by_square",
    "canonical",
    "count",
    "is_solution",
    "orbit",
    "sample",
    "solutions",
    "solve",
]

__version__: str

_Squares: TypeAlias = Iterable[str | Iterable[SupportsIndex]]
_Integers: TypeAlias = NDArray[np.integer[Any]]

@final
class Board:
    """A solution: n queens of which none attacks another. A notebook draws it."""

    def __new__(
        cls,
        rows: Iterable[SupportsIndex],
        *,
        base: SupportsIndex | None = None,
        place: _Squares | None = None,
        block: _Squares | None = None,
    ) -> Board: ...
    @property
    def rows(self) -> list[int]:
        """The row of the queen in each column, from 0 at the bottom."""

    @property
    def squares(self) -> list[str]:
        """The names of the queens' squares, from left to right."""

    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: SupportsIndex, /) -> int: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[int]: ...
    def __iter__(self) -> Iterator[int]: ...
    def index(self, row: int, /) -> int: ...
    def count(self, row: int, /) -> int: ...
    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> _Integers: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __getnewargs_ex__(self) -> tuple[tuple[list[int]], dict[str, list[str]]]: ...
    def _repr_svg_(self) -> str | None: ...

@final
class Batches:
    """An iterator of arrays of solutions, from `batches`."""

    def __iter__(self) -> Batches: ...
    def __next__(self) -> _Integers: ...

def count(
    n: SupportsIndex,
    *,
    fundamental: bool = False,
    place: _Squares | None = None,
    block: _Squares | None = None,
    threads: SupportsIndex | None = None,
) -> int:
    """The number of solutions. `place` and `block` are lists of squares, such as ["b4"]."""

def solutions(
    n: SupportsIndex,
    *,
    fundamental: bool = False,
    skip: SupportsIndex = 0,
    limit: SupportsIndex | None = None,
    place: _Squares | None = None,
    block: _Squares | None = None,
    dtype: DTypeLike | None = None,
    threads: SupportsIndex | None = None,
) -> _Integers:
    """The solutions in ascending order, as int16 rows. MemoryError if they would not fit."""

def batches(
    n: SupportsIndex,
    size: SupportsIndex = 1_000_000,
    *,
    fundamental: bool = False,
    skip: SupportsIndex = 0,
    limit: SupportsIndex | None = None,
    place: _Squares | None = None,
    block: _Squares | None = None,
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
    place: _Squares | None = None,
    block: _Squares | None = None,
    dtype: DTypeLike | None = None,
    threads: SupportsIndex | None = None,
) -> _Integers:
    """k different rows of `solutions`, drawn at random, in ascending order."""

def by_square(
    n: SupportsIndex,
    *,
    place: _Squares | None = None,
    block: _Squares | None = None,
    threads: SupportsIndex | None = None,
) -> NDArray[np.int64]:
    """How many solutions have a queen on each square, indexed [column][row]."""

def solve(
    n: SupportsIndex,
    *,
    place: _Squares | None = None,
    block: _Squares | None = None,
    threads: SupportsIndex | None = None,
) -> Board | None:
    """One solution, or None if there is none."""

# The type of an array does not tell one solution from many.
@overload
def is_solution(
    rows: Board | Sequence[int],
    *,
    base: SupportsIndex | None = None,
    place: _Squares | None = None,
    block: _Squares | None = None,
) -> bool:
    """Whether `rows`, the row of each column's queen from 0 or from `base`, is a solution."""

@overload
def is_solution(
    rows: Iterable[Any],
    *,
    base: SupportsIndex | None = None,
    place: _Squares | None = None,
    block: _Squares | None = None,
) -> Any:
    """For an array with a candidate in each row, an array of bools."""

@overload
def orbit(rows: Board | Sequence[int], *, base: SupportsIndex | None = None) -> int:
    """The size of a solution's class."""

@overload
def orbit(rows: Iterable[Any], *, base: SupportsIndex | None = None) -> Any:
    """For an array of solutions, an array of sizes."""

@overload
def canonical(rows: Board | Sequence[int], *, base: Literal[0] | None = None) -> Board:
    """The smallest member of a solution's class."""

@overload
def canonical(rows: Sequence[int], *, base: Literal[1]) -> list[int]:
    """The same from 1, which a Board never counts from."""

@overload
def canonical(rows: Iterable[Any], *, base: SupportsIndex | None = None) -> Any:
    """For an array of solutions, an array of those."""
