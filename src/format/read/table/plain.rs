//! A shortcut for rows that hold only small numbers, as nearly all do. It gives up at anything
//! else, and leaves that to the `csv` crate.

use super::header::Header;
use crate::format::read::notation::Notation;

/// Marks the last cell of a line. It is above every number that the shortcut takes.
const ENDS_LINE: u32 = 1 << 28;

/// The row of each column's queen for each line, if that is all the lines say.
pub(super) fn rows(text: &str, header: &Header, notation: &Notation) -> Option<Vec<u32>> {
    let columns = &header.columns;
    if columns.orbit.is_some() || !is_plain(text.as_bytes(), header.delimiter) {
        return None;
    }
    let cells = cells(text.as_bytes())?;
    let size = notation.size as u32;
    let base = u32::from(notation.base?);
    let mut rows = Vec::with_capacity(cells.len());
    let is_in_order = columns.places.iter().copied().eq(0..columns.width);
    let row = |cell: &u32| (cell & !ENDS_LINE).wrapping_sub(base);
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
fn cells(bytes: &[u8]) -> Option<Vec<u32>> {
    let mut cells = vec![0; bytes.len() / 2 + 1];
    let (mut count, mut number, mut bits) = (0, 0u32, 0);
    for &byte in bytes {
        cells[count] = number | if byte == b'\n' { ENDS_LINE } else { 0 };
        let digit = u32::from(byte).wrapping_sub(b'0'.into());
        let is_digit = digit < 10;
        count += usize::from(!is_digit);
        let longer = number.wrapping_mul(10).wrapping_add(digit);
        number = std::hint::select_unpredictable(is_digit, longer, 0);
        bits |= number;
    }
    cells.truncate(count);
    // Ten times a number below the mark still fits, so none can pass it unseen.
    (bits < ENDS_LINE).then_some(cells)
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
