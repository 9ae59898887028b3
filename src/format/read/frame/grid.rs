//! Boards that are drawn row by row: grids and 0/1 matrices.

use super::rows::{Cut, Row, UNKNOWN, is_plausible};
use crate::board::column_name;
use crate::format::read::{End, Frame, Item, Line, Record, commonest, token};
use crate::{Result, Square};
use std::{cmp::Reverse, collections::BTreeMap};

/// Symbols that mean a queen however often they occur.
const QUEENS: &str = "Qq♛♕👑👸";
/// Symbols that mean an empty square in a puzzle, however seldom they occur.
const EMPTY: &str = " ._-0·";
const BLOCKED: &str = "xX";

/// How the lines of a file become rows.
#[derive(Clone, Copy)]
pub struct Look {
    pub cut: Cut,
    pub side_by_side: bool,
    /// The cells at the left and the right that are coordinates or a border.
    pub margins: [usize; 2],
    pub puzzle: bool,
}

#[derive(Clone)]
pub struct Grid {
    look: Look,
    width: usize,
    pub queen: char,
    /// Whether the queen is only the rarer symbol, and another is about as rare.
    pub is_doubtful: bool,
    empty: String,
    /// The rows so far of each board, from the left.
    open: Vec<Vec<Tier>>,
}

/// A row, its line, and the first number on that line.
#[derive(Clone)]
struct Tier {
    cells: Row,
    line: u64,
    label: Option<i32>,
}

impl Look {
    /// The rows of a line, each after its first cell. No line of the largest grids is too long.
    fn rows(self, line: &Line) -> impl Iterator<Item = (char, Row)> {
        let [left, right] = self.margins;
        let rows = if line.text.len() > 1 << 18 { Vec::new() } else { (self.cut)(&line.text) };
        let wide = rows.into_iter().filter(move |row| row.len() > left + right);
        wide.map(move |row| (row[0], row[left..row.len() - right].to_vec()))
    }
}

impl Grid {
    /// The width and the symbols of the grids in `head`, if it has any with this look.
    pub fn learn(head: &[Line], look: Look) -> Option<Self> {
        let all = head.iter().flat_map(|line| look.rows(line)).take(100_000);
        let mut sample: Vec<_> = all.filter(|it| is_plausible(&it.1)).take(2000).collect();
        let clearest = sample.iter().map(|it| clarity(&it.1)).max()?;
        let clear = sample.iter().filter(|it| clarity(&it.1) == clearest);
        let width = commonest(clear.map(|it| it.1.len()))?;
        // Borders are rows of one symbol.
        sample
            .retain(|it| it.1.len() == width && (it.0 != '#' || look.puzzle || clarity(&it.1) > 0));
        let mut counts = BTreeMap::new();
        sample.iter().flat_map(|it| &it.1).for_each(|&cell| *counts.entry(cell).or_insert(0) += 1);
        let mut rest: Vec<char> = counts.keys().copied().collect();
        rest.sort_by_key(|it| (look.puzzle && !EMPTY.contains(*it), Reverse(counts[it])));
        let named = rest.iter().position(|&it| QUEENS.contains(it));
        let one = rest.iter().position(|&it| it == '1').filter(|&at| at > 0 || width < 4);
        let has_rarer = (width > 3 || (look.puzzle && look.margins[0] == 0))
            && (rest.len() == 2 || (rest.len() > 2 && !look.puzzle));
        let queen = named.or(one).or(has_rarer.then_some(1)).map_or('Q', |at| rest.remove(at));
        let has_rival = rest.get(1).is_some_and(|it| Some(&(counts[it] * 2)) > counts.get(&queen));
        let is_doubtful = has_rival && !is_queen(queen);
        // An `x` on every square but the queens' means empty.
        if rest.len() > 1 || !counts.contains_key(&queen) {
            rest.retain(|&it| !BLOCKED.contains(it));
        }
        // A chequered board has two symbols for an empty square, and each is in every row.
        let is_chequer = |it: char| !look.puzzle && counts[&it] >= sample.len();
        let is_empty =
            |&it: &char| it == rest[0] || is_chequer(it) || (named.is_some() && ". ·".contains(it));
        let empty: String = rest.iter().copied().filter(is_empty).collect();
        let is_label = |it: char| look.margins[1] > 0 || it.is_alphanumeric() || it == UNKNOWN;
        let is_square = |it: char| empty.contains(it) || "xXQ".contains(it) || !is_label(it);
        let bare_edges = sample.iter().filter(|it| is_square(it.0)).count();
        let has_margin = look.margins[0] == 0 || bare_edges * 2 <= sample.len();
        let is_word = !counts.contains_key(&queen) && empty.contains(char::is_alphabetic);
        let is_grid =
            has_margin && !is_word && if width == 1 { queen != '1' } else { sample.len() > 1 };
        is_grid.then_some(Self { look, width, queen, is_doubtful, empty, open: Vec::new() })
    }

