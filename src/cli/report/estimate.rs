//! What `count --estimate` projects.

use super::{Printable, ReportFormat, csv, json};
use anyhow::Result;
use queens::Estimate;

impl Printable for Estimate {
    const NOUN: &str = "estimate";
    const LACKS: (&[ReportFormat], &str) = (
        &[ReportFormat::Svg, ReportFormat::Png],
        "--estimate goes with --format text, csv or json",
    );

    fn text(&self, is_first: bool) -> String {
        let Self { n, sampled_tasks, tasks, threads, .. } = *self;
        let mut lines = vec![
            format!("N = {n}, estimated from {sampled_tasks} of {tasks} tasks, with 95% margins"),
            format!("solutions    {}", amount(self.total, self.total_margin)),
        ];
        if let Some((classes, margin)) = self.fundamental.zip(self.fundamental_margin) {
            lines.push(format!("fundamental  {}", amount(classes, margin)));
        }
        let wall_time = time(self.wall_seconds, self.wall_seconds_margin);
        lines.extend([
            format!("core time    {}", time(self.core_seconds, self.core_seconds_margin)),
            format!("wall time    {wall_time} with --threads {threads}"),
            format!("memory       up to about {} MiB", self.memory_bytes.div_ceil(1 << 20)),
        ]);
        let gap = if is_first { "" } else { "\n" };
        format!("{gap}{}\n", lines.join("\n"))
    }

    fn csv(&self, is_first: bool) -> Result<Vec<u8>> {
        csv([self], is_first)
    }

    fn json(&self) -> Result<String> {
        json(self)
    }
}

fn amount(value: f64, margin: f64) -> String {
    if margin == 0.0 { format!("{value:.0}") } else { format!("{value:.3e} ± {margin:.1e}") }
}

fn time(seconds: f64, margin: f64) -> String {
    let units =
        [(31_557_600.0, "years"), (86_400.0, "days"), (3_600.0, "hours"), (60.0, "minutes")];
    let (length, name) =
        units.into_iter().find(|&(length, _)| seconds >= 2.0 * length).unwrap_or((1.0, "seconds"));
    format!("{:.2} ± {:.2} {name}", seconds / length, margin / length)
}
