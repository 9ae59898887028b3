//! `queens show`.
#![cfg(feature = "cli")]

use crate::common::{assert_refused, queens, stdout, succeeded, text};
use std::io::{Seek, Write};
use std::process::Command;

/// The command, with `input` on standard input.
fn show(input: &str, flags: &str) -> Command {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).and_then(|()| file.rewind()).unwrap();
    let mut command = queens(&format!("show - {flags}"));
    command.stdin(file);
    command
}

fn shown(input: &str, flags: &str) -> String {
    succeeded(show(input, flags).output().unwrap())
}

#[test]
fn every_format_converts_to_every_other() {
    let formats = ["csv", "jsonl", "squares", "fen", "grid", "matrix"];
    let lists = formats.map(|format| stdout(&format!("list 5 --format {format}")));
    for input in &lists {
        for (format, expected) in formats.iter().zip(&lists) {
            assert_eq!(&shown(input, &format!("--format {format}")), expected);
        }
    }
}

#[test]
fn the_default_is_a_grid_while_one_fits() {
    let grid = "4 . Q . .\n3 . . . Q\n2 Q . . .\n1 . . Q .\n  a b c d\n";
    assert_eq!(shown("2 4 1 3\n3 1 4 2\n", "--limit 1"), grid);
    let large = stdout("solve 201");
    assert_eq!(shown(&large, ""), large);
    assert_refused(&mut show(&large, "--format grid"), &["200"]);
}

#[test]
fn by_row_reads_and_writes_but_a_header_has_the_last_word() {
    assert_eq!(shown("1 3 5 2 4\n", "--by-row --format squares"), "a5 b2 c4 d1 e3\n");
    assert_eq!(shown("a5 b2 c4 d1 e3\n", "--by-row --no-header"), "1,3,5,2,4\n");
    assert_eq!(shown("q1,q2,q3,q4,q5\n5,2,4,1,3\n", "--by-row --no-header"), "1,3,5,2,4\n");
    assert_eq!(shown("row1,row2,row3,row4,row5\n1,3,5,2,4\n", "--no-header"), "5,2,4,1,3\n");
}

#[test]
fn partial_wrong_and_damaged_boards_are_shown() {
    assert_eq!(shown("b4 d1\n", "--size 4 --format jsonl"), "[null,4,null,1]\n");
    assert!(shown("1 3 4 2\n", "").contains("b3-c4"));
    let output = show("2,4,1,3\n3,1,4,2\n3,1\n", "--no-header").output().unwrap();
    assert!(text(&output.stderr).contains("-:3: the line has 2 values instead of 4"));
    assert_eq!(succeeded(output), "2,4,1,3\n3,1,4,2\n3,1,,\n");
}

#[test]
fn puzzles_keep_their_blocked_squares() {
    assert_eq!(shown("Q..\n...\n.x.\n", ""), "3 Q . .\n2 . . .\n1 . x .\n  a b c\n");
    assert_eq!(shown("letting n = 2\nletting blocks = [[1,2]]", ""), "2 . .\n1 . x\n  a b\n");
}

#[test]
fn a_puzzle_is_shown_as_the_search_would_read_it() {
    for (puzzle, flags, expected) in [
        ("0 4 0 0\n", "", "b4"),
        ("[-1, 3, -1, -1]\n", "", "b4"),
        ("4\nb4\n", "", "b4"),
        ("queen(2,4).\n", "--size 4", "b4"),
        (".X..\n....\n....\n....\n", "--marks queens", "b4"),
    ] {
        assert_eq!(
            shown(puzzle, &format!("{flags} --format squares")).trim(),
            expected,
            "{puzzle}"
        );
    }
    let output = show("X...\n....\n.X..\n....\n", "").output().unwrap();
    assert!(text(&output.stderr).contains("--marks queens"));
    assert!(succeeded(output).starts_with("4 x . . .\n"));
    assert_refused(&mut show("1,2,2,3\n", ""), &["--base 0"]);
    assert_refused(&mut show("hello\n", "--size 4"), &["no board"]);
}

