//! One board: squares, coordinates, queens and marks.

use super::canvas::Canvas;
use super::mark::{Mark, QUEEN, SQUARE, UNIT};
use crate::format::attacks;
use crate::{Board, Problem, Square};

pub const LIGHT: &str = r##"fill="#f2e2c4""##;
pub const DARK: &str = r##"fill="#c09a6e" fill-rule="evenodd""##;
const FRAME: &str = r##"stroke="#6b5136" stroke-linejoin="miter""##;
const FREE_QUEEN: &str = r##"fill="#1f2430" stroke="#1f2430""##;

/// Defines what all the boards of a picture share. Each square is `cell` pixels wide.
pub fn define(canvas: &mut Canvas, problem: &Problem, cell: f64) {
    let (size, side) = (problem.size(), problem.size() * UNIT);
    canvas.add("<defs>");
    canvas.path(&format!(r#"id="queen" stroke-width="1.5" {FREE_QUEEN}"#), QUEEN);
    canvas.path(&format!(r#"id="fixed" stroke-width="2.5" {}"#, Mark::FIXED.pen), QUEEN);
    canvas.add(r#"<g id="board">"#);
    canvas.coordinates(size, cell);
    canvas.add(format!(r#"<g transform="scale({})">"#, cell / UNIT as f64));
    let outline = format!("M0 0H{side}V{side}H0z");
    canvas.path(LIGHT, &outline);
    // Columns a, c, … and rows 2, 4, … cancel where they cross, which leaves the dark squares.
    let columns = (0..side).step_by(2 * UNIT).map(|x| format!("M{x} 0h{UNIT}V{side}H{x}z"));
    let rows =
        (UNIT..side).step_by(2 * UNIT).map(|y| format!("M0 {}v-{UNIT}H{side}v{UNIT}z", side - y));
    canvas.path(DARK, &columns.chain(rows).collect::<String>());
    mark_all(canvas, Mark::BLOCKED, size, problem.blocked());
    canvas.path(Mark::FIXED.ground, &repeat(SQUARE, size, problem.placed()));
    canvas.path(&format!(r#"{FRAME} stroke-width="{:.1}""#, 1.5 * UNIT as f64 / cell), &outline);
    canvas.add("</g></g></defs>");
}

/// Draws `board` with its top left corner at the origin. `shaded` are empty squares.
pub fn draw(canvas: &mut Canvas, problem: &Problem, board: &Board, shaded: &[Square], cell: f64) {
    let size = board.size();
    canvas.add(r##"<use xlink:href="#board"/>"##);
    canvas.add(format!(r#"<g transform="scale({})">"#, cell / UNIT as f64));
    mark_all(canvas, Mark::SHADED, size, shaded);
    let lines = attacks::lines(board);
    canvas.path(Mark::ATTACK.ground, &repeat(SQUARE, size, &attacks::queens(&lines)));
    for line in &lines {
        let [(x1, y1), (x2, y2)] = [line[0], line[line.len() - 1]].map(|end| corner(size, end));
        let half = UNIT / 2;
        canvas.path(
            Mark::ATTACK.pen,
            &format!("M{} {}L{} {}", x1 + half, y1 + half, x2 + half, y2 + half),
        );
    }
    for queen in board.queens() {
        let shape = if problem.placed().binary_search(queen).is_ok() { "fixed" } else { "queen" };
        let (x, y) = corner(size, *queen);
        canvas.add(format!(r##"<use xlink:href="#{shape}" x="{x}" y="{y}"/>"##));
    }
    canvas.add("</g>");
}

/// Marks many squares with two paths, for which the mark's figure must use relative moves.
fn mark_all(canvas: &mut Canvas, mark: Mark, size: usize, squares: &[Square]) {
    canvas.path(mark.ground, &repeat(SQUARE, size, squares));
    canvas.path(mark.pen, &repeat(mark.figure, size, squares));
}

/// The top left corner of a square.
fn corner(size: usize, square: Square) -> (usize, usize) {
    (square.column * UNIT, (size - 1 - square.row) * UNIT)
}

/// Path data with `shape` on each of the squares.
fn repeat(shape: &str, size: usize, squares: &[Square]) -> String {
    let corners = squares.iter().map(|&square| corner(size, square));
    corners.map(|(x, y)| format!("M{x} {y}{shape}")).collect()
}
