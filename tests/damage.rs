//! A right list reads in every notation, and never passes once it is damaged.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use queens::format::{Reader, Reading};
use queens::verify::{Checker, Checks, Report};
use queens::{Options, Problem, Result, Square};

/// How a list is written. A board is its values with something before, between and after them.
#[derive(Clone, Copy, Debug)]
struct Notation {
    values: fn(&[usize]) -> Vec<String>,
    /// `%` stands for the number of the board, and `@` for its size.
    board: [&'static str; 3],
    /// What stands before, between and after the boards. `@` stands for a header.
    file: [&'static str; 3],
    /// For a grid, what ends each row.
    row_end: Option<&'static str>,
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
    let row = |row| rows.iter().map(move |&it| if it == row { queen } else { empty }.to_string());
    (0..rows.len()).rev().flat_map(row).collect()
}

fn ranks(rows: &[usize]) -> Vec<String> {
    let gap = |width: usize| if width == 0 { String::new() } else { width.to_string() };
    let rank = |row: &[String]| {
        let column = row.iter().position(|cell| cell == "Q").unwrap();
        format!("{}Q{}", gap(column), gap(row.len() - 1 - column))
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

const NOTATIONS: &[Notation] = &[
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

#[derive(Clone, Copy, Debug)]
enum Damage {
    Drop,
    /// Adds a copy of some value of the board.
    Add(Index),
    Word(&'static str),
    /// Ends the file after this value, which is not the last.
    Cut,
}

/// The text of the list, with damage at one value of one board.
fn write(notation: Notation, size: usize, damage: Option<(Damage, Index, Index)>) -> String {
    let solutions: Vec<_> = Problem::new(size).unwrap().solutions().unwrap().take(12).collect();
    let header: Vec<_> = (1..=size).map(|column| format!("q{column}")).collect();
    let mut text = notation.file[0].replace('@', &header.join(","));
    for (number, solution) in solutions.iter().enumerate() {
        let [before, between, after] = notation.board;
        text += if number > 0 { notation.file[1] } else { "" };
        text += &before.replace('%', &(number + 1).to_string()).replace('@', &size.to_string());
        let values = (notation.values)(solution.rows());
        // What a cut leaves of the first board may be a right file of a smaller size.
        let first = usize::from(matches!(damage, Some((Damage::Cut, ..))));
        let here = damage.filter(|it| first + it.1.index(solutions.len() - first) == number);
        let mut gap = "";
        for (place, value) in values.iter().enumerate() {
            let places = |damage| values.len() - usize::from(matches!(damage, Damage::Cut));
            let damage = here.filter(|it| it.2.index(places(it.0)) == place).map(|it| it.0);
            text += &match damage {
                None => format!("{gap}{value}"),
                Some(Damage::Drop) if gap == between => String::new(),
                Some(Damage::Drop) => gap.into(),
                Some(Damage::Add(other)) => format!("{gap}{value}{between}{}", other.get(&values)),
                Some(Damage::Word(word)) => format!("{gap}{word}"),
                Some(Damage::Cut) => return format!("{text}{gap}{value}"),
            };
            gap = match notation.row_end {
                Some(row_end) if (place + 1) % size == 0 => row_end,
                _ if matches!(damage, Some(Damage::Drop)) && gap != between => "",
                _ => between,
            };
        }
        text += after;
    }
    text + notation.file[2]
}

/// What `queens verify` does without flags.
fn verify(text: &str) -> Result<Report> {
    let mut reading = Reading::default();
    reading.several_sizes = true;
    let reader = Reader::new(text.as_bytes(), reading)?;
    let problem = Problem::new(reader.notation().size)?;
    Checker::new(Checks::default()).check(reader, &problem, &Options::default(), |_| {})
}

#[test]
fn a_right_list_is_ok_in_every_notation() {
    for &notation in NOTATIONS {
        for (size, boards) in [(4, 2), (5, 10), (6, 4), (7, 12), (8, 12), (9, 12)] {
            let text = write(notation, size, None);
            for text in [&text, text.trim_end()] {
                let report = verify(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
                assert_eq!((report.n, report.distinct), (size, boards), "{text}");
                assert!(report.ok, "{text}\n{:?}", report.invalid);
            }
        }
    }
}

fn damage() -> impl Strategy<Value = Damage> {
    prop_oneof![
        Just(Damage::Drop),
        any::<Index>().prop_map(Damage::Add),
        select(&["oops", "z", "null", "#N/A"][..]).prop_map(Damage::Word),
        Just(Damage::Cut),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1848),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_list_is_never_ok(
        notation in select(NOTATIONS),
        size in 4..10usize,
        damage in (damage(), any::<Index>(), any::<Index>()),
    ) {
        let text = write(notation, size, Some(damage));
        prop_assert!(!verify(&text).is_ok_and(|report| report.ok), "{}", text);
    }
}
