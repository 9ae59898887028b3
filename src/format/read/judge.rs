//! Which records are meant for boards, and what is wrong with them.

use super::{Entry, Item, Kind, Layout, Record, refuse, token::DELIMITERS};
use crate::{Board, Result, Square, format::counted};

impl Layout {
    /// Whether `record` is meant for a board, however damaged, after so many `boards`.
    pub fn claims(&self, record: &Record, boards: usize) -> bool {
        let is_alike = || self.settings.contains(&record.setting);
        let is_enclosed = matches!(record.setting.opener, Some('[' | '(' | '{'));
        let is_cut = is_enclosed && record.is_last && record.values() > 0;
        if record.size.is_some() || is_cut || (record.setting.depth > 0 && is_alike()) {
            return true;
        }
        let size = self.notation.size;
        let is_list = self.notation.kind == Kind::Numbers;
        let cells = record.core();
        let values = record.values();
        let fitting = record.within(size);
        let is_pure = values == cells.len() && !cells.contains(&Item::Foreign);
        match is_alike() {
            _ if self.is_count(record, boards) => false,
            true if self.reading.puzzle || (is_pure && (is_enclosed || values > 1)) => values > 0,
            true if record.is_mostly_values() => values >= size || fitting * 2 >= values,
            // Words may have taken the place of half a board, or stand beside nearly all of it.
            true => fitting + 1 >= size.max(2) || (fitting * 2 >= size && cells.len() <= size + 1),
            false if record.setting.label.is_none() && fitting == cells.len() => {
                let is_named = !is_list && matches!(cells, [Item::Pair(..) | Item::Square(..)]);
                fitting > 1 || is_named || (fitting == 1 && record.is_last)
            }
            // A word of digits may be any number, and `| N | 4 | 5 | 6 |` heads a table.
            false if record.text.parse::<u128>().is_ok() => record.is_whole() && fitting == size,
            false if is_list && cells.iter().filter(|it| it.is_value()).is_sorted() => false,
            false => fitting * 2 > size.max(4) && fitting + 1 >= values.max(cells.len() / 2 + 2),
        }
    }

    /// Whether a record is a lone number that gives the size or counts the boards.
    fn is_count(&self, record: &Record, boards: usize) -> bool {
        let size = self.notation.size;
        let Ok(number) = record.text.trim_matches(DELIMITERS).trim().parse() else { return false };
        match record.setting.opener {
            _ if size == 1 || record.damage.is_some() => false,
            // Only N = 4 and 6 have a total that a cut could leave as well, and it is N − 2.
            _ if record.is_last => number == boards && (number + 2 == size || number > size),
            None => [boards, boards + 1, size].contains(&number) || (boards == 0 && number < size),
            Some(opener) => opener != ':' && (number == boards || number == boards + 1),
        }
    }

    pub fn entry(&self, mut record: Record) -> Result<Entry> {
        let is_own = self.reading.several_sizes && (record.is_whole() || record.size > Some(3));
        let size = if is_own { record.own_size() } else { self.notation.size };
        let least = if self.notation.kind == Kind::Numbers { size } else { 0 };
        let mut damage = record.damage.take();
        // Blank cells at the ends are missing queens as far as any are missing.
        let last = record.items.iter().rposition(|&item| item != Item::Blank).unwrap_or(0);
        record.items.truncate(least.max(last + 1));
        let items = if record.core().len() < least { &record.items } else { record.core() };
        // A drawn board may have any number of queens.
        let is_long = items.len() > size && (least > 0 || record.size.is_none());
        if record.is_other_header {
            let why = "changes what the columns mean; split the file there";
            return refuse(format!("the header on line {} {why}", record.line));
        } else if is_long || items.len() < least {
            let values = counted(items.len(), "value");
            damage = Some(format!("the line has {values} instead of {size}"));
        } else if let Some(own) = record.size.filter(|&own| own != size) {
            damage.get_or_insert(format!("the board has N = {own}, not {size}"));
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
        let has_twins = board.queens().len() < named;
        let damage = damage.or(has_twins.then(|| "a square is named twice".into()));
        record.blocked.retain(|it| it.column.max(it.row) < size);
        record.blocked.sort_unstable();
        Ok(Entry { line: record.line, board, blocked: record.blocked, damage, orbit: record.orbit })
    }

    fn square(&self, item: Item, place: usize, size: usize) -> Option<Square> {
        let base = i64::from(self.notation.base.unwrap_or(0));
        let index = |number| usize::try_from(i64::from(number) - base).ok().filter(|&it| it < size);
        let [place, value] = match (item, self.notation.kind.takes(item)) {
            (Item::Number(number), true) if place < size => [place, index(number)?],
            (Item::Pair(a, b) | Item::Square(a, b), true) => [index(a)?, index(b)?],
            _ => return None,
        };
        let turned = Square::new(value, size - 1 - place);
        Some(if self.notation.by_row { turned } else { Square::new(place, value) })
    }

    /// What is wrong with an item that is no queen, unless it stands for a missing one.
    fn objection(&self, item: Item, place: usize, size: usize) -> Option<String> {
        let wanted = if self.notation.kind == Kind::Numbers { "whole number" } else { "square" };
        let value = match (item, self.notation.kind.takes(item)) {
            (Item::Blank | Item::Null, _) => return None,
            (Item::Number(-1 | 0), true) if self.reading.puzzle => return None,
            (Item::Number(number), true) => format!("the {number} in place {}", place + 1),
            (Item::Pair(first, second), true) => format!("({first},{second})"),
            (Item::Square(a, b), true) => Square::new(a as usize, b as usize).to_string(),
            _ => return Some(format!("value {} is not a {wanted}", place + 1)),
        };
        let base = usize::from(self.notation.base.unwrap_or(1));
        Some(format!("{value} is off the board, which runs from {base} to {}", size - 1 + base))
    }
}
