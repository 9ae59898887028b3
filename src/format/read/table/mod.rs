//! Tables: a header picks the columns, and under it every row is a board.

mod header;
mod heading;
mod plain;
mod quotes;
mod rows;

pub(super) use header::Header;
pub(super) use heading::Heading;
pub(crate) use rows::Rows;

use super::draft::vote_on_base;
use super::notation::{Kind, Notation, Remark};
use super::reading::Reading;
use super::screen::count_line_ends;
use super::source::Source;
use crate::{Error, Problem, Result};
use quotes::Closed;
use std::sync::Arc;

/// The text that one task parses: enough to be worth handing over, and it stays in the cache.
const CHUNK: usize = 1 << 17;
/// The rows that decide the base.
const VOTERS: usize = 1000;

pub(super) struct Table {
    header: Arc<Header>,
    pub notation: Notation,
}

impl Table {
    /// Takes `header` and what stands above it off `source`.
    pub fn new(header: Header, source: &mut Source, reading: Reading) -> Result<Self> {
        let size = header.columns.places.len();
        Problem::new(size)?;
        reading.check_size(size)?;
        source.advance(header.end);
        let header = Arc::new(header);
        let notation = notation(&header, source.lines(CHUNK)?.text, reading);
        Ok(Self { header, notation })
    }

    pub fn has_orbits(&self) -> bool {
        self.header.columns.orbit.is_some()
    }

    /// The next rows, still as text, so that any thread can parse them.
    pub fn next_rows(&self, source: &mut Source) -> Result<Option<Rows>> {
        let window = source.lines(CHUNK)?;
        if header::has_too_many_cells(window.text, self.header.delimiter) {
            let line = window.first_line + count_line_ends(window.text.trim_end());
            return Err(Error::Limit(format!(
                "line {line} has too many cells; N must be from 1 to 1,000,000"
            )));
        }
        let Closed { text, length } = quotes::close(window.text, &self.header, !window.is_last);
        let rows = Rows {
            text,
            first_line: window.first_line,
            header: self.header.clone(),
            notation: self.notation,
        };
        source.advance(length);
        Ok(Some(rows).filter(|rows| !rows.text.is_empty()))
    }
}

/// Solutions decide the base. Without any, the other rows do.
fn notation(header: &Header, below: &str, reading: Reading) -> Notation {
    let drafts = header.first_drafts(below, VOTERS);
    let solutions = drafts.iter().filter(|draft| draft.origin_of_solution().is_some());
    let base = reading
        .base
        .or_else(|| vote_on_base(solutions, Kind::Numbers))
        .or_else(|| vote_on_base(drafts.iter(), Kind::Numbers));
    let columns = &header.columns;
    let by_row = if columns.is_native() { columns.is_by_row() } else { reading.by_row };
    let plain = Notation::new(Kind::Numbers, columns.places.len());
    Notation {
        is_base_assumed: base.is_none() && !drafts.is_empty(),
        is_oriented: columns.is_native(),
        remark: header.could_be_a_board().then_some(Remark::Header(header.line)),
        ..plain.numbered(base.unwrap_or(1), by_row)
    }
}
