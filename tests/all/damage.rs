//! A right list reads in every notation, and no damage loses a board of it unnoticed.

use fastrand::Rng;
use queens::format::{Reader, Reading};
use queens::verify::{Checks, check};
use queens::{Error, Options, Problem, Square};
use std::ops::Range;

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
struct List {
    notation: Notation,
    size: usize,
    boards: Vec<Vec<usize>>,
    text: String,
    values: Vec<Vec<Range<usize>>>,
}

impl List {
    fn new(notation: Notation, size: usize, boards: Vec<Vec<usize>>) -> Self {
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
    fn random(notation: Notation, random: &mut Rng) -> Self {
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

    /// Whether a board is missing from `found` though two of its values are outside `removed`. The
    /// values of a drawing are its queens, since its empty squares look like any rule.
    fn has_lost_a_board(&self, found: &[Vec<usize>], removed: &Range<usize>) -> bool {
        let is_drawn = self.notation.row_end.is_some();
        let is_left = |span: &&Range<usize>| {
            let is_value = !is_drawn || self.text[(*span).clone()].contains(['Q', '@', '1']);
            is_value && (span.end <= removed.start || span.start >= removed.end)
        };
        let mut boards = self.boards.iter().zip(&self.values);
        boards.any(|(board, values)| {
            !found.contains(board) && values.iter().filter(is_left).count() >= 2
        })
    }

    /// Whether `text` is just how a program would print `found`, whatever its labels count. Damage
    /// can make a right list, as when the start of one board meets the end of another.
    fn is_right_as_it_stands(&self, text: &[u8], found: Vec<Vec<usize>>) -> bool {
        let outline = |text: &[u8]| {
            let marks = text.iter().filter(|byte| !byte.is_ascii_whitespace());
            let mut outline: Vec<_> =
                marks.map(|&byte| if byte.is_ascii_digit() { b'0' } else { byte }).collect();
            if self.notation.board[0].contains('%') {
                outline.dedup_by(|next, last| *next == b'0' && *last == b'0');
            }
            outline
        };
        outline(Self::new(self.notation, self.size, found).text.as_bytes())
            .starts_with(&outline(text))
    }
}

fn solutions(size: usize) -> Vec<Vec<usize>> {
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

/// The boards of a text that `queens verify` passes without flags. Any error but a refusal of the
/// text fails the test.
fn passing_boards(text: &[u8]) -> Option<Vec<Vec<usize>>> {
    let mut reading = Reading::default();
    reading.several_sizes = true;
    let shown = String::from_utf8_lossy(text);
    let entries: Vec<_> = match Reader::new(text, reading) {
        Ok(reader) => {
            reader.collect::<Result<_, _>>().unwrap_or_else(|error| panic!("{shown}\n{error}"))
        }
        Err(Error::NoBoard | Error::UnknownBase { .. } | Error::UnknownSize(_)) => return None,
        Err(error) => panic!("{shown}\n{error}"),
    };
    if entries.iter().any(|entry| entry.damage.is_some() || !entry.board.is_solution()) {
        return None;
    }
    let reader = Reader::new(text, reading).unwrap();
    let problem = Problem::new(reader.notation().size).unwrap();
    let report = check(reader, &problem, Checks::default(), &Options::default(), |_| {}).unwrap();
    let rows = |board: &queens::Board| board.queens().iter().map(|queen| queen.row).collect();
    report.ok.then(|| entries.iter().map(|entry| rows(&entry.board)).collect())
}

/// Runs `attempt` on random lists in each notation. It gives the damaged text if that passed.
fn assert_none_passes(seed: u64, attempt: impl Fn(&List, &mut Rng) -> Option<Vec<u8>>) {
    const LISTS: usize = 6;
    const ATTEMPTS: usize = 12;
    let mut random = Rng::with_seed(seed);
    let mut passed = Vec::new();
    for &notation in NOTATIONS {
        for _ in 0..LISTS {
            let list = List::random(notation, &mut random);
            let texts = (0..ATTEMPTS).filter_map(|_| attempt(&list, &mut random));
            passed.extend(texts.map(|text| format!("{:?}", String::from_utf8_lossy(&text))));
        }
    }
    assert!(passed.is_empty(), "{} passed:\n{}", passed.len(), passed.join("\n"));
}

/// The text with `inserted` in the place of `removed`, if it then passes with a board lost.
fn loses_a_board(list: &List, removed: Range<usize>, inserted: &[u8]) -> Option<Vec<u8>> {
    let mut text = list.text.clone().into_bytes();
    text.splice(removed.clone(), inserted.iter().copied());
    let found = passing_boards(&text)?;
    (list.has_lost_a_board(&found, &removed) && !list.is_right_as_it_stands(&text, found))
        .then_some(text)
}

fn span(list: &List, longest: usize, random: &mut Rng) -> Range<usize> {
    let start = random.usize(..list.text.len());
    start..list.text.len().min(start + random.usize(1..=longest))
}

/// Bytes of the list itself, printable ones, or any.
fn noise(list: &List, longest: usize, random: &mut Rng) -> Vec<u8> {
    let source = random.u8(..3);
    let length = random.usize(1..=longest);
    let byte = |_| match source {
        0 => list.text.as_bytes()[random.usize(..list.text.len())],
        1 => random.u8(b' '..=b'~'),
        _ => random.u8(..),
    };
    (0..length).map(byte).collect()
}

#[test]
fn a_right_list_is_ok_in_every_notation() {
    for &notation in NOTATIONS {
        for size in 4..=9 {
            let boards: Vec<_> = solutions(size).into_iter().take(12).collect();
            let List { text, boards, .. } = List::new(notation, size, boards);
            for text in [&text, text.trim_end()] {
                assert_eq!(passing_boards(text.as_bytes()).as_ref(), Some(&boards), "{text}");
            }
        }
    }
}

#[test]
fn deleted_bytes_lose_no_board() {
    for longest in [1, 40] {
        assert_none_passes(1848, |list, random| {
            loses_a_board(list, span(list, longest, random), b"")
        });
    }
}

#[test]
fn inserted_bytes_lose_no_board() {
    for longest in [1, 8] {
        assert_none_passes(1849, |list, random| {
            let place = random.usize(..=list.text.len());
            loses_a_board(list, place..place, &noise(list, longest, random))
        });
    }
}

#[test]
fn changed_bytes_lose_no_board() {
    for longest in [1, 8] {
        assert_none_passes(1850, |list, random| {
            loses_a_board(list, span(list, longest, random), &noise(list, longest, random))
        });
    }
}

#[test]
fn a_cut_loses_no_board() {
    assert_none_passes(1851, |list, random| {
        loses_a_board(list, random.usize(..list.text.len())..list.text.len(), b"")
    });
}

#[test]
fn a_constant_board_never_passes() {
    assert_none_passes(1852, |list, random| {
        let mut boards = list.boards.clone();
        boards[random.usize(..list.boards.len())] = vec![random.usize(..list.size); list.size];
        let text = List::new(list.notation, list.size, boards).text.into_bytes();
        passing_boards(&text).map(|_| text)
    });
}

#[test]
fn a_value_that_is_dropped_added_replaced_or_the_last_never_passes() {
    assert_none_passes(1853, |list, random| {
        // What a cut leaves of the first board may be a right file of a smaller size.
        let damage = random.u8(..4);
        let values = &list.values[random.usize(usize::from(damage == 3)..list.boards.len())];
        let place = random.usize(..values.len() - usize::from(damage == 3));
        let Range { start, end } = values[place];
        let between = list.notation.board[1];
        let (before, after) = (&list.text[..start], &list.text[end..]);
        let text = match damage {
            0 if place > 0 && before.ends_with(between) => {
                format!("{}{after}", &before[..start - between.len()])
            }
            0 => format!("{before}{}", after.strip_prefix(between).unwrap_or(after)),
            1 => format!(
                "{}{between}{}{after}",
                &list.text[..end],
                &list.text[values[random.usize(..values.len())].clone()]
            ),
            2 => format!("{before}{}{after}", ["oops", "z", "null", "N/A"][random.usize(..4)]),
            _ => list.text[..end].to_owned(),
        };
        let found = passing_boards(text.as_bytes())?;
        // Without its last queen, a solution may be one of the size below.
        let has_two_sizes = found.len() <= 3 && found.iter().any(|board| board.len() != list.size);
        (!(has_two_sizes && list.is_right_as_it_stands(text.as_bytes(), found)))
            .then(|| text.into_bytes())
    });
}
