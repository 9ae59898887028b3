//! The panels of a chart. Each is a picture of the given width.

use super::scales;
use super::series::{DISTURBED, IDEAL, Measure, Sample, Series, pen};
use crate::format::counted;
use crate::format::picture::axes::{Axes, Axis, Frame, HEIGHT, LABEL, Pen, Side, TOP};
use crate::format::picture::canvas::{Anchor, Canvas};
use crate::format::picture::lettering;
use crate::format::picture::shape::Attribute::{self, Dashes};
use crate::format::picture::shape::INK;
use crate::format::picture::wording::{abridged, duration};

/// The room for the upright axis on the left, and for the labels of the lines on the right.
const GUTTER: f64 = 100.0;
const LABELS: f64 = 52.0;
/// The room above the axes, for a title and a key.
const HEAD: f64 = 68.0;
const CEILING: &[Attribute] = &[Attribute::width(1.0), Dashes(3, 4)];
/// The names of the three factors, each with the rank of a pen that few charts give to an engine.
const FACTORS: [(&str, usize); 3] = [("busy", 6), ("CPU share", 10), ("core speed", 8)];
/// Fewer seconds than this show no trend.
const FEWEST_SECONDS: usize = 10;

/// Empty axes under a title.
fn axes(title: &str, width: f64, across: Axis, upright: Axis) -> Axes {
    let mut canvas = Canvas::new((width, HEIGHT), title);
    let shown = lettering::shorten(title, 12.0, width - 40.0);
    canvas.text(&shown, (width / 2.0, TOP - 42.0), 12.0, Anchor::Middle, INK);
    let frame = Frame { left: GUTTER, right: width - LABELS, gutter: GUTTER - 20.0 };
    Axes::on(canvas, frame, across, upright)
}

fn finished(axes: Axes) -> Canvas {
    axes.canvas.cropped(TOP - HEAD)
}

/// A sample's place in a panel: the binary logarithm of its threads, and how far up it is.
struct Spot {
    across: f64,
    height: Measure,
    is_disturbed: bool,
}

/// One measure against threads.
struct Line {
    pen: Pen,
    spots: Vec<Spot>,
}

impl Line {
    fn new(pen: Pen, series: &Series, height: impl Fn(&Sample) -> Measure) -> Self {
        let spot = |sample: &Sample| Spot {
            across: (sample.threads as f64).log2(),
            height: height(sample),
            is_disturbed: sample.is_disturbed,
        };
        Self { pen, spots: series.samples.iter().map(spot).collect() }
    }
}

struct Lines(Vec<Line>);

impl Lines {
    fn new(all: &[Series], height: impl Fn(&Series, &Sample) -> Measure) -> Self {
        let line = |(rank, series)| Line::new(pen(rank), series, |sample| height(series, sample));
        Self(all.iter().enumerate().map(line).collect())
    }

    fn spots(&self) -> impl Iterator<Item = &Spot> {
        self.0.iter().flat_map(|line| &line.spots)
    }

    fn threads(&self) -> Axis {
        scales::threads(self.spots().map(|spot| spot.across))
    }

    fn heights(&self) -> impl Iterator<Item = f64> {
        self.spots().flat_map(|spot| spot.height.all())
    }

    /// Draws each line with its bars, and writes what `label` makes of its last height beside it.
    fn draw(&self, mut axes: Axes, label: impl Fn(f64) -> String) -> Canvas {
        for Line { pen, spots } in &self.0 {
            for spot in spots {
                axes.bar(pen.colour, spot.across, spot.height.range);
            }
            let points: Vec<_> =
                spots.iter().map(|spot| (spot.across, spot.height.value)).collect();
            axes.line(*pen, &points);
        }
        for spot in self.spots().filter(|spot| spot.is_disturbed) {
            axes.ring(DISTURBED, (spot.across, spot.height.value));
        }
        for Line { pen, spots } in &self.0 {
            let Spot { across, height, .. } = spots[spots.len() - 1];
            axes.label(&label(height.value), (across, height.value), Side::Below, pen.colour);
        }
        finished(axes)
    }
}

