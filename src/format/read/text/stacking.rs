//! Which rows make one grid.

use super::page::Page;
use super::run::Value;
use crate::Square;
use crate::board::peace;

/// Between two rows there is at most a rule, with a line of padding on either side.
const MOST_LINES_APART: u64 = 4;
/// The width of a wrong board is the commonest among this many of its first rows.
const VOTERS: usize = 5;

pub(super) struct Row<'a> {
    pub cells: &'a [Value],
    pub line: u64,
    /// The line of its last cell, which is a later one in indented JSON.
    pub last_line: u64,
    pub queens: usize,
    /// The column of its queen, if it has one and no foreign cell.
    pub column: Option<usize>,
}

/// The rows of a board, and its size.
type Stack<'a> = (Vec<&'a Row<'a>>, usize);

impl Row<'_> {
    fn lines_after(&self, earlier: &Row) -> u64 {
        self.line.saturating_sub(earlier.last_line)
    }
}

/// Groups `rows` into boards. Rows that make a solution are taken wherever they start, and the rows
/// that are left between the solutions make the wrong boards.
pub(super) fn boards<'a>(page: &Page, rows: &'a [Row<'a>]) -> Vec<Stack<'a>> {
    let mut boards = Vec::new();
    let mut wrong: Vec<&Row> = Vec::new();
    let mut next = 0;
    while let Some(row) = rows.get(next) {
        let solution = rows.get(next..next + row.cells.len()).filter(|rows| is_solution(rows));
        if let Some(solution) = solution.filter(|solution| starts_apart(solution, &wrong)) {
            boards.extend(wrong_board(std::mem::take(&mut wrong)));
            boards.push((solution.iter().collect(), solution.len()));
            next += solution.len();
            continue;
        }
        if ends_before(&wrong, row) {
            boards.extend(wrong_board(std::mem::take(&mut wrong)));
        }
        if belongs(page, &wrong, row) {
            wrong.push(row);
        }
        next += 1;
    }
    boards.extend(wrong_board(wrong));
    boards
}

/// The first row of each line, the second of each, and so on.
pub(super) fn by_place_on_line(rows: Vec<Row>) -> Vec<Vec<Row>> {
    let mut stacks: Vec<Vec<Row>> = Vec::new();
    let (mut line, mut place) = (0, 0);
    for row in rows {
        place = if row.line == line { place + 1 } else { 0 };
        line = row.line;
        stacks.resize_with(stacks.len().max(place + 1), Vec::new);
        stacks[place].push(row);
    }
    stacks
}

/// Rows without a queen are a board only if they make a whole square of visible cells.
fn wrong_board<'a>(rows: Vec<&'a Row<'a>>) -> Option<Stack<'a>> {
    let size = usual_width(&rows)?;
    let is_visible = rows[0].cells.iter().all(|cell| cell.end > cell.start);
    let is_board = rows.iter().any(|row| row.queens > 0) || (rows.len() == size && is_visible);
    is_board.then_some((rows, size))
}

fn is_solution(rows: &[Row]) -> bool {
    let size = rows.len();
    let queen = |(rank, row): (usize, &Row)| Square::new(row.column.unwrap_or(0), rank);
    rows.iter().all(|row| row.cells.len() == size && row.column.is_some())
        && widest_step(rows) <= MOST_LINES_APART
        && peace::is_solution(size, rows.iter().enumerate().map(queen))
}

fn widest_step(rows: &[Row]) -> u64 {
    rows.windows(2).map(|pair| pair[1].lines_after(&pair[0])).max().unwrap_or(0)
}

/// Whether `solution` is a board of its own after the rows of `wrong`. The last rows of a wrong board
/// and the first rows of the next may make a solution by chance.
fn starts_apart(solution: &[Row], wrong: &[&Row]) -> bool {
    let is_open = wrong.iter().any(|row| row.queens > 0) && Some(wrong.len()) != usual_width(wrong);
    !is_open || solution[0].lines_after(wrong[wrong.len() - 1]) >= widest_step(solution)
}

/// Whether a wrong board is full, or `row` stands farther from it than its rows from each other.
fn ends_before(wrong: &[&Row], row: &Row) -> bool {
    let Some(last) = wrong.last() else { return false };
    let step = match wrong {
        [first, second, ..] => second.lines_after(first).max(1),
        _ => MOST_LINES_APART,
    };
    row.lines_after(last) > step || Some(wrong.len()) == usual_width(wrong)
}

/// Whether `row` is part of a wrong board, and no rule, label or second half of a broken row.
fn belongs(page: &Page, wrong: &[&Row], row: &Row) -> bool {
    let Some(last) = wrong.last() else { return true };
    let width = usual_width(wrong).unwrap_or(0);
    let is_second_half = last.line == row.line && last.cells.len() + row.cells.len() < width;
    let is_number =
        page.text[row.cells[0].start()..].starts_with(|first: char| first.is_ascii_digit());
    let is_alike = row.cells.len() == width || (!is_number && 2 * row.cells.len() >= width);
    !is_second_half && (row.queens > 0 || is_alike)
}

/// The commonest width among the first few rows, and the greatest of equals.
fn usual_width(rows: &[&Row]) -> Option<usize> {
    let widths = rows.iter().take(VOTERS).map(|row| row.cells.len());
    let votes = |width: usize| widths.clone().filter(|&other| other == width).count();
    widths.clone().max_by_key(|&width| (votes(width), width))
}
