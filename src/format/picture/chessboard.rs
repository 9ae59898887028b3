//! One board: squares, coordinates, queens and marks.

use super::canvas::Canvas;
use super::mark::{Mark, QUEEN, SQUARE, UNIT};
use super::shape::Attribute::{EvenOdd, Fill, Name, SharpCorners, Stroke, Width};
use super::shape::{Attribute, Colour, INK, Number, Placement, Shape};
use crate::format::attacks;
use crate::{Board, Problem, Square};

pub const LIGHT: &[Attribute] = &[Fill(Colour(0xf2e2c4))];
pub const DARK: &[Attribute] = &[Fill(Colour(0xc09a6e)), EvenOdd];
const FRAME: &[Attribute] = &[Stroke(Colour(0x6b5136)), SharpCorners];
const FREE_QUEEN: &[Attribute] = &[Fill(INK), Stroke(INK)];

/// Defines what all the boards of a picture share. Each square is `cell` pixels wide.
pub fn define(canvas: &mut Canvas, problem: &Problem, cell: f64) {
    let board = canvas.collect(|canvas| {
        canvas.coordinates(problem.size(), cell);
        canvas.within(in_units(cell), |canvas| draw_squares(canvas, problem, cell));
    });
    let queen = |name, width, paint: &[Attribute]| Shape::Path {
        attributes: [&[Name(name), Attribute::width(width)], paint].concat(),
        data: QUEEN.into(),
    };
    canvas.add(Shape::Definitions(vec![
        queen("queen", 1.5, FREE_QUEEN),
        queen("fixed", 2.5, Mark::FIXED.pen),
        Shape::Group { attributes: vec![Name("board")], shapes: board },
    ]));
}

/// Draws the board that is defined, with no queens and with its top left corner at the origin.
pub fn draw_empty(canvas: &mut Canvas) {
    canvas.add(Shape::Use { name: "board", at: None });
}

fn in_units(cell: f64) -> Placement {
    Placement::default().scaled(Number::exact(cell / UNIT as f64))
}

fn draw_squares(canvas: &mut Canvas, problem: &Problem, cell: f64) {
    let size = problem.size();
    let side = size * UNIT;
    let outline = format!("M0 0H{side}V{side}H0z");
    canvas.path(LIGHT, &outline);
    // Columns a, c, … and rows 2, 4, … cancel where they cross, which leaves the dark squares.
    let columns = (0..side).step_by(2 * UNIT).map(|x| format!("M{x} 0h{UNIT}V{side}H{x}z"));
    let rows =
        (UNIT..side).step_by(2 * UNIT).map(|y| format!("M0 {}v-{UNIT}H{side}v{UNIT}z", side - y));
    canvas.path(DARK, &columns.chain(rows).collect::<String>());
    mark_all(canvas, Mark::BLOCKED, size, problem.blocked());
    canvas.path(Mark::FIXED.ground, &repeat(SQUARE, size, problem.placed()));
    let frame_width = Width(Number::rounded(1.5 * UNIT as f64 / cell, 1));
    canvas.path(&[FRAME, &[frame_width]].concat(), &outline);
}

/// Draws `board` with its top left corner at the origin. `shaded` are empty squares.
pub fn draw(canvas: &mut Canvas, problem: &Problem, board: &Board, shaded: &[Square], cell: f64) {
    draw_empty(canvas);
    canvas.within(in_units(cell), |canvas| draw_contents(canvas, problem, board, shaded));
}

fn draw_contents(canvas: &mut Canvas, problem: &Problem, board: &Board, shaded: &[Square]) {
    let size = board.size();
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
        let name = if problem.placed().binary_search(queen).is_ok() { "fixed" } else { "queen" };
        canvas.add(Shape::Use { name, at: Some(corner(size, *queen)) });
    }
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
