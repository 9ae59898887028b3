//! Writing a list, with the formatting done by the workers.

use super::numbers::NumberLines;
use super::{Search, WHOLE, solution};
use crate::backtrack::Found;
use crate::format::{Style, Writer, text};
use crate::{Board, Options, Problem, Result};
use std::io::Write;

/// Which solutions to write, and how: `queens list` as a function.
///
/// ```
/// # use queens::{List, Options, Problem};
/// let mut list = List::default();
/// list.fundamental = true;
/// let mut out = Vec::new();
/// list.write(&Problem::new(4)?, &Options::default(), &mut out)?;
/// assert_eq!(out, b"q1,q2,q3,q4,orbit\n2,4,1,3,2\n");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct List {
    /// Only the smallest solution of each symmetry class. CSV gains the column `orbit`.
    pub fundamental: bool,
    /// Stop after this many.
    pub limit: Option<u64>,
    /// The notation. With [`Style::by_row`], solutions are also ordered by row.
    pub style: Style,
}

/// The text of one task's solutions, each with the separator before it.
struct Batch {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl List {
    /// Writes the solutions of `problem` in ascending order, and returns how many. Fails if N > 32.
    pub fn write(&self, problem: &Problem, options: &Options, out: impl Write) -> Result<u64> {
        let search = Search::new(problem, options, self.fundamental, self.style.by_row)?;
        match self.style.format.is_picture() {
            true => self.write_picture(search, problem, options, out),
            false => self.write_text(search, problem, options, out),
        }
    }

    fn write_picture(
        &self,
        search: Search,
        problem: &Problem,
        options: &Options,
        out: impl Write,
    ) -> Result<u64> {
        let (mut writer, mut written) = (Writer::new(out, problem, self.style)?, 0);
        let mut solutions = search.solutions();
        while Some(written) != self.limit
            && let Some((solution, orbit)) = solutions.next()
        {
            writer.write_with_orbit(&Board::from(&solution), orbit)?;
            written += 1;
        }
        options.progress.check()?;
        writer.finish().map(|()| written)
    }

    fn write_text(
        &self,
        search: Search,
        problem: &Problem,
        options: &Options,
        mut out: impl Write,
    ) -> Result<u64> {
        out.write_all(text::header(&self.style, problem.size(), self.fundamental).as_bytes())?;
        out.flush()?;
        let (limit, mut written) = (self.limit.unwrap_or(u64::MAX), 0);
        let mut batches = search.batches(formatter(self.style, problem.clone()));
        while written < limit
            && let Some(Batch { bytes, ends }) = batches.next()
        {
            let taken = (limit - written).min(ends.len() as u64);
            if taken > 0 {
                let start = if written == 0 { text::separator(self.style.format).len() } else { 0 };
                out.write_all(&bytes[start..ends[taken as usize - 1]])?;
                out.flush()?;
                written += taken;
                options.progress.reach((written as f64 / limit as f64 * WHOLE as f64) as u64);
            }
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
