//! Solutions and problems as serde sees them. Other programs store these shapes, so they
//! must not change. Each value is read back through its constructor, and so through its checks.

use crate::{Problem, Solution, Square};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::{fmt::Display, str::FromStr};

/// A value that is stored as the string that it prints.
#[derive(Clone, Copy)]
pub(crate) struct Text<T>(pub T);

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
