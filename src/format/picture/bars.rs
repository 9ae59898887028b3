//! A number for each depth of a tree, as bars that go down the page as the tree does.

use super::axes::{Axes, Axis, BLUE, LABEL};
use super::canvas::Anchor;
use super::lettering;
use super::shape::Attribute::Fill;
use super::shape::INK;
use super::wording::grouped;
use crate::Result;
use crate::format::Format;

/// Draws the `placements` of each depth from 1.
pub(crate) fn depth_chart(
    title: &str,
    subtitle: &str,
    placements: &[u128],
    format: Format,
) -> Result<Vec<u8>> {
    let most = placements.iter().copied().fold(1, u128::max);
    let across = Axis {
        name: "Safe placements",
        ends: [0.0, most as f64],
        insets: [0.0, lettering::width(&grouped(most), LABEL)],
        ticks: Vec::new(),
        ruled: false,
    };
    let depths = 1..=placements.len();
    let upright = Axis {
        name: "Depth (queens on the board)",
        ends: [placements.len() as f64 + 0.5, 0.5],
        insets: [4.0, 0.0],
        ticks: depths.clone().rev().map(|depth| (depth as f64, depth.to_string())).collect(),
        ruled: false,
    };
    let mut axes = Axes::new(title, subtitle, across, upright);
    for (depth, &count) in depths.zip(placements) {
        let (left, top) = axes.pixel((0.0, depth as f64 - 0.36));
        let (right, bottom) = axes.pixel((count as f64, depth as f64 + 0.36));
        let bar = format!("M{left:.1} {top:.1}H{right:.1}V{bottom:.1}H{left:.1}z");
        axes.canvas.path(&[Fill(BLUE)], &bar);
        let beside = (right + 8.0, (top + bottom) / 2.0);
        axes.canvas.text(&grouped(count), beside, LABEL.min(bottom - top), Anchor::Start, INK);
    }
    axes.canvas.finish(format)
}
