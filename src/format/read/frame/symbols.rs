//! What the symbols of a file's grids mean.

use super::rows::{Row, UNKNOWN};
use crate::format::read::commonest;
use itertools::Itertools;
use std::cmp::Reverse;

/// Symbols that mean a queen however often they occur.
const QUEENS: &str = "Qq♛♕👑👸";
/// Symbols that mean an empty square in a puzzle, however seldom they occur.
const EMPTY: &str = " ._-0·";
pub const BLOCKED: &str = "xX";

#[derive(Clone)]
pub struct Symbols {
    pub queen: char,
    pub empty: String,
    /// Whether the queen is only the rarer symbol, and another is about as rare.
    pub is_doubtful: bool,
}

impl Symbols {
    /// The queen is a symbol that says so, or else the second commonest. The commonest is empty.
    pub fn learn(rows: &[Row], is_puzzle: bool) -> Option<Self> {
        // A row of blanks may be only a spreadsheet's empty line.
        let filled = rows.iter().filter(|row| row.cells.iter().any(|&cell| cell != ' '));
        let counts = filled.flat_map(|row| row.cells.iter().copied()).counts();
        let mut others = counts.keys().copied().collect_vec();
        others.sort_by_key(|&it| (is_puzzle && !EMPTY.contains(it), Reverse(counts[&it]), it));
        let is_small = rows.first()?.cells.len() < 4;
        let named = others.iter().position(|&it| QUEENS.contains(it));
        let one = others.iter().position(|&it| it == '1').filter(|&at| at > 0 || is_small);
        let has_rarer = if is_puzzle { others.len() == 2 } else { others.len() > 1 && !is_small };
        let found = named.or(one).or(has_rarer.then_some(1)).map(|at| others.remove(at));
        let queen = found.unwrap_or('Q');
        let has_rival =
            others.get(1).is_some_and(|it| Some(&(counts[it] * 2)) > counts.get(&queen));
        // An `x` on every square but the queens' means empty.
        if others.len() > 1 || found.is_none() {
            others.retain(|&it| !BLOCKED.contains(it));
        }
        // A chequered board has a second symbol for an empty square, which is in every row.
        let is_chequer = |it: &char| !is_puzzle && counts[it] >= rows.len();
        let more = others.iter().filter(|it| is_chequer(it) || ". ·".contains(**it));
        let empty: String = others.first().into_iter().chain(more).collect();
        let is_unproven = found.is_none() || (is_puzzle && !is_queen(queen));
        let are_words = is_unproven && empty.contains(char::is_alphabetic);
        (!are_words).then_some(Self { queen, empty, is_doubtful: has_rival && !is_queen(queen) })
    }

    pub fn knows(&self, cell: char) -> bool {
        cell == self.queen || self.empty.contains(cell) || BLOCKED.contains(cell)
    }
}

/// Whether a symbol says by itself that it is a queen.
pub fn is_queen(symbol: char) -> bool {
    symbol == '1' || QUEENS.contains(symbol)
}

/// How surely cells are a row, before their symbols are known.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Clarity {
    /// It may as well be a border.
    Uniform,
    Mixed,
    HasQueen,
}

/// The first rows that are like the clearest ones, and so show the symbols.
pub fn sample(rows: impl Iterator<Item = Row>, is_puzzle: bool) -> Option<Vec<Row>> {
    let mut rows = rows.take(30_000).filter(|row| clarity(row).is_some()).take(2000).collect_vec();
    let clearest = rows.iter().max_set_by_key(|row| clarity(row));
    let width = commonest(clearest.iter().map(|row| row.cells.len()))?;
    let has_borders = !is_puzzle && clarity(clearest[0]) > Some(Clarity::Uniform);
    rows.retain(|row| row.cells.len() == width);
    let is_grid = rows.len() >= width.min(2);
    rows.retain(|row| !has_borders || clarity(row) > Some(Clarity::Uniform));
    is_grid.then_some(rows)
}

/// Nothing for a word, a list or a rule.
fn clarity(Row { cells, .. }: &Row) -> Option<Clarity> {
    let symbols: String = cells.iter().unique().take(5).collect();
    let letters = symbols.matches(|c: char| c.is_alphabetic() && !"QxX".contains(c)).count();
    let is_foreign = |c| matches!(c, '2'..='9' | '─'..='╿' | UNKNOWN);
    match symbols.chars().count() {
        _ if letters > 2 || symbols.contains(is_foreign) => None,
        0 | 5.. => None,
        _ if symbols.contains(|c| QUEENS.contains(c)) => Some(Clarity::HasQueen),
        2.. if cells.len() > 2 => Some(Clarity::Mixed),
        _ => Some(Clarity::Uniform),
    }
}
