//! Lists that have lost their shape: pairs, a matrix, a SAT model or several boards in one run.

use super::listed::{numbers, pairs};
use super::{Kind, Syntax};
use crate::format::read::record::Record;
use crate::format::read::token::Item;

pub const PAIRS: Syntax = Syntax { kind: Kind::Pairs, read: flat_pairs };
pub const MATRIX: Syntax = Syntax { kind: Kind::Named("flat matrices"), read: matrix };
pub const MODEL: Syntax = Syntax { kind: Kind::Named("SAT models"), read: models };
pub const LISTS: Syntax = Syntax { kind: Kind::Numbers, read: |it, out| split(numbers(it), out) };
pub const LISTS_OF_PAIRS: Syntax =
    Syntax { kind: Kind::Pairs, read: |it, out| split(pairs(it), out) };

fn flat_pairs(record: Record, out: &mut Vec<Record>) {
    let record = numbers(record);
    let items = record.core().chunks(2).map(|pair| match *pair {
        [Item::Number(first), Item::Number(second)] => Item::Pair(first, second),
        _ => Item::Foreign,
    });
    out.push(Record { items: items.collect(), ..record });
}

/// N × N zeros and ones, from the top row.
fn matrix(record: Record, out: &mut Vec<Record>) {
    let record = numbers(record);
    if record.values() > 1 && record.within(1) * 2 > record.values() {
        let board = fold(record.line, record.core(), |cell, _| match cell {
            Item::Number(number @ (0 | 1)) => Some(number == 1),
            _ => None,
        });
        let certain = record.values() > 3 || !record.is_labelled();
        out.push(Record { certain, setting: record.setting, spare: record.spare, ..board });
    }
}

/// A variable for each square in turn, negative if it is empty, and then a 0.
fn models(record: Record, out: &mut Vec<Record>) {
    let has_negative = |model: &&[Item]| model.iter().any(|it| matches!(it, Item::Number(..0)));
    for model in record.items.split(|&item| item == Item::Number(0)).filter(has_negative) {
        out.push(fold(record.line, model, |literal, place| {
            (literal.extent() == place + 1).then_some(literal.number()? > 0)
        }));
    }
}

/// The board of which each cell in turn says whether a queen is there.
fn fold(line: u64, cells: &[Item], is_queen: fn(Item, usize) -> Option<bool>) -> Record {
    let size = (cells.len() as f64).sqrt().round() as usize;
    let mut board = Record::drawn(line, size);
    if cells.len() != size * size {
        board.spoil(format!("{} values make no square board", cells.len()));
    }
    for (place, &cell) in cells.iter().enumerate().take(size * size) {
        let queen = Item::Square((place % size) as i32, (size - 1 - place / size) as i32);
        match is_queen(cell, place) {
            Some(is_there) => board.items.extend(is_there.then_some(queen)),
            None => {
                board.spoil(format!("value {} does not say whether a queen is there", place + 1))
            }
        }
    }
    board
}

/// Cuts a run into boards as large as its greatest value.
fn split(mut record: Record, out: &mut Vec<Record>) {
    let has_zero = record.items.iter().any(|it| matches!(it, Item::Number(0) | Item::Pair(0, _)));
    let size = record.items.iter().map(|it| it.extent()).max().unwrap_or(0) + usize::from(has_zero);
    if size < 4 || record.values() <= size {
        return out.push(record);
    }
    let items = record.core().to_vec();
    record.items = Vec::new();
    record.spare.truncate(1);
    out.extend(items.chunks(size).map(|it| Record { items: it.to_vec(), ..record.clone() }));
    if let Some(last) = out.last_mut().filter(|last| last.items.len() < size) {
        last.certain = true;
        last.size = Some(size);
    }
}
