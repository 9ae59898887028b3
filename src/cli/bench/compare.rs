//! `queens bench --compare`.

use crate::cli::common::Common;
use crate::cli::exit::Exit;
use crate::cli::report::{Printer, ReportFormat};
use anyhow::{Context, Result, bail};
use queens::Simd;
use queens::bench::{Comparison, Report};
use std::fs::File;
use std::path::{Path, PathBuf};

pub fn run(files: &[PathBuf], format: ReportFormat, common: &Common) -> Result<Exit> {
    for (flag, is_given) in [
        ("--threads", common.threads.is_some()),
        ("--memory", common.memory.is_some()),
        ("--simd", common.options().simd != Simd::Auto),
    ] {
        if is_given {
            bail!("--compare runs nothing, so {flag} has no effect; drop it");
        }
    }
    let printer = Printer::new(common.open_output(files.iter().map(PathBuf::as_path))?, format)?;
    let mut reports = Vec::new();
    for path in files {
        reports.extend(read(path).with_context(|| format!("cannot compare {}", path.display()))?);
    }
    let comparison = Comparison::new(reports)?;
    common.echo_table(&comparison);
    printer.finish_with(&comparison)?;
    Ok(Exit::Done)
}

fn read(path: &Path) -> queens::Result<Vec<Report>> {
    if path == "-" {
        Report::read("standard input", std::io::stdin())
    } else {
        Report::read(&path.to_string_lossy(), File::open(path)?)
    }
}
