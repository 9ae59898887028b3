//! The text around a right list never fails it, and nothing around a wrong board hides it.

use crate::common::notations::{
    List, NOTATIONS, assert_none, complete_boards, passing_boards, solutions,
};
use fastrand::Rng;

/// In these lines, `@` stands for the size of the boards, `#` for a small number, `%` for a large
/// one and `~` for some hexadecimal digits.
const TITLES: &[&str] = &[
    "@ queens, lab #",
    "Exercise #.#: the @-queens problem",
    "Group #, week #, attempt #",
    "@ x @",
    "N = @",
    "Solving for n=@ with # threads",
    "@-element Vector{Int64}:",
    "nqueens v#.#.# (build ~)",
    "The size must satisfy 4 <= n <= 2,000,000.",
    "2026-01-0# 10:0#:00",
    "<h#>Results</h#>",
];
const PROMPTS: &[&str] = &[
    "user@box-#:~/week-#$ ",
    "$ python3 queens.py @",
    "PS C:\\lab#> .\\queens.exe @",
    "?- place(@, Q).",
    ">>> solve(@, #)\n",
    "In [#]: queens(@)",
    "Enter N, or 0 to stop: ",
    "Press any key to continue . . .",
];
const TIMINGS: &[&str] = &[
    "real\t0m0.0##s\nuser\t0m0.0##s\nsys\t0m0.00#s",
    "Took # ms",
    "Time: #.# s, nodes: %",
    "0.00#",
    "Times in ns\n\n%\n\n%\n",
    "# min # sec",
    "0.0## 0.0## 0.0##",
    "Process finished with exit code 0",
];
/// What a logger puts before every line.
const PREFIXES: &[&str] = &[
    "0x7f~ ",
    "[~] ",
    "[1] ",
    "2026-01-02 10:00:0#,00# INFO solver: ",
    "Jan 5 10:00:0# box queens[812]: ",
    "[worker-#] ",
    "web_1: ",
];

fn filled(pattern: &str, size: usize, random: &mut Rng) -> String {
    let mut text = String::new();
    let mut last = ' ';
    for symbol in pattern.chars() {
        match symbol {
            // These two also belong to a shell's prompt.
            '@' if last == 'r' => text.push(symbol),
            '~' if last == ':' => text.push(symbol),
            '@' => text += &size.to_string(),
            '#' => text += &random.usize(1..=size).to_string(),
            '%' => text += &format!("{}000", random.u32(10_000_000..100_000_000)),
            '~' => text += &format!("{:010x}ab", random.u64(..1 << 40)),
            _ => text.push(symbol),
        }
        last = symbol;
    }
    text
}

/// `list` with up to two other lines above it and below it, and perhaps a prefix on every line.
fn surrounded(list: &List, random: &mut Rng) -> String {
    let mut other_lines = || {
        let mut lines = String::new();
        for _ in 0..random.usize(..=2) {
            let kind = random.choice([TITLES, PROMPTS, TIMINGS]).unwrap();
            let pattern = random.choice(kind).unwrap();
            lines += &filled(pattern, list.size, random);
            lines += if random.bool() { "\n" } else { "\n\n" };
        }
        lines
    };
    let above = other_lines();
    // Under a header, every line is a row.
    let below = if list.has_header() { String::new() } else { other_lines() };
    let mut text = format!("{above}{}{below}", list.text);
    if has_a_line_for_each_board_or_row(list) && random.bool() {
        // Before `[2] [4] [1] [3]`, a prefix of `[1]` would be one more value.
        let has_bracketed_values = list.text.contains("] [");
        let is_distinct = |prefix: &&&str| !(has_bracketed_values && prefix.ends_with("] "));
        let prefixes: Vec<_> = PREFIXES.iter().filter(is_distinct).collect();
        let prefix = random.choice(prefixes).unwrap();
        let prefixed = |line| format!("{}{line}\n", filled(prefix, list.size, random));
        text = text.lines().map(prefixed).collect();
    } else if random.bool() {
        text.truncate(text.trim_end_matches('\n').len());
    }
    text
}

/// A logger prints whole messages, so it puts no prefix within a list that is spread over lines.
fn has_a_line_for_each_board_or_row(list: &List) -> bool {
    let values = &list.values[0];
    let board = &list.text[values[0].start..values[values.len() - 1].end];
    let is_on_one_line = !board.contains('\n') && !list.notation.board[0].contains('\n');
    !list.has_header() && (is_on_one_line || list.notation.row_end.is_some())
}

#[test]
fn titles_prompts_timings_and_prefixes_fail_no_right_list() {
    let mut random = Rng::with_seed(1870);
    let mut failed = Vec::new();
    for &notation in NOTATIONS {
        for _ in 0..10 {
            let list = List::random(notation, &mut random);
            for _ in 0..6 {
                let text = surrounded(&list, &mut random).into_bytes();
                if passing_boards(&text).as_ref() != Some(&list.boards) {
                    failed.push(text);
                }
            }
        }
    }
    assert_none(&failed);
}

