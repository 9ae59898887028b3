//! How a file writes its boards.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Numbers,
    Pairs,
    Squares,
    Fen,
    /// With the symbol of its queens.
    Grid(char),
    FlatMatrix,
    Model,
    Param,
}

impl Kind {
    /// Whether a base and a direction apply.
    pub(super) fn is_numbered(self) -> bool {
        matches!(self, Self::Numbers | Self::Pairs)
    }

    /// Whether the text names each queen, and so has as many values as a solution has queens.
    pub(super) fn is_listed(self) -> bool {
        matches!(self, Self::Numbers | Self::Pairs | Self::Squares)
    }

    pub(super) fn is_grid(self) -> bool {
        matches!(self, Self::Grid(_))
    }
}

/// A choice of the reader that a user might not expect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Remark {
    /// This line has only numbers, and is a header.
    Header(u64),
    UnusedSlot,
}

/// How a file writes its boards. It prints as a phrase, such as `lists by column, from 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    /// The number of columns, and of rows.
    pub size: usize,
    /// The number of the first row or column, if the boards are written in numbers.
    pub base: Option<u8>,
    /// Whether nothing showed the base. No board at the head of the file is then a solution.
    pub is_base_assumed: bool,
    /// Whether the numbers give the column of each row's queen, top row first.
    pub by_row: bool,
    pub(crate) kind: Kind,
    /// Whether the file itself says which way its lists go.
    pub(crate) is_oriented: bool,
    /// The number of the first place in a pair, which may differ from the base of its value.
    pub(crate) first_place: u8,
    pub(super) remark: Option<Remark>,
}

impl Notation {
    /// A notation without numbers.
    pub(super) fn new(kind: Kind, size: usize) -> Self {
        Self {
            size,
            base: None,
            is_base_assumed: false,
            by_row: false,
            kind,
            is_oriented: false,
            first_place: 0,
            remark: None,
        }
    }

    /// Sets the base and the direction, if the notation has numbers for them to apply to.
    pub(super) fn numbered(self, base: u8, by_row: bool) -> Self {
        if !self.kind.is_numbered() {
            return self;
        }
        let first_place = if self.kind == Kind::Pairs { base } else { 0 };
        Self { base: Some(base), by_row, first_place, ..self }
    }

    pub(crate) fn with_size(self, size: usize) -> Self {
        Self { size, ..self }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.kind {
            Kind::Numbers if self.by_row => write!(formatter, "lists by row"),
            Kind::Numbers => write!(formatter, "lists by column"),
            Kind::Pairs if self.by_row => write!(formatter, "(row from the top,column) pairs"),
            Kind::Pairs => write!(formatter, "(column,row) pairs"),
            Kind::Squares => write!(formatter, "squares"),
            Kind::Fen => write!(formatter, "FEN"),
            Kind::Grid(queen) => write!(formatter, "grids with {queen:?} for a queen"),
            Kind::FlatMatrix => write!(formatter, "flat matrices"),
            Kind::Model => write!(formatter, "SAT models"),
            Kind::Param => write!(formatter, "a CSPLib puzzle"),
        }?;
        if let Some(base) = self.base {
            write!(formatter, ", from {base}")?;
        }
        match self.remark {
            Some(Remark::Header(line)) => write!(formatter, ", line {line} a header"),
            Some(Remark::UnusedSlot) => write!(formatter, ", after an unused slot"),
            None => Ok(()),
        }
    }
}
