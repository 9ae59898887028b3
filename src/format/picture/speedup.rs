//! Speed-up against threads, beside the ideal line.

use super::axes::{Axes, Axis, BLUE, Pen, Side};
use super::shape::Attribute::Dashes;
use super::shape::{Attribute, Colour};
use crate::format::Format;
use crate::{Error, Result};

const IDEAL: Pen =
    Pen { colour: Colour(0x8b929c), line: &[Attribute::width(2.0), Dashes(6, 7)], marker: "" };

/// Draws `points` of (threads, speed-up). The axes are logarithmic, to space doublings evenly.
pub(crate) fn speedup_chart(
    title: &str,
    subtitle: &str,
    points: &[(usize, f64)],
    format: Format,
) -> Result<Vec<u8>> {
    let drawable =
        |&(threads, speedup): &(usize, f64)| threads > 0 && speedup > 0.0 && speedup.is_finite();
    if points.is_empty() || !points.iter().all(drawable) {
        return Err(Error::Invalid("a chart needs threads and speed-ups above zero".into()));
    }
    let mut points: Vec<_> = points.iter().map(|&(threads, gain)| (threads as f64, gain)).collect();
    points.sort_by(|left, right| left.0.total_cmp(&right.0));
    let most = points[points.len() - 1].0.max(2.0);
    let (low, high) = points
        .iter()
        .fold((1f64, most), |(low, high), point| (low.min(point.1), high.max(point.1)));
    let across = Axis {
        name: "Threads (log scale)",
        ends: [0.0, most.log2()],
        insets: [32.0, 32.0],
        ticks: points.iter().map(|(threads, _)| (threads.log2(), threads.to_string())).collect(),
        ruled: true,
    };
    let powers = low.log2().ceil() as i32..=high.log2() as i32;
    let upright = Axis {
        name: "Speed-up (log scale)",
        ends: [low.log2(), high.log2()],
        insets: [36.0, 16.0],
        ticks: powers.map(|power| (power.into(), format!("{}×", 2f64.powi(power)))).collect(),
        ruled: true,
    };
    let mut axes = Axes::new(title, subtitle, across, upright);
    let logs: Vec<_> = points.iter().map(|(threads, gain)| (threads.log2(), gain.log2())).collect();
    axes.series("ideal", IDEAL, &[(0.0, 0.0), (most.log2(), most.log2())]);
    axes.series("measured", Pen::MAIN, &logs);
    // Labels go from the right, so that the largest run has one however close its neighbours are.
    for (&(_, gain), &point) in points.iter().zip(&logs).rev() {
        let decimals = usize::from(gain < 100.0) + usize::from(gain < 10.0);
        axes.label(&format!("{gain:.decimals$}"), point, Side::Below, BLUE);
    }
    axes.canvas.finish(format)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sweep_labels_its_largest_run() {
        let many: Vec<_> = (1..=192).map(|threads| (threads, threads as f64 * 0.75)).collect();
        for points in [&[(1, 1.0)][..], &[(8, 1.0)], &[(1, 1.0), (2, 0.4)], &many] {
            let svg = speedup_chart("N = 18", "<A&B>", points, Format::Svg).unwrap();
            let svg = String::from_utf8(svg).unwrap();
            assert!(svg.contains(&format!("aria-label=\"{}\"", points[points.len() - 1].0)));
            assert!(svg.contains("&lt;A&amp;B&gt;") && !svg.contains("NaN"));
            assert_eq!(svg.matches(Pen::MAIN.marker).count(), points.len() + 1, "with the key's");
        }
    }

    #[test]
    fn impossible_points_are_refused() {
        for points in [&[][..], &[(0, 1.0)], &[(1, 0.0)], &[(1, f64::NAN)], &[(1, f64::INFINITY)]] {
            assert!(speedup_chart("", "", points, Format::Svg).is_err());
        }
    }
}
