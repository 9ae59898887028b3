//! The key of a figure: a row above its panels, or for more and longer names a column beside them.

use super::series::{Series, pen};
use crate::format::picture::axes::{BOTTOM, HEIGHT, LABEL, Pen, TOP};
use crate::format::picture::canvas::{Anchor, Canvas};
use crate::format::picture::lettering;
use crate::format::picture::shape::{INK, MUTED};
use crate::format::picture::wording::abridged;

/// The length of the stretch of line that shows a pen, and the room after it.
const SAMPLE: f64 = 56.0;
const GAP: f64 = 14.0;
const WIDEST_TEXT: f64 = 470.0;
const MARGIN: f64 = 28.0;
const ENTRY_HEIGHT: f64 = 48.0;
/// The heights of the capitals on an entry's two lines.
const NAME: f64 = 12.0;
const DETAILS: f64 = 10.0;

/// Draws each pen with its name, centred on a canvas of this width.
pub fn draw_row(canvas: &mut Canvas, width: f64, entries: &[(Pen, String)]) {
    let around_name = SAMPLE + GAP + MARGIN;
    let names: String = entries.iter().map(|(_, name)| name.as_str()).collect();
    let room = width - MARGIN - entries.len() as f64 * around_name;
    let height = lettering::fit(&names, LABEL, room.max(SAMPLE));
    let entry_width = |name: &str| around_name + lettering::width(name, height);
    let row_width: f64 = entries.iter().map(|(_, name)| entry_width(name)).sum();
    let mut x = (width - row_width + MARGIN) / 2.0;
    let y = TOP - 22.0;
    for (pen, name) in entries {
        pen.draw_sample(canvas, (x, y), SAMPLE);
        canvas.text(name, (x + SAMPLE + GAP, y), height, Anchor::Start, INK);
        x += entry_width(name);
    }
}

/// A canvas with the key from `left` on. Each entry is a sample of the pen and a name, over the best
/// score and some details.
pub fn canvas_with_column(title: &str, left: f64, all: &[Series]) -> Canvas {
    let text_left = left + SAMPLE + GAP;
    let widths = all.iter().map(|series| {
        lettering::width(&series.name, NAME).max(lettering::width(&series.details, DETAILS))
    });
    let width = text_left + widths.fold(0.0, f64::max).min(WIDEST_TEXT) + MARGIN;
    let key_height = all.len() as f64 * ENTRY_HEIGHT;
    let top = TOP.max((TOP + BOTTOM - key_height) / 2.0);
    let height = HEIGHT.max(top + key_height + MARGIN);
    let mut canvas = Canvas::new((width.ceil(), height), title);
    for (rank, series) in all.iter().enumerate() {
        let upper = top + NAME / 2.0 + rank as f64 * ENTRY_HEIGHT;
        let lower = upper + 20.0;
        pen(rank).draw_sample(&mut canvas, (left, upper), SAMPLE);
        let under_sample = (left + SAMPLE / 2.0, lower);
        let score = abridged(series.best_score());
        canvas.text(&score, under_sample, DETAILS, Anchor::Middle, pen(rank).colour);
        for (text, y, height, ink) in
            [(&series.name, upper, NAME, INK), (&series.details, lower, DETAILS, MUTED)]
        {
            let text = lettering::shorten(text, height, WIDEST_TEXT);
            canvas.text(&text, (text_left, y), height, Anchor::Start, ink);
        }
    }
    canvas
}
