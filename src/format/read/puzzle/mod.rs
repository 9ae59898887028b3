//! Reading one board as a puzzle. It need not be a solution, so only its form can say what it is.

mod grid;
mod param;
mod queens;
#[cfg(test)]
mod tests;

pub(super) use param::is_param;

use super::entry::Entry;
use super::fields;
use super::lexer::{Lexeme, tokens};
use super::notation::{Kind, Notation};
use super::reading::Reading;
use super::source::{ENDS_IN_NULS, Source, Window};
use super::table::{Header, Heading};
use super::text::{Text, is_sure_queen};
use crate::format::unpack;
use crate::{Error, Problem, Result};
use std::io::Read;

/// The largest puzzle, with each blocked square on a line of its own, takes a twentieth of this.
pub(super) const LONGEST_FILE: usize = 1 << 20;

/// What [`read_puzzle`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The size, the fixed queens and the blocked squares.
    pub problem: Problem,
    /// How the file writes them.
    pub notation: Notation,
    /// How the marks of a grid were read, if they could have been read the other way.
    pub marks: Option<Marks>,
}

/// The rarer symbol of a grid that has two, and no `Q` or `1`.
/// [`Reading::marks_are_queens`] decides what it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marks {
    /// The symbol.
    pub symbol: char,
    /// Whether it was read as queens, and not as blocked squares.
    pub are_queens: bool,
}

/// A puzzle whose queens may still attack each other.
pub(super) struct Sketch {
    pub entry: Entry,
    pub marks: Option<Marks>,
}

/// A line with text on it.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: u64,
    text: &'a str,
}

/// Reads a puzzle: a grid in which `Q` or `1` is a fixed queen and `x` a blocked square, a `.param`
/// file of CSPLib 079 or 080, or the fixed queens in any other notation.
///
/// ```
/// use queens::format::{Reading, read_puzzle};
///
/// let grid = ". Q . .\n. . . .\n. . . .\nx . . .\n";
/// let puzzle = read_puzzle(grid.as_bytes(), Reading::default())?;
/// assert_eq!(puzzle.problem, queens::Problem::new(4)?.place("b4".parse()?)?.block("a1".parse()?)?);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn read_puzzle(source: impl Read, reading: Reading) -> Result<Puzzle> {
    read(Box::new(source), reading)
}

fn read(source: Box<dyn Read + '_>, reading: Reading) -> Result<Puzzle> {
    reading.check()?;
    let mut source = Source::new(unpack::stream(source)?)?;
    let window = source.bytes(LONGEST_FILE)?;
    if !window.is_last {
        return Err(Error::Limit(
            "the file passes the limit of 1 MiB; a puzzle is one board".into(),
        ));
    }
    let Sketch { entry, marks } = match sketch(window, reading) {
        Ok(sketch) => sketch,
        Err(refusal) => lone_solution(&mut source, reading)?.ok_or(refusal)?,
    };
    if let Some(line) = source.take_tail_of_nuls() {
        return Err(Error::Invalid(format!("line {line} is damaged: {ENDS_IN_NULS}")));
    }
    let notation = entry.notation;
    let has_marks = matches!(notation.kind, Kind::Grid(symbol) if !is_sure_queen(symbol));
    if reading.marks_are_queens.is_some() && !has_marks {
        return Err(Error::NoMarks(notation.to_string()));
    }
    let empty = Problem::new(notation.size)?;
    let blocked = entry.blocked.into_iter().try_fold(empty, Problem::block)?;
    let problem = entry.board.queens().iter().copied().try_fold(blocked, Problem::place)?;
    Ok(Puzzle { problem, notation, marks })
}

