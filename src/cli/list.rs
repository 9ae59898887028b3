//! `queens list`.

use super::common::parse_size;
use super::formats::BoardStyle;
use super::progress::When;
use super::puzzle::Puzzle;
use super::{Common, Verdict};
use anyhow::Result;
use queens::format::Format;

const SPREADSHEET_LINES: u64 = 1_048_576;

/// List the solutions in ascending order, as CSV by default
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queens list 8 --fundamental
  queens list 15 -o all.csv
  queens list 8 --place b4,d5 --format grid")]
pub struct List {
    /// The size of the board, 1 to 32
    #[arg(value_name = "N", required_unless_present = "board", value_parser = parse_size)]
    size: Option<usize>,
    /// Keep the smallest solution of each symmetry class; csv gains the class's size as `orbit`
    #[arg(long)]
    fundamental: bool,
    /// Stop after the first K
    #[arg(long, value_name = "K")]
    limit: Option<u64>,
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    style: BoardStyle,
}

impl List {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        let problem = self.puzzle.problem(self.size, self.style.by_row, common)?.problem;
        let mut output = common.open_output(self.puzzle.board.as_deref())?;
        let mut list = queens::List::default();
        list.fundamental = self.fundamental;
        list.limit = self.limit;
        list.style = self.style.resolve(Format::Csv, common, &output)?;
        common.start_threads()?;

        let options = common.options();
        // Rows that scroll past are progress enough.
        let meter = (!output.is_terminal() || common.progress == When::Always)
            .then(|| common.meter(format!("list {}", problem.size()), &options.progress));
        let rows = list.write(&problem, &options, &mut output)?;
        drop(meter);
        let is_file = output.is_file();
        output.commit()?;

        let lines = rows + u64::from(!list.style.no_header);
        if list.style.format == Format::Csv && is_file && lines > SPREADSHEET_LINES {
            let flags = if self.fundamental { "--limit" } else { "--fundamental or --limit" };
            common.note(format_args!(
                "{lines} lines are more than the 1,048,576 that a spreadsheet holds; try {flags}"
            ));
        }
        Ok(Verdict::Done)
    }
}
