//! The rules of free text, each at its edge.

use super::prefix::Prefix;
use super::{LoneGrid, PAGE, Text};
use crate::format::read::source::{Source, Window};
use crate::format::read::{Entry, Reading};
use crate::format::unpack;

const LISTS: &str = "1,5,8,6,3,7,2,4\n1,6,8,3,7,4,2,5\n";
const LABELLED: &str = "Board 1: 1 5 8 6 3 7 2 4\nBoard 2: 1 6 8 3 7 4 2 5\n";
const DIGITS: &str = "15863724\n16837425\n";
const SQUARES: &str = "a2 b4 c1 d3\na3 b1 c4 d2\n";
const GRID: &str = ". Q . .\n. . . Q\nQ . . .\n. . Q .\n";

/// The lines on which `text` has an invalid board.
fn invalid_lines(text: &str) -> Vec<u64> {
    let mut source = Source::new(unpack::stream(Box::new(text.as_bytes())).unwrap()).unwrap();
    let reading = Reading { several_sizes: true, ..Reading::default() };
    let boards = Text::new(reading, PAGE).next_boards(&mut source).unwrap().expect(text);
    let is_invalid = |entry: &Entry| entry.damage.is_some() || !entry.board.is_solution();
    let entries = (0..boards.len()).map(|index| boards.entry(index));
    entries.filter(is_invalid).map(|entry| entry.line).collect()
}

/// Checks that each of `damage` is an invalid board after `boards`, and that none of `other` is.
#[track_caller]
fn assert_judged(boards: &str, damage: &[&str], other: &[&str]) {
    let next_line = boards.lines().count() as u64 + 1;
    for rest in damage {
        assert_eq!(invalid_lines(&format!("{boards}{rest}")), [next_line], "{rest:?}");
    }
    for rest in other {
        assert_eq!(invalid_lines(&format!("{boards}{rest}")), [0; 0], "{rest:?}");
    }
}

#[test]
fn a_line_with_no_word_is_damage_if_it_has_a_value() {
    assert_judged(LISTS, &["3\n", "-1\n", "? 5 ?\n", "Q\n"], &["9\n", "0.5\n", "2026-01-02\n"]);
    assert_judged(SQUARES, &["b4\n"], &["b9\n"]);
}

#[test]
fn a_line_with_a_word_needs_half_a_board_with_the_boards_separator() {
    assert_judged(
        LISTS,
        &["try 1,5,8,6\n", "try 1,5,oops,6,3\n"],
        &["try 1,5,8\n", "try 1 5 8 6\n", "8 queens, lab 2\n", "1 of 5, 8 of 6\n"],
    );
}

#[test]
fn half_of_a_small_board_is_at_least_three_values() {
    assert_judged("2 4 1 3\n3 1 4 2\n", &["try 2 4 1\n"], &["try 2 4\n"]);
}

#[test]
fn a_lone_letter_or_part_of_a_label_is_no_word() {
    assert_judged(
        LABELLED,
        &["x 5 1\n", "Boar 5 1\n", "Bord 5 1\n"],
        &["Boat 5 1\n", "0x7fa3 1\n"],
    );
}

#[test]
fn digits_run_together_are_values_where_they_could_be_a_boards() {
    assert_judged(LISTS, &["158\n"], &["155\n", "159\n", "12:30\n"]);
    assert_judged(DIGITS, &["158158\n", "158x3724\n"], &["111\n", "took 1586 ms\n"]);
}

#[test]
fn a_size_a_total_and_a_ruler_are_no_damage() {
    let counts = ["8\n", "2\n", "N = 8\n", "8 x 8\n", "1 2 3 4 5 6 7 8\n"];
    assert_judged(LISTS, &["N = 7\n", "8,2\n", "2"], &counts);
}

#[test]
fn other_text_ends_the_touch_of_a_board_and_a_count_does_not() {
    assert_eq!(invalid_lines(&format!("{LISTS}\n---\n8\n3\n")), [6]);
    assert_eq!(invalid_lines(&format!("{LISTS}Seeds\n3\n")), [0; 0]);
}

