//! A shortcut for rows that hold only small numbers, as nearly all do. It gives up at anything
//! else, and leaves that to the `csv` crate.

use super::header::Header;
use crate::format::read::notation::Notation;

/// Marks the last cell of a line. It is above every number that the shortcut takes.
const ENDS_LINE: u8 = 1 << 7;
/// Stands for a number of three digits or more, such as an index.
const LONG: u8 = 100;
/// Stands for a byte that ends no cell.
const WITHIN_CELL: u8 = u8::MAX;

/// The row of each column's queen for each line, if that is all the lines say.
pub(super) fn rows(text: &str, header: &Header, notation: &Notation) -> Option<Vec<u32>> {
    let columns = &header.columns;
    let is_small = notation.size < usize::from(LONG);
    if !is_small || columns.orbit.is_some() || !is_plain(text.as_bytes(), header.delimiter) {
        return None;
    }
    let cells = cells(text.as_bytes());
    let size = notation.size as u32;
    let base = u32::from(notation.base?);
    let mut rows = Vec::with_capacity(cells.len());
    let is_in_order = columns.places.iter().copied().eq(0..columns.width);
    let row = |cell: &u8| u32::from(cell & !ENDS_LINE).wrapping_sub(base);
    for line in cells.chunks(columns.width) {
        let (last, others) = line.split_last()?;
        let marks = others.iter().fold(0, |marks, cell| marks | cell);
        if line.len() < columns.width || last & ENDS_LINE == 0 || marks & ENDS_LINE != 0 {
            return None;
        }
        match is_in_order {
            true => rows.extend(line.iter().map(row)),
            false => rows.extend(columns.places.iter().map(|&place| row(&line[place]))),
        }
    }
    if rows.iter().fold(false, |is_off, &row| is_off | (row >= size)) {
        return None;
    }
    if notation.by_row { by_column(&rows, notation.size) } else { Some(rows) }
}

/// Whether `bytes` are whole lines of digits and delimiters, with no empty cell.
fn is_plain(bytes: &[u8], delimiter: u8) -> bool {
    let [first, .., b'\n'] = bytes else { return false };
    let is_sound = |(before, byte): (&u8, &u8)| {
        let ends_cell = (*byte == delimiter) | (*byte == b'\n');
        byte.is_ascii_digit() | (ends_cell & before.is_ascii_digit())
    };
    let pairs = bytes.iter().zip(&bytes[1..]);
    first.is_ascii_digit() && pairs.fold(true, |all, pair| all & is_sound(pair))
}

/// The numbers of plain `bytes`. Their lengths cannot be predicted, so no branch depends on them.
fn cells(bytes: &[u8]) -> Vec<u8> {
    let mut cells = Vec::with_capacity(bytes.len() / 2);
    // An index of type `u8` needs no check against this.
    let mut kept = [0; 256];
    for part in cell_before_each(bytes).chunks(kept.len() - 1) {
        let mut count = 0u8;
        for &cell in part {
            kept[usize::from(count)] = cell;
            count += u8::from(cell != WITHIN_CELL);
        }
        cells.extend_from_slice(&kept[..count.into()]);
    }
    cells
}

/// For each byte, the cell that it ends. With masks for choices, the compiler uses vectors.
fn cell_before_each(bytes: &[u8]) -> Vec<u8> {
    let padded = [b"\n\n\n", bytes].concat();
    let before = |distance: usize| &padded[3 - distance..][..bytes.len()];
    let (hundreds, tens, ones) = (before(3), before(2), before(1));
    let mut cells = vec![0; bytes.len()];
    for index in 0..bytes.len() {
        let digit = |bytes: &[u8]| bytes[index].wrapping_sub(b'0');
        let mask = |is_true: bool| u8::from(is_true).wrapping_neg();
        let has_tens = mask(digit(tens) < 10);
        let short = (digit(tens) & has_tens).wrapping_mul(10).wrapping_add(digit(ones));
        let number = short.max(LONG & has_tens & mask(digit(hundreds) < 10));
        let mark = ENDS_LINE & mask(bytes[index] == b'\n');
        cells[index] = number | mark | (WITHIN_CELL & mask(digit(bytes) < 10));
    }
    cells
}

/// Lists by row as lists by column, unless one has two queens in a column.
fn by_column(lists: &[u32], size: usize) -> Option<Vec<u32>> {
    const VACANT: u32 = u32::MAX;
    let mut rows = vec![VACANT; lists.len()];
    for (list, rows) in lists.chunks(size).zip(rows.chunks_mut(size)) {
        for (&column, row) in list.iter().zip((0..size as u32).rev()) {
            rows[column as usize] = row;
        }
    }
    (!rows.contains(&VACANT)).then_some(rows)
}
