//! The ways to cut a line into the rows of a grid, and a row into its squares.

use crate::format::read::token::{Item, number};

/// What a cell becomes if it is longer than a symbol.
const UNKNOWN: char = '…';
/// No line of the largest grids is longer.
const MAX_LINE: usize = 1 << 18;

pub type Row = Vec<char>;

#[derive(Clone, Copy, PartialEq)]
pub enum Cut {
    /// `. Q . .` or `[0, 1, 0, 0]`.
    Spaced,
    /// `.Q..`
    Packed,
    /// `|   | Q |   |   |` or `,Q,,`, where an empty square has no symbol.
    Ruled,
    /// `. Q . .   . . Q .`, the rows of boards that stand side by side.
    SpacedBeside,
    /// `.Q.. ..Q.`
    PackedBeside,
}

impl Cut {
    pub const ALL: [Self; 5] =
        [Self::Spaced, Self::Packed, Self::Ruled, Self::SpacedBeside, Self::PackedBeside];

    pub fn is_beside(self) -> bool {
        matches!(self, Self::SpacedBeside | Self::PackedBeside)
    }
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || ",;|/&\\\"'`[](){}".contains(c)
}

/// The rows of a line: of one board, or one of each board beside it.
pub fn rows(line: &str, cut: Cut) -> Vec<Row> {
    if line.len() > MAX_LINE {
        return Vec::new();
    }
    let text = line.rsplit([':', '=', '>']).next().unwrap_or(line);
    let mut rows: Vec<Row> = match cut {
        Cut::Packed | Cut::PackedBeside => {
            let words =
                || line.split(|c| is_gap(c) || ":=>".contains(c)).filter(|it| !it.is_empty());
            let shortest = if words().nth(1).is_some() { 3 } else { 1 };
            let rows = words().filter(|word| !(word.contains('0') && word.contains('.')));
            rows.map(|it| Row::from_iter(it.chars())).filter(|it| it.len() >= shortest).collect()
        }
        Cut::Ruled => vec![ruled(text)],
        Cut::SpacedBeside => {
            let gaps =
                text.trim_matches(is_gap).split(|c| !is_gap(c)).filter(|gap| !gap.is_empty());
            let narrowest = gaps.map(str::len).min().unwrap_or(1);
            let spaces = text.replace(is_gap, " ");
            spaces.split(&" ".repeat(narrowest + 1)).map(spaced).filter(|it| it.len() > 1).collect()
        }
        Cut::Spaced => {
            let text = text.find("[[").map_or(text, |start| &text[start..]).replace("[ ]", "[.]");
            let pieces: Vec<_> = text.split(']').map(spaced).collect();
            if pieces.iter().all(|row| row.len() < 2) { vec![spaced(&text)] } else { pieces }
        }
    };
    rows.retain(|row| !row.is_empty());
    rows
}

/// The cells after any words that lead up to them.
fn spaced(text: &str) -> Row {
    let cells: Vec<_> = text.split(is_gap).filter(|cell| !cell.is_empty()).collect();
    let is_word = |cell: &&str| symbol(cell) == UNKNOWN && number(cell) == Item::Foreign;
    let last_word = cells[..cells.len().saturating_sub(3)].iter().rposition(is_word);
    cells[last_word.map_or(0, |at| at + 1)..].iter().map(|cell| symbol(cell)).collect()
}

fn ruled(text: &str) -> Row {
    // The bars of an old code page are not UTF-8. Its rules are runs of such bytes.
    let text = text.replace(
        char::REPLACEMENT_CHARACTER,
        if text.contains("\u{FFFD}\u{FFFD}") { "" } else { "|" },
    );
    let Some(delimiter) = ['|', ',', ';', '\t'].into_iter().find(|&it| text.contains(it)) else {
        return Row::new();
    };
    let mut cells: Vec<_> = text.split(delimiter).map(|it| it.trim_matches([' ', '"'])).collect();
    if delimiter == '|' && cells.pop_if(|last| last.chars().all(|c| c.is_ascii_digit())).is_some() {
        cells.remove(0);
    }
    cells.into_iter().map(symbol).collect()
}

fn symbol(cell: &str) -> char {
    let mut chars = cell.chars();
    match (chars.next(), chars.next(), chars.next()) {
        (None, ..) => ' ',
        (Some(only), None, _) => only,
        (Some(first), Some(second), None) if first == second && !first.is_numeric() => first,
        _ if cell.eq_ignore_ascii_case("true") => '1',
        _ if cell.eq_ignore_ascii_case("false") => '0',
        _ if cell.contains(['.', 'e', 'E']) && number(cell) == Item::Number(1) => '1',
        _ if cell.contains(['.', 'e', 'E']) && number(cell) == Item::Number(0) => '0',
        _ => UNKNOWN,
    }
}

/// Whether this is more likely a row than a word, a list or a rule, before the symbols are known.
/// Its ends may be coordinates or a border.
pub fn is_plausible(row: &[char], cut: Cut) -> bool {
    let inner = if row.len() > 2 && !matches!(cut, Cut::Packed | Cut::PackedBeside) {
        &row[1..row.len() - 1]
    } else {
        row
    };
    let mut symbols = inner.to_vec();
    symbols.sort_unstable();
    symbols.dedup();
    let letters = symbols.iter().filter(|c| c.is_alphabetic() && !"QxX".contains(**c)).count();
    let is_foreign = |c: &char| matches!(*c, '2'..='9' | '─'..='╿' | UNKNOWN);
    let is_rule = symbols == ['+', '-'] && row.starts_with(&['+']) && row.ends_with(&['+']);
    symbols.len() <= 4 && letters <= 2 && !is_rule && !symbols.iter().any(is_foreign)
}
