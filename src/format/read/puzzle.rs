//! Reading one board as a puzzle.

use super::{Entry, Kind, Line, Notation, Reader, Reading, frame::symbols::is_queen, refuse};
use crate::{Phrase, Problem, Result, Square};
use std::io::Read;

/// Reads a puzzle: a grid in which `Q` or `1` is a fixed queen and `x` a blocked square, a `.param`
/// file of CSPLib 079 or 080, or the fixed queens in any other notation.
///
/// ```
/// let problem = queens::format::read_puzzle(". Q . .\n. . . .\n. . . .\nx . . .\n".as_bytes())?;
/// assert_eq!(problem, queens::Problem::new(4)?.place("b4".parse()?)?.block("a1".parse()?)?);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn read_puzzle(source: impl Read) -> Result<Problem> {
    Reading::default().read_puzzle(source).map(|(problem, ..)| problem)
}

impl Reading {
    /// Like [`read_puzzle`], with what is known beforehand. Also gives the notation, and a note if
    /// the marks of a grid could have been read the other way.
    pub fn read_puzzle(self, source: impl Read) -> Result<(Problem, Notation, Option<String>)> {
        let mut reader = Reader::new(source, Self { puzzle: true, several_sizes: false, ..self })?;
        let notation = reader.notation();
        let (mut queens, mut blocked) = squares(&mut reader)?;
        let mut note = None;
        if let Kind::Grid(mark) = notation.kind
            && !is_queen(mark)
        {
            let empty = Problem::new(notation.size)?;
            let at_peace = queens.iter().copied().try_fold(empty, Problem::place).is_ok();
            let are_queens = self.marks_are_queens.unwrap_or(at_peace && !"xX".contains(mark));
            if at_peace && self.marks_are_queens.is_none() {
                let [taken, other] =
                    if are_queens { ["queens", "blocked"] } else { ["blocked squares", "queens"] };
                note = Some(format!(
                    "reading the marks {mark:?} as {taken}; otherwise give {} {other}",
                    Phrase::MarksAs
                ));
            }
            if !are_queens {
                blocked.append(&mut queens);
            }
        } else if self.marks_are_queens.is_some() {
            let why = "goes only with a grid of two symbols and no Q or 1";
            return refuse(format!("{} {why}, and this file has {notation}", Phrase::Marks));
        }
        let problem = blocked.into_iter().try_fold(Problem::new(notation.size)?, Problem::block)?;
        Ok((queens.into_iter().try_fold(problem, Problem::place)?, notation, note))
    }
}

/// The queens and the blocked squares. Pairs and squares may take a line each.
fn squares(reader: &mut Reader) -> Result<(Vec<Square>, Vec<Square>)> {
    let Notation { kind, size, .. } = reader.notation();
    let mut queens = Vec::new();
    let mut blocked = None;
    for entry in reader {
        let entry @ Entry { line, .. } = entry?;
        let goes_on = matches!(kind, Kind::Pairs | Kind::Squares) && queens.len() < size;
        if blocked.replace(entry.blocked).is_some() && !goes_on {
            let why = "a puzzle is one square board";
            return refuse(format!("a second board starts on line {line}; {why}"));
        } else if let Some(why) = entry.damage {
            return refuse(format!("the board on line {line} is damaged: {why}"));
        }
        queens.extend(entry.board.queens());
    }
    blocked.map_or_else(|| refuse("there is a header but no board"), |it| Ok((queens, it)))
}

/// Takes a first line such as `8` or `N = 8` off the head, and gives that size.
pub(super) fn take_size(head: &mut Vec<Line>, asked: Option<usize>) -> Result<Option<usize>> {
    let [first, second, ..] = &head[..] else { return Ok(asked) };
    let number =
        first.text.trim_start_matches("#const").trim_start_matches(['n', 'N', '=', ':', ' ']);
    let number = number.trim_end_matches([' ', '\t', ',', ';']);
    let number = number.strip_suffix('.').unwrap_or(number);
    let size = number.parse::<u8>().map_or(0, usize::from);
    // A column of lone numbers is a list, or the rows of a matrix.
    let below = second.text.trim();
    let is_column = below.bytes().all(|it| it.is_ascii_digit()) && below.len() != size.max(3);
    if size == 0 || number.starts_with('0') || is_column {
        return Ok(asked);
    }
    head.remove(0);
    match asked.filter(|&asked| asked != size) {
        Some(asked) => refuse(format!("the board has N = {size}, not {asked}")),
        None => Ok(Some(size)),
    }
}
