//! How many solutions use each square, as colours.

use super::canvas::{Anchor, Canvas, INK, MUTED};
use super::lettering;
use super::mark::{LEGEND_HEIGHT, Mark, legend};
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
/// `counts` must be a square of 1 to 32 columns, and `format` SVG or PNG.
///
/// ```
/// use queens::format::{Format, heat_map};
///
/// let (edge, inner) = (vec![0, 1, 1, 0], vec![1, 0, 0, 1]);
/// let svg = heat_map(&[edge.clone(), inner.clone(), inner, edge], Format::Svg)?;
/// assert!(svg.starts_with(b"<svg"));
/// # Ok::<(), queens::Error>(())
/// ```
pub fn heat_map(counts: &[Vec<u128>], format: Format) -> Result<Vec<u8>> {
    check_size(counts.len())?;
    puzzle_heat_map(&Problem::new(counts.len())?, counts, format)
}

/// As [`heat_map`], with the fixed queens and blocked squares of `problem` in place of their counts.
pub fn puzzle_heat_map(problem: &Problem, counts: &[Vec<u128>], format: Format) -> Result<Vec<u8>> {
    let size = problem.size();
    check_size(size)?;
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
    canvas.add(format!(r#"<g transform="translate({LEFT} {TOP})">"#));
    canvas.coordinates(size, cell);
    let digits = lettering::fit(&widest, (cell * 0.3).min(18.0), cell * 0.8);
    for (column, counts) in counts.iter().enumerate() {
        for (row, &count) in counts.iter().enumerate() {
            let (x, y) = (column as f64 * cell, (size - 1 - row) as f64 * cell);
            if let Some(mark) = mark(problem, Square::new(column, row)) {
                mark.draw(&mut canvas, (x, y), cell);
                continue;
            }
            let share = (count - low) as f64 / (high - low) as f64;
            let square = format!("M{x} {y}h{cell}v{cell}H{x}z");
            canvas.path(&format!(r##"fill="{}" stroke="#fff""##, colour(share)), &square);
            if digits >= 5.0 {
                let middle = (x + cell / 2.0, y + cell / 2.0);
                let ink = if share > 0.6 { "#fff" } else { INK };
                canvas.text(&count.to_string(), middle, digits, Anchor::Middle, ink);
            }
        }
    }
    canvas.path(&format!(r#"stroke="{MUTED}""#), &format!("M0 0H{side}V{side}H0z"));
    scale(&mut canvas, side, low, high);
    canvas.add("</g>");
    legend(&mut canvas, &marks, (LEFT + side / 2.0, height - 26.0));
    canvas.finish(format)
}

fn check_size(size: usize) -> Result<()> {
    if !(1..=MAX_SIZE).contains(&size) {
        return Err(Error::Limit(format!("a heat map takes N from 1 to {MAX_SIZE}, not {size}")));
    }
    Ok(())
}

fn mark(problem: &Problem, square: Square) -> Option<Mark> {
    let fixed = problem.placed().contains(&square).then_some(Mark::FIXED);
    fixed.or(problem.blocked().contains(&square).then_some(Mark::BLOCKED))
}

/// The bar to the right of a board that is `side` pixels wide.
fn scale(canvas: &mut Canvas, side: f64, low: u128, high: u128) {
    canvas.add(r#"<defs><linearGradient id="ramp" x1="0" y1="1" x2="0" y2="0">"#);
    for stop in 0..RAMP.len() {
        let share = stop as f64 / (RAMP.len() - 1) as f64;
        canvas.add(format!(r#"<stop offset="{share}" stop-color="{}"/>"#, colour(share)));
    }
    canvas.add("</linearGradient></defs>");
    let (right, range) = (side + 24.0 + SCALE_WIDTH, high - low);
    let bar = format!("M{right} 0V{side}h-{SCALE_WIDTH}V0z");
    canvas.path(&format!(r#"fill="url(#ramp)" stroke="{MUTED}""#), &bar);
    let steps = range.min(4);
    for step in 0..=steps {
        let above = range / steps * step + range % steps * step / steps;
        let y = side * (1.0 - above as f64 / range as f64);
        canvas.path(&format!(r#"stroke="{MUTED}""#), &format!("M{right} {y:.1}h4"));
        canvas.text(&(low + above).to_string(), (right + 10.0, y), 11.0, Anchor::Start, INK);
    }
}

/// The colour at a `share` of the ramp, from 0 to 1.
fn colour(share: f64) -> String {
    let position = share * (RAMP.len() - 1) as f64;
    let (below, above) = (RAMP[position.floor() as usize], RAMP[position.ceil() as usize]);
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let (from, to) = (f64::from(below[channel]), f64::from(above[channel]));
        (from + (to - from) * position.fract()).round() as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}
