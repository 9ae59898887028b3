//! Speed-up against threads, beside the ideal line.

use super::canvas::{Anchor, Canvas, INK, MUTED};
use super::lettering;
use crate::format::Format;
use crate::{Error, Result};

const LEFT: f64 = 84.0;
const RIGHT: f64 = 750.0;
const TOP: f64 = 112.0;
const BOTTOM: f64 = 480.0;
const LABEL: f64 = 11.0;
const BLUE: &str = "#2462a8";
const GRID: &str = r##"stroke="#e1e4e8""##;
const IDEAL: &str = r##"stroke="#8b929c" stroke-width="2" stroke-dasharray="6 7""##;
const MEASURED: &str = r##"stroke="#2462a8" stroke-width="3""##;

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
    // The margins keep the first and the last point, and their labels, off the axes.
    let x = |threads: f64| LEFT + 32.0 + (RIGHT - LEFT - 64.0) * threads.log(most);
    let y = |gain: f64| BOTTOM - 36.0 - (BOTTOM - TOP - 52.0) * (gain / low).log(high / low);

    let mut canvas = Canvas::new((800.0, 550.0), title);
    canvas.heading(title, subtitle);
    for level in (low.log2().ceil() as i32..=high.log2() as i32).map(|power| 2f64.powi(power)) {
        canvas.path(GRID, &format!("M{LEFT} {:.1}H{RIGHT}", y(level)));
        canvas.text(&format!("{level}×"), (LEFT - 10.0, y(level)), LABEL, Anchor::End, MUTED);
    }
    // Labels go from the right, so that the largest run has one however close its neighbours are.
    let mut labelled: Vec<(f64, f64)> = Vec::new();
    for &point in points.iter().rev() {
        if labelled.last().is_none_or(|last| x(last.0) - x(point.0) >= 42.0) {
            canvas.path(GRID, &format!("M{:.1} {TOP}V{BOTTOM}", x(point.0)));
            labelled.push(point);
        }
    }
    axes(&mut canvas);
    canvas.path(IDEAL, &format!("M{:.1} {:.1}L{:.1} {:.1}", x(1.0), y(1.0), x(most), y(most)));
    let corners = points.iter().map(|&(threads, gain)| format!("{:.1} {:.1}", x(threads), y(gain)));
    let corners: Vec<_> = corners.collect();
    canvas.path(MEASURED, &format!("M{}", corners.join("L")));
    for corner in corners {
        canvas.add(format!(r#"<circle r="5" fill="{BLUE}" transform="translate({corner})"/>"#));
    }
    for (threads, gain) in labelled {
        canvas.text(
            &threads.to_string(),
            (x(threads), BOTTOM + 16.0),
            LABEL,
            Anchor::Middle,
            MUTED,
        );
        let decimals = usize::from(gain < 100.0) + usize::from(gain < 10.0);
        let below = (x(threads) + 8.0, y(gain) + 20.0);
        canvas.text(&format!("{gain:.decimals$}"), below, LABEL, Anchor::Middle, BLUE);
    }
    canvas.finish(format)
}

/// The axes, their names and the key.
fn axes(canvas: &mut Canvas) {
    canvas.path(&format!(r#"stroke="{MUTED}""#), &format!("M{LEFT} {TOP}V{BOTTOM}H{RIGHT}"));
    let under = ((LEFT + RIGHT) / 2.0, BOTTOM + 44.0);
    canvas.text("Threads (log scale)", under, 12.0, Anchor::Middle, INK);
    canvas.add(r#"<g transform="rotate(-90)">"#);
    canvas.text("Speed-up (log scale)", (-(TOP + BOTTOM) / 2.0, 20.0), 12.0, Anchor::Middle, INK);
    canvas.add("</g>");
    let (mut x, y) = (LEFT, TOP - 18.0);
    for (name, line) in [("measured", MEASURED), ("ideal", IDEAL)] {
        canvas.path(line, &format!("M{x:.1} {y}h32"));
        canvas.text(name, (x + 42.0, y), LABEL, Anchor::Start, INK);
        x += lettering::width(name, LABEL) + 70.0;
    }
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
            assert_eq!(svg.matches("<circle").count(), points.len());
        }
    }

    #[test]
    fn impossible_points_are_refused() {
        for points in [&[][..], &[(0, 1.0)], &[(1, 0.0)], &[(1, f64::NAN)], &[(1, f64::INFINITY)]] {
            assert!(speedup_chart("", "", points, Format::Svg).is_err());
        }
    }
}
