//! A sequence of boards, in any notation.

use super::picture::Sheet;
use super::{Format, Style, text};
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
    written: u64,
    sheet: Option<Sheet>,
}

impl<W: Write> Writer<W> {
    /// Starts the output. Grids and pictures show the problem's fixed queens and blocked squares.
    pub fn new(mut out: W, problem: &Problem, style: Style) -> Result<Self> {
        style.format.check_size(problem.size())?;
        if style.attacks && style.format != Format::Grid && !style.format.is_picture() {
            let message = "--attacks goes only with --format grid, svg or png";
            return Err(Error::Invalid(message.into()));
        }
        let sheet = style.format.is_picture().then(|| Sheet::new(style.format)).transpose()?;
        out.write_all(text::header(&style, problem.size(), false).as_bytes())?;
        Ok(Self { out, problem: problem.clone(), style, written: 0, sheet })
    }

    /// Adds a board. A picture refuses the one that would take it past 500 boards or 64 megapixels.
    pub fn write(&mut self, board: &Board) -> Result<()> {
        self.write_with_orbit(board, None)
    }

    /// Adds a board that stands for a symmetry class of `orbit` members.
    pub(crate) fn write_with_orbit(&mut self, board: &Board, orbit: Option<u8>) -> Result<()> {
        if board.size() != self.problem.size() {
            let (found, size) = (board.size(), self.problem.size());
            return Err(Error::Invalid(format!("a board of size {found} among size {size}")));
        }
        if let Some(sheet) = &mut self.sheet {
            return sheet.add(board, orbit);
        }
        let mut bytes = Vec::new();
        if self.written > 0 {
            bytes.extend(text::separator(self.style.format).bytes());
        }
        text::append(&mut bytes, &self.style, &self.problem, board, orbit)?;
        self.written += 1;
        Ok(self.out.write_all(&bytes)?)
    }

    /// Ends the output. A picture is written only now.
    pub fn finish(mut self) -> Result<()> {
        if let Some(sheet) = &self.sheet {
            self.out.write_all(&sheet.draw(&self.problem, &self.style)?)?;
        }
        Ok(self.out.flush()?)
    }
}
