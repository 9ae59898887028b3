//! No input makes the reader or the check panic, and what they give is consistent.
#![no_main]

use libfuzzer_sys::fuzz_target;
use queens::format::{Reader, Reading, is_catching_panics, read_puzzle};
use queens::verify::{Checks, check, faulty};
use queens::{Options, Problem};

/// Above this size, counting the solutions would take most of the time.
const MAX_CHECKED_SIZE: usize = 8;

/// The fuzzer stops at any panic. Those of the `parquet` crate on a damaged file are left to unwind,
/// since the reader turns them into errors.
fn allow_caught_panics() {
    let stop = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !is_catching_panics() {
            stop(panic);
        }
    }));
}

fuzz_target!(init: allow_caught_panics(), |bytes: &[u8]| {
    // The length picks the flags, so that any file can serve as a seed.
    let flags = bytes.len();
    let mut reading = Reading::default();
    reading.by_row = flags % 2 == 1;
    reading.several_sizes = flags % 3 == 1;
    reading.size = (flags % 5 == 1).then_some(flags / 5 % 8 + 1);
    reading.base = (flags % 7 == 1).then_some((flags / 7 % 2) as u8);
    reading.or_puzzle = flags % 11 < 3;
    reading.complete = flags % 13 == 1;

    if let Ok(puzzle) = read_puzzle(bytes, reading) {
        assert!(reading.size.is_none_or(|size| size == puzzle.problem.size()));
    }
    let Ok(reader) = Reader::new(bytes, reading) else { return };
    let size = reader.notation().size;
    let entries: Vec<_> = reader.map_while(Result::ok).collect();
    let sizes = || entries.iter().map(|entry| entry.board.size());
    assert!(entries.is_sorted_by_key(|entry| entry.line));
    assert!(reading.several_sizes || sizes().all(|own| own == size));
    if sizes().fold(size, usize::max) > MAX_CHECKED_SIZE {
        return;
    }

    let reader = || Reader::new(bytes, reading).unwrap();
    let (problem, options) = (Problem::new(size).unwrap(), Options::default());
    if let Ok(report) = check(reader(), &problem, Checks::default(), &options, |_| {}) {
        let is_right = |entry: &queens::format::Entry| entry.damage.is_none() && entry.board.is_solution();
        assert_eq!(report.boards, entries.len() as u64);
        assert!(!report.ok || entries.iter().all(is_right));
        assert_eq!(faulty(reader(), &options).unwrap().count() as u64, report.boards - report.distinct);
    }
});
