//! What a stored file is a count of.

use crate::run::{Plan, Tally};
use crate::{Counts, Engine, Problem, Result, Square};
use serde::{Deserialize, Serialize};

/// What is being counted, and how it is cut into tasks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Identity {
    pub(super) n: usize,
    place: Vec<String>,
    block: Vec<String>,
    fundamental: bool,
    engine: String,
    pub(super) tasks: u64,
    plan: String,
}

impl Identity {
    pub fn new(problem: &Problem, fundamental: bool, engine: Engine, plan: &dyn Plan) -> Self {
        let names = |squares: &[Square]| squares.iter().map(Square::to_string).collect();
        Self {
            n: problem.size(),
            place: names(problem.placed()),
            block: names(problem.blocked()),
            fundamental,
            engine: engine.to_string(),
            tasks: plan.tasks(),
            plan: format!("{:08x}", plan.fingerprint()),
        }
    }

    /// The engine, if this release knows it.
    pub(super) fn engine(&self) -> Option<Engine> {
        let engines = [Engine::Backtrack, Engine::Split, Engine::Bundle];
        engines.into_iter().find(|engine| engine.to_string() == self.engine)
    }

    /// Whether the engine keeps subtotals and says what did the work, as format version 2 does.
    pub fn has_evidence(&self) -> bool {
        self.engine() == Some(Engine::Bundle)
    }

    /// Whether `other` is the same problem, counted by another engine.
    pub(super) fn differs_by_engine(&self, other: &Self) -> bool {
        let same_puzzle = self.place == other.place && self.block == other.block;
        self.n == other.n && same_puzzle && self.engine != other.engine
    }

    /// The answer that `tally`, the sum of all tasks, gives. Fails if it is impossible.
    pub fn counts(&self, tally: Tally) -> Result<Counts> {
        let is_puzzle = !(self.place.is_empty() && self.block.is_empty());
        Counts::new(self.n, is_puzzle, self.fundamental, tally)
    }

    /// The first way in which this differs from `other`, as "it is for …, not …".
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let facts = |it: &Self| {
            let squares = |flag, names: &[String]| match names.is_empty() {
                true => format!("no {flag}"),
                false => format!("{flag} {}", names.join(",")),
            };
            let classes = "a count with classes (--fundamental, csv or json)";
            [
                format!("N = {}", it.n),
                squares("--place", &it.place),
                squares("--block", &it.block),
                format!("--engine {}", it.engine),
                if it.fundamental { classes } else { "the total alone" }.to_owned(),
                format!("the task plan {} of {} tasks", it.plan, it.tasks),
            ]
        };
        let (ours, theirs) = facts(self).into_iter().zip(facts(other)).find(|(a, b)| a != b)?;
        Some(format!("it is for {}, not {}", ours.escape_debug(), theirs.escape_debug()))
    }
}
