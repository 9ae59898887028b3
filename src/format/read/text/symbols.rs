//! The cells of grids that are drawn in symbols.

use super::run::{Gap, Value};
use crate::format::read::fields;
use crate::format::read::lexer::FOREIGN;

/// The number that stands for each kind of cell. No number in a text is read as one of the last three.
pub(super) const EMPTY: i32 = 0;
pub(super) const QUEEN: i32 = 1;
pub(super) const CHEQUER: i32 = FOREIGN + 1;
pub(super) const BLOCKED: i32 = FOREIGN + 2;
pub(super) const SHADED: i32 = FOREIGN + 3;

/// Symbols that mean a queen however often they occur.
pub(super) const QUEENS: [char; 6] = ['Q', 'q', '♛', '♕', '👑', '👸'];

/// Whether a symbol can only mean a queen, and never a blocked square.
pub(in crate::format::read) fn is_sure_queen(symbol: char) -> bool {
    symbol == '1' || QUEENS.contains(&symbol)
}

/// The symbols of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Symbols {
    pub queen: char,
    pub empty: char,
    /// The second colour of a chequered board.
    pub chequer: Option<char>,
    /// Whether `x` is a blocked square, and `*` an attacked one.
    pub has_marks: bool,
    /// Whether the number that starts a line is a label, even if a cell may be that digit too.
    pub has_labels: bool,
    /// What parts the cells, if they are fields and not symbols at even steps.
    pub bar: Option<char>,
}

impl Symbols {
    pub const fn plain(queen: char, empty: char) -> Self {
        Self { queen, empty, chequer: None, has_marks: false, has_labels: false, bar: None }
    }

    pub fn cells(&self, text: &str) -> Vec<Value> {
        let mut cells = match self.bar {
            Some(bar) => self.cells_between_bars(text, bar),
            None => self.cells_in_the_open(text),
        };
        if self.has_labels {
            drop_labels(&mut cells, text);
        }
        cells
    }

    #[inline]
    pub fn number(&self, symbol: char) -> Option<i32> {
        match symbol {
            _ if symbol == self.empty => Some(EMPTY),
            _ if symbol == self.queen => Some(QUEEN),
            _ if Some(symbol) == self.chequer => Some(CHEQUER),
            'x' | 'X' if self.has_marks => Some(BLOCKED),
            '*' if self.has_marks => Some(SHADED),
            _ => None,
        }
    }

    fn cells_in_the_open(&self, text: &str) -> Vec<Value> {
        let mut cells = Vec::new();
        let mut last_end = 0;
        let starts_cell = self.first_bytes();
        for (start, _) in
            text.bytes().enumerate().filter(|&(_, byte)| starts_cell[usize::from(byte)])
        {
            let symbol = text[start..].chars().next().expect("a character starts there");
            let before = start.checked_sub(1).map_or('\n', |last| text.as_bytes()[last].into());
            let end = start + symbol.len_utf8();
            if let Some(number) = self.number(symbol)
                && !self.is_part_of_word(before, symbol, &text.as_bytes()[end..])
            {
                let gap = Gap::exact(&text.as_bytes()[last_end..start]);
                cells.push(Value { start: start as u32, end: end as u32, number, gap });
                last_end = end;
            }
        }
        cells
    }

    /// For each byte, whether a cell may start with it.
    fn first_bytes(&self) -> [bool; 256] {
        let mut starts_cell = [false; 256];
        let marks = ['x', 'X', '*'].into_iter().filter(|_| self.has_marks);
        for symbol in marks.chain([self.queen, self.empty]).chain(self.chequer) {
            starts_cell[usize::from(symbol.encode_utf8(&mut [0; 4]).as_bytes()[0])] = true;
        }
        starts_cell
    }

