//! A stretch of text that may be a board, before its size and base are known.

use super::{Item, token};
use itertools::Itertools;
use regex::Regex;

pub type Records<'a> = Box<dyn Iterator<Item = Record> + 'a>;

/// At first each record is a line. A frame then cuts or joins them.
#[derive(Clone, Default)]
pub struct Record {
    pub line: u64,
    pub last_line: u64,
    /// Whether the file stops with it, without a line end, and so may have been cut.
    pub is_last: bool,
    pub text: String,
    pub setting: Setting,
    pub items: Vec<Item>,
    /// The size that the text states or draws. Such a record is a board, whatever it holds.
    pub size: Option<usize>,
    /// The number in front of it.
    pub index: Option<i32>,
    pub orbit: Option<i32>,
    pub blocked: Vec<crate::Square>,
    pub damage: Option<String>,
    pub is_other_header: bool,
}

/// What leads up to a record. A damaged board shares it with the sound ones, unlike a log line.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Setting {
    /// The bracket, quote or colon before it.
    pub opener: Option<char>,
    /// How deep it lies in brackets, if it is an element of an array, and otherwise 0.
    pub depth: usize,
    /// The last word before it.
    pub label: Option<Item>,
}

impl Record {
    /// Finds its items. Words that only a space parts from the rest are its label.
    pub fn lex(&mut self) {
        self.items = token::small_numbers(&self.text).unwrap_or_else(|| token::items(&self.text));
        let field = self.text.trim_start().split(token::DELIMITERS).next().unwrap_or_default();
        let spaced = self.items.iter().zip(field.split_ascii_whitespace().skip(1));
        let words = spaced.take_while(|(item, _)| matches!(item, Item::Word(_))).count();
        self.setting.label = self.items.drain(..words).next_back().or(self.setting.label);
    }

    pub fn join_if(mut self, goes_on: bool, next: Self) -> Result<Self, (Self, Self)> {
        if !goes_on {
            return Err((self, next));
        }
        self.text.extend(["\n", &next.text]);
        self.items.extend(next.items);
        Ok(Self { last_line: next.last_line, is_last: next.is_last, ..self })
    }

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
        let blanks = self.items.iter().take_while(|&&item| item == Item::Blank).count();
        let last = self.items.iter().rposition(|&item| item != Item::Blank);
        last.map_or(&[], |last| &self.items[blanks..=last])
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

pub fn rewrite(text: String, &(pattern, new): &(&Regex, &str)) -> String {
    if pattern.is_match(&text) { pattern.replace_all(&text, new).into_owned() } else { text }
}

pub fn rewritten<'a>(lines: Records<'a>, rules: Vec<(&'a Regex, &'a str)>) -> Records<'a> {
    Box::new(lines.map(move |line| Record { text: rules.iter().fold(line.text, rewrite), ..line }))
}

pub fn uncommented(lines: Records) -> impl Iterator<Item = Record> {
    lines.filter(|line| !matches!(line.text.trim_ascii_start().get(..2), Some("# " | "//" | "% ")))
}
