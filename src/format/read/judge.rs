//! Which records are meant for boards, and what is wrong with them.

use super::{Entry, Item, Record, layout::Layout, refuse};
use crate::{Board, Result, Square, format::counted};

impl Layout {
    /// Whether `record` is meant for a board, however damaged, after so many `boards`.
    pub fn claims(&self, record: &Record, boards: usize) -> bool {
        if record.size.is_some() {
            return true;
        }
        match self.settings.contains(&record.setting) {
            true if record.setting.depth > 0 => true,
            _ if self.is_count(record, boards) => false,
            true => self.has_data(record),
            false => self.is_mostly_board(record),
        }
    }

    /// Whether a record is a lone number that gives the size or counts the boards.
    fn is_count(&self, record: &Record, boards: usize) -> bool {
        let size = self.notation.size;
        let number = match record.core() {
            _ if size == 1 || record.damage.is_some() => return false,
            [item @ Item::Number(_)] => item.extent(),
            _ => record.word.parse().unwrap_or(usize::MAX),
        };
        match record.setting.opener {
            // Only N = 4 and 6 have a total that a cut could leave as well, and it is N − 2.
            _ if record.is_last => number == boards && (number + 2 == size || number > size),
            None => [boards, boards + 1, size].contains(&number) || (boards == 0 && number < size),
            Some(':') => false,
            Some(_) => number == boards || number == boards + 1,
        }
    }

    /// What it takes for a record that is set out like the boards.
    fn has_data(&self, record: &Record) -> bool {
        let size = self.notation.size;
        let values = record.values();
        let fitting = record.within(size);
        let is_enclosed = matches!(record.setting.opener, Some('[' | '(' | '{'));
        let is_pure = values == record.core().len() && !record.items.contains(&Item::Foreign);
        if self.is_puzzle || (is_pure && (is_enclosed || values > 1)) {
            return values > 0;
        } else if record.is_mostly_values() {
            return values >= size || fitting * 2 >= values;
        }
        // Words may have taken the place of half a board, or stand beside nearly all of it.
        fitting + 1 >= size.max(2) || (fitting * 2 >= size && record.core().len() <= size + 1)
    }

    /// What it takes for any other.
    fn is_mostly_board(&self, record: &Record) -> bool {
        let fitting = record.within(self.notation.size);
        if record.setting.label.is_none() && fitting == record.core().len() {
            let is_named = matches!(record.core(), [Item::Pair(..) | Item::Square(..)])
                && !self.notation.is_positional();
            return fitting > 1 || is_named || (fitting == 1 && record.is_last);
        }
        // `| N | 4 | 5 | 6 |` heads a table, and a word of digits may be any number.
        let numbers = record.items.iter().filter(|it| it.is_value()).map(|it| it.extent());
        let is_heading = self.notation.is_positional() && numbers.is_sorted();
        let is_number = record.word.parse::<u128>().is_ok() && !record.is_whole();
        let is_most = fitting * 2 > self.notation.size.max(4) && fitting + 1 >= record.values();
        is_most && record.is_mostly_values() && !is_heading && !is_number
    }

    pub fn entry(&self, mut record: Record) -> Result<Entry> {
        if record.is_fatal {
            return refuse(record.damage.unwrap_or_default());
        }
        let stands_alone = self.several_sizes && (record.is_whole() || record.size > Some(3));
        let size = if stands_alone { record.own_size() } else { self.notation.size };
        if let Some(own) = record.size.filter(|&own| own != size) {
            record.spoil(format!("the board has N = {own}, not {size}"));
        }
        let Record { line, mut blocked, mut damage, orbit, .. } = record;
        let least = if self.notation.is_positional() { size } else { 0 };
        let items = without_padding(&record.items, least);
        // A drawn board may have any number of queens.
        if items.len() < least || (items.len() > size && (least > 0 || record.size.is_none())) {
            let values = counted(items.len(), "value");
            damage = Some(format!("the line has {values} instead of {size}"));
        }
        let mut queens = Vec::with_capacity(items.len().min(size));
        for (place, &item) in items.iter().enumerate() {
            match self.square(item, place, size) {
                Some(queen) => queens.push(queen),
                None => damage = damage.or_else(|| self.objection(item, place, size)),
            }
        }
        let named = queens.len();
        let board = Board::new(size, queens)?;
        if board.queens().len() < named {
            damage.get_or_insert("a square is named twice".into());
        }
        blocked.retain(|it| it.column.max(it.row) < size);
        blocked.sort_unstable();
        Ok(Entry { line, board, blocked, damage, orbit })
    }

    fn square(&self, item: Item, place: usize, size: usize) -> Option<Square> {
        let base = i64::from(self.notation.base.unwrap_or(0));
        let index = |number| usize::try_from(i64::from(number) - base).ok().filter(|&it| it < size);
        let [place, value] = match item {
            _ if !self.notation.kind.takes(item) => return None,
            Item::Number(number) if place < size => [place, index(number)?],
            Item::Pair(a, b) | Item::Square(a, b) => [index(a)?, index(b)?],
            _ => return None,
        };
        let turned = Square::new(value, size - 1 - place);
        Some(if self.notation.by_row { turned } else { Square::new(place, value) })
    }

    /// What is wrong with an item that is no queen, unless it stands for a missing one.
    fn objection(&self, item: Item, place: usize, size: usize) -> Option<String> {
        let wanted = if self.notation.is_positional() { "whole number" } else { "square" };
        let value = match (item, self.notation.kind.takes(item)) {
            (Item::Blank | Item::Null, _) => return None,
            (Item::Number(-1 | 0), true) if self.is_puzzle => return None,
            (Item::Number(number), true) => format!("the {number} in place {}", place + 1),
            (Item::Pair(first, second), true) => format!("({first},{second})"),
            (Item::Square(a, b), true) => Square::new(a as usize, b as usize).to_string(),
            _ => return Some(format!("value {} is not a {wanted}", place + 1)),
        };
        let base = usize::from(self.notation.base.unwrap_or(1));
        Some(format!("{value} is off the board, which runs from {base} to {}", size - 1 + base))
    }
}

/// Takes blank cells off the ends, as long as more than `least` items remain.
fn without_padding(mut items: &[Item], least: usize) -> &[Item] {
    while let [rest @ .., Item::Blank] | [Item::Blank, rest @ ..] = items
        && items.len() > least
    {
        items = rest;
    }
    items
}
