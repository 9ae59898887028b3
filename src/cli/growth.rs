//! How `count A..B` is drawn.

use super::formats::ReportFormat;
use super::output::Output;
use anyhow::Result;
use queens::format::{Format, growth_chart};
use queens::{Counts, Problem};

/// Counts each of the problems, of which there is at least one, and writes their chart.
pub fn write(
    problems: &[Problem],
    count: impl Fn(&Problem) -> Result<Counts>,
    format: ReportFormat,
    output: Output,
) -> Result<()> {
    let format = if format == ReportFormat::Png { Format::Png } else { Format::Svg };
    if format == Format::Png {
        output.refuse_terminal()?;
    }
    let counts = problems.iter().map(count).collect::<Result<Vec<_>>>()?;
    output.write_whole(&growth_chart(&problems[0], &counts, format)?)
}
