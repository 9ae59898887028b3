//! The ways to find the rows of grids in lines.

use super::lists::{self, Unit};
use crate::format::read::{Item, Line, Lines, Record};
use itertools::{Itertools, iproduct};

/// What a cell becomes if it is no symbol.
pub const UNKNOWN: char = '…';

type Rows<'a> = Box<dyn Iterator<Item = Row> + 'a>;

pub struct Row {
    pub cells: Vec<char>,
    /// The cells at its ends that are taken for coordinates or borders.
    pub margins: [Option<char>; 2],
    pub record: Record,
}

#[derive(Clone, Copy)]
pub struct Look {
    cut: Cut,
    /// Whether the first cell of a row is no square, and whether the last is none.
    margins: [bool; 2],
    is_side_by_side: bool,
}

/// `. Q . .`, `.Q..`, or `,Q,,` and `|   | Q |   |   |`, where an empty square has no symbol.
#[derive(Clone, Copy, PartialEq)]
enum Cut {
    Spaced,
    Packed,
    Ruled,
}

impl Look {
    pub fn all() -> impl Iterator<Item = Self> {
        let margins = [[false, false], [true, false], [true, true], [false, true]];
        iproduct!([false, true], margins, [Cut::Spaced, Cut::Packed, Cut::Ruled])
            .map(|(is_side_by_side, margins, cut)| Self { cut, margins, is_side_by_side })
    }

    pub fn rows(self, lines: Lines) -> impl Iterator<Item = Row> {
        let unit = if self.cut == Cut::Packed { Unit::Word } else { Unit::Cells };
        lists::records(lines.map(move |it| self.mark(it)), unit).map(move |it| self.row(it))
    }

    fn mark(self, line: Line) -> Line {
        let text = match self.cut {
            Cut::Spaced if self.is_side_by_side => return lists::part(line),
            Cut::Packed => line.text.replace('/', " "),
            Cut::Ruled if line.text.contains('\t') && !line.text.contains('|') => {
                line.text.replace('\t', ",")
            }
            // The bars of an old code page are not UTF-8, and its rules are runs of such bytes.
            Cut::Ruled if !line.text.contains("\u{FFFD}\u{FFFD}") => {
                line.text.replace('\u{FFFD}', "|")
            }
            _ => line.text,
        };
        Line { text, ..line }
    }

    fn row(self, record: Record) -> Row {
        let items = if self.cut == Cut::Ruled { &record.items } else { record.core() };
        let symbols = items.iter().skip_while(|it| matches!(it, Item::Word(_))).map(symbol);
        // `0.001` is a time.
        let is_spelt =
            self.cut == Cut::Packed && !matches!(items, [Item::Foreign | Item::Number(..0)]);
        let mut cells: Vec<_> =
            if is_spelt { record.word.chars().collect() } else { symbols.collect() };
        let left = (self.margins[0] && !cells.is_empty()).then(|| cells.remove(0));
        let right = cells.pop_if(|_| self.margins[1]);
        Row { cells, margins: [left, right], record }
    }

    /// The rows of one board after another, though a line may have a row of each of several.
    pub fn untangle(self, rows: Rows, size: usize) -> Rows {
        if !self.is_side_by_side {
            return rows;
        }
        let bands = rows.peekable().batching(move |rows| {
            let mut band = Vec::new();
            for _ in 0..size {
                let line = rows.peek().map(|row| row.record.line);
                let beside = rows.peeking_take_while(|row| Some(row.record.line) == line);
                band.extend(beside.take(100).enumerate());
            }
            band.sort_by_key(|&(place, _)| place);
            (!band.is_empty()).then_some(band)
        });
        Box::new(bands.flatten().map(|(_, row)| row))
    }
}

fn symbol(item: &Item) -> char {
    match *item {
        Item::Blank => ' ',
        Item::Symbol(symbol) => symbol,
        Item::Number(digit) => char::from_digit(digit as u32, 10).unwrap_or(UNKNOWN),
        _ => UNKNOWN,
    }
}
