//! Counting random terms again with the plain reference, while a count runs.

use super::tile::{Term, Tile};
use super::tile_counts::{COLOURS, TileCounts};
use crate::board::{bits, column_name};
use crate::split::Colour;
use std::time::{Duration, Instant};

/// A check is due while checks have taken less than one part in so many of the time.
const PARTS: u32 = 100;

/// One thread's spot checks.
pub(super) struct SpotChecker {
    /// Unseeded, so that a second run of a task checks other terms.
    random: fastrand::Rng,
    started: Instant,
    spent: Duration,
}

impl SpotChecker {
    pub fn new() -> Self {
        Self { random: fastrand::Rng::new(), started: Instant::now(), spent: Duration::ZERO }
    }

    pub fn is_due(&self) -> bool {
        self.spent * PARTS <= self.started.elapsed()
    }

    /// Checks one term of `tile`. The error describes the term, and how it differs.
    pub fn check(&mut self, tile: &Tile, counts: &TileCounts) -> Result<(), String> {
        let started = Instant::now();
        let members = tile.bundles.map(|bundle| self.random.usize(..bundle.members.len()));
        let term = Term { members, v: self.random.usize(..tile.reach()) };
        let plain = COLOURS.map(|colour| tile.plain_count(colour, term));
        let fast = COLOURS.map(|colour| counts.get(tile, colour, term));
        self.spent += started.elapsed();
        // A count that the spread bound spared is taken to belong to a term of zero.
        let agrees = |side: usize| fast[side].map_or(plain.contains(&0), |it| it == plain[side]);
        if agrees(0) && agrees(1) {
            return Ok(());
        }
        let [light, dark] = fast.map(Option::unwrap_or_default);
        Err(format!("{} gave {light} × {dark}, not {} × {}", name(tile, term), plain[0], plain[1]))
    }
}

fn name(tile: &Tile, term: Term) -> String {
    let [rows, columns] = tile.lines(Colour::Light, term);
    let rows: Vec<_> = bits(rows).map(|row| (row + 1).to_string()).collect();
    let columns: Vec<_> = bits(columns).map(column_name).collect();
    format!(
        "the term of N = {} whose queens on even squares have rows {} and columns {}",
        tile.layer.size,
        rows.join(","),
        columns.join(",")
    )
}
