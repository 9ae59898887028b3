//! The header of a table, and reading a row by it.

use super::quotes;
use crate::format::columns::Columns;
use crate::format::read::draft::Draft;
use crate::format::read::fields;
use crate::format::read::lexer::FOREIGN;
use crate::format::read::screen::count_bytes;
use csv::{ReaderBuilder, StringRecord};

/// A million queens, and as many cells again for the lines that are read with them.
const MOST_CELLS: usize = 2_000_000;

/// Where a header stands, and what it names.
pub(in crate::format::read) struct Header {
    pub columns: Columns,
    pub delimiter: u8,
    pub line: u64,
    /// The first byte of its line, and the byte after that line.
    pub start: usize,
    pub end: usize,
    /// Why the header itself is damaged, if it is.
    pub damage: Option<&'static str>,
}

impl Header {
    /// Whether the names are bare numbers from the first column on, as a data frame writes them.
    pub fn could_be_a_board(&self) -> bool {
        self.columns.stem.is_empty() && self.columns.places.first() == Some(&0)
    }

    pub fn records<'a>(&self, text: &'a str) -> csv::StringRecordsIntoIter<&'a [u8]> {
        records(text, self.delimiter)
    }

    /// The first boards of `text`, up to `most` of them.
    pub fn first_drafts(&self, text: &str, most: usize) -> Vec<Draft> {
        let closed = quotes::close(text, self, false);
        let records = self.records(&closed.text).flatten();
        let rows = records.filter(|record| !is_blank(record) && !is_comment(record));
        rows.take(most).map(|record| self.draft(&record)).collect()
    }

    /// The columns that `record` names, if it is a header of this kind.
    pub fn names_in(&self, record: &StringRecord) -> Option<Columns> {
        let columns = Columns::named(self.cells(record))?;
        let is_alike = columns.stem == self.columns.stem || columns.is_native();
        let has_names = !columns.stem.is_empty() || record.get(0) == Some("");
        (is_alike && has_names && columns.places.len() >= self.columns.places.len().min(2))
            .then_some(columns)
    }

    /// The cells under the queens' names, and then any beyond the last name.
    pub fn draft(&self, record: &StringRecord) -> Draft {
        let mut cells: Vec<_> = self.cells(record).collect();
        while cells.len() > self.columns.width
            && cells.last().is_some_and(|cell| cell.trim().is_empty())
        {
            cells.pop();
        }
        let numbers: Vec<_> = cells.into_iter().map(fields::number).collect();
        let picked = self.columns.places.iter().filter_map(|&place| numbers.get(place));
        let extra = numbers.iter().skip(self.columns.width);
        let mut draft = Draft::of_list(0..0, picked.chain(extra).copied());
        let orbit = |place: usize| numbers.get(place).map_or(FOREIGN, |&orbit| orbit).max(0) as u32;
        draft.orbit = self.columns.orbit.map(orbit);
        draft
    }

    pub fn cells<'a>(&self, record: &'a StringRecord) -> impl Iterator<Item = &'a str> + use<'a> {
        cells(record, self.delimiter)
    }
}

/// Whether a row is empty, or only a rule or a fence of Markdown.
pub(super) fn is_blank(record: &StringRecord) -> bool {
    record.as_slice().trim_matches([' ', '\t', '-', '=', '+', ':', ',', ';', '`']).is_empty()
}

pub(super) fn is_comment(record: &StringRecord) -> bool {
    record.get(0).is_some_and(fields::is_comment)
}

/// Whether a few lines have more cells than the largest board could, with its other columns.
pub(super) fn has_too_many_cells(text: &str, delimiter: u8) -> bool {
    text.len() > MOST_CELLS && count_bytes(text, |byte| byte == delimiter) > MOST_CELLS
}

/// No records if the text has too many cells, each of which would take memory.
pub(super) fn records(text: &str, delimiter: u8) -> csv::StringRecordsIntoIter<&[u8]> {
    let text = if has_too_many_cells(text, delimiter) { "" } else { text };
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter);
    builder.from_reader(text.as_bytes()).into_records()
}

/// Several spaces in a row part only two cells.
pub(super) fn cells(record: &StringRecord, delimiter: u8) -> impl Iterator<Item = &str> {
    record.iter().filter(move |cell| delimiter != b' ' || !cell.is_empty())
}
