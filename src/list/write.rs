//! Writing a list, with the formatting done by the workers.

use super::numbers::NumberLines;
use super::request::{List, solution};
use crate::backtrack::Found;
use crate::format::{Style, Writer, text};
use crate::{Board, Options, Problem, Result};
use std::io::Write;

/// The text of one task's solutions, each with the separator before it.
struct Batch {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl List {
    /// Writes the chosen solutions of `problem` in ascending order, and returns how many. It fails
    /// as [`solutions`](Self::solutions) does, or if it is cancelled.
    pub fn write(&self, problem: &Problem, options: &Options, out: impl Write) -> Result<u64> {
        match self.style.format.is_picture() {
            true => self.write_picture(problem, options, out),
            false => self.write_text(problem, options, out),
        }
    }

    fn write_picture(&self, problem: &Problem, options: &Options, out: impl Write) -> Result<u64> {
        let solutions = self.solutions(problem, options)?;
        let mut writer = Writer::new(out, problem, self.style)?;
        let mut written = 0;
        for (solution, orbit) in solutions {
            writer.write_with_orbit(&Board::from(&solution), orbit)?;
            written += 1;
        }
        options.progress.check()?;
        writer.finish().map(|()| written)
    }

    fn write_text(&self, problem: &Problem, options: &Options, mut out: impl Write) -> Result<u64> {
        let batches = self.batches(problem, options, formatter(self.style, problem.clone()))?;
        out.write_all(text::header(&self.style, problem.size(), self.fundamental).as_bytes())?;
        out.flush()?;
        let mut written = 0;
        for (Batch { bytes, ends }, chosen) in batches {
            let mut start = chosen.start.checked_sub(1).map_or(0, |before| ends[before]);
            if written == 0 {
                start += text::separator(self.style.format).len();
            }
            out.write_all(&bytes[start..ends[chosen.end - 1]])?;
            out.flush()?;
            written += chosen.len() as u64;
        }
        options.progress.check().map(|()| written)
    }
}

fn formatter(style: Style, problem: Problem) -> impl Fn(Found) -> Batch {
    let numbers = NumberLines::new(&style);
    move |found| {
        if style.format.is_numeric() {
            let (bytes, length) = numbers.lines(&found);
            return Batch {
                bytes,
                ends: (0..found.suffixes.len()).map(|line| (line + 1) * length).collect(),
            };
        }
        let mut bytes = Vec::new();
        let append = |values: &[u8], orbit| {
            bytes.extend(text::separator(style.format).bytes());
            let board = Board::from(&solution(values, style.by_row));
            let appended = text::append(&mut bytes, &style, &problem, &board, orbit);
            appended.expect("every notation can show a solution");
            bytes.len()
        };
        let ends = found.map(append).collect();
        Batch { bytes, ends }
    }
}