/// `rows` with one queen moved within its column. Two queens then share a row.
fn with_a_queen_moved(rows: &[usize], random: &mut Rng) -> Vec<usize> {
    let mut moved = rows.to_vec();
    let column = random.usize(..rows.len());
    moved[column] = (rows[column] + random.usize(1..rows.len())) % rows.len();
    moved
}

/// Whether `text` passes without flags, or as a complete list of `size`.
fn passes(text: &str, size: usize) -> bool {
    passing_boards(text.as_bytes()).is_some()
        || complete_boards(text.as_bytes(), Some(size)).is_some()
}

#[test]
fn a_moved_queen_fails_a_list_in_every_notation_and_place() {
    let mut random = Rng::with_seed(1871);
    let mut passed = Vec::new();
    for &notation in NOTATIONS {
        for _ in 0..3 {
            let List { size, boards, .. } = List::random(notation, &mut random);
            for place in 0..boards.len() {
                let mut boards = boards.clone();
                boards[place] = with_a_queen_moved(&boards[place], &mut random);
                let list = List::new(notation, size, boards);
                let texts = [surrounded(&list, &mut random), list.text];
                passed.extend(texts.into_iter().filter(|text| passes(text, size)).map(Vec::from));
            }
        }
    }
    assert_none(&passed);
}

/// The lines of a grid, from the top.
fn grid(rows: &[usize], [empty, queen]: [&str; 2], gap: &str) -> Vec<String> {
    let line = |row: usize| {
        let cells: Vec<_> =
            rows.iter().map(|&own| if own == row { queen } else { empty }).collect();
        cells.join(gap)
    };
    (0..rows.len()).rev().map(line).collect()
}

fn numbers(rows: &[usize], gap: &str) -> String {
    rows.iter().map(|row| (row + 1).to_string()).collect::<Vec<_>>().join(gap)
}

/// Grids in bands of `across`, side by side.
fn side_by_side(grids: &[Vec<String>], across: usize, gap: &str) -> String {
    let mut text = String::new();
    for band in grids.chunks(across) {
        for row in 0..band[0].len() {
            let rows: Vec<_> = band.iter().map(|grid| grid[row].as_str()).collect();
            text += &(rows.join(gap) + "\n");
        }
        text += "\n";
    }
    text
}

/// Texts in which `boards` stand beside each other, or beside the complete list `right`.
fn layouts(boards: &[Vec<usize>], right: &[Vec<usize>]) -> Vec<String> {
    let grids = |boards: &[Vec<usize>], symbols, gap| -> Vec<_> {
        boards.iter().map(|rows| grid(rows, symbols, gap)).collect()
    };
    let mut texts = Vec::new();
    for across in [2, 3] {
        texts.push(side_by_side(&grids(boards, [".", "Q"], " "), across, "    "));
        texts.push(side_by_side(&grids(boards, ["#", "@"], ""), across, "  "));
        texts.push(side_by_side(&grids(boards, ["0", "1"], " "), across, " | "));
    }

    // A list stands to the right of a grid's second row, and either may be the one that is right.
    for (drawn, listed) in [(boards, right), (right, boards)] {
        let mut grids = grids(drawn, [".", "Q"], " ");
        for (grid, rows) in grids.iter_mut().zip(listed) {
            grid[1] += &format!("    [{}]", numbers(rows, ", "));
        }
        texts.push(side_by_side(&grids, 1, ""));
    }

    let names: Vec<_> = (1..=right[0].len()).map(|column| format!("q{column}")).collect();
    let rows: String = right.iter().map(|rows| numbers(rows, ",") + "\n").collect();
    let table = format!("{}\n{rows}", names.join(","));
    let different = boards.iter().zip(right).find(|(board, right)| board != right);
    let board = different.map_or(&boards[0], |(board, _)| board);
    for above in [
        format!("The best board that we have found so far: [{}]", numbers(board, ", ")),
        format!("The best board that we have found so far is {}", numbers(board, " ")),
        grid(board, ["·", "♛"], " ").join("\n"),
        grid(board, ["#", "@"], "").join("\n"),
    ] {
        texts.push(format!("{above}\n{table}"));
    }
    texts
}

#[test]
fn a_moved_queen_fails_beside_right_boards_and_above_a_header() {
    let mut random = Rng::with_seed(1872);
    let mut misjudged = Vec::new();
    for size in 4..=6 {
        let right = solutions(size);
        let is_complete = |text: &String| complete_boards(text.as_bytes(), Some(size)).is_some();
        let failed = layouts(&right, &right).into_iter().filter(|text| !is_complete(text));
        misjudged.extend(failed.map(Vec::from));
        for place in (0..right.len()).cycle().take(4 * right.len()) {
            let mut boards = right.clone();
            boards[place] = with_a_queen_moved(&right[place], &mut random);
            let passed = layouts(&boards, &right).into_iter().filter(|text| passes(text, size));
            misjudged.extend(passed.map(Vec::from));
        }
    }
    assert_none(&misjudged);
}
