//! Boards that take a line each: lists of numbers, of pairs or of squares.

use super::header::Header;
use super::lines::Line;
use super::list::{Field, List, lists};
use super::notation::{Kind, Notation};
use super::{Entry, Found, counted};
use crate::{Error, Result, Square};

/// What stands around the queens on each line.
#[derive(Default)]
pub(super) struct Table {
    pub header: Option<Header>,
    /// The line of a header that is made of numbers.
    pub numbered_header: Option<u64>,
    /// The letters of the words that most boards come with.
    pub label: String,
    /// The empty cells or words that start a line.
    pub padding: usize,
    pub index: bool,
    pub orbit: bool,
    /// Whether columns of words follow the queens.
    pub remarks: bool,
}

impl Table {
    pub fn read(&self, line: &Line, notation: &Notation, found: &mut Found) -> Result<()> {
        if self.numbered_header == Some(line.number) {
            return Ok(());
        }
        let header = Header::parse(&line.text)
            .filter(|header| !(notation.kind == Kind::Squares && header.resembles_squares));
        if let Some(header) = header.filter(|it| it.size() > 1 || notation.size == 1) {
            let by_row = header.by_row().filter(|_| notation.base.is_some());
            let turns = by_row.is_some_and(|by_row| by_row != notation.by_row);
            if header.is_native() && (turns || header.reorders(self.header.as_ref())) {
                return Err(Error::Invalid(format!(
                    "the header on line {} changes what the columns mean; split the file there",
                    line.number
                )));
            }
            return Ok(());
        }
        let before = found.entries.len();
        for list in lists_under(self.header.as_ref(), &line.text) {
            if self.looks_like_board(&list, notation) {
                found.entries.push_back(self.entry(line.number, &list, notation)?);
            }
        }
        if found.entries.len() == before {
            found.skip(line);
        }
        Ok(())
    }

    /// The fields of `list` that stand for queens.
    pub fn queens<'a>(&self, list: &'a List, size: usize) -> &'a [Field] {
        let start = self.padding.min(list.leading()) + usize::from(self.index);
        let mut fields = list.fields.get(start..).unwrap_or_default();
        while let [rest @ .., last] = fields
            && rest.len() >= size
            && (*last == Field::Blank || (*last == Field::Word && self.remarks))
        {
            fields = rest;
        }
        if self.orbit && fields.len() == size + 1 { &fields[..size] } else { fields }
    }

    fn looks_like_board(&self, list: &List, notation: &Notation) -> bool {
        let (size, values) = (notation.size, list.values());
        let on_board = |field: &&Field| field.is_value() && field.extent() <= size;
        let small = list.fields.iter().filter(on_board).count();
        let familiar = list.label.is_empty() || list.label == self.label;
        let fills_line = list.delimited && list.fields.len() == size;
        if Kind::of(list).is_some_and(|kind| kind != notation.kind) {
            return false;
        }
        match values {
            0 => false,
            1 if size == 1 => familiar,
            // A lone number is a heading, unless it is set out as the boards are.
            1 => {
                let cut_off = list.bracketed && !list.label.is_empty();
                let partial = fills_line && self.header.is_some();
                familiar && small == 1 && (cut_off || partial || notation.kind == Kind::Squares)
            }
            _ if values * 2 > size => familiar || (values >= 3 && small * 2 >= values),
            _ => small + usize::from(self.index) >= values && (familiar || fills_line),
        }
    }

    fn entry(&self, line: u64, list: &List, notation: &Notation) -> Result<Entry> {
        let size = notation.size;
        let positional = notation.kind == Kind::Numbers;
        let fields = if positional { self.queens(list, size) } else { list.core() };
        let mut damage = (fields.len() > size || (positional && fields.len() < size))
            .then(|| format!("the line has {} instead of {size}", counted(fields.len(), "value")));
        let base = i64::from(notation.base.unwrap_or(0));
        let index = |number| usize::try_from(i64::from(number) - base).ok().filter(|&it| it < size);
        let mut queens = Vec::with_capacity(fields.len());
        for (place, &field) in fields.iter().enumerate() {
            let indices = match field {
                Field::Blank | Field::Null => continue,
                Field::Number(number) if positional => {
                    (place < size).then_some(place).zip(index(number))
                }
                Field::Pair(a, b) | Field::Square(a, b) if !positional => index(a).zip(index(b)),
                _ => {
                    let wanted = if notation.base.is_some() { "whole number" } else { "square" };
                    damage.get_or_insert_with(|| format!("value {} is not a {wanted}", place + 1));
                    continue;
                }
            };
            match indices {
                Some((at, value)) if notation.by_row => {
                    queens.push(Square::new(value, size - 1 - at))
                }
                Some((column, row)) => queens.push(Square::new(column, row)),
                None => _ = damage.get_or_insert_with(|| off_board(field, place, notation)),
            }
        }
        Entry::new(line, size, queens, Vec::new(), damage)
    }
}

/// The lists of a line, cut to the queens' columns where a header shows which those are.
pub(super) fn lists_under(header: Option<&Header>, line: &str) -> Vec<List> {
    header.and_then(|header| header.select(line)).map_or_else(|| lists(line), |list| vec![list])
}

fn off_board(field: Field, place: usize, notation: &Notation) -> String {
    let (size, base) = (notation.size, usize::from(notation.base.unwrap_or(1)));
    let value = match field {
        Field::Square(column, row) => Square::new(column as usize, row as usize).to_string(),
        Field::Pair(first, second) => format!("({first},{second})"),
        _ => format!("the {} in place {}", field.number().unwrap_or_default(), place + 1),
    };
    format!("{value} is off the board, which runs from {base} to {}", size - 1 + base)
}
