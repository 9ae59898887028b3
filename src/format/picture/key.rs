//! A key beside a chart, for more series or longer names than a row above it can hold.

use super::axes::{BOTTOM, HEIGHT, Pen, TOP, WIDTH};
use super::canvas::{Anchor, Canvas};
use super::lettering;
use super::shape::{INK, MUTED};

const SAMPLE: f64 = 56.0;
const TEXT_LEFT: f64 = WIDTH + SAMPLE + 14.0;
const WIDEST_TEXT: f64 = 470.0;
const MARGIN: f64 = 28.0;
const ENTRY_HEIGHT: f64 = 48.0;
/// The heights of the capitals on an entry's two lines.
const NAME: f64 = 12.0;
const DETAILS: f64 = 10.0;

/// Two lines: a sample of the pen and a name, over a figure and some details.
pub struct Entry<'a> {
    pub pen: Pen,
    pub name: &'a str,
    pub figure: String,
    pub details: &'a str,
}

/// A canvas with the key on its right, and room for axes on its left.
pub fn canvas_with_key(title: &str, entries: &[Entry]) -> Canvas {
    let widths = entries.iter().map(|entry| {
        lettering::width(entry.name, NAME).max(lettering::width(entry.details, DETAILS))
    });
    let width = TEXT_LEFT + widths.fold(0.0, f64::max).min(WIDEST_TEXT) + MARGIN;
    let key_height = entries.len() as f64 * ENTRY_HEIGHT;
    let top = TOP.max((TOP + BOTTOM - key_height) / 2.0);
    let height = HEIGHT.max(top + key_height + MARGIN);
    let mut canvas = Canvas::new((width.ceil(), height), title);
    for (entry, above) in entries.iter().zip(0..) {
        let upper = top + NAME / 2.0 + f64::from(above) * ENTRY_HEIGHT;
        let lower = upper + 20.0;
        entry.pen.draw_sample(&mut canvas, (WIDTH, upper), SAMPLE);
        let under_sample = (WIDTH + SAMPLE / 2.0, lower);
        canvas.text(&entry.figure, under_sample, DETAILS, Anchor::Middle, entry.pen.colour);
        for (text, y, height, ink) in
            [(entry.name, upper, NAME, INK), (entry.details, lower, DETAILS, MUTED)]
        {
            let text = lettering::shorten(text, height, WIDEST_TEXT);
            canvas.text(&text, (TEXT_LEFT, y), height, Anchor::Start, ink);
        }
    }
    canvas
}
