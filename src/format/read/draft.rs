//! A board as it is written, before its size and base are known.

use super::entry::Entry;
use super::lexer::{FOREIGN, OPEN};
use super::notation::{Kind, Notation};
use crate::board::peace;
use crate::format::counted;
use crate::{Board, Square};
use std::ops::Range;

/// The two numbers of a queen, as they are written. Those of a pair and the value in a list count
/// from the file's base, and all others from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Queen {
    pub place: i32,
    pub value: i32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    /// Its bytes on the page.
    pub span: Range<usize>,
    /// For a grid, the bytes of each row. Another board may stand beside it, between those.
    pub rows: Vec<Range<usize>>,
    /// The size that it has by itself: its number of values, or the width of its drawing.
    pub size: usize,
    pub queens: Vec<Queen>,
    pub blocked: Vec<Square>,
    pub damage: Option<String>,
    pub orbit: Option<u32>,
}

impl Queen {
    pub fn at(column: usize, row: usize) -> Self {
        Self { place: column as i32, value: row as i32 }
    }
}

impl Draft {
    pub fn of_queens(span: Range<usize>, queens: Vec<Queen>) -> Self {
        Self { span, size: queens.len(), queens, ..Self::default() }
    }

    pub fn of_list(span: Range<usize>, values: impl Iterator<Item = i32>) -> Self {
        let queens = values.enumerate().map(|(place, value)| Queen { place: place as i32, value });
        Self::of_queens(span, queens.collect())
    }

    /// Records damage, unless an earlier cause is known.
    pub fn spoil(&mut self, cause: impl Into<String>) {
        self.damage.get_or_insert_with(|| cause.into());
    }

    /// Records damage unless a queen attacks each square that is drawn as attacked.
    pub fn check_shading(&mut self, shaded: &[Square]) {
        let queens = self.queens.iter().take(self.size);
        let queens = queens.map(|queen| Square::new(queen.place as usize, queen.value as usize));
        if !shaded.iter().all(|&square| queens.clone().any(|queen| queen.attacks(square))) {
            self.spoil("no queen attacks a square with '*'; write a blocked square as x");
        }
    }

    /// Its least place and least value, if it is a solution when counted from those.
    pub fn origin_of_solution(&self) -> Option<Queen> {
        let place = self.queens.iter().map(|queen| queen.place).min()?;
        let value = self.queens.iter().map(|queen| queen.value).min()?;
        let origin = Queen { place, value };
        let is_base = |least| (0..=1).contains(&least);
        (is_base(place) && is_base(value) && self.is_solution_from(origin)).then_some(origin)
    }

    pub fn is_solution(&self, notation: &Notation) -> bool {
        self.is_solution_from(origin(notation))
    }

    fn is_solution_from(&self, origin: Queen) -> bool {
        let square = |queen: &Queen| {
            Square::new(index(queen.place, origin.place), index(queen.value, origin.value))
        };
        let is_on_board = |square: Square| square.column.max(square.row) < self.size;
        self.damage.is_none()
            && self.queens.iter().map(square).all(is_on_board)
            && peace::is_solution(self.size, self.queens.iter().map(square))
    }

    /// How many of its queens have room on a board of `size`, in either base or as an unset −1.
    pub fn queens_within(&self, size: usize) -> usize {
        let fits = |number: i32| number == OPEN || (-1..=size as i32).contains(&number);
        self.queens.iter().filter(|queen| fits(queen.place) && fits(queen.value)).count()
    }

    /// Appends the row of each column's queen, and says whether that is all there is to the draft.
    pub fn append_rows(&self, notation: &Notation, rows: &mut Vec<u32>) -> bool {
        const VACANT: u32 = u32::MAX;
        let has_more = self.damage.is_some() || self.orbit.is_some() || !self.blocked.is_empty();
        if has_more || self.size != notation.size || self.queens.len() != notation.size {
            return false;
        }
        let start = rows.len();
        rows.resize(start + notation.size, VACANT);
        let rows = &mut rows[start..];
        for &queen in &self.queens {
            match square(queen, notation) {
                Some(Square { column, row }) if rows[column] == VACANT => rows[column] = row as u32,
                _ => return false,
            }
        }
        true
    }

