//! Frames say where a record begins and ends.

pub mod blocks;
pub mod grid;
pub mod header;
pub mod lists;
pub mod rows;

use super::{Line, Record, lines::too_long};
use crate::Result;

/// Cuts lines into records.
pub(super) trait Frame {
    /// Returns whether the frame has a use for the line, besides the records that it ends.
    fn read(&mut self, line: &Line, out: &mut Vec<Record>) -> Result<bool>;

    /// Ends any open record.
    fn finish(&mut self, _out: &mut Vec<Record>) {}
}

/// Bounds the memory that one line or one record can take.
fn check_limits(line: &Line, items: usize, out: &[Record]) -> Result<()> {
    match (items, out.len()) {
        (2_000_003.., _) => Err(too_long(line.number, "1,000,000 queens on a board")),
        (_, 200_001..) => Err(too_long(line.number, "200,000 lists outside an array")),
        _ => Ok(()),
    }
}
