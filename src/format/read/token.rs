//! The lexer: a list is cells, and each cell is an item.

use crate::Square;
use itertools::Itertools;

/// No board takes more items.
pub const MAX_ITEMS: usize = 2_000_002;
pub const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Hash)]
pub enum Item {
    Number(i32),
    Pair(i32, i32),
    /// A column and a row, from 0.
    Square(i32, i32),
    /// `null` or the like: a missing queen.
    Null,
    /// A value that no board has: `2.5`, `#N/A`.
    Foreign,
    /// Nothing between two delimiters: a missing queen, or a spreadsheet's unused cell.
    Blank,
    /// What may be a square of a grid.
    Symbol(char),
    /// Any other cell, by a hash of its spelling without the digits at its end.
    Word(u32),
}

impl Item {
    pub fn is_value(self) -> bool {
        !matches!(self, Self::Blank | Self::Symbol(_) | Self::Word(_))
    }

    /// The smallest board that has room for this, whichever the base.
    pub fn extent(self) -> usize {
        match self {
            Self::Number(number @ 0..) => number as usize,
            Self::Pair(first, second) => first.max(second) as usize,
            Self::Square(column, row) => column.max(row) as usize + 1,
            Self::Null => 0,
            _ => usize::MAX,
        }
    }
}

/// The items of a list. Bars are walls, with no cell before the first or after the last.
pub fn items(text: &str) -> Vec<Item> {
    let text = text.trim_ascii();
    let text = text.strip_prefix('|').unwrap_or(text);
    let fields = text.strip_suffix('|').unwrap_or(text).split([',', ';', '|']);
    let cells = fields.flat_map(|field| field.split_ascii_whitespace().pad_using(1, |_| ""));
    cells.take(MAX_ITEMS).map(item).collect()
}

/// A shortcut for a list of numbers below 20, of which files have millions.
pub fn small_numbers(text: &str) -> Option<Vec<Item>> {
    let mut items = Vec::with_capacity(text.len().min(20));
    for cell in text.as_bytes().split(|&byte| byte == b',').take(MAX_ITEMS) {
        items.push(match *cell {
            [ones @ b'0'..=b'9'] => Item::Number(i32::from(ones - b'0')),
            [b'1', ones @ b'0'..=b'9'] => Item::Number(i32::from(10 + ones - b'0')),
            _ => return None,
        });
    }
    Some(items)
}

pub fn item(cell: &str) -> Item {
    let Some(first) = cell.chars().next() else { return Item::Blank };
    // Markdown makes a number bold, and a sentence ends with a stop.
    let bare = cell.trim_start_matches("**").trim_end_matches("**").trim_end_matches('.');
    let value = bare.ends_with(|c: char| c.is_ascii_digit()).then(|| value(bare)).flatten();
    value.unwrap_or_else(|| match cell {
        "true" | "True" | "TRUE" => Item::Symbol('1'),
        "false" | "False" | "FALSE" => Item::Symbol('0'),
        "null" | "NULL" | "None" | "none" | "nil" | "NIL" | "NaN" | "nan" | "NA" => Item::Null,
        "#N/A" | "N/A" | "n/a" | "#REF!" | "#VALUE!" | "#NUM!" => Item::Foreign,
        "_Q_" => Item::Symbol('Q'),
        // A symbol may be repeated, to make a grid look square.
        _ if cell.chars().count() < 4 && cell.chars().all_equal() => Item::Symbol(first),
        _ => Item::Word(crc32fast::hash(cell.trim_end_matches(|c| c < 'A' || c == ']').as_bytes())),
    })
}

/// `2`, `2.0`, `1/2`, `a2` or, as chess players write it, `Qa2`.
fn value(cell: &str) -> Option<Item> {
    if let Ok(number) = cell.parse::<f64>() {
        let is_whole = number.fract() == 0.0;
        return Some(if is_whole { Item::Number(number as i32) } else { Item::Foreign });
    } else if let Some((first, second)) = cell.split_once(['-', '/']) {
        return Some(Item::Pair(first.parse().ok()?, second.parse().ok()?));
    }
    let name = cell.strip_prefix('Q').filter(|rest| rest.starts_with(char::is_lowercase));
    let Square { column, row } = name.unwrap_or(cell).parse().ok()?;
    (column.max(row) < 10_000_000).then_some(Item::Square(column as i32, row as i32))
}

/// The runs of digits in `text`.
pub fn numbers(text: &str) -> impl Iterator<Item = i32> {
    let runs = text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    runs.map(|run| run.parse().unwrap_or(i32::MAX))
}
