//! Lists of solutions as NumPy arrays.

use crate::room::{self, Request};
use crate::values::{IntegerType, Values};
use crate::workers::Workers;
use pyo3::prelude::*;
use queens::{Batch, List, Options, Problem, Result};

/// An array with a row for each solution.
pub type Solutions<'py> = Bound<'py, PyAny>;

/// The numbers of a list, to be taken in any amounts. It searches on the pool that takes them.
pub struct Source {
    batches: Box<dyn Iterator<Item = Result<Batch>> + Send>,
    /// What is left of the last batch.
    rest: Vec<u8>,
}

impl Source {
    pub fn open(list: &List, problem: &Problem, options: &Options) -> Result<Self> {
        Ok(Self { batches: Box::new(list.batches(problem, options)?), rest: Vec::new() })
    }

    /// Adds to `values` until it has `length`, or the list ends.
    pub fn fill(&mut self, values: &mut dyn Values, length: usize) -> Result<()> {
        let take = |offered: &[u8], values: &mut dyn Values| {
            let (taken, rest) = offered.split_at(offered.len().min(length - values.len()));
            values.extend(taken);
            rest.to_vec()
        };
        self.rest = take(&self.rest, values);
        while values.len() < length
            && let Some(batch) = self.batches.next()
        {
            self.rest = take(batch?.values(), values);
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
        let bytes = rows * size * dtype.bytes;
        let mut options = match bytes as u128 {
            ..=room::TRIFLE => options.clone(),
            _ => room::beside_array(options, bytes),
        };
        let mut values = dtype.reserve(rows * size)?;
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
