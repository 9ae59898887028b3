//! How `count --by-square` is printed.

use super::formats::ReportFormat;
use super::table::csv_rows;
use anyhow::Result;
use queens::format::{Format, puzzle_heat_map};
use queens::{Problem, Square};
use serde::Serialize;

#[derive(Serialize)]
struct Row {
    column: usize,
    row: usize,
    solutions: u128,
}

/// `counts` is indexed by column and then by row.
pub fn render(problem: &Problem, counts: &[Vec<u128>], format: ReportFormat) -> Result<Vec<u8>> {
    let rows = counts.iter().zip(1..).flat_map(|(counts, column)| {
        counts.iter().zip(1..).map(move |(&solutions, row)| Row { column, row, solutions })
    });
    Ok(match format {
        ReportFormat::Text => grid(counts).into_bytes(),
        ReportFormat::Csv => csv_rows(rows, true)?,
        ReportFormat::Json => {
            (serde_json::to_string(&rows.collect::<Vec<_>>())? + "\n").into_bytes()
        }
        ReportFormat::Svg => puzzle_heat_map(problem, counts, Format::Svg)?,
        ReportFormat::Png => puzzle_heat_map(problem, counts, Format::Png)?,
    })
}

fn grid(counts: &[Vec<u128>]) -> String {
    let size = counts.len();
    let width = counts.iter().flatten().map(|it| it.to_string().len()).fold(2, usize::max);
    let line = |label: String, cell: &dyn Fn(usize) -> String| {
        (0..size)
            .fold(format!("{label:>2}"), |line, column| format!("{line} {:>width$}", cell(column)))
            + "\n"
    };
    let rows =
        (0..size).rev().map(|row| line((row + 1).to_string(), &|it| counts[it][row].to_string()));
    let letters = |column| Square::new(column, 0).to_string().replace('1', "");
    rows.chain([line(String::new(), &letters)]).collect()
}
