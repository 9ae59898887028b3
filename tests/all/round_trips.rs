//! Whatever is written reads back, and no damage makes the reader panic.

use crate::common;
use fastrand::Rng;
use queens::format::{Format, Reader, Reading, Style, Writer, read_puzzle};
use queens::{Board, Problem, Square};

fn styles() -> Vec<Style> {
    let drawn = [Format::Squares, Format::Fen, Format::Grid, Format::Matrix];
    let mut styles: Vec<_> = drawn.map(Style::from).into();
    for (format, no_header) in [(Format::Csv, false), (Format::Csv, true), (Format::Jsonl, false)] {
        for (zero_based, by_row) in [(false, false), (false, true), (true, false), (true, true)] {
            let mut style = Style::from(format);
            (style.no_header, style.zero_based, style.by_row) = (no_header, zero_based, by_row);
            styles.push(style);
        }
    }
    styles
}

fn write(problem: &Problem, boards: &[Board], style: Style) -> String {
    let mut out = Vec::new();
    let mut writer = Writer::new(&mut out, problem, style).unwrap();
    boards.iter().for_each(|board| writer.write(board).unwrap());
    writer.finish().unwrap();
    String::from_utf8(out).unwrap()
}

#[track_caller]
fn assert_reads_back(text: &str, boards: &[Board], style: Style, mut reading: Reading) {
    reading.by_row = style.by_row && (style.no_header || style.format != Format::Csv);
    let reader = Reader::new(text.as_bytes(), reading);
    let entries = reader.unwrap_or_else(|error| panic!("{text}{error}")).map(Result::unwrap);
    let found: Vec<_> = entries.map(|entry| (entry.board, entry.damage)).collect();
    let expected: Vec<_> = boards.iter().map(|board| (board.clone(), None)).collect();
    assert!(found == expected, "{text}{found:?}");
}

fn solutions(problem: &Problem) -> Vec<Board> {
    problem.solutions().unwrap().map(|solution| Board::from(&solution)).collect()
}

