//! Reading boards, in the notations that this library writes and as other programs print them.
//!
//! `lines` decodes the input and `survey` decides the notation from its head. Then `table`, `grid`
//! or `fen` turns lines into boards, one at a time.

mod fen;
mod grid;
mod header;
mod layout;
mod lines;
mod list;
mod notation;
mod param;
mod row;
mod survey;
mod table;

pub use notation::Notation;

use crate::{Board, Error, Problem, Progress, Result, Square};
use lines::{Line, Lines};
use std::collections::{BTreeMap, VecDeque};
use std::{fmt, fs::File, io::Read, path::Path};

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
}

impl Entry {
    fn new(
        line: u64,
        size: usize,
        queens: Vec<Square>,
        mut blocked: Vec<Square>,
        damage: Option<String>,
    ) -> Result<Self> {
        let named = queens.len();
        let board = Board::new(size, queens)?;
        let repeated = (board.queens().len() < named).then(|| "a square is named twice".into());
        blocked.sort_unstable();
        Ok(Self { line, board, blocked, damage: damage.or(repeated) })
    }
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
    head: VecDeque<Line>,
    lines: Lines<'a>,
    /// The bytes in the source, if that is known.
    length: Option<u64>,
    notation: Notation,
    parser: Parser,
    found: Found,
}

enum Parser {
    Table(table::Table),
    Grid(grid::Grid),
    Fen,
    Done,
}

/// What the lines so far have given. One line may hold many boards.
#[derive(Default)]
struct Found {
    entries: VecDeque<Entry>,
    skipped: u64,
}

impl Found {
    /// Counts a line that is no board, unless it is an empty row or the bracket around a list.
    fn skip(&mut self, line: &Line) {
        let says_something = |c: char| !c.is_whitespace() && !",;\"[]\x1a".contains(c);
        self.skipped += u64::from(line.text.contains(says_something));
    }
}

impl<'a> Reader<'a> {
    /// Reads enough of `source` to decide its notation. Fails if it has neither a board nor a
    /// header, or is ambiguous in a way that `reading` does not settle.
    pub fn new(source: impl Read + 'a, reading: Reading) -> Result<Self> {
        Self::start(Lines::new(source)?, reading, false)
    }

    /// Like [`new`](Self::new), and the length of the file lets a check report its progress.
    pub fn open(path: impl AsRef<Path>, reading: Reading) -> Result<Self> {
        let file = File::open(path)?;
        let length = Some(file.metadata()?.len()).filter(|&length| length > 0);
        Ok(Self { length, ..Self::new(file, reading)? })
    }

    fn start(mut lines: Lines<'a>, reading: Reading, puzzle: bool) -> Result<Self> {
        reading.size.map(Problem::new).transpose()?;
        if let Some(base @ 2..) = reading.base {
            return Err(Error::Invalid(format!("the base must be 0 or 1, not {base}")));
        }
        let mut found = Found::default();
        let (head, notation, parser) = survey::survey(&mut lines, reading, puzzle, &mut found)?;
        Ok(Self { head, lines, length: None, notation, parser, found })
    }

    /// How the boards are written, and their size.
    pub fn notation(&self) -> Notation {
        self.notation
    }

    /// How many lines so far were no board. Headers, borders and empty lines do not count.
    pub fn skipped_lines(&self) -> u64 {
        self.found.skipped
    }

    /// Reports the rest of the reading to `progress`, which can then cancel it.
    pub fn watch(&mut self, progress: &Progress) {
        progress.begin(self.lines.bytes_read, self.length.unwrap_or(u64::MAX));
        self.lines.progress = progress.clone();
    }

    fn read_line(&mut self) -> Result<()> {
        let line = self.head.pop_front().map_or_else(|| self.lines.next(), |it| Ok(Some(it)))?;
        match (&mut self.parser, &line) {
            (Parser::Table(table), Some(line)) => {
                table.read(line, &self.notation, &mut self.found)?
            }
            (Parser::Grid(grid), Some(line)) => grid.read(line, &mut self.found)?,
            (Parser::Grid(grid), None) => grid.finish(&mut self.found)?,
            (Parser::Fen, Some(line)) => match fen::placement(&line.text) {
                Some(text) => {
                    self.found.entries.push_back(fen::entry(line.number, text, self.notation.size)?)
                }
                None => self.found.skip(line),
            },
            _ => {}
        }
        if line.is_none() {
            self.parser = Parser::Done;
        }
        Ok(())
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        while self.found.entries.is_empty() && !matches!(self.parser, Parser::Done) {
            if let Err(error) = self.read_line() {
                self.parser = Parser::Done;
                return Some(Err(error));
            }
        }
        self.found.entries.pop_front().map(Ok)
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Reader").field("notation", &self.notation).finish_non_exhaustive()
    }
}

/// Reads a puzzle: a grid in which `Q` or `1` is a fixed queen and `x` a blocked square, a CSPLib
/// 080 `.param` file, or one board in any other notation.
///
/// ```
/// let problem = queens::format::read_puzzle(". Q . .\n. . . .\n. . . .\nx . . .\n".as_bytes())?;
/// assert_eq!(problem, queens::Problem::new(4)?.place("b4".parse()?)?.block("a1".parse()?)?);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn read_puzzle(source: impl Read) -> Result<Problem> {
    let mut reader = Reader::start(Lines::new(source)?, Reading::default(), true)?;
    let invalid = |message: String| Err(Error::Invalid(message));
    match (reader.next().transpose()?, reader.next().transpose()?) {
        (None, _) => invalid("there is a header but no board".into()),
        (Some(Entry { line, damage: Some(why), .. }), _) => {
            invalid(format!("the board on line {line} is damaged: {why}"))
        }
        (_, Some(Entry { line, .. })) => {
            invalid(format!("a second board starts on line {line}; a puzzle is one square board"))
        }
        (Some(Entry { board, blocked, .. }), None) => {
            let problem =
                blocked.into_iter().try_fold(Problem::new(board.size())?, Problem::block)?;
            board.queens().iter().copied().try_fold(problem, Problem::place)
        }
    }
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
