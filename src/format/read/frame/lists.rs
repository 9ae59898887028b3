//! Lists, which end at a bracket, a quote, a colon or the end of a line.

use super::check_limits;
use crate::Result;
use crate::format::read::record::{IN_ARRAY, Setting, fingerprint};
use crate::format::read::{End, Frame, Item, Line, Record, Token, token};
use std::mem::{replace, take};

const QUOTES: &str = "\"'`";

#[derive(Clone, Default)]
pub struct Lists {
    keeps_text: bool,
    list: List,
    /// The open brackets and quotes, each with the label before it.
    open: Vec<(char, u64)>,
    /// The last word of this line.
    label: u64,
    line: u64,
}

#[derive(Clone, Default)]
struct List {
    record: Record,
    has_data: bool,
    is_element: bool,
    is_delimited: bool,
    /// Whether anything stands after the last delimiter.
    is_filled: bool,
}

impl Frame for Lists {
    fn read(&mut self, line: &Line, out: &mut Vec<Record>) -> Result<bool> {
        let text = if line.is_comment() { "" } else { line.text.trim_start_matches(' ') };
        let mut tokens = token::tokens(text).peekable();
        if line.number != self.line {
            self.start_line(line, out);
            // The `3.` that numbers a line, unlike those of NumPy's `3. 1. 4. 2.`
            let ordinal =
                tokens.next_if(|it| it.1.ends_with('.') && text.matches(". ").count() == 1);
            if ordinal.is_some() {
                self.end_list(Some(':'), out);
            }
        }
        // Tabs that come only in pairs, or among spaces, align the text and delimit nothing.
        let tabs_align = text.contains(' ') || text.split("\t\t").all(|it| !it.contains('\t'));
        for (token, spelling) in tokens {
            match token {
                Token::Mark(' ') => {}
                Token::Mark('\t') if tabs_align => {}
                Token::Mark(mark) => self.mark(mark, out),
                Token::Item(item) => self.push(item, spelling),
                Token::Chain => {
                    token::numbers(spelling).for_each(|it| self.push(Item::Number(it), ""))
                }
                Token::Stamp => self.push(Item::Word, ".."),
            }
            if self.keeps_text && token != Token::Stamp && !self.list.record.items.is_empty() {
                self.list.record.text += spelling;
            }
            check_limits(line, self.list.record.items.len(), out)?;
        }
        self.list.record.is_last = line.end == End::File;
        if line.end != End::Piece {
            self.list.record.text.extend(self.keeps_text.then_some(' '));
            // Quotes and the brackets of prose need not be closed.
            let is_prose =
                !self.list.has_data && self.list.record.items.last() == Some(&Item::Word);
            if self.open.pop_if(|it| is_prose || QUOTES.contains(it.0)).is_some()
                || self.open.is_empty()
            {
                self.end_list(None, out);
            }
        }
        Ok(self.list.has_data)
    }

    fn finish(&mut self, out: &mut Vec<Record>) {
        if self.list.has_data && self.open.pop().is_some() {
            self.list.record.spoil("the closing bracket is missing");
            self.end_list(None, out);
        }
    }
}

impl Lists {
    /// A frame whose records keep their text.
    pub fn spelt() -> Self {
        Self { keeps_text: true, ..Self::default() }
    }

    /// An open list goes on in the next line, unless that starts with a label.
    fn start_line(&mut self, line: &Line, out: &mut Vec<Record>) {
        if line.text.starts_with(char::is_alphabetic) || line.number > self.line + 1 {
            self.finish(out);
        }
        self.line = line.number;
        self.label = 0;
        if self.list.record.items.is_empty() {
            self.list.record.line = line.number;
        }
    }

    fn push(&mut self, item: Item, spelling: &str) {
        let list = &mut self.list;
        if item != Item::Word || spelling.contains(|c: char| c.is_ascii_digit()) {
            if !replace(&mut list.has_data, true) && !list.is_delimited {
                list.record.items.clear();
                list.record.has_scrap = false;
            }
        } else if spelling.starts_with(char::is_alphabetic) {
            self.label = fingerprint(spelling);
            if !list.has_data && matches!(list.record.setting.opener, None | Some(':' | ']')) {
                list.record.setting.label = self.label;
            }
        }
        if item == Item::Word {
            list.record.has_scrap = spelling.len() <= 1;
        }
        list.record.items.push(item);
        list.is_filled = true;
    }

