//! Lists that are spelt as one word: `2-4-1-3`, `1302` and `a2b4c1d3`.

use crate::format::read::{MAX_ITEMS, Record, token};

pub fn chain(record: Record) -> Record {
    let items = record.word.split(['-', '/', ':']).take(MAX_ITEMS).map(token::item).collect();
    Record { items, ..record }
}

/// A word with a decimal point stays one number.
pub fn digits(mut record: Record) -> Record {
    let word = record.word.trim_end_matches('.');
    if !word.contains('.') {
        record.items = word.split_inclusive(|_| true).take(MAX_ITEMS).map(token::item).collect();
    }
    record
}

pub fn squares(record: Record) -> Record {
    let names = record.word.as_bytes().chunk_by(|a, b| !a.is_ascii_digit() || b.is_ascii_digit());
    let items = names.take(MAX_ITEMS).flat_map(str::from_utf8).map(token::item).collect();
    Record { items, ..record }
}
