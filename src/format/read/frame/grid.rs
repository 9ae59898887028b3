//! Boards that are drawn row by row: grids and 0/1 matrices.

use super::rows::{Look, Row};
use super::symbols::{self, BLOCKED, Symbols};
use crate::Square;
use crate::format::read::{Item, Lines, Record, commonest};
use itertools::Itertools;

/// The grids of one file.
#[derive(Clone)]
pub struct Grid {
    look: Look,
    is_puzzle: bool,
    width: usize,
    pub symbols: Symbols,
}

impl Grid {
    /// The grids in `head`, if it has any with this look.
    pub fn learn(head: Lines, look: Look, is_puzzle: bool) -> Option<Self> {
        let rows = symbols::sample(look.rows(head), is_puzzle)?;
        let symbols = Symbols::learn(&rows, is_puzzle)?;
        let width = rows[0].cells.len();
        let is_drawn = width > 1 || (symbols.queen != '1' && symbols.empty.is_empty());
        let has_square = |row: &&Row| row.margins.iter().flatten().any(|&it| symbols.knows(it));
        let has_margins = rows.iter().filter(has_square).count() * 2 <= rows.len();
        (is_drawn && has_margins).then_some(Self { look, is_puzzle, width, symbols })
    }

    pub fn records(self, lines: Lines) -> impl Iterator<Item = Record> {
        let grid = self.clone();
        let rows = self.look.rows(lines).filter(move |row| grid.accepts(row));
        let mut open: Vec<Row> = Vec::new();
        self.look.untangle(Box::new(rows), self.width).batching(move |rows| {
            while open.len() <= usual_width(&open).min(1000) {
                let Some(row) = rows.next() else { return self.board(open.split_off(0)) };
                open.push(row);
            }
            // With one row too many, a board ends at the widest gap between them.
            let gap = |&at: &usize| open[at].record.line.abs_diff(open[at - 1].record.line);
            let end = (1..open.len()).max_by_key(gap).unwrap_or(1);
            self.board(open.drain(..end).collect())
        })
    }

    /// Whether this is a row, perhaps a damaged one, and not a rule or a heading in like symbols.
    fn accepts(&self, Row { cells, record, .. }: &Row) -> bool {
        let known = cells.iter().filter(|&&cell| self.symbols.knows(cell) || cell == '*').count();
        let is_spacer = record.core().is_empty() && record.delimiter != Some('|');
        let is_wide = cells.len() == self.width && (self.is_puzzle || !is_spacer);
        let queen = self.symbols.queen;
        let shortest = if queen == '1' { self.width / 2 + 1 } else { self.width.min(2) };
        let has_queen = cells.contains(&queen) && cells.len() >= shortest;
        let is_cut_array = record.size.is_some();
        is_cut_array || (known * 2 > cells.len() && (is_wide || has_queen || record.is_last))
    }

    fn board(&self, rows: Vec<Row>) -> Option<Record> {
        let size = if rows.len() > 2 { usual_width(&rows) } else { self.width };
        let mut board = Record { size: Some(size), ..Record::default() };
        board.line = rows.first()?.record.line;
        board.last_line = rows.last()?.record.line;
        board.damage = rows.iter().find_map(|row| row.record.damage.clone());
        let is_first_on_top =
            counts_from(1, &rows) || (self.is_puzzle && size > 2 && counts_from(0, &rows));
        let mut queens = Vec::new();
        let mut shaded = Vec::new();
        for (Row { cells, record: Record { line, .. }, .. }, from_top) in rows.iter().zip(0..size) {
            let row = if is_first_on_top { from_top } else { size - 1 - from_top };
            if cells.len() != size {
                board.spoil(format!("line {line} has {} squares instead of {size}", cells.len()));
            }
            for (&cell, column) in cells.iter().zip(0..size) {
                let square = Square::new(column, row);
                match cell {
                    _ if self.symbols.empty.contains(cell) => {}
                    _ if cell == self.symbols.queen => queens.push(square),
                    _ if BLOCKED.contains(cell) => board.blocked.push(square),
                    '1' if self.is_puzzle => queens.push(square),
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

fn usual_width(rows: &[Row]) -> usize {
    commonest(rows.iter().take(5).map(|row| row.cells.len())).unwrap_or(1)
}

/// Whether the rows are numbered from the top, beginning with `first`.
fn counts_from(first: i32, rows: &[Row]) -> bool {
    rows.iter().zip(first..).all(|(row, number)| row.record.ordinal == Some(number))
}
