//! One board: squares, coordinates, queens and marks.

use super::canvas::Canvas;
use crate::format::attacks;
use crate::{Board, Problem, Square};

/// The side of a square in the units in which the shapes below are drawn.
const UNIT: usize = 100;

/// Five pearls on a crown, a band and a foot. It is one path because the renderer takes at most a
/// million nodes, and a sheet may have 330,000 queens.
const QUEEN: &str = "M30 68L16 35L35 52L32 24L44.5 49L50 19L55.5 49L68 24L65 52L84 35L70 68\
    Q50 63 30 68ZM30.5 72Q50 67 69.5 72L68.5 77Q50 73 31.5 77Z\
    M30 81Q50 77 70 81Q76 83 76 89H24Q24 83 30 81Z\
    M9 30a5 5 0 0 0 10 0a5 5 0 0 0-10 0ZM26.5 19a5 5 0 0 0 10 0a5 5 0 0 0-10 0Z\
    M45 14a5 5 0 0 0 10 0a5 5 0 0 0-10 0ZM63.5 19a5 5 0 0 0 10 0a5 5 0 0 0-10 0Z\
    M81 30a5 5 0 0 0 10 0a5 5 0 0 0-10 0Z";
const SQUARE: &str = "h100v100h-100z";
const CROSS: &str = "m30 30l40 40m0-40l-40 40";

const LIGHT: &str = r##"fill="#f2e2c4""##;
const DARK: &str = r##"fill="#c09a6e" fill-rule="evenodd""##;
const FRAME: &str = r##"stroke="#6b5136" stroke-linejoin="miter""##;
const FREE_QUEEN: &str = r##"fill="#1f2430" stroke="#1f2430""##;
const FIXED_QUEEN: &str = r##"fill="#fff" stroke="#12305c""##;
const FIXED_SQUARE: &str = r##"fill="#4f8fd6""##;
const BLOCKED_SQUARE: &str = r##"fill="#6e737b" fill-opacity=".8""##;
const BLOCKED_CROSS: &str = r##"stroke="#f4f4f4" stroke-width="7""##;
const ATTACKED_SQUARE: &str = r##"fill="#f2594b" fill-opacity=".7""##;
const ATTACK_LINE: &str = r##"stroke="#c41a1a" stroke-width="7""##;

/// What a legend explains.
#[derive(Clone, Copy)]
pub enum Mark {
    Fixed,
    Blocked,
    Attack,
}

impl Mark {
    pub fn name(self) -> &'static str {
        match self {
            Self::Fixed => "fixed queen",
            Self::Blocked => "blocked",
            Self::Attack => "attack",
        }
    }

    /// Draws a sample square with its top left corner at the point.
    pub fn draw(self, canvas: &mut Canvas, (x, y): (f64, f64), cell: f64) {
        let scale = cell / UNIT as f64;
        canvas.add(format!(r#"<g transform="translate({x:.0} {y:.0}) scale({scale})">"#));
        let (ground, figure, shape) = match self {
            Self::Fixed => (FIXED_SQUARE, FIXED_QUEEN, QUEEN),
            Self::Blocked => (BLOCKED_SQUARE, BLOCKED_CROSS, CROSS),
            Self::Attack => (ATTACKED_SQUARE, ATTACK_LINE, "M10 90L90 10"),
        };
        canvas.path(ground, &format!("M0 0{SQUARE}"));
        canvas.path(figure, shape);
        canvas.add("</g>");
    }
}

/// Defines what all the boards of a picture share. Each square is `cell` pixels wide.
pub fn define(canvas: &mut Canvas, problem: &Problem, cell: f64) {
    let (size, side) = (problem.size(), problem.size() * UNIT);
    canvas.add("<defs>");
    canvas.path(&format!(r#"id="queen" stroke-width="1.5" {FREE_QUEEN}"#), QUEEN);
    canvas.path(&format!(r#"id="fixed" stroke-width="2.5" {FIXED_QUEEN}"#), QUEEN);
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
    canvas.path(BLOCKED_SQUARE, &repeat(SQUARE, size, problem.blocked()));
    canvas.path(BLOCKED_CROSS, &repeat(CROSS, size, problem.blocked()));
    canvas.path(FIXED_SQUARE, &repeat(SQUARE, size, problem.placed()));
    canvas.path(&format!(r#"{FRAME} stroke-width="{:.1}""#, 1.5 * UNIT as f64 / cell), &outline);
    canvas.add("</g></g></defs>");
}

/// Draws `board` with its top left corner at the origin.
pub fn draw(canvas: &mut Canvas, problem: &Problem, board: &Board, cell: f64) {
    let size = board.size();
    canvas.add(r##"<use xlink:href="#board"/>"##);
    canvas.add(format!(r#"<g transform="scale({})">"#, cell / UNIT as f64));
    let lines = attacks::lines(board);
    canvas.path(ATTACKED_SQUARE, &repeat(SQUARE, size, &attacks::queens(&lines)));
    for line in &lines {
        let [(x1, y1), (x2, y2)] = [line[0], line[line.len() - 1]].map(|end| corner(size, end));
        let half = UNIT / 2;
        canvas.path(
            ATTACK_LINE,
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

/// The top left corner of a square.
fn corner(size: usize, square: Square) -> (usize, usize) {
    (square.column * UNIT, (size - 1 - square.row) * UNIT)
}

/// Path data with `shape` on each of the squares.
fn repeat(shape: &str, size: usize, squares: &[Square]) -> String {
    let corners = squares.iter().map(|&square| corner(size, square));
    corners.map(|(x, y)| format!("M{x} {y}{shape}")).collect()
}
