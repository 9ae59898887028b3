//! One measure of every series, against threads.

use super::scales;
use super::series::{Measure, Sample, Series, pen};
use crate::format::picture::axes::{Axes, Axis, Frame, Pen, Side};
use crate::format::picture::canvas::Canvas;
use crate::format::picture::shape::Attribute::{self, Dashes};
use crate::format::picture::shape::Colour;
use crate::format::picture::wording::abridged;

pub const IDEAL: Pen =
    Pen { colour: Colour(0x8b929c), line: &[Attribute::width(2.0), Dashes(6, 7)], marker: "" };
const CEILING: &[Attribute] = &[Attribute::width(1.0), Dashes(3, 4)];

/// For each series, the binary logarithm of each sample's threads, and its place up the panel.
struct Lines(Vec<Vec<(f64, Measure)>>);

impl Lines {
    fn new(all: &[Series], place: impl Fn(&Series, &Sample) -> Measure) -> Self {
        let line = |series: &Series| {
            let samples = series.samples.iter();
            samples.map(|sample| ((sample.threads as f64).log2(), place(series, sample))).collect()
        };
        Self(all.iter().map(line).collect())
    }

    fn across(&self) -> impl Iterator<Item = f64> {
        self.0.iter().flatten().map(|&(threads, _)| threads)
    }

    fn heights(&self) -> impl Iterator<Item = f64> {
        self.0.iter().flatten().flat_map(|(_, measure)| measure.all())
    }

    fn axes(&self, canvas: Canvas, frame: Frame, upright: Axis) -> Axes {
        Axes::on(canvas, frame, scales::threads(self.across()), upright)
    }

    /// Draws each line with its bars, and writes what `label` makes of its last height beside it.
    fn draw(&self, mut axes: Axes, label: impl Fn(f64) -> String) -> Canvas {
        for (rank, line) in self.0.iter().enumerate() {
            for &(threads, measure) in line {
                axes.bar(pen(rank).colour, threads, measure.range);
            }
            let points: Vec<_> = line.iter().map(|&(x, measure)| (x, measure.value)).collect();
            axes.line(pen(rank), &points);
        }
        for (rank, line) in self.0.iter().enumerate() {
            let (threads, Measure { value, .. }) = line[line.len() - 1];
            axes.label(&label(value), (threads, value), Side::Below, pen(rank).colour);
        }
        axes.canvas
    }
}

pub fn time(canvas: Canvas, frame: Frame, all: &[Series]) -> Canvas {
    let lines = Lines::new(all, |_, sample| sample.seconds.map(f64::log10));
    let upright = scales::decades("Time of a count (log scale)", lines.heights(), duration);
    lines.draw(lines.axes(canvas, frame, upright), |level| duration(10f64.powf(level)))
}

pub fn score(canvas: Canvas, frame: Frame, all: &[Series]) -> Canvas {
    let exact = |value| Measure { value, range: [value; 2] };
    let lines = Lines::new(all, |_, sample| exact(sample.score.log10()));
    let upright = scales::decades("Solutions a second (log scale)", lines.heights(), abridged);
    lines.draw(lines.axes(canvas, frame, upright), |level| abridged(10f64.powf(level)))
}

pub fn speedup(canvas: Canvas, frame: Frame, all: &[Series]) -> Canvas {
    let lines = Lines::new(all, |_, sample| sample.speedup.map(f64::log2));
    let [fewest, most] = scales::threads(lines.across()).ends;
    let upright = scales::speedups(lines.heights().chain([most - fewest]));
    let highest = upright.ends[1];
    let mut axes = lines.axes(canvas, frame, upright);
    axes.line(IDEAL, &[(fewest, 0.0), (most, most - fewest)]);
    for (rank, series) in all.iter().enumerate() {
        if let Some(ceiling) =
            series.ceiling.filter(|ceiling| (0.0..highest).contains(&ceiling.log2()))
        {
            let level = ceiling.log2();
            let thin = Pen { line: CEILING, marker: "", ..pen(rank) };
            axes.line(thin, &[(fewest, level), (most, level)]);
            let text = format!("at most {}", times(ceiling));
            axes.label(&text, (fewest + (most - fewest) / 8.0, level), Side::Above, thin.colour);
        }
    }
    lines.draw(axes, |level| times(level.exp2()))
}

pub fn efficiency(canvas: Canvas, frame: Frame, all: &[Series]) -> Canvas {
    let lines = Lines::new(all, |series, sample| {
        sample.speedup.map(|speedup| 100.0 * speedup / series.ideal_speedup(sample))
    });
    let [fewest, most] = scales::threads(lines.across()).ends;
    let mut axes = lines.axes(canvas, frame, scales::percentages("Efficiency", lines.heights()));
    axes.line(IDEAL, &[(fewest, 100.0), (most, 100.0)]);
    lines.draw(axes, |percent| format!("{percent:.0}%"))
}

/// `2.5 s` or `20 ms`, to three digits.
fn duration(seconds: f64) -> String {
    match seconds {
        ..0.9995 => format!("{} ms", abridged(1000.0 * seconds)),
        _ => format!("{} s", abridged(seconds)),
    }
}

fn times(speedup: f64) -> String {
    let decimals = usize::from(speedup < 100.0) + usize::from(speedup < 10.0);
    format!("{speedup:.decimals$}×")
}
