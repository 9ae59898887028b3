//! A puzzle that is drawn as a grid.

use super::cells::{self, Row};
use super::{Line, Marks, Sketch, second_board};
use crate::format::Format;
use crate::format::counted;
use crate::format::read::draft::{Draft, Queen};
use crate::format::read::notation::{Kind, Notation};
use crate::format::read::reading::Reading;
use crate::format::read::text::QUEENS;
use crate::{Error, Result, Square};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// Symbols that mean an empty square, however seldom they occur.
const EMPTY: [char; 5] = ['.', ' ', '_', '-', '0'];
const BLOCKED: [char; 2] = ['x', 'X'];
/// What rules are drawn with.
const RULES: [char; 6] = ['-', '+', '=', '_', '#', '*'];

/// What the symbols of a grid mean.
struct Legend {
    /// The symbol of a queen, or of marks that may be queens.
    queen: char,
    empty: char,
}

/// Whether a grid's symbol for a queen could as well mean a blocked square.
pub(super) fn is_a_mark(symbol: char) -> bool {
    symbol != '1' && !QUEENS.contains(&symbol)
}

/// Nothing if the lines are no grid at all.
pub(super) fn sketch(lines: &[Line], reading: Reading) -> Result<Option<Sketch>> {
    let attempts = [false, true].map(|has_labels| Grid::find(lines, has_labels));
    let likeliest = attempts
        .into_iter()
        .flatten()
        .min_by_key(|grid| (!grid.is_square(), Reverse(grid.rows.len())));
    let Some(grid) = likeliest.filter(|grid| grid.is_no_list(reading)) else { return Ok(None) };
    Format::Grid.check_size(grid.size)?;
    if let Some(extra) = grid.rows.get(grid.size) {
        return Err(second_board(extra.line));
    }
    let legend = grid.legend()?;
    let mut draft = grid.draft(&legend);
    if let Some(line) = grid.foreign_line(lines) {
        draft.spoil(format!("line {line} is no row of the grid"));
    }
    let marks =
        is_a_mark(legend.queen).then(|| read_marks(&mut draft, legend.queen, reading)).flatten();
    let entry =
        draft.into_entry(grid.rows[0].line, Notation::new(Kind::Grid(legend.queen), grid.size));
    Ok(Some(Sketch { entry, marks }))
}

/// Marks are blocked squares if they are `x` or attack each other. Says so where both would do.
fn read_marks(draft: &mut Draft, symbol: char, reading: Reading) -> Option<Marks> {
    let marks: Vec<_> = draft
        .queens
        .iter()
        .map(|mark| Square::new(mark.place as usize, mark.value as usize))
        .collect();
    let are_at_peace = marks.len() <= draft.size
        && marks.iter().all(|mark| !marks.iter().any(|other| mark.attacks(*other)));
    let are_queens = reading.marks_are_queens.unwrap_or(are_at_peace && !BLOCKED.contains(&symbol));
    if !are_queens {
        draft.queens.clear();
        draft.blocked.extend(marks);
    }
    (are_at_peace && reading.marks_are_queens.is_none()).then_some(Marks { symbol, are_queens })
}

struct Grid {
    size: usize,
    rows: Vec<Row>,
}

impl Grid {
    /// The rows of the commonest width, and any other that is drawn in their symbols.
    fn find(lines: &[Line], has_labels: bool) -> Option<Self> {
        let mut rows: Vec<_> =
            lines.iter().flat_map(|&line| cells::rows(line, has_labels)).collect();
        let is_rule = |row: &Row| row.cells.iter().all(|cell| RULES.contains(cell));
        let is_blank = |row: &Row| row.cells.iter().all(|&cell| cell == ' ');
        let mut widths = BTreeMap::new();
        for row in &rows {
            let (clear, all) = widths.entry(row.cells.len()).or_insert((0, 0));
            *clear += usize::from(!is_rule(row) && !is_blank(row));
            *all += 1;
        }
        let (&size, _) =
            widths.iter().max_by_key(|&(width, &(clear, all))| (clear.min(1), all, width))?;
        let fitting = rows.iter().filter(|row| row.cells.len() == size);
        let (clear, plain): (Vec<_>, Vec<_>) =
            fitting.partition(|row| !is_rule(row) && !is_blank(row));
        let examples = if clear.is_empty() { plain } else { clear };
        let symbols: BTreeSet<_> = examples.into_iter().flat_map(|row| row.cells.clone()).collect();
        let is_drawn_alike = |row: &Row| {
            2 * row.cells.iter().filter(|cell| symbols.contains(cell)).count() > row.cells.len()
        };
        let is_near = |row: &Row| 2 * row.cells.len() > size && !is_rule(row) && !is_blank(row);
        rows.retain(|row| is_drawn_alike(row) && (row.cells.len() == size || is_near(row)));
        let mut grid = Self { size, rows };
        grid.drop_padding();
        (!has_labels || grid.has_labels_in_order()).then_some(grid)
    }

