//! Each method of sampling, on boards small enough to list.

use super::sample::{Draw, by_ranks};
use super::tries::Tries;
use crate::engine::backtrack::Rows;
use crate::{Options, Problem, Progress, Square};
use std::collections::BTreeMap;

/// Its first queen has ten times as many solutions on some rows as on others.
pub(super) fn lopsided() -> Problem {
    let blocked = ["a3", "a4", "b2", "b5", "b6", "b7", "b8", "c3", "d6", "d7", "g4", "h3"];
    let squares = blocked.map(|name| name.parse::<Square>().unwrap());
    squares.into_iter().try_fold(Problem::new(8).unwrap(), Problem::block).unwrap()
}

/// Checks that `draw(problem, wanted, seed)` gives every set of solutions equally often.
fn assert_uniform(draw: impl Fn(&Problem, u128, u64) -> Vec<Rows>) {
    let boards = [(Problem::new(7).unwrap(), 1), (lopsided(), 1), (Problem::new(5).unwrap(), 2)];
    for (problem, wanted) in boards {
        let solutions: Vec<_> =
            problem.solutions().unwrap().map(|solution| solution.rows().to_vec()).collect();
        let total = solutions.len();
        let sets = if wanted == 1 { total } else { total * (total - 1) / 2 };
        let expected = 20;
        let mut times = BTreeMap::new();
        for seed in 0..expected * sets {
            *times.entry(draw(&problem, wanted, seed as u64)).or_insert(0) += 1;
        }
        assert!(sets >= 10 && times.len() == sets, "{sets} sets, {} drawn", times.len());
        for rows in times.keys().flatten() {
            let rows = rows[..problem.size()].iter().map(|&row| usize::from(row));
            assert!(solutions.contains(&rows.collect()));
        }
        let squares = times.values().map(|&times: &usize| times.abs_diff(expected).pow(2));
        let chi_square = squares.sum::<usize>() as f64 / expected as f64;
        // By Wilson and Hilferty's cube root, this is a standard normal variable.
        let variance = 2.0 / (9.0 * (sets - 1) as f64);
        let score = ((chi_square / (sets - 1) as f64).cbrt() - 1.0 + variance) / variance.sqrt();
        assert!(score.abs() < 3.3, "chi-square {chi_square} over {sets} sets of {problem:?}");
    }
}

#[test]
fn tries_are_uniform_with_openings_and_without() {
    // Each thread would make a round of tries, where one round is plenty.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for opened in [0, 2, usize::MAX] {
        assert_uniform(|problem, wanted, seed| {
            let mut tries = Tries::from_empty_board(problem);
            (0..problem.size().min(opened)).for_each(|_| tries.open_next_column());
            let drawn =
                pool.install(|| tries.draw(wanted, seed, u64::MAX, 1.0, &Progress::default()));
            drawn.unwrap().unwrap()
        });
    }
}

#[test]
fn ranks_are_uniform() {
    assert_uniform(|problem, wanted, seed| {
        let draw = Draw { wanted, fundamental: false, seed };
        let drawn = by_ranks(problem, draw, &Options::default()).unwrap().unwrap();
        let padded =
            |values: &[u8]| std::array::from_fn(|column| *values.get(column).unwrap_or(&0));
        drawn.iter().map(|(values, _)| padded(values)).collect()
    });
}

#[test]
fn tries_give_up_on_too_few_solutions() {
    let tries = Tries::from_empty_board(&Problem::new(6).unwrap());
    let draw = |wanted| tries.draw(wanted, 1, 100, 1.0, &Progress::default()).unwrap();
    assert_eq!(draw(4).unwrap().len(), 4);
    assert_eq!(draw(5), None);
}
