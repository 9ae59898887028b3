//! How a file writes its boards, and speaking of them in the same terms.

use super::list::{Field, List};
use crate::{Board, Square};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Param,
    /// With the symbol of its queens.
    Grid(char),
    Fen,
    Pairs,
    Squares,
    Numbers,
}

impl Kind {
    /// What most of the list's values are.
    pub fn of(list: &List) -> Option<Self> {
        let mut counts = [(0, Self::Pairs), (0, Self::Squares), (0, Self::Numbers)];
        for field in &list.fields {
            match field {
                Field::Pair(..) => counts[0].0 += 1,
                Field::Square(..) => counts[1].0 += 1,
                Field::Number(_) => counts[2].0 += 1,
                _ => {}
            }
        }
        counts.into_iter().max().filter(|&(count, _)| count > 0).map(|(_, kind)| kind)
    }
}

/// How a file writes its boards. It prints as a phrase, such as `lists by column, from 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    /// The number of columns, and of rows.
    pub size: usize,
    /// The number of the first row or column, if the boards are written in numbers.
    pub base: Option<u8>,
    /// Whether the numbers give the column of each row's queen, top row first.
    pub by_row: bool,
    pub(super) kind: Kind,
    pub(super) numbered_header: Option<u64>,
}

impl Notation {
    pub(super) fn drawn(kind: Kind, size: usize) -> Self {
        Self { size, base: None, by_row: false, kind, numbered_header: None }
    }

    /// A queen's place in a list, from 0, and the number that stands there.
    fn place_and_value(&self, queen: Square) -> (usize, usize) {
        let Square { column, row } = queen;
        let (place, value) =
            if self.by_row { (self.size - 1 - row, column) } else { (column, row) };
        (place, value + usize::from(self.base.unwrap_or(0)))
    }

    /// A queen, as a reader of the file would look for it.
    pub(crate) fn name(&self, queen: Square) -> String {
        let (place, value) = self.place_and_value(queen);
        match (self.kind, self.base) {
            (Kind::Numbers, _) => format!("the {value} in place {}", place + 1),
            (_, Some(base)) => format!("({},{value})", place + usize::from(base)),
            _ => queen.to_string(),
        }
    }

    /// A board on one line: in the file's numbers if it has them, else as squares.
    pub(crate) fn spell(&self, board: &Board) -> String {
        if self.kind != Kind::Numbers {
            let names: Vec<_> = board.queens().iter().map(|&queen| self.name(queen)).collect();
            return names.join(" ");
        }
        let mut values = vec![String::new(); self.size];
        for (place, value) in board.queens().iter().map(|&queen| self.place_and_value(queen)) {
            values[place] = value.to_string();
        }
        values.join(",")
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self.kind, self.by_row) {
            (Kind::Numbers, false) => write!(formatter, "lists by column"),
            (Kind::Numbers, true) => write!(formatter, "lists by row"),
            (Kind::Pairs, false) => write!(formatter, "(column,row) pairs"),
            (Kind::Pairs, true) => write!(formatter, "(row from the top,column) pairs"),
            (Kind::Squares, _) => write!(formatter, "squares"),
            (Kind::Fen, _) => write!(formatter, "FEN"),
            (Kind::Grid(queen), _) => write!(formatter, "grids with {queen:?} for a queen"),
            (Kind::Param, _) => write!(formatter, "a CSPLib puzzle"),
        }?;
        self.base.map_or(Ok(()), |base| write!(formatter, ", from {base}"))?;
        self.numbered_header.map_or(Ok(()), |line| write!(formatter, ", line {line} a header"))
    }
}
