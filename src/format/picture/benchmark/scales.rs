//! The axes that suit threads, times, scores and shares.

use crate::format::picture::axes::Axis;

/// Of binary logarithms. Its ticks are its ends and the powers of two between them.
pub fn threads(levels: impl Iterator<Item = f64>) -> Axis {
    let [fewest, most] = extremes(levels);
    let powers = (fewest.floor() as i32 + 1..most.ceil() as i32).map(f64::from);
    let levels = [fewest].into_iter().chain(powers).chain([most]);
    Axis {
        name: "Threads (log scale)",
        ends: [fewest, most],
        insets: [28.0, 28.0],
        ticks: levels.map(|level| (level, format!("{:.0}", level.exp2()))).collect(),
        ruled: true,
    }
}

/// Of decimal logarithms. It runs between round numbers, which are closer the less it spans.
pub fn decades(
    name: &'static str,
    levels: impl Iterator<Item = f64>,
    label: fn(f64) -> String,
) -> Axis {
    let [low, high] = extremes(levels);
    let multiples: &[f64] = match high - low {
        ..0.8 => &[1.0, 1.5, 2.0, 3.0, 5.0, 7.0],
        ..4.0 => &[1.0, 2.0, 5.0],
        _ => &[1.0],
    };
    let mut levels = Vec::new();
    for decade in low.floor() as i32 - 1..=high.ceil() as i32 + 1 {
        levels.extend(multiples.iter().map(|multiple| f64::from(decade) + multiple.log10()));
    }
    let first = levels.partition_point(|&level| level < low) - 1;
    let last = levels.partition_point(|&level| level <= high);
    let ticks = levels[first..=last].iter().map(|&level| (level, label(10f64.powf(level))));
    Axis {
        name,
        ends: [levels[first], levels[last]],
        insets: [12.0, 8.0],
        ticks: ticks.collect(),
        ruled: true,
    }
}

/// Of binary logarithms, from 1× or less to 2× or more.
pub fn speedups(levels: impl Iterator<Item = f64>) -> Axis {
    let [low, high] = extremes(levels.chain([0.0, 1.0]));
    let steps_in_doubling = if high - low < 2.0 { 4.0 } else { 1.0 };
    let mut ticks = Vec::new();
    for power in low.floor() as i32..=high.ceil() as i32 {
        for step in 0..steps_in_doubling as i32 {
            let speedup = 2f64.powi(power) * (1.0 + f64::from(step) / steps_in_doubling);
            ticks.push((speedup.log2(), format!("{}×", speedup as f32)));
        }
    }
    ticks.retain(|(level, _)| (low..=high).contains(level));
    Axis {
        name: "Speed-up (log scale)",
        ends: [low, high],
        insets: [28.0, 16.0],
        ticks,
        ruled: true,
    }
}

/// From 0 to 100% or more.
pub fn percentages(name: &'static str, values: impl Iterator<Item = f64>) -> Axis {
    let [_, high] = extremes(values.chain([100.0]));
    let step = 20.0 * (high / 200.0).ceil();
    let ticks = (0..=(high / step) as u32).map(|index| f64::from(index) * step);
    Axis {
        name,
        ends: [0.0, high],
        insets: [0.0, 24.0],
        ticks: ticks.map(|percent| (percent, format!("{percent}%"))).collect(),
        ruled: true,
    }
}

/// From 0 to `high` or a little more, in equal steps.
pub fn linear(name: &'static str, high: f64, label: fn(f64) -> String) -> Axis {
    Axis { name, ends: [0.0, high], insets: [0.0, 24.0], ticks: steps(high, label), ruled: true }
}

/// Some round numbers from 0 up to `high`, which must be above 0, and their labels.
pub fn steps(high: f64, label: fn(f64) -> String) -> Vec<(f64, String)> {
    const MOST_STEPS: f64 = 8.0;
    let decade = 10f64.powf((high / MOST_STEPS).log10().floor());
    let mut sizes = [1.0, 2.0, 5.0].into_iter().map(|multiple| multiple * decade);
    let step = sizes.find(|step| high / step <= MOST_STEPS).unwrap_or(10.0 * decade);
    let values = (1..=(high / step) as u32).map(|index| f64::from(index) * step);
    [(0.0, "0".into())].into_iter().chain(values.map(|value| (value, label(value)))).collect()
}

fn extremes(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)])
}
