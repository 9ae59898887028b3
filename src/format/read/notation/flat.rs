//! Lists that have lost their shape: pairs, a matrix or a SAT model in one run of numbers.

use crate::format::read::{Item, Record};

/// `1 2 2 4 …` or `{1: 2, 2: 4, …}`.
pub fn pairs(record: Record) -> Record {
    let items = record.core().chunks(2).map(|pair| match *pair {
        [Item::Number(first), Item::Number(second)] => Item::Pair(first, second),
        _ => pair[0],
    });
    Record { items: items.collect(), ..record }
}

/// N × N zeros and ones, from the top row.
pub fn matrix(record: Record) -> Record {
    let is_matrix = record.values() >= 4 && record.within(1) * 2 > record.values();
    if is_matrix { fold(record, |_| [0, 1]) } else { record }
}

/// A variable for each square in turn, negative if it is empty, and then a 0.
pub fn model(mut record: Record) -> Record {
    let is_model = record.items.iter().any(|item| matches!(item, Item::Number(..0)));
    record.items.pop_if(|last| is_model && *last == Item::Number(0));
    if is_model { fold(record, |place| [-place, place]) } else { record }
}

/// For each place from 1, `spell` gives the number of an empty square and that of a queen.
fn fold(record: Record, spell: fn(i32) -> [i32; 2]) -> Record {
    let size = record.core().len().isqrt() as i32;
    let mut board = Record { items: Vec::new(), size: Some(size as usize), ..record.clone() };
    for (&cell, place) in record.core().iter().zip(0..) {
        let [empty, queen] = spell(place + 1).map(Item::Number);
        if place >= size * size || (cell != empty && cell != queen) {
            board.spoil(format!("value {} is no square of a board with N = {size}", place + 1));
            break;
        } else if cell == queen {
            board.items.push(Item::Square(place % size, size - 1 - place / size));
        }
    }
    board
}
