//! Lists that have lost their shape: pairs, a matrix, a SAT model or several boards in one run.

use crate::format::read::{Item, Kind, Record, Syntax};

pub const PAIRS: Syntax = Syntax { kind: Kind::Pairs, read: |it, out| out.push(pairs(it, 2)) };
pub const KEYED: Syntax = Syntax { kind: Kind::Pairs, read: |it, out| out.push(pairs(it, 3)) };
pub const MATRIX: Syntax = Syntax { kind: Kind::Named("flat matrices"), read: matrix };
pub const MODELS: Syntax = Syntax { kind: Kind::Named("SAT models"), read: models };
pub const RUNS: Syntax = Syntax { kind: Kind::Numbers, read: split };
pub const RUNS_OF_PAIRS: Syntax = Syntax { kind: Kind::Pairs, read: split };
/// `[1,2]` by itself is a board of two columns.
pub const UNPAIRED: Syntax = Syntax { kind: Kind::Numbers, read: unpair };

/// `1 2 2 4 …`, or with three items to a queen `{1: 2, 2: 4, …}`.
fn pairs(record: Record, stride: usize) -> Record {
    let items = record.core().chunks(stride).map(|pair| match *pair {
        [Item::Number(a), Item::Number(b)] if stride == 2 => Item::Pair(a, b),
        [Item::Number(a), Item::Word, Item::Number(b)] => Item::Pair(a, b),
        _ => pair[0],
    });
    Record { items: items.collect(), ..record }
}

fn unpair(mut record: Record, out: &mut Vec<Record>) {
    if let [Item::Pair(first, second)] = record.items[..] {
        record.items = vec![Item::Number(first), Item::Number(second)];
        out.push(record);
    }
}

/// Cuts a run into boards as large as its greatest value.
fn split(mut record: Record, out: &mut Vec<Record>) {
    let greatest = record.items.iter().map(|it| it.extent()).max().unwrap_or(0);
    let size = greatest.saturating_add(usize::from(record.count(0) > 0));
    if size < 4 || record.values() <= size {
        return out.push(record);
    }
    let items = record.core().to_vec();
    record = Record { items: Vec::new(), certain: true, size: Some(size), ..record };
    out.extend(items.chunks(size).map(|it| Record { items: it.to_vec(), ..record.clone() }));
}

/// N × N zeros and ones, from the top row.
fn matrix(record: Record, out: &mut Vec<Record>) {
    if record.values() < 4 || record.within(1) * 2 <= record.values() {
        return out.push(record);
    }
    out.push(fold(&record, record.core(), |_| [0, 1]));
}

/// A variable for each square in turn, negative if it is empty, and then a 0.
fn models(record: Record, out: &mut Vec<Record>) {
    let has_negative = |model: &&[Item]| model.iter().any(|it| matches!(it, Item::Number(..0)));
    let count = out.len();
    for model in record.items.split(|&item| item == Item::Number(0)).filter(has_negative) {
        out.push(fold(&record, model, |place| [-place, place]));
    }
    out.extend((out.len() == count).then_some(record));
}

/// The board of `cells`. For each place from 1, `spell` gives the numbers for empty and for queen.
fn fold(record: &Record, cells: &[Item], spell: fn(i32) -> [i32; 2]) -> Record {
    let size = cells.len().isqrt() as i32;
    let mut board = Record { setting: record.setting, ..Record::drawn(record.line, size as usize) };
    for (&cell, place) in cells.iter().zip(0..) {
        let [empty, queen] = spell(place + 1).map(Item::Number);
        if place >= size * size || (cell != empty && cell != queen) {
            board.spoil(format!("value {} is no square of a board with N = {size}", place + 1));
            break;
        }
        board
            .items
            .extend((cell == queen).then_some(Item::Square(place % size, size - 1 - place / size)));
    }
    board
}
