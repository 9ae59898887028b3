//! The functions that judge solutions, one at a time or an array of them.

use crate::arguments::{self, Base, Squares, invalid};
use crate::board::Board;
use crate::candidates::Candidates;
use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

/// Whether `rows`, the row of each column's queen from 0, is a solution.
///
/// With `place` or `block` it must also solve that puzzle. A row that is off the board gives False.
/// For an array with a candidate in each row, it gives an array of bools.
///
/// With `base=1` the rows count from 1, as in the CSV of `queens list`. Without `base`, candidates
/// that are all solutions from 1 raise ValueError.
///
/// >>> is_solution([1, 3, 0, 2]), is_solution([[1, 3, 0, 2], [0, 1, 2, 3]]).tolist()
/// (True, [True, False])
#[pyfunction]
#[pyo3(signature = (rows, *, base=None, place=None, block=None))]
pub fn is_solution(
    py: Python,
    rows: Candidates,
    base: Option<Base>,
    place: Option<Squares>,
    block: Option<Squares>,
) -> PyResult<Py<PyAny>> {
    let problem = arguments::problem(rows.size(), place, block)?;
    match rows.counting_from(base)? {
        Candidates::One(rows) => Board::judge(rows, problem).is_ok().into_py_any(py),
        Candidates::Many(table) => {
            let mut verdicts = Vec::new();
            table.visit(|rows| {
                verdicts.push(Board::judge(rows, problem.clone()).is_ok());
                Ok(())
            })?;
            verdicts.into_pyarray(py).into_py_any(py)
        }
    }
}

/// The size of a solution's class: how many different boards it turns or reflects into.
///
/// That is 8, 4 or 2, or 1 if n is 1. For an array of solutions it gives an int16 array. It raises
/// ValueError for what is no solution. `base` is as in `is_solution`.
///
/// >>> orbit([1, 3, 0, 2]), int(orbit(solutions(8, fundamental=True)).sum())
/// (2, 92)
#[pyfunction]
#[pyo3(signature = (rows, *, base=None))]
pub fn orbit(py: Python, rows: Candidates, base: Option<Base>) -> PyResult<Py<PyAny>> {
    let problem = arguments::problem(rows.size(), None, None)?;
    match rows.counting_from(base)? {
        Candidates::One(rows) => {
            Board::judge(rows, problem).map_err(invalid)?.solution.orbit().into_py_any(py)
        }
        Candidates::Many(table) => {
            let mut orbits = Vec::new();
            table.visit(|rows| {
                orbits.push(i16::from(Board::judge(rows, problem.clone())?.solution.orbit()));
                Ok(())
            })?;
            orbits.into_pyarray(py).into_py_any(py)
        }
    }
}

/// The smallest member of a solution's class, as a Board: the one that `fundamental` keeps.
///
/// For an array of solutions it gives an array. It raises ValueError for what is no solution.
/// With `base=1` it answers from 1 too, and so gives a list in place of a Board.
///
/// >>> canonical([2, 0, 3, 1]), canonical(solutions(4)).tolist()
/// (Board([1, 3, 0, 2]), [[1, 3, 0, 2], [1, 3, 0, 2]])
#[pyfunction]
#[pyo3(signature = (rows, *, base=None))]
pub fn canonical(py: Python, rows: Candidates, base: Option<Base>) -> PyResult<Py<PyAny>> {
    let problem = arguments::problem(rows.size(), None, None)?;
    let size = problem.size();
    let Base(lowest) = base.unwrap_or(Base(0));
    let smallest =
        |rows| Board::judge(rows, problem.clone()).map(|board| board.solution.smallest_image());
    match rows.counting_from(base)? {
        Candidates::One(rows) => {
            let solution = smallest(rows).map_err(invalid)?;
            if lowest == 0 {
                return Board { solution, problem }.into_py_any(py);
            }
            solution.rows().iter().map(|row| row + lowest).collect::<Vec<_>>().into_py_any(py)
        }
        Candidates::Many(table) => {
            let mut values = Vec::new();
            table.visit(|rows| {
                values.extend(smallest(rows)?.rows().iter().map(|&row| (row + lowest) as i32));
                Ok(())
            })?;
            let shape = [values.len() / size, size];
            let array = values.into_pyarray(py).reshape(shape)?;
            array.call_method1("astype", (Board::dtype(size),))?.into_py_any(py)
        }
    }
}
