//! Boards that are drawn row by row: grids and 0/1 matrices.

use super::Frame;
use super::header::Header;
use super::rows::{Cut, Row, is_plausible, rows};
use super::symbols::{EMPTY, QUEENS, Symbols};
use crate::format::read::commonest;
use crate::format::read::lines::{End, Line};
use crate::format::read::record::Record;
use crate::format::read::token::Item;
use crate::{Result, Square};
use std::cmp::Reverse;

const SAMPLED_ROWS: usize = 10_000;

/// The look of a file's grids, and the one that is being read.
#[derive(Clone)]
pub struct Grid {
    cut: Cut,
    puzzle: bool,
    /// The cells at the left and the right that are coordinates or a border.
    margins: [usize; 2],
    pub symbols: Symbols,
    /// The widths of boards, the usual one first.
    sizes: Vec<usize>,
    /// The lines from one row of a board to the next: 2 with rules between them.
    step: u64,
    open: Vec<Tier>,
}

/// A row of each open board.
#[derive(Clone)]
struct Tier {
    line: u64,
    label: Option<usize>,
    rows: Vec<Row>,
}

impl Grid {
    /// The look that the head has if it is cut in this way.
    pub fn learn(head: &[Line], cut: Cut, puzzle: bool) -> Option<Self> {
        let all = head
            .iter()
            .flat_map(|line| rows(&line.text, cut).into_iter().map(|row| (line.number, row)));
        let sample: Vec<_> = all.filter(|it| is_plausible(&it.1, cut)).take(SAMPLED_ROWS).collect();
        let usual = |test: fn(&Row) -> bool| {
            commonest(sample.iter().map(|it| &it.1).filter(|row| test(row)).map(Vec::len))
        };
        let width = usual(|row| row.iter().any(|&cell| QUEENS.contains(cell)))
            .or_else(|| usual(|row| row.len() > 2 && is_mixed(row)))
            .or_else(|| {
                usual(|row| row.iter().any(|&it| it == 'x' || it == '1' || EMPTY.contains(it)))
            })?;
        let (lines, mut typical): (Vec<u64>, Vec<Row>) =
            sample.iter().filter(|it| it.1.len() == width).cloned().unzip();
        let margins = match [0, width - 1].map(|edge| usize::from(is_margin(&typical, edge))) {
            // A puzzle that is square as it stands has its marks along one edge.
            [0, 1] | [1, 0] if puzzle && typical.len() == width => [0, 0],
            margins => margins,
        };
        typical.retain(|row| margins[0] == 0 || width < 4 || is_mixed(row));
        typical.iter_mut().for_each(|row| trim(row, margins));
        let symbols = Symbols::learn(&typical, puzzle);
        let mut widths: Vec<_> =
            sample.iter().filter(|it| symbols.has_queen(&it.1)).map(|it| it.1.len()).collect();
        widths.sort_unstable();
        let inner = |width: usize| width.saturating_sub(margins[0] + margins[1]);
        let others =
            widths.chunk_by(usize::eq).filter(|run| (4..=run.len()).contains(&inner(run[0])));
        let sizes = [width].into_iter().chain(others.map(|run| run[0])).map(inner).collect();
        let steps =
            lines.windows(2).map(|pair| pair[1] - pair[0]).filter(|&it| it > 0 || !cut.is_beside());
        let step = commonest(steps.map(Reverse)).map_or(1, |step| step.0.max(1));
        let is_grid = match inner(width) {
            0 => false,
            1 => puzzle || symbols.queens.iter().any(|&it| QUEENS.contains(it)),
            2 | 3 if symbols.is_doubtful => false,
            _ => typical.len() > 1,
        };
        is_grid.then_some(Self { cut, puzzle, margins, symbols, sizes, step, open: Vec::new() })
    }

    /// The size of the open board or, if there is none, of one that starts with `row`.
    fn size(&self, row: &[char]) -> usize {
        let width = self.open.first().map_or(row.len(), |tier| tier.rows[0].len());
        if self.sizes.contains(&width) { width } else { self.sizes[0] }
    }

    fn adjoins(&self, line: &Line) -> bool {
        self.open.last().is_some_and(|last| line.number - last.line <= self.step)
    }

    /// Whether this is a row, perhaps a damaged one, and not a rule or a heading in like symbols.
    fn accepts(&self, row: &[char], line: &Line) -> bool {
        let known = row.iter().filter(|&&cell| self.symbols.is_known(cell)).count();
        let is_spacer = row.iter().all(|&it| it == ' ') && !line.text.contains(['|', '\u{FFFD}']);
        let has_queen = self.symbols.has_queen(row);
        if known * 2 <= row.len() || (is_spacer && !self.puzzle && line.end != End::File) {
            false
        } else if row.len() == self.size(row) || line.end == End::File {
            true
        } else if self.adjoins(line) {
            has_queen || self.step == 1
        } else {
            has_queen && row.len() > 1 && line.text.trim().parse::<f64>().is_err()
        }
    }

