//! Lists of solutions as NumPy arrays.

use crate::room;
use crate::workers::Workers;
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2};
use pyo3::prelude::*;
use queens::{List, Options, Problem, Result};
use std::collections::VecDeque;

/// A row for each solution.
pub type Solutions<'py> = Bound<'py, PyArray2<u8>>;

/// The bytes of a list, to be taken in any amounts. It searches on the pool that takes them.
pub struct Source {
    pieces: Box<dyn Iterator<Item = Vec<u8>> + Send>,
    /// What is left of the last piece.
    rest: VecDeque<u8>,
}

impl Source {
    pub fn open(list: &List, problem: &Problem, options: &Options) -> Result<Self> {
        Ok(Self { pieces: Box::new(list.packed(problem, options)?), rest: VecDeque::new() })
    }

    /// Adds to `bytes` until it has `length`, or the list ends.
    pub fn fill(&mut self, bytes: &mut Vec<u8>, length: usize) {
        while bytes.len() < length {
            if self.rest.is_empty() {
                let Some(piece) = self.pieces.next() else { break };
                self.rest = piece.into();
            }
            let taken = self.rest.len().min(length - bytes.len());
            bytes.extend_from_slice(&self.rest.make_contiguous()[..taken]);
            self.rest.drain(..taken);
        }
    }
}

/// All of a list. If it is too long for memory, the error offers `remedy`.
pub fn whole<'py>(
    py: Python<'py>,
    workers: &Workers,
    list: List,
    problem: Problem,
    remedy: &'static str,
) -> PyResult<Solutions<'py>> {
    let size = problem.size();
    let bytes = workers.run(py, move |options| {
        let wanted = list.sample.or(list.limit.map(u128::from)).unwrap_or(u128::MAX);
        let rows = room::rows_to_hold(&list, wanted, remedy, &problem, options)?;
        let mut bytes = room::reserve(rows * size)?;
        let mut options = options.clone();
        if list.sample.is_some() {
            // There is room for it, so the library's own limit is not to refuse it.
            options.memory = options.memory.max((rows as u128 * room::BYTES_TO_DRAW) as u64);
        }
        // `rows` only makes room. The list itself decides its length.
        Source::open(&list, &problem, &options)?.fill(&mut bytes, usize::MAX);
        Ok(bytes)
    })?;
    Ok(array(py, bytes, size))
}

/// Hands the solutions of a board of `size` over to NumPy, without a copy.
pub fn array(py: Python, mut bytes: Vec<u8>, size: usize) -> Solutions {
    bytes.shrink_to_fit();
    let rows = Array2::from_shape_vec((bytes.len() / size, size), bytes);
    rows.expect("the bytes are whole solutions").into_pyarray(py)
}
