//! Boards that go on from line to line without brackets.

use super::{Frame, check_limits, is_comment};
use crate::Result;
use crate::format::read::lines::{End, Line};
use crate::format::read::record::{Label, Record, Setting};
use crate::format::read::token::{Item, Token, tokens};

#[derive(Clone, Copy, PartialEq)]
pub enum Joint {
    /// Lines with the same first word, or with none, up to an empty line.
    Block,
    /// A line with N, and then N values.
    Counted,
    /// A block in which each line is a queen: two numbers, perhaps after one that counts.
    Pairs,
}

#[derive(Clone)]
pub struct Stack {
    joint: Joint,
    open: Option<Record>,
    last_line: u64,
}

impl Stack {
    pub fn new(joint: Joint) -> Self {
        Self { joint, open: None, last_line: 0 }
    }

    /// The values of a line, and what the other lines of its board share with it.
    fn parse(&self, line: &Line) -> Result<(Vec<Item>, Label)> {
        let mut items = Vec::new();
        let mut words = Vec::new();
        let may_label = self.joint == Joint::Pairs || !line.text.contains([',', ';', '|']);
        for (token, spelling) in tokens(&line.text) {
            match token {
                Token::Item(Item::Word | Item::Foreign) if may_label && items.is_empty() => {
                    words.push(spelling)
                }
                Token::Item(item) => items.push(item),
                Token::Open if self.joint != Joint::Pairs => {
                    return Ok((Vec::new(), Label::of("[")));
                }
                _ => {}
            }
            check_limits(line, items.len() + words.len(), &[])?;
        }
        let first_word = words.first().copied().unwrap_or_default();
        if self.joint != Joint::Pairs {
            return Ok((items, Label::of(first_word)));
        }
        let label = Label::of(&format!("{first_word}{}", items.len() + words.len()));
        items.retain(|item| matches!(item, Item::Number(_)));
        let text = line.text.to_lowercase();
        let row_first = text.find("row").is_some_and(|row| text.rfind("col") > Some(row));
        Ok(match items[..] {
            [_, _, _, _, ..] => (Vec::new(), label),
            [.., Item::Number(a), Item::Number(b)] if row_first => (vec![Item::Pair(b, a)], label),
            [.., Item::Number(a), Item::Number(b)] => (vec![Item::Pair(a, b)], label),
            _ => (Vec::new(), label),
        })
    }
}

impl Frame for Stack {
    fn read(&mut self, line: &Line, out: &mut Vec<Record>) -> Result<bool> {
        if is_comment(line) {
            return Ok(false);
        }
        let (items, label) = self.parse(line)?;
        let adjoins = line.number <= std::mem::replace(&mut self.last_line, line.number) + 1;
        let has_values = items.iter().any(|item| item.is_value());
        let goes_on = |open: &Record| match open.size {
            Some(size) => open.items.len() < size && label == Label::NONE,
            None => adjoins && label == open.setting.label && has_values,
        };
        if let Some(open) = self.open.as_mut().filter(|open| goes_on(open)) {
            open.items.extend(items);
            return check_limits(line, open.items.len(), out).map(|()| true);
        }
        self.finish(out);
        let setting = Setting { label, ..Setting::default() };
        self.open = match (self.joint, &items[..]) {
            _ if !has_values => None,
            (Joint::Counted, &[size @ Item::Number(1..)]) => {
                Some(Record::drawn(line.number, size.extent()))
            }
            _ => Some(Record { line: line.number, setting, items, ..Record::default() }),
        };
        if line.end == End::File {
            self.finish(out);
        }
        Ok(self.open.is_some())
    }

    fn finish(&mut self, out: &mut Vec<Record>) {
        // A number in a sentence, with no list under it, is no size.
        out.extend(self.open.take().filter(|open| !open.items.is_empty()));
    }
}
