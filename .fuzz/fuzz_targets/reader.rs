//! No input makes the reader or the check panic, and what they give is consistent.
#![no_main]

use libfuzzer_sys::fuzz_target;
use queens::format::{Reader, Reading};
use queens::verify::{Checks, check};
use queens::{Options, Problem};

/// Above this size, counting the solutions would take most of the time.
const MAX_CHECKED_SIZE: usize = 8;

fuzz_target!(|bytes: &[u8]| {
    // The length picks the flags, so that any file can serve as a seed.
    let flags = bytes.len();
    let mut reading = Reading::default();
    reading.by_row = flags % 2 == 1;
    reading.several_sizes = flags % 3 == 1;
    reading.size = (flags % 5 == 1).then_some(flags / 5 % 8 + 1);
    reading.base = (flags % 7 == 1).then_some((flags / 7 % 2) as u8);

    if let Ok((problem, ..)) = reading.read_puzzle(bytes) {
        assert!(reading.size.is_none_or(|size| size == problem.size()));
    }
    let Ok(reader) = Reader::new(bytes, reading) else { return };
    let size = reader.notation().size;
    let entries: Vec<_> = reader.map_while(Result::ok).collect();
    assert!(entries.is_sorted_by_key(|entry| entry.line));
    assert!(reading.several_sizes || entries.iter().all(|entry| entry.board.size() == size));

    if size <= MAX_CHECKED_SIZE && entries.iter().all(|it| it.board.size() <= MAX_CHECKED_SIZE) {
        let reader = Reader::new(bytes, reading).unwrap();
        let problem = Problem::new(size).unwrap();
        if let Ok(report) = check(reader, &problem, Checks::default(), &Options::default(), |_| {}) {
            assert_eq!(report.boards, entries.len() as u64);
            assert!(!report.ok || entries.iter().all(|entry| entry.damage.is_none()));
        }
    }
});