/// The one board of a whole file.
pub(super) fn sketch(window: Window, mut reading: Reading) -> Result<Sketch> {
    let sketch = if is_param(window.text) {
        Sketch { entry: param::entry(window.text)?, marks: None }
    } else if let Heading::Table(header) = Heading::find(window) {
        Sketch { entry: row_of_table(&header, window, reading)?, marks: None }
    } else {
        let mut lines = lines(window);
        if let Some(size) = take_size(&mut lines) {
            Problem::new(size)?;
            reading.check_size(size)?;
            reading.size = Some(size);
        }
        match grid::sketch(from_first_of(&lines, window), reading)? {
            Some(sketch) => sketch,
            None => Sketch { entry: queens::entry(&lines, reading)?, marks: None },
        }
    };
    reading.check_size(sketch.entry.notation.size)?;
    match &sketch.entry.damage {
        Some(cause) => Err(Error::Invalid(format!(
            "the board on line {} is damaged: {cause}",
            sketch.entry.line
        ))),
        None => Ok(sketch),
    }
}

fn lines(window: Window) -> Vec<Line> {
    let numbered = window.text.split('\n').zip(window.first_line..);
    let all = numbered.map(|(text, number)| Line { number, text });
    all.filter(|line| !line.text.trim_matches(' ').is_empty()).collect()
}

/// `window` from the first of `lines` on.
fn from_first_of<'a>(lines: &[Line], window: Window<'a>) -> Window<'a> {
    let first_line = lines.first().map_or(window.first_line, |line| line.number);
    let mut starts = fields::lines(window.text).map(|(start, _)| start);
    let start = starts.nth((first_line - window.first_line) as usize).unwrap_or(0);
    Window { text: &window.text[start..], first_line, ..window }
}

/// Reads the file as a list. If that has just one board and it is a solution, it is a puzzle too.
fn lone_solution(source: &mut Source, reading: Reading) -> Result<Option<Sketch>> {
    let mut text = Text::new(reading, LONGEST_FILE);
    let Ok(Some(boards)) = text.next_boards(source) else { return Ok(None) };
    let entries: Vec<_> = (0..boards.len().min(2)).map(|index| boards.entry(index)).collect();
    if entries.iter().any(|entry| entry.damage.is_some() || !entry.board.is_solution()) {
        return Ok(None);
    }
    match &entries[..] {
        [_, second] => Err(second_board(second.line)),
        _ => Ok(entries.into_iter().next().map(|entry| Sketch { entry, marks: None })),
    }
}

fn row_of_table(header: &Header, window: Window, reading: Reading) -> Result<Entry> {
    reading.check_size(header.columns.places.len())?;
    let below = &window.text[header.end..];
    let mut rows = header.first_drafts(below, 2).into_iter();
    let draft =
        rows.next().ok_or_else(|| Error::Invalid("there is a header but no board".into()))?;
    if rows.next().is_some() {
        return Err(Error::Invalid(format!(
            "there are several rows under the header on line {}; a puzzle has one board",
            header.line
        )));
    }
    let columns = &header.columns;
    let by_row = if columns.is_native() { columns.is_by_row() } else { reading.by_row };
    let reading = Reading { size: Some(columns.places.len()), by_row, ..reading };
    queens::list(draft, header.line + 1, reading)
}

/// Takes a first line such as `8` or `N = 8` off, and gives that size.
fn take_size(lines: &mut Vec<Line>) -> Option<usize> {
    let first = lines
        .iter()
        .position(|line| line.text.starts_with("#const") || !fields::is_comment(line.text))?;
    let (text, below) = (lines[first].text, lines.get(first + 1)?.text.trim());
    let unnamed = text.trim_start_matches("#const").trim_start_matches(['n', 'N', '=', ':', ' ']);
    let digits = unnamed.trim_end_matches(['\t', ',', ';', ' ']);
    let digits = digits.strip_suffix('.').unwrap_or(digits);
    let size: usize = digits.parse().ok().filter(|_| !digits.starts_with(['0', '+']))?;
    // A bare number above another is no size. The two are values of a list, or rows such as `0100`.
    let is_lone_number = |text: &str| {
        tokens(text).all(|token| {
            matches!(token.lexeme, Lexeme::Number(_)) && token.span().len() == text.len()
        }) && text.starts_with(|first: char| first.is_ascii_digit())
    };
    if unnamed.len() == text.len() && is_lone_number(below) && below.len() != size.max(3) {
        return None;
    }
    lines.remove(first);
    Some(size)
}

fn second_board(line: u64) -> Error {
    Error::Invalid(format!("a second board starts on line {line}; a puzzle has one"))
}
