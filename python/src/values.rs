//! The numbers of an array of solutions, in the integer type that was asked for.

use crate::arguments::invalid;
use crate::room;
use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray, PyArrayDescr, PyArrayDescrMethods};
use pyo3::prelude::*;
use queens::Result;

/// The argument `dtype=`.
#[derive(Clone, Copy)]
pub struct IntegerType {
    /// 1, 2, 4 or 8.
    pub bytes: usize,
    is_signed: bool,
}

/// No sum, difference or product of two rows wraps around in `int16`.
impl Default for IntegerType {
    fn default() -> Self {
        Self { bytes: 2, is_signed: true }
    }
}

impl FromPyObject<'_, '_> for IntegerType {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let dtype = PyArrayDescr::new(value.py(), value)?;
        if !matches!(dtype.kind(), b'i' | b'u') || dtype.is_native_byteorder() == Some(false) {
            return Err(invalid(format!("dtype must be a native integer type, not {dtype}")));
        }
        Ok(Self { bytes: dtype.itemsize(), is_signed: dtype.kind() == b'i' })
    }
}

impl IntegerType {
    /// No values yet, with room for `length`.
    pub fn reserve(self, length: usize) -> Result<Box<dyn Values>> {
        Ok(match (self.bytes, self.is_signed) {
            (1, true) => Box::new(room::reserve::<i8>(length)?),
            (2, true) => Box::new(room::reserve::<i16>(length)?),
            (4, true) => Box::new(room::reserve::<i32>(length)?),
            (8, true) => Box::new(room::reserve::<i64>(length)?),
            (1, false) => Box::new(room::reserve::<u8>(length)?),
            (2, false) => Box::new(room::reserve::<u16>(length)?),
            (4, false) => Box::new(room::reserve::<u32>(length)?),
            (8, false) => Box::new(room::reserve::<u64>(length)?),
            (bytes, _) => unreachable!("NumPy has no integer of {bytes} bytes"),
        })
    }
}

/// Solutions, end to end.
pub trait Values: Send {
    fn len(&self) -> usize;

    fn extend(&mut self, rows: &[u8]);

    /// Hands the solutions of a board of `size` over to NumPy, a row each, without a copy.
    fn into_array(self: Box<Self>, py: Python<'_>, size: usize) -> Bound<'_, PyAny>;
}

impl<T: Element + TryFrom<u8> + Default> Values for Vec<T> {
    fn len(&self) -> usize {
        Vec::len(self)
    }

    fn extend(&mut self, rows: &[u8]) {
        // A row is below 32, so it fits every type.
        Extend::extend(self, rows.iter().map(|&row| T::try_from(row).unwrap_or_default()));
    }

    fn into_array(mut self: Box<Self>, py: Python<'_>, size: usize) -> Bound<'_, PyAny> {
        self.shrink_to_fit();
        let rows = Array2::from_shape_vec((Vec::len(&self) / size, size), *self);
        rows.expect("the values are whole solutions").into_pyarray(py).into_any()
    }
}
