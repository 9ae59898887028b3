//! Lists of solutions as NumPy arrays.

use crate::room::{self, Request};
use crate::values::{IntegerType, Values};
use crate::workers::Workers;
use pyo3::prelude::*;
use queens::{List, Options, Problem, Result};
use std::collections::VecDeque;

/// An array with a row for each solution.
pub type Solutions<'py> = Bound<'py, PyAny>;

/// The numbers of a list, to be taken in any amounts. It searches on the pool that takes them.
pub struct Source {
    pieces: Box<dyn Iterator<Item = Result<Vec<u8>>> + Send>,
    /// What is left of the last piece.
    rest: VecDeque<u8>,
}

impl Source {
    pub fn open(list: &List, problem: &Problem, options: &Options) -> Result<Self> {
        Ok(Self { pieces: Box::new(list.packed(problem, options)?), rest: VecDeque::new() })
    }

    /// Adds to `values` until it has `length`, or the list ends.
    pub fn fill(&mut self, values: &mut dyn Values, length: usize) -> Result<()> {
        while values.len() < length {
            if self.rest.is_empty() {
                let Some(piece) = self.pieces.next() else { break };
                self.rest = piece?.into();
            }
            let taken = self.rest.len().min(length - values.len());
            values.extend(&self.rest.make_contiguous()[..taken]);
            self.rest.drain(..taken);
        }
        Ok(())
    }
}

/// All of a list. If it is too long for memory, the error offers `remedy`.
pub fn whole<'py>(
    py: Python<'py>,
    workers: &Workers,
    list: List,
    problem: Problem,
    dtype: IntegerType,
    remedy: &'static str,
) -> PyResult<Solutions<'py>> {
    let size = problem.size();
    let values = workers.run(py, move |options| {
        let wanted = list.sample.or(list.limit.map(u128::from)).unwrap_or(u128::MAX);
        let request = Request { wanted, bytes_a_value: dtype.bytes, remedy };
        let rows = room::rows_to_hold(&list, request, &problem, options)?;
        let mut values = dtype.reserve(rows * size)?;
        let mut options = options.clone();
        if list.sample.is_some() {
            // There is room for it, so the library's own limit is not to refuse it.
            options.memory = options.memory.max((rows as u128 * room::BYTES_TO_DRAW) as u64);
        }
        // `rows` only makes room. The list itself decides its length.
        Source::open(&list, &problem, &options)?.fill(&mut *values, usize::MAX)?;
        Ok(values)
    })?;
    Ok(values.into_array(py, size))
}
