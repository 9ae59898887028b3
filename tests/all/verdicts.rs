//! The verdict on files as people save them, one of each kind.
#![cfg(feature = "cli")]

use crate::common::{assert_refused, text, within};
use serde_json::Value;
use std::fs;

/// `expected.csv` there gives each file's flags, its exit code and, unless any will do, its number
/// of valid boards.
const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/verdicts");

#[test]
fn each_sample_gets_its_verdict() {
    let expected = fs::read_to_string(format!("{SAMPLES}/expected.csv")).unwrap();
    let rows: Vec<_> = expected.lines().skip(1).collect();
    assert_eq!(rows.len() + 1, fs::read_dir(SAMPLES).unwrap().count());
    let mut misjudged = Vec::new();
    for row in rows {
        let [file, flags, exit, valid] = row.split(',').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let output =
            within(SAMPLES, &format!("verify {file} {flags} --format json")).output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        let has_valid = valid.is_empty() || report["valid"].as_u64() == valid.parse().ok();
        if output.status.code() != exit.parse().ok() || !has_valid {
            misjudged.push(format!("{row}: {}, {report}", output.status));
        }
    }
    assert!(misjudged.is_empty(), "{}", misjudged.join("\n"));
}

#[test]
fn show_keeps_the_rows_after_a_stray_quote() {
    let output = within(SAMPLES, "show open-quote.csv --no-header").output().unwrap();
    assert_eq!(text(&output.stdout), "2,4,1,3\n1,1,1,1\n");
}

#[test]
fn a_board_in_a_form_that_is_not_read_is_said_to_be_unrecognised() {
    let grid = |cell: &dyn Fn(usize, bool) -> String, [start, gap, end]: [&str; 3]| -> String {
        let line = |(row, queen): (usize, usize)| {
            let cells: Vec<_> = (0..8).map(|column| cell(row + 1, column == queen)).collect();
            format!("{start}{}{end}\n", cells.join(gap))
        };
        [0, 4, 7, 5, 2, 6, 1, 3].into_iter().enumerate().map(line).collect()
    };
    let html = |row: usize, is_queen| {
        format!("<td class=\"c{}\">{}</td>", row % 2, if is_queen { "&#9819;" } else { "" })
    };
    let number = |row: usize, is_queen| if is_queen { row.to_string() } else { "0".into() };
    let name = |row: usize, is_queen| if is_queen { format!("Q{row}") } else { ".".into() };
    let folder = tempfile::tempdir().unwrap();
    let words = ["no board was recognised", "docs/checking.md"];
    for board in [
        grid(&html, ["<tr>", "\n", "</tr>"]),
        grid(&number, ["", " ", ""]),
        grid(&number, ["[", ", ", "]"]),
        grid(&name, ["", " ", ""]),
    ] {
        fs::write(folder.path().join("board"), &board).unwrap();
        for command in ["verify board", "verify board --size 8", "show board"] {
            assert_refused(&mut within(&folder, command), &words);
        }
        let output = within(&folder, "verify board --size 8 --complete").output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{board}");
        assert!(words.iter().all(|word| text(&output.stderr).contains(word)), "{board}");
    }
}
