//! The rules of a puzzle file, each at its edge.

use super::{Marks, Puzzle, is_param, read_puzzle};
use crate::Square;
use crate::format::Reading;

fn read(text: &str, size: Option<usize>) -> Result<Puzzle, String> {
    let reading = Reading { size, ..Reading::default() };
    read_puzzle(text.as_bytes(), reading).map_err(|error| error.to_string())
}

/// The size, the fixed queens and the blocked squares, as `4: b4 / a1`.
fn summary(text: &str, size: Option<usize>) -> String {
    let problem = read(text, size).expect(text).problem;
    let names = |squares: &[Square]| squares.iter().map(|square| format!(" {square}")).collect();
    let [placed, blocked]: [String; 2] = [problem.placed(), problem.blocked()].map(names);
    format!("{}:{placed} /{blocked}", problem.size())
}

#[test]
fn marks_are_queens_unless_they_are_an_x_or_attack_each_other() {
    for (text, expected, are_queens) in [
        ("#..\n..#\n...\n", "3: a3 c2 /", Some(true)),
        ("x..\n..x\n...\n", "3: / a3 c2", Some(false)),
        ("#..\n.#.\n...\n", "3: / a3 b2", None),
        ("Q..\n..x\n...\n", "3: a3 / c2", None),
    ] {
        assert_eq!(summary(text, None), expected);
        let marks = read(text, None).unwrap().marks;
        assert_eq!(marks.map(|Marks { are_queens, .. }| are_queens), are_queens, "{text}");
    }
}

#[test]
fn rows_that_are_labelled_from_the_top_count_from_the_top() {
    for (labels, expected) in [("012", "3: a1 /"), ("123", "3: a1 /"), ("321", "3: a3 /")] {
        let rows = labels.chars().zip(["Q . .", ". . .", ". . ."]);
        let text: String = rows.map(|(label, row)| format!("{label} {row}\n")).collect();
        assert_eq!(summary(&text, None), expected);
    }
}

#[test]
fn a_label_or_a_last_comma_is_no_cell() {
    assert_eq!(summary("1 - - X\n2 - - -\n3 - - -\n", None), "3: / c1");
    assert_eq!(summary("1 - - o\n2 - - -\n3 - - -\n", None), "3: c1 /");
    assert_eq!(summary("A . . Q A\nB . . . B\nC . . . C\n", None), "3: c3 /");
    assert_eq!(summary("1 [0, 0, 0],\n2 [0, 0, 0],\n3 [0, 0, 0],\n", None), "3: /");
    assert_eq!(summary("[ , , ],\n[ ,Q, ],\n[ , , ],\n", None), "3: b2 /");
    assert_eq!(summary("3 [Q, , ]\n2 [ , , ]\n1 [ , , ]\n", None), "3: a3 /");
    assert_eq!(summary("1 [,,,]\n2 [,,Q,]\n3 [,,,]\n4 [,,,]\n", None), "4: c2 /");
}

#[test]
fn a_queen_is_found_among_blocked_squares() {
    assert_eq!(summary("x--\nx♛-\nx--\n", None), "3: b2 / a1 a2 a3");
    assert_eq!(summary("x__\n__x\n1x_\n", None), "3: a1 / a3 b1 c2");
}

#[test]
fn a_first_line_gives_the_size_unless_it_is_one_of_a_column_of_values() {
    assert_eq!(summary("6\nb4\n", None), "6: b4 /");
    assert_eq!(summary("N = 3\nQ..\n...\n...\n", None), "3: a3 /");
    assert_eq!(summary("4\n0\n0\n0\n", None), "4: a4 /");
}

#[test]
fn the_base_of_a_list_shows_in_its_open_columns_or_its_last_row() {
    assert_eq!(summary("0 2 0 0", None), "4: b2 /");
    assert_eq!(summary("-1 2 -1 -1", None), "4: b3 /");
    assert_eq!(summary("null 4 null null", None), "4: b4 /");
    assert!(read("null 2 null null", None).unwrap_err().contains("cannot tell the base"));
}

#[test]
fn a_title_is_passed_over_unless_it_names_a_queen() {
    assert_eq!(summary("Puzzle 3 of the book\nfixed: b4\n", Some(6)), "6: b4 /");
    assert!(read("Start from a1 please\nb4\n", Some(6)).is_err());
}

#[test]
fn a_grid_that_is_not_whole_is_refused() {
    for (text, reason) in [
        ("Q...\n....\n...\n....\n", "line 3 has 3 squares"),
        ("Q...\n....\n....\n", "3 of 4 rows"),
        ("Q...\n....\nnotes\n....\n....\n", "line 3 is no row"),
        ("Q..\n...\n...\n...\n", "second board starts on line 4"),
        ("Q...?\n....\n....\n....\n", "unknown symbol '?'"),
        ("Q.##\n..##\n####\n####\n", "unknown symbol"),
    ] {
        let message = read(text, None).unwrap_err();
        assert!(message.contains(reason), "{text}: {message}");
    }
}

#[test]
fn only_letting_or_a_list_of_pairs_makes_a_parameter_file() {
    assert!(is_param("letting init = []") && is_param("blocks = [[1,3]]"));
    assert!(!is_param("init = 3\n2 4 1 3"));
}
