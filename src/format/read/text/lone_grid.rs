//! The grid of a text that has only one, as a puzzle does.
//!
//! Its cells, rows and labels are read as those of any grid. But no solution shows what its symbols
//! mean, so every likely meaning is tried, and the one that makes the best grid wins.

use super::alphabets;
use super::grids::{self, Drawing};
use super::page::Page;
use super::pieces::is_frame;
use super::proposals;
use super::run::{self, Value, runs_by_pattern};
use super::stacking::Row;
use super::symbols::is_sure_queen;
use super::syntax::{Alphabet, Decoding};
use crate::format::read::draft::Draft;
use crate::format::read::notation::Kind;
use crate::format::read::source::Window;
use std::collections::BTreeMap;

/// The symbols that mean an empty square however seldom they occur, the likeliest last.
const EMPTY_SQUARES: [char; 5] = ['0', '-', '_', ' ', '.'];

pub(in crate::format::read) struct LoneGrid {
    pub draft: Draft,
    pub line: u64,
    /// The symbol of its queens.
    pub queen: char,
    /// Whether it has three symbols, of which two were taken for the colours of the squares.
    pub is_chequered: bool,
    /// The line of the first row that the board has no room for.
    pub extra_row: Option<u64>,
    merit: Merit,
}

/// How good a reading is. The fields are compared in their order, and the greatest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// The number of its whole rows, and one more if it is square. The rules of a grid have one
    /// line more than its rows, and must not win by that.
    extent: usize,
    is_square: bool,
    is_sound: bool,
    has_queens_and_empty_squares: bool,
    has_sure_queen: bool,
    has_one_colour: bool,
    /// The place of its empty symbol in [`EMPTY_SQUARES`].
    likeness_to_empty: Option<usize>,
    empty_squares: usize,
}

impl LoneGrid {
    /// Nothing if the text is no grid at all. `size` is that of the puzzle, if it is known.
    pub fn find(window: Window, size: Option<usize>) -> Option<Self> {
        let page = Page::new(window);
        let symbols = alphabets::for_a_lone_grid(&page).into_iter().map(Alphabet::Symbols);
        let mut grids = Vec::new();
        for alphabet in [Alphabet::Numbers, Alphabet::Truths].into_iter().chain(symbols) {
            let values = alphabet.values(&page);
            for (_, runs) in runs_by_pattern(&values, 1, 2) {
                let read = |drawing| Self::read(&page, alphabet, drawing, &runs);
                grids.extend(drawings(alphabet, &runs).into_iter().filter_map(read));
            }
        }
        // Two rows of two may as well be pairs, parts of longer rows or lists, or binary noise.
        let may_have_two_rows =
            size.is_none_or(|size| size == 2) && !page.text.contains(char::REPLACEMENT_CHARACTER);
        let is_believable = |grid: &Self| {
            let is_plain = match grid.queen {
                '1' => grid.merit.likeness_to_empty.is_some(),
                queen => is_sure_queen(queen) || queen == 'x',
            };
            let is_alone = !grids::is_among_numbers(&page, &grid.draft);
            grid.draft.size > 2 || (may_have_two_rows && is_plain && is_alone)
        };
        grids.into_iter().filter(is_believable).max_by_key(|grid| grid.merit)
    }

    /// Nothing unless `runs` are most of the rows of a square.
    fn read(page: &Page, alphabet: Alphabet, drawing: Drawing, runs: &[&[Value]]) -> Option<Self> {
        let all_rows = drawing.rows(page, runs);
        let size = commonest_width(&all_rows)?;
        let rows = rows_of_grid(&all_rows, size);
        let is_square = rows.len() == size;
        let has_most_rows = is_square || (size > 2 && 2 * rows.len() > size + 1);
        let (board, extra) = rows.split_at(size.min(rows.len()));
        let symbols = alphabet.symbols();
        let has_labels = drawing.has_labels || symbols.is_some_and(|symbols| symbols.has_labels);
        if !has_most_rows
            || !has_frame_between_cells(page, board[0])
            || (has_labels && !are_labelled_in_order(page, board))
        {
            return None;
        }

        let mut draft = drawing.draw(page, board, size);
        if let Some(line) = foreign_line(page, &draft) {
            draft.spoil(format!("line {line} is no row of the grid"));
        }
        if let Some((row, symbol)) =
            board.iter().find_map(|row| Some((row, next_symbol(page, row)?)))
        {
            draft.spoil(grids::unknown_symbol(row, &symbol.to_string()));
        }
        let Kind::Grid(queen) = Decoding::Drawn(drawing).kind(alphabet) else { return None };
        let cells = board.iter().flat_map(|row| row.cells);
        let empty_squares = cells.filter(|cell| cell.number == drawing.empty).count();
        let empty = symbols.map(|symbols| symbols.empty).or((drawing.empty == 0).then_some('0'));
        let whole_rows = board.iter().filter(|row| row.cells.len() == size).count();
        let merit = Merit {
            extent: whole_rows + usize::from(is_square && size > 2),
            is_square,
            is_sound: draft.damage.is_none(),
            has_queens_and_empty_squares: !draft.queens.is_empty() && empty_squares > 0,
            has_sure_queen: is_sure_queen(queen),
            has_one_colour: !drawing.is_chequered,
            likeness_to_empty: EMPTY_SQUARES.iter().position(|&symbol| Some(symbol) == empty),
            empty_squares,
        };
        Some(Self {
            draft,
            line: board[0].line,
            // `true` is read as 1, and is no mark that could mean something else.
            queen: if alphabet == Alphabet::Truths { '1' } else { queen },
            is_chequered: drawing.is_chequered,
            extra_row: extra.first().map(|row| row.line),
            merit,
        })
    }
}

