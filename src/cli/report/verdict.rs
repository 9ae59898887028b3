//! What `verify` found in one file.

use super::{Printable, csv, json};
use crate::cli::messages::{printable, steers};
use anyhow::Result;
use queens::format::{counted, to_cell};
use queens::verify::Report;
use serde::Serialize;

const NO_BOARD: &str = "there is no board, though the problem has a solution";

#[derive(Serialize)]
pub struct FileVerdict {
    pub file: String,
    #[serde(flatten)]
    pub outcome: Outcome,
    /// Whether a complete list has a board for each class.
    #[serde(skip)]
    pub is_fundamental: bool,
    /// Whether it is one of several files, in whose text an error has a line too.
    #[serde(skip)]
    pub is_one_of_several: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Outcome {
    Checked {
        notation: String,
        #[serde(flatten)]
        report: Box<Report>,
    },
    NotChecked {
        ok: bool,
        error: String,
    },
}

#[derive(Default, Serialize)]
struct CsvRow {
    file: String,
    n: Option<usize>,
    boards: Option<u64>,
    valid: Option<u64>,
    distinct: Option<u64>,
    classes: Option<u64>,
    skipped_lines: Option<u64>,
    complete: Option<bool>,
    ok: bool,
    invalid_lines: String,
    notation: String,
    error: String,
    duplicates: Option<u64>,
    first_fault: String,
}

impl FileVerdict {
    /// The valid boards that are no duplicates.
    fn different(&self, report: &Report) -> u64 {
        if self.is_fundamental { report.classes } else { report.distinct }
    }

    fn completeness(&self, report: &Report) -> String {
        let unit = if self.is_fundamental { "classes" } else { "solutions" };
        let share = |all| format!(", {} of {all} {unit}", self.different(report));
        let share = report.expected.map_or(String::new(), share);
        match report.complete {
            Some(true) => format!("yes{share}"),
            Some(false) => format!("no{share}"),
            None => "not checked above N = 16 without --complete".into(),
        }
    }

    fn summary(&self, notation: &str, report: &Report) -> String {
        let Report { boards, valid, distinct, classes, skipped_lines, .. } = report;
        let invalid = boards - valid;
        let duplicates = valid - self.different(report);
        let mut rows = vec![
            ("read as", format!("N = {}, {notation}", listed(report.sizes.iter().copied()))),
            (
                "boards",
                format!("{boards}: {valid} valid, {invalid} invalid, {duplicates} duplicate"),
            ),
            ("distinct", distinct.to_string()),
            ("classes", classes.to_string()),
            ("skipped", counted(skipped_lines, "line")),
            ("complete", self.completeness(report)),
        ];
        rows.extend(report.missing.iter().map(|board| ("missing", board.clone())));
        rows.iter().map(|(label, value)| format!("  {label:10}{value}\n")).collect()
    }
}

impl Printable for FileVerdict {
    const NOUN: &str = "report";
    const ARRAY: [&str; 3] = ["[\n", "", "\n]"];

    fn text(&self, _is_first: bool) -> String {
        let name = printable(&self.file);
        match &self.outcome {
            Outcome::Checked { notation, report } => {
                let fault = if lacks_boards(report) {
                    format!("{name}: {NO_BOARD}\n")
                } else {
                    String::new()
                };
                let verdict = if report.ok { "ok" } else { "FAILED" };
                format!("{fault}{name}: {verdict}\n{}", self.summary(notation, report))
            }
            Outcome::NotChecked { error, .. } if self.is_one_of_several => {
                format!("{name}: not checked: {}\n", printable(error))
            }
            Outcome::NotChecked { .. } => String::new(),
        }
    }

    fn csv(&self, is_first: bool) -> Result<Vec<u8>> {
        let file = to_cell(&self.file);
        let row = match &self.outcome {
            Outcome::NotChecked { error, .. } => {
                CsvRow { file, error: to_cell(error), ..CsvRow::default() }
            }
            Outcome::Checked { notation, report } => {
                let lines: Vec<_> =
                    report.invalid.iter().map(|fault| fault.line.to_string()).collect();
                CsvRow {
                    file,
                    n: Some(report.n),
                    boards: Some(report.boards),
                    valid: Some(report.valid),
                    distinct: Some(report.distinct),
                    classes: Some(report.classes),
                    skipped_lines: Some(report.skipped_lines),
                    complete: report.complete,
                    ok: report.ok,
                    invalid_lines: lines.join(" "),
                    notation: to_cell(notation),
                    error: String::new(),
                    duplicates: Some(report.valid - self.different(report)),
                    first_fault: to_cell(&first_fault(report).unwrap_or_default()),
                }
            }
        };
        csv([row], is_first)
    }

    /// JSON escapes only the lowest control codes by itself.
    fn json(&self) -> Result<String> {
        let escape = |symbol: char| match steers(symbol) {
            true => format!("\\u{:04x}", symbol as u32),
            false => symbol.to_string(),
        };
        Ok(json(self)?.chars().map(escape).collect())
    }
}

/// `5, 8 and 12`.
pub fn listed(sizes: impl IntoIterator<Item = usize>) -> String {
    let mut names: Vec<_> = sizes.into_iter().map(|size| size.to_string()).collect();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

fn lacks_boards(report: &Report) -> bool {
    report.boards == 0 && !report.ok
}

fn first_fault(report: &Report) -> Option<String> {
    if lacks_boards(report) {
        return Some(NO_BOARD.into());
    }
    let first = report.invalid.iter().chain(&report.duplicates).min_by_key(|fault| fault.line);
    let missing = report.missing.first().map(|board| format!("{board} is missing"));
    first.map(|fault| fault.reason.clone()).or(missing)
}
