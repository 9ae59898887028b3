//! The ways to find the rows of grids. The text of a row is then a symbol for each cell.

use super::lists::{lists, words};
use crate::format::read::{Item, Record, Records, record::rewritten};
use itertools::Itertools;
use regex::regex;

/// What a cell becomes if it is no symbol.
pub const UNKNOWN: char = '…';

/// `.Q..`. A number such as `0.001` is no row.
pub fn packed(lines: Records) -> Records {
    let rules = vec![(regex!("/"), " "), (regex!(r"(^| )[0-9]+\.[0-9]+($| )"), " ")];
    words(rewritten(lines, rules))
}

/// `. Q . .` or `[ ][Q][ ][ ]`.
pub fn spaced(lines: Records) -> Records {
    let blank = (regex!(r#"[\[("'] [\])"']"#), " . ");
    let walls = vec![blank, (regex!(r"[\[(]([^0-9])[\])]|\]\["), " $1 ")];
    Box::new(lists(rewritten(lines, walls)).update(|row| row.text = symbols(row.core())))
}

/// `,Q,,` or `|   | Q |   |   |`. An old code page has bars, and rules, that are not UTF-8.
pub fn ruled(lines: Records) -> Records {
    let bars = vec![(regex!(".*\u{FFFD}{2}.*|\u{FFFD}"), "|"), (regex!("\t"), ",")];
    Box::new(lists(rewritten(lines, bars)).update(|row| row.text = symbols(&row.items)))
}

/// The rows of one board after another, where each of `height` lines has a row of several.
pub fn untangle(rows: Records, height: usize) -> Records {
    let bands = rows.peekable().batching(move |rows| {
        let line = rows.peek()?.line;
        let mut band = Vec::new();
        for _ in 0..height {
            let here = rows.peek().map(|row| row.line);
            band.extend((0..100).zip(rows.peeking_take_while(|row| Some(row.line) == here)));
        }
        band.sort_by_key(|&(place, _)| place);
        Some(band.into_iter().map(move |(_, row)| Record { line, ..row }))
    });
    Box::new(bands.flatten())
}

fn symbols(cells: &[Item]) -> String {
    let symbol = |cell: &Item| match *cell {
        Item::Blank => ' ',
        Item::Symbol(symbol) => symbol,
        Item::Number(digit) => char::from_digit(digit as u32, 10).unwrap_or(UNKNOWN),
        _ => UNKNOWN,
    };
    cells.iter().map(symbol).collect()
}
