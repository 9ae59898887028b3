//! One solution, from the library and from the command.
#![cfg(feature = "cli")]

use crate::common::{assert_refused, brute_force, by_row, queens, stdout, text};
use fastrand::Rng;
use queens::{Error, Options, Problem, Solution, Square};
use std::time::Duration;

fn seeded() -> Rng {
    Rng::with_seed(1)
}

fn squares(size: usize) -> impl Iterator<Item = Square> {
    (0..size * size).map(move |index| Square::new(index / size, index % size))
}

/// A puzzle with up to `fixed` queens, and each other square blocked with this `chance`.
fn random_puzzle(random: &mut Rng, size: usize, fixed: usize, chance: f64) -> Problem {
    let mut problem = Problem::new(size).unwrap();
    for _ in 0..fixed {
        let queen = Square::new(random.usize(0..size), random.usize(0..size));
        problem = problem.clone().place(queen).unwrap_or(problem);
    }
    for square in squares(size) {
        if random.f64() < chance && !problem.placed().contains(&square) {
            problem = problem.block(square).unwrap();
        }
    }
    problem
}

fn fits(problem: &Problem, rows: &[usize]) -> bool {
    problem.placed().iter().all(|queen| rows[queen.column] == queen.row)
        && problem.blocked().iter().all(|square| rows[square.column] != square.row)
}

fn assert_solves(problem: &Problem, solution: &Solution) {
    let size = problem.size();
    assert_eq!(solution.rows().len(), size);
    let mut used = vec![[false; 3]; 2 * size];
    for Square { column, row } in solution.squares() {
        assert!(row < size);
        for (kind, line) in [row, row + column, row + size - column].into_iter().enumerate() {
            assert!(!std::mem::replace(&mut used[line][kind], true), "N = {size}, column {column}");
        }
    }
    assert!(fits(problem, solution.rows()), "{problem:?}");
}

#[test]
fn random_puzzles_give_the_first_permutation_by_row() {
    let (mut random, mut outcomes) = (seeded(), [0, 0]);
    for size in 1..=9 {
        let mut all = brute_force(size);
        all.sort_by_key(|rows| by_row(rows));
        for round in 0..150 {
            let problem = random_puzzle(&mut random, size, round % 3, (round % 5) as f64 / 10.0);
            let expected = all.iter().find(|rows| fits(&problem, rows)).map(Vec::as_slice);
            assert_eq!(problem.solve().as_ref().map(Solution::rows), expected, "{problem:?}");
            outcomes[usize::from(expected.is_some())] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 200), "{outcomes:?}");
}

#[test]
fn up_to_24_it_is_the_first_row_of_the_list() {
    for problem in ["4", "13", "20", "24", "18 --place c7,k2 --block a18"] {
        let first = stdout(&format!("list {problem} --by-row --limit 1"));
        assert_eq!(stdout(&format!("solve {problem} --by-row")), first);
    }
}

#[test]
fn empty_boards_of_any_size() {
    for size in (4..=400).chain(999_995..=1_000_000) {
        let problem = Problem::new(size).unwrap();
        assert_solves(&problem, &problem.solve().unwrap());
    }
}

#[test]
fn light_puzzles_of_every_large_size() {
    let mut random = seeded();
    for size in 25..=64 {
        for (fixed, chance) in [(1, 0.0), (2, 0.0), (5, 0.1), (0, 0.5)] {
            let problem = random_puzzle(&mut random, size, fixed, chance);
            assert_solves(&problem, &problem.solve().unwrap());
        }
    }
}

/// These have few solutions, so their searches split into many walks, and none may be lost.
#[test]
fn a_hidden_solution_is_found_alike_on_any_number_of_threads() {
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let (mut random, pools) = (seeded(), [1, 5].map(pool));
    for _ in 0..10 {
        let hidden = random_puzzle(&mut random, 36, 3, 0.0).solve().unwrap();
        let problem = squares(36)
            .filter(|square| hidden.rows()[square.column] != square.row && random.f64() < 0.84)
            .try_fold(Problem::new(36).unwrap(), Problem::block)
            .unwrap();
        let [alone, shared] = [0, 1].map(|index| pools[index].install(|| problem.solve()));
        assert_eq!(alone, shared);
        assert_solves(&problem, &alone.unwrap());
    }
}

/// One colour is blocked, but for one column. That leaves enough diagonals, so counting them shows
/// nothing, and the search meets no early obstacle either.
fn nearly_one_colour(size: usize) -> Problem {
    let colour = squares(size).filter(|square| (square.column + square.row) % 2 == 1);
    let mut blocked = colour.filter(|square| square.column != size / 2);
    blocked.try_fold(Problem::new(size).unwrap(), Problem::block).unwrap()
}

#[test]
fn a_long_proof_ends_with_its_progress_complete() {
    let options = Options::default();
    assert_eq!(nearly_one_colour(22).solve_with(&options).unwrap(), None);
    assert_eq!(options.progress.fraction(), 1.0);
    assert_eq!(options.progress.time_left(), Some(Duration::ZERO));
}

#[test]
fn a_running_search_can_be_cancelled() {
    let problem = nearly_one_colour(64);
    let options = Options::default();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    std::thread::scope(|scope| {
        let search = scope.spawn(|| pool.install(|| problem.solve_with(&options)));
        std::thread::sleep(Duration::from_millis(20));
        options.progress.cancel();
        assert!(matches!(search.join().unwrap(), Err(Error::Cancelled)));
    });
}

#[test]
fn the_textbook_matrix() {
    let expected = "\
[[1 0 0 0 0 0 0 0]
 [0 0 0 0 1 0 0 0]
 [0 0 0 0 0 0 0 1]
 [0 0 0 0 0 1 0 0]
 [0 0 1 0 0 0 0 0]
 [0 0 0 0 0 0 1 0]
 [0 1 0 0 0 0 0 0]
 [0 0 0 1 0 0 0 0]]
";
    assert_eq!(stdout("solve 8 --format matrix"), expected);
}

#[test]
fn the_default_format_suits_the_size_and_the_flags() {
    let grid = "4 . Q . .\n3 . . . Q\n2 Q . . .\n1 x . Q .\n  a b c d\n";
    assert_eq!(stdout("solve 4 --block a1"), grid);
    assert_eq!(stdout("solve 4 --by-row"), "row1,row2,row3,row4\n2,4,1,3\n");
    assert_eq!(stdout("solve 4 --zero-based --no-header"), "1,3,0,2\n");
    assert_eq!(stdout("solve 200").lines().count(), 201);
    assert!(stdout("solve 201").starts_with("q1,q2,"));
}

#[test]
fn no_solution_exits_1_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in ["solve 2", "solve 3 -o board.svg", "solve 4 --place a1 -o board.csv"] {
        let output = queens(arguments).current_dir(&folder).output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
        assert!(text(&output.stderr).contains("no solution"));
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn limits_and_idle_flags_are_refused_by_name() {
    for (arguments, word) in [
        ("solve", "--board"),
        ("solve 1000001", "1,000,000"),
        ("solve 65 --place a1", "64"),
        ("solve 201 --format svg", "200"),
        ("solve 8 --by-row --format grid", "--by-row"),
    ] {
        assert_refused(&mut queens(arguments), &[word]);
    }
}
