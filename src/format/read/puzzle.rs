//! Reading one board as a puzzle.

use super::lines::Line;
use super::notation::{Kind, Notation};
use super::{Entry, Reader, Reading};
use crate::{Error, Problem, Result, Square};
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
        if let Kind::Marks(mark) = notation.kind {
            let empty = Problem::new(notation.size)?;
            let at_peace = blocked.iter().copied().try_fold(empty, Problem::place).is_ok();
            let are_queens = self.marks_are_queens.unwrap_or(at_peace && !"xX".contains(mark));
            if at_peace && self.marks_are_queens.is_none() {
                let [taken, other] =
                    if are_queens { ["queens", "blocked"] } else { ["blocked squares", "queens"] };
                note = Some(format!(
                    "reading the marks {mark:?} as {taken}; otherwise give --marks {other}"
                ));
            }
            if are_queens {
                queens.append(&mut blocked);
            }
        } else if self.marks_are_queens.is_some() {
            return Err(Error::Invalid(format!(
                "--marks goes only with a grid of two symbols and no Q or 1, \
                 and this file has {notation}"
            )));
        }
        let problem = blocked.into_iter().try_fold(Problem::new(notation.size)?, Problem::block)?;
        Ok((queens.into_iter().try_fold(problem, Problem::place)?, notation, note))
    }
}

/// The queens and the blocked squares. Pairs and squares may take a line each.
fn squares(reader: &mut Reader) -> Result<(Vec<Square>, Vec<Square>)> {
    let Notation { kind, size, .. } = reader.notation();
    let mut found: Option<(Vec<_>, _)> = None;
    for entry in reader {
        let Entry { line, board, blocked, damage, .. } = entry?;
        let is_listed = matches!(kind, Kind::Pairs | Kind::Squares);
        match (damage, &mut found) {
            (Some(why), None) => {
                return Err(Error::Invalid(format!("the board on line {line} is damaged: {why}")));
            }
            (None, None) => found = Some((board.queens().to_vec(), blocked)),
            (None, Some((queens, _))) if is_listed && queens.len() < size => {
                queens.extend(board.queens())
            }
            (Some(why), _) if is_listed => {
                return Err(Error::Invalid(format!("line {line} is damaged: {why}")));
            }
            _ => {
                return Err(Error::Invalid(format!(
                    "a second board starts on line {line}; a puzzle is one square board"
                )));
            }
        }
    }
    found.ok_or_else(|| Error::Invalid("there is a header but no board".into()))
}

/// Takes a first line such as `8` or `N = 8` off the head, and gives that size.
pub(super) fn take_size(head: &mut Vec<Line>, asked: Option<usize>) -> Result<Option<usize>> {
    let stated = |line: &Line| {
        let number =
            line.text.trim_start_matches("#const").trim_start_matches(['n', 'N', '=', ':', ' ']);
        let number = number.trim_end_matches([' ', '\t', ',', ';']);
        number
            .strip_suffix('.')
            .unwrap_or(number)
            .parse::<u8>()
            .ok()
            .filter(|_| !number.starts_with('0'))
    };
    let size = match &head[..] {
        // A column of lone numbers is a list, or the rows of a matrix.
        [first, second, ..] if !second.text.trim().bytes().all(|it| it.is_ascii_digit()) => {
            stated(first)
        }
        [first, second, ..] => {
            stated(first).filter(|&size| size > 2 && usize::from(size) == second.text.trim().len())
        }
        _ => None,
    };
    let Some(size) = size.map(usize::from) else { return Ok(None) };
    head.remove(0);
    match asked.filter(|&asked| asked != size) {
        Some(asked) => Err(Error::Invalid(format!("the board has N = {size}, not {asked}"))),
        None => Ok(Some(size)),
    }
}
