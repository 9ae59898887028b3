//! Numbers and puzzles, as pictures word them.

use crate::{Problem, Square};

/// A longer list of squares is given as its length.
const MAX_NAMED_SQUARES: usize = 3;

/// A number with its digits in groups, such as `1,234,567`.
pub fn grouped(number: u128) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// `950`, `1.25k`, `38.2M` or `500G`: three digits of a number above zero.
pub fn abridged(number: f64) -> String {
    let rounded: f64 = format!("{number:.2e}").parse().unwrap_or(number);
    let mut units = ["", "k", "M", "G", "T", "P"].into_iter().zip(0..);
    match units.find(|&(_, power)| (0.01..1000f64.powi(power + 1)).contains(&rounded)) {
        Some((unit, power)) => format!("{}{unit}", (rounded / 1000f64.powi(power)) as f32),
        None => format!("{rounded:e}"),
    }
}

/// `2.5 s` or `20 ms`, to three digits.
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..0.000_01 => format!("{} ms", (1e7 * seconds).round() / 1e4),
        ..0.9995 => format!("{} ms", abridged(1000.0 * seconds)),
        _ => format!("{} s", abridged(seconds)),
    }
}

/// `b4 d5 fixed, 12 squares blocked`, if the problem is a puzzle.
pub fn conditions(problem: &Problem) -> Option<String> {
    let fixed = named(problem.placed(), "queens").map(|queens| queens + " fixed");
    let blocked = named(problem.blocked(), "squares").map(|squares| squares + " blocked");
    let parts: Vec<_> = fixed.into_iter().chain(blocked).collect();
    problem.is_puzzle().then(|| parts.join(", "))
}

fn named(squares: &[Square], noun: &str) -> Option<String> {
    let names: Vec<_> = squares.iter().map(Square::to_string).collect();
    match names.len() {
        0 => None,
        1..=MAX_NAMED_SQUARES => Some(names.join(" ")),
        many => Some(format!("{many} {noun}")),
    }
}
