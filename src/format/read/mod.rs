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
mod score;
mod token;

pub use notation::Notation;
pub use puzzle::read_puzzle;

use crate::format::{Format, unpack};
use crate::{Board, Error, Problem, Progress, Result, Square};
use choose::Choice;
use layout::Layout;
use lines::{End, Line, Lines};
use notation::{Kind, Syntax};
use record::Record;
use std::collections::{BTreeMap, VecDeque};
use std::{fmt, fs::File, io::Read, path::Path};
use token::{Token, tokens};

/// The head grows until it has this many boards, or as many bytes as a line may have.
const BOARDS: usize = 1000;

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

impl Reading {
    fn ask_for_size(self, why: &str) -> String {
        let remedy = if self.puzzle { "N, in the command or on a first line" } else { "--size N" };
        format!("cannot tell the size of the boards: {why}; give {remedy}")
    }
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

/// The boards of a text, which may be compressed, or of Parquet, read as a stream. It ends at the first error.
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
    /// `None` once the file has ended.
    frame: Option<Box<dyn frame::Frame>>,
    syntax: Syntax,
    layout: Layout,
    framed: Vec<Record>,
    records: Vec<Record>,
    entries: VecDeque<Entry>,
    skipped: u64,
    /// The arrays around the boards that are not yet closed.
    depth: usize,
    /// The last line that was part of a board.
    last_used: Line,
    last_start: u64,
}

impl<'a> Reader<'a> {
    /// Reads enough of `source` to decide its notation. Fails if it has neither a board nor a
    /// header, or is ambiguous in a way that `reading` does not settle.
    pub fn new(source: impl Read + 'a, reading: Reading) -> Result<Self> {
        reading.size.map(Problem::new).transpose()?;
        if let Some(base @ 2..) = reading.base {
            return Err(Error::Invalid(format!("the base must be 0 or 1, not {base}")));
        }
        let mut lines = Lines::new(decode::text(unpack::stream(source)?)?);
        let (head, skipped, Choice { frame, syntax, layout, .. }) = survey(&mut lines, reading)?;
        let size = Problem::new(layout.notation.size)?.size();
        if let Kind::Grid(_) | Kind::Marks(_) | Kind::Named("FEN") = syntax.kind {
            Format::Grid.check_size(size)?;
        }
        let names_blocks = |line: &Line| line.text.to_lowercase().contains("block");
        if reading.puzzle
            && matches!(syntax.kind, Kind::Pairs | Kind::Squares)
            && head.iter().any(names_blocks)
        {
            return Err(Error::Invalid(
                "a list can only fix queens; draw a grid, or give --block".into(),
            ));
        }
        if let Some(doubt) = layout.doubt {
            return Err(Error::Invalid(doubt));
        }
        Ok(Self {
            head: head.into(),
            lines,
            length: None,
            frame: Some(frame),
            syntax,
            layout,
            framed: Vec::new(),
            records: Vec::new(),
            entries: VecDeque::new(),
            skipped,
            depth: 0,
            last_start: 0,
            last_used: Line { number: 0, text: String::new(), end: End::Line },
        })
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
        progress.begin(self.lines.bytes_read, self.length.unwrap_or(u64::MAX));
        self.lines.progress = progress.clone();
    }

    fn read_line(&mut self, frame: &mut dyn frame::Frame) -> Result<bool> {
        let line = self.head.pop_front().map_or_else(|| self.lines.next(), |it| Ok(Some(it)))?;
        let Some(line) = line else {
            frame.finish(&mut self.framed);
            self.judge()?;
            if self.depth > 0 && self.entries.iter().all(|entry| entry.damage.is_none()) {
                self.add_cut_end(
                    self.last_used.number.max(self.last_start),
                    "the file ends inside an array",
                )?;
            }
            return Ok(false);
        };
        let is_held = frame.read(&line, &mut self.framed)?;
        self.judge()?;
        let is_used = is_held || self.entries.back().is_some_and(|it| it.line == line.number);
        if line.text.contains('[') && (is_used || line.text.trim_end().ends_with('[')) {
            self.depth += line.text.matches('[').count();
        }
        if self.entries.iter().any(|entry| entry.damage.is_some()) {
            self.depth = 0;
        } else if self.depth > 0 {
            self.depth = self.depth.saturating_sub(line.text.matches(']').count());
        }
        if is_used {
            self.last_used = line;
        } else if line.end == End::File && self.starts_board(&line.text) {
            self.add_cut_end(line.number, "the file ends inside a board")?;
        } else if line.number != self.last_used.number {
            self.skipped += u64::from(says_something(&line));
        }
        Ok(true)
    }

