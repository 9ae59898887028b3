//! What charts share: the axes, lines and their key, and labels that keep clear of it all.

use super::canvas::{Anchor, Canvas};
use super::lettering;
use super::shape::Attribute::{Fill, Place, Stroke};
use super::shape::{Attribute, Colour, INK, MUTED, Placement, Point, WHITE};

pub const WIDTH: f64 = 800.0;
pub const HEIGHT: f64 = 550.0;
/// The frame of a chart that has its canvas to itself.
pub const ALONE: Frame = Frame { left: 84.0, right: 750.0, gutter: 64.0 };
/// How far to the right of its frame a label may reach.
const OVERHANG: f64 = WIDTH - ALONE.right;
pub const TOP: f64 = 112.0;
pub const BOTTOM: f64 = 480.0;
pub const GRID: &[Attribute] = &[Stroke(Colour(0xe1e4e8))];
/// How far a line or its marker reaches from its middle, with some air.
const CLEARANCE: f64 = 5.0;
/// The same for a ring around a marker.
const RING: f64 = 13.0;

/// The height of a label's capitals.
pub const LABEL: f64 = 11.0;
pub const BLUE: Colour = Colour(0x2462a8);

/// Where on the canvas a pair of axes lies. All have the same top and bottom.
#[derive(Clone, Copy)]
pub struct Frame {
    pub left: f64,
    pub right: f64,
    /// How far to the left the name of the upright axis stands.
    pub gutter: f64,
}

/// A linear scale. For a logarithmic one, give it logarithms.
pub struct Axis {
    pub name: &'static str,
    /// The values at the left and the right, or at the bottom and the top.
    pub ends: [f64; 2],
    /// How many pixels inside the frame each of those lies.
    pub insets: [f64; 2],
    /// Values and their labels, in order along the axis. Where they crowd, the last one stays.
    /// On the upright axis, what follows a `^` is an exponent.
    pub ticks: Vec<(f64, String)>,
    /// Whether each tick has a line across the chart.
    pub ruled: bool,
}

impl Axis {
    /// How far from the start of an axis of this `length` a value lies.
    fn offset(&self, value: f64, length: f64) -> f64 {
        let [first, last] = self.ends;
        let share = if first == last { 0.5 } else { (value - first) / (last - first) };
        self.insets[0] + share * (length - self.insets[0] - self.insets[1])
    }

    /// The offsets and labels of the ticks that get the `room` that their labels need.
    fn spaced_ticks(&self, length: f64, room: impl Fn(&str) -> f64) -> Vec<(f64, &str)> {
        let mut kept: Vec<(f64, &str)> = Vec::new();
        for (value, label) in self.ticks.iter().rev() {
            let offset = self.offset(*value, length);
            if kept.last().is_none_or(|(next, next_label)| next - offset >= room(next_label)) {
                kept.push((offset, label));
            }
        }
        kept
    }
}

/// How a series is drawn. Dashes and markers tell series apart without colour.
#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: Colour,
    /// The other attributes of the line, or nothing for a pen that only marks points.
    pub line: &'static [Attribute],
    /// Path data around the origin, or nothing.
    pub marker: &'static str,
}

impl Pen {
    pub const MAIN: Self = Self {
        colour: BLUE,
        line: &[Attribute::width(3.0)],
        marker: "M-5 0a5 5 0 0 0 10 0a5 5 0 0 0-10 0z",
    };

    /// Draws the stretch of line that stands for a series in a key, from its left end.
    pub fn draw_sample(self, canvas: &mut Canvas, (x, y): Point, length: f64) {
        self.draw(canvas, &[(x, y), (x + length, y)], &[(x + length / 2.0, y)]);
    }

    fn draw(self, canvas: &mut Canvas, line: &[Point], markers: &[Point]) {
        let Self { colour, marker, .. } = self;
        let corners: Vec<_> = line.iter().map(|(x, y)| format!("{x:.1} {y:.1}")).collect();
        if !self.line.is_empty() {
            let attributes = [&[Stroke(colour)], self.line].concat();
            canvas.path(&attributes, &format!("M{}", corners.join("L")));
        }
        for &point in markers {
            canvas.path(&[Fill(colour), Place(Placement::near(point, 1))], marker);
        }
    }
}

