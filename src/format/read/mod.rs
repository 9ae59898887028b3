//! Reading boards, in the notations that this library writes and as other programs print them.
//!
//! A `frame` cuts `lines` into records, a `notation` says what they mean, and `judge` makes each a
//! board or damage. `choose` tries every notation on the head of the file, to find its `layout`.

mod choose;
mod frame {
    pub mod blocks;
    pub mod lists;
    pub mod rows;
}
mod judge;
mod layout;
mod lines;
mod notation;
mod puzzle;
mod record;
mod token;

pub(crate) use notation::Kind;
pub use notation::Notation;
pub use puzzle::read_puzzle;

use crate::format::{Format, unpack};
use crate::{Board, Error, Problem, Progress, Result, Square};
use itertools::Itertools;
use layout::Layout;
use record::{Record, Records, Setting};
use std::{cell::RefCell, fmt, fs::File, io::Read, path::Path, rc::Rc};
use token::Item;

/// What is known of a file beforehand. The rest is decided from its first boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The size of the boards. A board of another size is then damaged.
    pub size: Option<usize>,
    /// Whether numbers count from 0 or from 1.
    pub base: Option<u8>,
    /// Numbers give the column of each row's queen, top row first, unless a header says otherwise.
    pub by_row: bool,
    /// Without a size or a header, whole boards of several sizes each keep their own.
    pub several_sizes: bool,
    /// Whether the rarer of the two symbols of a puzzle's grid is queens or blocked squares.
    pub marks_are_queens: Option<bool>,
    puzzle: bool,
}

/// One board of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The queens that could be read.
    pub board: Board,
    /// The squares that are marked as blocked, in ascending order.
    pub blocked: Vec<Square>,
    /// Why [`board`](Self::board) is not all that the text says, if it is not.
    pub damage: Option<String>,
    /// The size that the line gives for the board's symmetry class, or 0 if that is no number.
    pub(crate) orbit: Option<i32>,
}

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
    records: Records<'a>,
    layout: Layout,
    status: Rc<RefCell<lines::Status>>,
    total_bytes: Option<u64>,
    boards: usize,
    skipped: u64,
}

impl<'a> Reader<'a> {
    /// Reads enough of `source` to decide its notation. Fails if it has neither a board nor a
    /// header, or is ambiguous in a way that `reading` does not settle.
    pub fn new(source: impl Read + 'a, reading: Reading) -> Result<Self> {
        reading.size.map(Problem::new).transpose()?;
        if let Some(base @ 2..) = reading.base {
            return refuse(format!("the base must be 0 or 1, not {base}"));
        }
        let status = Rc::new(RefCell::new(lines::Status::default()));
        let mut lines = lines::split(unpack::text(source)?, status.clone());
        let surveyed = choose::survey(&mut lines, reading);
        status.borrow_mut().error.take().map_or(Ok(()), Err)?;
        let (layout, head) = surveyed?;
        let Notation { size, kind, .. } = layout.notation;
        Problem::new(size)?;
        if kind == Kind::Grid(frame::rows::UNKNOWN) {
            return refuse("cannot tell which symbol of the grid is the queen; write it as Q");
        } else if let Kind::Grid(_) | Kind::Named("FEN") = kind {
            Format::Grid.check_size(size)?;
        }
        layout.doubt.as_ref().map_or(Ok(()), refuse)?;
        let records = (layout.syntax.parse)(Box::new(head.into_iter().chain(lines)));
        Ok(Self { records, layout, status, total_bytes: None, boards: 0, skipped: 0 })
    }

    /// Like [`new`](Self::new), and the length of the file lets a check report its progress.
    pub fn open(path: impl AsRef<Path>, reading: Reading) -> Result<Self> {
        let (file, total_bytes) = unpack::file(File::open(path)?)?;
        Ok(Self { total_bytes, ..Self::new(file, reading)? })
    }

    /// How the boards are written, and their usual size.
    pub fn notation(&self) -> Notation {
        self.layout.notation
    }

    /// How many lines so far were no board. Headers, borders and empty lines do not count.
    pub fn skipped_lines(&self) -> u64 {
        self.skipped
    }

    /// Reports the rest of the reading to `progress`, which can then cancel it.
    pub fn watch(&mut self, progress: &Progress) {
        let mut status = self.status.borrow_mut();
        progress.begin(status.bytes_read, self.total_bytes.unwrap_or(u64::MAX));
        status.progress = progress.clone();
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        let board = self.records.find(|record| self.layout.claims(record, self.boards));
        let mut status = self.status.borrow_mut();
        let [first, last] = board.as_ref().map_or([u64::MAX; 2], |it| [it.line, it.last_line]);
        let header = self.layout.notation.header.map(|(line, _)| line);
        while let Some(line) = status.unclaimed.pop_front_if(|line| *line <= last) {
            self.skipped += u64::from(line < first && Some(line) != header);
        }
        let entry = status.error.take().map(Err).or(board.map(|board| self.layout.entry(board)))?;
        self.boards += 1;
        Some(entry.inspect_err(|_| self.records = Box::new(std::iter::empty())))
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Reader").field("notation", &self.notation()).finish_non_exhaustive()
    }
}

fn refuse<T>(why: impl Into<String>) -> Result<T> {
    Err(Error::Invalid(why.into()))
}

/// The item that occurs most often, and the greatest of several.
fn commonest<T: Ord>(items: impl IntoIterator<Item = T>) -> Option<T> {
    items.into_iter().sorted().dedup_with_count().max().map(|(_, item)| item)
}