    /// Whether a symbol belongs to a word or a number, as the `O` of `INFO` and the dot of `1.` do.
    #[inline]
    fn is_part_of_word(&self, before: char, symbol: char, rest: &[u8]) -> bool {
        let after = char::from(rest.first().copied().unwrap_or(b'\n'));
        let is_foreign =
            |other: char| other.is_ascii_alphanumeric() && self.number(other).is_none();
        let is_alike = |other: char| other.is_ascii_digit() == symbol.is_ascii_digit();
        if symbol.is_ascii_alphanumeric() {
            return [before, after].into_iter().any(|other| is_foreign(other) && is_alike(other));
        }
        is_foreign(before) && self.number(after).is_none()
    }

    fn cells_between_bars(&self, text: &str, bar: char) -> Vec<Value> {
        let mut cells = Vec::new();
        for (line_start, line) in fields::lines(text).filter(|(_, line)| line.contains(bar)) {
            let mut gap = Gap::BREAK;
            for (offset, field, content) in barred_fields(line, bar) {
                let Some(number) = content.and_then(|symbol| self.number(symbol)) else {
                    gap = Gap::BREAK;
                    continue;
                };
                let start = (line_start + offset) as u32;
                cells.push(Value { start, end: start + field.len() as u32, number, gap });
                gap = Gap::NOTHING;
            }
        }
        cells
    }
}

/// Drops the cells that are part of the number at the start of their line.
fn drop_labels(cells: &mut Vec<Value>, text: &str) {
    let mut label_ends = fields::lines(text).map(|(start, line)| {
        let after_label =
            line.trim_start().trim_start_matches(|digit: char| digit.is_ascii_digit());
        (start + line.len() - after_label.len(), start + line.len())
    });
    let (mut label_end, mut line_end) = (0, None);
    let mut follows_label = false;
    cells.retain_mut(|cell| {
        while line_end.is_none_or(|end| end < cell.start()) {
            let (label, line) = label_ends.next().expect("every cell is on a line");
            (label_end, line_end) = (label, Some(line));
        }
        if follows_label {
            cell.gap = Gap::BREAK;
        }
        follows_label = cell.start() < label_end;
        !follows_label
    });
}

/// Each field of `line`, with its offset and the one symbol in it. That of a blank is a space.
pub(super) fn barred_fields(
    line: &str,
    bar: char,
) -> impl Iterator<Item = (usize, &str, Option<char>)> {
    let is_drawn = !matches!(bar, ',' | ';' | '\t');
    let mut next = if is_drawn { 0 } else { label_length(line, bar) };
    let fields = line[next..].split(bar).map(move |field| {
        let offset = next;
        next += field.len() + bar.len_utf8();
        // Outside the frame, or between two lines of it, there is no square.
        let is_outside = offset == 0 || (next > line.len() && !field.contains(']'));
        // Nor is there one after the comma that ends a row such as `[' ', 'Q'],`.
        let follows_row = next > line.len() && line[..offset].trim_end_matches(bar).ends_with(']');
        let is_no_square = if is_drawn { is_outside || field.is_empty() } else { follows_row };
        (offset, field, symbol_in(field, bar).filter(|&symbol| symbol != ' ' || !is_no_square))
    });
    fields.filter(move |(_, field, _)| bar != ' ' || !field.is_empty())
}

/// The length of what stands before the bracket that opens a row, as `5 ` does in `5 [Q, , ]`.
fn label_length(line: &str, bar: char) -> usize {
    let first_field = line.split(bar).next().unwrap_or(line);
    first_field.find('[').filter(|_| !first_field.contains(']')).unwrap_or(0)
}

/// The symbol that fills a field, once or twice over, within its padding and brackets.
fn symbol_in(field: &str, bar: char) -> Option<char> {
    let bare = field.trim_matches([' ', '(', ')', '[', ']', '<', '>', '"', '\'']);
    let mut symbols = if bar == ' ' { bare } else { bare.trim_matches('_') }.chars();
    let Some(first) = symbols.next() else { return Some(' ') };
    let is_repeated = |symbol: char| symbol == first && !first.is_ascii_digit();
    (symbols.clone().count() <= 2 && symbols.all(is_repeated)).then_some(first)
}
