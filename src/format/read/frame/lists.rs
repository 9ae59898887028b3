//! Lists, which end at a bracket, a quote, a colon or the end of a line.

use crate::format::read::token::{self, QUOTES, Token};
use crate::format::read::{Item, Line, MAX_ITEMS, Record, Setting};
use logos::Logos;
use std::mem::{replace, take};

/// What a record is made of.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Unit {
    #[default]
    Cells,
    /// Cells, of which a bracket with two numbers is one.
    Pairs,
    /// One cell, for notations that spell a board or a row as a word.
    Word,
}

#[derive(Default)]
struct Cutter {
    unit: Unit,
    /// An empty record on this line, with the last word so far as its label.
    here: Record,
    record: Record,
    ended: Option<Record>,
    brackets: String,
    /// Whether the record began with the innermost bracket.
    is_open: bool,
    /// Whether anything stands after the last delimiter.
    is_filled: bool,
}

pub fn records(mut lines: impl Iterator<Item = Line>, unit: Unit) -> impl Iterator<Item = Record> {
    let mut cutter = Cutter { unit, ..Cutter::default() };
    let mut text = String::new();
    let mut offset = 0;
    std::iter::from_fn(move || {
        while cutter.ended.is_none() {
            if offset < text.len() {
                offset += cutter.read(&text[offset..]);
            } else if let Some(line) = lines.next() {
                cutter.start_line(&line);
                text = tidy(line.text);
                offset = 0;
            } else {
                cutter.finish();
                break;
            }
        }
        cutter.ended.take()
    })
}

/// Tabs that come only in pairs, or among spaces, align the text and delimit nothing.
fn tidy(mut text: String) -> String {
    if text.contains('\t') && (text.contains(' ') || !text.replace("\t\t", "").contains('\t')) {
        text = text.replace('\t', " ");
    }
    // The `3.` that numbers a line is a label, unlike those of NumPy's `3. 1. 4. 2.`
    let Some((first, rest)) = text.trim_start().split_once('.') else { return text };
    let is_numbered = first.parse::<u32>().is_ok() && rest.starts_with(' ') && !rest.contains(". ");
    if is_numbered { text.replacen('.', ":", 1) } else { text }
}

/// Puts a mark in each gap that is wider than the narrowest, as between boards side by side.
pub fn part(line: Line) -> Line {
    let text = line.text.replace(['\t', '|'], "    ");
    let is_tight = text.split(',').skip(1).any(|rest| rest.starts_with(char::is_alphanumeric));
    let narrowest = text.trim().split(|c| c != ' ').filter(|gap| is_tight || !gap.is_empty()).min();
    Line { text: text.replace(&format!("{} ", narrowest.unwrap_or(" ")), "="), ..line }
}

impl Cutter {
    /// Reads `text` until a record ends, and says how many bytes that took.
    fn read(&mut self, text: &str) -> usize {
        for (token, span) in Token::lexer(text).spanned() {
            self.record.is_last = self.here.is_last && text[span.end..].trim_start().is_empty();
            let spelling = &text[span.clone()];
            match token.unwrap_or(Token::Cell(Item::Foreign)) {
                Token::Cell(item) => self.cell(item, spelling),
                Token::Mark(mark) => self.mark(mark),
                Token::Pair(pair) if self.unit == Unit::Pairs => self.cell(pair, ""),
                Token::Pair(_) => {
                    let bracket = spelling.find(['(', '[', '{']).unwrap_or(0);
                    self.cut(spelling.as_bytes()[bracket].into());
                    return span.start + bracket + 1;
                }
            }
            if self.ended.is_some() {
                return span.end;
            }
        }
        text.len()
    }

    fn cell(&mut self, item: Item, spelling: &str) {
        let Record { items, setting, delimiter, word, .. } = &mut self.record;
        if let ([Item::Word(_)], None) = (&items[..], delimiter) {
            setting.label = items.pop();
        }
        let is_in_array = self.brackets.ends_with('[');
        let name = if is_in_array { spelling } else { spelling.trim_matches(QUOTES) };
        if !item.is_value() && name.starts_with(char::is_alphabetic) {
            self.here.setting.label = Some(item);
        }
        items.push(item);
        if self.unit == Unit::Word {
            *word = spelling.trim_matches(QUOTES).into();
            if is_in_array && !self.is_filled {
                *setting = Setting { opener: Some('['), depth: self.brackets.len(), ..*setting };
            }
        }
        if self.unit == Unit::Word || items.len() >= MAX_ITEMS {
            self.cut(' ');
        }
        self.is_filled = true;
    }

