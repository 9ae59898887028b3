//! `queens list`.

mod room;
mod sheets;

use super::common::{Common, parse_size};
use super::engine::{self, TaskDepth};
use super::exit::Exit;
use super::formats::BoardStyle;
use super::progress::When;
use super::puzzle::Puzzle;
use anyhow::{Result, bail};
use queens::Engine;
use queens::format::{Format, counted, grouped};

/// List the solutions in ascending order, as CSV by default
///
/// A solution is the row of each column's queen, from 1 at the bottom.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queens list 8 --fundamental
  queens list 8 --fundamental --engine recursive --progress always -o eight.csv
  queens list 15 -o all.csv
  queens list 16 -o all.parquet
  queens list 16 --skip 1000000 --limit 5
  queens list 16 --sample 10 --seed 1
  queens list 8 --place b4,d5 --format grid")]
pub struct List {
    /// The size of the board, 1 to 32
    #[arg(value_name = "N", required_unless_present = "board", value_parser = parse_size)]
    size: Option<usize>,
    /// Keep the smallest solution of each symmetry class; tables gain the class's size as `orbit`
    #[arg(long)]
    fundamental: bool,
    /// Stop after the first K
    #[arg(long, value_name = "K")]
    limit: Option<u64>,
    /// Leave out the first K, by counting them rather than listing them
    #[arg(long, value_name = "K")]
    skip: Option<u128>,
    /// Draw K different solutions at random, every such set being equally likely
    #[arg(long, value_name = "K", conflicts_with_all = ["skip", "limit"])]
    sample: Option<u128>,
    /// With --sample, a number that gives the same rows every time [default: drawn, and noted]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The method; auto is backtrack, and recursive is the plain search of the tutorials
    #[arg(long, default_value = "auto", value_parser = engine::for_lists())]
    engine: Engine,
    #[command(flatten)]
    task_depth: TaskDepth,
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    style: BoardStyle,
}

impl List {
    /// Whether it counts its way to its rows or holds them all, and so cannot give them at once.
    fn starts_late(&self) -> bool {
        self.skip.is_some() || self.sample.is_some() || self.engine == Engine::Recursive
    }

    pub fn run(self, common: &Common) -> Result<Exit> {
        if self.seed.is_some() && self.sample.is_none() {
            bail!("--seed goes only with --sample");
        }
        let problem = self.puzzle.problem(self.size, self.style.by_row, common)?.problem;
        let mut output = common.open_output(self.puzzle.board.as_deref())?;
        let mut list = queens::List::default();
        list.fundamental = self.fundamental;
        list.limit = self.limit;
        list.skip = self.skip.unwrap_or(0);
        list.sample = self.sample;
        list.seed = self.seed.unwrap_or_else(|| fastrand::u32(..).into());
        list.style = self.style.resolve(Format::Csv, common, &output)?;
        common.start_threads()?;
        output.start_write_back()?;

        if self.sample.is_some() && self.seed.is_none() {
            common.note(format_args!("--seed {} draws this sample again", list.seed));
        }

        let mut options = common.options();
        options.engine = self.engine;
        options.task_depth = self.task_depth.for_engines(&[self.engine])?;
        room::check(&list, &problem, &options, &output)?;
        // Rows that scroll past are progress enough, if they start at once.
        let meter =
            (!output.is_terminal() || self.starts_late() || common.progress == When::Always)
                .then(|| common.meter(format!("list {}", problem.size()), &options.progress));
        let rows = list.write(&problem, &options, &mut output)?;
        if let Some(meter) = meter {
            meter.finish();
        }
        let is_file = output.is_file();
        output.commit(&counted(grouped(rows.into()), "solution"))?;

        if is_file && let Some(note) = sheets::note(&list, rows) {
            common.note(note);
        }
        Ok(Exit::Done)
    }
}
