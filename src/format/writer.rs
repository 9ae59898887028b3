//! A sequence of boards, in any notation.

use super::parquet::{self, Cell, Table};
use super::picture::Sheet;
use super::{Format, Style, numbers, text};
use crate::{Board, Error, Problem, Result};
use std::io::Write;

/// Writes boards of one size.
///
/// ```
/// use queens::format::{Format, Writer};
/// use queens::{Board, Problem};
///
/// let mut out = Vec::new();
/// let mut writer = Writer::new(&mut out, &Problem::new(4)?, Format::Fen.into())?;
/// writer.write(&Board::new(4, ["a2".parse()?, "b4".parse()?])?)?;
/// writer.finish()?;
/// assert_eq!(out, b"1Q2/4/Q3/4\n");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Debug)]
pub struct Writer<W: Write> {
    out: W,
    problem: Problem,
    style: Style,
    /// Whether a table has the column `orbit`.
    has_orbits: bool,
    body: Body,
}

// Parquet's state must not take from callers what they can do with any writer.
const _: () = is_thread_safe::<Writer<Vec<u8>>>();
const fn is_thread_safe<T: Send + Sync>() {}

/// What a writer keeps between boards.
#[derive(Debug)]
enum Body {
    Text { has_boards: bool },
    Picture(Sheet),
    Parquet(Box<Table>),
}

impl<W: Write> Writer<W> {
    /// Starts the output. Grids and pictures show the problem's fixed queens and blocked squares.
    pub fn new(out: W, problem: &Problem, style: Style) -> Result<Self> {
        Self::start(out, problem, style, false)
    }

    /// Like [`new`](Self::new), and CSV, TSV and Parquet get the column `orbit`, which
    /// [`write_with_orbit`](Self::write_with_orbit) fills.
    pub fn with_orbits(out: W, problem: &Problem, style: Style) -> Result<Self> {
        Self::start(out, problem, style, true)
    }

    fn start(mut out: W, problem: &Problem, style: Style, has_orbits: bool) -> Result<Self> {
        style.format.check_size(problem.size())?;
        if style.attacks && style.format != Format::Grid && !style.format.is_picture() {
            return Err(Error::UndrawnAttacks);
        }
        let body = match style.format {
            Format::Parquet => {
                Body::Parquet(Box::new(Table::new(&style, problem.size(), has_orbits)?))
            }
            format if format.is_picture() => Body::Picture(Sheet::new(format)?),
            _ => Body::Text { has_boards: false },
        };
        out.write_all(text::header(&style, problem.size(), has_orbits).as_bytes())?;
        Ok(Self { out, problem: problem.clone(), style, has_orbits, body })
    }

    /// Adds a board. A picture refuses the one that would take it past 500 boards or 64 megapixels.
    pub fn write(&mut self, board: &Board) -> Result<()> {
        self.write_with_orbit(board, None)
    }

    /// Adds a board that stands for a symmetry class of `orbit` members. A picture's caption gives
    /// that, and so does a table that was started [`with_orbits`](Self::with_orbits).
    pub fn write_with_orbit(&mut self, board: &Board, orbit: Option<u8>) -> Result<()> {
        if board.size() != self.problem.size() {
            let (found, size) = (board.size(), self.problem.size());
            return Err(Error::Invalid(format!("a board of size {found} among size {size}")));
        }
        let cells = || -> Result<_> {
            let mut cells = numbers::of(board, &self.style)?;
            cells.extend(self.has_orbits.then_some(orbit.map(usize::from)));
            Ok(cells)
        };
        match &mut self.body {
            Body::Text { has_boards } => {
                let mut bytes = Vec::new();
                if *has_boards {
                    bytes.extend(text::separator(self.style.format).bytes());
                }
                match text::punctuation(self.style.format) {
                    Some(line) if line.shows_orbit => line.append(&mut bytes, &cells()?)?,
                    _ => text::append(&mut bytes, &self.style, &self.problem, board)?,
                }
                *has_boards = true;
                Ok(self.out.write_all(&bytes)?)
            }
            Body::Picture(sheet) => sheet.add(board, orbit),
            Body::Parquet(table) => {
                let values = cells()?.into_iter();
                let row: Vec<_> = values
                    .map(|value| value.map_or(parquet::NULL, |number| number as Cell))
                    .collect();
                table.push(&row, &mut self.out)
            }
        }
    }

    /// Ends the output. A picture is written only now, and JSON and Parquet are whole only now.
    pub fn finish(mut self) -> Result<()> {
        match self.body {
            Body::Text { .. } => self.out.write_all(text::footer(self.style.format).as_bytes())?,
            Body::Picture(sheet) => self.out.write_all(&sheet.draw(&self.problem, &self.style)?)?,
            Body::Parquet(table) => table.finish(&mut self.out)?,
        }
        Ok(self.out.flush()?)
    }
}
