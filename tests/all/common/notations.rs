//! Lists of boards in every notation, and the verdict on a text.

use fastrand::Rng;
use queens::format::{Reader, Reading};
use queens::verify::{Checks, check};
use queens::{Error, Options, Problem, Square};
use std::ops::Range;

/// How a list is written. A board is its values with something before, between and after them.
#[derive(Clone, Copy, Debug)]
pub struct Notation {
    values: fn(&[usize]) -> Vec<String>,
    /// `%` stands for the number of the board, and `@` for its size.
    pub board: [&'static str; 3],
    /// What stands before, between and after the boards. `@` stands for a header.
    file: [&'static str; 3],
    /// For a grid, what ends each row.
    pub row_end: Option<&'static str>,
}

const fn lines(values: fn(&[usize]) -> Vec<String>, board: [&'static str; 3]) -> Notation {
    Notation { values, board, file: ["", "\n", "\n"], row_end: None }
}

const fn blocks(values: fn(&[usize]) -> Vec<String>, board: [&'static str; 3]) -> Notation {
    Notation { file: ["", "\n\n", "\n"], ..lines(values, board) }
}

const fn array(values: fn(&[usize]) -> Vec<String>, board: [&'static str; 3]) -> Notation {
    Notation { file: ["[", ",", "]\n"], ..lines(values, board) }
}

fn each(rows: &[usize], spell: fn(usize, usize) -> String) -> Vec<String> {
    rows.iter().enumerate().map(|(column, &row)| spell(column, row)).collect()
}

fn from_0(rows: &[usize]) -> Vec<String> {
    each(rows, |_, row| row.to_string())
}

fn from_1(rows: &[usize]) -> Vec<String> {
    each(rows, |_, row| (row + 1).to_string())
}

fn squares(rows: &[usize]) -> Vec<String> {
    each(rows, |column, row| Square::new(column, row).to_string())
}

fn pairs(rows: &[usize]) -> Vec<String> {
    each(rows, |column, row| format!("({column}, {row})"))
}

fn cells(rows: &[usize], [empty, queen]: [&str; 2]) -> Vec<String> {
    let row = |row| rows.iter().map(move |&own| if own == row { queen } else { empty }.to_string());
    (0..rows.len()).rev().flat_map(row).collect()
}

fn ranks(rows: &[usize]) -> Vec<String> {
    let gap = |width: usize| if width == 0 { String::new() } else { width.to_string() };
    let rank = |row: &[String]| {
        let gaps: Vec<_> = row.split(|cell| cell == "Q").map(|empty| gap(empty.len())).collect();
        gaps.join("Q")
    };
    cells(rows, [".", "Q"]).chunks(rows.len()).map(rank).collect()
}

fn literals(rows: &[usize]) -> Vec<String> {
    cells(rows, ["-", ""])
        .iter()
        .zip(1..)
        .map(|(sign, variable)| format!("{sign}{variable}"))
        .collect()
}

pub const NOTATIONS: &[Notation] = &[
    lines(from_1, ["", ",", ""]),
    lines(from_0, ["", " ", ""]),
    lines(from_1, ["", "\t", ""]),
    lines(from_1, ["", "-", ""]),
    lines(from_0, ["", "", ""]),
    lines(from_1, ["%,", ",", ""]),
    lines(from_1, ["%. ", " ", ""]),
    lines(from_0, ["[", ", ", "]"]),
    lines(from_1, ["\"", "\";\"", "\""]),
    lines(from_1, ["Solution %: ", " ", ""]),
    lines(from_0, ["Board % = (", ", ", ") after 5 ms"]),
    lines(from_1, ["@\n", " ", ""]),
    blocks(from_1, ["", "\n", ""]),
    array(from_1, ["[", ",", "]"]),
    Notation { file: ["[\n", ",\n", "\n]\n"], ..lines(from_1, ["[", ",", "]"]) },
    Notation { file: ["[\n", ",\n", "\n]\n"], ..lines(from_0, [" [\n  ", ",\n  ", "\n ]"]) },
    Notation { file: ["@\n", "\n", "\n"], ..lines(from_1, ["", ",", ""]) },
    lines(|rows| each(rows, |_, row| format!("[{}]", row + 1)), ["", " ", " "]),
    lines(|rows| each(rows, |a, b| format!("q{}={}", a + 1, b + 1)), ["", " ", ""]),
    lines(squares, ["", " ", ""]),
    lines(squares, ["", "", ""]),
    array(squares, ["\"", ",", "\""]),
    lines(pairs, ["[", ", ", "]"]),
    array(pairs, ["[", ", ", "]"]),
    array(
        |rows| each(rows, |a, b| format!("[\n   {a},\n   {b}\n  ]")),
        ["\n [\n  ", ",\n  ", "\n ]"],
    ),
    array(
        |rows| each(rows, |a, b| format!("{{\n \"row\": {b},\n \"col\": {a}\n}}")),
        ["\n[\n", ",\n", "\n]"],
    ),
    array(from_0, ["\n {\n  \"id\": %,\n  \"rows\": [\n   ", ",\n   ", "\n  ]\n }"]),
    array(from_1, ["\"", "", "\""]),
    blocks(pairs, ["", "\n", ""]),
    lines(|rows| each(rows, |a, b| format!("{}/{}", a + 1, b + 1)), ["B = [", ", ", "] ;"]),
    lines(|rows| each(rows, |a, b| format!("{a}: {b}")), ["{", ", ", "}"]),
    lines(|rows| each(rows, |a, b| format!("{a} {b}")), ["", " ", ""]),
    lines(|rows| each(rows, |a, b| format!("queen({a},{b})")), ["Answer: %\n", " ", ""]),
    lines(|rows| each(rows, |a, b| format!("row {b}, column {a}")), ["Solution %\n", "\n", ""]),
    lines(ranks, ["", "/", ""]),
    array(ranks, ["\"", "/", "\""]),
    lines(|rows| cells(rows, ["0", "1"]), ["", " ", ""]),
    lines(literals, ["s SATISFIABLE\nv ", " ", " 0"]),
    Notation { row_end: Some("\n"), ..blocks(|rows| cells(rows, [".", "Q"]), ["", " ", ""]) },
    Notation { row_end: Some("\n"), ..lines(|rows| cells(rows, ["#", "@"]), ["%\n", "", ""]) },
    Notation {
        row_end: Some("]\n ["),
        ..blocks(|rows| cells(rows, ["0", "1"]), ["[[", " ", "]]"])
    },
    Notation {
        row_end: Some("|\n|"),
        ..blocks(|rows| cells(rows, ["   ", " Q "]), ["|", "|", "|"])
    },
    Notation {
        row_end: Some("\",\""),
        ..array(|rows| cells(rows, [".", "Q"]), ["[\"", "", "\"]"])
    },
];

/// A list as text, with the place of every value.
pub struct List {
    pub notation: Notation,
    pub size: usize,
    pub boards: Vec<Vec<usize>>,
    pub text: String,
    pub values: Vec<Vec<Range<usize>>>,
}

impl List {
    pub fn new(notation: Notation, size: usize, boards: Vec<Vec<usize>>) -> Self {
        let header: Vec<_> = (1..=size).map(|column| format!("q{column}")).collect();
        let mut text = notation.file[0].replace('@', &header.join(","));
        let mut values = Vec::new();
        let [before, between, after] = notation.board;
        for (number, rows) in (1..).zip(&boards) {
            text += if number > 1 { notation.file[1] } else { "" };
            text += &before.replace('%', &number.to_string()).replace('@', &rows.len().to_string());
            let mut spans = Vec::new();
            for (place, value) in (notation.values)(rows).iter().enumerate() {
                text += match notation.row_end {
                    _ if place == 0 => "",
                    Some(row_end) if place % rows.len() == 0 => row_end,
                    _ => between,
                };
                spans.push(text.len()..text.len() + value.len());
                text += value;
            }
            values.push(spans);
            text += after;
        }
        Self { notation, size, boards, text: text + notation.file[2], values }
    }

    /// From 2 to 12 solutions in a row, of a size from 4 to 9. The reader must find just those.
    pub fn random(notation: Notation, random: &mut Rng) -> Self {
        let size = random.usize(4..=9);
        let all = solutions(size);
        let length = random.usize(2..=all.len().min(12));
        let list =
            Self::new(notation, size, all[random.usize(..=all.len() - length)..][..length].into());
        assert_eq!(
            passing_boards(list.text.as_bytes()),
            Some(list.boards.clone()),
            "{}",
            list.text
        );
        list
    }

    /// Whether it is a table under a header.
    pub fn has_header(&self) -> bool {
        self.notation.file[0].contains('@')
    }
}

pub fn solutions(size: usize) -> Vec<Vec<usize>> {
    static ALL: [std::sync::OnceLock<Vec<Vec<usize>>>; 10] =
        [const { std::sync::OnceLock::new() }; 10];
    let search = || {
        Problem::new(size)
            .unwrap()
            .solutions()
            .unwrap()
            .map(|found| found.rows().to_vec())
            .collect()
    };
    ALL[size].get_or_init(search).clone()
}

/// The boards of a text that `queens verify` passes without flags.
pub fn passing_boards(text: &[u8]) -> Option<Vec<Vec<usize>>> {
    let mut reading = Reading::default();
    reading.several_sizes = true;
    boards_that_pass(text, reading)
}

/// The boards of a text that `queens verify --complete` passes, with `--size` if there is one.
pub fn complete_boards(text: &[u8], size: Option<usize>) -> Option<Vec<Vec<usize>>> {
    let mut reading = Reading::default();
    reading.complete = true;
    reading.size = size;
    boards_that_pass(text, reading)
}

/// Any error but a refusal of the text fails the test.
fn boards_that_pass(text: &[u8], reading: Reading) -> Option<Vec<Vec<usize>>> {
    let shown = String::from_utf8_lossy(text);
    let entries = Reader::new(text, reading).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = match entries {
        Ok(entries) => entries,
        Err(
            Error::NoBoard
            | Error::UnknownBase { .. }
            | Error::UnknownSize(_)
            | Error::UnknownQueen
            | Error::OtherSize { .. },
        ) => return None,
        Err(error) => panic!("{shown}\n{error}"),
    };
    if entries.iter().any(|entry| entry.damage.is_some() || !entry.board.is_solution()) {
        return None;
    }
    let reader = Reader::new(text, reading).unwrap();
    let problem = Problem::new(reader.notation().size).unwrap();
    let mut checks = Checks::default();
    checks.complete = reading.complete;
    let report = check(reader, &problem, checks, &Options::default(), |_| {}).unwrap();
    let rows = |board: &queens::Board| board.queens().iter().map(|queen| queen.row).collect();
    report.ok.then(|| entries.iter().map(|entry| rows(&entry.board)).collect())
}

/// Fails with all the texts that got the wrong verdict, so that one run shows every kind.
#[track_caller]
pub fn assert_none(misjudged: &[Vec<u8>]) {
    let quoted = |text: &Vec<u8>| format!("{:?}", String::from_utf8_lossy(text));
    let texts: Vec<_> = misjudged.iter().map(quoted).collect();
    assert!(texts.is_empty(), "{} misjudged:\n{}", texts.len(), texts.join("\n"));
}
