//! A stretch of text that may be a board, before its size and base are known.

use super::token::Item;
use crate::Square;

#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    pub line: u64,
    pub setting: Setting,
    pub items: Vec<Item>,
    /// Whether commas or the like part each item from the next, so that words hold a place.
    pub delimited: bool,
    /// Whether its frame shows it to be a board, whatever it holds.
    pub certain: bool,
    /// The items that stood around the queens, and have been taken off.
    pub spare: Vec<Item>,
    /// The size, where the text states or draws it.
    pub size: Option<usize>,
    pub index: Option<Item>,
    pub orbit: Option<Item>,
    pub blocked: Vec<Square>,
    /// Why its frame cannot be sure of any board of the file.
    pub doubt: Option<&'static str>,
    pub damage: Option<String>,
}

/// What leads up to a record. A damaged board shares it with the sound ones, unlike a log line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Setting {
    /// The bracket, quote or colon before it, if there is one.
    pub opener: Option<char>,
    pub label: Label,
    pub in_array: bool,
    /// Whether its values had nothing between them.
    pub packed: bool,
}

/// The fingerprint of a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Label(u64);

impl Label {
    pub const NONE: Self = Self(0);

    pub fn of(word: &str) -> Self {
        Self(word.bytes().fold(0, |sum, byte| sum.wrapping_mul(131) ^ u64::from(byte | 32)))
    }
}

/// How much a record looks like a board. The numbers weigh it in a trial.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Doubtful = 0,
    /// At least four values, and each is on a board of that many columns.
    Full = 1,
    /// A queen in each row and each column.
    Whole = 3,
    Solution = 4,
}

impl Record {
    /// A board that is drawn square by square.
    pub fn drawn(line: u64, size: usize) -> Self {
        Self { line, size: Some(size), certain: true, ..Self::default() }
    }

    /// Notes what is wrong, unless something already is.
    pub fn spoil(&mut self, why: impl Into<String>) {
        self.damage.get_or_insert_with(|| why.into());
    }

    pub fn is_labelled(&self) -> bool {
        self.setting.label != Label::NONE
    }

    pub fn is_bracketed(&self) -> bool {
        matches!(self.setting.opener, Some('[' | '(' | '{'))
    }

    /// Whether it is written as data, and not as prose would be.
    pub fn is_set_out(&self) -> bool {
        self.delimited || self.is_bracketed()
    }

    /// How many of its values have room on a board of `size`.
    pub fn within(&self, size: usize) -> usize {
        self.items.iter().filter(|item| item.is_value() && item.extent() <= size).count()
    }

    pub fn values(&self) -> usize {
        self.within(usize::MAX)
    }

    /// The items without the blank cells at either end.
    pub fn core(&self) -> &[Item] {
        let start = self.items.iter().take_while(|&&item| item == Item::Blank).count();
        let blanks = self.items[start..].iter().rev().take_while(|&&item| item == Item::Blank);
        &self.items[start..self.items.len() - blanks.count()]
    }

    /// The size that it has by itself. Blank ends are padding if the board is full without them.
    pub fn own_size(&self) -> usize {
        let core = self.core().len();
        let fits = |item: &Item| item.is_value() && item.extent() <= core;
        let is_full = core >= 4 && self.core()[1..].iter().all(fits);
        self.size.unwrap_or(if is_full { core } else { self.items.len() })
    }

    /// Whether it could be the row of a matrix, or the coordinates above one.
    pub fn is_scenery(&self) -> bool {
        let counts_up =
            |it: &[Item]| it[0].number().is_some_and(|a| it[1].number() == a.checked_add(1));
        let core = self.core();
        let others = core.iter().filter(|item| !matches!(item, Item::Number(0 | 1)));
        others.count() <= usize::from(core.len() >= 4) || core.windows(2).all(counts_up)
    }

    pub fn rank(&self) -> Rank {
        let size = self.own_size();
        let is_full = size >= 4 && self.core().len() == size && self.within(size) == size;
        if !is_full || self.damage.is_some() || self.is_scenery() {
            return Rank::Doubtful;
        }
        rank(self.core()).max(Rank::Full)
    }
}

/// Whether the records have an index column, and it mostly rises.
pub(super) fn counts_boards(records: &[&Record]) -> bool {
    let indices: Vec<_> = records.iter().filter_map(|record| record.index?.number()).collect();
    let rises = indices.windows(2).filter(|pair| pair[0] < pair[1]).count();
    rises > 0 && rises * 4 >= (indices.len() - 1) * 3
}

/// Whether the items are a whole board, from 0 or from 1, or even a solution.
pub(super) fn rank(items: &[Item]) -> Rank {
    let size = items.len() as i64;
    let square = |(item, place): (&Item, i64)| match *item {
        Item::Number(row) => Some([place, row.into()]),
        Item::Pair(column, row) | Item::Square(column, row) => Some([column.into(), row.into()]),
        _ => None,
    };
    let squares: Vec<[i64; 2]> = items.iter().zip(0..).filter_map(square).collect();
    let lines = |across: i64, up: i64| {
        let mut lines: Vec<_> = squares.iter().map(|it| across * it[0] + up * it[1]).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    };
    let is_filled =
        |lines: Vec<i64>| lines.iter().copied().eq(0..size) || lines.into_iter().eq(1..=size);
    if !is_filled(lines(1, 0)) || !is_filled(lines(0, 1)) {
        Rank::Doubtful
    } else if lines(1, 1).len().min(lines(1, -1).len()) < items.len() {
        Rank::Whole
    } else {
        Rank::Solution
    }
}
