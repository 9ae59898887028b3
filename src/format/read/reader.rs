//! The boards of a file, whatever reads them.

use super::boards::Boards;
use super::entry::Entry;
use super::head::{Body, Head};
use super::notation::{Kind, Notation};
use super::puzzle::Marks;
use super::reading::Reading;
use super::source::{ENDS_IN_NULS, Source};
use super::table::Rows;
use crate::format::Format;
use crate::format::unpack::{self, Contents};
use crate::{Progress, Result};
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// The boards of a text, read as a stream. It ends at the first error.
///
/// ```
/// let mut reader = queens::format::Reader::new("1,3,0,2\n2,0".as_bytes(), Default::default())?;
/// assert_eq!((reader.notation().size, reader.notation().base), (4, Some(0)));
/// assert_eq!(reader.next().unwrap()?.board.queens()[0], "a2".parse()?);
/// assert_eq!(reader.next().unwrap()?.damage.unwrap(), "the line has 2 values instead of 4");
/// # Ok::<(), queens::Error>(())
/// ```
pub struct Reader<'a> {
    source: Source<'a>,
    body: Body,
    notation: Notation,
    marks: Option<Marks>,
    has_only_other_text: bool,
    /// The boards that have been read, and the index of the next to give.
    boards: Boards,
    next: usize,
    skipped_lines: u64,
}

/// Some boards of a file, in a form that another thread can finish reading.
pub(crate) enum Parcel {
    Read(Boards),
    Rows(Rows),
}

impl<'a> Reader<'a> {
    /// Reads enough of `source` to decide its notation. Fails if it has neither a board nor a
    /// header and no size is given, or is ambiguous in a way that `reading` does not settle.
    pub fn new(source: impl Read + 'a, reading: Reading) -> Result<Self> {
        Self::of_contents(unpack::stream(Box::new(source))?, reading)
    }

    /// Like [`new`](Self::new), and the length of the file lets a check report its progress.
    pub fn open(path: impl AsRef<Path>, reading: Reading) -> Result<Self> {
        Self::of_contents(unpack::file(File::open(path)?)?, reading)
    }

    fn of_contents(contents: Contents<'a>, reading: Reading) -> Result<Self> {
        reading.check()?;
        let mut source = Source::new(contents)?;
        let Head { body, notation, marks, boards } = Head::read(&mut source, reading)?;
        if let Kind::Grid(_) | Kind::Fen = notation.kind {
            Format::Grid.check_size(notation.size)?;
        }
        let has_only_other_text =
            matches!(body, Body::Finished) && boards.len() == 0 && boards.skipped_lines > 0;
        Ok(Self {
            source,
            body,
            notation,
            marks,
            has_only_other_text,
            boards,
            next: 0,
            skipped_lines: 0,
        })
    }

    /// How the boards are written, and their usual size.
    pub fn notation(&self) -> Notation {
        self.notation
    }

    /// With [`Reading::or_puzzle`], how the marks of a grid were read, if there were two ways.
    pub fn marks(&self) -> Option<Marks> {
        self.marks
    }

    /// Whether the file has text, but neither a board nor a header. Without [`Reading::size`] that
    /// is [`Error::NoBoard`](crate::Error::NoBoard), and with it an empty list.
    pub fn has_only_other_text(&self) -> bool {
        self.has_only_other_text
    }

    /// Whether the list has a column of [orbits](Entry::orbit). Ask before taking any board.
    pub fn has_orbits(&self) -> bool {
        match &self.body {
            Body::Table(table) => table.has_orbits(),
            _ => (0..self.boards.len()).any(|index| self.boards.entry(index).orbit.is_some()),
        }
    }

    /// How many lines so far were no board. Headers, borders and empty lines do not count.
    pub fn skipped_lines(&self) -> u64 {
        self.skipped_lines + self.boards.skipped_lines
    }

    /// Reports the rest of the reading to `progress`, which can then cancel it.
    pub fn watch(&mut self, progress: &Progress) {
        self.source.watch(progress);
    }

    /// The boards that have been read and not yet given, with all the lines skipped so far.
    pub(crate) fn take_unread(&mut self) -> Boards {
        let mut boards = std::mem::replace(&mut self.boards, Boards::new(self.notation));
        boards.drop_first(std::mem::take(&mut self.next));
        boards.skipped_lines += std::mem::take(&mut self.skipped_lines);
        boards
    }

    /// What follows the boards that have been read.
    pub(crate) fn next_parcel(&mut self) -> Result<Option<Parcel>> {
        let parcel = match &mut self.body {
            Body::Table(table) => {
                table.next_rows(&mut self.source).map(|rows| rows.map(Parcel::Rows))
            }
            Body::Text(text) => {
                text.next_boards(&mut self.source).map(|boards| boards.map(Parcel::Read))
            }
            Body::Finished => Ok(None),
        };
        if let Ok(Some(_)) = parcel {
            return parcel;
        }
        self.body = Body::Finished;
        let tail_of_nuls = self.source.take_tail_of_nuls();
        parcel?;
        Ok(tail_of_nuls.map(|line| {
            let mut cut = Boards::new(self.notation);
            cut.push_damage(ENDS_IN_NULS, line);
            Parcel::Read(cut)
        }))
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        while self.next == self.boards.len() {
            match self.next_parcel().transpose()?.and_then(Parcel::open) {
                Ok(boards) => {
                    self.skipped_lines += self.boards.skipped_lines;
                    (self.boards, self.next) = (boards, 0);
                }
                Err(error) => {
                    self.body = Body::Finished;
                    self.source.take_tail_of_nuls();
                    return Some(Err(error));
                }
            }
        }
        self.next += 1;
        Some(Ok(self.boards.entry(self.next - 1)))
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Reader").field("notation", &self.notation).finish_non_exhaustive()
    }
}

impl Parcel {
    pub fn open(self) -> Result<Boards> {
        match self {
            Self::Read(boards) => Ok(boards),
            Self::Rows(rows) => rows.parse(),
        }
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Read(boards) => boards.bytes(),
            Self::Rows(rows) => rows.bytes(),
        }
    }
}
