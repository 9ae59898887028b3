//! Counting random terms again with the plain reference, while a count runs.

use super::tile::{Term, Tile};
use super::tile_counts::{COLOURS, TileCounts};
use crate::Progress;
use crate::board::{bits, column_name};
use crate::engine::colour::Colour;
use std::time::{Duration, Instant};

/// A check starts while checks have taken less than this share of the time.
const USUAL_SHARE: f64 = 0.01;
/// It is given up once they have taken this share. So the dearest terms wait until a run is long.
const GREATEST_SHARE: f64 = 0.02;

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
        self.spent <= self.started.elapsed().mul_f64(USUAL_SHARE)
    }

    /// Checks one term of `tile`, and tells whether it got to the end. The error describes the
    /// term, and how it differs.
    pub fn check(
        &mut self,
        tile: &Tile,
        counts: &TileCounts,
        progress: &Progress,
    ) -> Result<bool, String> {
        let members = tile.bundles.map(|bundle| self.random.usize(..bundle.members.len()));
        let term = Term { members, v: self.random.usize(..tile.reach()) };
        let [Some(light), Some(dark)] = self.count_plainly(tile, term, progress) else {
            return Ok(false);
        };
        let [fast_light, fast_dark] = COLOURS.map(|colour| counts.get(tile, colour, term));
        // A count that the spread bound spared is taken to belong to a term of zero.
        let agrees =
            |fast: Option<u128>, plain| fast.map_or(light * dark == 0, |fast| fast == plain);
        if agrees(fast_light, light) && agrees(fast_dark, dark) {
            return Ok(true);
        }
        let found = format!("{} × {}", fast_light.unwrap_or(0), fast_dark.unwrap_or(0));
        Err(format!("{} gave {found}, not {light} × {dark}", name(tile, term)))
    }

    fn count_plainly(&mut self, tile: &Tile, term: Term, progress: &Progress) -> [Option<u128>; 2] {
        let allowed = self.started.elapsed().mul_f64(GREATEST_SHARE).saturating_sub(self.spent);
        let started = Instant::now();
        let gives_up = || started.elapsed() > allowed || progress.is_cancelled();
        let counts = COLOURS.map(|colour| tile.plain_count(colour, term, &gives_up));
        self.spent += started.elapsed();
        counts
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
