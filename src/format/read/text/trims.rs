//! Whether the first or the last value of each run is an index, a time or the like, and no queen.
//!
//! A wrong board may have a smaller solution in it. So it is not enough that trimming gives
//! solutions: the values that are trimmed must themselves look like what they are taken for.

use super::lists::{Back, Front};
use super::page::Page;
use super::run::{Value, width_of_gap};
use super::syntax::SMALLEST;
use crate::format::read::draft::Draft;
use crate::format::read::lexer::OPEN;

const ORBITS: [i32; 4] = [1, 2, 4, 8];
/// What the unused first element of an array holds.
const UNSET: [i32; 3] = [0, -1, OPEN];

/// What may stand before and after the lists in `runs`, which are of `size` if that is known.
pub(super) fn likely(page: &Page, runs: &[&[Value]], size: Option<usize>) -> (Front, Back) {
    let is_ruler = |run: &[Value]| run.windows(2).all(|pair| pair[1].number == pair[0].number + 1);
    let runs: Vec<_> =
        runs.iter().copied().filter(|run| run.len() > SMALLEST && !is_ruler(run)).collect();
    let front = match runs[..] {
        [] => return (Front::Nothing, Back::Nothing),
        [only] if has_an_index_alone(page, only, size) => Front::Index,
        [_] => Front::Nothing,
        _ if most(&runs, |run| UNSET.contains(&run[0].number)) => Front::Slot,
        // Two boards may count up by chance, so they stay whole if one is a solution as it stands.
        _ if size.is_none() && are_half_solutions(&runs) => Front::Nothing,
        _ if are_numbered(&runs) => Front::Index,
        // Each list follows its size, or a logger's number that is off the board.
        _ if runs.iter().all(|run| run[0].number == run.len() as i32 - 1) => Front::Index,
        _ if runs.iter().all(|run| run[0].number > run.len() as i32) => Front::Index,
        _ => Front::Nothing,
    };
    (front, back(page, &runs))
}

/// Whether a label, a wider gap or the size shows that the first value of the only run is an index.
fn has_an_index_alone(page: &Page, run: &[Value], size: Option<usize>) -> bool {
    let lead = page.lead(run[0].start()).trim_end();
    let is_labelled = lead.ends_with(|last: char| last.is_alphabetic() || last == '#');
    let is_set_apart =
        (2..run.len()).all(|place| width_of_gap(run, place) + 1 < width_of_gap(run, 1));
    is_labelled || is_set_apart || size == Some(run.len() - 1)
}

fn are_half_solutions(runs: &[&[Value]]) -> bool {
    let whole = |run: &&[Value]| Draft::of_list(0..0, run.iter().map(|value| value.number));
    let solutions = runs.iter().map(whole).filter(|draft| draft.origin_of_solution().is_some());
    2 * solutions.count() >= runs.len()
}

/// Whether the first values number the runs. The first queens of a list of boards may count up too,
/// but they never go beyond the edge of the board.
fn are_numbered(runs: &[&[Value]]) -> bool {
    let steps = runs.windows(2).filter(|pair| pair[1][0].number == pair[0][0].number + 1).count();
    let counts_far = |run: &&[Value]| run[0].number >= (run.len() + 1).min(runs.len() / 2) as i32;
    2 * steps >= runs.len() && runs.iter().any(counts_far)
}

fn back(page: &Page, runs: &[&[Value]]) -> Back {
    let last = |run: &[Value]| run[run.len() - 1].number;
    let off_the_board = runs.iter().filter(|run| last(run) > run.len() as i32).count();
    // Only a line of CSV has an orbit.
    if most(runs, |run| ORBITS.contains(&last(run))) && !page.follows_bracket(runs[0][0].start()) {
        Back::Orbit
    } else if runs.len() > 1 && 2 * off_the_board >= runs.len() && !are_half_solutions(runs) {
        Back::Remark
    } else {
        Back::Nothing
    }
}

fn most(runs: &[&[Value]], test: impl Fn(&[Value]) -> bool) -> bool {
    2 * runs.iter().filter(|run| test(run)).count() > runs.len()
}
