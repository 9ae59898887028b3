//! Boards that go on from line to line: neighbours with the same first word, or none, are joined.

use crate::format::read::{Item, Item::Number, Line, MAX_ITEMS, Record, token};
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq)]
pub enum Joint {
    Values,
    /// Each line is a queen: `(0, 1)` or `Queen 1: row 2, column 1`.
    Pairs,
    /// A line with N, and then N values.
    Counted,
}

pub fn records(lines: impl Iterator<Item = Line>, joint: Joint) -> impl Iterator<Item = Record> {
    let records = lines.map(move |line| record(&line, joint)).peekable();
    let blocks = records.batching(move |records| {
        let mut block = records.next()?;
        while let Some(next) = records.next_if(|next| goes_on(&block, next)) {
            if let (Joint::Counted, None, &[Number(size)]) = (joint, block.size, &block.items[..]) {
                block.size = Some(size.max(1) as usize);
                block.items.clear();
            }
            block.last_line = next.line;
            block.is_last = next.is_last;
            block.items.extend(next.items);
        }
        Some(block)
    });
    blocks.flat_map(split)
}

fn record(line: &Line, joint: Joint) -> Record {
    let mut record = Record::on(line);
    let mut items = token::items(&line.text).take(MAX_ITEMS).peekable();
    let word = line.text.trim_start().split([' ', ':']).next().unwrap_or_default();
    record.setting.label = items.next_if(|_| word.chars().all(char::is_alphabetic));
    record.items = items.collect();
    let is_listed = record.items.len() == 1 && line.text.ends_with(',');
    if is_listed || (joint != Joint::Pairs && line.text.contains('[')) {
        // It belongs to a list in brackets, which may have been cut.
        record.items.clear();
    } else if joint == Joint::Pairs {
        let pair = token::pair(&line.text).filter(|_| may_be_queen(&record, line));
        // What a cut has left of a pair stays, as damage.
        record.items.retain(|_| line.is_last && pair.is_none());
        record.items.extend(pair);
    }
    record
}

/// Prose is longer, `_ 4 _ 5` is a list, and `a2 c6` has squares where `q1 = 2` has a name.
fn may_be_queen(record: &Record, line: &Line) -> bool {
    let symbols = record.items.iter().filter(|item| matches!(item, Item::Symbol(_))).count();
    let is_plain = |item: &Item| match item {
        Item::Square(..) => line.text.contains(['=', ':']),
        _ => !matches!(item, Number(..0) | Item::Null | Item::Foreign),
    };
    let is_short = record.items.len() < 10 && symbols < 2;
    is_short && record.values() > 0 && record.items.iter().all(is_plain)
}

fn goes_on(block: &Record, next: &Record) -> bool {
    let has_room = match block.items[..] {
        // A 0 after a negative literal ends a SAT model.
        [.., Number(..0), Number(0)] | [.., Number(..0), _, Number(0)] => false,
        _ => block.items.len() < block.size.unwrap_or(MAX_ITEMS),
    };
    let have_values = next.values() > 0 && block.items.iter().rev().any(|it| it.is_value());
    has_room && have_values && next.line == block.last_line + 1 && next.setting == block.setting
}

/// Cuts a run of queens, one on each line, into boards as large as its greatest value.
fn split(mut block: Record) -> Vec<Record> {
    let greatest = block.items.iter().map(|item| item.extent()).max().unwrap_or(0);
    let size = greatest.saturating_add(usize::from(block.count(0) > 0));
    if size < 4 || block.items.len() as u64 != block.last_line - block.line + 1 {
        return vec![block];
    }
    let items = std::mem::take(&mut block.items);
    block.size = Some(size).filter(|&size| items.len() > size);
    let boards = items.chunks(size).zip((block.line..).step_by(size));
    boards.map(|(items, line)| Record { line, items: items.into(), ..block.clone() }).collect()
}
