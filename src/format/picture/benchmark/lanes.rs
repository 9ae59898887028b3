//! The panel of a timeline: a lane for each thread, with a bar wherever it was at work.

use super::scales;
use super::series::DISTURBED;
use crate::format::picture::axes::{BLUE, GRID, LABEL, Pen};
use crate::format::picture::canvas::{Anchor, Canvas};
use crate::format::picture::lettering;
use crate::format::picture::shape::Attribute::{self, Fill};
use crate::format::picture::shape::{Colour, INK, MUTED, WHITE};
use crate::format::picture::wording::duration;
use std::ops::Range;

const WIDTH: f64 = 960.0;
const LEFT: f64 = 104.0;
const RIGHT: f64 = WIDTH - 36.0;
/// The room for the title above the lanes, and for the times below them.
const TOP: f64 = 44.0;
const FOOT: f64 = 44.0;
/// Lanes share this height, but each stays between these two.
const ALL_LANES: f64 = 480.0;
const THINNEST_LANE: f64 = 2.0;
const THICKEST_LANE: f64 = 34.0;
/// A lane is at least this high if its tasks have labels.
const LABELLED_LANE: f64 = 22.0;
/// A narrower task runs together with its neighbours.
const NARROWEST_TASK: f64 = 3.0;
const SMALLEST_LABEL: f64 = 6.0;

const TASK: Colour = BLUE;
const OTHER_WORK: Colour = Colour(0xe0a030);
const IDLE: Colour = Colour(0xe9ebef);
const SWATCH: &[Attribute] = &[Attribute::width(12.0)];
pub const KEY: [(Pen, &str); 3] = [
    (Pen { colour: TASK, line: SWATCH, marker: "" }, "tasks"),
    (Pen { colour: OTHER_WORK, line: SWATCH, marker: "" }, "planning and tables"),
    (Pen { colour: IDLE, line: SWATCH, marker: "" }, "idle"),
];

/// One count.
pub struct Lanes {
    pub title: String,
    pub is_disturbed: bool,
    pub seconds: f64,
    /// What each thread did, in order.
    pub threads: Vec<Vec<Stretch>>,
}

/// One task, or some other work.
pub struct Stretch {
    pub seconds: Range<f64>,
    pub is_task: bool,
    pub label: Option<String>,
}

/// A rectangle in a lane, with its ends in pixels.
struct Bar {
    ends: Range<f64>,
    is_task: bool,
    /// Whether it is one task that is wide enough to be told from the next.
    stands_alone: bool,
}

impl Lanes {
    pub(super) fn panel(&self) -> Canvas {
        let heights: Vec<_> = self.threads.iter().map(|lane| self.lane_height(lane)).collect();
        let bottom = TOP + heights.iter().sum::<f64>();
        let mut canvas = Canvas::new((WIDTH, bottom + FOOT), &self.title);
        let (title, ink) = match self.is_disturbed {
            true => (&format!("{}, disturbed", self.title), DISTURBED.colour),
            false => (&self.title, INK),
        };
        let title = lettering::shorten(title, 12.0, RIGHT - LEFT);
        canvas.text(&title, (LEFT, TOP - 18.0), 12.0, Anchor::Start, ink);
        for (seconds, label) in scales::steps(self.seconds, duration) {
            let x = self.pixel(seconds);
            canvas.path(GRID, &format!("M{x:.1} {TOP}V{}", bottom + 6.0));
            canvas.text(&label, (x, bottom + 18.0), LABEL, Anchor::Middle, MUTED);
        }

        let (mut top, mut last_named) = (TOP, f64::MIN);
        for (thread, (lane, height)) in self.threads.iter().zip(heights).enumerate() {
            let middle = top + height / 2.0;
            // Thin lanes are named at round numbers, and only where the name has room.
            let is_round = thread % ((LABELLED_LANE / height) as usize).next_power_of_two() == 0;
            if is_round && middle - last_named > LABEL + 3.0 {
                let name = format!("thread {thread}");
                canvas.text(&name, (LEFT - 8.0, middle), 10.0, Anchor::End, MUTED);
                last_named = middle;
            }
            self.draw_lane(&mut canvas, lane, top, height);
            top += height;
        }
        canvas
    }

    fn lane_height(&self, lane: &[Stretch]) -> f64 {
        let share = (ALL_LANES / self.threads.len() as f64).floor();
        let has_labels = lane.iter().any(|stretch| stretch.label.is_some());
        share.clamp(if has_labels { LABELLED_LANE } else { THINNEST_LANE }, THICKEST_LANE)
    }

    fn pixel(&self, seconds: f64) -> f64 {
        LEFT + (RIGHT - LEFT) * seconds / self.seconds
    }

    fn draw_lane(&self, canvas: &mut Canvas, lane: &[Stretch], top: f64, height: f64) {
        let margin = (height / 5.0).floor() / 2.0;
        let (upper, lower) = (top + margin, top + height - margin);
        let rectangle = |ends: Range<f64>| {
            format!("M{:.1} {upper}H{:.1}V{lower}H{0:.1}z", ends.start, ends.end)
        };
        canvas.path(&[Fill(IDLE)], &rectangle(LEFT..RIGHT));
        let bars = self.bars(lane);
        for (colour, is_task) in [(OTHER_WORK, false), (TASK, true)] {
            let of_this_kind = bars.iter().filter(|bar| bar.is_task == is_task);
            let outlines = of_this_kind.map(|bar| {
                let gap = f64::from(bar.stands_alone);
                rectangle(bar.ends.start..bar.ends.end - gap)
            });
            canvas.path(&[Fill(colour)], &outlines.collect::<String>());
        }
        for stretch in lane {
            let Some(label) = &stretch.label else { continue };
            let [left, right] =
                [stretch.seconds.start, stretch.seconds.end].map(|at| self.pixel(at));
            let size = lettering::fit(label, LABEL, right - left - 4.0);
            if size >= SMALLEST_LABEL {
                let middle = (left.midpoint(right), upper.midpoint(lower));
                canvas.text(label, middle, size, Anchor::Middle, WHITE);
            }
        }
    }

    /// A bar for each wide task. Other work of one kind joins up, unless a pause could be seen.
    fn bars(&self, lane: &[Stretch]) -> Vec<Bar> {
        let mut bars: Vec<Bar> = Vec::new();
        for &Stretch { ref seconds, is_task, .. } in lane {
            let ends = self.pixel(seconds.start)..self.pixel(seconds.end);
            let stands_alone = is_task && ends.end - ends.start >= NARROWEST_TASK;
            let joins = |last: &Bar| {
                let is_alike = last.is_task == is_task && !last.stands_alone && !stands_alone;
                is_alike && ends.start - last.ends.end < 0.5
            };
            match bars.last_mut() {
                Some(last) if joins(last) => last.ends.end = ends.end,
                _ => bars.push(Bar { ends, is_task, stands_alone }),
            }
        }
        bars
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thin_tasks_join_up_until_a_pause_or_a_wide_task() {
        let task = |seconds| Stretch { seconds, is_task: true, label: None };
        let lane = [0.0..1.0, 1.0..2.0, 2.1..3.0, 5.0..6.0, 6.0..50.0, 50.0..90.0].map(task);
        // A second is a pixel.
        let seconds = RIGHT - LEFT;
        let lanes = Lanes { title: String::new(), is_disturbed: false, seconds, threads: vec![] };
        let ends = lanes.bars(&lane).into_iter().map(|bar| (bar.ends.end - LEFT).round());
        assert_eq!(Vec::from_iter(ends), [3.0, 6.0, 50.0, 90.0]);
    }
}