#[test]
fn a_usual_line_is_skipped_unless_it_is_half_a_board() {
    let after_each = |line: &str| LISTS.replace('\n', &format!("\n{line}\n"));
    assert_eq!(invalid_lines(&after_each("3")), [0; 0]);
    assert_eq!(invalid_lines(&after_each("try 1,5,8,6")), [2, 4]);
}

#[test]
fn one_more_field_is_damage_unless_most_boards_have_one() {
    assert_eq!(invalid_lines(&LISTS.replacen('\n', ",x\n", 1)), [1]);
    assert_eq!(invalid_lines(&LISTS.replace('\n', ",x\n")), [0; 0]);
}

#[test]
fn a_file_that_ends_within_a_board_is_cut() {
    assert_judged(SQUARES, &["a", "Qc"], &["a\n", "z", "done"]);
    assert_judged(GRID, &[". .", "4 ."], &[". .\n", "0.25", "Done."]);
}

#[test]
fn a_notation_without_a_solution_makes_no_board_of_prose_or_timings() {
    let grid = format!("{GRID}Notes\n");
    let prose = "_N_- is one\nand _N_- two\nor _N_- three\nso _N_- four\n";
    assert_judged(
        &grid,
        &["[1, 1, 2, 3]\n", "1123\n"],
        &["[1, 1, 2]\n", "1122\n", "1,000,000,000\n", prose],
    );
}

#[test]
fn a_title_is_no_part_of_a_column_of_values() {
    assert_eq!(invalid_lines("N = 4\n2\n4\n1\n3\n4 queens\n"), [0; 0]);
    assert_eq!(invalid_lines("Rows: 2\n4\n1\n3\n"), [0; 0]);
}

#[test]
fn grids_of_two_sizes_keep_their_own() {
    let five = "Q . . . .\n. . Q . .\n. . . . Q\n. Q . . .\n. . . Q .\n";
    assert_eq!(invalid_lines(&format!("{GRID}\n{five}")), [0; 0]);
}

#[test]
fn a_prefix_is_what_all_leads_share_before_the_number_of_the_board() {
    let prefix = Prefix::shared_by(&["[a7] INFO Board 1: [", "[3f] INFO Board 2: ["]);
    assert_eq!(prefix.strip("[c4] INFO N = 8"), " N = 8");
    assert_eq!(prefix.strip("[c4] WARN 3"), " WARN 3");
    assert_eq!(prefix.strip("[c4] INFO Board 3: 1"), " 3: 1");
    assert_eq!(Prefix::shared_by(&["8 ", "8 "]).strip("3 1"), "3 1");
}

/// The size of a lone grid, the symbol of its queens, and how many queens and blocked squares it has.
fn lone_grid(text: &str) -> Option<(usize, char, usize, usize)> {
    let window = Window { text, first_line: 1, is_last: true, is_table: false };
    let LoneGrid { draft, queen, .. } = LoneGrid::find(window, None)?;
    assert_eq!(draft.damage, None, "{text}");
    Some((draft.size, queen, draft.queens.len(), draft.blocked.len()))
}

#[test]
fn a_lone_grid_is_read_with_the_symbols_that_cover_it() {
    assert_eq!(lone_grid("Q_x\n__x\nxxx\n"), Some((3, 'Q', 1, 5)));
    assert_eq!(lone_grid("Qxx\nxxx\nxxx\n"), Some((3, 'Q', 1, 0)));
    assert_eq!(lone_grid("###\n#.#\n###\n"), Some((3, '#', 8, 0)));
    assert_eq!(lone_grid("1 0 x 0\n2 0 0 0\n3 1 0 0\n"), Some((3, '1', 1, 1)));
    assert_eq!(lone_grid("0 4 0 0\n"), None);
}

#[test]
fn the_rules_of_a_lone_grid_are_not_its_rows() {
    for rule in ["+---+---+---+", "+-+-+-+", "-------"] {
        let text = format!("{rule}\n| | |Q|\n{rule}\n| | | |\n{rule}\n| | | |\n{rule}\n");
        assert_eq!(lone_grid(&text), Some((3, 'Q', 1, 0)), "{text}");
    }
}
