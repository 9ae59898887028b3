//! Many boards in a few allocations.

use super::draft::Draft;
use super::entry::Entry;
use super::notation::Notation;
use crate::{Board, Square};
use std::ops::Range;

/// Boards in the order of their file.
pub(crate) struct Boards {
    notation: Notation,
    slots: Vec<Slot>,
    rows: Vec<u32>,
    /// The lines among them that were no board.
    pub skipped_lines: u64,
}

enum Slot {
    Full { line: u64, rows: Range<usize> },
    Other(Box<Entry>),
}

/// A view of one of the [`Boards`].
pub(crate) enum Item<'a> {
    /// The row of each column's queen, for a board that has just that and no more to check.
    Full {
        line: u64,
        rows: &'a [u32],
    },
    Other(&'a Entry),
}

impl Boards {
    pub(super) fn new(notation: Notation) -> Self {
        Self { notation, slots: Vec::new(), rows: Vec::new(), skipped_lines: 0 }
    }

    /// A board on each line from `first_line`. Their rows are all on the board.
    pub(super) fn of_rows(notation: Notation, first_line: u64, rows: Vec<u32>) -> Self {
        let size = notation.size;
        let slot = |(index, line)| Slot::Full { line, rows: index * size..(index + 1) * size };
        let slots = (0..rows.len() / size).zip(first_line..).map(slot).collect();
        Self { notation, slots, rows, skipped_lines: 0 }
    }

    /// Adds a draft, which is written in `notation` and is meant to have its size.
    pub(super) fn push(&mut self, draft: Draft, line: u64, notation: Notation) {
        let start = self.rows.len();
        let is_usual = notation == self.notation.with_size(notation.size);
        if is_usual && draft.append_rows(&notation, &mut self.rows) {
            self.slots.push(Slot::Full { line, rows: start..self.rows.len() });
        } else {
            self.rows.truncate(start);
            self.push_entry(draft.into_entry(line, notation));
        }
    }

    /// Adds an empty board that stands for damage to the file.
    pub(super) fn push_damage(&mut self, cause: &str, line: u64) {
        let draft = Draft { damage: Some(cause.into()), ..Draft::default() };
        self.push_entry(draft.into_entry(line, self.notation));
    }

    pub(super) fn push_entry(&mut self, entry: Entry) {
        self.slots.push(Slot::Other(Box::new(entry)));
    }

    pub(super) fn drop_first(&mut self, boards: usize) {
        self.slots.drain(..boards);
    }

    /// About how much memory it holds.
    pub(super) fn bytes(&self) -> usize {
        let bytes = |slot: &Slot| match slot {
            Slot::Full { rows, .. } => rows.len() * size_of::<u32>(),
            Slot::Other(entry) => size_of::<Entry>() + size_of_val(entry.board.queens()),
        };
        size_of::<Self>() + self.slots.iter().map(bytes).sum::<usize>()
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn item(&self, index: usize) -> Item<'_> {
        match &self.slots[index] {
            Slot::Full { line, rows } => Item::Full { line: *line, rows: &self.rows[rows.clone()] },
            Slot::Other(entry) => Item::Other(entry),
        }
    }

    pub fn entry(&self, index: usize) -> Entry {
        let (line, rows) = match self.item(index) {
            Item::Full { line, rows } => (line, rows),
            Item::Other(entry) => return entry.clone(),
        };
        let queens =
            rows.iter().enumerate().map(|(column, &row)| Square::new(column, row as usize));
        Entry {
            line,
            board: Board::new(rows.len(), queens).expect("the rows are on the board"),
            blocked: Vec::new(),
            damage: None,
            notation: self.notation.with_size(rows.len()),
            orbit: None,
        }
    }
}
