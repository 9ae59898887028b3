//! Boards that are drawn row by row: grids and 0/1 matrices.

use super::{Frame, Kind, Syntax};
use crate::Square;
use crate::format::read::frame::rows::{UNKNOWN, packed, ruled, spaced, untangle};
use crate::format::read::{Item, Record, Records, commonest, frame::lists::parted, token};
use itertools::{Itertools, iproduct};
use std::cmp::Reverse;

/// Symbols that mean a queen however often they occur.
pub const QUEENS: &str = "Qq♛♕👑👸";
/// Symbols that mean an empty square in a puzzle, however seldom they occur.
const EMPTY: &str = " ._-0·";
const BLOCKED: &str = "xX";

/// What the grids of one file share.
#[derive(Clone, Default)]
struct Grid {
    is_side_by_side: bool,
    /// How many cells at the left and at the right of a row are coordinates or borders.
    margins: [usize; 2],
    is_puzzle: bool,
    width: usize,
    queen: char,
    /// The symbols of an empty square.
    empty: String,
}

impl Grid {
    fn boards(self, frame: Frame, lines: Records) -> Records {
        let grid = self.clone();
        let lines = lines.update(|line| line.index = token::numbers(&line.text).next());
        let rows = frame(Box::new(lines)).filter(move |row| grid.accepts(row));
        let rows = untangle(Box::new(rows), if self.is_side_by_side { self.width } else { 1 });
        let mut open: Vec<Record> = Vec::new();
        Box::new(rows.batching(move |rows| {
            while open.len() <= self.size(&open).min(1000) {
                let Some(row) = rows.next() else { return self.board(open.split_off(0)) };
                open.push(row);
            }
            // With one row too many, a board ends at the widest gap between them.
            let gap = |&at: &usize| open[at].last_line.abs_diff(open[at - 1].last_line);
            self.board(open.drain(..(1..open.len()).max_by_key(gap)?).collect())
        }))
    }

    fn cells(&self, row: &Record) -> Vec<char> {
        row.text.chars().dropping(self.margins[0]).dropping_back(self.margins[1]).collect()
    }

    fn knows(&self, cell: char) -> bool {
        cell == self.queen || self.empty.contains(cell) || BLOCKED.contains(cell)
    }

    /// Whether this is a row, perhaps a damaged one, and not a rule or a heading in like symbols.
    fn accepts(&self, row: &Record) -> bool {
        let cells = self.cells(row);
        let known = cells.iter().filter(|&&cell| self.knows(cell) || cell == '*').count();
        let is_wide = cells.len() == self.width && (self.is_puzzle || !row.core().is_empty());
        let shortest = if self.queen == '1' { self.width / 2 + 1 } else { self.width.min(2) };
        let has_queen = cells.contains(&self.queen) && cells.len() >= shortest;
        let is_cut = row.is_last && (row.setting.label.is_none() || self.queen != '1');
        row.size.is_some() || (known * 2 > cells.len() && (is_wide || has_queen || is_cut))
    }

    fn size(&self, rows: &[Record]) -> usize {
        let widths = rows.iter().take(5).map(|row| self.cells(row).len());
        commonest(widths).filter(|_| rows.len() > 2).unwrap_or(self.width).max(1)
    }

    fn board(&self, rows: Vec<Record>) -> Option<Record> {
        let size = self.size(&rows);
        let mut board = Record { size: Some(size), line: rows.first()?.line, ..Record::default() };
        board.last_line = rows.last()?.last_line;
        board.damage = rows.iter().find_map(|row| row.damage.clone());
        let counts_from = |top| rows.iter().zip(top..).all(|(row, it)| row.index == Some(it));
        let is_first_on_top = counts_from(1) || (self.is_puzzle && size > 2 && counts_from(0));
        let (mut queens, mut shaded) = (Vec::new(), Vec::new());
        for (row @ Record { last_line: line, .. }, from_top) in rows.iter().zip(0..size) {
            let cells = self.cells(row);
            if cells.len() != size {
                board.spoil(format!("line {line} has {} squares instead of {size}", cells.len()));
            }
            let row = if is_first_on_top { from_top } else { size - 1 - from_top };
            for (cell, square) in cells.into_iter().zip((0..size).map(|it| Square::new(it, row))) {
                match cell {
                    _ if self.empty.contains(cell) => {}
                    _ if cell == self.queen => queens.push(square),
                    _ if BLOCKED.contains(cell) => board.blocked.push(square),
                    '*' => shaded.push(square),
                    _ => board.spoil(format!("line {line} has the unknown symbol {cell:?}")),
                }
            }
        }
        let is_attacked = |square| queens.iter().take(size).any(|queen| queen.attacks(square));
        if rows.len() != size {
            board.spoil(format!("the grid ends after {} of {size} rows", rows.len()));
        } else if !shaded.into_iter().all(is_attacked) {
            board.spoil("no queen attacks a square with '*'; write a blocked square as x");
        }
        board.items.extend(queens.iter().map(|it| Item::Square(it.column as i32, it.row as i32)));
        Some(board)
    }
}

