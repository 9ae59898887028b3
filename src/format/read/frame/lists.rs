//! Lists, which end at a bracket, a quote, a colon or the end of a line.

use super::{Frame, check_limits, is_comment};
use crate::Result;
use crate::format::read::lines::{End, Line};
use crate::format::read::record::{Label, Record, Setting};
use crate::format::read::token::{Item, Token, links, tokens};
use std::mem::{replace, take};

/// A shorter line with an open bracket was cut off, not wrapped by the program that printed it.
const WRAPPED_WIDTH: usize = 60;
const MAX_DEPTH: usize = 32;

#[derive(Clone, Default)]
pub struct Lists {
    /// Whether one or two values in brackets of their own are an item of the list around them, as
    /// in `"2","4"` and `(0, 1), (1, 3)`.
    nests: bool,
    /// Respells each line first.
    unpack: Option<fn(&Line) -> String>,
    group: Group,
    outer: Vec<Group>,
    /// The last word of this line.
    label: Label,
    line: u64,
    /// Whether an open bracket may run on into the next line.
    wraps: bool,
}

/// The line, or a bracket or a quote that is open.
#[derive(Clone, Default)]
struct Group {
    bracket: Option<char>,
    record: Record,
    values: usize,
    /// The last word before its first value.
    label: Label,
    /// The items since the last delimiter.
    cell: usize,
    is_crowded: bool,
    has_brackets: bool,
    /// The 0 of `{0: 1}`.
    key: Option<i32>,
}

impl Frame for Lists {
    fn read(&mut self, line: &Line, out: &mut Vec<Record>) -> Result<bool> {
        if is_comment(line) {
            return Ok(false);
        }
        let unpacked = self.unpack.map(|unpack| unpack(line));
        let text = unpacked.as_ref().unwrap_or(&line.text);
        let mut tokens = tokens(text).peekable();
        if line.number != self.line {
            self.start_line(line.number, tokens.peek().map(|first| first.0), out);
            // The `3.` that numbers a line, unlike those of NumPy's `3. 1. 4. 2.`
            tokens.next_if(|first| first.1.ends_with('.') && text.matches(". ").count() == 1);
            // The `2>` that a build tool puts before each line.
            tokens.next_if(|first| text.rsplit_once('>').is_some_and(|it| it.0 == first.1));
        }
        // Tabs that come only in pairs, or among spaces, align the text and delimit nothing.
        let tabs_align =
            text.contains('\t') && (text.contains(' ') || !text.replace("\t\t", "").contains('\t'));
        let earlier = self.group.values;
        for (token, spelling) in tokens.filter(|token| !(tabs_align && token.1 == "\t")) {
            self.accept(token, spelling, out);
            check_limits(line, self.group.record.items.len(), out)?;
        }
        if line.end != End::Piece {
            while matches!(self.group.bracket, Some('"' | '\'' | '`')) || self.is_aside() {
                self.close(out);
            }
            let is_short = text.len() < WRAPPED_WIDTH && !text.trim_end().ends_with(',');
            self.wraps = !is_short || self.group.values <= earlier + 1;
            if self.outer.is_empty() {
                self.end_record(None, out);
            }
        }
        Ok(self.group.values > 0)
    }

    fn finish(&mut self, out: &mut Vec<Record>) {
        while !self.outer.is_empty() {
            self.group.record.spoil("the file ends before the closing bracket");
            self.group.has_brackets |= self.group.values == 0;
            self.close(out);
        }
        self.end_record(None, out);
    }
}

impl Lists {
    pub fn new(nests: bool, unpack: Option<fn(&Line) -> String>) -> Self {
        Self { nests, unpack, ..Self::default() }
    }

    /// Whether the open bracket is one of prose, which nothing need close.
    fn is_aside(&self) -> bool {
        let Group { bracket, values, has_brackets, is_crowded, .. } = self.group;
        bracket.is_some() && values == 0 && !has_brackets && (bracket == Some('(') || is_crowded)
    }

    fn start_line(&mut self, number: u64, first: Option<Token>, out: &mut Vec<Record>) {
        let goes_on = match first {
            Some(Token::Close) => true,
            Some(Token::Item(Item::Word)) => false,
            Some(Token::Open) if !self.nests => false,
            _ => self.wraps && number == self.line + 1,
        };
        if self.group.values > 0 && !goes_on {
            if self.group.record.delimited && self.group.record.line == self.line {
                self.group.record.spoil("the closing bracket is missing");
            }
            self.close(out);
            self.end_record(None, out);
        }
        self.line = number;
        self.label = Label::NONE;
        if self.outer.is_empty() {
            self.group.record.line = number;
        }
    }

