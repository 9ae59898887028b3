//! Reading one board as a puzzle.

use super::{Entry, Kind, Notation, Reader, Reading, Record, notation::grid, refuse, token};
use crate::{Problem, Result};
use regex::regex;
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
        let reader = Reader::new(source, Self { puzzle: true, several_sizes: false, ..self })?;
        let notation @ Notation { kind, size, .. } = reader.notation();
        let empty = Problem::new(size)?;
        let (mut queens, mut blocked) = (Vec::new(), None);
        for entry in reader {
            let entry @ Entry { line, .. } = entry?;
            // Pairs and squares may take a line each.
            let goes_on = matches!(kind, Kind::Pairs | Kind::Squares) && queens.len() < size;
            if blocked.replace(entry.blocked).is_some() && !goes_on {
                return refuse(format!("a second board starts on line {line}; a puzzle has one"));
            } else if let Some(why) = entry.damage {
                return refuse(format!("the board on line {line} is damaged: {why}"));
            }
            queens.extend(entry.board.queens());
        }
        let Some(mut blocked) = blocked else { return refuse("there is a header but no board") };
        let mut note = None;
        if let Kind::Grid(mark) = kind
            && !(mark == '1' || grid::QUEENS.contains(mark))
        {
            let at_peace = queens.iter().copied().try_fold(empty.clone(), Problem::place).is_ok();
            let mut kinds = ["queens", "blocked"];
            if !self.marks_are_queens.unwrap_or(at_peace && !"xX".contains(mark)) {
                blocked.append(&mut queens);
                kinds = ["blocked squares", "queens"];
            }
            let taken = format!("reading the marks {mark:?} as {}", kinds[0]);
            note = Some(format!("{taken}; otherwise give {} {}", "the marks as", kinds[1]));
            note.take_if(|_| !at_peace || self.marks_are_queens.is_some());
        } else if self.marks_are_queens.is_some() {
            let why = "goes only with a grid of two symbols and no Q or 1";
            return refuse(format!(
                "{} {why}, and this file has {notation}",
                "saying what the marks are"
            ));
        }
        let problem = blocked.into_iter().try_fold(empty, Problem::block)?;
        Ok((queens.into_iter().try_fold(problem, Problem::place)?, notation, note))
    }
}

/// Takes a first line such as `8` or `N = 8` off the head, and gives that size.
pub(super) fn take_size(head: &mut Vec<Record>, asked: Option<usize>) -> Result<Option<usize>> {
    let [first, second, ..] = &head[..] else { return Ok(asked) };
    let is_size = regex!(r"^(#const)?[nN=: ]*[1-9][0-9]?\.?[\t,; ]*$").is_match(&first.text);
    let size = token::numbers(&first.text).next().unwrap_or(0) as usize;
    // A column of lone numbers is a list, or the rows of a matrix.
    let below = second.text.trim();
    if !is_size || (regex!("^[0-9]+$").is_match(below) && below.len() != size.max(3)) {
        return Ok(asked);
    } else if let Some(asked) = asked.filter(|&asked| asked != size) {
        return refuse(format!("the board has N = {size}, not {asked}"));
    }
    head.remove(0);
    Ok(Some(size))
}
