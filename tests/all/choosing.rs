//! Slices and samples of a list.
#![cfg(feature = "cli")]

use crate::common::{self, assert_refused, promptly, published, queens, stdout, succeeded, text};
use queens::format::Format;
use queens::{Board, Error, List, Options, Problem, Solution};
use std::time::Duration;

fn puzzle(size: usize, placed: &str, blocked: &str) -> Problem {
    let mut problem = Problem::new(size).unwrap();
    for name in placed.split_terminator(',') {
        problem = problem.place(name.parse().unwrap()).unwrap();
    }
    for name in blocked.split_terminator(',') {
        problem = problem.block(name.parse().unwrap()).unwrap();
    }
    problem
}

fn rows(list: List, problem: &Problem) -> Vec<(Solution, Option<u8>)> {
    list.solutions(problem, &Options::default()).unwrap().map(Result::unwrap).collect()
}

/// Each problem, with each kind of list of it.
fn lists() -> Vec<(Problem, List)> {
    let problems = [
        puzzle(3, "", ""),
        puzzle(13, "", ""),
        puzzle(14, "e9", "a1,a2,b7,n3"),
        puzzle(15, "a3,o8", ""),
    ];
    let mut lists = Vec::new();
    for problem in problems {
        for (by_row, fundamental) in [(false, false), (true, false), (true, true)] {
            let mut list = List::default();
            list.style.by_row = by_row;
            list.fundamental = fundamental;
            lists.push((problem.clone(), list));
        }
    }
    lists
}

#[test]
fn every_slice_is_that_part_of_the_whole_list() {
    let mut random = fastrand::Rng::with_seed(12);
    for (problem, mut list) in lists() {
        let whole = rows(list, &problem);
        let end = whole.len();
        let inside = [(); 6].map(|()| random.usize(..=end));
        for skip in [1, end.saturating_sub(1), end, end + 1, 3 * end].into_iter().chain(inside) {
            let limit = random.bool().then(|| random.usize(..3000));
            list.skip = skip as u128;
            list.limit = limit.map(|limit| limit as u64);
            let expected = whole.iter().skip(skip).take(limit.unwrap_or(end));
            assert!(rows(list, &problem).iter().eq(expected), "{list:?} of {problem:?}");
        }
    }
}

#[test]
fn a_slice_far_into_a_list_mirrors_the_one_as_far_from_its_end() {
    let mut list = List::default();
    list.limit = Some(3);
    list.skip = 5_000_000;
    let early = rows(list, &puzzle(16, "", ""));
    list.skip = published(16)[0] - 5_000_003;
    let late = rows(list, &puzzle(16, "", ""));
    assert_eq!((early.len(), late.len()), (3, 3));
    for ((early, _), (late, _)) in early.iter().zip(late.iter().rev()) {
        assert!(early.rows().iter().zip(late.rows()).all(|(a, b)| a + b == 15));
    }
}

#[test]
fn a_short_skip_on_a_large_board_counts_no_large_subtree() {
    let slice = succeeded(promptly(&mut queens("list 25 --skip 5000 --limit 2 --no-header")));
    assert_eq!(slice.lines().count(), 2);
    assert!(stdout("list 25 --limit 5002").ends_with(&slice));
    let beyond = format!("list 32 --no-header --skip {}", u128::MAX);
    assert_eq!(succeeded(promptly(&mut queens(&beyond))), "");
    assert_eq!(stdout("list 4 --sample 99999999999999999999999 --seed 1"), stdout("list 4"));
}

#[test]
fn a_sample_is_part_of_the_list_in_its_order() {
    for (problem, mut list) in lists() {
        let whole = rows(list, &problem);
        for wanted in [0, 1, 5, 700, whole.len().saturating_sub(1), whole.len(), whole.len() + 1] {
            list.sample = Some(wanted as u128);
            list.seed += 1;
            let sample = rows(list, &problem);
            assert_eq!(sample.len(), wanted.min(whole.len()));
            let mut rest = whole.iter();
            assert!(
                sample.iter().all(|row| rest.any(|later| later == row)),
                "{list:?} of {problem:?}"
            );
        }
    }
}

#[test]
fn slices_and_samples_are_written_as_single_boards_are() {
    let mut wide = puzzle(28, "", "");
    for queen in wide.solve().unwrap().squares().skip(13) {
        wide = wide.place(queen).unwrap();
    }
    let mut slice = List::default();
    slice.skip = 1;
    slice.limit = Some(3);
    let mut sample = List::default();
    sample.sample = Some(3);
    for problem in [puzzle(9, "", "a1"), wide] {
        for mut list in [slice, sample] {
            for format in [Format::Csv, Format::Jsonl, Format::Fen, Format::Grid, Format::Svg] {
                list.style.format = format;
                let mut expected = Vec::new();
                let mut writer =
                    queens::format::Writer::new(&mut expected, &problem, list.style).unwrap();
                for (solution, _) in rows(list, &problem) {
                    writer.write(&Board::from(&solution)).unwrap();
                }
                writer.finish().unwrap();
                let mut written = Vec::new();
                assert_eq!(list.write(&problem, &Options::default(), &mut written).unwrap(), 3);
                assert_eq!(text(&written), text(&expected));
            }
        }
    }
}

