//! What the first boards of a file share, and judging each record by it.

use super::notation::{Kind, Notation};
use super::record::{Label, Rank, Record, Setting, counts_boards};
use super::token::Item;
use super::{Entry, Reading, commonest, counted};
use crate::{Board, Result, Square};
use std::collections::HashSet;

pub(super) struct Layout {
    pub notation: Notation,
    /// Why the size or the base is only a guess, if it is.
    pub doubt: Option<String>,
    settings: HashSet<Setting>,
    label: Label,
    /// Whether most boards have a remark beside them.
    remarks: bool,
    /// Whether the file has lone numbers as headings or as a total.
    headings: bool,
    /// Whether each board has its number before it, set out as the board is: `[1] [2,4,1,3]`.
    numbered: bool,
    several_sizes: bool,
    puzzle: bool,
}

impl Layout {
    /// The layout of `examples`, which are the most convincing of `records`.
    pub fn fit(kind: Kind, records: &[Record], examples: &[&Record], reading: Reading) -> Self {
        let whole: Vec<_> =
            examples.iter().copied().filter(|it| it.rank() >= Rank::Whole).collect();
        let best = if whole.is_empty() { examples } else { &whole };
        let sizes = examples.iter().chain(&whole).chain(&whole).map(|it| it.own_size());
        let size = reading.size.or(commonest(sizes)).unwrap_or(1);
        let has_remark = |it: &&&Record| !it.spare.is_empty();
        let is_lone = |record: Option<&Record>| record.is_some_and(|it| it.items.len() == 1);
        let mut bare = records.iter().filter(|it| it.setting == Setting::default());
        let mut layout = Self {
            notation: Notation {
                size,
                base: None,
                by_row: false,
                kind,
                numbered_header: None,
                is_oriented: false,
            },
            doubt: examples.first().and_then(|it| it.doubt).map(String::from),
            settings: best.iter().map(|it| it.setting).collect(),
            label: commonest(best.iter().map(|it| it.setting.label)).unwrap_or_default(),
            remarks: match best {
                _ if reading.puzzle => false,
                [only] => only.is_labelled() || only.spare.first() == Some(&Item::Word),
                _ => best.iter().filter(has_remark).count() * 2 > best.len(),
            },
            headings: is_lone(bare.next()) || is_lone(bare.next_back()),
            numbered: false,
            several_sizes: false,
            puzzle: reading.puzzle,
        };
        let is_alike = |it: &Record| layout.settings.contains(&it.setting);
        let is_numbering = |it: &&[Record]| {
            it[0].values() == 1
                && it[0].line == it[1].line
                && it.iter().all(is_alike)
                && it[1].values() > 1
        };
        let numberings = records.windows(2).filter(is_numbering).count();
        layout.numbered = numberings >= best.len()
            && (numberings > 1 || best.iter().all(|it| !it.setting.in_array));
        if matches!(kind, Kind::Numbers | Kind::Pairs) {
            layout.notation.by_row = reading.by_row;
            layout.notation.base = reading.base.or_else(|| Some(layout.base(examples)));
        }
        if reading.size.is_none() {
            layout.weigh_sizes(examples, &whole, reading);
        }
        layout
    }

    /// A whole board has either a 0 or an N, and the majority decides.
    fn base(&mut self, examples: &[&Record]) -> u8 {
        let size = self.notation.size;
        let mut zeros = 0;
        let mut tops = 0;
        for record in examples {
            let count = |wanted| {
                let has = |item: &&Item| match **item {
                    Item::Pair(first, second) => first == wanted || second == wanted,
                    _ => item.number() == Some(wanted),
                };
                record.items.iter().filter(has).count()
            };
            let top = if record.rank() >= Rank::Whole { record.own_size() } else { size };
            let has_open_zeros = self.puzzle && self.notation.is_positional() && count(0) > 1;
            let has_top = count(top as i32) > 0 || has_open_zeros;
            let is_zero_open = self.puzzle && self.notation.is_positional() && has_top;
            zeros += usize::from(!is_zero_open && (count(0) > 0 || (self.puzzle && count(-1) > 0)));
            tops += usize::from(has_top);
        }
        if zeros == tops && !examples.is_empty() {
            let why =
                if zeros == 0 { "no board has a 0 or" } else { "as many boards have a 0 as have" };
            self.doubt = Some(format!(
                "cannot tell whether the numbers count from 0 or from 1: {why} a {size}; \
                 give --base 0 or --base 1"
            ));
        }
        u8::from(tops >= zeros)
    }