pub fn time(width: f64, all: &[Series]) -> Canvas {
    let lines = Lines::new(all, |_, sample| sample.seconds.map(f64::log10));
    let upright = scales::decades("Time of a count (log scale)", lines.heights(), duration);
    lines.draw(axes("Time", width, lines.threads(), upright), |level| duration(10f64.powf(level)))
}

pub fn score(width: f64, all: &[Series]) -> Canvas {
    let lines = Lines::new(all, |_, sample| Measure::exact(sample.score.log10()));
    let upright = scales::decades("Solutions a second (log scale)", lines.heights(), abridged);
    lines.draw(axes("Score", width, lines.threads(), upright), |level| abridged(10f64.powf(level)))
}

pub fn speedup(width: f64, all: &[Series]) -> Canvas {
    let lines = Lines::new(all, |_, sample| sample.speedup.map(f64::log2));
    let [fewest, most] = lines.threads().ends;
    let upright = scales::speedups(lines.heights().chain([most - fewest]));
    let highest = upright.ends[1];
    let mut axes = axes("Speed-up", width, lines.threads(), upright);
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

pub fn efficiency(width: f64, all: &[Series]) -> Canvas {
    let lines = Lines::new(all, |series, sample| {
        sample.speedup.map(|speedup| 100.0 * speedup / series.ideal_speedup(sample))
    });
    let [fewest, most] = lines.threads().ends;
    let upright = scales::percentages("Speed-up over the ideal", lines.heights());
    let mut axes = axes("Efficiency", width, lines.threads(), upright);
    axes.line(IDEAL, &[(fewest, 100.0), (most, 100.0)]);
    lines.draw(axes, percent)
}

/// The three factors of one series' efficiency, if it has them.
pub fn factors(width: f64, series: &Series) -> Option<Canvas> {
    if series.samples.iter().any(|sample| sample.factors.is_none()) {
        return None;
    }
    let line = |factor: usize| {
        let height = |sample: &Sample| 100.0 * sample.factors.unwrap_or_default()[factor];
        Line::new(pen(FACTORS[factor].1), series, |sample| Measure::exact(height(sample)))
    };
    let lines = Lines((0..FACTORS.len()).map(line).collect());
    let upright = scales::percentages("Factors of the efficiency", lines.heights());
    let title = format!("Where the time went: {}", series.title);
    let mut axes = axes(&title, width, lines.threads(), upright);
    let mut left = GUTTER / 2.0;
    for (name, rank) in FACTORS {
        left = axes.key_entry(name, pen(rank), left) - LABEL;
    }
    Some(lines.draw(axes, percent))
}

/// The score of one series in each second, with a line for each number of threads that ran long.
pub fn over_time(width: f64, rank: usize, series: &Series) -> Option<Canvas> {
    let samples = series.samples.iter().filter(|sample| sample.by_second.len() >= FEWEST_SECONDS);
    let seconds = samples.clone().map(|sample| sample.by_second.len()).max()?;
    let highest = samples.clone().flat_map(|sample| &sample.by_second).copied().fold(1.0, f64::max);
    let across = scales::linear("Seconds", seconds as f64, abridged);
    let upright = scales::linear("Solutions a second", highest, abridged);
    let mut axes = axes(&format!("Score over time: {}", series.title), width, across, upright);
    let thin = Pen { line: pen(0).line, marker: "", ..pen(rank) };
    let points = |sample: &Sample| {
        let middles = (0..).map(|second| f64::from(second) + 0.5);
        middles.zip(sample.by_second.iter().copied()).collect::<Vec<_>>()
    };
    samples.clone().for_each(|sample| axes.line(thin, &points(sample)));
    // Where labels crowd, those of the most threads stay.
    for sample in samples.rev() {
        let points = points(sample);
        let threads = counted(sample.threads, "thread");
        let (label, ink) = match sample.is_disturbed {
            true => (format!("{threads}, disturbed"), DISTURBED.colour),
            false => (threads, thin.colour),
        };
        axes.label(&label, points[points.len() * 3 / 4], Side::Above, ink);
    }
    Some(finished(axes))
}

fn percent(value: f64) -> String {
    format!("{value:.0}%")
}

fn times(speedup: f64) -> String {
    let decimals = usize::from(speedup < 100.0) + usize::from(speedup < 10.0);
    format!("{speedup:.decimals$}×")
}
