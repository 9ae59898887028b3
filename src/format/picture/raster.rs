//! Shapes as pixels.

use super::lettering;
use super::shape::{Attribute, Colour, Placement, Point, Shape};
use std::collections::HashMap;
use svgtypes::{SimplePathSegment, SimplifyingPathParser};
use tiny_skia::{
    Color, FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Paint, Path, PathBuilder,
    Pixmap, Shader, SpreadMode, Stroke, StrokeDash, Transform,
};

/// The picture, with `scale` pixels each way for each of its own, unless that is too large.
pub fn render((width, height): Point, shapes: &[Shape], scale: u32) -> Option<Pixmap> {
    let mut pixels = Pixmap::new(width as u32 * scale, height as u32 * scale)?;
    pixels.fill(Color::WHITE);
    let mut painter =
        Painter { pixels, definitions: HashMap::new(), outlines: HashMap::new(), ramp: &[] };
    painter.draw_all(shapes, &Style::plain(scale as f32));
    Some(painter.pixels)
}

struct Painter<'a> {
    pixels: Pixmap,
    definitions: HashMap<&'static str, &'a Shape>,
    /// A sheet draws the same glyphs and queens thousands of times.
    outlines: HashMap<&'a str, Option<Path>>,
    ramp: &'a [Colour],
}

impl<'a> Painter<'a> {
    fn draw_all(&mut self, shapes: &'a [Shape], style: &Style) {
        for shape in shapes {
            self.draw(shape, style);
        }
    }

    fn draw(&mut self, shape: &'a Shape, style: &Style) {
        match shape {
            Shape::Path { attributes, data } => self.draw_path(data, &style.with(attributes)),
            Shape::Circle { attributes, middle: (x, y), radius } => {
                if let Some(circle) = PathBuilder::from_circle(*x as f32, *y as f32, *radius as f32)
                {
                    style.with(attributes).paint(&circle, self.ramp, &mut self.pixels);
                }
            }
            Shape::Text { attributes, text } => {
                let pen = style.with(attributes).with(&[Attribute::width(lettering::STROKE_WIDTH)]);
                for (character, x) in lettering::set(text) {
                    self.draw_path(lettering::glyph(character).strokes, &pen.moved((x, 0.0)));
                }
            }
            Shape::Group { attributes, shapes } => self.draw_all(shapes, &style.with(attributes)),
            Shape::Definitions(shapes) => {
                let named = shapes.iter().filter_map(|shape| Some((name_of(shape)?, shape)));
                self.definitions.extend(named);
            }
            Shape::Use { name, at } => {
                let (x, y) = at.unwrap_or_default();
                self.draw(self.definitions[name], &style.moved((x as f64, y as f64)));
            }
            Shape::Ramp(colours) => self.ramp = colours,
        }
    }

    fn draw_path(&mut self, data: &'a str, style: &Style) {
        if let Some(outline) = self.outlines.entry(data).or_insert_with(|| outline(data)) {
            style.paint(outline, self.ramp, &mut self.pixels);
        }
    }
}

fn name_of(shape: &Shape) -> Option<&'static str> {
    let (Shape::Path { attributes, .. } | Shape::Group { attributes, .. }) = shape else {
        return None;
    };
    if let Some(Attribute::Name(name)) = attributes.first() { Some(name) } else { None }
}

/// `None` if the path data draws nothing.
fn outline(data: &str) -> Option<Path> {
    let mut path = PathBuilder::new();
    for segment in SimplifyingPathParser::from(data) {
        match segment.expect("our path data is sound") {
            SimplePathSegment::MoveTo { x, y } => path.move_to(x as f32, y as f32),
            SimplePathSegment::LineTo { x, y } => path.line_to(x as f32, y as f32),
            SimplePathSegment::Quadratic { x1, y1, x, y } => {
                path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32);
            }
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                path.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32);
            }
            SimplePathSegment::ClosePath => path.close(),
        }
    }
    path.finish()
}

