//! `queens bench --compare`.

use crate::cli::report::ReportFormat;
use crate::cli::{Common, Verdict};
use anyhow::{Context, Result, bail};
use queens::Simd;
use queens::bench::{Comparison, Saved};
use queens::format::Format;
use std::fs::File;
use std::path::{Path, PathBuf};

pub fn run(files: &[PathBuf], format: ReportFormat, common: &Common) -> Result<Verdict> {
    for (flag, is_given) in [
        ("--threads", common.threads.is_some()),
        ("--memory", common.memory.is_some()),
        ("--simd", common.options().simd != Simd::Auto),
    ] {
        if is_given {
            bail!("--compare runs nothing, so {flag} has no effect; drop it");
        }
    }
    let output = common.open_output(files.iter().map(PathBuf::as_path))?;
    if format == ReportFormat::Png {
        output.refuse_terminal()?;
    }
    let mut reports = Vec::new();
    for path in files {
        reports.extend(read(path).with_context(|| format!("cannot compare {}", path.display()))?);
    }
    let comparison = Comparison::new(reports)?;
    output.write_whole(&match format {
        ReportFormat::Text => comparison.to_string().into_bytes(),
        ReportFormat::Csv => comparison.csv()?,
        ReportFormat::Svg => comparison.chart(Format::Svg)?,
        ReportFormat::Png => comparison.chart(Format::Png)?,
        ReportFormat::Json => {
            bail!("--compare writes no json; give --format text, csv, svg or png")
        }
    })?;
    Ok(Verdict::Done)
}

fn read(path: &Path) -> queens::Result<Vec<Saved>> {
    if path == "-" {
        Saved::read("standard input", std::io::stdin())
    } else {
        Saved::read(&path.to_string_lossy(), File::open(path)?)
    }
}
