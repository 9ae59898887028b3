//! `queens trace`.

use super::common::{Common, parse_size};
use super::exit::Exit;
use super::formats::requested;
use super::messages::say;
use super::output::Output;
use super::puzzle::Puzzle;
use super::report::{Printer, ReportFormat};
use anyhow::{Result, bail};
use queens::Problem;
use queens::format::{counted, grouped};
use queens::trace::View;
use std::time::Duration;

/// Show the textbook backtracker at work: its steps, an animation or its tree
///
/// It goes column by column from a, puts a queen on the next safe square from row 1, and goes back
/// when there is none. It stops at the first solution. With no solution the exit code is 1.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queens trace 4
  queens trace 8 -o steps.gif
  queens trace 6 --all -o tree.svg
  queens trace 12 --profile")]
pub struct Trace {
    /// The size of the board, 1 to 32
    #[arg(value_name = "N", required_unless_present = "board", value_parser = parse_size)]
    size: Option<usize>,
    /// Go row by row from the top, as many tutorials do
    #[arg(long)]
    by_row: bool,
    /// Go through the whole tree
    #[arg(long)]
    all: bool,
    /// Stop after this many steps; a picture holds 2000
    #[arg(long, value_name = "STEPS")]
    limit: Option<u64>,
    /// Count the safe placements at each depth of the whole tree
    #[arg(long, conflicts_with_all = ["limit", "delay"])]
    profile: bool,
    /// The milliseconds for which a gif shows a step, 20 to 60000 [default: 400]
    #[arg(long, value_name = "MS")]
    delay: Option<u64>,
    /// The output; svg and png are the tree, or a chart of --profile [default: text]
    #[arg(long, value_name = "F")]
    format: Option<TraceFormat>,
    #[command(flatten)]
    puzzle: Puzzle,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum TraceFormat {
    #[value(alias = "table")]
    Text,
    Csv,
    #[value(alias = "ndjson")]
    Jsonl,
    Json,
    Gif,
    Svg,
    Png,
}

impl Trace {
    pub fn run(self, common: &Common) -> Result<Exit> {
        let problem = self.puzzle.problem(self.size, self.by_row, common)?.problem;
        let format = requested(self.format, common)?.unwrap_or(TraceFormat::Text);
        if self.delay.is_some() && format != TraceFormat::Gif {
            bail!("--delay goes only with --format gif");
        }
        let output = common.open_output(self.puzzle.board.as_deref())?;
        if matches!(format, TraceFormat::Gif | TraceFormat::Png) && output.is_terminal() {
            bail!("--format gif and png would garble the terminal; give --output FILE");
        }
        if format == TraceFormat::Gif {
            common.start_threads()?;
        }
        if self.profile {
            self.write_profile(&problem, format, output, common)
        } else {
            self.write_steps(&problem, format, output)
        }
    }

    fn settings(&self) -> queens::trace::Trace {
        let mut trace = queens::trace::Trace::default();
        trace.by_row = self.by_row;
        trace.all = self.all;
        trace.limit = self.limit;
        trace.delay = self.delay.map_or(trace.delay, Duration::from_millis);
        trace
    }

    fn write_steps(
        &self,
        problem: &Problem,
        format: TraceFormat,
        mut output: Output,
    ) -> Result<Exit> {
        let view = match format {
            TraceFormat::Text => View::Text,
            TraceFormat::Csv => View::Csv,
            TraceFormat::Jsonl => View::Jsonl,
            TraceFormat::Gif => View::Gif,
            TraceFormat::Svg => View::Svg,
            TraceFormat::Png => View::Png,
            TraceFormat::Json => bail!("--format json goes only with --profile; steps are jsonl"),
        };
        let summary = self.settings().write(problem, view, &mut output)?;
        output.commit(&counted(grouped(summary.steps.into()), "step"))?;
        if summary.finished && summary.solutions == 0 {
            let subject = if problem.is_puzzle() { "this puzzle on the" } else { "the" };
            say(format_args!("{subject} {0}×{0} board has no solution", problem.size()));
            return Ok(Exit::No);
        }
        Ok(Exit::Done)
    }

    fn write_profile(
        &self,
        problem: &Problem,
        format: TraceFormat,
        output: Output,
        common: &Common,
    ) -> Result<Exit> {
        let format = match format {
            TraceFormat::Text => ReportFormat::Text,
            TraceFormat::Csv => ReportFormat::Csv,
            TraceFormat::Json => ReportFormat::Json,
            TraceFormat::Svg => ReportFormat::Svg,
            TraceFormat::Png => ReportFormat::Png,
            TraceFormat::Jsonl | TraceFormat::Gif => {
                bail!("--profile goes with --format text, csv, json, svg or png, not jsonl or gif")
            }
        };
        let printer = Printer::new(output, format)?;
        common.start_threads()?;
        let options = common.options();
        let meter = common.meter(format!("profile {}", problem.size()), &options.progress);
        let profile = self.settings().profile(problem, &options)?;
        meter.finish();
        printer.finish_with(&profile)?;
        Ok(Exit::Done)
    }
}
