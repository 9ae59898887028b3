//! The recursive engine against brute force, and the fast engines against it.
#![cfg(feature = "cli")]

use crate::common::{
    self, assert_refused, brute_force, promptly, published, queens, stdout, text, wait_until,
};
use queens::{Engine, Error, List, Options, Problem, Square};

fn recursive() -> Options {
    let mut options = Options::default();
    options.engine = Engine::Recursive;
    options
}

#[test]
fn it_finds_what_brute_force_finds() {
    for size in 1..=9 {
        let solutions = common::solutions(&Problem::new(size).unwrap(), &recursive());
        let rows: Vec<_> = solutions.iter().map(|solution| solution.rows()).collect();
        assert_eq!(rows, brute_force(size));
    }
}

/// Every solution that starts with `rows`, by comparing each queen with all before it.
fn without_masks(problem: &Problem, rows: &mut Vec<usize>, found: &mut Vec<Vec<usize>>) {
    let column = rows.len();
    if column == problem.size() {
        return found.push(rows.clone());
    }
    for row in 0..problem.size() {
        let is_safe = |(earlier, &other): (usize, &usize)| {
            other != row && other.abs_diff(row) != column - earlier
        };
        let is_elsewhere = |fixed: &Square| fixed.column == column && fixed.row != row;
        let fits = !problem.placed().iter().any(is_elsewhere)
            && !problem.blocked().contains(&Square::new(column, row));
        if fits && rows.iter().enumerate().all(is_safe) {
            rows.push(row);
            without_masks(problem, rows, found);
            rows.pop();
        }
    }
}

#[test]
fn it_finds_what_a_search_with_no_masks_finds_on_boards_up_to_the_widest() {
    let mut random = fastrand::Rng::with_seed(32);
    for size in [10, 17, 24, 31, 32] {
        let empty = Problem::new(size).unwrap();
        let mut puzzle = empty.clone();
        for (index, queen) in empty.solve().unwrap().squares().enumerate() {
            if index + 10 < size {
                puzzle = puzzle.place(queen).unwrap();
            } else {
                let row = (queen.row + random.usize(1..size)) % size;
                puzzle = puzzle.block(Square::new(queen.column, row)).unwrap();
            }
        }
        let mut expected = Vec::new();
        without_masks(&puzzle, &mut Vec::new(), &mut expected);
        let solutions = common::solutions(&puzzle, &recursive());
        let rows: Vec<_> = solutions.iter().map(|solution| solution.rows()).collect();
        assert!(!rows.is_empty() && rows == expected, "{size}");
    }
}

#[test]
fn its_counts_and_classes_are_those_of_the_other_engines() {
    let counts = stdout("count 1..13 --engine recursive --format csv");
    assert!(counts.contains(&format!("\n13,{},{},", published(13)[0], published(13)[1])));
    for engine in ["backtrack", "split", "bundle"] {
        assert_eq!(stdout(&format!("count 1..13 --engine {engine} --format csv")), counts);
    }
}

#[test]
fn it_gives_the_same_bytes_at_any_depth_and_on_any_threads() {
    let mut settings = [(1, 1), (2, 3), (3, 2), (5, 7), (32, 2)].into_iter().cycle();
    for problem in [
        "1",
        "3",
        "6",
        "9",
        "8 --place b4,d5",
        "8 --block a1,a2,a3,a4,a5,a6,a7,a8",
        "10 --block a1,j10,e5",
        "11 --place f6",
        "13 --place a3 --block b7,m13",
    ] {
        for command in [
            format!("list {problem}"),
            format!("list {problem} --fundamental"),
            format!("list {problem} --fundamental --by-row --skip 1 --limit 3 --format json"),
            format!("count {problem} --format csv"),
        ] {
            let (depth, threads) = settings.next().unwrap();
            let plainly = format!("{command} --engine recursive --task-depth {depth} -j {threads}");
            assert!(stdout(&plainly) == stdout(&command), "{plainly}");
        }
    }
    for command in ["list 13", "list 13 --fundamental"] {
        assert!(stdout(&format!("{command} --engine recursive")) == stdout(command), "{command}");
    }
}

#[test]
fn a_task_is_a_placement_of_the_first_columns() {
    for (depth, tasks) in [(1, 8), (2, 42), (3, 140)] {
        let mut options = Options::default();
        options.task_depth = depth;
        let reports = queens::bench::run(8, &[Engine::Recursive], &[1], 1, &options, |_| {});
        assert_eq!(reports.unwrap()[0].tasks, tasks);
    }
}

#[test]
fn progress_moves_within_a_task_and_a_cancellation_ends_it() {
    let options = recursive();
    let problem = Problem::new(17).unwrap();
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    std::thread::scope(|scope| {
        let counting = scope.spawn(|| one_thread.install(|| problem.count_with(&options)));
        wait_until(|| options.progress.fraction() > 0.0);
        options.progress.cancel();
        assert!(matches!(counting.join().unwrap(), Err(Error::Cancelled)));
    });
    assert!(options.progress.fraction() < 1.0 / 17.0 / 2.0);
}

#[test]
fn a_list_is_refused_exactly_if_it_would_pass_the_memory_limit() {
    let problem = Problem::new(8).unwrap();
    let mut options = recursive();
    options.memory = 2 * 8 * 92;
    assert_eq!(common::solutions(&problem, &options).len(), 92);
    options.memory -= 1;
    let refusal = List::default().solutions(&problem, &options).err();
    assert!(matches!(refusal, Some(Error::Memory { .. })));
    for problem in ["18", "32", "30 --place b4 --fundamental"] {
        let output = promptly(&mut queens(&format!("list {problem} --engine recursive")));
        assert_eq!((output.status.code(), text(&output.stdout)), (Some(2), String::new()));
        assert!(text(&output.stderr).contains("--memory"), "{problem}");
    }
}

#[test]
fn what_it_lacks_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    for (command, flag) in [
        ("count 8 --checkpoint state", "--checkpoint"),
        ("count 8 --shard 0/2", "--shard"),
        ("count 8 --estimate", "--estimate"),
        ("count 8 --by-square", "--by-square"),
        ("list 8 --sample 2", "--sample"),
        ("count 30 --task-depth 9", "--task-depth 4 or less"),
        ("count 8 --task-depth 0", "--task-depth"),
    ] {
        assert_refused(common::within(&folder, command).arg("--engine=recursive"), &[flag]);
    }
    assert!(common::file_names(&folder).is_empty());
    assert_refused(&mut queens("list 8 --task-depth 2"), &["--task-depth", "--engine recursive"]);
    assert_refused(&mut queens("list 8 --engine split"), &["auto, recursive, backtrack"]);
}
