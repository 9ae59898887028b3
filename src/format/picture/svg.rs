//! Shapes as an SVG document.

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
                self.add_line(&format!(r#"<path {} d="{data}"/>"#, joined(attributes)));
            }
            Shape::Circle { attributes, middle: (x, y), radius } => {
                let paint = joined(attributes);
                self.add_line(&format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#));
            }
            Shape::Text { attributes, text } => self.add_text(attributes, text),
            Shape::Group { attributes, shapes } => {
                self.add_line(&format!("<g {}>", joined(attributes)));
                self.add_all(shapes, after_group);
                self.body.extend(["</g>", after_group]);
            }
            Shape::Definitions(shapes) => {
                self.add_line("<defs>");
                self.add_all(shapes, "");
                self.add_line("</defs>");
            }
            Shape::Use { name, at } => {
                let place = at.map_or(String::new(), |(x, y)| format!(r#" x="{x}" y="{y}""#));
                self.add_line(&format!(r##"<use xlink:href="#{name}"{place}/>"##));
            }
            Shape::Ramp(colours) => self.add_ramp(colours),
        }
    }

    fn add_text(&mut self, attributes: &[Attribute], text: &str) {
        self.body += &format!(r#"<g aria-label="{}" {}>"#, escape(text), joined(attributes));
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
}

fn joined(attributes: &[Attribute]) -> String {
    attributes.iter().map(Attribute::to_string).collect::<Vec<_>>().join(" ")
}

impl fmt::Display for Attribute {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Name(name) => write!(formatter, r#"id="{name}""#),
            Self::Place(placement) => write!(formatter, r#"transform="{placement}""#),
            Self::Fill(colour) => write!(formatter, r#"fill="{colour}""#),
            Self::NoFill => write!(formatter, r#"fill="none""#),
            Self::RampFill => write!(formatter, r#"fill="url(#ramp)""#),
            Self::FillOpacity(hundredths) => {
                let digits = format!("{hundredths:02}");
                write!(formatter, r#"fill-opacity=".{}""#, digits.trim_end_matches('0'))
            }
            Self::EvenOdd => write!(formatter, r#"fill-rule="evenodd""#),
            Self::Stroke(colour) => write!(formatter, r#"stroke="{colour}""#),
            Self::Width(width) => write!(formatter, r#"stroke-width="{width}""#),
            Self::Dashes(dash, gap) => write!(formatter, r#"stroke-dasharray="{dash} {gap}""#),
            Self::SharpCorners => write!(formatter, r#"stroke-linejoin="miter""#),
        }
    }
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

/// XML has no way to write most control characters, so they are dropped.
fn escape(text: &str) -> String {
    let text = text.replace(char::is_control, "").replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
