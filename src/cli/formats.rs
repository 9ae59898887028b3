//! Choosing a format, from `--format` or the name of the output.

use super::common::Common;
use super::output::Output;
use anyhow::{Result, bail};
use clap::ValueEnum;
use queens::format::{Compression, Format, Style};
use std::ffi::OsStr;
use std::path::Path;

/// Extensions that promise a particular content. Any other gets the command's default format.
const TYPED_EXTENSIONS: &str = "csv tsv json jsonl fen svg \
    png gif jpg jpeg bmp tif tiff webp avif pdf eps mp4 webm html htm xml yaml yml \
    parquet pq arrow arrows feather ipc orc avro npy npz pkl pickle h5 hdf5 nc mat rds rdata dta sav \
    db duckdb sqlite sqlite3 msgpack cbor bson xls xlsx xlsb ods doc docx odt pptx \
    gz zst zstd zip bz2 xz lz4 lzma br 7z rar tar tgz";

/// The formats that are no text, and are compressed already.
const BINARY_FORMATS: [&str; 3] = ["png", "gif", "parquet"];

/// The format that the flag or the output's extension asks for, if either does.
pub fn requested<F: ValueEnum>(flag: Option<F>, common: &Common) -> Result<Option<F>> {
    requested_for(flag, common.output())
}

/// The same for any one `file`.
pub fn requested_for<F: ValueEnum>(flag: Option<F>, file: Option<&Path>) -> Result<Option<F>> {
    let Some(path) = file else { return Ok(flag) };
    let Some(compression) = Compression::of_path(path) else { return named(flag, path) };
    let format = named(flag, &path.with_extension(""))?;
    if let Some(name) = format.as_ref().and_then(name_of)
        && BINARY_FORMATS.contains(&name.as_str())
    {
        bail!(
            "{compression} goes only with text formats, and {name} is compressed already; \
             take the last extension off --output"
        );
    }
    Ok(format)
}

fn named<F: ValueEnum>(flag: Option<F>, path: &Path) -> Result<Option<F>> {
    let extension = path.extension().and_then(OsStr::to_str);
    let (None, Some(extension)) = (&flag, extension) else { return Ok(flag) };
    let format = F::from_str(extension, true).ok();
    if format.is_none() && is_typed(extension) {
        let names: Vec<_> = F::value_variants().iter().filter_map(name_of).collect();
        bail!(
            "this command does not write .{extension} files; change the extension of --output, \
             or give --format: {}",
            names.join(", ")
        );
    }
    Ok(format)
}

/// For a command that writes one kind of text, and has no `--format`.
pub fn refuse_typed_extension(path: &Path) -> Result<()> {
    let is_compressed = Compression::of_path(path).is_some();
    let text = if is_compressed { path.with_extension("") } else { path.into() };
    match text.extension().and_then(OsStr::to_str) {
        Some(extension) if is_typed(extension) => {
            bail!(
                "this command does not write .{extension} files; change the extension of --output"
            )
        }
        _ => Ok(()),
    }
}

fn is_typed(extension: &str) -> bool {
    TYPED_EXTENSIONS.split(' ').any(|typed| typed.eq_ignore_ascii_case(extension))
}

fn name_of(format: &impl ValueEnum) -> Option<String> {
    Some(format.to_possible_value()?.get_name().to_owned())
}

/// The names of the library's [`Format`]s, for the help and the completions.
#[derive(Clone, Copy, ValueEnum)]
enum BoardFormat {
    Csv,
    Tsv,
    Json,
    #[value(alias = "ndjson")]
    Jsonl,
    Parquet,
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
    /// Count from 0 in csv, tsv, json, jsonl and parquet
    #[arg(long)]
    zero_based: bool,
    /// Give the column of each row's queen, top row first
    #[arg(long)]
    pub by_row: bool,
    /// Leave out the header of csv or tsv
    #[arg(long)]
    no_header: bool,
}

impl BoardStyle {
    /// The style to write in. A flag that only CSV can honour makes CSV the default.
    pub fn resolve(&self, default: Format, common: &Common, output: &Output) -> Result<Style> {
        let format = match requested(self.format, common)? {
            None if self.zero_based || self.no_header => Format::Csv,
            None => default,
            Some(format) => name_of(&format).unwrap_or_default().parse()?,
        };
        if self.zero_based && !format.is_numeric() {
            bail!("--zero-based goes only with --format csv, tsv, json, jsonl or parquet");
        }
        if self.no_header && !matches!(format, Format::Csv | Format::Tsv) {
            bail!("--no-header goes only with --format csv or tsv");
        }
        if matches!(format, Format::Png | Format::Parquet) {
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
