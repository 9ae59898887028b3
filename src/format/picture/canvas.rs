//! A picture under construction.

use super::lettering::{self, CAPITAL};
use super::shape::{Attribute, Colour, INK, MUTED, Number, Placement, Point, Shape};
use super::svg;
use crate::board::column_name;
use crate::format::Format;
use crate::{Error, Result};

/// Which part of a text is at the given point.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// Lengths are in pixels, from the top left.
pub struct Canvas {
    width: f64,
    height: f64,
    title: String,
    shapes: Vec<Shape>,
}

impl Canvas {
    pub fn new((width, height): Point, title: &str) -> Self {
        Self { width, height, title: title.into(), shapes: Vec::new() }
    }

    pub fn size(&self) -> Point {
        (self.width, self.height)
    }

    /// Draws another picture with its top left corner at the point.
    pub fn insert(&mut self, other: Self, corner: Point) {
        self.within(Placement::near(corner, 1), |canvas| canvas.shapes.extend(other.shapes));
    }

    /// The picture without so much of its top, which must be empty.
    pub fn cropped(self, top: f64) -> Self {
        let mut cropped = Self::new((self.width, self.height - top), &self.title);
        cropped.insert(self, (0.0, -top));
        cropped
    }

    pub fn add(&mut self, shape: Shape) {
        self.shapes.push(shape);
    }

    /// Adds a path, unless `data` is empty.
    pub fn path(&mut self, attributes: &[Attribute], data: &str) {
        if !data.is_empty() {
            self.add(Shape::Path { attributes: attributes.into(), data: data.into() });
        }
    }

    /// The shapes that `draw` adds, which stay off the canvas.
    pub fn collect(&mut self, draw: impl FnOnce(&mut Self)) -> Vec<Shape> {
        let start = self.shapes.len();
        draw(self);
        self.shapes.split_off(start)
    }

    /// Lets `draw` work in coordinates of its own.
    pub fn within(&mut self, placement: Placement, draw: impl FnOnce(&mut Self)) {
        let shapes = self.collect(draw);
        self.add(Shape::Group { attributes: vec![Attribute::Place(placement)], shapes });
    }

    /// Letters `text` with capitals of this `height`, centred on the level `y`.
    pub fn text(&mut self, text: &str, (x, y): Point, height: f64, anchor: Anchor, ink: Colour) {
        let left = match anchor {
            Anchor::Start => x,
            Anchor::Middle => x - lettering::width(text, height) / 2.0,
            Anchor::End => x - lettering::width(text, height),
        };
        let scale = Number::rounded(height / CAPITAL, 3);
        let placement = Placement::near((left, y - height / 2.0), 1).scaled(scale);
        let attributes = vec![Attribute::Stroke(ink), Attribute::Place(placement)];
        self.add(Shape::Text { attributes, text: text.into() });
    }

    /// A title and a line under it, which take the top 80 pixels.
    pub fn heading(&mut self, title: &str, subtitle: &str) {
        for (text, y, height, ink) in [(title, 32.0, 17.0, INK), (subtitle, 60.0, 11.0, MUTED)] {
            let height = lettering::fit(text, height, self.width - 48.0);
            self.text(text, (self.width / 2.0, y), height, Anchor::Middle, ink);
        }
    }

    /// Names the rows and columns of a board whose top left corner is the origin.
    pub fn coordinates(&mut self, size: usize, cell: f64) {
        let side = size as f64 * cell;
        let height = (cell * 0.38).min(side / 22.0).min(14.0);
        let gap = 3.0 + height / 2.0;
        for index in 0..size {
            let middle = (index as f64 + 0.5) * cell;
            let below = (middle, side + gap + height / 2.0);
            self.text(&column_name(index), below, height, Anchor::Middle, MUTED);
            self.text(&(index + 1).to_string(), (-gap, side - middle), height, Anchor::End, MUTED);
        }
    }

    /// The bytes of the file.
    pub fn finish(self, format: Format) -> Result<Vec<u8>> {
        check_format(format)?;
        #[cfg(feature = "png")]
        if format == Format::Png {
            /// A picture up to this area gets twice the resolution, to stay sharp on a slide.
            const MAX_DOUBLED_AREA: f64 = 9e6;
            let scale = if self.width * self.height <= MAX_DOUBLED_AREA { 2 } else { 1 };
            return self.render(scale)?.encode_png().map_err(cannot_render);
        }
        Ok(svg::document((self.width, self.height), &self.title, &self.shapes).into_bytes())
    }

    /// The picture, with `scale` pixels each way for each of its own.
    #[cfg(feature = "png")]
    pub fn render(&self, scale: u32) -> Result<tiny_skia::Pixmap> {
        let pixels = super::raster::render((self.width, self.height), &self.shapes, scale);
        pixels.ok_or_else(|| cannot_render("it is too large"))
    }
}

/// Refuses what is no picture format, or one that this build cannot write.
pub fn check_format(format: Format) -> Result<()> {
    let message = match format {
        Format::Svg => return Ok(()),
        Format::Png if cfg!(feature = "png") => return Ok(()),
        Format::Png => "PNG needs the `png` feature of the queens crate; enable it, or write SVG",
        _ => "a picture is written as svg or png",
    };
    Err(Error::Invalid(message.into()))
}

#[cfg(feature = "png")]
fn cannot_render(cause: impl std::fmt::Display) -> Error {
    Error::Limit(format!("cannot draw the PNG: {cause}; write SVG"))
}