/// Every way in which `head` may have grids. Only the last two frames have them side by side.
pub fn all(head: &[Record], is_puzzle: bool) -> impl Iterator<Item = Syntax> {
    let frames: [Frame; 5] = [spaced, packed, ruled, |lines| spaced(parted(lines, "$1=")), packed];
    iproduct!(0..5, [[0, 0], [1, 0], [1, 1], [0, 1]]).filter_map(move |(at, margins)| {
        let grid = Grid { is_side_by_side: at > 2, margins, is_puzzle, ..Grid::default() };
        learn(head, frames[at], grid)
    })
}

/// The queen is a symbol that says so, or else the second commonest. The commonest is empty.
fn learn(head: &[Record], frame: Frame, mut grid: Grid) -> Option<Syntax> {
    let is_puzzle = grid.is_puzzle;
    let rows = sample(frame(Box::new(head.iter().cloned())).take(30_000), &mut grid)?;
    let filled = rows.iter().filter(|row| !row.core().is_empty());
    let counts = filled.flat_map(|row| grid.cells(row)).counts();
    let mut others = counts.keys().copied().collect_vec();
    others.sort_by_key(|&it| (is_puzzle && !EMPTY.contains(it), Reverse(counts[&it]), it));
    let named = others.iter().position(|&it| QUEENS.contains(it));
    let one = others.iter().position(|&it| it == '1').filter(|&at| at > 0 || grid.width / 2 == 1);
    let has_rarer = if is_puzzle { others.len() == 2 } else { others.len() > 1 && grid.width > 3 };
    let found = named.or(one).or(has_rarer.then_some(1)).map(|at| others.remove(at));
    grid.queen = found.unwrap_or('Q');
    let is_rarer = grid.queen != '1' && !QUEENS.contains(grid.queen);
    let has_rival = is_rarer && others.len() > 1 && counts[&others[1]] * 2 > counts[&grid.queen];
    // An `x` on every square but the queens' means empty. A chequer's second symbol is in each row.
    let has_blocks = others.len() > 1 || found.is_none();
    others.retain(|&it| !has_blocks || !BLOCKED.contains(it));
    let is_empty = |it: &&char| (!is_puzzle && counts[it] >= rows.len()) || ".·".contains(**it);
    grid.empty = others.first().into_iter().chain(others.iter().filter(is_empty)).collect();
    let is_unproven = found.is_none() || (is_puzzle && is_rarer);
    let is_text = is_unproven && grid.empty.contains(char::is_alphabetic);
    let is_cropped = |row: &&Record| row.text.matches(|it| grid.knows(it)).count() > grid.width;
    if is_text || rows.iter().filter(is_cropped).count() * 2 > rows.len() {
        return None;
    }
    let kind = Kind::Grid(if has_rival { UNKNOWN } else { grid.queen });
    Some(Syntax::new(kind, is_rarer && !is_puzzle, move |lines| grid.clone().boards(frame, lines)))
}

/// The first rows that are as wide as the clearest. A row of one symbol may as well be a border.
fn sample(rows: impl Iterator<Item = Record>, grid: &mut Grid) -> Option<Vec<Record>> {
    let mut rows = rows.filter(|row| may_be_row(&grid.cells(row))).take(2000).collect_vec();
    let has_queen = |row: &Record| row.text.contains(|cell| QUEENS.contains(cell));
    let is_mixed = |cells: Vec<char>| cells.len() > 2 && !cells.iter().all_equal();
    let is_clear = |row: &Record| has_queen(row) || is_mixed(grid.cells(row));
    let clearest = rows.iter().max_set_by_key(|row| (has_queen(row), is_clear(row)));
    let width = commonest(clearest.iter().map(|row| grid.cells(row).len()))?;
    let has_borders = !grid.is_puzzle && is_clear(clearest[0]);
    rows.retain(|row| grid.cells(row).len() == width);
    let is_grid = rows.len() >= width.min(2);
    rows.retain(|row| !has_borders || is_clear(row));
    grid.width = width;
    is_grid.then_some(rows)
}

/// A word, a list or a rule is none.
fn may_be_row(cells: &[char]) -> bool {
    let symbols: String = cells.iter().unique().take(5).collect();
    let letters = symbols.matches(|c: char| c.is_alphabetic() && !"QxX".contains(c)).count();
    let is_foreign = |c| matches!(c, '2'..='9' | '─'..='╿' | UNKNOWN);
    let is_square = cells.len() > 1 || symbols.contains(['Q', '♛', 'x']);
    is_square && symbols.chars().count() < 5 && letters <= 2 && !symbols.contains(is_foreign)
}
