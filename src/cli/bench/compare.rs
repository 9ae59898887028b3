//! `queens bench --compare`.

use super::outcome::{BenchFormat, Outcome, Source};
use super::outputs::Outputs;
use crate::cli::common::Common;
use crate::cli::exit::Exit;
use crate::cli::messages::say;
use crate::cli::output::is_closed_pipe;
use anyhow::{Context, Result, bail};
use queens::Simd;
use queens::bench::{Comparison, Report};
use std::fs::File;
use std::path::{Path, PathBuf};

pub fn run(
    files: &[PathBuf],
    fail_below: Option<f64>,
    format: Option<BenchFormat>,
    common: &Common,
) -> Result<Exit> {
    for (flag, is_given) in [
        ("--threads", common.threads.is_some()),
        ("--memory", common.memory.is_some()),
        ("--simd", common.options().simd != Simd::Auto),
    ] {
        if is_given {
            bail!("--compare runs nothing, so {flag} has no effect; drop it");
        }
    }
    let inputs: Vec<_> = files.iter().map(PathBuf::as_path).collect();
    let outputs = Outputs::open(common, format, None, &inputs)?;
    let mut reports = Vec::new();
    for path in files {
        reports.extend(read(path).with_context(|| format!("cannot compare {}", path.display()))?);
    }
    let outcome = Outcome { reports: Comparison::new(reports)?, source: Source::SavedReports };
    // The verdict must stand even if the reader of the table has gone.
    outputs
        .write(&outcome)
        .or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
    fail_below.map_or(Ok(Exit::Done), |ratio| judge(&outcome.reports, ratio))
}

fn judge(comparison: &Comparison, ratio: f64) -> Result<Exit> {
    let slower = comparison.slower_than(ratio).context("--fail-below")?;
    let first = &comparison.reports()[0].name;
    for Report { name, .. } in &slower {
        say(format_args!("the best score of {name} is under {ratio} times that of {first}"));
    }
    Ok(if slower.is_empty() { Exit::Done } else { Exit::No })
}

fn read(path: &Path) -> queens::Result<Vec<Report>> {
    if path == "-" {
        Report::read("standard input", std::io::stdin())
    } else {
        Report::read(&path.to_string_lossy(), File::open(path)?)
    }
}
