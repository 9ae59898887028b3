//! The two figures: which panels each has, and where.

use super::series::{MOST_SERIES, Series, pen};
use super::{key, panels};
use crate::format::Format;
use crate::format::picture::axes::{Frame, HEIGHT};
use crate::format::picture::canvas::Canvas;
use crate::{Error, Result};

/// The room for a panel's upright axis, on its left.
const GUTTER: f64 = 104.0;
/// Room after a panel for the labels at the ends of its lines.
const LABELS: f64 = 36.0;
const ENGINE_PANEL: f64 = 340.0;
const MACHINE_PANEL: f64 = 440.0;
const MARGIN: f64 = 48.0;

/// The frame of the panel with this index, among panels of one width.
fn frame(index: u8, width: f64) -> Frame {
    let left = GUTTER + f64::from(index) * (width + LABELS + GUTTER);
    Frame { left, right: left + width, gutter: GUTTER - 20.0 }
}

/// Time, speed-up and efficiency, with the key in a row above them.
pub fn engines_chart(
    title: &str,
    subtitle: &str,
    all: &[Series],
    format: Format,
) -> Result<Vec<u8>> {
    check(all)?;
    let width = frame(2, ENGINE_PANEL).right + MARGIN;
    let mut canvas = Canvas::new((width, HEIGHT), title);
    canvas.heading(title, subtitle);
    let entries = all.iter().enumerate();
    let entries =
        entries.map(|(rank, series)| (pen(rank), format!("{} ({})", series.name, series.details)));
    let entries: Vec<_> = entries.chain([(panels::IDEAL, "ideal".into())]).collect();
    key::draw_row(&mut canvas, width, &entries);
    canvas = panels::time(canvas, frame(0, ENGINE_PANEL), all);
    canvas = panels::speedup(canvas, frame(1, ENGINE_PANEL), all);
    panels::efficiency(canvas, frame(2, ENGINE_PANEL), all).finish(format)
}

/// Score and speed-up, with a key on their right that ranks the machines by their best scores.
pub fn machines_chart(
    title: &str,
    subtitle: &str,
    mut all: Vec<Series>,
    format: Format,
) -> Result<Vec<u8>> {
    check(&all)?;
    if all.iter().flat_map(|series| &series.samples).any(|sample| sample.score <= 0.0) {
        return Err(Error::Invalid("a chart needs scores above zero; write text or csv".into()));
    }
    all.sort_by(|left, right| right.best_score().total_cmp(&left.best_score()));
    // A dozen of these would bury the lines.
    all.iter_mut().for_each(|series| series.ceiling = None);
    let mut canvas = key::canvas_with_column(title, frame(1, MACHINE_PANEL).right + MARGIN, &all);
    canvas.heading(title, subtitle);
    canvas = panels::score(canvas, frame(0, MACHINE_PANEL), &all);
    panels::speedup(canvas, frame(1, MACHINE_PANEL), &all).finish(format)
}

fn check(all: &[Series]) -> Result<()> {
    /// No machine gives a time or a speed-up beyond these, and an axis could not span one.
    const DRAWABLE: std::ops::Range<f64> = 1e-12..1e12;
    if all.len() > MOST_SERIES {
        let given = all.len();
        let message =
            format!("a chart takes {MOST_SERIES} reports, not {given}; write text or csv");
        return Err(Error::Limit(message));
    }
    let samples = all.iter().flat_map(|series| &series.samples);
    let mut values =
        samples.flat_map(|sample| [sample.seconds.all(), sample.speedup.all()]).flatten();
    if !values.all(|value| DRAWABLE.contains(&value)) {
        let message = "a chart needs times and speed-ups above zero; write text or csv";
        return Err(Error::Invalid(message.into()));
    }
    Ok(())
}