    fn add(&mut self, rows: Vec<Row>, line: &Line, out: &mut Vec<Record>) {
        // A gap in a board is a stray empty line if the rows after it just complete the board.
        // If they go on, the rows before it were a board cut short.
        if self.open.len() >= self.size(&rows[0]) {
            let start = self.after_last_gap().filter(|_| self.adjoins(line));
            let next_board = self.open.split_off(start.unwrap_or(self.open.len()));
            self.finish(out);
            self.open = next_board;
        }
        let label =
            line.text.split(|c: char| !c.is_ascii_digit()).take(9).find_map(|it| it.parse().ok());
        self.open.push(Tier { line: line.number, label, rows });
        if self.open.len() == self.size(&[]) && self.after_last_gap().is_none() {
            self.finish(out);
        }
    }

    fn after_last_gap(&self) -> Option<usize> {
        let is_gap = |pair: &[Tier]| pair[1].line - pair[0].line > self.step;
        self.open.windows(2).rposition(is_gap).map(|at| at + 1)
    }

    /// The open board at `place` from the left.
    fn record(&self, place: usize) -> Record {
        let size = self.size(&[]);
        let mut record = Record::drawn(self.open[0].line, size);
        record.doubt = self
            .symbols
            .is_doubtful
            .then_some("cannot tell which symbol of the grid is the queen; write it as Q");
        let counts_from = |first| self.open.iter().zip(first..).all(|it| it.0.label == Some(it.1));
        let first_on_top = counts_from(1) || (self.puzzle && size > 2 && counts_from(0));
        for (tier, from_top) in self.open.iter().zip(0..size) {
            let row =
                if first_on_top && self.open.len() > 1 { from_top } else { size - 1 - from_top };
            let cells = tier.rows.get(place).map_or(&[][..], Vec::as_slice);
            if cells.len() != size {
                let width = cells.len();
                record.spoil(format!("line {} has {width} squares instead of {size}", tier.line));
            }
            for (column, &cell) in cells.iter().enumerate().take(size) {
                if self.symbols.queens.contains(&cell) {
                    record.items.push(Item::Square(column as i32, row as i32));
                } else if !self.symbols.is_known(cell) {
                    record.spoil(format!("line {} has the unknown symbol {cell:?}", tier.line));
                } else if !self.symbols.empty.contains(&cell) {
                    record.blocked.push(Square::new(column, row));
                }
            }
        }
        if self.open.len() != size {
            record.spoil(format!("the grid ends after {} of {size} rows", self.open.len()));
        }
        record
    }
}

impl Frame for Grid {
    fn read(&mut self, line: &Line, out: &mut Vec<Record>) -> Result<bool> {
        let mut rows = rows(&line.text, self.cut);
        let mut is_drawn = false;
        rows.iter_mut().for_each(|row| trim(row, self.margins));
        rows.retain(|row| !self.cut.is_beside() || self.accepts(row, line));
        for tier in rows.chunks(if self.cut.is_beside() { usize::MAX } else { 1 }) {
            if self.accepts(&tier[0], line) {
                self.add(tier.to_vec(), line, out);
                is_drawn = true;
            }
        }
        let is_rule = !line.text.contains(|c: char| c.is_ascii_alphanumeric());
        if is_drawn || (is_rule && line.text.trim() != "|") {
            return Ok(true);
        }
        self.finish(out);
        Ok(line.text.trim() == "a" || Header::parse(line).is_some())
    }

    fn finish(&mut self, out: &mut Vec<Record>) {
        let boards = self.open.iter().map(|tier| tier.rows.len()).max().unwrap_or(0);
        out.extend((0..boards).map(|place| self.record(place)));
        self.open.clear();
    }
}

/// Whether half of the cells at this edge are symbols that no board has inside.
fn is_margin(rows: &[Row], edge: usize) -> bool {
    let mixed = rows.iter().filter(|row| is_mixed(row));
    let inside = mixed.flat_map(|row| row.iter().skip(1).take(row.len().max(3) - 2));
    let inside: std::collections::BTreeSet<_> = inside.filter(|it| **it != '…').collect();
    let is_foreign = |cell| !inside.contains(&cell) && !"Q♛xX. ".contains(cell);
    !inside.is_empty() && rows.iter().filter(|row| is_foreign(row[edge])).count() * 2 >= rows.len()
}

fn is_mixed(row: &[char]) -> bool {
    row.iter().any(|&cell| cell != row[0])
}

fn trim(row: &mut Row, [left, right]: [usize; 2]) {
    row.truncate(row.len().saturating_sub(right));
    row.drain(..left.min(row.len()));
}
