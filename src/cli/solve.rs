//! `queens solve`: one solution.

use super::common::{Common, refuse_range};
use super::exit::Exit;
use super::formats::BoardStyle;
use super::messages::say;
use super::puzzle::Puzzle;
use anyhow::{Context, Result, bail};
use queens::Board;
use queens::format::{Format, Writer};

/// Print one solution, or prove that there is none
///
/// Up to N = 24 it is the first row of `list --by-row`, the board that textbook backtrackers
/// print. Above that it is any solution, the same on every run. The default format is a grid, or
/// csv above N = 200. With no solution the exit code is 1.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queens solve 8
  queens solve 8 --place b4 -o board.png
  queens solve 1000000 -o million.csv")]
pub struct Solve {
    /// The board size: 1 to 1,000,000, or to 64 for a puzzle
    #[arg(value_name = "N", value_parser = parse_size)]
    size: Option<usize>,
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    style: BoardStyle,
}

/// The library checks the range.
fn parse_size(text: &str) -> Result<usize> {
    refuse_range(text)?;
    text.parse().ok().context("N must be from 1 to 1,000,000")
}

impl Solve {
    pub fn run(self, common: &Common) -> Result<Exit> {
        let options = common.options();
        let given = self.puzzle.problem(self.size, self.style.by_row, common)?;
        let read_by_row = given.is_by_row();
        let problem = given.problem;
        let size = problem.size();
        let mut output = common.open_output(self.puzzle.board.as_deref())?;
        let as_grid = !self.style.by_row && Format::Grid.check_size(size).is_ok();
        let default = if as_grid { Format::Grid } else { Format::Csv };
        let style = self.style.resolve(default, common, &output)?;
        if style.by_row && !style.format.is_numeric() && !read_by_row {
            bail!("with solve, --by-row goes only with --format csv, tsv, json, jsonl or parquet");
        }
        style.format.check_size(size)?;

        common.start_threads()?;
        let meter = common.meter(format!("solve {size}"), &options.progress);
        let solution = problem.solve_with(&options)?;
        meter.finish();
        let Some(solution) = solution else {
            let subject = if problem.is_puzzle() { "this puzzle on the" } else { "the" };
            say(format_args!("{subject} {size}×{size} board has no solution"));
            return Ok(Exit::No);
        };
        let mut writer = Writer::new(&mut output, &problem, style)?;
        writer.write(&Board::from(&solution))?;
        writer.finish()?;
        output.commit("1 solution")?;
        Ok(Exit::Done)
    }
}
