//! A total, with the reasons to believe it.

use super::{Printable, ReportFormat};
use crate::cli::messages::printable;
use anyhow::Result;
use queens::{Evidence, Work};
use serde::Serialize;
use std::collections::BTreeMap;

/// The sums are decimal strings, since many JSON readers round large numbers.
#[derive(Serialize)]
struct Fields<'a> {
    n: usize,
    total: String,
    by_even_queens: Option<BTreeMap<usize, String>>,
    shards: u64,
    confirmed_shards: u64,
    spot_checks: Option<u64>,
    core_seconds: Option<f64>,
    machines: Option<&'a [Work]>,
    checks: &'a [&'a str],
}

impl Printable for Evidence {
    const NOUN: &str = "report";
    const LACKS: (&[ReportFormat], &str) = (
        &[ReportFormat::Csv, ReportFormat::Svg, ReportFormat::Png],
        "--evidence goes with --format text or json",
    );

    fn json(&self) -> Result<String> {
        let subtotals = self.by_even_queens.as_ref();
        let fields = Fields {
            n: self.n,
            total: self.total.to_string(),
            by_even_queens: subtotals
                .map(|all| all.iter().map(|(&queens, sum)| (queens, sum.to_string())).collect()),
            shards: self.shards,
            confirmed_shards: self.confirmed_shards,
            spot_checks: self.spot_checks,
            core_seconds: self.core_seconds,
            machines: self.machines.as_deref(),
            checks: &self.checks,
        };
        Ok(serde_json::to_string_pretty(&fields)?)
    }

    fn text(&self, _is_first: bool) -> String {
        let Evidence { n, total, shards, confirmed_shards, .. } = self;
        let mut lines = vec![
            format!("N = {n} has {total} solutions"),
            format!(
                "shards       {shards}, of which {confirmed_shards} confirmed by a second record"
            ),
        ];
        match self.spot_checks.zip(self.core_seconds) {
            Some((checks, seconds)) => {
                lines.push(format!("work         {}", effort(seconds, checks)))
            }
            None => lines.push("work         not recorded by queens 0.1.0".into()),
        }
        lines.extend(self.machines.iter().flatten().map(machine));
        lines.extend(self.checks.iter().map(|check| format!("checked      {check}")));
        if let Some(subtotals) = &self.by_even_queens {
            let width = total.to_string().len().max("solutions".len());
            lines.push(format!("\nqueens on even squares  {:>width$}", "solutions"));
            lines.extend(
                subtotals.iter().map(|(queens, sum)| format!("{queens:>22}  {sum:>width$}")),
            );
        }
        lines.join("\n") + "\n"
    }
}

fn machine(work: &Work) -> String {
    let name = format!("{}, {}, queens {}", work.processor, work.simd, work.version);
    let effort = effort(work.core_seconds, work.spot_checks);
    format!("machine      {}: {effort}", printable(name))
}

fn effort(core_seconds: f64, spot_checks: u64) -> String {
    format!("{core_seconds:.1} core seconds, {spot_checks} spot checks")
}
