//! Boards that are drawn row by row: grids and 0/1 matrices.

use super::header::Header;
use super::lines::Line;
use super::row::{Row, rows};
use super::{Entry, Found, commonest};
use crate::{Error, Result, Square};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// Symbols that mean a queen however often they occur.
const QUEENS: &str = "Qq♛♕👑👸";
const BLOCKED: &str = "xX";

/// The look of a file's grids, and the one that is being read.
#[derive(Default)]
pub(super) struct Grid {
    pub size: usize,
    pub queens: Vec<char>,
    empty: Vec<char>,
    numbered: bool,
    spaced: bool,
    /// The lines from one row of a board to the next: 2 with rules between them.
    step: u64,
    /// The rows so far, each with the number of its line.
    open: Vec<(u64, Row)>,
}

/// The rows in the head of a file that show what its grids look like.
pub(super) struct Sample {
    rows: Vec<(u64, Row)>,
    numbered: bool,
    pub width: usize,
    /// How many boards the rows with more than one symbol make, as those are no mere rules.
    pub boards: usize,
}

impl Sample {
    pub fn take<'a>(head: impl Iterator<Item = &'a Line> + Clone) -> Option<Self> {
        let collect = |numbered| -> Vec<_> {
            let of_line = |line: &'a Line| {
                // One digit is a heading, except as the matrix `[[1]]`.
                let heading = |row: &Row| {
                    matches!(row.cells[..], ['0' | '1']) && !line.text.starts_with("[[")
                };
                let rows = rows(&line.text, numbered).into_iter();
                rows.filter(move |row| row.is_plausible() && !heading(row))
                    .map(|row| (line.number, row))
            };
            head.clone().flat_map(of_line).collect()
        };
        let (bare, labelled) = (collect(false), collect(true));
        // Coordinates show in lines that are no rows with them, or as a new symbol in each row.
        let symbols = |rows: &[(u64, Row)]| {
            rows.iter().flat_map(|it| &it.1.cells).collect::<BTreeSet<_>>().len()
        };
        let numbered =
            labelled.len() * 2 >= bare.len() * 3 || symbols(&bare) > symbols(&labelled) + 2;
        let mut rows = if numbered { labelled } else { bare };
        let shape = |row: &Row| (row.cells.len(), row.spaced);
        let mixed = || rows.iter().map(|(_, row)| row).filter(|row| row.symbols() > 1);
        let uniform = rows.iter().map(|(_, row)| row).filter(|it| "Qx.01_".contains(it.cells[0]));
        let usual = commonest(mixed().map(shape)).or_else(|| commonest(uniform.map(shape)))?;
        let (width, mixed) = (usual.0, mixed().filter(|row| shape(row) == usual).count());
        rows.retain(|(_, row)| shape(row) == usual);
        let enough = rows.len() >= if mixed > 0 { 2 } else { width };
        enough.then(|| Self { rows, numbered, width, boards: mixed.div_ceil(width) })
    }

    /// Tells the symbols apart. In a puzzle, which may have no queen, only `Q` and `1` are queens.
    pub fn into_grid(self, size: usize, puzzle: bool) -> Result<Grid> {
        let mut counts = BTreeMap::new();
        for &cell in self.rows.iter().flat_map(|(_, row)| &row.cells) {
            *counts.entry(cell).or_insert(0) += 1;
        }
        let mut ranked: Vec<(char, usize)> = counts.into_iter().collect();
        ranked.sort_by_key(|&(symbol, count)| (Reverse(count), symbol));
        let ones_are_rarer = ranked.len() == 1 || ranked[0].0 != '1';
        let is_queen = |c: char| QUEENS.contains(c) || (c == '1' && (ones_are_rarer || puzzle));
        let mut queens: Vec<_> = ranked.iter().map(|it| it.0).filter(|&it| is_queen(it)).collect();
        if puzzle || !queens.is_empty() {
            queens.truncate(if puzzle { queens.len() } else { 1 });
            let keeps_x = ranked.len() <= 2 && !puzzle;
            ranked.retain(|it| !queens.contains(&it.0) && (keeps_x || !BLOCKED.contains(it.0)));
        } else if let Some(&(queen, count)) = ranked.get(1) {
            if ranked[0].1 == count || ranked.get(2).is_some_and(|third| third.1 * 2 > count) {
                let message = "cannot tell which symbol of the grid is the queen; write it as Q";
                return Err(Error::Invalid(message.into()));
            }
            queens.push(queen);
            ranked.truncate(1);
        }
        // A chequered board has two symbols for an empty square, and each is in every row.
        let chequers = ranked.iter().skip(1).filter(|it| !puzzle && it.1 >= self.rows.len());
        let empty = ranked.first().into_iter().chain(chequers).map(|it| it.0).collect();
        let steps = self.rows.windows(2).map(|pair| Reverse(pair[1].0 - pair[0].0));
        let step = commonest(steps).map_or(1, |step| step.0.max(1));
        let (numbered, spaced) = (self.numbered, self.rows[0].1.spaced);
        Ok(Grid { size, queens, empty, numbered, spaced, step, open: Vec::new() })
    }
}

