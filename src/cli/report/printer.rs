//! What a result must offer to be printed, and the printing.

use crate::cli::output::Output;
use anyhow::{Result, bail};
use clap::ValueEnum;
use queens::format::{Format, counted};
use serde::Serialize;
use std::io::Write;
use std::marker::PhantomData;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum ReportFormat {
    #[default]
    #[value(alias = "table")]
    Text,
    Csv,
    Json,
    Svg,
    Png,
}

impl ReportFormat {
    pub fn is_chart(self) -> bool {
        matches!(self, Self::Svg | Self::Png)
    }
}

/// The choices of a command that draws no chart.
#[derive(Clone, Copy, Default, ValueEnum)]
pub enum TableFormat {
    #[default]
    #[value(alias = "table")]
    Text,
    Csv,
    Json,
}

impl From<TableFormat> for ReportFormat {
    fn from(format: TableFormat) -> Self {
        match format {
            TableFormat::Text => Self::Text,
            TableFormat::Csv => Self::Csv,
            TableFormat::Json => Self::Json,
        }
    }
}

/// A result, in each of its forms. `is_first` tells whether it is the first of its output, and so
/// brings the header.
pub trait Printable {
    /// What one is called, when a command says how many it wrote.
    const NOUN: &str;
    /// The formats that it lacks, and what to say to a command that asks for one.
    const LACKS: (&[ReportFormat], &str) = (&[], "");
    /// What opens an array of several in JSON, what stands before each later one, and what closes it.
    const ARRAY: [&str; 3] = ["[", " ", "]"];

    /// Every result has this form, which also stands in for a chart that cannot be written.
    fn text(&self, is_first: bool) -> String;

    fn csv(&self, _is_first: bool) -> Result<Vec<u8>> {
        unreachable!("a printer refuses what is lacking")
    }

    fn json(&self) -> Result<String> {
        unreachable!("a printer refuses what is lacking")
    }

    fn chart(&self, _format: Format) -> queens::Result<Vec<u8>> {
        unreachable!("a printer refuses what is lacking")
    }

    fn render(&self, format: ReportFormat, is_first: bool) -> Result<Vec<u8>> {
        Ok(match format {
            ReportFormat::Text => self.text(is_first).into_bytes(),
            ReportFormat::Csv => self.csv(is_first)?,
            ReportFormat::Json => (self.json()? + "\n").into_bytes(),
            ReportFormat::Svg => self.chart(Format::Svg)?,
            ReportFormat::Png => self.chart(Format::Png)?,
        })
    }
}

/// Writes results of one kind, each as soon as it is known.
pub struct Printer<Kind> {
    output: Output,
    format: ReportFormat,
    /// The number of results, if JSON is an array rather than the one result's object.
    array_len: Option<usize>,
    printed: usize,
    kind: PhantomData<Kind>,
}

impl<Kind: Printable> Printer<Kind> {
    /// Fails now, before any work, if the results cannot take this format or the output cannot.
    pub fn new(output: Output, format: ReportFormat) -> Result<Self> {
        let (lacking, refusal) = Kind::LACKS;
        if lacking.contains(&format) {
            bail!(refusal);
        }
        if format == ReportFormat::Png {
            output.refuse_terminal()?;
        }
        Ok(Self { output, format, array_len: None, printed: 0, kind: PhantomData })
    }

    /// With a length, JSON is an array of so many.
    pub fn in_array(self, array_len: Option<usize>) -> Self {
        Self { array_len, ..self }
    }

    pub fn print(&mut self, result: &Kind) -> Result<()> {
        let is_first = self.printed == 0;
        self.printed += 1;
        if self.format.is_chart() {
            self.output.set_stand_in(result.text(is_first));
        }
        let bytes = match (self.format, self.array_len) {
            (ReportFormat::Json, Some(length)) => {
                let [open, indent, close] = Kind::ARRAY;
                let before = if is_first { open } else { indent };
                let after = if self.printed < length { "," } else { close };
                format!("{before}{}{after}\n", result.json()?).into_bytes()
            }
            _ => result.render(self.format, is_first)?,
        };
        self.write(&bytes)
    }

    /// Writes what is no part of any result.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.output.write_all(bytes)?;
        Ok(self.output.flush()?)
    }

    /// Ends the output. Without this call, a file does not appear.
    pub fn finish(self) -> Result<()> {
        let noun = if self.format.is_chart() { "chart" } else { Kind::NOUN };
        self.output.commit(&counted(self.printed, noun))
    }

    /// Prints the only result, and ends the output.
    pub fn finish_with(mut self, result: &Kind) -> Result<()> {
        self.print(result)?;
        self.finish()
    }
}

/// CSV in memory, since the csv crate's errors would hide a closed pipe.
pub fn csv(rows: impl IntoIterator<Item = impl Serialize>, has_header: bool) -> Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().has_headers(has_header).from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.serialize(row))?;
    Ok(writer.into_inner()?)
}

pub fn json(value: impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(&value)?)
}
