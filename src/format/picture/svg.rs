//! Shapes as an SVG document.
//!
//! Several documents may stand inline in one page, where an id means the first element that has it.
//! So an id must mean the same in every picture. Those of the glyphs and the ramp always do, and
//! those of a picture's own definitions end in a hash of them.

use super::lettering;
use super::shape::{Attribute, Colour, Placement, Point, Shape, WHITE};
use std::collections::BTreeSet;
use std::fmt;

pub fn document((width, height): Point, title: &str, shapes: &[Shape]) -> String {
    let mut markup = Markup::default();
    markup.add_all(shapes, "\n");
    let title = escape(title);
    let body = markup.body;
    let glyphs: String = markup.characters.into_iter().map(glyph_definition).collect();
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

fn glyph_definition(character: char) -> String {
    let number = character as u32;
    let width = lettering::STROKE_WIDTH;
    let strokes = lettering::glyph(character).strokes;
    format!("<path id=\"c{number}\" stroke-width=\"{width}\" d=\"{strokes}\"/>\n")
}

#[derive(Default)]
struct Markup {
    body: String,
    /// Those whose glyphs the body uses.
    characters: BTreeSet<char>,
    /// What follows the name of a definition in its id.
    id_suffix: String,
}

impl Markup {
    /// `after_group` follows the end tag of each group.
    fn add_all(&mut self, shapes: &[Shape], after_group: &str) {
        for shape in shapes {
            self.add(shape, after_group);
        }
    }

    fn add(&mut self, shape: &Shape, after_group: &str) {
        match shape {
            Shape::Path { attributes, data } => {
                self.add_line(&format!(r#"<path {} d="{data}"/>"#, self.joined(attributes)));
            }
            Shape::Circle { attributes, middle: (x, y), radius } => {
                let paint = self.joined(attributes);
                self.add_line(&format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#));
            }
            Shape::Text { attributes, text } => self.add_text(attributes, text),
            Shape::Group { attributes, shapes } => {
                self.add_line(&format!("<g {}>", self.joined(attributes)));
                self.add_all(shapes, after_group);
                self.body.extend(["</g>", after_group]);
            }
            Shape::Definitions(shapes) => {
                self.id_suffix = format!("-{:08x}", hash(shapes));
                self.add_line("<defs>");
                self.add_all(shapes, "");
                self.add_line("</defs>");
            }
            Shape::Use { name, at } => {
                let place = at.map_or(String::new(), |(x, y)| format!(r#" x="{x}" y="{y}""#));
                let suffix = &self.id_suffix;
                self.add_line(&format!(r##"<use xlink:href="#{name}{suffix}"{place}/>"##));
            }
            Shape::Ramp(colours) => self.add_ramp(colours),
        }
    }

    fn add_text(&mut self, attributes: &[Attribute], text: &str) {
        self.body += &format!(r#"<g aria-label="{}" {}>"#, escape(text), self.joined(attributes));
        for (character, x) in lettering::set(text) {
            self.characters.insert(character);
            self.body += &format!(r##"<use xlink:href="#c{}" x="{x:.1}"/>"##, character as u32);
        }
        self.add_line("</g>");
    }

    fn add_ramp(&mut self, colours: &[Colour]) {
        self.add_line(r#"<defs><linearGradient id="ramp" x1="0" y1="1" x2="0" y2="0">"#);
        for (index, colour) in colours.iter().enumerate() {
            let share = index as f64 / (colours.len() - 1) as f64;
            self.add_line(&format!(r#"<stop offset="{share}" stop-color="{colour}"/>"#));
        }
        self.add_line("</linearGradient></defs>");
    }

    fn add_line(&mut self, line: &str) {
        self.body.extend([line, "\n"]);
    }

    fn joined(&self, attributes: &[Attribute]) -> String {
        attributes.iter().map(|attribute| self.spelt(attribute)).collect::<Vec<_>>().join(" ")
    }

    fn spelt(&self, attribute: &Attribute) -> String {
        match attribute {
            Attribute::Name(name) => format!(r#"id="{name}{}""#, self.id_suffix),
            Attribute::Place(placement) => format!(r#"transform="{placement}""#),
            Attribute::Fill(colour) => format!(r#"fill="{colour}""#),
            Attribute::NoFill => r#"fill="none""#.into(),
            Attribute::RampFill => r#"fill="url(#ramp)""#.into(),
            Attribute::FillOpacity(hundredths) => {
                let digits = format!("{hundredths:02}");
                format!(r#"fill-opacity=".{}""#, digits.trim_end_matches('0'))
            }
            Attribute::EvenOdd => r#"fill-rule="evenodd""#.into(),
            Attribute::Stroke(colour) => format!(r#"stroke="{colour}""#),
            Attribute::Width(width) => format!(r#"stroke-width="{width}""#),
            Attribute::Dashes(dash, gap) => format!(r#"stroke-dasharray="{dash} {gap}""#),
            Attribute::SharpCorners => r#"stroke-linejoin="miter""#.into(),
        }
    }
}

fn hash(shapes: &[Shape]) -> u32 {
    let mut markup = Markup::default();
    markup.add_all(shapes, "");
    crc32fast::hash(markup.body.as_bytes())
}

impl fmt::Display for Placement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let steps = [
            self.shift.map(|[x, y]| format!("translate({x} {y})")),
            self.scale.map(|scale| format!("scale({scale})")),
            self.is_turned.then(|| "rotate(-90)".into()),
        ];
        formatter.write_str(&steps.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if *self == WHITE {
            write!(formatter, "#fff")
        } else {
            write!(formatter, "#{:06x}", self.0)
        }
    }
}

/// `text` for XML or HTML. XML has no way to write most control characters, so they are dropped.
pub fn escape(text: &str) -> String {
    let text = text.replace(char::is_control, "").replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
