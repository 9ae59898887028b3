//! The argument that is one solution or an array of them.

use crate::arguments::{Base, Integer, Rows, invalid};
use numpy::{PyArrayDescrMethods, PyReadonlyArray2, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PySlice, PyString, PyTuple};
use queens::Solution;

/// Between parts of this many values, Ctrl-C is heard.
const VALUES_IN_PART: usize = 1 << 20;

/// Rows that may or may not be solutions.
pub enum Candidates<'py> {
    One(Rows),
    Many(Table<'py>),
}

/// An array of integers, with a row for each candidate.
pub struct Table<'py> {
    array: Bound<'py, PyUntypedArray>,
    /// The number that it gives the lowest row.
    base: usize,
}

impl<'py> FromPyObject<'_, 'py> for Candidates<'py> {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if !is_nested(&value)? {
            return Ok(Self::One(value.extract()?));
        }
        let array = value.py().import("numpy")?.call_method1("asarray", (value,))?;
        let array = array.cast_into::<PyUntypedArray>()?;
        if array.ndim() != 2 || !matches!(array.dtype().kind(), b'i' | b'u') {
            return Err(PyTypeError::new_err("give an array of integers, with a solution a row"));
        }
        Ok(Self::Many(Table { array, base: 0 }))
    }
}

/// Whether it is an array of two dimensions or more, or a list of lists.
fn is_nested(value: &Bound<PyAny>) -> PyResult<bool> {
    if let Some(dimensions) = value.getattr_opt("ndim")? {
        return dimensions.gt(1);
    }
    let is_list = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
    let first = if is_list { value.get_item(0).ok() } else { None };
    Ok(first.is_some_and(|first| !first.is_instance_of::<PyString>() && first.len().is_ok()))
}

impl Candidates<'_> {
    /// The same candidates, with their numbers taken to count from `base`.
    pub fn counting_from(self, base: Option<Base>) -> PyResult<Self> {
        Ok(match (self, base) {
            (Self::One(rows), _) => Self::One(rows.counting_from(base)?),
            (Self::Many(table), Some(Base(base))) => Self::Many(Table { base, ..table }),
            (Self::Many(table), None) if table.has_only_solutions_from_one()? => {
                return Err(Base::missing());
            }
            (many, None) => many,
        })
    }

    /// The size of the board.
    pub fn size(&self) -> Integer {
        Integer::new(match self {
            Self::One(rows) => rows.0.len() as u128,
            Self::Many(table) => table.size() as u128,
        })
    }
}

impl Table<'_> {
    pub fn size(&self) -> usize {
        self.array.shape()[1]
    }

    fn has_only_solutions_from_one(&self) -> PyResult<bool> {
        let from_one = Self { array: self.array.clone(), base: 1 };
        match from_one.visit(|rows| Solution::from_rows(rows.0).map(drop)) {
            Ok(()) => Ok(self.array.shape()[0] > 0),
            Err(error) if error.is_instance_of::<PyValueError>(self.array.py()) => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// Gives `visit` each candidate in turn, from 0 and without the GIL. Its error is a `ValueError`.
    pub fn visit(&self, mut visit: impl FnMut(Rows) -> queens::Result<()> + Send) -> PyResult<()> {
        let py = self.array.py();
        let size = self.size();
        let base = self.base;
        let step = VALUES_IN_PART.div_ceil(size);
        for start in (0..self.array.shape()[0]).step_by(step) {
            py.check_signals()?;
            let slice = PySlice::new(py, start as isize, (start + step) as isize, 1);
            let part = self.array.get_item(slice)?.call_method1("astype", ("int64",))?;
            let part: PyReadonlyArray2<i64> = part.extract()?;
            let row = |&row: &i64| usize::try_from(row).unwrap_or(usize::MAX);
            let values: Vec<_> = part.as_array().iter().map(row).collect();
            py.detach(|| {
                values.chunks(size).zip(start..).try_for_each(|(rows, index)| {
                    visit(Rows(rows.to_vec()).less(base))
                        .map_err(|error| invalid(format!("row {index} is no solution: {error}")))
                })
            })?;
        }
        Ok(())
    }
}