#[test]
fn solutions_in_every_style() {
    for size in [1, 4, 5, 6, 7, 8, 10, 26, 27, 200] {
        let problem = Problem::new(size).unwrap();
        let boards =
            if size <= 8 { solutions(&problem) } else { vec![(&problem.solve().unwrap()).into()] };
        for style in styles() {
            for boards in [&boards[..], &boards[..1], &boards[..boards.len().min(2)]] {
                let text = write(&problem, boards, style);
                assert_reads_back(&text, boards, style, Reading::default());
                let mut reader = Reader::new(text.as_bytes(), Reading::default()).unwrap();
                assert_eq!(
                    (reader.by_ref().count(), reader.skipped_lines()),
                    (boards.len(), 0),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn wrong_boards_of_the_sizes_without_solutions() {
    for rows in [&[0, 1][..], &[1, 0], &[0, 2, 1], &[0, 1, 2]] {
        let queens = rows.iter().enumerate().map(|(column, &row)| Square::new(column, row));
        let boards = [Board::new(rows.len(), queens).unwrap()];
        for style in styles() {
            let text = write(&Problem::new(rows.len()).unwrap(), &boards, style);
            assert_reads_back(&text, &boards, style, Reading::default());
        }
    }
}

#[test]
fn a_header_alone_gives_the_size() {
    for (text, size) in [("q1\n", 1), ("q1,q2\n", 2), ("row1,row2,row3,orbit\n", 3)] {
        let reader = Reader::new(text.as_bytes(), Reading::default()).unwrap();
        assert_eq!((reader.notation().size, reader.count()), (size, 0));
    }
}

#[test]
fn the_orbit_column_with_and_without_a_header() {
    for size in [1, 4, 5, 6, 7, 8, 9] {
        let classes = common::classes(&Problem::new(size).unwrap()).into_iter();
        let (mut text, mut boards) = (String::new(), Vec::new());
        for (solution, orbit) in classes {
            text.extend(solution.rows().iter().map(|row| format!("{},", row + 1)));
            text += &format!("{orbit}\n");
            boards.push(Board::from(&solution));
        }
        let header: String = (1..=size).map(|column| format!("q{column},")).collect();
        let (style, mut reading) = (Style::default(), Reading::default());
        assert_reads_back(&format!("{header}orbit\n{text}"), &boards, style, reading);
        // `1,1` is also a board of two columns.
        reading.size = (size == 1).then_some(1);
        assert_reads_back(&text, &boards, style, reading);
    }
}

#[test]
fn blocked_squares_in_grids() {
    for size in [1, 2, 3, 8, 30] {
        let blocked = Problem::new(size).unwrap().block(Square::new(0, size - 1)).unwrap();
        let fixed = blocked.clone().place(Square::new(size - 1, 0));
        for problem in [Some(blocked), fixed.ok()].into_iter().flatten() {
            let board = Board::new(size, problem.placed().iter().copied()).unwrap();
            let text = write(&problem, &[board], Format::Grid.into());
            let read = read_puzzle(text.as_bytes(), Reading::default());
            assert_eq!(
                read.unwrap_or_else(|error| panic!("{text}{error}")).problem,
                problem,
                "{text}"
            );
        }
    }
}

#[test]
fn a_long_line() {
    let problem = Problem::new(50_000).unwrap();
    let boards = [Board::from(&problem.solve().unwrap())];
    for style in [Format::Csv, Format::Jsonl, Format::Squares].map(Style::from) {
        assert_reads_back(&write(&problem, &boards, style), &boards, style, Reading::default());
    }
}

/// The lines and boards of a file, and the words of the error that ends it.
type Read = (Vec<(u64, Board)>, Option<String>);

fn read(source: impl std::io::Read, reading: Reading) -> Read {
    let mut boards = Vec::new();
    let outcome = Reader::new(source, reading).and_then(|mut reader| {
        let size = reader.notation().size;
        reader.try_for_each(|entry| {
            let entry = entry?;
            assert_eq!(entry.board.size(), size);
            boards.push((entry.line, entry.board));
            Ok(())
        })
    });
    (boards, outcome.err().map(|error| error.to_string()))
}

/// Checks what holds of any input: its boards come in the order of their lines and have one size,
/// and it gives the same boards, puzzle or refusal when it arrives in pieces, as from a pipe. Says
/// whether it had a board.
fn read_anything(bytes: &[u8], size: Option<usize>) -> bool {
    let in_pieces = || {
        let (first, rest) = bytes.split_at(bytes.len().min(1));
        std::io::Read::chain(first, rest)
    };
    let mut reading = Reading::default();
    (reading.size, reading.by_row) = (size, bytes.len() % 2 == 1);
    let words = |error: queens::Error| error.to_string();
    assert_eq!(
        read_puzzle(in_pieces(), reading).map_err(words),
        read_puzzle(bytes, reading).map_err(words)
    );
    let (boards, error) = read(bytes, reading);
    assert!(boards.is_sorted_by_key(|(line, _)| *line));
    let has_board = !boards.is_empty();
    assert_eq!(read(in_pieces(), reading), (boards, error));
    has_board
}

const CASES: usize = 1000;

#[test]
fn arbitrary_bytes_are_no_boards() {
    let mut random = Rng::with_seed(1850);
    for _ in 0..CASES {
        let bytes: Vec<_> = (0..random.usize(10..100)).map(|_| random.u8(..)).collect();
        assert!(!read_anything(&bytes, None), "{bytes:?}");
    }
}

#[test]
fn jumbled_notation() {
    const FRAGMENTS: &str = "0~1~2~3~4~-1~2147483648~1e99~Q~x~q1~q2~row1~a1~b2~null~orbit~letting n = ~\
                             letting blocks = ~♛~.~,~,~;~ ~ ~\t~\n~\n~\r~[~]~(~)~{~}~|~/~:~\"";
    let fragments: Vec<_> = FRAGMENTS.split('~').collect();
    let mut random = Rng::with_seed(1851);
    let mut with_boards = 0;
    for _ in 0..CASES {
        let text: String =
            (0..random.usize(..60)).map(|_| fragments[random.usize(..fragments.len())]).collect();
        with_boards +=
            usize::from(read_anything(text.as_bytes(), random.bool().then(|| random.usize(1..6))));
    }
    assert!(with_boards > CASES / 50, "{with_boards}");
}

#[test]
fn damaged_files() {
    let problem = Problem::new(6).unwrap();
    let files: Vec<_> =
        styles().into_iter().map(|style| write(&problem, &solutions(&problem), style)).collect();
    let mut random = Rng::with_seed(1852);
    let mut with_boards = 0;
    for _ in 0..CASES {
        let mut bytes = files[random.usize(..files.len())].clone().into_bytes();
        for _ in 0..random.usize(1..6) {
            let start = random.usize(..=bytes.len());
            let end = bytes.len().min(start + random.usize(..12));
            bytes.splice(start..end, random.bool().then(|| random.u8(..)));
        }
        with_boards += usize::from(read_anything(&bytes, None));
    }
    assert!(with_boards > CASES * 9 / 10, "{with_boards}");
}

#[test]
fn partial_boards() {
    let (styles, problem) = (styles(), Problem::new(8).unwrap());
    let mut random = Rng::with_seed(1853);
    for _ in 0..2 * CASES {
        let style = styles[random.usize(..styles.len())];
        let [mut columns, mut rows] = [[0, 1, 2, 3, 4, 5, 6, 7]; 2];
        random.shuffle(&mut columns);
        random.shuffle(&mut rows);
        let queens = columns.into_iter().zip(rows).take(random.usize(2..=8));
        let boards = [Board::new(8, queens.map(|(column, row)| Square::new(column, row))).unwrap()];
        let mut reading = Reading::default();
        if style.format.is_numeric() || style.format == Format::Squares {
            (reading.size, reading.base) = (Some(8), Some(u8::from(!style.zero_based)));
        }
        assert_reads_back(&write(&problem, &boards, style), &boards, style, reading);
    }
}
