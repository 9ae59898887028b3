//! `queens merge`.

use super::formats::requested;
use super::table::{Table, TableFormat};
use super::{Common, Verdict, evidence, figures};
use anyhow::{Context, Result, bail};
use queens::{Evidence, Record};
use std::fs::File;
use std::path::{Path, PathBuf};

/// Add up the records of `count --shard`, and print what `count` would have
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queens count 16 --shard 0/2 -o 0.json
  queens count 16 --shard 1/2 -o 1.json
  queens merge 0.json 1.json
  queens merge --evidence first-run/*.json second-run/*.json")]
pub struct Merge {
    /// A record of each shard, in any order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Report the total with its subtotals, its checks and what did the work; a shard that
    /// another run repeats is confirmed
    #[arg(long)]
    evidence: bool,
    /// The output [default: text]
    #[arg(long, value_name = "F")]
    format: Option<TableFormat>,
}

impl Merge {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        let format = requested(self.format, common)?.unwrap_or(TableFormat::Text);
        if self.evidence && format == TableFormat::Csv {
            bail!("--evidence is text or JSON, not CSV; give --format text or json");
        }
        let output = common.open_output(self.files.iter().map(PathBuf::as_path))?;
        let records = self.files.iter().map(|path| {
            let record = read(path).with_context(|| format!("cannot merge {}", path.display()))?;
            Ok((path.display(), record))
        });
        let records = records.collect::<Result<Vec<_>>>()?;
        if self.evidence {
            let gathered = Evidence::gather(records)?;
            for (name, earlier) in &gathered.repeats {
                common.note(format_args!(
                    "{name} may repeat the run of {earlier}, so it counts once and confirms nothing"
                ));
            }
            let report = match format {
                TableFormat::Json => evidence::json(&gathered)?,
                _ => evidence::text(&gathered),
            };
            return output.write_whole(report.as_bytes()).map(|()| Verdict::Done);
        }
        let mut counts = queens::merge(records)?;
        if format != TableFormat::Text && counts.fundamental.is_none() {
            common.start_threads()?;
            let options = common.options();
            let _meter = common.meter(format!("classes {}", counts.size), &options.progress);
            counts = counts.with_classes(&options)?;
            if counts.fundamental.is_none() {
                common.note("a puzzle's classes are known only if its shards had --fundamental");
            }
        }
        let mut table = Table::new(output, format, None);
        figures::write_counts(&mut table, &counts, None)?;
        table.finish().map(|()| Verdict::Done)
    }
}

fn read(path: &Path) -> queens::Result<Record> {
    if path == "-" {
        Record::from_json(std::io::stdin())
    } else {
        Record::from_json(File::open(path)?)
    }
}