/// These rows must never change. The first two samples are drawn by ranks, the others by tries.
#[test]
fn a_seed_gives_the_same_rows_everywhere() {
    for (arguments, expected) in [
        ("8 --seed 1", "2,7,3,6,8,5,1,4\n3,6,2,7,5,1,8,4\n"),
        (
            "12 --place c7 --by-row --seed 18446744073709551615",
            "9,5,12,10,6,3,1,4,11,8,2,7\n9,6,4,7,1,3,12,8,11,5,10,2\n",
        ),
        (
            "16 --seed 1",
            "11,13,8,10,4,14,3,15,7,12,6,1,16,5,9,2\n13,6,9,3,10,14,4,1,16,8,12,7,15,2,11,5\n",
        ),
        (
            "18 --place c7 --block a1 --seed 2",
            "10,13,7,16,12,6,9,1,14,4,2,18,8,15,11,3,5,17\n12,14,7,13,18,9,4,6,16,11,1,17,15,5,3,8,10,2\n",
        ),
    ] {
        for settings in ["-j 1", "-j 5 --simd scalar --memory 1K"] {
            let command = format!("list {arguments} --sample 2 --no-header {settings}");
            assert_eq!(stdout(&command), expected, "{command}");
        }
    }
}

#[test]
fn a_seed_that_was_drawn_is_noted() {
    let output = queens("list 10 --sample 5").output().unwrap();
    let note = text(&output.stderr);
    let seed = note.strip_prefix("note: --seed ").unwrap().split(' ').next().unwrap();
    assert_eq!(succeeded(output), stdout(&format!("list 10 --sample 5 --seed {seed}")));
}

#[test]
fn what_makes_no_sense_is_refused_by_name() {
    for (arguments, words) in [
        ("8 --sample 2 --skip 1", ["--sample", "--skip"]),
        ("8 --sample 2 --limit 1", ["--sample", "--limit"]),
        ("8 --seed 1", ["--seed", "--sample"]),
        ("30 --sample 1000000000000", ["--sample", "--memory"]),
    ] {
        assert_refused(&mut queens(&format!("list {arguments}")), &words);
    }
    let mut list = List::default();
    list.sample = Some(1);
    list.skip = 1;
    let refusal = list.solutions(&puzzle(8, "", ""), &Options::default()).err();
    assert!(matches!(refusal, Some(Error::Invalid(_))));
}

#[test]
fn work_that_would_take_hours_shows_that_and_can_be_cancelled() {
    let mut by_tries = List::default();
    by_tries.sample = Some(100);
    let mut by_ranks = List::default();
    by_ranks.sample = Some(10_000_000);
    let mut slice = List::default();
    slice.skip = 10u128.pow(15);
    for (list, size) in [(by_tries, 30), (by_ranks, 24), (slice, 25)] {
        let mut options = Options::default();
        options.memory = 1 << 30;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let start = || list.solutions(&puzzle(size, "", ""), &options).err();
        std::thread::scope(|scope| {
            let working = scope.spawn(|| pool.install(start));
            common::wait_until(|| options.progress.time_left().is_some());
            // The first task to end may be an empty one, which sets no pace.
            std::thread::sleep(Duration::from_millis(300));
            let left = options.progress.time_left().unwrap();
            options.progress.cancel();
            assert!(left > Duration::from_secs(3600), "{left:?} for {list:?}");
            assert!(matches!(working.join().unwrap(), Some(Error::Cancelled)));
        });
    }
}

#[test]
fn a_sample_too_large_to_hold_is_refused_without_a_count() {
    for arguments in [
        "23 --sample 1000000000000",
        "22 --place a1 --sample 100000000",
        "27 --fundamental --sample 20000000000000000",
        "10 --sample 723 --memory 1K",
    ] {
        let output = promptly(&mut queens(&format!("list {arguments}")));
        assert_eq!(output.status.code(), Some(2));
        assert!(text(&output.stderr).contains("lower --sample"), "{arguments}");
    }
    assert_eq!(stdout("list 10 --sample 724 --memory 1K"), stdout("list 10"));
}

#[test]
fn the_bytes_of_a_list_are_known_before_it_is_written() {
    use Format::*;
    let options = Options::default();
    for problem in [Problem::new(10).unwrap(), puzzle(11, "b4", "a1")] {
        for format in [Csv, Tsv, Json, Jsonl, Squares, Fen, Grid, Matrix] {
            for (fundamental, skip) in [(false, 0), (true, 5)] {
                let mut list = List::default();
                (list.style.format, list.fundamental, list.skip) = (format, fundamental, skip);
                let mut written = Vec::new();
                list.write(&problem, &options, &mut written).unwrap();
                let bytes = written.len() as u64;
                let judged = |room| list.bytes_if_over(room, &problem, &options).unwrap();
                assert_eq!((judged(bytes), judged(bytes - 1)), (None, Some(bytes as f64)));
            }
        }
    }
}