    fn mark(&mut self, mark: char) {
        let Record { items, delimiter, .. } = &mut self.record;
        let is_board = || items.iter().rev().take(3).filter(|it| it.is_value()).count() == 3;
        match mark {
            // `[2 4 1 3; 3 1 4 2]` is two lists.
            ';' | '|' if delimiter.is_none_or(|it| it == ',') && is_board() => self.cut(mark),
            ',' | ';' | '|' | '\t' if self.unit == Unit::Word => self.is_filled = false,
            ',' | ';' | '|' | '\t' => {
                // Bars are walls, with nothing before the first or after the last.
                let is_wall = mark == '|' && delimiter.is_none() && !self.is_open;
                delimiter.get_or_insert(mark);
                if !take(&mut self.is_filled) && !is_wall && items.len() < MAX_ITEMS {
                    items.push(Item::Blank);
                }
            }
            // A colon ends a label, but not a board or the key of `{0: 1}`.
            ':' if is_board() => {}
            ':' | '=' | '>' if self.unit == Unit::Pairs && self.brackets.ends_with('{') => {}
            _ => self.cut(mark),
        }
    }

    /// Ends the record at `mark`, and begins the next.
    fn cut(&mut self, mark: char) {
        let is_closed = matches!(mark, ']' | ')' | '}') && self.brackets.pop().is_some();
        let was_open = replace(&mut self.is_open, matches!(mark, '[' | '(' | '{'));
        let depth = if self.brackets.ends_with('[') { self.brackets.len() } else { 0 };
        let is_loose = depth > 0 && (is_closed || mark == '\n') && !self.brackets.ends_with("[[");
        self.brackets.extend(self.is_open.then_some(mark));
        let mut record = replace(&mut self.record, self.here.clone());
        self.record.setting = match mark {
            // What stands loose among the elements of an array is one of them.
            _ if is_loose => record.setting,
            '\n' => Setting::default(),
            '(' | '{' if depth > 0 => Setting { opener: Some('['), depth, ..self.here.setting },
            _ => Setting { opener: Some(mark), depth, ..self.here.setting },
        };
        let awaits_item = !replace(&mut self.is_filled, is_closed) && record.delimiter.is_some();
        if awaits_item && (was_open || record.delimiter != Some('|') || record.items.is_empty()) {
            // A list in the place of a value is a foreign value.
            let is_nested = was_open && self.is_open && record.values() > 0;
            record.items.push(if is_nested { Item::Foreign } else { Item::Blank });
        }
        let has_content = match self.unit {
            Unit::Word => !record.items.is_empty(),
            _ if was_open && is_closed => true,
            _ if record.setting.depth > 0 => !record.core().is_empty(),
            _ => !record.items.is_empty(),
        };
        if has_content || record.damage.is_some() {
            self.ended = Some(Record { last_line: self.here.line, ..record });
        }
    }

    /// Brackets stay open in the next line if an item is due, or that line is indented.
    fn start_line(&mut self, line: &Line) {
        if self.is_filled && line.text.starts_with(char::is_alphanumeric) {
            self.brackets.clear();
        }
        let goes_on = self.is_open && !self.brackets.is_empty() && self.unit != Unit::Word;
        if !goes_on {
            self.cut('\n');
        }
        self.here = Record { ordinal: token::numbers(&line.text).next(), ..Record::on(line) };
        if !goes_on {
            self.record = Record { setting: self.record.setting, ..self.here.clone() };
        }
    }

    fn finish(&mut self) {
        let brackets = take(&mut self.brackets);
        if brackets.contains('[') && (brackets.len() > 1 || !self.is_open) {
            self.record.size = Some(self.record.items.len().max(1));
            self.record.spoil("the file ends inside an array");
        } else if self.is_open {
            self.record.spoil("the closing bracket is missing");
        }
        self.cut('\n');
    }
}
