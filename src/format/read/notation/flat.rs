//! Boards that are run together: in a word such as `2-4-1-3`, or in one long list of numbers.

use crate::format::read::{Item, Record, Records, frame::lists::lists, record::rewritten, token};
use regex::{Regex, regex};

pub fn chain(word: Record) -> Record {
    spell(word, regex!("[^-/]*"))
}

/// A word with a decimal point stays one number.
pub fn digits(word: Record) -> Record {
    spell(word, regex!(r"^.*\..+|[^.]"))
}

pub fn squares(word: Record) -> Record {
    spell(word, regex!("[^0-9]+[0-9]*|[0-9]+"))
}

fn spell(word: Record, cell: &Regex) -> Record {
    let cells = cell.find_iter(&word.text).take(token::MAX_ITEMS);
    Record { items: cells.map(|cell| token::item(cell.as_str())).collect(), ..word }
}

pub fn pairs(lines: Records) -> Records {
    lists(rewritten(lines, vec![(regex!(r"(?-u)\b(\d+)[\s,;]+(\d+)"), "$1/$2")]))
}

/// N × N zeros and ones, from the top row.
pub fn matrix(record: Record) -> Record {
    let is_matrix = record.values() >= 4 && record.within(1) * 2 > record.values();
    if is_matrix { fold(record, |_| [0, 1]) } else { record }
}

/// A variable for each square in turn, negative if it is empty, and then a 0.
pub fn model(mut record: Record) -> Record {
    let is_model = record.items.iter().any(|item| matches!(item, Item::Number(..0)));
    record.items.retain(|&item| item != Item::Symbol('v'));
    record.items.pop_if(|last| is_model && *last == Item::Number(0));
    if is_model { fold(record, |place| [-place, place]) } else { record }
}

/// For each place from 1, `spell` gives the number of an empty square and that of a queen.
fn fold(mut record: Record, spell: fn(i32) -> [i32; 2]) -> Record {
    let size = record.core().len().isqrt() as i32;
    let mut items = Vec::new();
    for (cell, place) in record.core().to_vec().into_iter().zip(0..) {
        let [empty, queen] = spell(place + 1).map(Item::Number);
        items.extend((cell == queen).then(|| Item::Square(place % size, size - 1 - place / size)));
        if record.damage.is_none() && (place >= size * size || ![empty, queen].contains(&cell)) {
            record.spoil(format!("value {} is no square of a board with N = {size}", place + 1));
        }
    }
    Record { items, size: Some(size as usize), ..record }
}
