//! A figure in parts. A page lets those flow, and a picture file has them on one sheet.

use crate::format::picture::axes::LABEL;
use crate::format::picture::canvas::{Anchor, Canvas};
use crate::format::picture::lettering;
use crate::format::picture::shape::INK;

const HEADING: f64 = 84.0;
const MARGIN: f64 = 28.0;
const LINE: f64 = 22.0;
/// No run has this many lines of notes, but a file may say that it has.
const MOST_LINES: usize = 100;

pub struct Figure {
    /// The entries of the key.
    pub key: Vec<Canvas>,
    /// All of one width. There is at least one.
    pub panels: Vec<Canvas>,
    /// How many of them stand side by side on a sheet.
    pub(super) columns: usize,
}

impl Figure {
    /// One picture with the heading, the key, the panels and the `remarks`, from the top down.
    pub fn sheet(self, title: &str, subtitle: &str, remarks: &[String]) -> Canvas {
        let width = self.columns as f64 * self.panels[0].size().0;
        let mut rows = in_rows(self.key, width);
        rows.extend(in_rows(self.panels, width));
        rows.extend((!remarks.is_empty()).then(|| vec![paragraphs(remarks, width)]));

        let height_of =
            |row: &Vec<Canvas>| row.iter().map(|part| part.size().1).fold(0.0, f64::max);
        let mut sheet =
            Canvas::new((width, HEADING + rows.iter().map(height_of).sum::<f64>()), title);
        sheet.heading(title, subtitle);
        let mut top = HEADING;
        for row in rows {
            let mut left = (width - width_of(&row)) / 2.0;
            let bottom = top + height_of(&row);
            for part in row {
                let right = left + part.size().0;
                sheet.insert(part, (left, top));
                left = right;
            }
            top = bottom;
        }
        sheet
    }
}

fn width_of(row: &[Canvas]) -> f64 {
    row.iter().map(|part| part.size().0).sum()
}

/// The parts in order, with as many in each row as fit.
fn in_rows(parts: Vec<Canvas>, width: f64) -> Vec<Vec<Canvas>> {
    let mut rows: Vec<Vec<Canvas>> = Vec::new();
    for part in parts {
        match rows.last_mut() {
            Some(row) if width_of(row) + part.size().0 <= width => row.push(part),
            _ => rows.push(vec![part]),
        }
    }
    rows
}

fn paragraphs(texts: &[String], width: f64) -> Canvas {
    let room = width - 2.0 * MARGIN;
    let mut lines: Vec<_> =
        texts.iter().flat_map(|text| lettering::wrap(text, LABEL, room)).collect();
    if lines.len() > MOST_LINES {
        lines.truncate(MOST_LINES);
        lines.push("The rest is in the report's text.".into());
    }
    let mut canvas = Canvas::new((width, (lines.len() + 1) as f64 * LINE), "Notes");
    for (index, line) in lines.iter().enumerate() {
        let height = lettering::fit(line, LABEL, room);
        canvas.text(line, (MARGIN, (index as f64 + 0.5) * LINE), height, Anchor::Start, INK);
    }
    canvas
}
