//! Writing a list, with the formatting done by the workers.

use super::request::List;
use crate::board::Part;
use crate::format::parquet::{self, Table};
use crate::format::{Format, NumberLines, Style, Writer, text};
use crate::run::Shelf;
use crate::{Board, Options, Problem, Result};
use std::io::{BufWriter, Write};
use std::sync::Arc;

/// A file system takes a write of this many bytes twice as fast as the same bytes in small ones.
const LARGE_WRITE: usize = 128 << 10;
/// Up to this size an empty board's rows come so fast that nobody sees them wait for a large write.
const LARGEST_BRISK_SIZE: usize = 18;

/// The text of one task's solutions, each with the separator before it.
struct Lines {
    bytes: Vec<u8>,
    starts: Starts,
}

/// Where each solution starts in a batch, and where the last one ends.
enum Starts {
    Every(usize),
    Listed(Vec<usize>),
}

impl Lines {
    fn start(&self, index: usize) -> usize {
        match &self.starts {
            Starts::Every(length) => index * length,
            Starts::Listed(starts) => starts[index],
        }
    }
}

impl List {
    /// Writes the chosen solutions of `problem` in ascending order, and returns how many. It fails
    /// as [`solutions`](Self::solutions) does, or if it is cancelled.
    pub fn write(&self, problem: &Problem, options: &Options, mut out: impl Write) -> Result<u64> {
        match self.style.format {
            Format::Parquet => self.write_parquet(problem, options, &mut out),
            format if format.is_picture() => self.write_picture(problem, options, &mut out),
            _ => self.write_text(problem, options, &mut out),
        }
    }

    fn write_picture(
        &self,
        problem: &Problem,
        options: &Options,
        out: &mut dyn Write,
    ) -> Result<u64> {
        let solutions = self.solutions(problem, options)?;
        let mut writer = Writer::new(out, problem, self.style)?;
        let mut written = 0;
        for item in solutions {
            let (solution, orbit) = item?;
            writer.write_with_orbit(&Board::from(&solution), orbit)?;
            written += 1;
        }
        writer.finish().map(|()| written)
    }

    fn write_parquet(
        &self,
        problem: &Problem,
        options: &Options,
        out: &mut dyn Write,
    ) -> Result<u64> {
        problem.check_searchable()?;
        let mut table = Table::new(&self.style, problem.size(), self.fundamental)?;
        let base = self.style.base();
        let columns = move |part: Part| parquet::columns(&part, base);
        let mut written = 0;
        for (mut columns, chosen) in self.gathered(problem, options, columns)? {
            for column in &mut columns {
                column.truncate(chosen.end);
                column.drain(..chosen.start);
            }
            table.append(columns, out)?;
            written += chosen.len() as u64;
        }
        options.progress.check()?;
        table.finish(out)?;
        out.flush()?;
        Ok(written)
    }

    fn write_text(&self, problem: &Problem, options: &Options, out: &mut dyn Write) -> Result<u64> {
        let shelf = Arc::new(Shelf::default());
        let formatter = formatter(self.style, problem.clone(), shelf.clone());
        let batches = self.gathered(problem, options, formatter)?;
        let is_brisk = !problem.is_puzzle() && problem.size() <= LARGEST_BRISK_SIZE;
        let mut out = BufWriter::with_capacity(if is_brisk { LARGE_WRITE } else { 0 }, out);
        out.write_all(text::header(&self.style, problem.size(), self.fundamental).as_bytes())?;
        out.flush()?;
        let mut written = 0;
        for (lines, chosen) in batches {
            let mut start = lines.start(chosen.start);
            if written == 0 {
                start += text::separator(self.style.format).len();
            }
            out.write_all(&lines.bytes[start..lines.start(chosen.end)])?;
            if !is_brisk || written == 0 {
                out.flush()?;
            }
            written += chosen.len() as u64;
            shelf.put_back(lines.bytes);
        }
        options.progress.check()?;
        out.write_all(text::footer(self.style.format).as_bytes())?;
        out.flush()?;
        Ok(written)
    }
}

/// Makes the text of a part, in a buffer from the `shelf`.
fn formatter(style: Style, problem: Problem, shelf: Arc<Shelf<Vec<u8>>>) -> impl Fn(Part) -> Lines {
    let numbers = NumberLines::new(&style);
    move |part| {
        let mut bytes = shelf.take();
        if let Some(numbers) = &numbers {
            let length = numbers.lines(&part, &mut bytes);
            return Lines { bytes, starts: Starts::Every(length) };
        }
        bytes.clear();
        let mut starts = vec![0];
        for (solution, _) in part.into_batch().solutions(style.by_row) {
            bytes.extend(text::separator(style.format).bytes());
            let appended = text::append(&mut bytes, &style, &problem, &Board::from(&solution));
            appended.expect("every notation can show a solution");
            starts.push(bytes.len());
        }
        Lines { bytes, starts: Starts::Listed(starts) }
    }
}
