//! Which engine counts a problem.
//!
//! `auto` must not depend on the machine or the settings, or the shards of one count would be cut
//! in different ways.

use crate::board::Forecast;
use crate::engine::split;
use crate::error::Capability;
use crate::{Engine, Problem, Result};

/// The smallest empty board on which the joins of the colour split are the fastest.
const SMALLEST_SPLIT: usize = 12;
/// The smallest on which bundles are.
const SMALLEST_BUNDLE: usize = 21;
/// Below this many forecast nodes, the backtracker ends before the split has its tables.
const FEWEST_NODES_TO_SPLIT: f64 = 2e6;
/// The forecast nodes that take as long as one term of a puzzle's split, with no fixed queen.
const NODES_PER_TERM: f64 = 0.5;
/// A fixed queen makes the forecast too high, and the terms that it leaves are the dearer ones.
const FACTOR_PER_FIXED_QUEEN: f64 = 2.5;

/// The engine that `asked` means for `problem`, with or without its classes, which is never `Auto`.
/// Fails if it cannot count that.
pub(super) fn resolve(asked: Engine, problem: &Problem, classes: bool) -> Result<Engine> {
    check(asked, problem, classes)?;
    Ok(match asked {
        Engine::Auto if problem.is_puzzle() && classes => Engine::Backtrack,
        Engine::Auto => fastest(problem),
        _ => asked,
    })
}

/// Refuses an engine that cannot count `problem`, with or without its classes.
pub(super) fn check(asked: Engine, problem: &Problem, classes: bool) -> Result<()> {
    match asked {
        Engine::Bundle if problem.is_puzzle() => Err(asked.lacks(Capability::Puzzles)),
        Engine::Split if problem.is_puzzle() && classes => {
            Err(asked.lacks(Capability::PuzzleClasses))
        }
        _ => Ok(()),
    }
}

/// Each fixed queen or blocked square saves the backtracker more than it saves the split.
fn suits_the_split(puzzle: &Problem) -> bool {
    let nodes = Forecast::of(puzzle).nodes;
    let nodes_per_term =
        puzzle.placed().iter().fold(NODES_PER_TERM, |nodes, _| nodes * FACTOR_PER_FIXED_QUEEN);
    nodes >= FEWEST_NODES_TO_SPLIT && nodes >= nodes_per_term * split::puzzle_terms(puzzle) as f64
}

fn fastest(problem: &Problem) -> Engine {
    match problem.size() {
        _ if problem.is_puzzle() && suits_the_split(problem) => Engine::Split,
        _ if problem.is_puzzle() => Engine::Backtrack,
        ..SMALLEST_SPLIT => Engine::Backtrack,
        SMALLEST_SPLIT..SMALLEST_BUNDLE => Engine::Split,
        SMALLEST_BUNDLE.. => Engine::Bundle,
    }
}
