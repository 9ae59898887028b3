//! How counts and estimates are printed.

use super::table::Table;
use anyhow::Result;
use queens::{Counts, Estimate};
use serde::Serialize;

#[derive(Serialize)]
struct Row {
    n: usize,
    total: u128,
    fundamental: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    orbit_8: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    orbit_4: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    orbit_2: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    orbit_1: Option<u128>,
}

/// As text this is one number, or a row of the table of a range that ends at `last_size`.
pub fn write_counts(table: &mut Table, counts: &Counts, last_size: Option<usize>) -> Result<()> {
    let Counts { size: n, total, fundamental, orbits, .. } = *counts;
    let [orbit_8, orbit_4, orbit_2, orbit_1] = orbits.map_or([None; 4], |orbits| orbits.map(Some));
    table.write(&Row { n, total, fundamental, orbit_8, orbit_4, orbit_2, orbit_1 }, |first| {
        let Some(last_size) = last_size else {
            return format!("{}\n", fundamental.unwrap_or(total));
        };
        // A total has fewer digits than this, so the columns line up before it is known.
        let width = last_size.saturating_sub(7).max("fundamental".len());
        let line = |n: String, total: String, classes: Option<String>| {
            let classes = classes.map_or(String::new(), |classes| format!("  {classes:>width$}"));
            format!("{n:>2}  {total:>width$}{classes}\n")
        };
        let header = line("n".into(), "total".into(), fundamental.map(|_| "fundamental".into()));
        let row = line(n.to_string(), total.to_string(), fundamental.map(|it| it.to_string()));
        if first { header + &row } else { row }
    })
}

pub fn write_estimate(table: &mut Table, estimate: &Estimate) -> Result<()> {
    let Estimate { n, sampled_tasks, tasks, threads, .. } = *estimate;
    let amount = |value: f64, margin: f64| match margin {
        0.0 => format!("{value:.0}"),
        _ => format!("{value:.3e} ± {margin:.1e}"),
    };
    let mut lines = vec![
        format!("N = {n}, estimated from {sampled_tasks} of {tasks} tasks, with 95% margins"),
        format!("solutions    {}", amount(estimate.total, estimate.total_margin)),
    ];
    let classes = estimate.fundamental.zip(estimate.fundamental_margin);
    lines.extend(classes.map(|(value, margin)| format!("fundamental  {}", amount(value, margin))));
    let wall_time = time(estimate.wall_seconds, estimate.wall_seconds_margin);
    lines.extend([
        format!("core time    {}", time(estimate.core_seconds, estimate.core_seconds_margin)),
        format!("wall time    {wall_time} with --threads {threads}"),
        format!("memory       up to about {} MiB", estimate.memory_bytes.div_ceil(1 << 20)),
    ]);
    table
        .write(estimate, |first| format!("{}{}\n", if first { "" } else { "\n" }, lines.join("\n")))
}

fn time(seconds: f64, margin: f64) -> String {
    let units =
        [(31_557_600.0, "years"), (86_400.0, "days"), (3_600.0, "hours"), (60.0, "minutes")];
    let (length, name) =
        units.into_iter().find(|&(length, _)| seconds >= 2.0 * length).unwrap_or((1.0, "seconds"));
    format!("{:.2} ± {:.2} {name}", seconds / length, margin / length)
}
