//! Which engine counts a problem.
//!
//! `auto` must not depend on the machine or the settings, or the shards of one count would be cut
//! in different ways.

use crate::{Engine, Error, Problem, Result};

/// The smallest empty board on which the joins of the colour split are the fastest.
const SMALLEST_SPLIT: usize = 12;
/// The smallest on which bundles are.
const SMALLEST_BUNDLE: usize = 21;

/// The engine that `asked` means for `problem`, which is never `Auto`. Fails if it cannot count it.
pub(super) fn resolve(asked: Engine, problem: &Problem) -> Result<Engine> {
    match asked {
        Engine::Auto => Ok(fastest(problem)),
        Engine::Split | Engine::Bundle if problem.is_puzzle() => Err(Error::Invalid(format!(
            "--engine {asked} counts empty boards only; --place, --block and --board need \
             --engine backtrack"
        ))),
        _ => Ok(asked),
    }
}

fn fastest(problem: &Problem) -> Engine {
    match problem.size() {
        _ if problem.is_puzzle() => Engine::Backtrack,
        ..SMALLEST_SPLIT => Engine::Backtrack,
        SMALLEST_SPLIT..SMALLEST_BUNDLE => Engine::Split,
        SMALLEST_BUNDLE.. => Engine::Bundle,
    }
}
