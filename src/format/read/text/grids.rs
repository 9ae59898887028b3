//! Runs of cells as the rows of grids, or each as a whole matrix.

use super::page::Page;
use super::run::{self, Value};
use super::stacking::{self, Row};
use super::symbols::{BLOCKED, CHEQUER, EMPTY, QUEEN, SHADED};
use crate::Square;
use crate::format::counted;
use crate::format::read::draft::{Draft, Queen};
use crate::format::read::lexer::tokens;
use std::ops::Range;

/// How runs make boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Drawing {
    /// The numbers of a queen's cell and of an empty one.
    pub queen: i32,
    pub empty: i32,
    /// Whether the first value of a run is the number of its row.
    pub has_labels: bool,
    /// Whether the empty squares have two colours.
    pub is_chequered: bool,
    pub arrangement: Arrangement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arrangement {
    /// Each row follows the last, below it or on its line.
    InTurn,
    /// Rows that share a line belong to different boards.
    SideBySide,
    /// Rules or padding stand between the rows, and look like rows without a queen.
    Padded,
    /// Each run is a whole matrix.
    Flat,
}

impl Drawing {
    /// For the cells of [`Symbols`](super::symbols::Symbols), and for 0/1 matrices.
    pub const PLAIN: Self = Self {
        queen: QUEEN,
        empty: EMPTY,
        has_labels: false,
        is_chequered: false,
        arrangement: Arrangement::InTurn,
    };

    pub fn drafts(&self, page: &Page, runs: &[&[Value]]) -> Vec<Draft> {
        let mut rows = self.rows(page, runs);
        match self.arrangement {
            Arrangement::InTurn => self.stack(page, &rows),
            Arrangement::Flat => rows.iter().map(|row| self.flat(page, row)).collect(),
            Arrangement::Padded => {
                let all = rows.len();
                rows.retain(|row| row.queens > 0);
                let is_padded = 3 * rows.len() <= 2 * all;
                if is_padded { self.stack(page, &rows) } else { Vec::new() }
            }
            Arrangement::SideBySide => {
                let stacks = stacking::by_place_on_line(rows);
                let mut drafts: Vec<_> =
                    stacks.iter().flat_map(|rows| self.stack(page, rows)).collect();
                drafts.sort_by_key(|draft| draft.span.start);
                drafts
            }
        }
    }

    pub fn rows<'a>(&self, page: &Page, runs: &[&'a [Value]]) -> Vec<Row<'a>> {
        runs.iter().filter_map(|run| self.row(page, run)).collect()
    }

    /// A run as a row, if most of it is cells.
    fn row<'a>(&self, page: &Page, run: &'a [Value]) -> Option<Row<'a>> {
        let cells = &run[usize::from(self.has_labels)..];
        let (mut queens, mut foreign, mut column) = (0, 0, 0);
        for (place, cell) in cells.iter().enumerate() {
            if cell.number == self.queen {
                queens += 1;
                column = place;
            } else if cell.number != self.empty
                && ![CHEQUER, BLOCKED, SHADED].contains(&cell.number)
            {
                foreign += 1;
            }
        }
        let is_sound = queens == 1 && foreign == 0 && self.do_colours_take_turns(cells);
        let is_row = cells.len() > 1 && 2 * foreign < cells.len();
        if !is_row {
            return None;
        }
        let line = page.line_at(cells[0].start());
        let goes_down = cells[1].gap.has_line_end();
        let last_line = if goes_down { page.line_at(run::span(cells).end) } else { line };
        Some(Row { cells, line, last_line, queens, column: is_sound.then_some(column) })
    }

    fn stack(&self, page: &Page, rows: &[Row]) -> Vec<Draft> {
        stacking::boards(page, rows)
            .iter()
            .map(|(rows, size)| self.draw(page, rows, *size))
            .collect()
    }

    /// The board of `size` that `rows` make, from the top down.
    pub fn draw(&self, page: &Page, rows: &[&Row], size: usize) -> Draft {
        let span = rows[0].cells[0].start()..run::span(rows[rows.len() - 1].cells).end;
        let mut draft = Draft { span, size, queens: Vec::with_capacity(size), ..Draft::default() };
        draft.rows = rows.iter().map(|row| run::span(row.cells)).collect();
        let is_first_on_top = are_labelled_from_the_top(page, rows);
        let mut shaded = Vec::new();
        for (row, from_top) in rows.iter().zip(0..size) {
            if row.cells.len() != size {
                draft.spoil(misshapen(page, row, size));
            }
            let rank = if is_first_on_top { from_top } else { size - 1 - from_top };
            self.mark(page, row, |column| Square::new(column, rank), &mut draft, &mut shaded);
        }
        draft.queens.retain(|queen| (queen.place as usize) < size);
        if rows.len() != size {
            draft.spoil(format!("the grid ends after {} of {size} rows", rows.len()));
        }
        self.check_colours(page, rows, &mut draft);
        draft.check_shading(&shaded);
        draft
    }

    fn flat(&self, page: &Page, row: &Row) -> Draft {
        let length = row.cells.len();
        let size = (length as f64).sqrt().round() as usize;
        let mut draft = Draft { span: run::span(row.cells), size, ..Draft::default() };
        if length != size * size {
            draft.spoil(format!(
                "the line has {} instead of {}",
                counted(length, "square"),
                size * size
            ));
            return draft;
        }
        let square = |place| Square::new(place % size, size - 1 - place / size);
        self.mark(page, row, square, &mut draft, &mut Vec::new());
        self.check_colours(page, &[row], &mut draft);
        draft
    }

    /// Adds the queens and the blocked squares of `row` to `draft`, and its `*` marks to `shaded`.
    fn mark(
        &self,
        page: &Page,
        row: &Row,
        square: impl Fn(usize) -> Square,
        draft: &mut Draft,
        shaded: &mut Vec<Square>,
    ) {
        let unknown = |cell: &Value| unknown_symbol(row, &page.text[cell.start()..cell.end()]);
        for (place, cell) in row.cells.iter().enumerate() {
            match cell.number {
                number if number == self.empty || number == CHEQUER => {}
                number if number == self.queen => {
                    let Square { column, row } = square(place);
                    draft.queens.push(Queen::at(column, row));
                }
                BLOCKED => draft.blocked.push(square(place)),
                SHADED => shaded.push(square(place)),
                _ => draft.spoil(unknown(cell)),
            }
        }
    }

    /// Where two colours do not take turns, the rarer of them is no colour but an unknown symbol.
    fn check_colours(&self, page: &Page, rows: &[&Row], draft: &mut Draft) {
        if rows.iter().all(|row| row.column.is_some() || self.do_colours_take_turns(row.cells)) {
            return;
        }
        let cells = || rows.iter().flat_map(|row| row.cells.iter().map(move |cell| (row, cell)));
        let count = |colour: i32| cells().filter(|(_, cell)| cell.number == colour).count();
        let colours = [CHEQUER, EMPTY].into_iter().filter(|&colour| count(colour) > 0);
        let rarer = colours.min_by_key(|&colour| count(colour));
        if let Some((row, cell)) = cells().find(|(_, cell)| Some(cell.number) == rarer) {
            draft.spoil(unknown_symbol(row, &page.text[cell.start()..cell.end()]));
        }
    }

    /// Whether the empty squares of a row change colour at each step, if they have two.
    fn do_colours_take_turns(&self, cells: &[Value]) -> bool {
        if !self.is_chequered {
            return true;
        }
        let coloured =
            cells.iter().enumerate().filter(|(_, cell)| [EMPTY, CHEQUER].contains(&cell.number));
        let mut phases =
            coloured.map(|(place, cell)| (cell.number == CHEQUER) == place.is_multiple_of(2));
        let first = phases.next();
        phases.all(|phase| Some(phase) == first)
    }
}