    /// The board at the size of `notation`, with what keeps it from being all that was written.
    pub fn into_entry(mut self, line: u64, notation: Notation) -> Entry {
        let mut damage = self.damage.take().or_else(|| self.misfit(&notation));
        let mut squares = Vec::with_capacity(self.queens.len().min(notation.size));
        for (place, &queen) in self.queens.iter().enumerate() {
            match square(queen, &notation) {
                Some(square) => squares.push(square),
                None if queen.value == OPEN || damage.is_some() => {}
                None => damage = Some(objection(queen, place, &notation)),
            }
        }
        let named = squares.len();
        let board = Board::new(notation.size, squares).expect("the squares are on the board");
        if board.queens().len() < named {
            damage.get_or_insert_with(|| "a square is named twice".into());
        }
        self.blocked.retain(|square| square.column.max(square.row) < notation.size);
        self.blocked.sort_unstable();
        Entry { line, board, blocked: self.blocked, damage, notation, orbit: self.orbit }
    }

    /// Why its own size is damage. A short row of pairs or squares is a partial board.
    fn misfit(&self, notation: &Notation) -> Option<String> {
        let size = notation.size;
        match notation.kind {
            _ if self.size == size => None,
            Kind::Pairs | Kind::Squares if self.size < size => None,
            Kind::Numbers | Kind::Pairs | Kind::Squares => {
                Some(format!("the line has {} instead of {size}", counted(self.size, "value")))
            }
            Kind::Fen => {
                Some(format!("there are {} instead of {size}", counted(self.size, "rank")))
            }
            _ => Some(format!("the board has N = {}, not {size}", self.size)),
        }
    }
}

/// The base that most of `drafts` point to, since a full board has either a 0 or an N.
pub(super) fn vote_on_base<'a>(drafts: impl Iterator<Item = &'a Draft>, kind: Kind) -> Option<u8> {
    let (mut zeros, mut tops) = (0, 0);
    for draft in drafts {
        let has = |wanted: i32| {
            let has_place = |queen: &Queen| kind == Kind::Pairs && queen.place == wanted;
            draft.queens.iter().any(|queen| queen.value == wanted || has_place(queen))
        };
        zeros += usize::from(has(0) || has(-1));
        tops += usize::from(has(draft.size as i32));
    }
    (zeros != tops).then_some(u8::from(tops > zeros))
}

fn origin(notation: &Notation) -> Queen {
    Queen { place: notation.first_place.into(), value: notation.base.unwrap_or(0).into() }
}

/// A number counted from 0. One below the base becomes too large for any board.
fn index(number: i32, base: i32) -> usize {
    number.wrapping_sub(base) as u32 as usize
}

fn square(queen: Queen, notation: &Notation) -> Option<Square> {
    let origin = origin(notation);
    let place = index(queen.place, origin.place);
    let value = index(queen.value, origin.value);
    if place.max(value) >= notation.size {
        return None;
    }
    Some(match notation.by_row {
        true => Square::new(value, notation.size - 1 - place),
        false => Square::new(place, value),
    })
}

/// What is wrong with a queen that has no square.
fn objection(queen: Queen, place: usize, notation: &Notation) -> String {
    let Queen { place: first, value } = queen;
    let name = match notation.kind {
        Kind::Numbers | Kind::Pairs if value == FOREIGN || first == OPEN => {
            return format!("value {} is not a whole number", place + 1);
        }
        Kind::Numbers => format!("the {value} in place {}", place + 1),
        Kind::Pairs => format!("({first},{value})"),
        _ if value < 0 => return format!("value {} is not a square", place + 1),
        _ => Square::new(first as usize, value as usize).to_string(),
    };
    let base = usize::from(notation.base.unwrap_or(1));
    format!("{name} is off the board, which runs from {base} to {}", notation.size - 1 + base)
}