    /// A delimiter may end each row of a grid whose empty squares have a symbol.
    fn drop_padding(&mut self) {
        let is_padded =
            |row: &Row| row.cells.iter().position(|&cell| cell == ' ') == Some(self.size - 1);
        if self.size > 1 && self.rows.len() == self.size - 1 && self.rows.iter().all(is_padded) {
            self.size -= 1;
            self.rows.iter_mut().for_each(|row| row.cells.truncate(self.size));
        }
    }

    /// The first column of a damaged matrix is no column of labels.
    fn has_labels_in_order(&self) -> bool {
        let labels: Vec<_> = self.rows.iter().filter_map(|row| row.label).collect();
        let steps = || labels.windows(2).map(|pair| pair[1] as isize - pair[0] as isize);
        let first_board = self.size - 1;
        [1, -1].into_iter().any(|way| steps().take(first_board).all(|step| step == way))
    }

    fn is_square(&self) -> bool {
        self.rows.len() == self.size && self.rows.iter().all(|row| row.cells.len() == self.size)
    }

    /// Whether the rows are no list, pairs or prose that happen to be made of few symbols.
    fn is_no_list(&self, reading: Reading) -> bool {
        let cells = || self.rows.iter().flat_map(|row| &row.cells);
        let is_drawn = |cell: &char| !cell.is_alphanumeric() || matches!(cell, 'Q' | 'x' | 'X');
        let has_size = reading.size.is_none_or(|size| size == self.size);
        match self.size {
            1 => {
                self.is_square()
                    && cells().all(|cell| matches!(cell, 'Q' | 'x' | '.'))
                    && self.rows[0].label.is_some()
            }
            2 => {
                self.is_square()
                    && (cells().all(is_drawn)
                        || (has_size && cells().all(|cell| matches!(cell, '0' | '1'))))
            }
            _ => 2 * self.rows.len() > self.size,
        }
    }

    /// The queen is a symbol that says so, or else the rarer of two.
    fn legend(&self) -> Result<Legend> {
        let mut counts = BTreeMap::new();
        self.rows
            .iter()
            .flat_map(|row| &row.cells)
            .for_each(|&cell| *counts.entry(cell).or_insert(0) += 1);
        let mut symbols: Vec<_> = counts.keys().copied().collect();
        symbols.sort_by_key(|symbol| {
            (!EMPTY.contains(symbol), *symbol != '.', Reverse(counts[symbol]))
        });
        let named = symbols.iter().position(|symbol| QUEENS.contains(symbol));
        let one = symbols.iter().position(|&symbol| symbol == '1').filter(|&place| place > 0);
        let queen = named.or(one).map(|place| symbols.remove(place));
        match (queen, &symbols[..]) {
            (Some(queen), _) => {
                Ok(Legend { queen, empty: symbols.first().copied().unwrap_or('.') })
            }
            (None, &[empty, mark]) => Ok(Legend { queen: mark, empty }),
            (None, [only]) if BLOCKED.contains(only) => Ok(Legend { queen: 'Q', empty: '.' }),
            (None, &[empty]) if !empty.is_alphabetic() => Ok(Legend { queen: 'Q', empty }),
            _ if self.is_square() => Err(Error::UnknownQueen),
            _ => Err(Error::NoBoard),
        }
    }

    fn draft(&self, legend: &Legend) -> Draft {
        let size = self.size;
        let mut draft = Draft { size, ..Draft::default() };
        let counts_from =
            |first| self.rows.iter().zip(first..).all(|(row, number)| row.label == Some(number));
        let is_first_on_top = counts_from(1) || counts_from(0);
        let mut shaded = Vec::new();
        for (from_top, Row { line, cells, .. }) in self.rows.iter().enumerate() {
            if cells.len() != size {
                draft.spoil(format!(
                    "line {line} has {} instead of {size}",
                    counted(cells.len(), "square")
                ));
            }
            let row = if is_first_on_top { from_top } else { size - 1 - from_top };
            for (column, &cell) in cells.iter().enumerate().take(size) {
                match cell {
                    _ if cell == legend.empty => {}
                    _ if cell == legend.queen => draft.queens.push(Queen::at(column, row)),
                    _ if BLOCKED.contains(&cell) => draft.blocked.push(Square::new(column, row)),
                    '*' => shaded.push(Square::new(column, row)),
                    _ => draft.spoil(format!("line {line} has the unknown symbol {cell:?}")),
                }
            }
        }
        if self.rows.len() < size {
            draft.spoil(format!("the grid ends after {} of {size} rows", self.rows.len()));
        }
        draft.check_shading(&shaded);
        draft
    }

    /// A line with text between the rows, which may be a row that could not be read.
    fn foreign_line(&self, lines: &[Line]) -> Option<u64> {
        let within = self.rows[0].line..self.rows[self.rows.len() - 1].line;
        let is_row = |line: &&Line| self.rows.iter().any(|row| row.line == line.number);
        let mut others = lines.iter().filter(|line| within.contains(&line.number) && !is_row(line));
        others.find(|line| line.text.contains(char::is_alphanumeric)).map(|line| line.number)
    }
}
