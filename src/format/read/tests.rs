//! The shortcuts and the cutting of a stream, each against the plain way.

use super::reader::Reader;
use super::source::Source;
use super::table::{Heading, Table};
use super::text::Text;
use super::{Entry, Reading};
use crate::format::{Format, Style, Writer, unpack};
use crate::{Board, Problem};
use fastrand::Rng;

fn list(size: usize, format: Format) -> String {
    let problem = Problem::new(size).unwrap();
    let mut text = Vec::new();
    let mut writer = Writer::new(&mut text, &problem, Style::from(format)).unwrap();
    problem
        .solutions()
        .unwrap()
        .for_each(|solution| writer.write(&Board::from(&solution)).unwrap());
    writer.finish().unwrap();
    String::from_utf8(text).unwrap()
}

/// The faults among `entries`, which say where two readings part.
fn faults(entries: &[Entry]) -> Vec<(u64, usize, Option<&str>)> {
    let wrong = entries.iter().filter(|entry| entry.damage.is_some() || !entry.board.is_solution());
    wrong.map(|entry| (entry.line, entry.board.size(), entry.damage.as_deref())).collect()
}

/// The boards of free text, and the number of skipped lines.
fn read_in_pages_of(length: usize, text: &str) -> (Vec<Entry>, u64) {
    let mut source = Source::new(unpack::stream(Box::new(text.as_bytes())).unwrap()).unwrap();
    let mut text = Text::new(Reading::default(), length);
    let (mut entries, mut skipped_lines) = (Vec::new(), 0);
    while let Some(boards) = text.next_boards(&mut source).unwrap() {
        entries.extend((0..boards.len()).map(|index| boards.entry(index)));
        skipped_lines += boards.skipped_lines;
    }
    (entries, skipped_lines)
}

#[test]
fn pages_give_the_boards_that_the_whole_text_does() {
    let lines = list(9, Format::Jsonl);
    let bare = lines.replace(['[', ']'], "");
    let label = |(line, number): (&str, usize)| format!("Solution {number}:\n{line} after 5 ms\n");
    let grids = list(9, Format::Grid);
    let rows: Vec<_> = grids
        .lines()
        .filter(|line| line.contains('Q'))
        .map(|line| line[2..].replace(' ', ""))
        .collect();
    let side_by_side = |two: &[String]| {
        (0..9).map(|row| format!("{}   {}\n", two[row], two[9 + row])).collect::<String>() + "\n"
    };
    let texts = [
        lines.lines().zip(1..).map(label).collect(),
        list(9, Format::Json).replace('\n', ""),
        bare.replace('\n', "\n\n").replace(',', "\n"),
        bare.lines()
            .map(|line| {
                format!(
                    "9\n{}\n",
                    line.replacen(',', " ", 5).replacen(',', "\n", 1).replace(',', " ")
                )
            })
            .collect(),
        rows.chunks(18).map(side_by_side).collect(),
        list(9, Format::Squares),
        list(9, Format::Fen),
        list(9, Format::Matrix),
        grids.clone(),
        lines.clone(),
    ];
    let unparted = bare.replace(',', "\n");
    assert!(read_in_pages_of(2000, &unparted) == read_in_pages_of(usize::MAX / 2, &unparted));
    let mut random = Rng::with_seed(1854);
    for text in texts {
        let whole = read_in_pages_of(usize::MAX / 2, &text);
        assert_eq!(whole.0.iter().filter(|entry| entry.board.is_solution()).count(), 352, "{text}");
        for _ in 0..4 {
            let length = random.usize(1500..4000);
            assert!(read_in_pages_of(length, &text) == whole, "{length}: {text}");
            // The damage falls near the end of the first page.
            let mut damaged = text.clone();
            let place = length - random.usize(..length / 8);
            damaged.replace_range(place..place + 3, "?");
            let whole = read_in_pages_of(usize::MAX / 2, &damaged);
            let paged = read_in_pages_of(length, &damaged);
            assert_eq!(
                (faults(&paged.0), paged.1),
                (faults(&whole.0), whole.1),
                "{length}, {place}: {damaged}"
            );
            assert!(paged == whole, "{length}, {place}: {damaged}");
        }
    }
}

#[test]
fn a_page_grows_for_a_board_that_is_longer() {
    let solution = Problem::new(2000).unwrap().solve().unwrap();
    let numbers: Vec<_> = solution.rows().iter().map(usize::to_string).collect();
    let wrapped: Vec<_> = numbers.chunks(10).map(|line| line.join(" ")).collect();
    for board in [
        numbers.join(","),
        numbers.join("\n"),
        format!("[{}]", wrapped.join("\n")),
        solution.to_string(),
    ] {
        let (entries, _) = read_in_pages_of(1000, &format!("Title\n{board}\n\n{board}\n"));
        assert_eq!((faults(&entries), entries.len()), (Vec::new(), 2), "{board}");
        let boards: Vec<_> = entries.into_iter().map(|entry| (entry.board, entry.damage)).collect();
        assert!(boards == vec![(Board::from(&solution), None); 2], "{board}");
    }
}

#[test]
fn a_table_reads_on_both_sides_of_the_largest_size_of_the_shortcut() {
    for size in [99, 100, 101] {
        let problem = Problem::new(size).unwrap();
        let board = Board::from(&problem.solve().unwrap());
        let mut text = Vec::new();
        let mut writer = Writer::new(&mut text, &problem, Style::from(Format::Csv)).unwrap();
        writer.write(&board).unwrap();
        writer.finish().unwrap();
        let entries = Reader::new(&text[..], Reading::default()).unwrap();
        assert_eq!(entries.map(|entry| entry.unwrap().board).collect::<Vec<_>>(), [board]);
    }
}

#[test]
fn the_shortcut_for_plain_rows_agrees_with_the_csv_crate() {
    const CELLS: [&str; 9] = ["0", "5", "04", "", "x", "14", "101", "4294967297", "1,1"];
    let mut random = Rng::with_seed(1855);
    let (mut plain, mut other) = (0, 0);
    for header in ["q1,q2,q3,q4", "row1,row2,row3,row4", "id,q3,q1,q2,q4", "q1,q2,q3,q4,orbit"] {
        for _ in 0..300 {
            let mut cell = |_| {
                if random.u8(..16) == 0 {
                    CELLS[random.usize(..CELLS.len())].into()
                } else {
                    random.u8(1..=4).to_string()
                }
            };
            let mut line = || header.split(',').map(&mut cell).collect::<Vec<String>>().join(",");
            let text = format!("{header}\n{}\n{}\n", line(), line());
            let mut source =
                Source::new(unpack::stream(Box::new(text.as_bytes())).unwrap()).unwrap();
            let Heading::Table(header) = Heading::find(source.lines(1000).unwrap()) else {
                panic!("{text}")
            };
            let table = Table::new(header, &mut source, Reading::default()).unwrap();
            let rows = table.next_rows(&mut source).unwrap().unwrap();
            let entries = |boards: super::Boards| {
                (0..boards.len()).map(|index| boards.entry(index)).collect::<Vec<_>>()
            };
            match rows.parse_plainly() {
                Some(boards) => {
                    assert_eq!(entries(boards), entries(rows.parse_as_csv().unwrap()), "{text}");
                    plain += 1;
                }
                None => other += 1,
            }
        }
    }
    assert!(plain > 300 && other > 300, "{plain} {other}");
}
