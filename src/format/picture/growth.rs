//! The number of solutions against the size of the board.

use super::axes::{Axes, Axis, LABEL, Pen, Side};
use super::lettering;
use super::shape::Attribute::Dashes;
use super::shape::{Attribute, Colour, Point};
use super::wording::{conditions, grouped};
use crate::format::Format;
use crate::{Counts, Error, Problem, Result};

const CLASSES: Pen = Pen {
    colour: Colour(0xa8480c),
    line: &[Attribute::width(2.0), Dashes(2, 5)],
    marker: "M-4-4h8v8h-8z",
};
/// Zero has no logarithm, so it gets the level under that of 1.
const ZERO_LEVEL: i32 = -1;
/// A scale that goes beyond 10 to this power is labelled with exponents.
const MAX_SPELT_LEVEL: i32 = 3;

/// Draws the totals of several sizes on a logarithmic scale, and their classes where they have any.
///
/// The subtitle names the fixed queens and blocked squares of `problem`, which the sizes share.
/// `counts` must not be empty, and `format` is SVG or PNG.
///
/// ```
/// use queens::format::{Format, growth_chart};
/// use queens::{Count, Options, Problem};
///
/// let mut counts = Vec::new();
/// for size in 4..=10 {
///     counts.push(Count::new(&Problem::new(size)?, &Options::default())?.run()?);
/// }
/// let svg = growth_chart(&Problem::new(10)?, &counts, Format::Svg)?;
/// assert!(svg.starts_with(b"<svg"));
/// # Ok::<(), queens::Error>(())
/// ```
pub fn growth_chart(problem: &Problem, counts: &[Counts], format: Format) -> Result<Vec<u8>> {
    let mut counts = counts.to_vec();
    counts.sort_by_key(|count| count.size);
    let totals: Vec<_> = counts.iter().map(|count| Figure::new(count.size, count.total)).collect();
    let classes =
        counts.iter().filter_map(|count| Some(Figure::new(count.size, count.fundamental?)));
    let mut classes: Vec<_> = classes.collect();
    let (Some(first), Some(last)) = (totals.first(), totals.last()) else {
        return Err(Error::Invalid("a chart of growth needs at least one count".into()));
    };
    // The last label of the classes goes to the right of its point.
    let overhang =
        classes.last().map_or(0.0, |figure| lettering::width(&grouped(figure.count), LABEL) - 30.0);
    let across = Axis {
        name: "Board size N",
        ends: [first.size as f64, last.size as f64],
        insets: [32.0, overhang.max(32.0)],
        ticks: totals.iter().map(|figure| (figure.size as f64, figure.size.to_string())).collect(),
        ruled: false,
    };
    let upright = powers_of_ten(totals.iter().chain(&classes));
    let range = format!("N = {} to {}", first.size, last.size);
    let subtitle = conditions(problem).map_or(range.clone(), |puzzle| format!("{range}, {puzzle}"));
    let mut axes = Axes::new("How the number of solutions grows", &subtitle, across, upright);

    axes.series("all solutions", Pen::MAIN, &points(&totals));
    if !classes.is_empty() {
        axes.series("fundamental", CLASSES, &points(&classes));
    }
    for figure in totals.iter().rev() {
        axes.label(&grouped(figure.count), figure.point, Side::Above, Pen::MAIN.colour);
    }
    // Where the two lines meet, one label serves both.
    classes.retain(|class| totals.iter().all(|total| total.point != class.point));
    for figure in classes.iter().rev() {
        axes.label(&grouped(figure.count), figure.point, Side::Below, CLASSES.colour);
    }
    axes.canvas.finish(format)
}

/// One count, and its place on the chart.
struct Figure {
    size: usize,
    count: u128,
    point: Point,
}

impl Figure {
    fn new(size: usize, count: u128) -> Self {
        let level = (count as f64).log10().max(ZERO_LEVEL.into());
        Self { size, count, point: (size as f64, level) }
    }
}

fn points(figures: &[Figure]) -> Vec<Point> {
    figures.iter().map(|figure| figure.point).collect()
}

fn powers_of_ten<'a>(figures: impl Iterator<Item = &'a Figure> + Clone) -> Axis {
    let levels = figures.map(|figure| figure.point.1);
    let low = levels.clone().fold(f64::MAX, f64::min).floor() as i32;
    let high = (levels.fold(f64::MIN, f64::max).ceil() as i32).max(low + 1);
    let label = |level: i32| match level {
        ZERO_LEVEL => "0".into(),
        _ if level < 2 || high <= MAX_SPELT_LEVEL => grouped(10u128.pow(level as u32)),
        _ => format!("10^{level}"),
    };
    Axis {
        name: "Solutions (log scale)",
        ends: [low.into(), high.into()],
        insets: [30.0, 20.0],
        ticks: (low..=high).map(|level| (level.into(), label(level))).collect(),
        ruled: true,
    }
}