impl Grid {
    pub fn read(&mut self, line: &Line, found: &mut Found) -> Result<()> {
        let mut drawn = false;
        for row in rows(&line.text, self.numbered) {
            let adjoins = self.open.last().is_some_and(|(last, _)| line.number - last <= self.step);
            if !self.accepts(&row, adjoins) {
                continue;
            }
            // A gap in a board is a stray empty line if the rows after it just complete the board.
            // If they go on, the rows before it were a board cut short.
            if self.open.len() == self.size {
                let start = self.after_last_gap().filter(|_| adjoins).unwrap_or(self.size);
                let next_board = self.open.split_off(start);
                self.finish(found)?;
                self.open = next_board;
            }
            drawn = true;
            self.open.push((line.number, row));
            if self.open.len() == self.size && self.after_last_gap().is_none() {
                self.finish(found)?;
            }
        }
        if !drawn && line.text.contains(char::is_alphanumeric) {
            self.finish(found)?;
            if line.text.trim() != "a" && Header::parse(&line.text).is_none() {
                found.skip(line);
            }
        }
        Ok(())
    }

    fn after_last_gap(&self) -> Option<usize> {
        self.open.windows(2).rposition(|pair| pair[1].0 - pair[0].0 > self.step).map(|at| at + 1)
    }

    fn is_known(&self, cell: char) -> bool {
        self.queens.contains(&cell) || self.empty.contains(&cell) || BLOCKED.contains(cell)
    }

    /// Whether this is a row, perhaps a damaged one, and not a rule or a heading in like symbols.
    fn accepts(&self, row: &Row, adjoins: bool) -> bool {
        let width = row.cells.len();
        let known = row.cells.iter().filter(|&&cell| self.is_known(cell)).count();
        let has_queen = row.cells.iter().any(|cell| self.queens.contains(cell));
        let is_number = !row.spaced && row.cells.iter().collect::<String>().parse::<f64>().is_ok();
        match (width == self.size, row.spaced == self.spaced) {
            _ if known * 2 <= width => false,
            (true, alike) => alike || has_queen,
            (false, alike) if !adjoins => alike && has_queen && width > 1 && !is_number,
            (false, alike) => alike && (has_queen || self.step == 1),
        }
    }

    /// Ends the board that is being read, whole or not.
    pub fn finish(&mut self, found: &mut Found) -> Result<()> {
        let (rows, size) = (std::mem::take(&mut self.open), self.size);
        let Some(&(start, _)) = rows.first() else { return Ok(()) };
        let (mut queens, mut blocked, mut damage) = (Vec::new(), Vec::new(), None);
        for ((line, Row { cells, .. }), row) in rows.iter().zip((0..size).rev()) {
            if cells.len() != size {
                let width = cells.len();
                damage.get_or_insert(format!("line {line} has {width} squares instead of {size}"));
            }
            for (column, cell) in cells.iter().enumerate().take(size) {
                if self.queens.contains(cell) {
                    queens.push(Square::new(column, row));
                } else if !self.is_known(*cell) {
                    damage.get_or_insert(format!("line {line} has the unknown symbol {cell:?}"));
                } else if !self.empty.contains(cell) {
                    blocked.push(Square::new(column, row));
                }
            }
        }
        if rows.len() < size {
            damage.get_or_insert(format!("the grid ends after {} of {size} rows", rows.len()));
        }
        found.entries.push_back(Entry::new(start, size, queens, blocked, damage)?);
        Ok(())
    }
}
