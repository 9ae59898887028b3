//! `queens show`.

use super::common::Common;
use super::exit::Exit;
use super::formats::BoardStyle;
use super::messages::{printable, say};
use super::output::Output;
use super::reading::{self, Marks};
use anyhow::{Context, Result, bail};
use queens::format::{Entry, Format, Reader, Reading, Style, Writer, counted, grouped};
use queens::{Error, Problem, verify};
use std::io::Write;
use std::path::PathBuf;

/// Draw the boards of a file, or convert them to another notation
///
/// It reads what `verify` and --board read. Wrong and partial boards are shown as they are.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queens show mine.txt --limit 4
  queens show mine.txt --invalid -o wrong.png
  queens show puzzle.param --attacks
  queens show all.parquet -o all.tsv.gz")]
pub struct Show {
    /// Boards in any text notation or Parquet, right or wrong; - is standard input
    file: PathBuf,
    /// Stop after K boards
    #[arg(long, value_name = "K")]
    limit: Option<usize>,
    /// Keep only the boards that `verify` would fault: the invalid ones and the duplicates
    #[arg(long)]
    invalid: bool,
    /// Shade the squares that the queens attack, in a grid or a picture
    #[arg(long)]
    attacks: bool,
    /// The size of the boards [default: decided from the file]
    #[arg(long, value_name = "N", help_heading = "Reading boards")]
    size: Option<usize>,
    /// Whether numbers count from 0 or from 1 [default: decided from the file]
    #[arg(long, value_name = "0|1", help_heading = "Reading boards")]
    #[arg(value_parser = clap::value_parser!(u8).range(0..=1))]
    base: Option<u8>,
    /// What the rarer symbol is in a puzzle's grid of two symbols with no Q or 1
    #[arg(long, conflicts_with = "invalid", help_heading = "Reading boards")]
    marks: Option<Marks>,
    #[command(flatten)]
    style: BoardStyle,
}

impl Show {
    pub fn run(&self, common: &Common) -> Result<Exit> {
        if common.memory.is_some() && !self.invalid {
            bail!(
                "--memory goes with show only for --invalid, which looks for duplicates; drop it"
            );
        }
        let name = printable(&self.file);
        let mut output = common.open_output([self.file.as_path()])?;
        self.style.resolve(Format::Grid, common, &output)?;
        let mut reader = self.open(common).with_context(|| name.clone())?;
        let notation = reader.notation();
        let is_drawable = Format::Grid.check_size(notation.size).is_ok();
        let default = if is_drawable { Format::Grid } else { Format::Csv };
        let mut style = self.style.resolve(default, common, &output)?;
        style.attacks = self.attacks;
        let only_for_reading = self.style.by_row && !style.format.is_numeric();
        if let Some(refusal) = reading::idle_flag(self.base, only_for_reading, notation) {
            bail!("{name}: {refusal}");
        }
        if only_for_reading && !notation.by_row {
            bail!("{name}: {}", reading::HEADER_AGAINST_BY_ROW);
        }
        if style.format == Format::Parquet {
            common.start_threads()?;
        }
        let options = common.options();
        reader.watch(&options.progress);
        let meter = (!output.is_terminal()).then(|| common.meter(name.clone(), &options.progress));

        let has_orbits = reader.has_orbits();
        let entries: Box<dyn Iterator<Item = queens::Result<Entry>>> = match self.invalid {
            true => Box::new(verify::faulty(reader, &options)?),
            false => Box::new(reader),
        };
        let entries = entries.take(self.limit.unwrap_or(usize::MAX));
        let shown = write(entries, notation.size, has_orbits, style, &name, &mut output)?;
        if let Some(meter) = meter {
            meter.finish();
        }
        output.commit(&counted(grouped(shown.into()), "board"))?;
        Ok(Exit::Done)
    }

    /// A reader for the file, unless it would have to guess where the queens stand.
    fn open(&self, common: &Common) -> Result<Reader<'static>> {
        let mut reading = Reading::default();
        reading.size = self.size;
        reading.base = self.base;
        reading.by_row = self.style.by_row;
        reading.several_sizes = true;
        reading.or_puzzle = !self.invalid;
        reading.marks_are_queens = self.marks.map(Marks::are_queens);
        let reader = reading::open(&self.file, reading)?;
        let notation = reader.notation();
        if reader.has_only_other_text() {
            bail!(Error::NoBoard);
        }
        if notation.is_base_assumed && !self.invalid {
            bail!(Error::UnknownBase { size: notation.size });
        }
        reading::note_marks(&self.file, reader.marks(), common);
        Ok(reader)
    }
}

/// Writes `entries`, and says how many they were. `usual_size` is for the header of an empty list.
fn write(
    entries: impl Iterator<Item = queens::Result<Entry>>,
    usual_size: usize,
    has_orbits: bool,
    style: Style,
    name: &str,
    output: &mut Output,
) -> Result<u64> {
    // A writer marks the same blocked squares on every board, so the first board's serve.
    let mut entries = entries.peekable();
    let first = entries.peek().and_then(|entry| entry.as_ref().ok());
    let blocked = first.map(|entry| entry.blocked.clone()).unwrap_or_default();
    let mut size = first.map_or(usual_size, |entry| entry.board.size());
    let problem = blocked.iter().copied().try_fold(Problem::new(size)?, Problem::block)?;
    let mut marks_agree = style.format == Format::Grid || style.format.is_picture();
    let mut writer = start(output, &problem, style, has_orbits)?;
    let mut shown = 0;
    for entry in entries {
        let entry = entry.with_context(|| name.to_owned())?;
        let place = || format!("{name}:{}", entry.line);
        if let Some(damage) = &entry.damage {
            say(format_args!("warning: {}: {damage}; showing what could be read", place()));
        }
        if marks_agree && entry.blocked != blocked {
            marks_agree = false;
            say(format_args!("warning: {}: showing the first board's blocked squares", place()));
        }
        if entry.board.size() != size {
            size = entry.board.size();
            let gap = gap_between_sizes(style).with_context(place)?;
            writer.finish()?;
            output.write_all(gap.as_bytes())?;
            writer = start(output, &Problem::new(size)?, style, has_orbits).with_context(place)?;
        }
        writer.write_with_orbit(&entry.board, entry.orbit()).with_context(place)?;
        shown += 1;
    }
    writer.finish()?;
    Ok(shown)
}

fn start<'a>(
    output: &'a mut Output,
    problem: &Problem,
    style: Style,
    has_orbits: bool,
) -> queens::Result<Writer<&'a mut Output>> {
    let start = if has_orbits { Writer::with_orbits } else { Writer::new };
    start(output, problem, style)
}

/// What stands between the boards of one size and those of the next.
fn gap_between_sizes(style: Style) -> Result<&'static str> {
    match style.format {
        Format::Grid | Format::Matrix => Ok("\n"),
        Format::Csv | Format::Tsv if style.no_header => Ok(""),
        Format::Jsonl | Format::Squares | Format::Fen => Ok(""),
        _ => bail!(
            "the boards differ in size, and this format holds one; give --format grid or jsonl"
        ),
    }
}
