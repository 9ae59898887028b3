//! The Python module `fastqueens`. The doc comments of its items are their docstrings, and
//! `_native.pyi` has their types.

// Each keyword of a Python function is an argument here.
#![expect(clippy::too_many_arguments)]

mod arguments;
mod arrays;
mod batches;
mod board;
mod candidates;
mod classes;
mod room;
mod values;
mod workers;

use arguments::{Integer, Squares};
use arrays::Solutions;
use batches::Batches;
use board::Board;
use classes::{canonical, is_solution, orbit};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2};
use pyo3::prelude::*;
use queens::List;
use values::IntegerType;
use workers::Workers;

/// The compiled part of `fastqueens`.
#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        Batches, Board, by_square, canonical, count, is_solution, orbit, sample, solutions, solve,
        start_batches,
    };
    use pyo3::prelude::*;

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        // The first array loads NumPy, and panics if that fails or is interrupted. So it is made now.
        module.py().import("numpy")?;
        numpy::PyArray1::<u8>::from_vec(module.py(), Vec::new());
        let sequence = module.py().import("collections.abc")?.getattr("Sequence")?;
        sequence.call_method1("register", (module.py().get_type::<Board>(),))?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}

/// The number of solutions of the n × n board, for n from 1 to 32.
///
/// `place` fixes queens and `block` forbids squares, each as a list such as ["b4", "d5"], or of
/// (column, row) pairs from 0. With `fundamental`, solutions that turn or reflect into each other
/// count as one.
///
/// >>> count(8), count(8, fundamental=True), count(8, place=["b4"])
/// (92, 12, 8)
#[pyfunction]
#[pyo3(signature = (n, *, fundamental=false, place=None, block=None, threads=None))]
fn count(
    py: Python,
    n: Integer,
    fundamental: bool,
    place: Option<Squares>,
    block: Option<Squares>,
    threads: Option<Integer>,
) -> PyResult<u128> {
    let problem = arguments::searchable(n, place, block)?;
    Workers::start(threads)?.run(py, move |options| {
        if fundamental { problem.classes_with(options) } else { problem.count_with(options) }
    })
}

/// The solutions in ascending order, as an int16 array with a row for each.
///
/// `skip` leaves out so many at the start, and `limit` stops after so many. `dtype` picks another
/// integer type, such as uint8, in which differences wrap around. The other arguments are those of
/// `count`. If the array would not fit in memory, it raises MemoryError before the search; `batches`
/// gives such a list in parts.
///
/// >>> solutions(4).tolist()
/// [[1, 3, 0, 2], [2, 0, 3, 1]]
#[pyfunction]
#[pyo3(
    signature = (
        n, *, fundamental=false, skip=Integer::new(0), limit=None, place=None, block=None,
        dtype=None, threads=None
    ),
    text_signature = "(n, *, fundamental=False, skip=0, limit=None, place=None, block=None, \
                      dtype=None, threads=None)"
)]
fn solutions(
    py: Python,
    n: Integer,
    fundamental: bool,
    skip: Integer,
    limit: Option<Integer>,
    place: Option<Squares>,
    block: Option<Squares>,
    dtype: Option<IntegerType>,
    threads: Option<Integer>,
) -> PyResult<Solutions> {
    let problem = arguments::searchable(n, place, block)?;
    let list = arguments::slice(fundamental, skip, limit)?;
    let remedy = "take them in parts with batches(), or take fewer with limit=";
    arrays::whole(py, &Workers::start(threads)?, list, problem, dtype.unwrap_or_default(), remedy)
}