/// Where a label would rather be.
#[derive(Clone, Copy)]
pub enum Side {
    Above = -1,
    Below = 1,
}

/// A rectangle, in pixels.
struct Area {
    middle: Point,
    width: f64,
    height: f64,
}

impl Area {
    fn overlaps(&self, other: &Self) -> bool {
        2.0 * (self.middle.0 - other.middle.0).abs() < self.width + other.width
            && 2.0 * (self.middle.1 - other.middle.1).abs() < self.height + other.height
    }

    fn is_within(&self, frame: Frame) -> bool {
        let (x, y) = self.middle;
        x - self.width / 2.0 >= frame.left
            && x + self.width / 2.0 <= frame.right + OVERHANG
            && y + self.height / 2.0 <= BOTTOM
    }
}

/// A chart under construction.
pub struct Axes {
    pub canvas: Canvas,
    frame: Frame,
    across: Axis,
    upright: Axis,
    /// Where the key's next entry starts.
    key_end: f64,
    /// What lines and labels cover so far.
    taken: Vec<Area>,
}

impl Axes {
    pub fn new(title: &str, subtitle: &str, across: Axis, upright: Axis) -> Self {
        let mut canvas = Canvas::new((WIDTH, HEIGHT), title);
        canvas.heading(title, subtitle);
        Self::on(canvas, ALONE, across, upright)
    }

    /// Draws the axes in a part of a canvas.
    pub fn on(mut canvas: Canvas, frame: Frame, across: Axis, upright: Axis) -> Self {
        let Frame { left, right, .. } = frame;
        draw_across(&mut canvas, frame, &across);
        draw_upright(&mut canvas, frame, &upright);
        canvas.path(&[Stroke(MUTED)], &format!("M{left} {TOP}V{BOTTOM}H{right}"));
        Self { canvas, frame, across, upright, key_end: left, taken: Vec::new() }
    }

    /// Where on the canvas a pair of values lies.
    pub fn pixel(&self, (x, y): Point) -> Point {
        let Frame { left, right, .. } = self.frame;
        (left + self.across.offset(x, right - left), BOTTOM - self.upright.offset(y, BOTTOM - TOP))
    }

    /// Draws an upright bar between two values, with a cap at each end.
    pub fn bar(&mut self, colour: Colour, x: f64, [low, high]: [f64; 2]) {
        if low == high {
            return;
        }
        let [from, to] = [low, high].map(|y| self.pixel((x, y)));
        let (x, bottom, top) = (from.0, from.1, to.1);
        let data = format!("M{x:.1} {bottom:.1}m-6 0h12m-6 0V{top:.1}m-6 0h12");
        self.canvas.path(&[Stroke(colour), Attribute::width(1.3)], &data);
        self.take_line(from, to);
    }

    /// Draws a line through the points.
    pub fn line(&mut self, pen: Pen, points: &[Point]) {
        let pixels: Vec<_> = points.iter().map(|&point| self.pixel(point)).collect();
        pen.draw(&mut self.canvas, &pixels, &pixels);
        for (&from, &to) in pixels.iter().zip(pixels.iter().skip(1).chain(pixels.last())) {
            self.take_line(from, to);
        }
    }

    /// Draws a marker that is wide enough to go around another.
    pub fn ring(&mut self, pen: Pen, point: Point) {
        let middle = self.pixel(point);
        pen.draw(&mut self.canvas, &[], &[middle]);
        self.taken.push(Area { middle, width: 2.0 * RING, height: 2.0 * RING });
    }

    /// Draws a line through the points, and names it in the one row of key above the axes.
    pub fn series(&mut self, name: &str, pen: Pen, points: &[Point]) {
        self.line(pen, points);
        self.key_end = self.key_entry(name, pen, self.key_end);
    }

