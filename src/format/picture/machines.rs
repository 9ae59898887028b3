//! The scores of several machines against threads.

use super::axes::{Axes, Axis, BLUE, Pen, Side};
use super::key::{Entry, canvas_with_key};
use super::shape::Attribute::Dashes;
use super::shape::{Attribute, Colour, INK, Point};
use super::wording::abridged;
use crate::format::Format;
use crate::{Error, Result};

const LINES: [&[Attribute]; 3] = [
    &[Attribute::width(2.5)],
    &[Attribute::width(2.5), Dashes(9, 7)],
    &[Attribute::width(2.5), Dashes(1, 6)],
];
/// Colours dark enough for lettering, each with a marker of its own.
const MARKS: [(Colour, &str); 12] = [
    (BLUE, Pen::MAIN.marker),
    (Colour(0xc2500a), "M-5-5h10v10h-10z"),
    (Colour(0x12805c), "M0-7.5L7 5H-7z"),
    (Colour(0xa8307f), "M0-7.5L7.5 0L0 7.5L-7.5 0z"),
    (INK, "M0 7.5L7-5H-7z"),
    (Colour(0x8f6b00), "M-2-7h4v5h5v4h-5v5h-4v-5h-5v-4h5z"),
    (Colour(0x6a45c2), "M-4-7L0-3L4-7L7-4L3 0L7 4L4 7L0 3L-4 7L-7 4L-3 0L-7-4z"),
    (Colour(0xc41a3a), "M0-8.5L2.2-3L8-2.6L3.6 1.2L5 7L0 3.8L-5 7L-3.6 1.2L-8-2.6L-2.2-3z"),
    (Colour(0x0a7f96), "M-7 0a7 7 0 0 0 14 0a7 7 0 0 0-14 0zM-4 0a4 4 0 0 1 8 0a4 4 0 0 1-8 0z"),
    (Colour(0x5f7512), "M-6-6h12v12h-12zM-3.5-3.5v7h7v-7z"),
    (Colour(0x7a4a32), "M-6-7H6L-6 7H6z"),
    (Colour(0x5c6470), "M-2.5-8h5v16h-5z"),
];

/// One line of the chart.
pub struct Machine {
    pub name: String,
    pub details: String,
    /// Threads and solutions a second, in order of threads. There is at least one.
    pub scores: Vec<(usize, f64)>,
}

impl Machine {
    fn points(&self) -> Vec<Point> {
        let logs = |&(threads, score): &(usize, f64)| ((threads as f64).log2(), score.log10());
        self.scores.iter().map(logs).collect()
    }

    /// The point with the highest score.
    fn peak(&self) -> Point {
        self.points()
            .into_iter()
            .max_by(|left, right| left.1.total_cmp(&right.1))
            .unwrap_or_default()
    }

    fn best_score(&self) -> String {
        abridged(10f64.powf(self.peak().1))
    }
}

/// Draws the machines on logarithmic axes, with a key that ranks them by their best scores.
pub fn machines_chart(
    title: &str,
    subtitle: &str,
    mut machines: Vec<Machine>,
    format: Format,
) -> Result<Vec<u8>> {
    if machines.len() > MARKS.len() {
        let (most, given) = (MARKS.len(), machines.len());
        let message = format!("a chart takes {most} reports, not {given}; write text or csv");
        return Err(Error::Limit(message));
    }
    let points: Vec<_> = machines.iter().flat_map(Machine::points).collect();
    if !points.iter().all(|(threads, score)| threads.is_finite() && score.is_finite()) {
        return Err(Error::Invalid("a chart needs scores above zero; write text or csv".into()));
    }
    machines.sort_by(|left, right| right.peak().1.total_cmp(&left.peak().1));
    let entries = machines.iter().enumerate().map(|(rank, machine)| Entry {
        pen: pen(rank),
        name: &machine.name,
        figure: machine.best_score(),
        details: &machine.details,
    });
    let mut canvas = canvas_with_key(title, &entries.collect::<Vec<_>>());
    canvas.heading(title, subtitle);
    let mut axes = Axes::on(canvas, threads_axis(&points), score_axis(&points));
    // A slower machine's line tends to end among the others, so it goes on top of them.
    for (rank, machine) in machines.iter().enumerate() {
        axes.line(pen(rank), &machine.points());
    }
    for (rank, machine) in machines.iter().enumerate() {
        let side = if rank == 0 { Side::Above } else { Side::Below };
        axes.label(&machine.best_score(), machine.peak(), side, pen(rank).colour);
    }
    axes.canvas.finish(format)
}

fn pen(rank: usize) -> Pen {
    let (colour, marker) = MARKS[rank];
    Pen { colour, line: LINES[rank % LINES.len()], marker }
}

/// Its ticks are its ends and the powers of two between them.
fn threads_axis(points: &[Point]) -> Axis {
    let [fewest, most] = extremes(points.iter().map(|point| point.0));
    let powers = (fewest.floor() as i32 + 1..most.ceil() as i32).map(f64::from);
    let levels = [fewest].into_iter().chain(powers).chain([most]);
    Axis {
        name: "Threads (log scale)",
        ends: [fewest, most],
        insets: [32.0, 32.0],
        ticks: levels.map(|level| (level, format!("{:.0}", level.exp2()))).collect(),
        ruled: true,
    }
}

/// It runs between round numbers, which are closer together the less it spans.
fn score_axis(points: &[Point]) -> Axis {
    let [low, high] = extremes(points.iter().map(|point| point.1));
    let multiples: &[f64] = match high - low {
        ..0.8 => &[1.0, 1.5, 2.0, 3.0, 5.0, 7.0],
        ..4.0 => &[1.0, 2.0, 5.0],
        _ => &[1.0],
    };
    let decades = low.floor() as i32 - 1..=high.ceil() as i32 + 1;
    let levels: Vec<_> = decades
        .flat_map(|decade| multiples.iter().map(move |it| f64::from(decade) + it.log10()))
        .collect();
    let first = levels.partition_point(|&level| level < low) - 1;
    let last = levels.partition_point(|&level| level <= high);
    let ticks = levels[first..=last].iter().map(|&level| (level, abridged(10f64.powf(level))));
    Axis {
        name: "Solutions a second (log scale)",
        ends: [levels[first], levels[last]],
        insets: [12.0, 8.0],
        ticks: ticks.collect(),
        ruled: true,
    }
}

fn extremes(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)])
}
