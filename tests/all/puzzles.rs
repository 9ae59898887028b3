//! The colour split on puzzles: its totals, its stored files, and when it is chosen.
#![cfg(feature = "cli")]

use crate::common::{
    self, assert_refused, every_instruction_set, published, queens, stdout, steps_done, succeeded,
};
use queens::{Count, Engine, Options, Problem, Shard, Square, merge};
use serde_json::Value;
use std::fs;
use std::time::Duration;

/// Files that must never change, and must always give these answers.
const SAVED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/v2");

fn with_engine(engine: Engine, mut options: Options) -> Options {
    options.engine = engine;
    options
}

/// A puzzle with some queens of a solution, and up to `most_blocked` blocked squares.
fn random_puzzle(
    size: usize,
    placed: usize,
    most_blocked: usize,
    random: &mut fastrand::Rng,
) -> Problem {
    let mut problem = Problem::new(size).unwrap();
    let mut queens: Vec<_> = problem.solve().unwrap().squares().collect();
    random.shuffle(&mut queens);
    for &queen in &queens[..placed] {
        problem = problem.place(queen).unwrap();
    }
    for _ in 0..random.usize(1..=most_blocked) {
        let square = Square::new(random.usize(..size), random.usize(..size));
        problem = problem.clone().block(square).unwrap_or(problem);
    }
    problem
}

fn assert_engines_agree(problem: &Problem, memory: u64) -> u128 {
    let expected = problem.count_with(&with_engine(Engine::Backtrack, Options::default())).unwrap();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    for mut options in every_instruction_set() {
        options.memory = memory;
        options.engine = Engine::Split;
        let total = pool.install(|| problem.count_with(&options)).unwrap();
        assert_eq!(total, expected, "{problem:?}, {}", options.simd);
    }
    expected
}

#[test]
fn the_engines_agree_on_random_puzzles() {
    let mut random = fastrand::Rng::with_seed(13);
    for size in 8..=14 {
        let mut sum = 0;
        for round in 0..10 {
            let problem = random_puzzle(size, round % 5, size * (1 + round % 3), &mut random);
            sum += assert_engines_agree(&problem, 1 << 30);
        }
        assert!(sum > 0);
    }
}

#[test]
fn the_engines_agree_on_wide_puzzles_and_in_little_memory() {
    let mut random = fastrand::Rng::with_seed(14);
    for (size, placed, memory) in [
        (15, 0, 200_000),
        (16, 1, 200_000),
        (19, 4, 500_000),
        (24, 10, 1 << 30),
        (31, 17, 1 << 30),
        (32, 18, 1 << 26),
    ] {
        assert!(assert_engines_agree(&random_puzzle(size, placed, 5, &mut random), memory) > 0);
    }
}

#[test]
fn puzzles_whose_sieved_probes_are_short_get_the_right_answers() {
    assert_eq!(stdout("count 22 --place c15,i1,q7,s13,u9 --engine split"), "2783642\n");
    assert_eq!(stdout("count 19 --place o4,q8,s2 --engine split"), "701084\n");
    let row = stdout("list 19 --place q8,s2 --skip 6000000 --limit 1 --no-header");
    assert!(row.starts_with("12,5,1,6,15,10,19,"), "{row}");
}

fn assert_column_adds_up(size: usize, column: usize) {
    let options = with_engine(Engine::Split, Options::default());
    let puzzles = (0..size).map(|row| Problem::new(size)?.place(Square::new(column, row)));
    let total: u128 = puzzles.map(|puzzle| puzzle.unwrap().count_with(&options).unwrap()).sum();
    assert_eq!(total, published(size)[0]);
}

#[test]
fn the_squares_of_a_column_add_up_to_the_published_total() {
    assert_column_adds_up(15, 2);
    assert_column_adds_up(16, 5);
}

#[test]
#[ignore = "takes a minute"]
fn the_squares_of_a_column_of_large_boards_add_up_to_the_published_total() {
    assert_column_adds_up(18, 2);
    assert_column_adds_up(19, 9);
}

#[test]
fn shards_and_an_estimate_that_runs_every_task_give_the_total() {
    let problem = Problem::new(13).unwrap().place(Square::new(3, 4)).unwrap();
    let total = problem.solutions().unwrap().count() as u128;
    let count = Count::new(&problem, &with_engine(Engine::Split, Options::default())).unwrap();
    for shards in [1, 7, 100] {
        let record =
            |index| (index, count.run_shard(Shard::new(index, shards).unwrap(), None).unwrap());
        assert_eq!(merge((0..shards).map(record)).unwrap().total, total);
    }
    let estimate = count.estimate(Duration::from_secs(3600)).unwrap();
    assert_eq!((estimate.total, estimate.total_margin), (total as f64, 0.0));
}

#[test]
fn auto_picks_from_the_problem() {
    for (arguments, engine) in [
        ("18 --place c7", "split"),
        ("17 --block a1", "split"),
        ("18 --place c7 --fundamental", "backtrack"),
        ("20 --place a2,b4,c1,d3,e13", "backtrack"),
        ("24 --place a1,b3,c5,d2,e9", "backtrack"),
        ("9 --block a1", "backtrack"),
    ] {
        let record = stdout(&format!("count {arguments} --shard 0/100000"));
        let record: Value = serde_json::from_str(&record).unwrap();
        assert_eq!(record["count"]["engine"], engine, "{arguments}");
    }
}

#[test]
fn classes_stay_with_the_backtracker() {
    let command = "count 15 --block a1 --format csv";
    assert_eq!(stdout(command), stdout(&format!("{command} --engine backtrack")));
    for flags in ["--fundamental", "--format csv"] {
        let command = format!("count 8 --place a1 --engine split {flags}");
        assert_refused(&mut queens(&command), &["--engine split", flags]);
    }
}

#[test]
fn the_saved_checkpoint_resumes_to_the_saved_record() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("state");
    fs::copy(format!("{SAVED}/puzzle-split.checkpoint"), &path).unwrap();
    let restored = steps_done(&path).unwrap();
    let mut command = queens("count 20 --place c7 --block a1,t20 --shard 3/11 --checkpoint");
    let record = succeeded(command.arg(&path).output().unwrap());
    let saved = fs::read_to_string(format!("{SAVED}/puzzle-split.json")).unwrap();
    assert_eq!(common::result_in(&record), common::result_in(&saved));
    assert!(0 < restored && restored < steps_done(&path).unwrap());
}
