//! `queens verify`.

use super::common::Common;
use super::output::{Output, is_closed_pipe};
use super::puzzle::Puzzle;
use super::reading::{self, Hints, printable, steers};
use super::{Verdict, formats, progress, say};
use anyhow::{Result, bail};
use queens::Problem;
use queens::verify::{self, Checks, Fault, Report};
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
    #[command(flatten)]
    hints: Hints,
    /// Numbers give the column of each row's queen, top row first
    #[arg(long)]
    by_row: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ReportFormat {
    Text,
    Csv,
    Json,
}

const CSV_COLUMNS: [&str; 12] = [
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
        let sized = self.hints.size.is_some() || self.puzzle.board.is_some();
        let problem = sized.then(|| self.puzzle.problem(self.hints.size)).transpose()?;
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
            match self.check(path, problem.as_ref(), common, on_fault) {
                Ok((notation, report)) => {
                    verdict = verdict.max(if report.ok { Verdict::Done } else { Verdict::No });
                    (outcome.notation, outcome.report) = (Some(notation), Some(report));
                }
                Err(error) => {
                    verdict = Verdict::Failed;
                    say(format_args!("error: {name}: {error:#}"));
                    outcome.failure = Some(Failure { ok: false, error: format!("{error:#}") });
                }
            }
            sink.print(&match format {
                ReportFormat::Text => self.text(&name, &outcome),
                ReportFormat::Csv => csv_row(&name, &outcome)?,
                ReportFormat::Json if count < self.files.len() => json(&outcome)? + ",\n",
                ReportFormat::Json => json(&outcome)? + if several { "\n]\n" } else { "\n" },
            });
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
        problem: Option<&Problem>,
        common: &Common,
        on_fault: impl FnMut(&Fault),
    ) -> Result<(String, Report)> {
        let mut reading = self.hints.reading(self.by_row);
        reading.size = problem.map(Problem::size);
        let reader = reading::open(path, reading)?;
        let notation = reader.notation();
        match self.hints.idle_flag(self.by_row, notation) {
            // The flag may be meant for the other files.
            Some(note) if self.files.len() > 1 => {
                common.note(format_args!("{}: {note}", printable(path)))
            }
            Some(refusal) => bail!(refusal),
            None if self.by_row && !notation.by_row => bail!(reading::HEADER_AGAINST_BY_ROW),
            None => {}
        }
        let problem =
            problem.cloned().map_or_else(|| self.puzzle.problem(Some(notation.size)), Ok)?;
        let mut checks = Checks::default();
        (checks.complete, checks.fundamental) = (self.complete, self.fundamental);
        let options = common.options();
        let _meter = common.meter(printable(path), &options.progress);
        Ok((notation.to_string(), verify::check(reader, &problem, checks, &options, on_fault)?))
    }

    fn text(&self, name: &str, outcome: &Outcome) -> String {
        let (Some(report), Some(notation)) = (&outcome.report, &outcome.notation) else {
            let listed = outcome.failure.as_ref().filter(|_| self.files.len() > 1);
            return listed
                .map_or(String::new(), |it| format!("{name}: not checked: {}\n", it.error));
        };
        let Report { n, boards, valid, distinct, classes, skipped_lines, .. } = report;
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
        let ended = self.error.map_or_else(|| self.output.commit(), |error| Err(error.into()));
        ended.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
    }

    fn print(&mut self, text: &str) {
        let output = &mut self.output;
        if self.error.is_none() && output.is_terminal() {
            let show = || output.write_all(text.as_bytes()).and_then(|()| output.flush());
            self.error = progress::above_bar(show).err();
        } else if self.error.is_none() {
            self.error = output.write_all(text.as_bytes()).err();
        }
    }
}

/// JSON escapes only the lowest control codes by itself.
fn json(outcome: &Outcome) -> Result<String> {
    let escape = |c: char| if steers(c) { format!("\\u{:04x}", c as u32) } else { c.to_string() };
    Ok(serde_json::to_string(outcome)?.chars().map(escape).collect())
}

fn csv_row(name: &str, outcome: &Outcome) -> Result<String> {
    let keys = serde_json::to_value(outcome)?;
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