/// The last number before a row, on its line.
pub(super) fn label(page: &Page, row: &Row) -> Option<i32> {
    tokens(page.lead(row.cells[0].start())).last()?.lexeme.number()
}

/// Whether the labels of `rows` count up from 0 or from 1.
fn are_labelled_from_the_top(page: &Page, rows: &[&Row]) -> bool {
    let Some(first @ (0 | 1)) = label(page, rows[0]) else { return false };
    rows.iter().zip(first..).all(|(row, number)| label(page, row) == Some(number))
}

/// Where the first row of a grid starts that has other words before it than the second row has.
/// Labels and a logger's prefix are the same on every row, and the words of prose are not.
pub(super) fn row_after_prose(page: &Page, grid: &Draft) -> Option<usize> {
    let words_between = |two: &[Range<usize>]| {
        let between = &page.text[two[0].end..two[1].start];
        between.split(|symbol: char| !symbol.is_alphabetic()).filter(|word| word.len() > 1)
    };
    let first_two = grid.rows.get(..2)?;
    let differ = |two: &&[Range<usize>]| words_between(two).ne(words_between(first_two));
    grid.rows.windows(2).find(differ).map(|two| two[1].start)
}

/// Why a row has the wrong width. An unknown symbol breaks a row into two runs, so if there is one
/// beside this run, that is the cause.
fn misshapen(page: &Page, row: &Row, size: usize) -> String {
    let span = run::span(row.cells);
    let gap = &page.text[row.cells[0].end()..row.cells[1].start()];
    let is_cell =
        |symbol: &str| row.cells.iter().any(|cell| &page.text[cell.start()..cell.end()] == symbol);
    let after = page.trail(span.end).split(gap).filter(|field| !field.is_empty());
    let before = page.lead(span.start).rsplit(gap).filter(|field| !field.is_empty());
    for neighbours in [after.take(2).collect::<Vec<_>>(), before.take(2).collect()] {
        if let [foreign, beyond] = neighbours[..]
            && row.cells.len() < size
            && (is_cell(beyond) || beyond == "Q")
        {
            return unknown_symbol(row, foreign);
        }
    }
    format!("line {} has {} instead of {size}", row.line, counted(row.cells.len(), "square"))
}

pub(super) fn unknown_symbol(row: &Row, symbol: &str) -> String {
    format!("line {} has the unknown symbol '{}'", row.line, symbol.escape_debug())
}

/// Whether `grid` has several numbers before or after it on its lines, as the `10` and `11` of two
/// long lists do. One number may be a label.
pub(super) fn is_among_numbers(page: &Page, grid: &Draft) -> bool {
    [page.lead(grid.span.start), page.trail(grid.span.end)].into_iter().any(|side| {
        let numbers = side.split(|symbol: char| !symbol.is_ascii_digit());
        numbers.filter(|number| !number.is_empty()).count() > 1
    })
}
