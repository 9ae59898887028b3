//! Solutions, problems and counts as serde sees them. Other programs store these shapes, so they
//! must not change. Each value is read back through its constructor, and so through its checks.

use crate::run::Tally;
use crate::{Counts, Problem, Solution, Square};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::{fmt::Display, str::FromStr};

/// A value that is stored as the string that it prints.
#[derive(Clone, Copy)]
struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(D::Error::custom)
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rows().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Solution {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_rows(Vec::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

/// A misspelt key is refused, since skipping it would drop a part of the puzzle.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Problem", expecting = "a problem", deny_unknown_fields)]
struct ProblemShape {
    size: usize,
    #[serde(default)]
    placed: Vec<Text<Square>>,
    #[serde(default)]
    blocked: Vec<Text<Square>>,
}

impl ProblemShape {
    fn problem(self) -> crate::Result<Problem> {
        let mut problem = Problem::new(self.size)?;
        for Text(queen) in self.placed {
            problem = problem.place(queen)?;
        }
        for Text(square) in self.blocked {
            problem = problem.block(square)?;
        }
        Ok(problem)
    }
}

impl Serialize for Problem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let shape = ProblemShape {
            size: self.size(),
            placed: self.placed().iter().copied().map(Text).collect(),
            blocked: self.blocked().iter().copied().map(Text).collect(),
        };
        shape.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Problem {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        ProblemShape::deserialize(deserializer)?.problem().map_err(D::Error::custom)
    }
}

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
