//! `queens verify`.

use super::common::Common;
use super::exit::Exit;
use super::formats;
use super::messages::{printable, say};
use super::output::is_closed_pipe;
use super::puzzle::{GivenPuzzle, Puzzle};
use super::report::verdict::{FileVerdict, Outcome, listed};
use super::report::{Printer, ReportFormat, TableFormat};
use super::{advice, reading};
use anyhow::{Result, bail};
use queens::Error;
use queens::format::{Notation, Reading};
use queens::verify::{self, Checks, Fault};
use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Lines of faults are written this many bytes at a time, since a file may have millions. A
/// terminal gets each at once.
const FAULT_BYTES: usize = 1 << 16;

/// Check lists of solutions, in almost any text notation
///
/// A file passes if every board in it is a solution, none comes twice, and nothing beside a board
/// is left unexplained. The exit code is 0 if all files pass, 1 for a fault and 2 for an error.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queens verify mine.txt
  queens verify all.parquet --complete
  queens verify class/*.txt --size 8 --complete -o marks.csv
  queens verify answers.txt --board puzzle.txt --complete")]
pub struct Verify {
    /// The lists; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// A missing solution is a fault too
    #[arg(long)]
    complete: bool,
    /// Count rotations and reflections of a board as the same board
    #[arg(long)]
    fundamental: bool,
    /// The form of the report
    #[arg(long, value_name = "F")]
    format: Option<TableFormat>,
    #[command(flatten)]
    puzzle: Puzzle,
    /// The size of the boards [default: decided from the file]
    #[arg(long, value_name = "N", help_heading = "Reading boards")]
    size: Option<usize>,
    /// Numbers give the column of each row's queen, top row first
    #[arg(long, help_heading = "Reading boards")]
    by_row: bool,
}

impl Verify {
    pub fn run(&self, common: &Common) -> Result<Exit> {
        let format = formats::requested(self.format, common)?.unwrap_or_default().into();
        let inputs = || self.files.iter().chain(&self.puzzle.board).map(PathBuf::as_path);
        if inputs().filter(|&path| path == "-").count() > 1 {
            bail!("standard input (-) can be read only once");
        }
        let has_size = self.size.is_some() || self.puzzle.board.is_some();
        let given =
            has_size.then(|| self.puzzle.given(self.size, self.by_row, common)).transpose()?;
        let is_one_of_several = self.files.len() > 1;
        let output = common.open_output(inputs())?;
        let fault_bytes = if output.is_terminal() { 0 } else { FAULT_BYTES };
        let printer = Printer::new(output, format)?;
        let printer = printer.in_array(is_one_of_several.then_some(self.files.len()));
        let mut sink = Sink::new(printer, fault_bytes);
        common.start_threads()?;

        let mut exit = Exit::Done;
        let mut sizes = BTreeSet::new();
        for path in &self.files {
            let name = printable(path);
            let on_fault = |fault: &Fault, hint: &str| {
                if format == ReportFormat::Text {
                    sink.add_fault(&name, fault, hint);
                }
            };
            let outcome =
                self.check(path, given.as_ref(), common, on_fault).unwrap_or_else(|error| {
                    let error = advice::explain(&error);
                    say(format_args!("error: {name}: {error}"));
                    Outcome::NotChecked { ok: false, error }
                });
            exit = exit.max(match &outcome {
                Outcome::Checked { report, .. } => {
                    sizes.insert(report.n);
                    if report.ok { Exit::Done } else { Exit::No }
                }
                Outcome::NotChecked { .. } => Exit::Failed,
            });
            let file = path.to_string_lossy().into();
            sink.print(&FileVerdict {
                file,
                outcome,
                is_fundamental: self.fundamental,
                is_one_of_several,
            });
        }
        if sizes.len() > 1 {
            let sizes = listed(sizes);
            common.note(format_args!(
                "the files differ in size (N = {sizes}); --size N holds them to one"
            ));
        }
        // With nothing checked there is no report to put in the place of an earlier one.
        if is_one_of_several || exit != Exit::Failed || common.output().is_none() {
            sink.finish()?;
        }
        Ok(exit)
    }

    /// Checks one file. `on_fault` gets each fault, and the flag that may help with it.
    fn check(
        &self,
        path: &Path,
        given: Option<&GivenPuzzle>,
        common: &Common,
        mut on_fault: impl FnMut(&Fault, &str),
    ) -> Result<Outcome> {
        let reader = reading::open(path, self.reading(given))?;
        let notation = reader.notation();
        let has_only_other_text = reader.has_only_other_text();
        if !given.is_some_and(GivenPuzzle::has_numbers) {
            self.check_flags(path, notation, common)?;
        }
        let problem = match given {
            Some(given) => given.problem.clone(),
            None => self.puzzle.given(Some(notation.size), self.by_row, common)?.problem,
        };
        let mut checks = Checks::default();
        checks.complete = self.complete;
        checks.fundamental = self.fundamental;
        let hint = |fault: &Fault| match (fault.fits_other_way, notation.by_row) {
            (false, _) => "",
            (true, false) => " (with --by-row)",
            (true, true) => " (without --by-row)",
        };
        let options = common.options();
        let meter = common.meter(printable(path), &options.progress);
        let mut report = verify::check(reader, &problem, checks, &options, |fault| {
            on_fault(fault, hint(fault))
        })?;
        // Text with no board in it is more likely the wrong file than an empty list, unless the
        // user has said what the list must hold.
        let is_unrecognised = has_only_other_text && !report.ok;
        if is_unrecognised && !self.complete {
            bail!(Error::NoBoard);
        }
        meter.finish();
        if is_unrecognised {
            let name = printable(path);
            common.note(format_args!("{name}: {}; {}", Error::NoBoard, advice::NOTATIONS));
        }
        for fault in &mut report.invalid {
            fault.reason += hint(fault);
        }
        Ok(Outcome::Checked { notation: notation.to_string(), report: Box::new(report) })
    }

    fn reading(&self, given: Option<&GivenPuzzle>) -> Reading {
        let mut reading = Reading::default();
        reading.size = given.map(|given| given.problem.size());
        reading.base = self.puzzle.base;
        reading.by_row = self.by_row;
        reading.several_sizes = !self.complete && !self.puzzle.has_squares();
        reading.complete = self.complete && !self.puzzle.has_squares() && !self.fundamental;
        reading
    }

    /// Refuses `--base` and `--by-row` where the file gives them nothing to do.
    fn check_flags(&self, path: &Path, notation: Notation, common: &Common) -> Result<()> {
        match reading::idle_flag(self.puzzle.base, self.by_row, notation) {
            // The flag may be meant for the other files.
            Some(note) if self.files.len() > 1 => {
                common.note(format_args!("{}: {note}", printable(path)))
            }
            Some(refusal) => bail!(refusal),
            None if self.by_row && !notation.by_row => bail!(reading::HEADER_AGAINST_BY_ROW),
            None => {}
        }
        Ok(())
    }
}

/// Holds back the first error, so that the verdict is reached even if nobody reads the report.
struct Sink {
    printer: Printer<FileVerdict>,
    faults: Vec<u8>,
    /// How many bytes of those may wait.
    fault_bytes: usize,
    written: Result<()>,
}

impl Sink {
    fn new(printer: Printer<FileVerdict>, fault_bytes: usize) -> Self {
        Self { printer, faults: Vec::new(), fault_bytes, written: Ok(()) }
    }

    fn add_fault(&mut self, name: &str, Fault { line, reason, .. }: &Fault, hint: &str) {
        writeln!(self.faults, "{name}:{line}: {reason}{hint}").expect("memory takes any text");
        if self.faults.len() > self.fault_bytes {
            self.write_faults();
        }
    }

    fn print(&mut self, verdict: &FileVerdict) {
        self.write_faults();
        if self.written.is_ok() {
            self.written = self.printer.print(verdict);
        }
    }

    fn write_faults(&mut self) {
        if self.written.is_ok() && !self.faults.is_empty() {
            self.written = self.printer.write(&self.faults);
        }
        self.faults.clear();
    }

    fn finish(self) -> Result<()> {
        let ended = self.written.and_then(|()| self.printer.finish());
        ended.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
    }
}
