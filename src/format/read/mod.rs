//! Reading boards, in the notations that this library writes and as other programs print them.
//!
//! `decode` and `lines` give plain lines. A `frame` cuts them into records, a `notation` says what
//! a record's items mean, and `judge` makes it a board or damage. `choose` puts each notation to a
//! `trial` on the head of the file, and the winner's boards give the `layout`.

mod choose;
mod decode;
mod frame;
mod judge;
mod layout;
mod lines;
mod notation;
mod puzzle;
mod record;
mod token;
mod trial;

pub use notation::Notation;
pub use puzzle::read_puzzle;

use crate::format::{Format, unpack};
use crate::{Board, Error, Problem, Progress, Result, Square};
use itertools::Itertools;
use lines::{Line, Lines, Status};
use notation::Kind;
use record::{MAX_ITEMS, Record, Setting};
use std::{cell::RefCell, fmt, fs::File, io::Read, path::Path, rc::Rc};
use token::Item;

/// What is known of a file beforehand. The rest is decided from its first boards.
///
/// ```
/// let mut reading = queens::format::Reading::default();
/// reading.size = Some(8);
/// assert_eq!(reading.read_puzzle("b4 d5".as_bytes())?.0.count()?, 2);
/// # Ok::<(), queens::Error>(())
/// ```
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
///
/// ```
/// let reader = queens::format::Reader::new("2,4,1,3\n3,1".as_bytes(), Default::default())?;
/// let last = reader.last().unwrap()?;
/// assert_eq!(last.damage.unwrap(), "the line has 2 values instead of 4");
/// # Ok::<(), queens::Error>(())
/// ```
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
/// use queens::format::{Reader, Reading};
///
/// let text = "Four queens\nSolution 1: [1, 3, 0, 2]\nSolution 2: [2, 0, 3, 1]\n";
/// let mut reader = Reader::new(text.as_bytes(), Reading::default())?;
/// assert_eq!(reader.notation().to_string(), "lists by column, from 0");
/// let first = reader.next().unwrap()?;
/// assert_eq!((first.line, first.board.queens()[0]), (2, "a2".parse()?));
/// # Ok::<(), queens::Error>(())
/// ```
pub struct Reader<'a> {
    records: Box<dyn Iterator<Item = Record> + 'a>,
    layout: layout::Layout,
    status: Rc<RefCell<Status>>,
    /// The bytes in the source, if that is known.
    length: Option<u64>,
    boards: usize,
    skipped: u64,
    /// The line of the latest board.
    line: u64,
}

impl<'a> Reader<'a> {
    /// Reads enough of `source` to decide its notation. Fails if it has neither a board nor a
    /// header, or is ambiguous in a way that `reading` does not settle.
    pub fn new(source: impl Read + 'a, reading: Reading) -> Result<Self> {
        reading.size.map(Problem::new).transpose()?;
        if let Some(base @ 2..) = reading.base {
            return refuse(format!("the base must be 0 or 1, not {base}"));
        }
        let status = Rc::new(RefCell::new(Status::default()));
        let mut lines = lines::split(decode::text(unpack::stream(source)?)?, status.clone());
        let surveyed = choose::survey(&mut lines, reading);
        status.borrow_mut().error.take().map_or(Ok(()), Err)?;
        let (trial::Trial { frame, read, layout, .. }, head, skipped) = surveyed?;
        Problem::new(layout.notation.size)?;
        if let Kind::Grid(_) | Kind::Named("FEN") = layout.notation.kind {
            Format::Grid.check_size(layout.notation.size)?;
        }
        if matches!(&frame, frame::Frame::Grid(grid) if grid.symbols.is_doubtful) {
            return refuse("cannot tell which symbol of the grid is the queen; write it as Q");
        }
        layout.doubt.as_ref().map_or(Ok(()), refuse)?;
        let shared = status.clone();
        let chosen = frame.clone();
        let lines = head.into_iter().chain(lines).inspect(move |line| {
            if chosen.has_content(&line.text) {
                shared.borrow_mut().unclaimed.push_back(line.number);
            }
        });
        let records = Box::new(frame.records(Box::new(lines)).map(read));
        Ok(Self { records, layout, status, length: None, boards: 0, skipped, line: 0 })
    }

    /// Like [`new`](Self::new), and the length of the file lets a check report its progress.
    pub fn open(path: impl AsRef<Path>, reading: Reading) -> Result<Self> {
        let (file, length) = unpack::file(File::open(path)?)?;
        Ok(Self { length, ..Self::new(file, reading)? })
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
        progress.begin(status.bytes_read, self.length.unwrap_or(u64::MAX));
        status.progress = progress.clone();
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        let board = self.records.find(|record| self.layout.claims(record, self.boards));
        let mut status = self.status.borrow_mut();
        let [first, last] = board.as_ref().map_or([u64::MAX; 2], |it| [it.line, it.last_line]);
        while let Some(line) = status.unclaimed.pop_front_if(|line| *line <= last) {
            self.skipped += u64::from(line < first);
        }
        let entry = match status.error.take() {
            Some(error) => Err(error),
            None => self.layout.entry(board?),
        };
        if entry.is_err() {
            self.records = Box::new(std::iter::empty());
        }
        self.boards += 1;
        // Of grids side by side, a lower one may end first.
        self.line = self.line.max(first);
        Some(entry.map(|entry| Entry { line: self.line, ..entry }))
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