/// The rows of `solutions`, as an iterator of arrays of `size` rows. The last may be shorter.
///
/// The search keeps only a little ahead of the iterator, and ends when that is dropped. Up to n = 17
/// it holds the classes that it has found, in up to 400 MB if so much is free.
///
/// >>> [len(batch) for batch in batches(8, size=40)]
/// [40, 40, 12]
#[pyfunction(name = "batches")]
#[pyo3(
    signature = (
        n, size=Integer::new(1_000_000), *, fundamental=false, skip=Integer::new(0), limit=None,
        place=None, block=None, dtype=None, threads=None
    ),
    text_signature = "(n, size=1000000, *, fundamental=False, skip=0, limit=None, place=None, \
                      block=None, dtype=None, threads=None)"
)]
fn start_batches(
    py: Python,
    n: Integer,
    size: Integer,
    fundamental: bool,
    skip: Integer,
    limit: Option<Integer>,
    place: Option<Squares>,
    block: Option<Squares>,
    dtype: Option<IntegerType>,
    threads: Option<Integer>,
) -> PyResult<Batches> {
    let problem = arguments::searchable(n, place, block)?;
    let list = arguments::slice(fundamental, skip, limit)?;
    Batches::new(
        py,
        list,
        problem,
        size.within("size", 1..=u64::MAX)?,
        dtype.unwrap_or_default(),
        threads,
    )
}

/// k different rows of `solutions`, drawn at random, in ascending order; all, if there are no more.
///
/// Every set of k is equally likely. A `seed` gives the same rows on any machine, and the same as
/// `queens list --sample`. The other arguments are those of `solutions`.
///
/// >>> sample(12, 5, seed=1).shape
/// (5, 12)
#[pyfunction]
#[pyo3(signature = (
    n, k, *, seed=None, fundamental=false, place=None, block=None, dtype=None, threads=None
))]
fn sample(
    py: Python,
    n: Integer,
    k: Integer,
    seed: Option<Integer>,
    fundamental: bool,
    place: Option<Squares>,
    block: Option<Squares>,
    dtype: Option<IntegerType>,
    threads: Option<Integer>,
) -> PyResult<Solutions> {
    let problem = arguments::searchable(n, place, block)?;
    let mut list = List::default();
    list.fundamental = fundamental;
    list.sample = Some(k.within("k", 0..=u128::MAX)?);
    list.seed = match seed {
        Some(seed) => seed.within("seed", 0..=u64::MAX)?,
        // A generator of our own would give every forked child the same seed.
        None => py.import("secrets")?.call_method1("randbits", (u64::BITS,))?.extract()?,
    };
    let remedy = "draw fewer, or go through them all with batches()";
    arrays::whole(py, &Workers::start(threads)?, list, problem, dtype.unwrap_or_default(), remedy)
}

/// How many solutions have a queen on each square, as an int64 array indexed [column][row].
///
/// The arguments are those of `count`.
///
/// >>> by_square(8)[0].tolist()
/// [4, 8, 16, 18, 18, 16, 8, 4]
#[pyfunction]
#[pyo3(signature = (n, *, place=None, block=None, threads=None))]
fn by_square(
    py: Python,
    n: Integer,
    place: Option<Squares>,
    block: Option<Squares>,
    threads: Option<Integer>,
) -> PyResult<Bound<PyArray2<i64>>> {
    let problem = arguments::searchable(n, place, block)?;
    let size = problem.size();
    let counts =
        Workers::start(threads)?.run(py, move |options| problem.count_by_square(options))?;
    // The search visits an eighth of the solutions or more, so it never gets as far as 2⁶³.
    let counts = Array2::from_shape_fn((size, size), |(column, row)| counts[column][row] as i64);
    Ok(counts.into_pyarray(py))
}

/// One solution as a Board, or None if there is none.
///
/// n goes up to 1,000,000, or with `place` or `block` up to 64. Up to n = 24 it is the board that
/// textbook backtrackers find, filling rows from the top. It is the same on every run.
///
/// >>> solve(4), solve(4, place=["a1"])
/// (Board([1, 3, 0, 2]), None)
#[pyfunction]
#[pyo3(signature = (n, *, place=None, block=None, threads=None))]
fn solve(
    py: Python,
    n: Integer,
    place: Option<Squares>,
    block: Option<Squares>,
    threads: Option<Integer>,
) -> PyResult<Option<Board>> {
    let problem = arguments::problem(n, place, block)?;
    Workers::start(threads)?.run(py, move |options| {
        Ok(problem.solve_with(options)?.map(|solution| Board { solution, problem }))
    })
}