    fn accept(&mut self, token: Token, spelling: &str, out: &mut Vec<Record>) {
        let mark = spelling.chars().next();
        let closes = |open| matches!((open, spelling), ('[', "]") | ('(', ")") | ('{', "}"));
        match token {
            Token::Item(item) => {
                if !item.is_value() && spelling.starts_with(char::is_alphabetic) {
                    self.label = Label::of(spelling);
                }
                self.push(item);
            }
            Token::Chain => match links(spelling).take(3).collect::<Vec<_>>()[..] {
                [Item::Number(a), Item::Number(b)] if self.nests => self.push(Item::Pair(a, b)),
                [_, _] if spelling.contains('/') => self.push(Item::Word),
                _ => links(spelling).for_each(|item| self.push(item)),
            },
            Token::Stamp => self.push(Item::Word),
            Token::Delimiter => {
                self.group
                    .record
                    .items
                    .extend((take(&mut self.group.cell) == 0).then_some(Item::Blank));
                self.group.record.delimited = true;
            }
            Token::Colon if self.nests && !self.outer.is_empty() => {
                if let Some(Item::Number(key)) = self.group.take_back() {
                    self.group.key = Some(key);
                }
            }
            Token::Quote if self.group.bracket == mark => self.close(out),
            Token::Close if self.group.bracket.is_some_and(closes) => self.close(out),
            Token::Open | Token::Quote if self.outer.len() < MAX_DEPTH => self.open(mark, out),
            _ => self.end_record(mark, out),
        }
    }

    fn push(&mut self, item: Item) {
        let group = &mut self.group;
        if group.values == 0 {
            group.label = self.label;
            if !group.record.is_bracketed() && !group.record.setting.in_array {
                group.record.setting.label = self.label;
            }
        }
        group.record.items.push(match (group.key.take(), item) {
            (Some(key), Item::Number(value)) => Item::Pair(key, value),
            _ => item,
        });
        group.values += usize::from(item.is_value());
        group.is_crowded |= group.cell > 0;
        group.cell += 1;
    }

    fn open(&mut self, bracket: Option<char>, out: &mut Vec<Record>) {
        let group = &mut self.group;
        group.has_brackets |= matches!(bracket, Some('[' | '(' | '{'));
        let is_named = !matches!(group.record.items.last(), Some(Item::Number(_) | Item::Pair(..)));
        if self.nests && bracket == Some('(') && is_named {
            group.take_back();
        } else if !self.nests && group.values > 0 {
            if group.record.delimited && group.cell == 0 {
                self.push(Item::Foreign);
            }
            self.end_record(self.group.bracket, out);
        }
        let in_array = self.group.bracket == Some('[');
        let label = if in_array { Label::NONE } else { self.label };
        let setting = Setting { opener: bracket, label, in_array, packed: self.unpack.is_some() };
        let record = Record { line: self.line, setting, ..Record::default() };
        self.outer.push(replace(&mut self.group, Group { bracket, record, ..Group::default() }));
    }

    fn close(&mut self, out: &mut Vec<Record>) {
        let inner = self.group.as_item().filter(|_| self.nests);
        let placeholder = if self.group.values > 0 { Item::Foreign } else { Item::Word };
        if inner.is_none() {
            self.end_record(None, out);
        }
        self.group = self.outer.pop().unwrap_or_default();
        if inner.is_none() && self.group.values == 0 && self.group.has_brackets {
            self.end_record(self.group.bracket.or(Some(']')), out);
        }
        self.push(inner.unwrap_or(placeholder));
    }

    fn end_record(&mut self, next_opener: Option<char>, out: &mut Vec<Record>) {
        let Group { bracket, has_brackets, .. } = self.group;
        let setting = Setting { opener: next_opener, ..Setting::default() };
        let record = Record { line: self.line, setting, ..Record::default() };
        let next = Group { bracket, has_brackets, record, ..Group::default() };
        let Group { mut record, values, cell, is_crowded, .. } = replace(&mut self.group, next);
        record.items.extend((record.delimited && cell == 0).then_some(Item::Blank));
        record.delimited &= !is_crowded;
        if values > 0 || (!has_brackets && (record.delimited || record.setting.in_array)) {
            out.push(record);
        }
    }
}

impl Group {
    /// Removes the name before a colon or a parenthesis.
    fn take_back(&mut self) -> Option<Item> {
        self.cell = self.cell.checked_sub(1)?;
        let item = self.record.items.pop()?;
        self.values -= usize::from(item.is_value());
        Some(item)
    }

    fn as_item(&self) -> Option<Item> {
        use Item::{Number, Pair, Word};
        match self.record.items[..] {
            _ if self.record.damage.is_some() => None,
            [] if self.bracket == Some('"') => Some(Item::Blank),
            [item] => Some(item),
            [Number(a), Number(b)] | [Word, Number(a), Word, Number(b)] => {
                let row_first = self.label == Label::of("row");
                Some(if row_first { Pair(b, a) } else { Pair(a, b) })
            }
            _ => None,
        }
    }
}
