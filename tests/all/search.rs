//! Counts and lists through the library, on every engine and instruction set.

use crate::common::{self, brute_force, by_row, every_instruction_set, images, published};
use queens::format::{Format, Style, Writer};
use queens::{Board, Count, Engine, Error, List, Options, Problem, Shard, Square, merge};
use std::time::Duration;

fn assert_published(size: usize, engine: Engine, options: &Options) {
    let mut options = options.clone();
    options.engine = engine;
    let count = Count::new(&Problem::new(size).unwrap(), &options).unwrap();
    let counts = count.fundamental(true).run().unwrap();
    let [total, classes, half_turn, quarter_turn] = published(size);
    let context = format!("N = {size}, {engine}, {}", options.simd);
    assert_eq!((counts.total, counts.fundamental), (total, Some(classes)), "{context}");
    let [_, fours, twos, ones] = counts.orbits.unwrap();
    assert_eq!(2 * twos + ones, quarter_turn, "{context}");
    assert_eq!(4 * fours + quarter_turn, half_turn, "{context}");
}

fn pool(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

fn listed(problem: &Problem, list: List, options: &Options) -> String {
    let mut out = Vec::new();
    list.write(problem, options, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn counts_and_classes_match_the_published_ones() {
    for options in every_instruction_set() {
        for size in 1..=16 {
            assert_published(size, Engine::Backtrack, &options);
            assert_published(size, Engine::Split, &options);
        }
    }
}

#[test]
#[ignore = "takes a minute"]
fn large_counts_and_classes_match_the_published_ones() {
    (17..=20).for_each(|size| assert_published(size, Engine::Split, &Options::default()));
}

#[test]
fn classes_have_the_right_sizes() {
    for (size, orbits) in
        [(1, [0, 0, 0, 1]), (2, [0; 4]), (3, [0; 4]), (5, [1, 0, 1, 0]), (8, [11, 1, 0, 0])]
    {
        let count = Count::new(&Problem::new(size).unwrap(), &Options::default()).unwrap();
        assert_eq!(count.clone().fundamental(true).run().unwrap().orbits, Some(orbits));
        let completed = count.run().unwrap().with_classes(&Options::default()).unwrap();
        assert_eq!(completed.orbits, Some(orbits));
    }
}

#[test]
fn the_middle_row_of_an_odd_board_counts_once() {
    for size in [5, 7, 9, 11] {
        let problem = Problem::new(size).unwrap();
        let by_square = problem.count_by_square(&Options::default()).unwrap();
        let middle = problem.clone().place(Square::new(0, size / 2)).unwrap().count().unwrap();
        let below: u128 = by_square[0][..size / 2].iter().sum();
        assert!(middle > 0);
        assert_eq!(by_square[0][size / 2], middle);
        assert_eq!(2 * below + middle, problem.count().unwrap());
    }
}

#[test]
fn counts_by_square_match_the_list() {
    for problem in (10..=13).map(|size| Problem::new(size).unwrap()) {
        let mut expected = vec![vec![0; problem.size()]; problem.size()];
        for solution in problem.solutions().unwrap() {
            solution.squares().for_each(|queen| expected[queen.column][queen.row] += 1);
        }
        assert_eq!(problem.count_by_square(&Options::default()).unwrap(), expected);
    }
}

/// Checks every kind of count and list of `problem` against `solutions`, which are all of its size.
fn assert_matches(problem: &Problem, solutions: &[Vec<usize>], options: &Options) {
    let fits = |rows: &Vec<usize>| {
        problem.placed().iter().all(|queen| rows[queen.column] == queen.row)
            && problem.blocked().iter().all(|square| rows[square.column] != square.row)
    };
    let fitting: Vec<_> = solutions.iter().filter(|rows| fits(rows)).cloned().collect();
    let found: Vec<_> = common::solutions(problem, options)
        .iter()
        .map(|solution| solution.rows().to_vec())
        .collect();
    assert_eq!(found, fitting, "{problem:?}");
    assert_eq!(problem.count_with(options).unwrap(), fitting.len() as u128, "{problem:?}");
    let mut split = options.clone();
    split.engine = Engine::Split;
    assert_eq!(problem.count_with(&split).unwrap(), fitting.len() as u128, "{problem:?}");

    let mut by_square = vec![vec![0; problem.size()]; problem.size()];
    for rows in &fitting {
        rows.iter().enumerate().for_each(|(column, &row)| by_square[column][row] += 1);
    }
    assert_eq!(problem.count_by_square(options).unwrap(), by_square, "{problem:?}");

    for turned in [false, true] {
        let numbers = |rows: &Vec<usize>| if turned { by_row(rows) } else { rows.clone() };
        let class = |rows: &Vec<usize>| {
            let members: Vec<_> =
                images(rows).iter().filter(|image| fits(image)).map(numbers).collect();
            [members.iter().min().unwrap().clone(), vec![members.len()]].concat()
        };
        let mut classes: Vec<_> = fitting.iter().map(class).collect();
        classes.sort();
        classes.dedup();
        let mut list = List::default();
        list.fundamental = true;
        (list.style.by_row, list.style.zero_based, list.style.no_header) = (turned, true, true);
        let mut expected = csv::Writer::from_writer(Vec::new());
        classes.iter().for_each(|class| expected.serialize(class).unwrap());
        assert_eq!(
            listed(problem, list, options).as_bytes(),
            expected.into_inner().unwrap(),
            "{problem:?}"
        );
        assert_eq!(problem.classes_with(options).unwrap(), classes.len() as u128, "{problem:?}");
    }
}

#[test]
fn empty_boards_and_random_puzzles_match_brute_force() {
    let mut random = fastrand::Rng::with_seed(5);
    for size in 1..=9 {
        let (solutions, mut problems) = (brute_force(size), vec![Problem::new(size).unwrap()]);
        for _ in 0..25 {
            let mut problem = problems[0].clone();
            for _ in 0..random.usize(1..=size + 2) {
                let square = Square::new(random.usize(..size), random.usize(..size));
                let change = if random.u8(..6) == 0 { Problem::place } else { Problem::block };
                problem = change(problem.clone(), square).unwrap_or(problem);
            }
            problems.push(problem);
        }
        for options in every_instruction_set() {
            problems.iter().for_each(|problem| assert_matches(problem, &solutions, &options));
        }
    }
}

#[test]
fn instruction_sets_agree_on_wide_puzzles() {
    let mut random = fastrand::Rng::with_seed(6);
    for size in [14, 17, 20, 25, 26, 31, 32] {
        let mut problem = Problem::new(size).unwrap();
        let mut queens: Vec<_> = problem.solve().unwrap().squares().collect();
        random.shuffle(&mut queens);
        for &queen in &queens[14..] {
            problem = problem.place(queen).unwrap();
        }
        let answers = every_instruction_set().into_iter().map(|options| {
            let solutions = common::solutions(&problem, &options);
            assert_eq!(problem.count_with(&options).unwrap(), solutions.len() as u128);
            (solutions, problem.classes_with(&options).unwrap())
        });
        let answers: Vec<_> = answers.collect();
        assert!(!answers[0].0.is_empty() && answers[0].0.is_sorted());
        assert!(answers.iter().all(|answer| *answer == answers[0]), "N = {size}");
    }
}

#[test]
fn lists_are_written_as_single_boards_are() {
    let formats =
        [Format::Csv, Format::Jsonl, Format::Squares, Format::Fen, Format::Grid, Format::Matrix];
    for (size, format, zero_based) in [1, 3, 10, 22].into_iter().flat_map(|size| {
        formats.into_iter().flat_map(move |format| [(size, format, false), (size, format, true)])
    }) {
        let (problem, mut list) = (Problem::new(size).unwrap(), List::default());
        (list.limit, list.style) = (Some(30), Style::from(format));
        list.style.zero_based = zero_based;
        let mut expected = Vec::new();
        let mut writer = Writer::new(&mut expected, &problem, list.style).unwrap();
        for solution in problem.solutions().unwrap().take(30) {
            writer.write(&Board::from(&solution)).unwrap();
        }
        writer.finish().unwrap();
        assert_eq!(listed(&problem, list, &Options::default()).as_bytes(), expected);
    }
}

#[test]
fn a_caller_on_a_pool_of_any_size_gets_the_same_list() {
    let problem = Problem::new(13).unwrap();
    let on =
        |threads| pool(threads).install(|| listed(&problem, List::default(), &Options::default()));
    assert_eq!(on(1).lines().count(), 73_713);
    assert!(on(1) == on(128));
}

#[test]
fn cancelling_ends_searches_that_would_take_years() {
    let problem = Problem::new(30).unwrap();
    for (mut options, engine) in [Engine::Backtrack, Engine::Split].into_iter().flat_map(|engine| {
        every_instruction_set().into_iter().map(move |options| (options, engine))
    }) {
        options.engine = engine;
        std::thread::scope(|scope| {
            let counting = scope.spawn(|| pool(2).install(|| problem.count_with(&options)));
            std::thread::sleep(Duration::from_millis(300));
            options.progress.cancel();
            assert!(matches!(counting.join().unwrap(), Err(Error::Cancelled)));
        });
        let items: Vec<_> = List::default().solutions(&problem, &options).unwrap().collect();
        assert!(matches!(items[..], [Err(Error::Cancelled)]));
    }
}

#[test]
fn progress_ends_at_one() {
    for problem in [2, 9, 13].map(|size| Problem::new(size).unwrap()) {
        let [counting, listing] = [(); 2].map(|()| Options::default());
        let total = problem.count_with(&counting).unwrap();
        assert_eq!(common::solutions(&problem, &listing).len() as u128, total);
        assert_eq!([counting.progress.fraction(), listing.progress.fraction()], [1.0; 2]);
    }
}

#[test]
fn a_tight_memory_limit_changes_no_count() {
    for size in [15, 16] {
        let mut options = Options::default();
        options.memory = 200_000;
        let total = pool(2).install(|| Problem::new(size)?.count_with(&options));
        assert_eq!(total.unwrap(), published(size)[0]);
    }
}

#[test]
fn any_number_of_shards_adds_up_to_the_whole() {
    let mut random = fastrand::Rng::with_seed(7);
    let puzzle = Problem::new(11).unwrap().block(Square::new(2, 3)).unwrap();
    let cases = [
        (Problem::new(11).unwrap(), Engine::Split),
        (Problem::new(12).unwrap(), Engine::Backtrack),
        (puzzle, Engine::Auto),
    ];
    for (problem, engine) in cases {
        let mut options = Options::default();
        options.engine = engine;
        for fundamental in [false, true] {
            let count = Count::new(&problem, &options).unwrap().fundamental(fundamental);
            let tasks = count.estimate(Duration::ZERO).unwrap().tasks;
            for shards in [1, random.u64(2..20), random.u64(20..100), tasks + random.u64(1..9)] {
                let record = |index| {
                    (index, count.run_shard(Shard::new(index, shards).unwrap(), None).unwrap())
                };
                assert_eq!(merge((0..shards).rev().map(record)).unwrap(), count.run().unwrap());
            }
        }
    }
}

#[test]
fn an_estimate_that_runs_every_task_is_exact() {
    for size in [1, 3, 9, 13] {
        let count = Count::new(&Problem::new(size).unwrap(), &Options::default()).unwrap();
        let estimate = count.fundamental(true).estimate(Duration::from_secs(3600)).unwrap();
        let [total, classes, ..] = published(size).map(|number| number as f64);
        assert_eq!((estimate.total, estimate.total_margin), (total, 0.0));
        assert_eq!((estimate.fundamental, estimate.sampled_tasks), (Some(classes), estimate.tasks));
    }
}

#[test]
fn an_estimate_samples_pieces_of_tasks_that_would_take_hours() {
    let puzzle = Problem::new(28).unwrap().place(Square::new(0, 0)).unwrap();
    let count = Count::new(&puzzle, &Options::default()).unwrap();
    assert!(count.estimate(Duration::from_millis(100)).unwrap().core_seconds > 1e6);

    let mut options = Options::default();
    options.engine = Engine::Backtrack;
    let count = Count::new(&Problem::new(26).unwrap(), &options).unwrap();
    // The sample grows until its margin is narrow. A weight that lacked a column would be far out.
    let mut estimates =
        (0..6).map(|power| count.estimate(Duration::from_secs(1 << power)).unwrap());
    let estimate = estimates.find(|estimate| estimate.total_margin < estimate.total / 2.0).unwrap();
    let ratio = estimate.total / published(26)[0] as f64;
    assert!((0.25..4.0).contains(&ratio), "{estimate:?}");
}
