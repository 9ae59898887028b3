//! A puzzle that is drawn as a grid.

use super::{Marks, Sketch, second_board};
use crate::format::Format;
use crate::format::read::draft::{Draft, Queen};
use crate::format::read::notation::{Kind, Notation};
use crate::format::read::reading::Reading;
use crate::format::read::source::Window;
use crate::format::read::text::{LoneGrid, is_sure_queen};
use crate::{Error, Result, Square};

/// Nothing if the text is no grid at all.
pub(super) fn sketch(window: Window, reading: Reading) -> Result<Option<Sketch>> {
    let Some(grid) = LoneGrid::find(window, reading.size) else { return Ok(one_square(window)) };
    let LoneGrid { mut draft, line, queen, is_chequered, extra_row, .. } = grid;
    Format::Grid.check_size(draft.size)?;
    if let Some(line) = extra_row {
        return Err(second_board(line));
    }
    let mut marks = None;
    if !is_sure_queen(queen) {
        if is_chequered && draft.damage.is_some() {
            return Err(Error::UnknownQueen);
        }
        marks = read_marks(&mut draft, queen, reading);
    }
    let notation = Notation::new(Kind::Grid(queen), draft.size);
    Ok(Some(Sketch { entry: draft.into_entry(line, notation), marks }))
}

/// The grid that this library writes for N = 1. One cell makes no row, so only its labels show it.
fn one_square(window: Window) -> Option<Sketch> {
    let fields: Vec<_> = window.text.split_whitespace().take(4).collect();
    let (["1", cell] | ["1", cell, "a"]) = fields[..] else { return None };
    let mut draft = Draft { size: 1, ..Draft::default() };
    match cell {
        "Q" => draft.queens.push(Queen::at(0, 0)),
        "x" => draft.blocked.push(Square::new(0, 0)),
        "." => {}
        _ => return None,
    }
    let entry = draft.into_entry(window.first_line, Notation::new(Kind::Grid('Q'), 1));
    Some(Sketch { entry, marks: None })
}

/// Turns the queens of `draft` into blocked squares if they are drawn as `x`, or attack each other.
/// The result is for a note to the user, and is nothing unless both readings were possible.
fn read_marks(draft: &mut Draft, symbol: char, reading: Reading) -> Option<Marks> {
    let square = |mark: &Queen| Square::new(mark.place as usize, mark.value as usize);
    let marks: Vec<_> = draft.queens.iter().map(square).collect();
    let are_at_peace = marks.len() <= draft.size
        && marks.iter().all(|mark| !marks.iter().any(|other| mark.attacks(*other)));
    let is_an_x = matches!(symbol, 'x' | 'X');
    let are_queens = reading.marks_are_queens.unwrap_or(are_at_peace && !is_an_x);
    if !are_queens {
        draft.queens.clear();
        draft.blocked.extend(marks);
    }
    (are_at_peace && reading.marks_are_queens.is_none()).then_some(Marks { symbol, are_queens })
}
