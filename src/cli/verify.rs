//! `queens verify`.

use super::common::Common;
use super::formats;
use super::messages::{printable, say, steers};
use super::outcome::Verdict;
use super::output::{Output, is_closed_pipe};
use super::puzzle::{Posed, Puzzle};
use super::{advice, reading};
use anyhow::{Result, bail};
use queens::format::Reading;
use queens::verify::{Checker, Checks, Fault, Report};
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Check lists of solutions, in almost any text notation
#[derive(clap::Args)]
pub struct Verify {
    /// The lists; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A missing solution is a fault too
    #[arg(long)]
    complete: bool,
    /// Count rotations and reflections of a board as the same board
    #[arg(long)]
    fundamental: bool,
    /// The form of the report
    #[arg(long, value_name = "F")]
    format: Option<ReportFormat>,
    #[command(flatten)]
    puzzle: Puzzle,
    /// The size of the boards [default: decided from the file]
    #[arg(long, value_name = "N", help_heading = "Reading boards")]
    size: Option<usize>,
    /// Numbers give the column of each row's queen, top row first
    #[arg(long, help_heading = "Reading boards")]
    by_row: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ReportFormat {
    Text,
    Csv,
    Json,
}

const CSV_COLUMNS: [&str; 14] = [
    "file",
    "n",
    "boards",
    "valid",
    "distinct",
    "classes",
    "skipped_lines",
    "complete",
    "ok",
    "invalid_lines",
    "notation",
    "error",
    "duplicates",
    "first_fault",
];

/// What became of one file.
#[derive(Default, serde::Serialize)]
struct Outcome {
    file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    notation: Option<String>,
    #[serde(flatten)]
    report: Option<Report>,
    #[serde(flatten)]
    failure: Option<Failure>,
}

#[derive(serde::Serialize)]
struct Failure {
    ok: bool,
    error: String,
}

impl Verify {
    pub fn run(&self, common: &Common) -> Result<Verdict> {
        let format = formats::requested(self.format, common)?.unwrap_or(ReportFormat::Text);
        let inputs = || self.files.iter().chain(&self.puzzle.board).map(PathBuf::as_path);
        if inputs().filter(|&path| path == "-").count() > 1 {
            bail!("standard input (-) can be read only once");
        }
        let sized = self.size.is_some() || self.puzzle.board.is_some();
        let posed = sized.then(|| self.puzzle.pose(self.size, self.by_row, common)).transpose()?;
        let mut checks = Checks::default();
        checks.complete = self.complete;
        checks.fundamental = self.fundamental;
        let mut checker = Checker::new(checks);
        let mut sizes = BTreeSet::new();
        let mut sink = Sink { output: common.open_output(inputs())?, error: None };
        common.start_threads()?;

        let (mut verdict, several) = (Verdict::Done, self.files.len() > 1);
        match format {
            ReportFormat::Csv => sink.print(&csv_line(CSV_COLUMNS.map(String::from))?),
            ReportFormat::Json if several => sink.print("[\n"),
            _ => {}
        }
        for (path, count) in self.files.iter().zip(1..) {
            let name = printable(path);
            let on_fault = |Fault { line, reason, .. }: &Fault| {
                if format == ReportFormat::Text {
                    sink.print(&format!("{name}:{line}: {reason}\n"));
                }
            };
            let mut outcome = Outcome { file: path.to_string_lossy().into(), ..Outcome::default() };
            match self.check(path, posed.as_ref(), &mut checker, common, on_fault) {
                Ok((notation, report)) => {
                    sizes.insert(report.n);
                    verdict = verdict.max(if report.ok { Verdict::Done } else { Verdict::No });
                    (outcome.notation, outcome.report) = (Some(notation), Some(report));
                }
                Err(error) => {
                    verdict = Verdict::Failed;
                    let error = advice::explain(&error);
                    say(format_args!("error: {name}: {error}"));
                    outcome.failure = Some(Failure { ok: false, error });
                }
            }
            sink.print(&match format {
                ReportFormat::Text => self.text(&name, &outcome),
                ReportFormat::Csv => csv_row(&name, &outcome, self.fundamental)?,
                ReportFormat::Json if count < self.files.len() => json(&outcome)? + ",\n",
                ReportFormat::Json => json(&outcome)? + if several { "\n]\n" } else { "\n" },
            });
        }
        if sizes.len() > 1 {
            let sizes = listed(sizes);
            common.note(format_args!(
                "the files differ in size (N = {sizes}); --size N holds them to one"
            ));
        }
        // With nothing checked there is no report to put in the place of an earlier one.
        let keep = several || verdict != Verdict::Failed || common.output.is_none();
        if keep {
            sink.finish()?;
        }
        Ok(verdict)
    }

