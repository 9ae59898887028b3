//! A puzzle that is easily refuted ends at once, in every command.
#![cfg(feature = "cli")]

use crate::common::{promptly, queens, succeeded, text};
use queens::Square;

/// The flag that blocks each square of an N = 24 board for which `is_blocked(column, row)` holds.
fn blocking(is_blocked: impl Fn(usize, usize) -> bool) -> String {
    let squares = (0..24).flat_map(|column| (0..24).map(move |row| Square::new(column, row)));
    let blocked = squares.filter(|square| is_blocked(square.column, square.row));
    format!("--block {}", blocked.map(|square| square.to_string()).collect::<Vec<_>>().join(","))
}

fn two_columns_share_a_row() -> String {
    blocking(|column, row| column >= 22 && row > 0)
}

fn assert_refuted(puzzle: &str) {
    let run = |command: &str| promptly(&mut queens(&format!("{command} {puzzle}")));
    assert_eq!(run("solve 24").status.code(), Some(1));
    for command in [
        "list 24 --limit 1",
        "list 24 --by-row",
        "list 24 --fundamental",
        "list 24 --skip 1000000",
        "list 24 --sample 3",
    ] {
        assert_eq!(succeeded(run(command)).lines().count(), 1, "{command}");
    }
    for engine in ["auto", "split", "backtrack"] {
        assert_eq!(succeeded(run(&format!("count 24 --engine {engine}"))), "0\n");
    }
    assert_eq!(succeeded(run("count 24 --fundamental")), "0\n");
    let by_square = succeeded(run("count 24 --by-square --format csv"));
    assert_eq!(by_square.lines().filter(|line| line.ends_with(",0")).count(), 24 * 24);

    let empty_list = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&empty_list, run("list 24").stdout).unwrap();
    let verified = run(&format!("verify {} --complete", empty_list.path().display()));
    assert!(succeeded(verified).contains("complete  yes"));
}

#[test]
fn too_few_rows() {
    assert_refuted(&two_columns_share_a_row());
    assert_refuted(&blocking(|column, row| column >= 4 && row >= 19));
}

#[test]
fn too_few_diagonals() {
    assert_refuted(&blocking(|column, row| column.abs_diff(row) > 11));
    assert_refuted(&blocking(|column, row| (column + row).abs_diff(23) > 11));
}

#[test]
fn a_corner_that_takes_three_queens() {
    // Each has a row and diagonals to itself in some arrangement, so only a search finds this.
    assert_refuted(&blocking(|column, row| column >= 21 && row >= 3));
}

#[test]
fn the_tasks_of_a_refuted_puzzle_are_those_of_version_1() {
    let command = format!("count 24 --engine backtrack --shard 1/2 {}", two_columns_share_a_row());
    let record = text(&promptly(&mut queens(&command)).stdout);
    assert!(record.contains(r#""tasks":262151,"plan":"59bee991""#), "{record}");
    assert!(record.contains(r#""solutions":"0""#), "{record}");
}