/// The ways in which `runs` may be drawn. A matrix may have no queen at all, so 0 and 1 are always
/// tried.
fn drawings(alphabet: Alphabet, runs: &[&[Value]]) -> Vec<Drawing> {
    if alphabet != Alphabet::Numbers {
        let is_chequered = alphabet.symbols().is_some_and(|symbols| symbols.chequer.is_some());
        return vec![Drawing { is_chequered, ..Drawing::PLAIN }];
    }
    let mut drawings = Vec::new();
    for has_labels in [false, true] {
        drawings.push(Drawing { has_labels, ..Drawing::PLAIN });
        drawings.extend(proposals::matrices(runs, has_labels));
    }
    drawings
}

fn commonest_width(rows: &[Row]) -> Option<usize> {
    let mut votes = BTreeMap::new();
    for row in rows {
        *votes.entry(row.cells.len()).or_insert(0) += 1;
    }
    votes.into_iter().max_by_key(|&(_, votes)| votes).map(|(width, _)| width)
}

/// A run of another width with no queen is taken for a rule, unless the grid lacks a row.
fn rows_of_grid<'a>(rows: &'a [Row<'a>], size: usize) -> Vec<&'a Row<'a>> {
    let is_sure = |row: &&Row| row.cells.len() == size || row.queens > 0;
    let is_near = |row: &&Row| 2 * row.cells.len().abs_diff(size) < size;
    let lacks_a_row = rows.iter().filter(is_sure).count() < size;
    rows.iter().filter(|row| is_sure(row) || (lacks_a_row && is_near(row))).collect()
}

/// The corners of `+---+---+` are a run too, but have more than a frame between them.
fn has_frame_between_cells(page: &Page, row: &Row) -> bool {
    gap(page, row).chars().all(is_frame_of_grid)
}

/// A symbol that stands where one more cell of `row` would. It shows that the row is only a part of
/// a wider one. A digit there is a label, and so is a letter before the row or on both sides of it.
fn next_symbol(page: &Page, row: &Row) -> Option<char> {
    let (span, gap) = (run::span(row.cells), gap(page, row));
    let before = page.lead(span.start).strip_suffix(gap).and_then(|rest| rest.chars().next_back());
    let after = page.trail(span.end).strip_prefix(gap).and_then(|rest| rest.chars().next());
    let is_label = |symbol: char| {
        let is_letter_label = before == Some(symbol) && !matches!(symbol, 'Q' | 'x' | 'X');
        symbol.is_ascii_digit() || (symbol.is_alphabetic() && is_letter_label)
    };
    let mut neighbours = before.into_iter().chain(after);
    neighbours.find(|&symbol| !is_frame_of_grid(symbol) && !is_label(symbol))
}

fn gap<'a>(page: &Page<'a>, row: &Row) -> &'a str {
    &page.text[row.cells[0].end()..row.cells[1].start()]
}

fn is_frame_of_grid(symbol: char) -> bool {
    is_frame(symbol) || matches!(symbol, '/' | char::REPLACEMENT_CHARACTER)
}

/// The first column of a matrix that is too wide is no column of labels.
fn are_labelled_in_order(page: &Page, rows: &[&Row]) -> bool {
    let labels: Option<Vec<_>> = rows.iter().map(|row| grids::label(page, row)).collect();
    let counts_by = |labels: &[i32], step| labels.windows(2).all(|two| two[1] - two[0] == step);
    labels.is_some_and(|labels| counts_by(&labels, 1) || counts_by(&labels, -1))
}

/// A line among the rows that may be a row which could not be read.
fn foreign_line(page: &Page, draft: &Draft) -> Option<u64> {
    let is_no_rule =
        |symbol: char| symbol.is_alphanumeric() || symbol == '.' || is_sure_queen(symbol);
    for two in draft.rows.windows(2) {
        let lines: Vec<_> = page.text[two[0].end..two[1].start].split('\n').collect();
        // Rows that share a line have only the marks of an array between them.
        if let [between] = lines[..]
            && !between.chars().all(is_frame_of_grid)
        {
            return Some(page.line_at(two[0].end));
        }
        if let [_, whole_lines @ .., _] = &lines[..]
            && let Some(index) = whole_lines.iter().position(|line| line.contains(is_no_rule))
        {
            return Some(page.line_at(two[0].end) + 1 + index as u64);
        }
    }
    grids::row_after_prose(page, draft).map(|row| page.line_at(row))
}
