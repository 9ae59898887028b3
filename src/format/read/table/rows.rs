//! Some rows of a table, from text to boards.

use super::header::{Header, is_blank, is_comment};
use super::plain;
use crate::format::read::boards::Boards;
use crate::format::read::notation::Notation;
use crate::{Error, Result};
use csv::StringRecord;
use std::io;
use std::sync::Arc;

pub(crate) struct Rows {
    pub(super) text: String,
    pub(super) first_line: u64,
    pub(super) header: Arc<Header>,
    pub(super) notation: Notation,
}

impl Rows {
    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    pub fn parse(&self) -> Result<Boards> {
        self.parse_plainly().map_or_else(|| self.parse_as_csv(), Ok)
    }

    pub fn parse_plainly(&self) -> Option<Boards> {
        let rows = plain::rows(&self.text, &self.header, &self.notation)?;
        Some(Boards::of_rows(self.notation, self.first_line, rows))
    }

    pub fn parse_as_csv(&self) -> Result<Boards> {
        let mut boards = Boards::new(self.notation);
        let mut records = self.header.records(&self.text);
        let mut record = StringRecord::new();
        while records.reader_mut().read_record(&mut record).map_err(io::Error::from)? {
            if is_blank(&record) {
                continue;
            }
            if is_comment(&record) {
                boards.skipped_lines += 1;
                continue;
            }
            let line = self.line_of(&record);
            let draft = self.header.draft(&record);
            // Where files were joined, the header comes again.
            let is_numbers = draft.size > 0 && draft.queens_within(draft.size) == draft.size;
            let may_be_names = !is_numbers || record.get(0) == Some("");
            match may_be_names.then(|| self.header.names_in(&record)).flatten() {
                Some(columns) if columns == self.header.columns => {}
                Some(_) => return Err(other_header(line)),
                None => boards.push(draft, line, self.notation),
            }
        }
        Ok(boards)
    }

    /// The crate counts a record from the end of the last, and so before any empty lines.
    fn line_of(&self, record: &StringRecord) -> u64 {
        let position = record.position().expect("the record was read");
        let rest = &self.text.as_bytes()[position.byte() as usize..];
        let empty_lines = rest.iter().take_while(|&&byte| byte == b'\n').count();
        self.first_line + position.line() - 1 + empty_lines as u64
    }
}

fn other_header(line: u64) -> Error {
    let cause = "changes what the columns mean; split the file there";
    Error::Invalid(format!("the header on line {line} {cause}"))
}
