//! Parquet: the columns of the CSV, as signed integers.
//!
//! The `parquet` crate writes the headers and the footer, and decodes values. The pages are encoded
//! here, since its general encoders take longer than the search.

#[cfg(not(feature = "parquet"))]
mod absent;
#[cfg(feature = "parquet")]
mod chunk;
#[cfg(feature = "parquet")]
mod column;
mod guard;
#[cfg(feature = "parquet")]
mod layout;
#[cfg(feature = "parquet")]
mod pages;
#[cfg(feature = "parquet")]
mod read;
#[cfg(feature = "parquet")]
mod seal;
#[cfg(feature = "parquet")]
mod write;

use crate::Batch;
#[cfg(not(feature = "parquet"))]
pub(crate) use absent::{Table, as_csv};
pub use guard::is_catching_panics;
#[cfg(feature = "parquet")]
pub(crate) use {read::as_csv, write::Table};

pub(super) const MAGIC: &[u8] = b"PAR1";

/// One value of a table.
pub(crate) type Cell = u16;

/// The cell of a line with no queen.
pub(super) const NULL: Cell = Cell::MAX;

/// A batch as the columns of a table, with any orbits last.
pub(crate) fn columns(batch: &Batch, base: u8) -> Vec<Vec<Cell>> {
    let solutions = batch.values().chunks_exact(batch.size());
    let column = |index: usize| solutions.clone().map(move |rows| Cell::from(rows[index] + base));
    let mut columns: Vec<Vec<_>> = (0..batch.size()).map(|index| column(index).collect()).collect();
    if !batch.orbits().is_empty() {
        columns.push(batch.orbits().iter().map(|&orbit| orbit.into()).collect());
    }
    columns
}
