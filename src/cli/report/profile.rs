//! The width of the search tree at each depth.

use super::{Printable, csv, json};
use anyhow::Result;
use queens::format::Format;
use queens::trace::Profile;
use serde::Serialize;

#[derive(Serialize)]
struct Level {
    depth: usize,
    placements: u128,
}

fn levels(profile: &Profile) -> Vec<Level> {
    let counts = profile.placements().iter().zip(1..);
    counts.map(|(&placements, depth)| Level { depth, placements }).collect()
}

impl Printable for Profile {
    const NOUN: &str = "profile";

    fn text(&self, _is_first: bool) -> String {
        let total: u128 = self.placements().iter().sum();
        let width = total.to_string().len().max("placements".len());
        let mut table = format!("depth  {:>width$}\n", "placements");
        for Level { depth, placements } in levels(self) {
            table += &format!("{depth:>5}  {placements:>width$}\n");
        }
        table + &format!("total  {total:>width$}\n")
    }

    fn csv(&self, is_first: bool) -> Result<Vec<u8>> {
        csv(levels(self), is_first)
    }

    fn json(&self) -> Result<String> {
        json(levels(self))
    }

    fn chart(&self, format: Format) -> queens::Result<Vec<u8>> {
        Profile::chart(self, format)
    }
}
