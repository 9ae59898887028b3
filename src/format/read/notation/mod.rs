//! Notations say what the items of a record mean. Each turns a record into queens, or into damage.

mod fen;
mod flat;
pub(super) mod grid;
mod listed;
pub(super) mod param;
pub(super) mod table;

use super::frame::{blocks, lists::beside, lists::lists, lists::pairs, lists::words};
use super::{Item, Reading, Record, Records, record::uncommented};
use Kind::{Named, Numbers, Pairs, Squares};
use listed::{index, orbit, remarks};
use std::{convert::identity, fmt};

type Frame = fn(Records) -> Records;

/// One way to turn lines into boards.
pub(super) struct Syntax {
    pub kind: Kind,
    /// Whether prose can have it by chance, so that it takes a full board to prove it.
    pub is_guess: bool,
    pub parse: Box<dyn Fn(Records) -> Records>,
}

impl Syntax {
    fn new(kind: Kind, is_guess: bool, parse: impl Fn(Records) -> Records + 'static) -> Self {
        Self { kind, is_guess, parse: Box::new(parse) }
    }
}

/// Each notation, with its frame and what it then does to a record. Of equals, the earlier wins.
pub(super) fn all(reading: Reading) -> Vec<Syntax> {
    // Otherwise each digit of a list would be a word that spells a board of one square.
    let words: Frame = if reading.size == Some(1) { lists } else { words };
    let plain = |kind, frame: Frame, read: fn(Record) -> Record| {
        Syntax::new(kind, false, move |it| Box::new(frame(Box::new(uncommented(it))).map(read)))
    };
    let guess = |kind, frame, read| Syntax { is_guess: true, ..plain(kind, frame, read) };
    vec![
        plain(Numbers, lists, identity),
        plain(Squares, lists, identity),
        plain(Pairs, pairs, identity),
        plain(Named("FEN"), words, fen::board),
        plain(Numbers, words, flat::chain),
        guess(Numbers, lists, remarks),
        guess(Squares, lists, remarks),
        guess(Pairs, pairs, remarks),
        guess(Numbers, lists, index),
        guess(Numbers, lists, orbit),
        guess(Numbers, lists, |record| index(orbit(record))),
        guess(Numbers, lists, |record| index(remarks(record))),
        guess(Named("flat matrices"), lists, flat::matrix),
        guess(Named("flat matrices"), words, |word| flat::matrix(flat::digits(word))),
        guess(Pairs, flat::pairs, identity),
        guess(Numbers, words, flat::digits),
        guess(Squares, words, flat::squares),
        guess(Numbers, beside, identity),
        guess(Squares, beside, identity),
        Syntax { is_guess: !reading.puzzle, ..plain(Pairs, blocks::pairs, identity) },
        guess(Numbers, blocks::counted, identity),
        guess(Numbers, blocks::values, identity),
        guess(Squares, blocks::values, identity),
        guess(Named("SAT models"), blocks::values, flat::model),
    ]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Numbers,
    Pairs,
    Squares,
    /// With the symbol of its queens.
    Grid(char),
    Named(&'static str),
}

impl Kind {
    /// Whether `item` can be a queen in this notation.
    pub(super) fn takes(self, item: Item) -> bool {
        match self {
            Numbers => matches!(item, Item::Number(_) | Item::Null),
            Pairs => matches!(item, Item::Pair(..)),
            _ => matches!(item, Item::Square(..)),
        }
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
    pub(crate) kind: Kind,
    /// The line of the header, and whether that is only numbers.
    pub(super) header: Option<(u64, bool)>,
    /// Whether the file itself says which way its lists go.
    pub(crate) is_oriented: bool,
}

impl fmt::Display for Notation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.kind {
            Numbers => write!(formatter, "lists by {}", if self.by_row { "row" } else { "column" }),
            Pairs if self.by_row => write!(formatter, "(row from the top,column) pairs"),
            Pairs => write!(formatter, "(column,row) pairs"),
            Squares => write!(formatter, "squares"),
            Kind::Grid(queen) => write!(formatter, "grids with {queen:?} for a queen"),
            Named(name) => write!(formatter, "{name}"),
        }?;
        self.base.map_or(Ok(()), |base| write!(formatter, ", from {base}"))?;
        let Some((line, true)) = self.header else { return Ok(()) };
        write!(formatter, ", line {line} a header")
    }
}
