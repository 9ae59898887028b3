//! The library's errors can be matched and name no flag, and the command adds its own.

#[cfg(feature = "cli")]
use crate::common;
use queens::bench::{self, Comparison};
use queens::error::{Capability, MemoryUse, Setting};
use queens::format::{Format, Reader, Reading, Style, Writer, read_puzzle};
use queens::trace::{Trace, View};
use queens::verify::{self, Checks, Report};
use queens::{Board, Checkpoint, Count, Engine, Error, List, Options, Problem, Record, Result};
use queens::{Shard, Simd, Square};
use std::{io::sink, time::Duration};

fn problem(size: usize) -> Problem {
    Problem::new(size).unwrap()
}

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

fn options(engine: Engine, memory: u64) -> Options {
    let mut options = Options::default();
    options.engine = engine;
    options.memory = memory;
    options
}

fn with_engine(engine: Engine) -> Options {
    options(engine, 1 << 30)
}

#[track_caller]
fn assert_plain(message: &str, words: &str) {
    assert!(message.contains(words), "{message}");
    for sign in ["--", " -j", " -o", "queens bench", "queens count", "queens list"] {
        assert!(!message.contains(sign), "{message}");
    }
}

#[track_caller]
fn assert_invalid<T>(result: Result<T>, words: &str) {
    match result.err() {
        Some(Error::Invalid(message)) => assert_plain(&message, words),
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn assert_limit<T>(result: Result<T>, words: &str) {
    match result.err() {
        Some(Error::Limit(message)) => assert_plain(&message, words),
        other => panic!("{other:?}"),
    }
}

/// Checks that a call fails with an error of this pattern, whose message has these words.
macro_rules! assert_fails {
    ($result:expr, $pattern:pat $(if $guard:expr)?, $words:expr) => {{
        let error = $result.err().expect("it fails");
        assert_plain(&error.to_string(), $words);
        assert!(matches!(&error, $pattern $(if $guard)?), "{error:?}");
    }};
}

#[test]
fn refused_counts_name_no_flag() {
    let puzzle = problem(8).place(square("a1")).unwrap();
    let split = with_engine(Engine::Split);
    assert_fails!(
        Count::new(&puzzle, &with_engine(Engine::Bundle)),
        Error::EngineLacks { capability: Capability::Puzzles, .. },
        "only empty boards"
    );
    assert_fails!(
        puzzle.classes_with(&split),
        Error::EngineLacks { capability: Capability::PuzzleClasses, .. },
        "a puzzle's classes"
    );
    assert_fails!(
        puzzle.count_by_square(&split),
        Error::EngineLacks { capability: Capability::BySquare, .. },
        "engine split cannot count by square"
    );
    assert_limit(problem(33).count(), "from 1 to 32");
    for engine in [Engine::Split, Engine::Bundle] {
        let count = problem(22).count_with(&options(engine, 1));
        assert_fails!(count, Error::Memory { needed: 2.., limit: 1, .. }, "the memory limit");
    }
    let foreign = if cfg!(target_arch = "aarch64") { Simd::Avx2 } else { Simd::Neon };
    assert_fails!(foreign.resolve(), Error::MissingSimd(_), "this processor lacks");
}

fn shard(index: u64, count: &Count) -> (&'static str, Record) {
    ("a record", count.run_shard(Shard::new(index, 2).unwrap(), None).unwrap())
}

#[test]
fn stored_files_of_another_count_name_no_flag() {
    let folder = tempfile::tempdir().unwrap();
    let checkpoint = Checkpoint::new(folder.path().join("saved"), |error| panic!("{error}"));
    let backtrack = with_engine(Engine::Backtrack);
    let model = Count::new(&problem(8), &backtrack).unwrap();
    model.run_shard(Shard::WHOLE, Some(&checkpoint)).unwrap();
    let placed = problem(8).place(square("a1")).unwrap();
    let blocked = problem(8).block(square("a1")).unwrap();
    for (other, setting, difference) in [
        (Count::new(&placed, &backtrack), Setting::Placed, "fixed queens a1"),
        (Count::new(&blocked, &backtrack), Setting::Blocked, "no blocked squares"),
        (Count::new(&problem(8), &with_engine(Engine::Split)), Setting::Engine, "for engine"),
        (Ok(model.clone().fundamental(true)), Setting::Classes, "a count with classes"),
    ] {
        let other = other.unwrap();
        assert_fails!(
            other.run_shard(Shard::WHOLE, Some(&checkpoint)),
            Error::Checkpoint { reason, .. }
                if matches!(&**reason, Error::OtherCount(mismatch) if mismatch.setting == setting),
            difference
        );
        let mut records = vec![shard(0, &model), shard(0, &model), shard(1, &other)];
        for lacking in ["1", ""] {
            assert_fails!(
                queens::merge(records.clone()),
                Error::StrayRecord { mismatch, missing, .. }
                    if mismatch.setting == setting && missing == lacking,
                difference
            );
            records.push(shard(1, &model));
        }
    }
    let half = queens::merge([shard(0, &model)]);
    assert_fails!(half, Error::MissingShards { absent: 1, shards: 2, .. }, "missing: 1");
}

#[test]
fn refused_lists_and_pictures_name_no_flag() {
    let mut list = List::default();
    list.sample = Some(1 << 60);
    let sample = list.solutions(&problem(30), &Options::default());
    assert_fails!(sample, Error::Memory { what: MemoryUse::Sample, .. }, "the memory limit");
    list.skip = 1;
    assert_invalid(list.solutions(&problem(8), &Options::default()), "a sample goes with neither");

    let mut sheet = List::default();
    sheet.style.format = Format::Svg;
    let written = sheet.write(&problem(10), &Options::default(), sink());
    assert_fails!(written, Error::PictureFull { most: 500, .. }, "500 boards");

    let mut style = Style::default();
    let crowded = Board::new(4, ["a1", "a2"].map(square)).unwrap();
    let mut writer = Writer::new(sink(), &problem(4), style).unwrap();
    assert_fails!(writer.write(&crowded), Error::CrowdedLine { .. }, "shares its column");
    style.attacks = true;
    assert_fails!(Writer::new(sink(), &problem(4), style), Error::UndrawnAttacks, "attacks");

    let mut trace = Trace::default();
    let tree = trace.write(&problem(20), View::Svg, sink());
    assert_fails!(tree, Error::PictureFull { most: 2000, .. }, "2,000 steps");
    trace.delay = Duration::ZERO;
    if cfg!(feature = "gif") {
        let film = trace.write(&problem(4), View::Gif, sink());
        assert_fails!(film, Error::Delay(_), "the delay must be");
    }
}

fn verified(text: &str, by_row: bool, problem: &Problem, memory: u64) -> Result<Report> {
    let mut reading = Reading::default();
    reading.by_row = by_row;
    let mut checks = Checks::default();
    checks.complete = true;
    let reader = Reader::new(text.as_bytes(), reading)?;
    verify::check(reader, problem, checks, &options(Engine::Auto, memory), |_| {})
}

#[test]
fn verdicts_name_no_flag() {
    for (by_row, queen, advice) in [(false, "a5", "read by row"), (true, "a1", "read by column")] {
        let puzzle = problem(5).place(square(queen)).unwrap();
        let report = verified("1,3,5,2,4", by_row, &puzzle, 1 << 30).unwrap();
        assert_plain(&report.invalid[0].reason, advice);
    }
    let tight = verified("1,3,5,2,4", false, &problem(5), 1);
    assert_fails!(tight, Error::Memory { what: MemoryUse::Duplicates, .. }, "the memory limit");
    let large = problem(33).solve().unwrap().to_string();
    assert_limit(verified(&large, false, &problem(33), 1 << 30), "missing solutions takes N");
}

#[test]
fn refused_benchmarks_name_no_flag() {
    let moment = Duration::from_millis(1);
    let tight = options(Engine::Split, 1024);
    let crowded = bench::rate(14, &[Engine::Split], &[64], moment, &tight, |_| {});
    assert_fails!(crowded, Error::Memory { what: MemoryUse::Copies(64), .. }, "64 copies");
    for sweep in [&[][..], &[1, 0]] {
        assert_invalid(
            bench::rate(8, &[Engine::Split], sweep, moment, &tight, |_| {}),
            "at least one thread",
        );
        assert_invalid(
            bench::run(8, &[Engine::Split], sweep, 1, &tight, |_| {}),
            "at least one thread",
        );
    }
    assert_invalid(
        bench::rate(8, &[Engine::Split], &[1], Duration::ZERO, &tight, |_| {}),
        "some time",
    );
    assert_invalid(bench::run(8, &[Engine::Split], &[1], 0, &tight, |_| {}), "at least one run");
    assert_invalid(bench::Report::read("a file", &b"{"[..]), "no whole report");
    assert_fails!(bench::Report::read("a file", &b"a,b"[..]), Error::NoBenchmark, "neither");
    let run = |size| bench::run(size, &[Engine::Auto], &[1], 1, &Options::default(), |_| {});
    let saved = [6, 7].map(|size| run(size).unwrap()).concat();
    assert_fails!(Comparison::new(saved), Error::DifferentBenchmarks(_), "N = 6, but");
}

#[test]
fn the_doubts_of_the_reader_name_no_flag() {
    let mut reading = Reading::default();
    let read = |text: &'static str, reading| Reader::new(text.as_bytes(), reading);
    let puzzle = |text: &str, reading| read_puzzle(text.as_bytes(), reading);
    assert_fails!(read("2,4,1,3\n2,0,3,1\n", reading), Error::UnknownBase { size: 4 }, "base");
    assert_fails!(read("b2 d4\n", reading), Error::UnknownSize(_), "size");
    assert_fails!(read("Sorry\n", reading), Error::NoBoard, "no board");
    let marks = puzzle(". . . .\n. . . .\no . . .\n. . . .\n", reading).unwrap().marks.unwrap();
    assert_eq!((marks.symbol, marks.are_queens), ('o', true));
    reading.size = Some(6);
    let table = read("q1,q2,q3,q4\n2,4,1,3\n", reading);
    assert_fails!(table, Error::OtherSize { found: 4, asked: 6 }, "N = 4, not 6");
    let facts = puzzle("queen(0,1).\nblocked(2,5).\n", reading);
    assert_fails!(facts, Error::BlockedInList { line: 2 }, "blocked squares");
    reading.marks_are_queens = Some(true);
    assert_fails!(puzzle("b2 d4\n", reading), Error::NoMarks(_), "marks");
}

#[test]
#[cfg(feature = "cli")]
fn the_command_names_its_flag_and_leaves_a_file_name_alone() {
    let folder = tempfile::tempdir().unwrap();
    let name = "the checkpoint, engine split and the memory limit";
    let mut first = common::within(&folder, "count 8 --checkpoint");
    common::succeeded(first.arg(name).output().unwrap());
    let mut second = common::within(&folder, "count 8 --engine split --checkpoint");
    let words = [
        name,
        "engine backtrack, not engine split",
        "give --engine backtrack",
        "give --checkpoint another name",
    ];
    common::assert_refused(second.arg(name), &words);
}

/// `verify` has no `--engine`, so it must not fail with the advice to use one.
#[test]
#[cfg(feature = "cli")]
fn verify_counts_without_tables_where_they_do_not_fit() {
    let folder = tempfile::tempdir().unwrap();
    common::run(&folder, "solve 13 -o one.csv");
    let report = common::run(&folder, "verify one.csv --memory 4K");
    assert!(report.contains(&format!("1 of {} solutions", common::published(13)[0])), "{report}");
}
