//! Deciding from its start whether a file is a table, free text or a puzzle.

use super::boards::Boards;
use super::fields::{DELIMITERS, OPENERS};
use super::notation::{Kind, Notation};
use super::puzzle::{self, Marks, Sketch};
use super::reading::Reading;
use super::source::{Source, Window};
use super::table::{Header, Heading, Table};
use super::text::{PAGE, Text, wrong_boards_above_table};
use super::unread;
use crate::{Error, Result};

/// What reads the rest of a file.
pub(super) enum Body {
    Table(Table),
    Text(Box<Text>),
    Finished,
}

/// The first boards of a file, and what they show.
pub(super) struct Head {
    pub boards: Boards,
    pub notation: Notation,
    pub marks: Option<Marks>,
    pub body: Body,
}

impl Head {
    pub fn read(source: &mut Source, mut reading: Reading) -> Result<Self> {
        let window = source.lines(PAGE)?;
        let (heading, is_table) = (Heading::find(window), window.is_table);
        // The start is kept, since a file with no solution in it is looked at again.
        let is_last = window.is_last && window.text.len() <= puzzle::LONGEST_FILE;
        let kept = window.text[..window.text.floor_char_boundary(puzzle::LONGEST_FILE)].to_owned();
        let start = Window { text: &kept, first_line: 1, is_last, is_table };
        let whole = is_last.then_some(start);
        if let Some(whole) = whole.filter(|whole| puzzle::is_param(whole.text)) {
            return puzzle::sketch(whole, reading).map(Self::of_puzzle);
        }
        match heading {
            Heading::Table(header) => return Self::of_table(header, source, reading, whole),
            Heading::Printed { by_row } => reading.by_row = by_row,
            Heading::None => {}
        }
        Self::of_text(Text::new(reading, PAGE), source, reading, start)
    }

    fn of_table(
        header: Header,
        source: &mut Source,
        reading: Reading,
        whole: Option<Window>,
    ) -> Result<Self> {
        if let Some(whole) = whole.filter(|_| reading.or_puzzle)
            && let Ok(sketch) = puzzle::sketch(whole, reading)
        {
            return Ok(Self::of_puzzle(sketch));
        }
        let above = source.bytes(header.start)?.text.to_owned();
        let above = Window { text: &above, first_line: 1, is_last: true, is_table: false };
        let (delimiter, damage, line) = (header.delimiter, header.damage, header.line);
        let table = Table::new(header, source, reading)?;
        let notation = table.notation;
        let mut boards = wrong_boards_above_table(above, notation, delimiter)?;
        if let Some(cause) = damage {
            boards.push_damage(cause, line);
        }
        Ok(Self { boards, notation, marks: None, body: Body::Table(table) })
    }

    fn of_text(
        mut text: Text,
        source: &mut Source,
        reading: Reading,
        start: Window,
    ) -> Result<Self> {
        let whole = start.is_last.then_some(start);
        let first_boards = text.next_boards(source)?;
        if !text.has_solution() && unread::has_board(start.text) {
            return Self::without_boards(reading, start.text.lines().count() as u64);
        }
        let (Some(boards), Some(notation)) = (first_boards, text.notation()) else {
            return match whole.map(|whole| last_resort(whole, reading)).transpose()?.flatten() {
                Some(sketch) => Ok(Self::of_puzzle(sketch)),
                None => Self::without_boards(reading, text.skipped_lines),
            };
        };
        if let Some(whole) = whole {
            let may_be_a_puzzle = !text.has_solution() || reading.marks_are_queens.is_some();
            if reading.or_puzzle
                && may_be_a_puzzle
                && let Ok(sketch) = puzzle::sketch(whole, reading)
            {
                return Ok(Self::of_puzzle(sketch));
            }
            check_padding(whole.text, &boards, reading)?;
        }
        Ok(Self { boards, notation, marks: None, body: Body::Text(Box::new(text)) })
    }

    fn of_puzzle(Sketch { entry, marks }: Sketch) -> Self {
        let notation = entry.notation;
        let mut boards = Boards::new(notation);
        boards.push_entry(entry);
        Self { boards, notation, marks, body: Body::Finished }
    }

    /// A file without boards is an empty list, if it is known of what size.
    fn without_boards(reading: Reading, skipped_lines: u64) -> Result<Self> {
        let size = reading.size.ok_or(Error::NoBoard)?;
        let notation =
            Notation::new(Kind::Numbers, size).numbered(reading.base.unwrap_or(1), reading.by_row);
        let mut boards = Boards::new(notation);
        boards.skipped_lines = skipped_lines;
        Ok(Self { boards, notation, marks: None, body: Body::Finished })
    }
}

/// A file with nothing like a full board may still draw or name a few queens. A few numbers are a
/// puzzle only to a caller who expects one.
fn last_resort(whole: Window, reading: Reading) -> Result<Option<Sketch>> {
    match puzzle::sketch(whole, reading) {
        Ok(sketch) if reading.or_puzzle || !sketch.entry.notation.kind.is_numbered() => {
            Ok(Some(sketch))
        }
        Ok(_) | Err(Error::NoBoard) => Ok(None),
        Err(doubt @ Error::UnknownQueen) => Err(doubt),
        Err(doubt @ Error::UnknownSize(_)) if is_all_values(whole.text) => Err(doubt),
        Err(refusal) if reading.or_puzzle => Err(refusal),
        Err(_) => Ok(None),
    }
}

/// Whether a text has no word in it, so that its squares or pairs are not part of a sentence.
fn is_all_values(text: &str) -> bool {
    let is_word = |word: &str| word.chars().count() > 1 && word.chars().all(char::is_alphabetic);
    let starts_as_a_queen = text
        .trim_start()
        .starts_with(|first: char| first.is_alphanumeric() || OPENERS.contains(&first));
    starts_as_a_queen && !text.split_whitespace().any(is_word)
}

/// Nothing shows whether the empty fields beside the only board are columns of it.
fn check_padding(text: &str, boards: &Boards, reading: Reading) -> Result<()> {
    let line = text.trim_matches(['\n', ' ']);
    let empty_fields = line.len() - line.trim_matches(DELIMITERS).len();
    let is_lone_list =
        boards.len() == 1 && !line.contains(['\n', '|']) && boards.entry(0).board.is_solution();
    if is_lone_list && empty_fields > 1 && reading.size.is_none() {
        return Err(Error::UnknownSize(
            "the empty fields may be missing queens or unused cells".into(),
        ));
    }
    Ok(())
}
