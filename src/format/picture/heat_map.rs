//! How many solutions use each square, as colours.

use super::canvas::{Anchor, Canvas};
use super::lettering;
use super::mark::{LEGEND_HEIGHT, Mark, legend};
use super::shape::Attribute::{Fill, RampFill, Stroke};
use super::shape::{Colour, INK, MUTED, Placement, Shape, WHITE};
use crate::format::{Format, attacks};
use crate::{Error, Problem, Result, Square};

const MAX_SIZE: usize = 32;
const LEFT: f64 = 48.0;
const TOP: f64 = 88.0;
const SCALE_WIDTH: f64 = 20.0;
/// From few to many. It darkens steadily, so it reads in grey and without colour vision.
const RAMP: [[u8; 3]; 5] =
    [[255, 250, 214], [170, 220, 180], [66, 176, 192], [36, 98, 168], [14, 32, 92]];

/// Draws `counts[column][row]`, the number of solutions that use each square, with a colour scale.
///
/// The fixed queens and blocked squares of `problem` stand in place of their counts. N must be at
/// most 32, and `format` SVG or PNG.
///
/// ```
/// use queens::format::{Format, heat_map};
/// use queens::{Options, Problem};
///
/// let problem = Problem::new(8)?;
/// let svg = heat_map(&problem, &problem.count_by_square(&Options::default())?, Format::Svg)?;
/// assert!(svg.starts_with(b"<svg"));
/// # Ok::<(), queens::Error>(())
/// ```
pub fn heat_map(problem: &Problem, counts: &[Vec<u128>], format: Format) -> Result<Vec<u8>> {
    let size = problem.size();
    if size > MAX_SIZE {
        return Err(Error::Limit(format!("a heat map takes N from 1 to {MAX_SIZE}, not {size}")));
    }
    if counts.len() != size || counts.iter().any(|column| column.len() != size) {
        return Err(Error::Invalid(format!("the heat map needs {size} columns of {size} counts")));
    }
    // A fixed queen is in every solution, and would leave little of the scale to the other squares.
    let unmarked = || attacks::all_squares(size).filter(|&square| mark(problem, square).is_none());
    let all = || unmarked().map(|square| counts[square.column][square.row]);
    let (least, most) = (all().min().unwrap_or(0), all().max().unwrap_or(0));
    let (low, high) = if least < most { (least, most) } else { (0, most.max(1)) };
    let total = counts[0].iter().fold(0, |total, &count| count.saturating_add(total));

    let cell = (576 / size) as f64;
    let side = cell * size as f64;
    let (title, widest) = ("Solutions that use each square", high.to_string());
    let width = (LEFT + side + SCALE_WIDTH + lettering::width(&widest, 11.0) + 60.0).ceil();
    let marks = Mark::of_puzzle(problem);
    let height = TOP + side + 44.0 + if marks.is_empty() { 0.0 } else { LEGEND_HEIGHT };
    let mut canvas = Canvas::new((width, height), title);
    let plural = if total == 1 { "" } else { "s" };
    canvas.heading(title, &format!("{size}×{size} board, {total} solution{plural}"));
    canvas.within(Placement::at((LEFT, TOP)), |canvas| {
        canvas.coordinates(size, cell);
        draw_squares(canvas, problem, counts, [low, high], cell);
        canvas.path(&[Stroke(MUTED)], &format!("M0 0H{side}V{side}H0z"));
        scale(canvas, side, low, high);
    });
    legend(&mut canvas, &marks, (LEFT + side / 2.0, height - 26.0));
    canvas.finish(format)
}

/// `low` and `high` are the counts at the ends of the scale.
fn draw_squares(
    canvas: &mut Canvas,
    problem: &Problem,
    counts: &[Vec<u128>],
    [low, high]: [u128; 2],
    cell: f64,
) {
    let size = problem.size();
    let digits = lettering::fit(&high.to_string(), (cell * 0.3).min(18.0), cell * 0.8);
    for (column, counts) in counts.iter().enumerate() {
        for (row, &count) in counts.iter().enumerate() {
            let (x, y) = (column as f64 * cell, (size - 1 - row) as f64 * cell);
            if let Some(mark) = mark(problem, Square::new(column, row)) {
                mark.draw(canvas, (x, y), cell);
                continue;
            }
            let share = (count - low) as f64 / (high - low) as f64;
            let square = format!("M{x} {y}h{cell}v{cell}H{x}z");
            canvas.path(&[Fill(colour(share)), Stroke(WHITE)], &square);
            if digits >= 5.0 {
                let middle = (x + cell / 2.0, y + cell / 2.0);
                let ink = if share > 0.6 { WHITE } else { INK };
                canvas.text(&count.to_string(), middle, digits, Anchor::Middle, ink);
            }
        }
    }
}

fn mark(problem: &Problem, square: Square) -> Option<Mark> {
    let fixed = problem.placed().contains(&square).then_some(Mark::FIXED);
    fixed.or(problem.blocked().contains(&square).then_some(Mark::BLOCKED))
}

/// The bar to the right of a board that is `side` pixels wide.
fn scale(canvas: &mut Canvas, side: f64, low: u128, high: u128) {
    canvas.add(Shape::Ramp(RAMP.map(from_channels).into()));
    let (right, range) = (side + 24.0 + SCALE_WIDTH, high - low);
    let bar = format!("M{right} 0V{side}h-{SCALE_WIDTH}V0z");
    canvas.path(&[RampFill, Stroke(MUTED)], &bar);
    let steps = range.min(4);
    for step in 0..=steps {
        let above = range / steps * step + range % steps * step / steps;
        let y = side * (1.0 - above as f64 / range as f64);
        canvas.path(&[Stroke(MUTED)], &format!("M{right} {y:.1}h4"));
        canvas.text(&(low + above).to_string(), (right + 10.0, y), 11.0, Anchor::Start, INK);
    }
}

/// The colour at a `share` of the ramp, from 0 to 1.
fn colour(share: f64) -> Colour {
    let position = share * (RAMP.len() - 1) as f64;
    let (below, above) = (RAMP[position.floor() as usize], RAMP[position.ceil() as usize]);
    from_channels([0, 1, 2].map(|channel| {
        let (from, to) = (f64::from(below[channel]), f64::from(above[channel]));
        (from + (to - from) * position.fract()).round() as u8
    }))
}

fn from_channels([red, green, blue]: [u8; 3]) -> Colour {
    Colour(u32::from_be_bytes([0, red, green, blue]))
}
