//! What a stored file is a count of.

use crate::error::{Mismatch, Setting};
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

    /// The answer that `tally`, the sum of all tasks, gives. Fails if it is impossible.
    pub fn counts(&self, tally: Tally) -> Result<Counts> {
        let is_puzzle = !(self.place.is_empty() && self.block.is_empty());
        Counts::new(self.n, is_puzzle, self.fundamental, tally)
    }

    /// The first way in which this differs from what is `wanted`, with the likeliest cause first.
    pub(super) fn mismatch(&self, wanted: &Self) -> Option<Mismatch> {
        let plan = |identity: &Self| format!("{} of {} tasks", identity.plan, identity.tasks);
        let mismatches = [
            Mismatch::of(Setting::Size, self.n, wanted.n),
            Mismatch::of(Setting::Placed, self.place.join(","), wanted.place.join(",")),
            Mismatch::of(Setting::Blocked, self.block.join(","), wanted.block.join(",")),
            Mismatch::of(Setting::Engine, &self.engine, &wanted.engine),
            Mismatch::of(Setting::Classes, self.fundamental, wanted.fundamental),
            Mismatch::of(Setting::Plan, plan(self), plan(wanted)),
        ];
        mismatches.into_iter().flatten().next()
    }
}
