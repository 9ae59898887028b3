//! What a stored file is a count of.

use crate::run::{Plan, Tally};
use crate::{Counts, Engine, Phrase, Problem, Result, Square};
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
        self.engine.parse().ok().filter(|&engine| engine != Engine::Auto)
    }

    /// The problem, unless the file names squares that make none.
    pub(super) fn problem(&self) -> Option<Problem> {
        let mut problem = Problem::new(self.n).ok()?;
        for queen in &self.place {
            problem = problem.place(queen.parse().ok()?).ok()?;
        }
        for square in &self.block {
            problem = problem.block(square.parse().ok()?).ok()?;
        }
        Some(problem)
    }

    /// Whether the engine keeps subtotals.
    pub(super) fn has_subtotals(&self) -> bool {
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
        let mut pairs = self.facts().into_iter().zip(other.facts());
        let (ours, theirs) = pairs.find(|(ours, theirs)| ours != theirs)?;
        Some(format!("it is for {}, not {}", ours.escape_debug(), theirs.escape_debug()))
    }

    /// Every field in words, with the likeliest cause of a difference first.
    fn facts(&self) -> [String; 6] {
        let scope = match self.fundamental {
            true => format!("a count with {}", Phrase::Classes),
            false => "the total alone".to_owned(),
        };
        [
            format!("N = {}", self.n),
            squares(Phrase::Place, &self.place),
            squares(Phrase::Block, &self.block),
            format!("{} {}", Phrase::Engine, self.engine),
            scope,
            format!("the task plan {} of {} tasks", self.plan, self.tasks),
        ]
    }
}

fn squares(kind: Phrase, names: &[String]) -> String {
    if names.is_empty() { format!("no {kind}") } else { format!("{kind} {}", names.join(",")) }
}