    fn is_queen(&self, cell: char) -> bool {
        cell == self.queen || (self.look.puzzle && is_queen(cell) && !self.empty.contains(cell))
    }

    /// Whether this is a row, perhaps a damaged one, and not a rule or a heading in like symbols.
    fn accepts(&self, row: &[char], line: &Line) -> bool {
        let is_known =
            |&&it: &&char| self.is_queen(it) || self.empty.contains(it) || "xX*".contains(it);
        let is_spacer = row.iter().all(|&it| it == ' ') && !line.text.contains(['|', '\u{FFFD}']);
        let is_square =
            row.len() == self.width && (self.look.puzzle || (!is_spacer && self.width > 1));
        let shortest = if self.queen == '1' { self.width / 2 + 1 } else { self.width.min(2) };
        let has_queen = row.contains(&self.queen) && row.len() >= shortest;
        row.iter().filter(is_known).count() * 2 > row.len()
            && (is_square || has_queen || line.end == End::File)
    }

    fn record(&self, tiers: &[Tier]) -> Record {
        let size = if tiers.len() > 2 { size(tiers) } else { self.width };
        let mut record = Record::drawn(tiers[0].line, size);
        let counts_from = |first| tiers.iter().zip(first..).all(|it| it.0.label == Some(it.1));
        let first_on_top = counts_from(1) || (self.look.puzzle && size > 2 && counts_from(0));
        let mut queens = Vec::new();
        let mut shaded = Vec::new();
        for (Tier { cells, line, .. }, from_top) in tiers.iter().zip(0..size) {
            let row = if first_on_top { from_top } else { size - 1 - from_top };
            if cells.len() != size {
                record.spoil(format!("line {line} has {} squares instead of {size}", cells.len()));
            }
            for (&cell, column) in cells.iter().zip(0..size) {
                let square = Square::new(column, row);
                match cell {
                    _ if self.is_queen(cell) => queens.push(square),
                    _ if self.empty.contains(cell) => {}
                    _ if BLOCKED.contains(cell) => record.blocked.push(square),
                    '*' => shaded.push(square),
                    _ => record.spoil(format!("line {line} has the unknown symbol {cell:?}")),
                }
            }
        }
        if tiers.len() != size {
            record.spoil(format!("the grid ends after {} of {size} rows", tiers.len()));
        }
        if !shaded.iter().all(|&it| queens.iter().take(size).any(|queen| queen.attacks(it))) {
            record.spoil("no queen attacks a square with '*'; write a blocked square as x");
        }
        record.items.extend(queens.iter().map(|it| Item::Square(it.column as i32, it.row as i32)));
        record
    }
}

impl Frame for Grid {
    fn read(&mut self, line: &Line, out: &mut Vec<Record>) -> Result<bool> {
        let rows = self.look.rows(line).map(|it| it.1);
        let rows: Vec<_> = rows.filter(|row| self.accepts(row, line)).collect();
        let is_drawn = !rows.is_empty();
        let label = token::numbers(&line.text).next();
        for (place, cells) in rows.into_iter().enumerate() {
            let place = if self.look.side_by_side { place } else { 0 };
            self.open.resize(self.open.len().max(place + 1), Vec::new());
            let tiers = &mut self.open[place];
            tiers.push(Tier { cells, line: line.number, label });
            // With one row too many, a board ends at the widest gap between them.
            if tiers.len() > size(tiers).min(1000) {
                let end = (1..tiers.len()).max_by_key(|&at| tiers[at].line - tiers[at - 1].line);
                let board: Vec<_> = tiers.drain(..end.unwrap_or(1)).collect();
                out.push(self.record(&board));
            }
        }
        if is_drawn || !line.text.contains(|c: char| c.is_ascii_alphanumeric()) {
            return Ok(true);
        }
        self.finish(out);
        Ok(line.text.split_whitespace().zip(0..).all(|(name, column)| name == column_name(column)))
    }

    fn finish(&mut self, out: &mut Vec<Record>) {
        let mut open = std::mem::take(&mut self.open);
        open.sort_by_key(|tiers| tiers[0].line);
        out.extend(open.iter().map(|tiers| self.record(tiers)));
    }
}

/// Whether a symbol says by itself that it is a queen.
pub fn is_queen(symbol: char) -> bool {
    symbol == '1' || QUEENS.contains(symbol)
}

/// The usual width of the first few rows.
fn size(tiers: &[Tier]) -> usize {
    commonest(tiers.iter().take(5).map(|tier| tier.cells.len())).unwrap_or(1)
}

/// How surely a row belongs to a board: it has a queen, or at least differing symbols.
fn clarity(row: &[char]) -> u8 {
    let is_mixed = row.len() > 2 && row.iter().any(|&cell| cell != row[0]);
    if row.iter().any(|&cell| QUEENS.contains(cell)) { 2 } else { u8::from(is_mixed) }
}
