//! What the first boards of a file share, and judging each record by it.

use super::record::{IN_ARRAY, Setting};
use super::{Entry, Item, Kind, Notation, Rank, Reading, Record, commonest, counted};
use crate::{Board, Result, Square};
use std::collections::HashSet;

pub(super) struct Layout {
    pub notation: Notation,
    /// Why the size or the base is only a guess, if it is.
    pub doubt: Option<String>,
    settings: HashSet<Setting>,
    several_sizes: bool,
    puzzle: bool,
}

impl Layout {
    /// The layout of `examples`, the records that look most like boards.
    pub fn fit(kind: Kind, examples: &[&Record], reading: Reading) -> Self {
        let size = reading.size.or(commonest(examples.iter().map(|it| it.own_size()))).unwrap_or(1);
        let mut layout = Self {
            notation: Notation::new(size, kind),
            doubt: None,
            settings: examples.iter().map(|it| it.setting).collect(),
            several_sizes: false,
            puzzle: reading.puzzle,
        };
        if matches!(kind, Kind::Numbers | Kind::Pairs) {
            layout.notation.by_row = reading.by_row;
            layout.notation.base = reading.base.or_else(|| Some(layout.base(examples)));
        }
        let why = if reading.size.is_none() { layout.weigh_sizes(examples, reading) } else { None };
        if let Some(why) = why {
            let size =
                if reading.puzzle { "N, in the command or on a first line" } else { "--size N" };
            layout.doubt = Some(format!("cannot tell the size of the boards: {why}; give {size}"));
        }
        layout
    }

    /// A whole board has either a 0 or an N, and the majority decides.
    fn base(&mut self, examples: &[&Record]) -> u8 {
        let size = self.notation.size;
        let has_open_columns = self.puzzle && self.notation.is_positional();
        let mut zeros = 0;
        let mut tops = 0;
        for record in examples {
            let top = if record.rank() >= Rank::Whole { record.own_size() } else { size };
            let has_top = record.count(top as i32) > 0 || (has_open_columns && record.count(0) > 1);
            let has_zero = record.count(0) > 0 || (self.puzzle && record.count(-1) > 0);
            zeros += usize::from(has_zero && !(has_open_columns && has_top));
            tops += usize::from(has_top);
        }
        if zeros == tops && !examples.is_empty() {
            let why = if zeros == 0 { "no board has a 0 or" } else { "as many have a 0 as have" };
            self.doubt = Some(format!(
                "cannot tell whether the numbers count from 0 or from 1: {why} a {size}; \
                 give --base 0 or --base 1"
            ));
        }
        u8::from(tops >= zeros)
    }

    /// Tells boards of several sizes from strays among boards of one, or says why it cannot.
    fn weigh_sizes(&mut self, examples: &[&Record], reading: Reading) -> Option<String> {
        let size = self.notation.size;
        let whole = examples.iter().filter(|it| it.rank() >= Rank::Whole);
        let sizes: Vec<_> = whole.map(|it| it.own_size()).collect();
        let others: Vec<_> = sizes.iter().copied().filter(|&it| it != size).collect();
        let is_grouped = sizes.is_sorted() || sizes.iter().rev().is_sorted();
        self.several_sizes = reading.several_sizes
            && match others[..] {
                [] => false,
                // One value more or less is what damage looks like.
                [other] => sizes.len() == 2 || (sizes.len() <= 5 && other.abs_diff(size) > 1),
                _ => is_grouped || others.len() * 4 >= sizes.len(),
            };
        let indices: Vec<_> = examples.iter().filter_map(|it| it.index).collect();
        let rises = indices.windows(2).filter(|pair| pair[0] < pair[1]).count();
        let is_partial = |it: &&Record| it.size.is_none() && it.within(it.own_size()) < it.values();
        if !self.several_sizes && !others.is_empty() && others.len() * 2 == sizes.len() {
            Some(format!("as many have N = {} as have N = {size}", others[0]))
        } else if matches!(examples, [only] if only.size.is_none() && only.items.len() > size + 1) {
            Some("the empty fields may be missing queens or unused cells".into())
        } else if !indices.is_empty() && rises * 2 < indices.len() {
            Some(format!("a line may be {} queens, or {size} with an index column", size + 1))
        } else if !self.notation.is_positional() && examples.iter().all(is_partial) {
            Some("no line holds a whole board".into())
        } else {
            None
        }
    }