    fn mark(&mut self, mark: char, out: &mut Vec<Record>) {
        let (inner, label) = self.open.last().copied().unwrap_or_default();
        let list = &mut self.list;
        match (inner, mark) {
            (_, ',' | ';' | '|' | '\t') => {
                list.record.items.extend((!take(&mut list.is_filled)).then_some(Item::Blank));
                list.is_delimited = true;
            }
            (_, ':' | '=') if list.goes_on_at_colon(inner, out.last()) => {
                list.is_delimited = true;
                self.push(Item::Word, "");
            }
            ('[', ']') | ('(', ')') | ('{', '}') | ('"', '"') | ('\'', '\'') | ('`', '`') => {
                self.open.pop();
                self.end_list(Some(']'), out);
                if let Some(&('[', label)) = self.open.last() {
                    self.list.record.setting = Setting { opener: IN_ARRAY, label };
                    self.list.is_filled = true;
                }
            }
            (_, '[' | '(' | '{' | '"' | '\'' | '`') if self.open.len() < 32 => {
                // A string that leads an inner array is its name.
                let is_name = list.is_element && QUOTES.contains(mark);
                let is_element =
                    inner == '[' && !is_name && (!list.is_filled || list.record.items.is_empty());
                let element = is_element.then_some(Setting { opener: IN_ARRAY, label });
                // A list in the place of a value is a foreign value.
                if !replace(&mut list.is_filled, true) && list.has_data {
                    list.record.setting = element.unwrap_or(list.record.setting);
                    list.record.items.push(Item::Foreign);
                }
                self.end_list(Some(mark), out);
                self.list.is_element = is_element;
                self.list.record.setting = element.unwrap_or(self.list.record.setting);
                self.open.push((mark, self.list.record.setting.label));
            }
            _ => self.end_list(Some(if mark == '=' { ':' } else { mark }), out),
        }
    }

    fn end_list(&mut self, opener: Option<char>, out: &mut Vec<Record>) {
        let setting = Setting { opener, label: if opener.is_some() { self.label } else { 0 } };
        let record = Record { line: self.line, setting, ..Record::default() };
        let mut list = replace(&mut self.list, List { record, ..List::default() });
        list.record.items.extend((list.is_delimited && !list.is_filled).then_some(Item::Blank));
        let is_tail =
            opener.is_none() && list.is_delimited && list.record.setting.opener == Some(']');
        if let Some(board) = out.last_mut().filter(|_| is_tail && list.record.has_scrap) {
            board.spoil("a stray value follows the board");
        }
        let is_loose = list.record.setting.opener == IN_ARRAY && !list.record.core().is_empty();
        // The 1 of `[[[2,4,1,3],1],…]` stands beside a board, like that of `[[1,[2,4,1,3]],…]`.
        let is_nested = matches!(self.open.last(), Some(('[', _)));
        if is_loose && is_nested && !list.is_element && opener == Some(']') {
            list.record.items.push(Item::Foreign);
        }
        if list.has_data || is_loose || (list.is_element && opener == Some(']')) {
            out.push(list.record);
        }
    }
}

impl List {
    /// A colon ends a label. After a board, or the key of `{0: 1}`, it starts no new list.
    fn goes_on_at_colon(&self, bracket: char, previous: Option<&Record>) -> bool {
        let Record { items, setting, text, .. } = &self.record;
        if items.is_empty() {
            return setting.opener == Some(']') && previous.is_some_and(|it| it.items.len() > 3);
        }
        let values = items.iter().rev().take(3).take_while(|it| it.is_value()).count();
        let is_spelt = setting.label == 0 && self.has_data && text.len() > 3;
        values == 3 || is_spelt || (bracket == '{' && values > 0)
    }
}
