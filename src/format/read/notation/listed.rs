//! Lists of numbers, of pairs and of squares, among words.

use super::{Kind, Syntax};
use crate::format::read::record::{Rank, Record, rank};
use crate::format::read::token::Item;

pub const NUMBERS: Syntax = Syntax { kind: Kind::Numbers, read: |it, out| out.push(numbers(it)) };
pub const PAIRS: Syntax = Syntax { kind: Kind::Pairs, read: |it, out| out.push(pairs(it)) };
pub const SQUARES: Syntax = Syntax {
    kind: Kind::Squares,
    read: |it, out| out.push(keep(it, |item| matches!(item, Item::Square(..)))),
};

pub fn numbers(record: Record) -> Record {
    keep(record, |item| matches!(item, Item::Number(_) | Item::Null))
}

pub fn pairs(mut record: Record) -> Record {
    let last = record.items.iter().rposition(|item| matches!(item, Item::Pair(..)));
    let after = record.items.split_off(last.unwrap_or(0));
    record.items.retain(|&item| item != Item::Word);
    record.items.extend(after);
    keep(record, |item| matches!(item, Item::Pair(..)))
}

/// Sets aside the words around the values of one kind. A word among them stays, as damage.
fn keep(mut record: Record, is_wanted: fn(&Item) -> bool) -> Record {
    let is_word = |item: &Item| !is_wanted(item) && *item != Item::Blank;
    if !record.items.iter().any(is_word) {
        return record;
    }
    let items = &mut record.items;
    items.iter_mut().filter(|it| it.is_value() && is_word(it)).for_each(|it| *it = Item::Word);
    let Some(first) = items.iter().position(is_wanted).filter(|_| !record.certain) else {
        return record;
    };
    let last = items.iter().rposition(is_wanted).unwrap_or(first);
    let words = items[first..last].iter().filter(|item| is_word(item)).count();
    let run = items.split(|it| !is_wanted(it)).max_by_key(|run| run.len()).unwrap_or_default();
    let is_prose = last + 1 - first < words * if record.delimited { 2 } else { 4 };
    let lead = if record.delimited { 0 } else { first };
    let queens = match items.element_offset(&run[0]) {
        Some(start) if is_prose || (run.len() >= 4 && rank(run) >= Rank::Whole) => {
            start..start + run.len()
        }
        _ => lead..last + 1,
    };
    record.spare = items.split_off(queens.end);
    record.spare.extend(items.drain(..queens.start).skip(lead));
    record.spare.retain(|&item| item != Item::Blank);
    record
}
