//! An SVG document under construction, and its rendering as PNG.

use super::lettering::{self, CAPITAL, GAP};
use crate::board::column_name;
use crate::format::Format;
use crate::{Error, Result};
use std::collections::BTreeSet;

pub const INK: &str = "#1f2430";
pub const MUTED: &str = "#5c6470";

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
    body: String,
    characters: BTreeSet<char>,
}

impl Canvas {
    pub fn new((width, height): (f64, f64), title: &str) -> Self {
        Self { width, height, title: escape(title), body: String::new(), characters: [].into() }
    }

    /// Adds a line of markup.
    pub fn add(&mut self, markup: impl AsRef<str>) {
        self.body.extend([markup.as_ref(), "\n"]);
    }

    /// Adds a path, unless `data` is empty.
    pub fn path(&mut self, attributes: &str, data: &str) {
        if !data.is_empty() {
            self.add(format!(r#"<path {attributes} d="{data}"/>"#));
        }
    }

    /// Letters `text` with capitals of this `height`, centred on the level `y`.
    pub fn text(&mut self, text: &str, (x, y): (f64, f64), height: f64, anchor: Anchor, ink: &str) {
        let left = match anchor {
            Anchor::Start => x,
            Anchor::Middle => x - lettering::width(text, height) / 2.0,
            Anchor::End => x - lettering::width(text, height),
        };
        let (label, top, scale) = (escape(text), y - height / 2.0, height / CAPITAL);
        let place = format!("translate({left:.1} {top:.1}) scale({scale:.3})");
        self.body += &format!(r#"<g aria-label="{label}" stroke="{ink}" transform="{place}">"#);
        let mut pen = 0.0;
        for character in text.chars() {
            if character != ' ' {
                self.characters.insert(character);
                self.body +=
                    &format!(r##"<use xlink:href="#c{}" x="{pen:.1}"/>"##, character as u32);
            }
            pen += lettering::glyph(character).width + GAP;
        }
        self.add("</g>");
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
        Ok(self.svg().into_bytes())
    }

    /// The picture, with `scale` pixels each way for each of its own.
    #[cfg(feature = "png")]
    pub fn render(&self, scale: u32) -> Result<resvg::tiny_skia::Pixmap> {
        use resvg::{tiny_skia, usvg};
        let tree = usvg::Tree::from_str(
            &self.svg(),
            &usvg::Options::default(),
            &usvg::Resolvers::default(),
        );
        let tree = tree.map_err(cannot_render)?;
        let pixels = tiny_skia::Pixmap::new(self.width as u32 * scale, self.height as u32 * scale);
        let mut pixels = pixels.ok_or_else(|| cannot_render("it is too large"))?;
        let transform = tiny_skia::Transform::from_scale(scale as f32, scale as f32);
        resvg::render(&tree, transform, &mut pixels.as_mut());
        Ok(pixels)
    }

    fn svg(&self) -> String {
        let Self { width, height, title, body, characters } = self;
        let define = |character: char| {
            let (id, strokes) = (character as u32, lettering::glyph(character).strokes);
            format!("<path id=\"c{id}\" stroke-width=\"1.7\" d=\"{strokes}\"/>\n")
        };
        let glyphs: String = characters.iter().copied().map(define).collect();
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
 width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img"
 fill="none" stroke-linecap="round" stroke-linejoin="round">
<title>{title}</title>
<defs>
{glyphs}</defs>
<rect width="{width}" height="{height}" fill="#fff"/>
{body}</svg>
"##
        )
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

/// XML has no way to write most control characters, so they are dropped.
fn escape(text: &str) -> String {
    let text = text.replace(char::is_control, "").replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
