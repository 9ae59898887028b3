//! What a picture is made of. It is the small part of SVG that we use, so it means what SVG means.

use std::fmt;

/// Red, green and blue, as in `0x1f2430`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Colour(pub u32);

pub const INK: Colour = Colour(0x1f2430);
pub const MUTED: Colour = Colour(0x5c6470);
pub const WHITE: Colour = Colour(0xffffff);

/// A point, in values or in pixels.
pub type Point = (f64, f64);

pub enum Shape {
    /// An outline, in the syntax of SVG's path data.
    Path {
        attributes: Vec<Attribute>,
        data: String,
    },
    Circle {
        attributes: Vec<Attribute>,
        middle: Point,
        radius: f64,
    },
    /// Lettering, in the units of its glyphs.
    Text {
        attributes: Vec<Attribute>,
        text: String,
    },
    /// Shapes that inherit the attributes.
    Group {
        attributes: Vec<Attribute>,
        shapes: Vec<Shape>,
    },
    /// Shapes that are drawn only where they are used.
    Definitions(Vec<Shape>),
    /// A copy of the defined shape of this name, perhaps moved.
    Use {
        name: &'static str,
        at: Option<(usize, usize)>,
    },
    /// The colours of [`Attribute::RampFill`], evenly spaced from the bottom up.
    Ramp(Vec<Colour>),
}

/// Without any, a shape has neither fill nor stroke. Lines have round ends and corners.
#[derive(Clone, Copy, PartialEq)]
pub enum Attribute {
    Name(&'static str),
    Place(Placement),
    Fill(Colour),
    NoFill,
    RampFill,
    /// In hundredths, from 1 to 99.
    FillOpacity(u8),
    /// Where two parts of an outline overlap, they cancel.
    EvenOdd,
    Stroke(Colour),
    Width(Number),
    /// The lengths of a dash and of a gap.
    Dashes(u8, u8),
    SharpCorners,
}

impl Attribute {
    pub const fn width(width: f64) -> Self {
        Self::Width(Number::exact(width))
    }
}

/// Where a shape's own coordinates lie in those around it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Placement {
    pub shift: Option<[Number; 2]>,
    pub scale: Option<Number>,
    /// Whether it is turned a quarter to the left.
    pub is_turned: bool,
}

impl Placement {
    pub fn at((x, y): Point) -> Self {
        Self { shift: Some([x, y].map(Number::exact)), ..Self::default() }
    }

    pub fn near((x, y): Point, decimals: usize) -> Self {
        let shift = [x, y].map(|length| Number::rounded(length, decimals));
        Self { shift: Some(shift), ..Self::default() }
    }

    pub fn scaled(self, scale: Number) -> Self {
        Self { scale: Some(scale), ..self }
    }
}

/// A length or a factor, with no more decimals than the picture needs.
#[derive(Clone, Copy, PartialEq)]
pub struct Number {
    value: f64,
    decimals: Option<usize>,
}

impl Number {
    pub const fn exact(value: f64) -> Self {
        Self { value, decimals: None }
    }

    pub fn rounded(value: f64, decimals: usize) -> Self {
        Self { value, decimals: Some(decimals) }
    }

    /// The value that it prints as.
    #[cfg(feature = "png")]
    pub fn value(self) -> f32 {
        let Some(decimals) = self.decimals else { return self.value as f32 };
        let unit = 10f64.powi(decimals as i32);
        ((self.value * unit).round_ties_even() / unit) as f32
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.decimals {
            Some(decimals) => write!(formatter, "{:.decimals$}", self.value),
            None => write!(formatter, "{}", self.value),
        }
    }
}
