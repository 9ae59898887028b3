//! The piece placement of Forsyth–Edwards Notation, on boards of any size.

use super::{Frame, check_limits};
use crate::Result;
use crate::format::read::commonest;
use crate::format::read::lines::Line;
use crate::format::read::record::Record;
use crate::format::read::token::Item;

#[derive(Clone)]
pub struct Fen;

impl Frame for Fen {
    fn read(&mut self, line: &Line, out: &mut Vec<Record>) -> Result<bool> {
        let words = line.text.split(|c: char| c.is_whitespace() || ",;:=\"'`[]()".contains(c));
        for word in words.filter(|word| is_placement(word)) {
            check_limits(line, word.len(), out)?;
            out.push(record(line.number, word));
        }
        Ok(false)
    }
}

fn is_known(c: char) -> bool {
    matches!(c, '0'..='9' | 'Q' | 'q' | '/')
}

/// A date or a fraction has no queen.
fn is_placement(word: &str) -> bool {
    let ranks = word.split('/').count();
    let sound = word.split('/').filter(|rank| rank.chars().all(is_known)).count();
    let is_empty = ranks > 1 && word.split('/').all(|rank| rank.parse() == Ok(ranks));
    let may_be_cut = ranks > 1 || word.starts_with(char::is_numeric);
    is_empty || (word.contains(['Q', 'q']) && sound * 2 >= ranks && may_be_cut)
}

/// The width of a rank, and the columns of its queens.
fn rank(text: &str) -> (usize, Vec<usize>) {
    let mut width = 0;
    let mut columns = Vec::new();
    for part in text.split_inclusive(|c: char| !c.is_ascii_digit()) {
        let digits = part.trim_end_matches(|c: char| !c.is_ascii_digit());
        width += if digits.is_empty() { 0 } else { digits.parse().unwrap_or(u8::MAX).into() };
        columns.extend(part.ends_with(['Q', 'q']).then_some(width));
        width += usize::from(digits != part);
    }
    (width, columns)
}

fn record(line: u64, placement: &str) -> Record {
    let ranks = placement.split('/').count();
    let widths = placement.split('/').map(|text| rank(text).0);
    let size = commonest(widths.chain([ranks])).unwrap_or(ranks);
    let mut record = Record::drawn(line, size);
    record.certain = ranks > 1;
    if let Some(piece) = placement.chars().find(|&c| !is_known(c)) {
        record.spoil(format!("{piece:?} is not a queen"));
    } else if ranks != size {
        record.spoil(format!("the position has {ranks} ranks instead of {size}"));
    }
    for (text, row) in placement.split('/').zip((0..size).rev()) {
        let (width, columns) = rank(text);
        if width != size {
            record.spoil(format!("rank {} has {width} squares instead of {size}", row + 1));
        }
        record.items.extend(columns.into_iter().map(|it| Item::Square(it as i32, row as i32)));
    }
    record
}
