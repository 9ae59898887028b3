//! Frames say where a record begins and ends.

mod fen;
mod grid;
mod header;
mod lists;
mod rows;
mod stack;
mod symbols;

pub(super) use {fen::Fen, grid::Grid, header::Header, lists::Lists, rows::Cut};
pub(super) use {stack::Joint, stack::Stack};

use super::lines::{Line, too_long};
use super::record::Record;
use crate::Result;

/// Cuts lines into records.
pub(super) trait Frame {
    /// Returns whether the frame has a use for the line, besides the records that it ends.
    fn read(&mut self, line: &Line, out: &mut Vec<Record>) -> Result<bool>;

    /// Ends any open record.
    fn finish(&mut self, _out: &mut Vec<Record>) {}
}

/// A record that needs no more lines.
impl Frame for Option<Record> {
    fn read(&mut self, _: &Line, _: &mut Vec<Record>) -> Result<bool> {
        Ok(false)
    }

    fn finish(&mut self, out: &mut Vec<Record>) {
        out.extend(self.take());
    }
}

/// Bounds the memory that one line or one record can take.
fn check_limits(line: &Line, items: usize, out: &[Record]) -> Result<()> {
    match (items, out.len()) {
        (2_000_003.., _) => Err(too_long(line.number, "1,000,000 queens on a board")),
        (_, 200_001..) => Err(too_long(line.number, "200,000 lists outside an array")),
        _ => Ok(()),
    }
}

fn is_comment(line: &Line) -> bool {
    matches!(line.text.get(..2), Some("# " | "//" | "% "))
}
