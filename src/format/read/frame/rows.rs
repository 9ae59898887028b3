//! The ways to cut a line into the rows of a grid, and a row into its squares.

use crate::format::read::{Item, token::number};

/// What a cell becomes if it is longer than a symbol.
pub const UNKNOWN: char = '…';

pub type Row = Vec<char>;
pub type Cut = fn(&str) -> Vec<Row>;

/// Each cut, and whether the rows of one line belong to boards that stand side by side.
pub const CUTS: [(Cut, bool); 5] =
    [(spaced, false), (packed, false), (ruled, false), (spaced_beside, true), (packed, true)];

fn is_gap(c: char) -> bool {
    c.is_whitespace() || ",;|/&\\\"'`[](){}".contains(c)
}

fn without_label(line: &str) -> &str {
    line.rsplit([':', '=', '>']).next().unwrap_or(line)
}

/// `.Q..`, where a short word beside others is a label and `0.001` a time.
fn packed(line: &str) -> Vec<Row> {
    // What follows a label is a row, so the `:9` of `.Q..:9` is part of one.
    let has_tail =
        line.rsplit(':').next().is_some_and(|it| it.len() < 3 && it.parse::<u8>().is_ok());
    let words = line
        .split(|c| is_gap(c) || "=>".contains(c) || (c == ':' && !has_tail))
        .filter(|word| !word.is_empty());
    let shortest = if words.clone().count() > 1 { 3 } else { 1 };
    let rows = words.filter(|word| !(word.contains('0') && word.contains('.')));
    rows.map(|word| Row::from_iter(word.chars())).filter(|row| row.len() >= shortest).collect()
}

/// `. Q . .`, `[ ][Q][ ][ ]` or `[[0, 1, 0, 0], [0, 0, 0, 1], …]`.
fn spaced(line: &str) -> Vec<Row> {
    let text = without_label(line).replace("[ ]", "[.]");
    let rows: Vec<_> = text.split(']').map(cells).collect();
    if rows.iter().all(|row| row.len() < 2) { vec![cells(&text)] } else { rows }
}

/// `. Q . .   . . Q .`
fn spaced_beside(line: &str) -> Vec<Row> {
    let text = without_label(line).replace('\t', "    ").replace(is_gap, " ");
    let gaps = text.trim().split(|c| c != ' ').map(str::len).filter(|&width| width > 0);
    text.split(&" ".repeat(gaps.min().unwrap_or(1) + 1)).map(cells).collect()
}

/// The cells after any words that lead up to them.
fn cells(text: &str) -> Row {
    let cells: Vec<_> = text.split(is_gap).filter(|cell| !cell.is_empty()).collect();
    let is_word = |cell: &&str| symbol(cell) == UNKNOWN && number(cell) == Item::Foreign;
    let last_word = cells[..cells.len().saturating_sub(3)].iter().rposition(is_word);
    cells[last_word.map_or(0, |at| at + 1)..].iter().map(|cell| symbol(cell)).collect()
}

/// `|   | Q |   |   |` or `,Q,,`, where an empty square has no symbol.
fn ruled(line: &str) -> Vec<Row> {
    // The bars of an old code page are not UTF-8. Its rules are runs of such bytes.
    let bar = if line.contains("\u{FFFD}\u{FFFD}") { "" } else { "|" };
    let text = without_label(line).replace(char::REPLACEMENT_CHARACTER, bar);
    let Some(delimiter) = ['|', ',', ';', '\t'].into_iter().find(|&it| text.contains(it)) else {
        return Vec::new();
    };
    let mut cells: Vec<_> = text.split(delimiter).map(|it| it.trim_matches([' ', '"'])).collect();
    let is_boxed = delimiter == '|' && cells.len() > 2;
    if is_boxed && cells.pop_if(|last| last.chars().all(|c| c.is_ascii_digit())).is_some() {
        cells.remove(0);
    }
    vec![cells.into_iter().map(symbol).collect()]
}

fn symbol(cell: &str) -> char {
    match cell.chars().take(3).collect::<Vec<_>>()[..] {
        [] => ' ',
        [only] => only,
        [first, second] if first == second && !first.is_numeric() => first,
        _ if cell.eq_ignore_ascii_case("true") => '1',
        _ if cell.eq_ignore_ascii_case("false") => '0',
        _ if cell.contains(['.', 'e', 'E']) && number(cell) == Item::Number(1) => '1',
        _ if cell.contains(['.', 'e', 'E']) && number(cell) == Item::Number(0) => '0',
        _ => UNKNOWN,
    }
}

/// Whether this is more likely a row than a word, a list or a rule, before the symbols are known.
pub fn is_plausible(row: &[char]) -> bool {
    let symbols = std::collections::BTreeSet::from_iter(row);
    let letters = symbols.iter().filter(|c| c.is_alphabetic() && !"QxX".contains(***c)).count();
    let is_foreign = |c: &char| matches!(*c, '2'..='9' | '─'..='╿' | UNKNOWN);
    (1..=4).contains(&symbols.len()) && letters <= 2 && !row.iter().any(is_foreign)
}