    fn judge(&mut self) -> Result<()> {
        self.framed.drain(..).for_each(|record| (self.syntax.read)(record, &mut self.records));
        for mut record in self.records.drain(..).filter(|record| self.layout.claims(record)) {
            // A list ends after the lists inside it.
            self.last_start = self.last_start.max(record.line);
            record.line = self.last_start;
            self.entries.push_back(self.layout.entry(record)?);
        }
        Ok(())
    }

    /// Whether a last line that is no board could be what a cut has left of one.
    fn starts_board(&self, text: &str) -> bool {
        let shape = |text: &str| text.trim().replace(|c: char| c.is_ascii_digit(), "");
        let is_scrap = |(token, spelling): (Token, &str)| match token {
            Token::Item(token::Item::Word) | Token::Stamp | Token::Colon => false,
            Token::Item(item) => item.extent() <= self.notation().size || text.starts_with('Q'),
            _ => spelling.len() <= 5 && !spelling.contains('.'),
        };
        let has_data = text.contains(|c: char| c.is_ascii_alphanumeric() || "[({|".contains(c));
        let is_alike = text.contains(char::is_numeric)
            && !text.ends_with(' ')
            && !shape(text).is_empty()
            && shape(&self.last_used.text).starts_with(&shape(text));
        // A lone number is a total, unless the boards start with one too.
        let above = self.last_used.text.trim_start();
        let is_total =
            shape(text).is_empty() && !above.starts_with(char::is_numeric) && !above.contains('/');
        has_data && !is_total && (is_alike || tokens(text).all(is_scrap))
    }

    fn add_cut_end(&mut self, line: u64, why: &str) -> Result<()> {
        let board = Board::new(self.notation().size, [])?;
        let damage = Some(why.into());
        self.entries.push_back(Entry { line, board, blocked: Vec::new(), damage, orbit: None });
        self.depth = 0;
        self.last_start = line;
        Ok(())
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        while self.entries.is_empty() {
            let mut frame = self.frame.take()?;
            match self.read_line(frame.as_mut()) {
                Ok(goes_on) => self.frame = goes_on.then_some(frame),
                Err(error) => return Some(Err(error)),
            }
        }
        self.entries.pop_front().map(Ok)
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Reader").field("notation", &self.notation()).finish_non_exhaustive()
    }
}

/// Reads the head of a file and decides how to read all of it. Also counts the lines before it.
fn survey(lines: &mut Lines, mut reading: Reading) -> Result<(Vec<Line>, u64, Choice)> {
    let mut head = Vec::new();
    let mut skipped = 0;
    let mut bytes = 0;
    loop {
        let goal = (4 * bytes).clamp(1 << 16, lines::MAX_LINE);
        while bytes < goal
            && let Some(line) = lines.next()?
        {
            bytes += line.text.len() + 16;
            head.push(line);
        }
        if (2 * goal..lines::MAX_LINE).contains(&bytes) {
            // One long line is not worth a trial before the next is read.
            continue;
        }
        if head.iter().any(|line| param::is_setting(line, reading.puzzle)) {
            let rest = std::iter::from_fn(|| lines.next().transpose());
            let record = param::record(head.into_iter().map(Ok).chain(rest))?;
            let syntax = Syntax::drawn(Kind::Named("a CSPLib puzzle"));
            let choice = Choice::settled(Some(record.clone()), syntax, &[&record], reading);
            return Ok((Vec::new(), 0, choice));
        }
        if reading.puzzle
            && let Some(size) = puzzle::take_size(&mut head, reading.size)?
        {
            reading.size = Some(size);
        }
        let is_last = bytes < goal || bytes >= lines::MAX_LINE;
        match choose::choose(&head, reading)? {
            Some(choice) if is_last || choice.score.boards >= BOARDS => {
                return Ok((head, skipped, choice));
            }
            None if bytes < goal => {
                return Err(Error::Invalid(
                    "found no board and no header; write boards as numbers (2,4,1,3), squares \
                     (a2 b4 c1 d3), FEN or grids"
                        .into(),
                ));
            }
            None if is_last => {
                skipped += head.drain(..).filter(says_something).count() as u64;
                bytes = 0;
            }
            _ => {}
        }
    }
}

/// Whether a line is more than an empty row or the bracket around a list.
fn says_something(line: &Line) -> bool {
    line.text.contains(|c: char| !c.is_whitespace() && !",;\"[]\x1a".contains(c))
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
