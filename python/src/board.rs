//! One solution, as Python sees it.

use crate::arguments::{self, Base, Integer, Rows, Squares, invalid};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyList, PySlice, PyString};
use queens::format::{Format, Writer};
use queens::{Problem, Solution, Square};
use std::hash::{Hash, Hasher};

/// The `repr` of a larger board leaves out its rows, as NumPy's does for a longer array.
const LARGEST_SPELT_SIZE: usize = 1000;

/// A solution: n queens of which none attacks another.
///
/// `solve` gives one, and `Board(rows)` makes one from a list or from a row of `solutions`. It
/// raises ValueError unless that is a solution, with the queens of `place` and none on `block`.
/// With `base=1` the list counts from 1, as the CSV of `queens list` does. A Board never does.
///
/// A notebook draws it and `print` shows a grid, both with the puzzle's squares marked, up to
/// n = 200. Boards are equal if their rows are. A Board is a sequence of its rows, which
/// `np.asarray` converts.
#[pyclass(frozen, eq, hash, sequence, module = "fastqueens")]
pub struct Board {
    pub solution: Solution,
    pub problem: Problem,
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (rows, *, base=None, place=None, block=None))]
    fn new(
        rows: Rows,
        base: Option<Base>,
        place: Option<Squares>,
        block: Option<Squares>,
    ) -> PyResult<Self> {
        let rows = rows.counting_from(base)?;
        let size = rows.0.len();
        let problem = arguments::problem(Integer::new(size as u128), place, block)?;
        if rows.0.iter().any(|&row| row >= size) {
            let Base(lowest) = base.unwrap_or(Base(0));
            return Err(invalid(format!(
                "each row must be from {lowest} to {}",
                lowest + size - 1
            )));
        }
        Self::judge(rows, problem).map_err(invalid)
    }

    /// The row of the queen in each column, from 0 at the bottom.
    #[getter]
    fn rows(&self) -> Vec<usize> {
        self.solution.rows().to_vec()
    }

    /// The names of the queens' squares, from left to right, as `place=` takes them.
    #[getter]
    fn squares(&self) -> Vec<String> {
        self.solution.squares().map(|square| square.to_string()).collect()
    }

    fn __len__(&self) -> usize {
        self.solution.rows().len()
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = index.py();
        if index.is_instance_of::<PySlice>() {
            return self.list(py)?.as_any().get_item(index);
        }
        let rows = self.solution.rows();
        let index: isize = index.extract()?;
        let column = if index < 0 { index + rows.len() as isize } else { index };
        let row = usize::try_from(column).ok().and_then(|column| rows.get(column));
        row.ok_or_else(|| PyIndexError::new_err("no such column"))?.into_bound_py_any(py)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.list(py)?.try_iter()
    }

    /// The column whose queen is in `row`.
    #[pyo3(signature = (row, /))]
    fn index(&self, row: &Bound<PyAny>) -> PyResult<usize> {
        self.list(row.py())?.index(row)
    }

    /// How many queens are in `row`: 1, or off the board 0.
    #[pyo3(signature = (row, /))]
    fn count(&self, row: &Bound<PyAny>) -> PyResult<usize> {
        self.list(row.py())?.contains(row).map(usize::from)
    }

    /// For `np.asarray`: the rows, in the type of `solutions`, or beyond n = 181 in a wider one.
    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(invalid("a Board becomes an array only by a copy"));
        }
        let own_type = PyString::new(py, Self::dtype(self.__len__())).into_any();
        py.import("numpy")?.call_method1("array", (self.list(py)?, dtype.unwrap_or(own_type)))
    }

    fn __str__(&self) -> String {
        match self.draw(Format::Grid) {
            Some(grid) => grid.trim_end().into(),
            None => self.solution.to_string(),
        }
    }

    fn __repr__(&self) -> String {
        match self.solution.rows() {
            rows if rows.len() <= LARGEST_SPELT_SIZE => format!("Board({rows:?})"),
            rows => format!("<Board of {} queens>", rows.len()),
        }
    }

    /// The picture for a notebook, or None if the board is too large to draw.
    fn _repr_svg_(&self) -> Option<String> {
        self.draw(Format::Svg)
    }

    /// For `pickle`, and so for `multiprocessing`.
    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<((Vec<usize>,), Bound<'py, PyDict>)> {
        let puzzle = PyDict::new(py);
        puzzle.set_item("place", names(self.problem.placed()))?;
        puzzle.set_item("block", names(self.problem.blocked()))?;
        Ok(((self.rows(),), puzzle))
    }
}

impl Board {
    /// Fails, with the reason, unless `rows` solve `problem`.
    pub fn judge(rows: Rows, problem: Problem) -> queens::Result<Self> {
        let solution = Solution::from_rows(rows.0)?;
        if problem.is_puzzle() {
            solution.squares().try_fold(problem.clone(), Problem::place)?;
        }
        Ok(Self { solution, problem })
    }

    /// The NumPy type in which no product of two rows of a board of `size` wraps around.
    pub fn dtype(size: usize) -> &'static str {
        match size as u64 * size as u64 {
            ..0x8000 => "int16",
            0x8000..0x8000_0000 => "int32",
            _ => "int64",
        }
    }

    fn list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.solution.rows())
    }

    /// `None` if the board is too large for `format`.
    fn draw(&self, format: Format) -> Option<String> {
        let mut bytes = Vec::new();
        let mut writer = Writer::new(&mut bytes, &self.problem, format.into()).ok()?;
        writer.write(&queens::Board::from(&self.solution)).ok()?;
        writer.finish().ok()?;
        String::from_utf8(bytes).ok()
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.solution == other.solution
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.solution.hash(state);
    }
}

fn names(squares: &[Square]) -> Vec<String> {
    squares.iter().map(Square::to_string).collect()
}
