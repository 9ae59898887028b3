//! Python's arguments as the library's, with `ValueError` for those that are out of range.

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFrozenSet, PyInt, PySet, PyString};
use queens::{List, Problem, Solution, Square};
use std::fmt::Display;
use std::ops::RangeInclusive;

const SEARCH_SIZES: RangeInclusive<usize> = 1..=32;
const BOARD_SIZES: RangeInclusive<usize> = 1..=1_000_000;

/// Any integer of Python or NumPy. One that is negative, or past 128 bits, is in no range.
#[derive(Clone, Copy)]
pub struct Integer(Option<u128>);

impl Integer {
    pub const fn new(value: u128) -> Self {
        Self(Some(value))
    }

    /// The value of the argument `name`, which must be in `range`.
    pub fn within<T>(self, name: &str, range: RangeInclusive<T>) -> PyResult<T>
    where
        T: TryFrom<u128> + PartialOrd + Display,
    {
        self.get().filter(|value| range.contains(value)).ok_or_else(|| {
            invalid(format!("{name} must be from {} to {}", range.start(), range.end()))
        })
    }

    fn get<T: TryFrom<u128>>(self) -> Option<T> {
        self.0?.try_into().ok()
    }
}

impl FromPyObject<'_, '_> for Integer {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        // Only a true `int` converts to 128 bits with every version of Python and NumPy.
        let value = match value.is_instance_of::<PyInt>() {
            true => value.to_owned(),
            false => value.py().import("operator")?.call_method1("index", (value,))?,
        };
        match value.extract() {
            Ok(number) => Ok(Self::new(number)),
            Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => Ok(Self(None)),
            Err(error) => Err(error),
        }
    }
}

/// The squares of `place=` or `block=`.
pub struct Squares(Vec<Square>);

impl FromPyObject<'_, '_> for Squares {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if value.is_instance_of::<PyString>() {
            return Err(invalid(r#"give a list of squares, such as ["b4", "d5"], not a string"#));
        }
        let squares = value.try_iter()?.map(|name| square(&name?));
        Ok(Self(squares.collect::<PyResult<_>>()?))
    }
}

/// A square by its name, or as its column and row from 0.
fn square(value: &Bound<PyAny>) -> PyResult<Square> {
    if let Ok(name) = value.cast::<PyString>() {
        return name.to_str()?.parse().map_err(invalid);
    }
    let lines = value.extract::<Rows>().ok().filter(|_| !value.is_instance_of::<PyBytes>());
    match lines.as_ref().map(|lines| &lines.0[..]) {
        Some(&[column, row]) if column.max(row) < *BOARD_SIZES.end() => {
            Ok(Square::new(column, row))
        }
        _ => Err(invalid(format!(
            r#"{value:?} is not a square: give its name, such as "b4", or (column, row) from 0"#
        ))),
    }
}

/// The argument `base=`: the number of the lowest row.
#[derive(Clone, Copy)]
pub struct Base(pub usize);

impl Base {
    /// For solutions from 1, which would all pass for wrong ones from 0.
    pub fn missing() -> PyErr {
        invalid("these rows count from 1, as those of a CSV from queens do; give base=1")
    }
}

impl FromPyObject<'_, '_> for Base {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        value.extract::<Integer>()?.within("base", 0..=1).map(Self)
    }
}

/// The row of each column's queen. One that no board has is `usize::MAX`, which is off them all.
pub struct Rows(pub Vec<usize>);

impl Rows {
    /// The same rows from 0, if they count from `base`.
    pub fn counting_from(self, base: Option<Base>) -> PyResult<Self> {
        match base {
            Some(Base(base)) => Ok(self.less(base)),
            None if self.is_solution_from_one() => Err(Base::missing()),
            None => Ok(self),
        }
    }

    /// Each row with `base` taken off it.
    pub fn less(self, base: usize) -> Self {
        Self(self.0.into_iter().map(|row| row.checked_sub(base).unwrap_or(usize::MAX)).collect())
    }

    fn is_solution_from_one(&self) -> bool {
        !self.0.contains(&0) && Solution::from_rows(Self(self.0.clone()).less(1).0).is_ok()
    }
}

impl FromPyObject<'_, '_> for Rows {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        // Their items are integers too, but in no order that means columns.
        if value.is_instance_of::<PyDict>()
            || value.is_instance_of::<PySet>()
            || value.is_instance_of::<PyFrozenSet>()
        {
            return Err(PyTypeError::new_err("give the rows in order, as a list or an array"));
        }
        let mut rows = Vec::new();
        for row in value.try_iter()?.take(BOARD_SIZES.end() + 1) {
            rows.push(row?.extract::<Integer>()?.get().unwrap_or(usize::MAX));
        }
        Integer::new(rows.len() as u128).within("the number of rows", BOARD_SIZES)?;
        Ok(Self(rows))
    }
}

/// A problem of any size.
pub fn problem(n: Integer, place: Option<Squares>, block: Option<Squares>) -> PyResult<Problem> {
    let mut problem = Problem::new(n.within("n", BOARD_SIZES)?).map_err(invalid)?;
    for queen in place.into_iter().flat_map(|squares| squares.0) {
        problem = problem.place(queen).map_err(invalid)?;
    }
    for square in block.into_iter().flat_map(|squares| squares.0) {
        problem = problem.block(square).map_err(invalid)?;
    }
    Ok(problem)
}

/// A problem that is small enough to count or list.
pub fn searchable(n: Integer, place: Option<Squares>, block: Option<Squares>) -> PyResult<Problem> {
    n.within("n", SEARCH_SIZES)?;
    problem(n, place, block)
}

/// A stretch of the list of solutions, or of that of classes.
pub fn slice(fundamental: bool, skip: Integer, limit: Option<Integer>) -> PyResult<List> {
    let mut list = List::default();
    list.fundamental = fundamental;
    list.skip = skip.within("skip", 0..=u128::MAX)?;
    list.limit = limit.map(|limit| limit.within("limit", 0..=u64::MAX)).transpose()?;
    Ok(list)
}

pub fn invalid(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}
