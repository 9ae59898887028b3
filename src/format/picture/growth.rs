//! The number of solutions, and the time of their count, against the size of the board.

use super::axes::{ALONE, Axes, Axis, Frame, HEIGHT, LABEL, Pen, Side, WIDTH};
use super::canvas::Canvas;
use super::lettering;
use super::shape::Attribute::Dashes;
use super::shape::{Attribute, Colour, Point};
use super::wording::{conditions, duration, grouped};
use crate::format::Format;
use crate::{Counts, Error, Problem, Result};
use std::time::Duration;

const CLASSES: Pen = Pen {
    colour: Colour(0xa8480c),
    line: &[Attribute::width(2.0), Dashes(2, 5)],
    marker: "M-4-4h8v8h-8z",
};
/// Zero has no logarithm, so it gets the level under that of 1.
const ZERO_LEVEL: i32 = -1;
/// A scale that goes beyond 10 to this power is labelled with exponents.
const MAX_SPELT_LEVEL: i32 = 3;
/// The panel of times stands to the right of the counts, on a canvas that is wider by this much.
const TIMES_WIDTH: f64 = 560.0;
const TIMES: Frame = Frame { left: WIDTH + 90.0, right: WIDTH + TIMES_WIDTH - 50.0, gutter: 78.0 };
/// A shorter time is drawn as this, since zero has no logarithm.
const SHORTEST_TIME: Duration = Duration::from_micros(1);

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
    draw_counts(problem, counts, WIDTH)?.finish(format)
}

/// As [`growth_chart`], with a second panel for the time that each count took.
pub fn timed_growth_chart(
    problem: &Problem,
    timed: &[(Counts, Duration)],
    format: Format,
) -> Result<Vec<u8>> {
    let counts: Vec<_> = timed.iter().map(|&(counts, _)| counts).collect();
    let canvas = draw_counts(problem, &counts, WIDTH + TIMES_WIDTH)?;
    let mut times: Vec<_> = timed.iter().map(|&(counts, time)| (counts.size, time)).collect();
    times.sort();
    draw_times(canvas, &times).finish(format)
}

/// A canvas of this `width`, with the heading and the panel of counts.
fn draw_counts(problem: &Problem, counts: &[Counts], width: f64) -> Result<Canvas> {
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
    let sizes: Vec<_> = totals.iter().map(|figure| figure.size).collect();
    let across = size_axis(&sizes, overhang.max(32.0));
    let upright = powers_of_ten(totals.iter().chain(&classes));
    let range = format!("N = {} to {}", first.size, last.size);
    let subtitle = conditions(problem).map_or(range.clone(), |puzzle| format!("{range}, {puzzle}"));
    let title = "How the number of solutions grows";
    let mut canvas = Canvas::new((width, HEIGHT), title);
    canvas.heading(title, &subtitle);
    let mut axes = Axes::on(canvas, ALONE, across, upright);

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
    Ok(axes.canvas)
}

/// `times` are in the order of their sizes.
fn draw_times(canvas: Canvas, times: &[(usize, Duration)]) -> Canvas {
    let level = |time: Duration| time.max(SHORTEST_TIME).as_secs_f64().log10();
    let points: Vec<_> = times.iter().map(|&(size, time)| (size as f64, level(time))).collect();
    let [low, high] = whole_levels(points.iter().map(|point| point.1));
    let upright = Axis {
        name: "Time (log scale)",
        ends: [low.into(), high.into()],
        insets: [30.0, 20.0],
        ticks: (low..=high).map(|level| (level.into(), time_label(level.into()))).collect(),
        ruled: true,
    };
    let sizes: Vec<_> = times.iter().map(|&(size, _)| size).collect();
    let mut axes = Axes::on(canvas, TIMES, size_axis(&sizes, 32.0), upright);
    axes.series("wall time of each count", Pen::MAIN, &points);
    for &point in points.iter().rev() {
        axes.label(&time_label(point.1), point, Side::Above, Pen::MAIN.colour);
    }
    axes.canvas
}

/// `2.5 s` or `0.02 ms`, for the logarithm of a number of seconds.
fn time_label(level: f64) -> String {
    duration(10f64.powf(level))
}

/// `sizes` are in order, and the last lies `room` pixels inside the frame.
fn size_axis(sizes: &[usize], room: f64) -> Axis {
    Axis {
        name: "Board size N",
        ends: [sizes[0] as f64, sizes[sizes.len() - 1] as f64],
        insets: [32.0, room],
        ticks: sizes.iter().map(|&size| (size as f64, size.to_string())).collect(),
        ruled: false,
    }
}

/// Two different whole numbers that have all `levels` between them.
fn whole_levels(levels: impl Iterator<Item = f64> + Clone) -> [i32; 2] {
    let low = levels.clone().fold(f64::MAX, f64::min).floor() as i32;
    let high = levels.fold(f64::MIN, f64::max).ceil() as i32;
    [low, high.max(low + 1)]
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
    let [low, high] = whole_levels(figures.map(|figure| figure.point.1));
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
