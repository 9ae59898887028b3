//! Reading boards, in the notations that this library writes and as other programs print them.
//!
//! `decode` and `lines` give plain lines. A `frame` cuts them into records, a `notation` says what
//! a record's items mean, and the `layout` makes it a board or damage. `choose` tries them all.

mod choose;
mod decode;
mod frame;
mod layout;
mod lines;
mod notation;
mod param;
mod puzzle;
mod record;
mod token;

pub use notation::Notation;
pub use puzzle::read_puzzle;

use crate::format::{Format, unpack};
use crate::{Board, Error, Problem, Progress, Result, Square};
use choose::Choice;
use frame::Frame;
use lines::{End, Line, Lines};
use notation::{Kind, Syntax};
use record::{Rank, Record};
use std::collections::{BTreeMap, VecDeque};
use std::{fmt, fs::File, io::Read, path::Path};
use token::{Item, Token};

/// What is known of a file beforehand. The rest is decided from its first thousand boards.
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
    head: std::vec::IntoIter<Line>,
    lines: Lines<'a>,
    /// The bytes in the source, if that is known.
    length: Option<u64>,
    choice: Choice,
    state: State,
}

/// What has been read so far.
#[derive(Default)]
struct State {
    framed: Vec<Record>,
    records: Vec<Record>,
    entries: VecDeque<Entry>,
    boards: usize,
    skipped: u64,
    /// The arrays that are not yet closed.
    depth: usize,
    line: u64,
    last_start: u64,
    has_ended: bool,
}

impl<'a> Reader<'a> {
    /// Reads enough of `source` to decide its notation. Fails if it has neither a board nor a
    /// header, or is ambiguous in a way that `reading` does not settle.
    pub fn new(source: impl Read + 'a, reading: Reading) -> Result<Self> {
        reading.size.map(Problem::new).transpose()?;
        if let Some(base @ 2..) = reading.base {
            return refuse(format!("the base must be 0 or 1, not {base}"));
        }
        let mut lines = Lines::new(decode::text(unpack::stream(source)?)?);
        let mut head = Vec::new();
        let mut state = State::default();
        let choice = choose::survey(&mut lines, &mut head, &mut state, reading)?;
        let Notation { size, kind, .. } = choice.layout.notation;
        Problem::new(size)?;
        if let Kind::Grid(_) | Kind::Named("FEN") = kind {
            Format::Grid.check_size(size)?;
        }
        choice.layout.doubt.as_ref().map_or(Ok(()), refuse)?;
        Ok(Self { head: head.into_iter(), lines, length: None, choice, state })
    }

    /// Like [`new`](Self::new), and the length of the file lets a check report its progress.
    pub fn open(path: impl AsRef<Path>, reading: Reading) -> Result<Self> {
        let (file, length) = unpack::file(File::open(path)?)?;
        Ok(Self { length, ..Self::new(file, reading)? })
    }

    /// How the boards are written, and their usual size.
    pub fn notation(&self) -> Notation {
        self.choice.layout.notation
    }

    /// How many lines so far were no board. Headers, borders and empty lines do not count.
    pub fn skipped_lines(&self) -> u64 {
        self.state.skipped
    }

    /// Reports the rest of the reading to `progress`, which can then cancel it.
    pub fn watch(&mut self, progress: &Progress) {
        progress.begin(self.lines.bytes_read, self.length.unwrap_or(u64::MAX));
        self.lines.progress = progress.clone();
    }

    fn read_line(&mut self) -> Result<()> {
        let Self { state, choice: Choice { frame, syntax, layout, .. }, .. } = self;
        let line = self.head.next().map_or_else(|| self.lines.next(), |it| Ok(Some(it)))?;
        let is_held = line.as_ref().map_or(Ok(false), |it| frame.read(it, &mut state.framed))?;
        if line.is_none() {
            frame.finish(&mut state.framed);
        }
        state.framed.drain(..).for_each(|record| (syntax.read)(record, &mut state.records));
        for mut record in state.records.drain(..) {
            if layout.claims(&record, state.boards) {
                // Of grids side by side, a lower one may end first.
                state.last_start = state.last_start.max(record.line);
                record.line = state.last_start;
                state.entries.push_back(layout.entry(record)?);
                state.boards += 1;
            }
        }
        if let Some(line) = &line {
            state.count(line, is_held);
        } else if state.depth > 0 && state.entries.iter().all(|entry| entry.damage.is_none()) {
            let mut cut = Record::drawn(state.line, layout.notation.size);
            cut.spoil("the file ends inside an array");
            state.entries.push_back(layout.entry(cut)?);
        }
        state.has_ended = line.is_none();
        Ok(())
    }
}

impl State {
    /// Counts the brackets of a line with boards, or else the line as skipped.
    fn count(&mut self, line: &Line, is_held: bool) {
        let Line { number, text, .. } = line;
        let is_used = is_held || self.entries.back().is_some_and(|entry| entry.line == *number);
        if self.entries.iter().any(|entry| entry.damage.is_some()) {
            self.depth = 0;
        } else if self.depth > 0 || (text.contains('[') && (is_used || text.ends_with('['))) {
            self.depth =
                (self.depth + text.matches('[').count()).saturating_sub(text.matches(']').count());
        }
        self.skipped += u64::from(*number != self.line && !is_used && line.says_something());
        self.line = *number;
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        while self.state.entries.is_empty() && !self.state.has_ended {
            if let Err(error) = self.read_line() {
                self.state.has_ended = true;
                return Some(Err(error));
            }
        }
        self.state.entries.pop_front().map(Ok)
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
    let mut counts = BTreeMap::new();
    items.into_iter().for_each(|item| *counts.entry(item).or_insert(0usize) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(item, _)| item)
}

/// `1 queen` or `2 queens`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
