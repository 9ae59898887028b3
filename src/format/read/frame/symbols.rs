//! Telling from the first rows of a file what the symbols of its grids mean.

use super::rows::Row;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Symbols that mean a queen however often they occur.
pub const QUEENS: &str = "Qq♛♕👑👸";
const BLOCKED: &str = "xX";
/// Symbols that mean an empty square in a puzzle however seldom they occur.
pub const EMPTY: &str = " ._-0·";

#[derive(Clone, Default)]
pub struct Symbols {
    pub queens: Vec<char>,
    pub empty: Vec<char>,
    /// The rarer of a puzzle's two symbols, if it may be queens or blocked squares.
    pub marks: Option<char>,
    /// Whether nothing sets the queen apart from another symbol.
    pub is_doubtful: bool,
}

impl Symbols {
    pub fn learn(rows: &[Row], puzzle: bool) -> Self {
        let mut counts = BTreeMap::new();
        rows.iter().flatten().for_each(|&cell| *counts.entry(cell).or_insert(0) += 1);
        let mut rest: Vec<char> = counts.keys().copied().collect();
        rest.sort_by_key(|it| (puzzle && !EMPTY.contains(*it), Reverse(counts[it])));
        let ones_are_queens = puzzle || rest.len() == 1 || rest.first() != Some(&'1');
        let is_queen = |c: &mut char| QUEENS.contains(*c) || (*c == '1' && ones_are_queens);
        let mut symbols =
            Self { queens: rest.extract_if(.., is_queen).collect(), ..Self::default() };
        match (symbols.queens.len(), &rest[..]) {
            (0, &[empty, marks]) if puzzle => {
                symbols.marks = Some(marks);
                symbols.is_doubtful =
                    !EMPTY.contains(empty) && counts[&empty] <= counts[&marks] + 1;
                rest.truncate(1);
            }
            (0, &[empty, queen, ref others @ ..]) if !puzzle => {
                let has_rival = others.first().is_some_and(|it| counts[it] * 2 > counts[&queen]);
                symbols.is_doubtful = has_rival || counts[&empty] == counts[&queen];
                symbols.queens.push(queen);
                rest.retain(|&it| it == empty || (symbols.is_doubtful && it != queen));
            }
            // An `x` on every square but the queens' means empty.
            (1.., [_]) => {}
            _ => rest.retain(|&it| !BLOCKED.contains(it)),
        }
        symbols.queens.truncate(if puzzle { usize::MAX } else { 1 });
        // A chequered board has two symbols for an empty square, and each is in every row.
        let is_chequer = |it: &&char| symbols.is_doubtful || (counts[*it] >= rows.len() && !puzzle);
        symbols.empty =
            rest.iter().take(1).chain(rest.iter().skip(1).filter(is_chequer)).copied().collect();
        symbols
    }

    pub fn is_known(&self, cell: char) -> bool {
        let is_mark = BLOCKED.contains(cell) || self.marks == Some(cell);
        is_mark || self.queens.contains(&cell) || self.empty.contains(&cell)
    }

    pub fn has_queen(&self, row: &[char]) -> bool {
        row.iter().any(|cell| self.queens.contains(cell))
    }
}
