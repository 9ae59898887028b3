//! `queens merge`.

use super::common::Common;
use super::exit::Exit;
use super::formats::requested;
use super::report::counts::Answer;
use super::report::{Printer, ReportFormat, TableFormat};
use anyhow::{Context, Result};
use queens::{Evidence, Record};
use std::fs::File;
use std::path::{Display, Path, PathBuf};

/// Add up the records of `count --shard`, and print what `count` would have
///
/// If shards have no record, it lists them as `sbatch --array` takes them.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queens count 16 --shard 0/2 -o 0.json
  queens count 16 --shard 1/2 -o 1.json
  queens merge 0.json 1.json
  queens merge --evidence first-run/*.json second-run/*.json")]
pub struct Merge {
    /// A record of each shard, in any order
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// Report the total with its subtotals, its checks and what did the work; a shard that
    /// another run repeats is confirmed
    #[arg(long)]
    evidence: bool,
    /// The output [default: text]
    #[arg(long, value_name = "F")]
    format: Option<TableFormat>,
}

impl Merge {
    pub fn run(self, common: &Common) -> Result<Exit> {
        let format = requested(self.format, common)?.unwrap_or_default().into();
        let output = common.open_output(self.files.iter().map(PathBuf::as_path))?;
        if self.evidence {
            Printer::new(output, format)?.finish_with(&self.gather_evidence(common)?)?;
        } else {
            Printer::new(output, format)?.finish_with(&self.add_up(format, common)?)?;
        }
        Ok(Exit::Done)
    }

    fn records(&self) -> Result<Vec<(Display<'_>, Record)>> {
        let records = self.files.iter().map(|path| {
            let record = read(path).with_context(|| format!("cannot merge {}", path.display()))?;
            Ok((path.display(), record))
        });
        records.collect()
    }

    fn gather_evidence(&self, common: &Common) -> Result<Evidence> {
        let evidence = Evidence::gather(self.records()?)?;
        for (name, earlier) in &evidence.repeats {
            common.note(format_args!(
                "{name} may repeat the run of {earlier}, so it counts once and confirms nothing"
            ));
        }
        Ok(evidence)
    }

    /// CSV and JSON have the classes too, which an empty board's total quickly gives.
    fn add_up(&self, format: ReportFormat, common: &Common) -> Result<Answer> {
        let mut counts = queens::merge(self.records()?)?;
        if format != ReportFormat::Text && counts.fundamental.is_none() {
            common.start_threads()?;
            let options = common.options();
            let meter = common.meter(format!("classes {}", counts.size), &options.progress);
            counts = counts.with_classes(&options)?;
            meter.finish();
            if counts.fundamental.is_none() {
                common.note("a puzzle's classes are known only if its shards had --fundamental");
            }
        }
        Ok(Answer { counts, range_end: None, time: None })
    }
}

fn read(path: &Path) -> queens::Result<Record> {
    if path == "-" {
        Record::from_json(std::io::stdin())
    } else {
        Record::from_json(File::open(path)?)
    }
}
