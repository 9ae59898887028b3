//! Notations say what the items of a record mean. Each turns a record into queens, or into damage.

mod fen;
mod flat;
mod listed;
mod spelt;

use super::frame::{Frame, blocks::Joint, lists::Unit};
use super::{Item, Record};
use Kind::{Named, Numbers, Pairs, Squares};
use listed::{index, orbit, plain, remarks};
use std::{convert::identity, fmt};

/// A kind of board, and how a record becomes one.
pub type Syntax = (Kind, fn(Record) -> Record);

/// The notations that any board proves, each under its frame. Of equal readings, the earlier wins.
pub const PLAIN: [(Frame, &[Syntax]); 3] = [
    (Frame::Lists(Unit::Cells), LISTED),
    (Frame::Lists(Unit::Pairs), &[(Pairs, plain)]),
    (Frame::Lists(Unit::Word), &[(Named("FEN"), fen::board), (Numbers, spelt::chain)]),
];

/// Those that prose can have by chance, so that it takes a full board to prove them.
pub const GUESSES: [(Frame, &[Syntax]); 7] = [
    (Frame::Lists(Unit::Cells), WITH_EXTRAS),
    (Frame::Lists(Unit::Pairs), &[(Pairs, remarks), (Pairs, flat::pairs)]),
    (Frame::Lists(Unit::Word), SPELT),
    (Frame::Beside, LISTED),
    (Frame::Blocks(Joint::Pairs), &[(Pairs, identity)]),
    (Frame::Blocks(Joint::Counted), &[(Numbers, identity)]),
    (Frame::Blocks(Joint::Values), &[LISTED[0], LISTED[1], (Named("SAT models"), flat::model)]),
];

const LISTED: &[Syntax] = &[(Numbers, plain), (Squares, plain)];
const WITH_EXTRAS: &[Syntax] = &[
    (Numbers, remarks),
    (Squares, remarks),
    (Numbers, index),
    (Numbers, orbit),
    (Numbers, |record| index(orbit(record))),
    (Numbers, |record| index(remarks(record))),
    (Named("flat matrices"), flat::matrix),
];
const SPELT: &[Syntax] = &[
    (Numbers, spelt::digits),
    (Squares, spelt::squares),
    (Named("flat matrices"), |record| flat::matrix(spelt::digits(record))),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Numbers,
    Pairs,
    Squares,
    /// With the symbol of its queens.
    Grid(char),
    /// Any other notation that has no numbers for queens, by its name.
    Named(&'static str),
}

impl Kind {
    /// Whether `item` can be a queen in this notation.
    pub(super) fn takes(self, item: Item) -> bool {
        match item {
            Item::Number(_) | Item::Null => self == Self::Numbers,
            Item::Pair(..) => self == Self::Pairs,
            Item::Square(..) => !matches!(self, Self::Numbers | Self::Pairs),
            _ => false,
        }
    }
}

/// How a file writes its boards. It prints as a phrase, such as `lists by column, from 1`.
///
/// ```
/// let reader = queens::format::Reader::new("[1, 3, 0, 2]".as_bytes(), Default::default())?;
/// assert_eq!((reader.notation().size, reader.notation().base), (4, Some(0)));
/// # Ok::<(), queens::Error>(())
/// ```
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
    /// Whether the file itself says which way its lists go.
    pub(crate) is_oriented: bool,
}

impl Notation {
    pub(super) fn new(size: usize, kind: Kind) -> Self {
        Self { size, base: None, by_row: false, kind, numbered_header: None, is_oriented: false }
    }

    /// Whether a board is a list with a number for each column or row.
    pub(crate) fn is_positional(&self) -> bool {
        self.kind == Kind::Numbers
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
            (Kind::Grid(queen), _) => write!(formatter, "grids with {queen:?} for a queen"),
            (Kind::Named(name), _) => write!(formatter, "{name}"),
        }?;
        self.base.map_or(Ok(()), |base| write!(formatter, ", from {base}"))?;
        self.numbered_header.map_or(Ok(()), |line| write!(formatter, ", line {line} a header"))
    }
}
