//! `queens show`.

use super::common::Common;
use super::formats::BoardStyle;
use super::messages::{printable, say};
use super::outcome::Verdict;
use super::reading::{self, Hints};
use anyhow::{Context, Result, bail};
use queens::format::{Format, Style, Writer};
use queens::{Problem, Progress};
use std::io::Write;
use std::path::PathBuf;

/// Draw the boards of a file, or convert them to another notation
#[derive(clap::Args)]
pub struct Show {
    /// Boards in any text notation or Parquet, right or wrong; - is standard input
    file: PathBuf,
    /// Stop after K boards
    #[arg(long, value_name = "K")]
    limit: Option<usize>,
    /// Shade the squares that the queens attack, in a grid or a picture
    #[arg(long)]
    attacks: bool,
    #[command(flatten)]
    hints: Hints,
    #[command(flatten)]
    style: BoardStyle,
}

impl Show {
    pub fn run(&self, common: &Common) -> Result<Verdict> {
        if common.memory.is_some() {
            bail!("--memory does not go with show, which does not search; drop it");
        }
        let name = printable(&self.file);
        let mut output = common.open_output([self.file.as_path()])?;
        self.style.resolve(Format::Grid, common, &output)?;
        let mut reading = self.hints.reading(self.style.by_row);
        reading.several_sizes = true;
        let mut reader = reading::open(&self.file, reading).with_context(|| name.clone())?;
        let notation = reader.notation();
        let drawable = Format::Grid.check_size(notation.size).is_ok();
        let default = if drawable { Format::Grid } else { Format::Csv };
        let mut style = self.style.resolve(default, common, &output)?;
        style.attacks = self.attacks;
        let only_for_reading = self.style.by_row && !style.format.is_numeric();
        if let Some(refusal) = reading::idle_flag(self.hints.base, only_for_reading, notation) {
            bail!("{name}: {refusal}");
        }
        if only_for_reading && !notation.by_row {
            bail!("{name}: {}", reading::HEADER_AGAINST_BY_ROW);
        }
        if style.format == Format::Parquet {
            common.start_threads()?;
        }
        let progress = Progress::default();
        reader.watch(&progress);
        let _meter = (!output.is_terminal()).then(|| common.meter(name.clone(), &progress));

        // A writer marks the same blocked squares on every board, so the first board's serve.
        let mut entries = reader.take(self.limit.unwrap_or(usize::MAX)).peekable();
        let first = entries.peek().and_then(|entry| entry.as_ref().ok());
        let blocked = first.map(|entry| entry.blocked.clone()).unwrap_or_default();
        let mut size = first.map_or(notation.size, |entry| entry.board.size());
        let empty = Problem::new(size)?;
        let problem = blocked.iter().copied().try_fold(empty, Problem::block)?;
        let mut marks_agree = style.format == Format::Grid || style.format.is_picture();
        let mut writer = Writer::new(&mut output, &problem, style)?;
        for entry in entries {
            let entry = entry.with_context(|| name.clone())?;
            let place = || format!("{name}:{}", entry.line);
            if let Some(damage) = &entry.damage {
                say(format_args!("warning: {}: {damage}; showing what could be read", place()));
            }
            if marks_agree && entry.blocked != blocked {
                marks_agree = false;
                say(format_args!(
                    "warning: {}: showing the first board's blocked squares",
                    place()
                ));
            }
            if entry.board.size() != size {
                size = entry.board.size();
                let gap = gap_between_sizes(style).with_context(place)?;
                writer.finish()?;
                output.write_all(gap.as_bytes())?;
                writer =
                    Writer::new(&mut output, &Problem::new(size)?, style).with_context(place)?;
            }
            writer.write(&entry.board).with_context(place)?;
        }
        writer.finish()?;
        output.commit("boards")?;
        Ok(Verdict::Done)
    }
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
