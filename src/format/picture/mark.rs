//! What can stand on a square, and the legend that explains it.

use super::canvas::{Anchor, Canvas};
use super::lettering;
use super::shape::Attribute::{Fill, FillOpacity, Stroke};
use super::shape::{Attribute, Colour, INK, Number, Placement, WHITE};
use crate::Problem;

/// The side of a square in the units in which the shapes below are drawn.
pub const UNIT: usize = 100;

/// Five pearls on a crown, a band and a foot.
pub const QUEEN: &str = "M30 68L16 35L35 52L32 24L44.5 49L50 19L55.5 49L68 24L65 52L84 35L70 68\
    Q50 63 30 68ZM30.5 72Q50 67 69.5 72L68.5 77Q50 73 31.5 77Z\
    M30 81Q50 77 70 81Q76 83 76 89H24Q24 83 30 81Z\
    M9 30a5 5 0 0 0 10 0a5 5 0 0 0-10 0ZM26.5 19a5 5 0 0 0 10 0a5 5 0 0 0-10 0Z\
    M45 14a5 5 0 0 0 10 0a5 5 0 0 0-10 0ZM63.5 19a5 5 0 0 0 10 0a5 5 0 0 0-10 0Z\
    M81 30a5 5 0 0 0 10 0a5 5 0 0 0-10 0Z";
pub const SQUARE: &str = "h100v100h-100z";

/// The room that a legend takes under a picture.
pub const LEGEND_HEIGHT: f64 = 32.0;

/// A ground and a figure on it. The figure alone tells marks apart, so they need no colour.
#[derive(Clone, Copy, PartialEq)]
pub struct Mark {
    pub name: &'static str,
    /// The attributes of the square.
    pub ground: &'static [Attribute],
    /// The attributes of the figure.
    pub pen: &'static [Attribute],
    /// The path data of the figure.
    pub figure: &'static str,
}

impl Mark {
    pub const FIXED: Self = Self {
        name: "fixed queen",
        ground: &[Fill(Colour(0x4f8fd6))],
        pen: &[Fill(WHITE), Stroke(Colour(0x12305c))],
        figure: QUEEN,
    };
    pub const BLOCKED: Self = Self {
        name: "blocked",
        ground: &[Fill(Colour(0x6e737b)), FillOpacity(80)],
        pen: &[Stroke(Colour(0xf4f4f4)), Attribute::width(7.0)],
        figure: "m30 30l40 40m0-40l-40 40",
    };
    /// Queens that attack each other.
    pub const ATTACK: Self = Self {
        name: "attack",
        ground: &[Fill(Colour(0xf2594b)), FillOpacity(70)],
        pen: &[Stroke(Colour(0xc41a1a)), Attribute::width(7.0)],
        figure: "M10 90L90 10",
    };
    /// An empty square that a queen attacks.
    pub const SHADED: Self = Self {
        name: "attacked square",
        ground: &[Fill(Colour(0x39425a)), FillOpacity(68)],
        pen: &[Fill(Colour(0xd5d9e2))],
        figure: "m43 50a7 7 0 0 0 14 0a7 7 0 0 0-14 0z",
    };

    /// Those that a puzzle has.
    pub fn of_puzzle(problem: &Problem) -> Vec<Self> {
        let fixed = (!problem.placed().is_empty()).then_some(Self::FIXED);
        let blocked = (!problem.blocked().is_empty()).then_some(Self::BLOCKED);
        fixed.into_iter().chain(blocked).collect()
    }

    /// Draws one square, `cell` pixels wide, with its top left corner at the point.
    pub fn draw(self, canvas: &mut Canvas, (x, y): (f64, f64), cell: f64) {
        let scale = Number::exact(cell / UNIT as f64);
        canvas.within(Placement::near((x, y), 0).scaled(scale), |canvas| {
            canvas.path(self.ground, &format!("M0 0{SQUARE}"));
            canvas.path(self.pen, self.figure);
        });
    }

    /// Draws a sample, `cell` pixels wide, and the name. The point is the middle of the left edge.
    pub fn explain(self, canvas: &mut Canvas, (x, y): (f64, f64), cell: f64) {
        self.draw(canvas, (x, y - cell / 2.0), cell);
        canvas.text(self.name, (x + cell * 15.0 / 11.0, y), cell / 2.0, Anchor::Start, INK);
    }
}

/// Explains the marks in one line, centred on the point.
pub fn legend(canvas: &mut Canvas, marks: &[Mark], (middle, y): (f64, f64)) {
    const CELL: f64 = 22.0;
    const GAP: f64 = 8.0;
    let width = |mark: &Mark| CELL + lettering::width(mark.name, CELL / 2.0) + 4.0 * GAP;
    let mut x = middle - (marks.iter().map(width).sum::<f64>() - 3.0 * GAP) / 2.0;
    for mark in marks {
        mark.explain(canvas, (x, y), CELL);
        x += width(mark);
    }
}
