//! Counts as serde sees them. Other programs store this shape, so it must not change.

use super::{Counts, Tally};
use crate::Problem;
use crate::board::Text;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Counts", expecting = "the counts of a problem")]
struct CountsShape {
    size: usize,
    puzzle: bool,
    total: Text<u128>,
    fundamental: Option<Text<u128>>,
    orbits: Option<[Text<u128>; 4]>,
}

impl CountsShape {
    fn counts(self) -> Counts {
        Counts {
            size: self.size,
            puzzle: self.puzzle,
            total: self.total.0,
            fundamental: self.fundamental.map(|classes| classes.0),
            orbits: self.orbits.map(|orbits| orbits.map(|classes| classes.0)),
        }
    }
}

impl Serialize for Counts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let shape = CountsShape {
            size: self.size,
            puzzle: self.puzzle,
            total: Text(self.total),
            fundamental: self.fundamental.map(Text),
            orbits: self.orbits.map(|orbits| orbits.map(Text)),
        };
        shape.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Counts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let counts = CountsShape::deserialize(deserializer)?.counts();
        let problem = Problem::new(counts.size).map_err(D::Error::custom)?;
        problem.check_searchable().map_err(D::Error::custom)?;
        if !is_possible(&counts) {
            let size = counts.size;
            return Err(D::Error::custom(format!("no count for N = {size} has these numbers")));
        }
        Ok(counts)
    }
}

/// Whether some tally of a count gives exactly these numbers. N must be at most 32.
fn is_possible(counts: &Counts) -> bool {
    let Counts { size, puzzle, total, fundamental, .. } = *counts;
    let permutations: u128 = (1..=size as u128).product();
    let orbits = counts.orbits.unwrap_or_default();
    // These bounds also keep the sums below from overflowing.
    if total > permutations || orbits.iter().any(|&classes| classes > total) {
        return false;
    }
    if fundamental.is_some_and(|classes| !(total.div_ceil(8)..=total).contains(&classes)) {
        return false;
    }
    let [of_eight, of_four, of_two, of_one] = orbits;
    let quarter_turn = 2 * of_two + of_one;
    let half_turn = 4 * of_four + quarter_turn;
    if counts.orbits.is_some() && 8 * of_eight + half_turn != total {
        return false;
    }
    let classes = fundamental.unwrap_or_default();
    let tally = Tally { solutions: total, half_turn, quarter_turn, classes, ..Tally::default() };
    Counts::new(size, puzzle, fundamental.is_some(), tally).is_ok_and(|made| made == *counts)
}