#[derive(Clone, Copy)]
enum Filling {
    Plain(Colour),
    Ramp,
}

/// The attributes that a shape has, with those that it inherits.
#[derive(Clone)]
struct Style {
    transform: Transform,
    filling: Option<Filling>,
    fill_opacity: f32,
    fill_rule: FillRule,
    stroke_colour: Option<Colour>,
    stroke: Stroke,
}

impl Style {
    fn plain(scale: f32) -> Self {
        Self {
            transform: Transform::from_scale(scale, scale),
            filling: None,
            fill_opacity: 1.0,
            fill_rule: FillRule::Winding,
            stroke_colour: None,
            stroke: Stroke {
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            },
        }
    }

    fn with(&self, attributes: &[Attribute]) -> Self {
        let mut style = self.clone();
        for &attribute in attributes {
            match attribute {
                Attribute::Name(_) => {}
                Attribute::Place(placement) => style.transform = placed(style.transform, placement),
                Attribute::Fill(colour) => style.filling = Some(Filling::Plain(colour)),
                Attribute::NoFill => style.filling = None,
                Attribute::RampFill => style.filling = Some(Filling::Ramp),
                Attribute::FillOpacity(share) => style.fill_opacity = f32::from(share) / 100.0,
                Attribute::EvenOdd => style.fill_rule = FillRule::EvenOdd,
                Attribute::Stroke(colour) => style.stroke_colour = Some(colour),
                Attribute::Width(width) => style.stroke.width = width.value(),
                Attribute::Dashes(dash, gap) => {
                    style.stroke.dash = StrokeDash::new(vec![dash.into(), gap.into()], 0.0);
                }
                Attribute::SharpCorners => style.stroke.line_join = LineJoin::Miter,
            }
        }
        style
    }

    fn moved(&self, to: Point) -> Self {
        self.with(&[Attribute::Place(Placement::at(to))])
    }

    fn paint(&self, outline: &Path, ramp: &[Colour], pixels: &mut Pixmap) {
        if let Some(filling) = self.filling {
            let mut shader = match filling {
                Filling::Plain(colour) => Shader::SolidColor(opaque(colour)),
                Filling::Ramp => gradient(ramp, outline),
            };
            shader.apply_opacity(self.fill_opacity);
            let paint = Paint { shader, ..Paint::default() };
            pixels.fill_path(outline, &paint, self.fill_rule, self.transform, None);
        }
        if let Some(colour) = self.stroke_colour {
            let paint = Paint { shader: Shader::SolidColor(opaque(colour)), ..Paint::default() };
            pixels.stroke_path(outline, &paint, &self.stroke, self.transform, None);
        }
    }
}

fn placed(mut transform: Transform, placement: Placement) -> Transform {
    if let Some([x, y]) = placement.shift {
        transform = transform.pre_translate(x.value(), y.value());
    }
    if let Some(scale) = placement.scale {
        transform = transform.pre_scale(scale.value(), scale.value());
    }
    if placement.is_turned { transform.pre_rotate(-90.0) } else { transform }
}

fn opaque(colour: Colour) -> Color {
    let [_, red, green, blue] = colour.0.to_be_bytes();
    Color::from_rgba8(red, green, blue, u8::MAX)
}

fn gradient(ramp: &[Colour], outline: &Path) -> Shader<'static> {
    let last = (ramp.len() - 1) as f32;
    let stops = ramp.iter().zip(0u8..);
    let stops =
        stops.map(|(&colour, index)| GradientStop::new(f32::from(index) / last, opaque(colour)));
    let bottom = (0.0, outline.bounds().bottom()).into();
    let top = (0.0, outline.bounds().top()).into();
    LinearGradient::new(bottom, top, stops.collect(), SpreadMode::Pad, Transform::identity())
        .expect("a ramp has colours, and a bar has a height")
}
