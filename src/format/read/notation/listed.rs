//! Lists of numbers, pairs or squares, and what may stand beside them on every line.

use crate::format::read::{Item, Record};
use std::mem::discriminant;

/// Takes out the dashes of `2 - 4 - 1 - 3`.
pub fn plain(mut record: Record) -> Record {
    record.items.retain(|&item| item != Item::Symbol('-') || record.delimiter.is_some());
    record
}

pub fn index(record: Record) -> Record {
    let mut record = plain(record);
    if let [first, _, ..] = *record.core() {
        record.is_indexed = true;
        record.ordinal = Some(first.extent() as i32);
        record.items = record.core()[1..].to_vec();
    }
    record
}

pub fn orbit(mut record: Record) -> Record {
    match *record.core() {
        [ref rest @ .., Item::Number(orbit @ 1..=8)] if !rest.is_empty() => {
            record.items = rest.to_vec();
            record.orbit = Some(orbit);
        }
        _ => record.spoil("the line ends in no orbit from 1 to 8"),
    }
    record
}

/// The longest run of like values: `Solution 1 is 2 4 1 3 after 5 ms`, or `2,4,1,3,0.25`.
pub fn remarks(mut record: Record) -> Record {
    let runs = record.core().chunk_by(|a, b| a.is_value() && discriminant(a) == discriminant(b));
    let run = runs.max_by_key(|run| run.len()).unwrap_or_default().to_vec();
    // A lone letter after a board is a scrap, not a remark.
    if let Some([] | [Item::Symbol('*' | '?' | 'a'..='z') | Item::Null, ..]) =
        record.core().strip_prefix(&*run)
    {
        record.spoil("the line lacks what stands beside the other boards");
    }
    Record { items: run, ..record }
}
