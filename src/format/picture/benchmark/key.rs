//! The entries of a figure's key, each a small picture.

use super::series::{Series, pen};
use crate::format::picture::axes::{LABEL, Pen};
use crate::format::picture::canvas::{Anchor, Canvas};
use crate::format::picture::lettering;
use crate::format::picture::shape::{INK, MUTED};
use crate::format::picture::wording::abridged;

/// The length of the stretch of line that shows a pen, and the room on each side of it.
const SAMPLE: f64 = 48.0;
const GAP: f64 = 12.0;
const TEXT_LEFT: f64 = GAP + SAMPLE + GAP;
/// The level of an entry's first line, and the distance to each further one.
const FIRST_LINE: f64 = 15.0;
const LINE: f64 = 19.0;
/// The height of the capitals under the name.
const DETAILS: f64 = 10.0;
const MOST_DETAIL_LINES: usize = 4;

/// A sample of the pen and a name, over some lines of details. It is no wider than `widest`.
pub fn entry(pen: Pen, name: &str, details: &str, widest: f64) -> Canvas {
    let lines = Lines::new(name, details, widest);
    lines.draw(pen, (TEXT_LEFT + lines.width() + GAP).ceil())
}

/// The entry of one of many machines. All have one `width`, and the best score under the sample.
pub fn ranked_entry(rank: usize, series: &Series, width: f64) -> Canvas {
    let mut canvas = Lines::new(&series.name, &series.details, width).draw(pen(rank), width);
    let under_sample = (GAP + SAMPLE / 2.0, FIRST_LINE + LINE);
    let score = abridged(series.best_score());
    canvas.text(&score, under_sample, DETAILS, Anchor::Middle, pen(rank).colour);
    canvas
}

struct Lines {
    name: String,
    details: Vec<String>,
}

impl Lines {
    fn new(name: &str, details: &str, widest: f64) -> Self {
        let room = widest - TEXT_LEFT - GAP;
        let mut details = lettering::wrap(details, DETAILS, room);
        details.truncate(MOST_DETAIL_LINES);
        details.iter_mut().for_each(|line| *line = lettering::shorten(line, DETAILS, room));
        Self { name: lettering::shorten(name, LABEL, room), details }
    }

    fn width(&self) -> f64 {
        let details = self.details.iter().map(|line| lettering::width(line, DETAILS));
        details.fold(lettering::width(&self.name, LABEL), f64::max)
    }

    fn draw(&self, pen: Pen, width: f64) -> Canvas {
        let height = 2.0 * FIRST_LINE + self.details.len() as f64 * LINE;
        let mut canvas = Canvas::new((width, height), &self.name);
        pen.draw_sample(&mut canvas, (GAP, FIRST_LINE), SAMPLE);
        canvas.text(&self.name, (TEXT_LEFT, FIRST_LINE), LABEL, Anchor::Start, INK);
        for (line, number) in self.details.iter().zip(1..) {
            let level = FIRST_LINE + f64::from(number) * LINE;
            canvas.text(line, (TEXT_LEFT, level), DETAILS, Anchor::Start, MUTED);
        }
        canvas
    }
}