    /// The notation of a file, and the report on it.
    fn check(
        &self,
        path: &Path,
        posed: Option<&Posed>,
        checker: &mut Checker,
        common: &Common,
        on_fault: impl FnMut(&Fault),
    ) -> Result<(String, Report)> {
        let mut reading = Reading::default();
        reading.size = posed.map(|posed| posed.problem.size());
        reading.base = self.puzzle.base;
        reading.by_row = self.by_row;
        reading.several_sizes = !self.complete && !self.puzzle.has_squares();
        let reader = reading::open(path, reading)?;
        let notation = reader.notation();
        match reading::idle_flag(reading.base, self.by_row, notation) {
            _ if posed.is_some_and(Posed::has_numbers) => {}
            // The flag may be meant for the other files.
            Some(note) if self.files.len() > 1 => {
                common.note(format_args!("{}: {note}", printable(path)))
            }
            Some(refusal) => bail!(refusal),
            None if self.by_row && !notation.by_row => bail!(reading::HEADER_AGAINST_BY_ROW),
            None => {}
        }
        let problem = match posed {
            Some(posed) => posed.problem.clone(),
            None => self.puzzle.pose(Some(notation.size), self.by_row, common)?.problem,
        };
        let options = common.options();
        let _meter = common.meter(printable(path), &options.progress);
        Ok((notation.to_string(), checker.check(reader, &problem, &options, on_fault)?))
    }

    fn text(&self, name: &str, outcome: &Outcome) -> String {
        let (Some(report), Some(notation)) = (&outcome.report, &outcome.notation) else {
            let listed = outcome.failure.as_ref().filter(|_| self.files.len() > 1);
            return listed
                .map_or(String::new(), |it| format!("{name}: not checked: {}\n", it.error));
        };
        let n = listed(report.sizes.iter().copied());
        let Report { boards, valid, distinct, classes, skipped_lines, .. } = report;
        let (found, unit) =
            if self.fundamental { (classes, "classes") } else { (distinct, "solutions") };
        let share =
            report.expected.map_or(String::new(), |all| format!(", {found} of {all} {unit}"));
        let complete = match report.complete {
            Some(true) => format!("yes{share}"),
            Some(false) => format!("no{share}"),
            None => "not checked above N = 16 without --complete".into(),
        };
        let missing = report.missing.iter().map(|board| format!("  missing   {board}\n"));
        format!(
            "{name}: {}\n  \
               read as   N = {n}, {notation}\n  \
               boards    {boards}: {valid} valid, {} invalid, {} duplicate\n  \
               distinct  {distinct}\n  \
               classes   {classes}\n  \
               skipped   {skipped_lines} line{}\n  \
               complete  {complete}\n{}",
            if report.ok { "ok" } else { "FAILED" },
            boards - valid,
            valid - found,
            if *skipped_lines == 1 { "" } else { "s" },
            missing.collect::<String>(),
        )
    }
}

/// Holds back the first error, so that the verdict is reached even if nobody reads the report.
struct Sink {
    output: Output,
    error: Option<io::Error>,
}

impl Sink {
    fn finish(self) -> Result<()> {
        let ended =
            self.error.map_or_else(|| self.output.commit("1 report"), |error| Err(error.into()));
        ended.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
    }

    fn print(&mut self, text: &str) {
        if self.error.is_none() {
            self.error = self.output.write_all(text.as_bytes()).err();
        }
    }
}

/// `5, 8 and 12`.
fn listed(sizes: impl IntoIterator<Item = usize>) -> String {
    let mut names: Vec<_> = sizes.into_iter().map(|size| size.to_string()).collect();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

/// JSON escapes only the lowest control codes by itself.
fn json(outcome: &Outcome) -> Result<String> {
    let escape = |c: char| if steers(c) { format!("\\u{:04x}", c as u32) } else { c.to_string() };
    Ok(serde_json::to_string(outcome)?.chars().map(escape).collect())
}

fn first_fault(report: &Report) -> Option<String> {
    let first = report.invalid.iter().chain(&report.duplicates).min_by_key(|fault| fault.line);
    let missing = report.missing.first().map(|board| format!("{board} is missing"));
    first.map(|fault| fault.reason.clone()).or(missing)
}

fn csv_row(name: &str, outcome: &Outcome, fundamental: bool) -> Result<String> {
    let mut keys = serde_json::to_value(outcome)?;
    if let Some(report) = &outcome.report {
        let different = if fundamental { report.classes } else { report.distinct };
        keys["duplicates"] = (report.valid - different).into();
        keys["first_fault"] = first_fault(report).into();
    }
    let faults = outcome.report.iter().flat_map(|report| &report.invalid);
    let lines: Vec<_> = faults.map(|fault| fault.line.to_string()).collect();
    csv_line(CSV_COLUMNS.map(|column| match (column, &keys[column]) {
        ("file", _) => inert(name),
        ("invalid_lines", _) => lines.join(" "),
        (_, serde_json::Value::String(text)) => inert(text),
        (_, serde_json::Value::Null) => String::new(),
        (_, value) => value.to_string(),
    }))
}

/// A spreadsheet would run a cell that starts like a formula. An apostrophe keeps it text.
fn inert(text: &str) -> String {
    let formula = text != "-" && text.trim_start().starts_with(['=', '+', '-', '@']);
    if formula { format!("'{text}") } else { text.into() }
}

fn csv_line(cells: [String; CSV_COLUMNS.len()]) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells)?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}