    /// Names a pen in that row from `left` on, and says where the next entry can start.
    pub fn key_entry(&mut self, name: &str, pen: Pen, left: f64) -> f64 {
        let y = TOP - 18.0;
        pen.draw_sample(&mut self.canvas, (left, y), 32.0);
        self.canvas.text(name, (left + 42.0, y), LABEL, Anchor::Start, INK);
        left + (lettering::width(name, LABEL) + 70.0)
    }

    /// Writes `text` by a point, unless lines and earlier labels leave no room for it.
    pub fn label(&mut self, text: &str, point: Point, side: Side, ink: Colour) {
        let (x, y) = self.pixel(point);
        let width = lettering::width(text, LABEL) + 8.0;
        let height = LABEL + 5.0;
        let downwards = f64::from(side as i8);
        // Lines rise, so above one the room is to the left, and below it to the right.
        let aside = width / 2.0 + CLEARANCE + 1.0;
        let shifts =
            [(0.0, 16.0), (3.0, 19.0), (aside, 9.0), (0.0, -16.0), (aside, 0.0), (10.0, 18.0)];
        let past_a_ring = [(0.0, RING + height), (aside + RING - CLEARANCE, 0.0)];
        let mut places = shifts.into_iter().chain(past_a_ring).map(|(across, down)| Area {
            middle: (x + across * downwards, y + down * downwards),
            width,
            height,
        });
        let Some(place) = places.find(|place| self.is_free(place)) else { return };
        // The ground keeps the rules from striking through the text.
        let (left, top) = (place.middle.0 - width / 2.0, place.middle.1 - height / 2.0);
        let ground = format!("M{left:.1} {top:.1}h{width:.1}v{height}H{left:.1}z");
        self.canvas.path(&[Fill(WHITE)], &ground);
        self.canvas.text(text, place.middle, LABEL, Anchor::Middle, ink);
        self.taken.push(place);
    }

    fn is_free(&self, place: &Area) -> bool {
        place.is_within(self.frame) && !self.taken.iter().any(|area| area.overlaps(place))
    }

    fn take_line(&mut self, from: Point, to: Point) {
        let steps = ((to.0 - from.0).hypot(to.1 - from.1) / CLEARANCE).ceil().max(1.0);
        for step in 0..steps as usize {
            let share = step as f64 / steps;
            let middle = (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share);
            let side = if step == 0 { 2.0 * CLEARANCE } else { CLEARANCE };
            self.taken.push(Area { middle, width: side, height: side });
        }
    }
}

fn draw_across(canvas: &mut Canvas, Frame { left, right, .. }: Frame, axis: &Axis) {
    let room = |label: &str| lettering::width(label, LABEL) + 10.0;
    for (offset, label) in axis.spaced_ticks(right - left, room) {
        let x = left + offset;
        if axis.ruled {
            canvas.path(GRID, &format!("M{x:.1} {TOP}V{BOTTOM}"));
        }
        canvas.text(label, (x, BOTTOM + 16.0), LABEL, Anchor::Middle, MUTED);
    }
    let below = if axis.ticks.is_empty() { 24.0 } else { 44.0 };
    canvas.text(axis.name, ((left + right) / 2.0, BOTTOM + below), 12.0, Anchor::Middle, INK);
}

fn draw_upright(canvas: &mut Canvas, Frame { left, right, gutter }: Frame, axis: &Axis) {
    const EXPONENT: f64 = 8.0;
    for (offset, label) in axis.spaced_ticks(BOTTOM - TOP, |_| LABEL + 4.0) {
        let y = BOTTOM - offset;
        if axis.ruled {
            canvas.path(GRID, &format!("M{left} {y:.1}H{right}"));
        }
        if let Some((base, exponent)) = label.split_once('^') {
            canvas.text(base, (left - 21.0, y), LABEL, Anchor::End, MUTED);
            canvas.text(exponent, (left - 18.0, y - 5.0), EXPONENT, Anchor::Start, MUTED);
        } else {
            canvas.text(label, (left - 10.0, y), LABEL, Anchor::End, MUTED);
        }
    }
    canvas.within(Placement { is_turned: true, ..Placement::default() }, |canvas| {
        canvas.text(axis.name, (-(TOP + BOTTOM) / 2.0, left - gutter), 12.0, Anchor::Middle, INK);
    });
}