#[test]
fn invalid_keeps_the_boards_that_verify_faults() {
    let list = "2,4,1,3\n1,2,3,4\n3,1,4,2\n2,4,1,3\n3,1\n";
    assert_eq!(shown(list, "--invalid --no-header"), "1,2,3,4\n2,4,1,3\n3,1,,\n");
    assert_eq!(shown(list, "--invalid --no-header --limit 1"), "1,2,3,4\n");
    assert_eq!(shown(&stdout("list 6"), "--invalid"), "");
    assert_eq!(shown("1,2,2,3\n", "--invalid --no-header"), "1,2,2,3\n");
    let long = stdout("list 12") + "1,2,3,4,5,6,7,8,9,10,11,12\n";
    assert_eq!(shown(&long, "--invalid --no-header"), "1,2,3,4,5,6,7,8,9,10,11,12\n");
}

#[test]
fn orbits_are_kept_in_every_format_that_has_them() {
    for list in ["list 8 --fundamental", "list 1 --fundamental", "list 3 --fundamental"] {
        for flags in
            ["--format csv", "--format tsv", "--no-header", "--format svg", "--format json"]
        {
            assert_eq!(shown(&stdout(list), flags), stdout(&format!("{list} {flags}")), "{list}");
        }
    }
    let bare = stdout("list 8 --fundamental --no-header");
    assert_eq!(shown(&bare, "--format csv"), stdout("list 8 --fundamental"));
    let wrong = "q1,q2,q3,q4,orbit\n2,4,1,3,\n3,1,4,2,5\n";
    assert_eq!(shown(wrong, "--format csv"), wrong);
    assert_eq!(shown(wrong, "--format csv --invalid"), wrong);
}

#[test]
fn pictures_match_those_of_list() {
    assert_eq!(shown(&stdout("list 6"), "--format svg"), stdout("list 6 --format svg"));
}

#[test]
fn what_cannot_be_done_is_refused_by_name() {
    assert_refused(&mut show("a2 b4 c1 d3\n", "--base 0"), &["--base"]);
    assert_refused(&mut show("a2 b4 c1 d3\n", "--by-row"), &["--by-row"]);
    assert_refused(&mut show("2 4 1 3\n", "--zero-based --format fen"), &["--zero-based"]);
    assert_refused(&mut show("2 4 1 3\n", "--memory 1G"), &["--memory"]);
    assert_refused(&mut show("a1 a3 c2 d4\n", "--format jsonl"), &["-:1", "a3", "squares"]);
    assert_refused(&mut show("hello\n", ""), &["no board"]);
}

#[test]
fn a_coloured_grid_reads_back() {
    use queens::format::{Format, Style, Writer};
    let problem = queens::Problem::new(6).unwrap();
    let mut style = Style::from(Format::Grid);
    style.colour = true;
    let mut captured = Vec::new();
    let mut writer = Writer::new(&mut captured, &problem, style).unwrap();
    problem.solutions().unwrap().for_each(|found| writer.write(&(&found).into()).unwrap());
    writer.finish().unwrap();
    assert_eq!(shown(&text(&captured).replace('\n', "\r\n"), "--format csv"), stdout("list 6"));
}

#[test]
fn boards_of_several_sizes_are_shown_where_the_format_allows() {
    let list = "2 4 1 3\n1 3 5 2 4\n";
    assert_eq!(shown(list, "--format jsonl"), "[2,4,1,3]\n[1,3,5,2,4]\n");
    assert_refused(&mut show(list, "--format svg"), &["-:2", "differ in size"]);
}

#[test]
fn the_digits_of_wrong_lists_are_not_taken_for_a_small_grid() {
    let mut random = fastrand::Rng::with_seed(1);
    for size in (4..=32).chain([100, 300]) {
        let rising: Vec<_> = (1..=size).collect();
        let falling: Vec<_> = (1..=size).rev().collect();
        let mut shuffled = rising.clone();
        random.shuffle(&mut shuffled);
        for second in [falling, shuffled] {
            let lists = format!("{rising:?}\n{second:?}\n");
            assert_eq!(shown(&lists, "--format jsonl"), lists.replace(' ', ""));
        }
    }
}
