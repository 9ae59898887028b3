//! The iterator that `batches` returns.

use crate::arguments::{Integer, invalid};
use crate::arrays::{Solutions, Source};
use crate::room::{self, Request};
use crate::values::{IntegerType, Values};
use crate::workers::Workers;
use pyo3::prelude::*;
use queens::{List, Problem};
use std::sync::Mutex;
use std::{mem, process};

const REMEDY: &str = "give batches() a smaller size=";

/// An iterator of arrays of solutions, from `batches`.
///
/// After Ctrl-C, and in a forked child, it goes on from the first solution that it has not given.
#[pyclass(frozen, module = "fastqueens")]
pub struct Batches {
    /// `None` once the list has ended.
    cursor: Mutex<Option<Cursor>>,
}

/// A place in a list.
struct Cursor {
    problem: Problem,
    /// The solutions that are still to be given.
    rest: List,
    rows_each: usize,
    dtype: IntegerType,
    threads: Option<Integer>,
    /// Without one, the next batch starts a search at `rest`.
    search: Option<Search>,
}

/// A search that waits to be asked for more, and the process whose threads it has.
struct Search {
    process: u32,
    workers: Workers,
    source: Source,
}

impl Batches {
    /// Fails now if a batch of `size` solutions would not fit in memory.
    pub fn new(
        py: Python,
        list: List,
        problem: Problem,
        size: u64,
        dtype: IntegerType,
        threads: Option<Integer>,
    ) -> PyResult<Self> {
        let wanted = size.min(list.limit.unwrap_or(size)).into();
        let request = Request { wanted, bytes_a_value: dtype.bytes, remedy: REMEDY };
        let measured = problem.clone();
        let rows = Workers::start(threads)?
            .run(py, move |options| room::rows_to_hold(&list, request, &measured, options))?;
        let cursor =
            Cursor { problem, rest: list, rows_each: rows.max(1), dtype, threads, search: None };
        Ok(Self { cursor: Mutex::new(Some(cursor)) })
    }
}

#[pymethods]
impl Batches {
    fn __iter__(this: Bound<Self>) -> Bound<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Solutions<'py>>> {
        // A forked child could wait for ever, for a thread that only its parent has.
        let Ok(mut place) = self.cursor.try_lock() else {
            return Err(invalid(
                "another thread is in this iterator, or was when the process forked",
            ));
        };
        let Some(cursor) = place.as_mut() else { return Ok(None) };
        let size = cursor.problem.size();
        let values = cursor.advance(py)?;
        if values.len() < cursor.rows_each * size || cursor.rest.limit == Some(0) {
            *place = None;
        }
        Ok((values.len() > 0).then(|| values.into_array(py, size)))
    }
}

impl Cursor {
    /// The next batch. After a failure the search is gone, and the place is as it was.
    fn advance(&mut self, py: Python) -> PyResult<Box<dyn Values>> {
        let Search { process, workers, mut source } = match self.take_search() {
            Some(search) => search,
            None => self.start_search(py)?,
        };
        let length = self.rows_each * self.problem.size();
        let dtype = self.dtype;
        let (values, source) = workers.run(py, move |_| {
            let mut values = dtype.reserve(length)?;
            source.fill(&mut *values, length)?;
            Ok((values, source))
        })?;
        self.search = Some(Search { process, workers, source });
        let rows = (values.len() / self.problem.size()) as u64;
        self.rest.skip += u128::from(rows);
        self.rest.limit = self.rest.limit.map(|limit| limit - rows);
        Ok(values)
    }

    fn start_search(&self, py: Python) -> PyResult<Search> {
        let workers = Workers::start(self.threads)?;
        let list = self.rest;
        let problem = self.problem.clone();
        let bytes = self.rows_each * problem.size() * self.dtype.bytes;
        let source = workers.run(py, move |options| {
            Source::open(&list, &problem, &room::beside_array(options, bytes))
        })?;
        Ok(Search { process: process::id(), workers, source })
    }

    /// The search, unless it was inherited over a fork.
    fn take_search(&mut self) -> Option<Search> {
        let search = self.search.take()?;
        if search.process != process::id() {
            // Even to drop it would be to wait for threads and locks that stayed with the parent.
            mem::forget(search);
            return None;
        }
        Some(search)
    }
}

impl Drop for Cursor {
    fn drop(&mut self) {
        drop(self.take_search());
    }
}
