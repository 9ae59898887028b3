//! Rows of figures as text, CSV or JSON, each written as soon as it is known.

use super::output::Output;
use anyhow::Result;
use serde::Serialize;
use std::io::Write;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum TableFormat {
    #[value(alias = "table")]
    Text,
    Csv,
    Json,
}

pub struct Table {
    output: Output,
    format: TableFormat,
    /// The number of rows, if JSON is an array rather than the one row's object.
    array_len: Option<usize>,
    rows: usize,
}

impl Table {
    pub fn new(output: Output, format: TableFormat, array_len: Option<usize>) -> Self {
        Self { output, format, array_len, rows: 0 }
    }

    /// `text` makes the row's text form, and is told whether the row is the first.
    pub fn write(&mut self, row: &impl Serialize, text: impl FnOnce(bool) -> String) -> Result<()> {
        let first = self.rows == 0;
        let bytes = match self.format {
            TableFormat::Text => text(first).into_bytes(),
            TableFormat::Csv => csv_rows([row], first)?,
            TableFormat::Json => {
                let (before, after) = match self.array_len {
                    None => ("", "\n"),
                    Some(len) => (
                        if first { "[" } else { " " },
                        if self.rows + 1 < len { ",\n" } else { "]\n" },
                    ),
                };
                format!("{before}{}{after}", serde_json::to_string(row)?).into_bytes()
            }
        };
        self.rows += 1;
        self.output.write_all(&bytes)?;
        Ok(self.output.flush()?)
    }

    pub fn finish(self) -> Result<()> {
        self.output.commit()
    }
}

/// CSV in memory, since the csv crate's errors would hide a closed pipe.
pub fn csv_rows(rows: impl IntoIterator<Item = impl Serialize>, header: bool) -> Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().has_headers(header).from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.serialize(row))?;
    Ok(writer.into_inner()?)
}
