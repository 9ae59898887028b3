//! A stretch of text that may be a board, before its size and base are known.

use super::Item;
use crate::Square;

#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    pub line: u64,
    pub setting: Setting,
    pub items: Vec<Item>,
    /// The spelling of the items, for notations that write a board as one word.
    pub text: String,
    /// Whether it is known to be a board, whatever it holds.
    pub certain: bool,
    /// Whether the file stops in it, without a line end.
    pub is_last: bool,
    /// Whether its last word is a lone letter or symbol, which is damage rather than a remark.
    pub has_scrap: bool,
    /// The size, where the text states or draws it.
    pub size: Option<usize>,
    /// The number in a first column that counts the boards.
    pub index: Option<usize>,
    pub orbit: Option<i32>,
    pub blocked: Vec<Square>,
    pub damage: Option<String>,
}

/// What leads up to a record. A damaged board shares it with the sound ones, unlike a log line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Setting {
    /// The bracket, quote or colon before it. All elements of an array have a comma.
    pub opener: Option<char>,
    /// The [`fingerprint`] of the last word before it on its line, or 0.
    pub label: u64,
}

pub(super) const IN_ARRAY: Option<char> = Some(',');

pub(super) fn fingerprint(word: &str) -> u64 {
    word.bytes().fold(0, |sum, byte| sum.wrapping_mul(131) ^ u64::from(byte | 32))
}

/// How much a record looks like a board. The numbers weigh it in a trial.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Doubtful,
    /// Drawn in full, or at least four values that are all on a board of that many columns.
    Full,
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

    pub fn values(&self) -> usize {
        self.within(usize::MAX)
    }

    /// How many of its values have room on a board of `size`.
    pub fn within(&self, size: usize) -> usize {
        self.items.iter().filter(|item| item.is_value() && item.extent() <= size).count()
    }

    /// How many of its numbers and pairs have `wanted` in them.
    pub fn count(&self, wanted: i32) -> usize {
        let has = |item: &&Item| match **item {
            Item::Pair(first, second) => first == wanted || second == wanted,
            other => other == Item::Number(wanted),
        };
        self.items.iter().filter(has).count()
    }

    pub fn is_mostly_values(&self) -> bool {
        self.values() > self.items.iter().filter(|&&item| item == Item::Word).count()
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

    pub fn rank(&self) -> Rank {
        let size = self.own_size();
        if self.damage.is_some() {
            Rank::Doubtful
        } else if size >= 4 && self.core().len() == size && self.within(size) == size {
            rank(self.core())
        } else if self.size.is_some() && !matches!(self.items[..], [Item::Number(_), ..]) {
            Rank::Full
        } else {
            Rank::Doubtful
        }
    }
}

/// The rank of items that are all on the board, from 0 or from 1.
fn rank(items: &[Item]) -> Rank {
    let size = items.len();
    // Columns, rows and both diagonals, each with room for either base.
    let mut taken = vec![[false; 4]; 2 * size + 1];
    let mut rank = Rank::Solution;
    for (place, item) in items.iter().enumerate() {
        let [column, row] = match *item {
            Item::Number(row @ 0..) => [place, row as usize],
            Item::Pair(a @ 0.., b @ 0..) | Item::Square(a, b) => [a as usize, b as usize],
            _ => return Rank::Full,
        };
        for (kind, line) in [column, row, column + row, column + size - row].into_iter().enumerate()
        {
            if std::mem::replace(&mut taken[line][kind], true) {
                rank = rank.min(if kind < 2 { Rank::Full } else { Rank::Whole });
            }
        }
    }
    if taken[0][1] && taken[size][1] { Rank::Full } else { rank }
}