    /// Whether `record` is meant for a board, however damaged, after so many `boards`.
    pub fn claims(&self, record: &Record, boards: usize) -> bool {
        if record.certain {
            return true;
        }
        let size = self.notation.size;
        let values = record.values();
        let on_board = record.within(size);
        let core = record.core();
        if !self.settings.contains(&record.setting) {
            let is_most = on_board >= 3 && on_board * 2 > size && on_board * 4 >= values * 3;
            let is_cut = record.is_last && record.setting.opener == Some('"');
            let is_bare = record.setting.label == 0 && on_board == core.len();
            // `| N | 4 | 5 | 6 |` heads a table.
            let numbers = core.iter().filter(|it| it.is_value()).map(|it| it.extent());
            let is_head =
                self.notation.is_positional() && numbers.is_sorted() && core.contains(&Item::Word);
            return (is_bare && (on_board > 1 || is_cut)) || (is_most && !is_head);
        }
        match (record.setting.opener, core) {
            (IN_ARRAY, &[Item::Number(number), Item::Foreign]) => {
                number.abs_diff(boards as i32) > 1
            }
            (IN_ARRAY, _) => true,
            _ if self.puzzle || record.size.is_some() => values > 0,
            (_, &[Item::Number(number)]) if size > 1 => {
                !self.is_count(record, number as usize, boards)
            }
            (_, [_]) => on_board == 1,
            _ => record.is_mostly_values() || on_board * 2 >= size,
        }
    }

    /// Whether a lone number is a heading or a total, and not the start of a board.
    fn is_count(&self, record: &Record, number: usize, boards: usize) -> bool {
        let size = self.notation.size;
        match record.setting.opener {
            None if self.notation.kind == Kind::Squares => true,
            None if record.is_last && number > size => number == boards || record.text.is_empty(),
            // Only N = 4 and 6 have a total that a cut could leave as well, and it is N − 2.
            None if record.is_last => number == boards && number + 2 == size,
            None => number == boards || number == boards + 1 || number >= size || boards == 0,
            Some(':') => number > size,
            Some(_) => number == boards + 1 && !record.is_last && record.damage.is_none(),
        }
    }

    pub fn entry(&self, mut record: Record) -> Result<Entry> {
        let stands_alone = self.several_sizes && record.rank() > Rank::Doubtful;
        let size = if stands_alone { record.own_size() } else { self.notation.size };
        if let Some(own) = record.size.filter(|&own| own != size) {
            record.spoil(format!("the board has N = {own}, not {size}"));
        }
        let mut items = &record.items[..];
        let room = if self.notation.is_positional() { size } else { 0 };
        while let [rest @ .., Item::Blank] | [Item::Blank, rest @ ..] = items
            && items.len() > room
        {
            items = rest;
        }
        let mut damage = record.damage;
        if items.len() < room || (items.len() > size && (room > 0 || record.size.is_none())) {
            let values = counted(items.len(), "value");
            damage = Some(format!("the line has {values} instead of {size}"));
        }
        let mut queens = Vec::with_capacity(items.len().min(size));
        for (place, &item) in items.iter().enumerate() {
            match self.square(item, place, size) {
                Some(queen) => queens.push(queen),
                None if damage.is_none() => damage = self.objection(item, place, size),
                None => {}
            }
        }
        let named = queens.len();
        let board = Board::new(size, queens)?;
        if board.queens().len() < named {
            damage.get_or_insert("a square is named twice".into());
        }
        record.blocked.retain(|it| it.column.max(it.row) < size);
        record.blocked.sort_unstable();
        Ok(Entry { line: record.line, board, blocked: record.blocked, damage, orbit: record.orbit })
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
        let is_wanted = self.notation.kind.takes(item);
        let value = match item {
            Item::Blank | Item::Null => return None,
            Item::Number(-1 | 0) if is_wanted && self.puzzle => return None,
            Item::Number(number) if is_wanted => format!("the {number} in place {}", place + 1),
            Item::Pair(first, second) if is_wanted => format!("({first},{second})"),
            Item::Square(a, b) if is_wanted => Square::new(a as usize, b as usize).to_string(),
            _ => {
                let wanted = if self.notation.is_positional() { "whole number" } else { "square" };
                return Some(format!("value {} is not a {wanted}", place + 1));
            }
        };
        let base = usize::from(self.notation.base.unwrap_or(1));
        Some(format!("{value} is off the board, which runs from {base} to {}", size - 1 + base))
    }
}
