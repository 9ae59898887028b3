//! Choosing a format, from `--format` or the name of the output.

use super::common::Common;
use super::output::Output;
use anyhow::{Result, bail};
use clap::ValueEnum;
use queens::format::{Format, Style};

/// Extensions that promise a particular content. Any other gets the command's default format.
const TYPED_EXTENSIONS: [&str; 14] = [
    "csv", "json", "jsonl", "fen", "svg", "png", "tsv", "xls", "xlsx", "pdf", "jpg", "jpeg", "gz",
    "zip",
];

/// The format that the flag or the output's extension asks for, if either does.
pub fn requested<F: ValueEnum>(flag: Option<F>, common: &Common) -> Result<Option<F>> {
    let extension = common.output.as_ref().and_then(|path| path.extension()?.to_str());
    let (None, Some(extension)) = (&flag, extension) else { return Ok(flag) };
    let format = F::from_str(extension, true).ok();
    if format.is_none() && TYPED_EXTENSIONS.contains(&extension.to_lowercase().as_str()) {
        let values = F::value_variants().iter().filter_map(F::to_possible_value);
        let names: Vec<_> = values.map(|value| value.get_name().to_owned()).collect();
        bail!(
            "this command does not write .{extension} files; change the extension of --output, \
             or give --format: {}",
            names.join(", ")
        );
    }
    Ok(format)
}

/// The forms of a report that can also be a picture.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ReportFormat {
    #[value(alias = "table")]
    Text,
    Csv,
    Json,
    Svg,
    Png,
}

#[derive(Clone, Copy, ValueEnum)]
enum BoardFormat {
    Csv,
    #[value(alias = "ndjson")]
    Jsonl,
    Squares,
    Fen,
    Grid,
    Matrix,
    Svg,
    Png,
}

/// The flags of the commands that write boards.
#[derive(clap::Args)]
#[command(next_help_heading = "Writing boards")]
pub struct BoardStyle {
    /// The notation
    #[arg(long, value_name = "F")]
    format: Option<BoardFormat>,
    /// Count from 0 in csv and jsonl
    #[arg(long)]
    zero_based: bool,
    /// Give the column of each row's queen, top row first
    #[arg(long)]
    pub by_row: bool,
    /// Leave out the header of csv
    #[arg(long)]
    no_header: bool,
}

impl BoardStyle {
    /// The style to write in. A flag that only CSV can honour makes CSV the default.
    pub fn resolve(&self, default: Format, common: &Common, output: &Output) -> Result<Style> {
        let format = match requested(self.format, common)? {
            None if self.zero_based || self.no_header => Format::Csv,
            None => default,
            Some(BoardFormat::Csv) => Format::Csv,
            Some(BoardFormat::Jsonl) => Format::Jsonl,
            Some(BoardFormat::Squares) => Format::Squares,
            Some(BoardFormat::Fen) => Format::Fen,
            Some(BoardFormat::Grid) => Format::Grid,
            Some(BoardFormat::Matrix) => Format::Matrix,
            Some(BoardFormat::Svg) => Format::Svg,
            Some(BoardFormat::Png) => Format::Png,
        };
        if self.zero_based && !format.is_numeric() {
            bail!("--zero-based goes only with --format csv or jsonl");
        }
        if self.no_header && format != Format::Csv {
            bail!("--no-header goes only with --format csv");
        }
        if format == Format::Png {
            output.refuse_terminal()?;
        }
        let mut style = Style::from(format);
        style.zero_based = self.zero_based;
        style.by_row = self.by_row;
        style.no_header = self.no_header;
        style.colour = output.wants_colour();
        Ok(style)
    }
}
