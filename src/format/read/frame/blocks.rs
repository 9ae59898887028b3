//! Boards that go on from line to line without brackets.

use super::check_limits;
use crate::Result;
use crate::format::read::record::{Setting, fingerprint};
use crate::format::read::{End, Frame, Item, Line, Record, token};

#[derive(Clone, Copy, PartialEq)]
pub enum Joint {
    /// Lines with the same first word, or with none, up to an empty line.
    Values,
    /// The same, where each line is a queen: `(0, 1)` or `Queen 1: row 2, column 1`.
    Pairs,
    /// A line with N, and then N values.
    Counted,
}

#[derive(Clone)]
pub struct Blocks {
    pub joint: Joint,
    pub open: Option<Record>,
    pub last_line: u64,
}

impl Frame for Blocks {
    fn read(&mut self, line: &Line, out: &mut Vec<Record>) -> Result<bool> {
        let text = if line.is_comment() { "" } else { line.text.trim() };
        let word = text.split([' ', ':']).next().filter(|it| it.chars().all(char::is_alphabetic));
        let setting = Setting { opener: None, label: word.map_or(0, fingerprint) };
        let mut items: Vec<_> = token::items(&text[word.map_or(0, str::len)..]).collect();
        let is_last = line.end == End::File;
        if self.joint == Joint::Pairs {
            let pair = queen(text, &items);
            // What a cut has left of a pair stays, as damage.
            items.retain(|_| is_last && pair.is_none());
            items.extend(pair);
        }
        let has_values = items.iter().any(|item| item.is_value());
        let adjoins = line.number <= std::mem::replace(&mut self.last_line, line.number) + 1;
        let has_room = |it: &Record| it.size.map_or(adjoins, |size| it.items.len() < size);
        if !has_values
            || !self.open.as_ref().is_some_and(|it| it.setting == setting && has_room(it))
        {
            self.finish(out);
        }
        match (&mut self.open, &items[..]) {
            _ if !has_values => {}
            (Some(open), _) => open.items.extend(items),
            (None, &[size @ Item::Number(1..)])
                if self.joint == Joint::Counted && setting.label == 0 =>
            {
                self.open = Some(Record::drawn(line.number, size.extent()));
            }
            _ => {
                self.open =
                    Some(Record { line: line.number, setting, items, is_last, ..Record::default() })
            }
        }
        check_limits(line, self.open.as_ref().map_or(0, |it| it.items.len()), out)?;
        Ok(has_values)
    }

    fn finish(&mut self, out: &mut Vec<Record>) {
        // A number with no list under it is no size.
        out.extend(self.open.take().filter(|open| !open.items.is_empty()));
    }
}

/// The queen of a line with two or three numbers, and no other value.
fn queen(text: &str, items: &[Item]) -> Option<Item> {
    let is_plain = |item: &Item| matches!(item, Item::Word | Item::Number(0..) | Item::Pair(..));
    token::pair(text)
        .filter(|_| token::numbers(text).nth(3).is_none() && items.iter().all(is_plain))
}
