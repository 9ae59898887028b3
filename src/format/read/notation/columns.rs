//! Lists of numbers with a first column that counts them, or a last that gives their orbits.

use super::listed::numbers;
use super::{Kind, Syntax};
use crate::format::read::record::Record;
use crate::format::read::token::Item;

pub const INDEXED: Syntax =
    Syntax { kind: Kind::Numbers, read: |it, out| out.push(index(numbers(it))) };
pub const WITH_ORBIT: Syntax =
    Syntax { kind: Kind::Numbers, read: |it, out| out.push(orbit(numbers(it))) };
pub const WITH_BOTH: Syntax =
    Syntax { kind: Kind::Numbers, read: |it, out| out.push(index(orbit(numbers(it)))) };

fn index(mut record: Record) -> Record {
    let first = record.items.iter().position(|&item| item != Item::Blank);
    if let Some(first) = first.filter(|_| record.values() > 1) {
        record.index = record.items.drain(..=first).next_back();
    }
    record
}

fn orbit(mut record: Record) -> Record {
    let last = record.items.iter().rposition(|&item| item != Item::Blank).filter(|&it| it > 0);
    match last.filter(|&last| matches!(record.items[last], Item::Number(1..=8))) {
        Some(last) => record.orbit = record.items.drain(last..).next(),
        None => record.spoil("the line ends in no orbit from 1 to 8"),
    }
    record
}
