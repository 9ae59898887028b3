//! The fast engines against the recursive one, and slices and samples against whole lists, up to N = 32.

use crate::board::lopsided;
use crate::list::assert_reached;
use crate::{Engine, List, Options, Problem, Simd, Solution};
use fastrand::Rng;
use std::time::{Duration, Instant};

fn options(engine: Engine, simd: Simd) -> Options {
    Options { engine, simd, ..Options::default() }
}

fn rows(list: List, problem: &Problem, simd: Simd) -> Vec<Solution> {
    let items = list.solutions(problem, &options(Engine::Auto, simd)).unwrap();
    items.map(|item| item.unwrap().0).collect()
}

fn assert_counts_agree(puzzle: &Problem) -> u128 {
    let expected = puzzle.count_with(&options(Engine::Recursive, Simd::Scalar)).unwrap();
    for simd in Simd::available() {
        for engine in [Engine::Backtrack, Engine::Split] {
            let total = puzzle.count_with(&options(engine, simd)).unwrap();
            assert_eq!(total, expected, "{engine} on {simd}: {puzzle:?}");
        }
    }
    assert!(expected > 0, "{puzzle:?}");
    expected
}

/// A slice and a sample, which count their way to their rows, against the list that walks there.
fn assert_choices_agree(puzzle: &Problem, total: u128, random: &mut Rng) {
    let plainly = List::default().solutions(puzzle, &options(Engine::Recursive, Simd::Auto));
    let whole: Vec<_> = plainly.unwrap().map(|item| item.unwrap().0).collect();
    assert_eq!(rows(List::default(), puzzle, Simd::Auto), whole, "{puzzle:?}");
    assert_eq!(whole.len() as u128, total, "{puzzle:?}");
    let skip = random.usize(..whole.len());
    let slice = List { skip: skip as u128, limit: Some(2), ..List::default() };
    let sample = List { sample: Some(3), seed: random.u64(..), ..List::default() };
    let mut ranks = random.choose_multiple(0..whole.len(), 3);
    ranks.sort_unstable();
    let expected_sample = rows(sample, puzzle, Simd::Auto);
    assert_eq!(expected_sample.len(), whole.len().min(3));
    assert!(expected_sample.iter().all(|row| whole.binary_search(row).is_ok()), "{puzzle:?}");
    for simd in Simd::available() {
        let expected_slice = &whole[skip..whole.len().min(skip + 2)];
        assert_eq!(rows(slice, puzzle, simd), expected_slice, "skip {skip}, {simd}: {puzzle:?}");
        assert_eq!(rows(sample, puzzle, simd), expected_sample, "{sample:?}, {simd}: {puzzle:?}");
        assert_reached(puzzle, &whole, [skip, 2], &ranks, &options(Engine::Auto, simd));
    }
}

/// No whole list of a large empty board can be made, but its start can, and a sample can be judged.
fn assert_choices_on_an_empty_board(size: usize, most_skipped: usize, random: &mut Rng) {
    let problem = Problem::new(size).unwrap();
    let skip = random.usize(..most_skipped);
    let expected = problem.solutions().unwrap().nth(skip).unwrap();
    let slice = List { skip: skip as u128, limit: Some(1), ..List::default() };
    for simd in Simd::available() {
        let found = rows(slice, &problem, simd);
        assert_eq!(found, std::slice::from_ref(&expected), "N = {size}, skip {skip}, {simd}");
    }
}

fn assert_sample_of_an_empty_board(size: usize, seed: u64) {
    let problem = Problem::new(size).unwrap();
    let sample = List { sample: Some(1), seed, ..List::default() };
    let drawn = Simd::available().into_iter().map(|simd| rows(sample, &problem, simd));
    let drawn: Vec<_> = drawn.collect();
    assert!(drawn.iter().all(|rows| *rows == drawn[0]), "N = {size}, seed {seed}");
    assert_eq!(Solution::from_rows(drawn[0][0].rows()).unwrap().rows().len(), size);
}

#[test]
fn the_engines_agree_on_lopsided_puzzles() {
    let mut random = Rng::with_seed(20);
    for size in 14..=32 {
        for _ in 0..4 {
            assert_counts_agree(&lopsided::puzzle(size, 3e5, &mut random));
        }
    }
}

#[test]
fn slices_and_samples_of_lopsided_puzzles_are_parts_of_their_lists() {
    let mut random = Rng::with_seed(21);
    for size in (14..=32).step_by(3) {
        let puzzle = lopsided::puzzle(size, 1e5, &mut random);
        assert_choices_agree(&puzzle, assert_counts_agree(&puzzle), &mut random);
    }
    assert_choices_on_an_empty_board(24, 10_000, &mut random);
}

#[test]
#[ignore = "takes twenty minutes"]
fn everything_agrees_for_twenty_minutes() {
    let started = Instant::now();
    let mut rounds = 0;
    while started.elapsed() < Duration::from_secs(20 * 60) {
        let mut random = Rng::with_seed(rounds);
        for size in 14..=32 {
            let most_nodes = 10f64.powf(4.0 + 4.0 * random.f64());
            let puzzle = lopsided::puzzle(size, most_nodes, &mut random);
            assert_choices_agree(&puzzle, assert_counts_agree(&puzzle), &mut random);
        }
        let size = 24 + rounds as usize % 9;
        assert_choices_on_an_empty_board(size, 1 << (19 - (size - 24)), &mut random);
        if size == 24 {
            assert_sample_of_an_empty_board(24, rounds);
        }
        rounds += 1;
    }
    println!("{rounds} rounds of 19 puzzles agree on {:?}", Simd::available());
}
