//! A stretch of text that may be a board, before its size and base are known.

use super::{Item, Line};
use itertools::Itertools;

/// No board takes more items, so a frame ends a record here.
pub const MAX_ITEMS: usize = 2_000_002;

#[derive(Clone, Default)]
pub struct Record {
    pub line: u64,
    pub last_line: u64,
    /// Whether the file stops on that line, without a line end.
    pub is_last: bool,
    pub setting: Setting,
    pub items: Vec<Item>,
    /// The first delimiter between the items.
    pub delimiter: Option<char>,
    /// Its spelling, if it is one word.
    pub word: String,
    /// The first number on its line.
    pub ordinal: Option<i32>,
    /// The size that the text states or draws. Such a record is a board, whatever it holds.
    pub size: Option<usize>,
    /// Whether a first value was taken off, as an index.
    pub is_indexed: bool,
    pub orbit: Option<i32>,
    pub blocked: Vec<crate::Square>,
    pub damage: Option<String>,
    /// Whether its damage leaves the rest of the file unreadable.
    pub is_fatal: bool,
}

/// What leads up to a record. A damaged board shares it with the sound ones, unlike a log line.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Setting {
    /// The bracket, quote or colon before it.
    pub opener: Option<char>,
    /// How deep it lies in brackets, if it is an element of an array, and otherwise 0.
    pub depth: usize,
    /// The last word before it on its line.
    pub label: Option<Item>,
}

impl Record {
    pub fn on(line: &Line) -> Self {
        Self { line: line.number, last_line: line.number, is_last: line.is_last, ..Self::default() }
    }

    /// Notes what is wrong, unless something already is.
    pub fn spoil(&mut self, why: impl Into<String>) {
        self.damage.get_or_insert_with(|| why.into());
    }

    pub fn values(&self) -> usize {
        self.within(usize::MAX)
    }

    /// How many of its values have room on a board of `size`.
    pub fn within(&self, size: usize) -> usize {
        self.items.iter().filter(|item| item.is_value() && item.extent() <= size).count()
    }

    pub fn is_mostly_values(&self) -> bool {
        self.values() * 2 > self.items.iter().filter(|&&item| item != Item::Blank).count()
    }

    /// How many of its numbers and pairs have `wanted` in them.
    pub fn count(&self, wanted: i32) -> usize {
        let has_pair = |item| matches!(item, Item::Pair(a, b) if a == wanted || b == wanted);
        self.items.iter().filter(|&&item| item == Item::Number(wanted) || has_pair(item)).count()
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
        let is_full = core >= 4 && self.within(core) == core;
        self.size.unwrap_or(if is_full { core } else { self.items.len() })
    }

    /// The number of different columns or of different rows among its values, whichever is less.
    pub fn spread(&self) -> usize {
        let queens = self.items.iter().zip(0..).filter_map(|(&item, place)| match item {
            Item::Number(row @ 0..) => Some([place, row]),
            Item::Pair(column, row) | Item::Square(column, row) => Some([column, row]),
            _ => None,
        });
        let different = |axis| queens.clone().map(|it| it[axis]).sorted_unstable().dedup().count();
        usize::min(different(0), different(1))
    }

    /// Whether it has a queen in each row and each column, of at least four.
    pub fn is_whole(&self) -> bool {
        let size = self.own_size();
        let is_full = size >= 4 && self.core().len() == size && self.within(size) == size;
        let has_one_base = self.count(0) == 0 || self.count(size as i32) == 0;
        is_full && has_one_base && self.damage.is_none() && self.spread() == size
    }
}