    /// Tells boards of several sizes from strays among boards of one.
    fn weigh_sizes(&mut self, examples: &[&Record], whole: &[&Record], reading: Reading) {
        let size = self.notation.size;
        let sizes: Vec<_> = whole.iter().map(|it| it.own_size()).collect();
        let others: Vec<_> = sizes.iter().copied().filter(|&it| it != size).collect();
        let is_grouped =
            sizes.chunk_by(usize::eq).count() == HashSet::<&usize>::from_iter(&sizes).len();
        self.several_sizes = reading.several_sizes
            && match others[..] {
                [] => false,
                // One value more or less is what damage looks like.
                [other] => examples.len() == 2 || (examples.len() <= 5 && other.abs_diff(size) > 1),
                _ => is_grouped || others.len() * 4 >= sizes.len(),
            };
        let is_partial = |it: &&Record| it.size.is_none() && it.within(it.own_size()) < it.values();
        let rival = commonest(others.iter().copied()).filter(|_| !self.several_sizes);
        let count = |size| sizes.iter().filter(|&&it| it == size).count();
        let why = match (rival, examples) {
            (Some(rival), _) if count(rival) == count(size) => {
                format!("as many have N = {rival} as have N = {size}")
            }
            (_, [only]) if only.size.is_none() && only.items.len() > size + 1 => {
                "the empty fields may be missing queens or unused cells".into()
            }
            (_, [first, ..]) if first.index.is_some() && !counts_boards(examples) => {
                format!("a line may be {} queens, or {size} with an index column", size + 1)
            }
            _ if !self.notation.is_positional() && examples.iter().all(is_partial) => {
                "no line holds a whole board".into()
            }
            _ => return,
        };
        self.doubt = Some(reading.ask_for_size(&why));
    }

    /// Whether `record` is meant for a board, however damaged, and is no heading or statistic.
    pub fn claims(&self, record: &Record) -> bool {
        if record.certain {
            return true;
        }
        let size = self.notation.size;
        let values = record.values();
        let on_board = record.within(size);
        let is_set_out = record.is_set_out();
        if !self.settings.contains(&record.setting) {
            // A value that stands in an array of boards in place of one.
            let is_element = values > 0 && record.delimited && record.setting.opener == Some('[');
            if is_element && !record.is_labelled() && self.settings.iter().all(|it| it.in_array) {
                return true;
            }
            let is_most = values >= 3 && values * 2 > size && on_board * 4 >= values * 3;
            // A year in a title is digits too.
            let is_most = is_most && !(record.setting.packed && record.rank() < Rank::Whole);
            let is_bare =
                !record.is_labelled() && values > 1 && (on_board == values || values == size);
            return ((is_most || is_bare) && !record.is_scenery())
                || self.own_size(record).is_some();
        }
        match values {
            0 => {
                record.setting.in_array
                    || (record.items.len() == size
                        && record.items.iter().all(|&it| it == Item::Foreign))
            }
            1 if self.numbered => record.damage.is_some(),
            1 if size > 1 && !self.puzzle => {
                let is_heading =
                    self.headings && self.notation.is_positional() && !record.is_labelled();
                record.setting.in_array || (on_board == 1 && (is_set_out || !is_heading))
            }
            _ => {
                is_set_out
                    || self.puzzle
                    || values * 2 > size
                    || on_board * 2 > values
                    || self.own_size(record).is_some()
            }
        }
    }

    /// The size of a board that is judged apart from the others.
    fn own_size(&self, record: &Record) -> Option<usize> {
        let is_single = record.is_bracketed() && record.items.len() == 1 && record.within(1) == 1;
        let is_single = is_single && self.settings.contains(&record.setting);
        let stands_alone = || record.size.is_some() || record.rank() > Rank::Doubtful || is_single;
        (self.several_sizes && stands_alone()).then(|| record.own_size())
    }

    pub fn entry(&self, mut record: Record) -> Result<Entry> {
        let size = self.own_size(&record).unwrap_or(self.notation.size);
        let is_sentence =
            !self.puzzle && record.is_labelled() && record.setting.label != self.label;
        if !self.remarks && !is_sentence {
            record.items.extend(record.spare.iter().map(|_| Item::Foreign));
        }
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
        let mut damage = record.damage.take();
        if items.len() < room || (items.len() > size && record.size.is_none_or(|_| room > 0)) {
            damage.get_or_insert(format!(
                "the line has {} instead of {size}",
                counted(items.len(), "value")
            ));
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
        let orbit = record.orbit.map(|orbit| orbit.number().unwrap_or(0));
        record.blocked.retain(|it| it.column.max(it.row) < size);
        record.blocked.sort_unstable();
        Ok(Entry { line: record.line, board, blocked: record.blocked, damage, orbit })
    }

    fn square(&self, item: Item, place: usize, size: usize) -> Option<Square> {
        let base = i64::from(self.notation.base.unwrap_or(0));
        let index = |number| usize::try_from(i64::from(number) - base).ok().filter(|&it| it < size);
        let (place, value) = match item {
            Item::Number(number) if place < size => (place, index(number)?),
            Item::Pair(first, second) | Item::Square(first, second) => {
                (index(first)?, index(second)?)
            }
            _ => return None,
        };
        Some(if self.notation.by_row {
            Square::new(value, size - 1 - place)
        } else {
            Square::new(place, value)
        })
    }

    /// What is wrong with an item that is no queen, unless it stands for a missing one.
    fn objection(&self, item: Item, place: usize, size: usize) -> Option<String> {
        let value = match item {
            Item::Blank | Item::Null => return None,
            Item::Number(-1 | 0) if self.puzzle => return None,
            Item::Number(number) => format!("the {number} in place {}", place + 1),
            Item::Pair(first, second) => format!("({first},{second})"),
            Item::Square(column, row) => Square::new(column as usize, row as usize).to_string(),
            Item::Word | Item::Foreign => {
                let wanted = if self.notation.is_positional() { "whole number" } else { "square" };
                return Some(format!("value {} is not a {wanted}", place + 1));
            }
        };
        let base = usize::from(self.notation.base.unwrap_or(1));
        Some(format!("{value} is off the board, which runs from {base} to {}", size - 1 + base))
    }
}
