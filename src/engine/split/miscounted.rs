//! The tasks of a puzzle whose sums in files of format version 1 may be too low.
//!
//! What wrote those files joined a sieved probe of up to four queens against tables that were not
//! its own. The numbers here say where it sieved, so they do not follow those of `tables.rs`.

use super::puzzle_tasks::{self, PuzzleSets};
use super::puzzle_terms::PuzzleTerms;
use super::terms::Terms;
use crate::Problem;
use crate::engine::colour::Colour;
use std::ops::Range;

const MOST_QUEENS_OF_A_FAULTY_PROBE: usize = 4;
const MOST_DENSE_IN_A_QUARTER: usize = 6;

/// Those tasks, by their numbers in the puzzle's plan.
pub(crate) fn miscounted_tasks(puzzle: &Problem) -> Vec<Range<u64>> {
    let layers = PuzzleSets::all(puzzle);
    let regions = puzzle_tasks::regions(puzzle, &layers);
    let mut tasks = Vec::new();
    for (index, sets) in layers.into_iter().enumerate() {
        if has_faulty_join(&PuzzleTerms::new(puzzle, sets)) {
            tasks.push(regions.tasks_of(index));
        }
    }
    tasks
}

fn has_faulty_join(terms: &PuzzleTerms) -> bool {
    let [smaller, larger] = terms.layer().colours();
    [smaller, larger].into_iter().any(|colour| {
        let was_sieved = is_crowded(terms, colour) || is_crowded(terms, smaller);
        was_sieved && terms.free_queens(colour, 0) <= MOST_QUEENS_OF_A_FAULTY_PROBE
    })
}

fn is_crowded(terms: &PuzzleTerms, colour: Colour) -> bool {
    let most_dense = if terms.layer().size <= 22 { 11 } else { 12 };
    let [even, odd] = [0, 1].map(|parity| terms.free_queens(colour, parity));
    even + odd > most_dense || even.max(odd) > MOST_DENSE_IN_A_QUARTER
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::lopsided;

    /// The rule again, from the free queens of the smaller colour's two quarters and the larger's.
    fn had_a_short_sieved_probe(size: usize, [smaller, larger]: [[usize; 2]; 2]) -> bool {
        let limit = 11 + usize::from(size > 22);
        let is_crowded = |[even, odd]: [usize; 2]| even + odd > limit || even > 6 || odd > 6;
        (is_crowded(smaller) && smaller[0].min(larger[0]) < 5)
            || (is_crowded(larger) && larger[0] < 5)
    }

    #[test]
    fn exactly_the_tasks_with_a_short_sieved_probe_are_doubted() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut verdicts = [0; 2];
        for size in (14..=28).cycle().take(60) {
            let puzzle = lopsided::puzzle(size, 1e7, &mut random);
            let layers = PuzzleSets::all(&puzzle);
            let regions = puzzle_tasks::regions(&puzzle, &layers);
            let terms: Vec<_> =
                layers.into_iter().map(|sets| PuzzleTerms::new(&puzzle, sets)).collect();
            let doubted = miscounted_tasks(&puzzle);
            for task in 0..regions.count {
                let terms = &terms[regions.get(task).layer];
                let quarters = |colour| [0, 1].map(|parity| terms.free_queens(colour, parity));
                let expected =
                    had_a_short_sieved_probe(size, terms.layer().colours().map(quarters));
                assert_eq!(
                    doubted.iter().any(|tasks| tasks.contains(&task)),
                    expected,
                    "{puzzle:?}"
                );
                verdicts[usize::from(expected)] += 1;
            }
        }
        assert!(verdicts.iter().all(|&tasks| tasks > 100), "{verdicts:?}");
    }
}
