//! A puzzle that names its fixed queens: as a list, as pairs, as squares or in FEN.

use super::{Line, second_board};
use crate::format::Format;
use crate::format::read::draft::{Draft, Queen};
use crate::format::read::entry::Entry;
use crate::format::read::lexer::{Lexeme, OPEN, Token, tokens};
use crate::format::read::notation::{Kind, Notation};
use crate::format::read::reading::Reading;
use crate::format::read::{fen, fields};
use crate::{Error, Problem, Result};

/// With no size given, fewer numbers than this are not taken for a board.
const SHORTEST_LIST: usize = 3;
/// Words that would make the squares after them something other than queens.
const NOT_QUEENS: [&str; 4] = ["block", "forbid", "exclu", "obstacle"];
/// Words that belong to a pair, and so do not make its line a title.
const COORDINATES: [&str; 8] = ["row", "col", "column", "queen", "x", "y", "r", "c"];

pub(super) fn entry(lines: &[Line], reading: Reading) -> Result<Entry> {
    let code =
        lines.iter().filter(|line| !fields::is_comment(line.text) && !line.text.starts_with('%'));
    let body: Vec<_> = code.clone().filter_map(|&line| without_label(line)).collect();
    let Some(first) = body.first() else { return Err(Error::NoBoard) };
    let names_others =
        |line: &&Line| NOT_QUEENS.iter().any(|word| line.text.to_lowercase().contains(word));
    if let Some(line) = code.clone().find(names_others) {
        return Err(Error::BlockedInList { line: line.number });
    }
    let text = body.iter().map(|line| line.text).collect::<Vec<_>>().join("\n");
    let values: Vec<_> = tokens(&text).filter(|token| token.lexeme != Lexeme::Word).collect();
    let line_of = |offset: usize| body[text[..offset].matches('\n').count()].number;

    if text.contains(['Q', 'q'])
        && let [draft, others @ ..] = &fen::drafts(&text)[..]
    {
        if let Some(second) = others.first() {
            return Err(second_board(line_of(second.span.start)));
        }
        Format::Fen.check_size(draft.size)?;
        return Ok(draft.clone().into_entry(first.number, Notation::new(Kind::Fen, draft.size)));
    }
    if matches!(values[0].lexeme, Lexeme::Square(..)) && !text.contains('=') {
        return named(squares(&text), Kind::Squares, first.number, reading);
    }
    if let Some(draft) = pairs(&text, &values, reading) {
        return named(draft, Kind::Pairs, first.number, reading);
    }
    let has_one_a_line = body.iter().all(|line| tokens(line.text).count() == 1);
    if body.len() > 1 && !has_one_a_line {
        return Err(second_board(body[1].number));
    }
    let unended = text.strip_suffix(['.', ';']).filter(|rest| rest.contains(']')).unwrap_or(&text);
    let list = &unended.trim_matches([' ', '[', ']', '(', ')', '{', '}']).replace('\n', " ");
    let draft = fields::draft(list, 0..list.len(), Kind::Numbers, reading.size);
    if reading.size.is_none() && draft.size < SHORTEST_LIST {
        return Err(Error::NoBoard);
    }
    self::list(draft, first.number, reading)
}

/// The line without any label such as `fixed:`, or `None` if it is a title and names no queen.
fn without_label(line: Line) -> Option<Line> {
    let is_value = |token: &Token| token.lexeme != Lexeme::Word;
    let labelled = line.text.split_once([':', '=']).filter(|(label, rest)| {
        let is_label =
            label.contains(char::is_alphabetic) && !tokens(label).any(|token| is_value(&token));
        is_label && !rest.contains([':', '=']) && tokens(rest).all(|token| is_value(&token))
    });
    let text = labelled.map_or(line.text, |(_, rest)| rest);
    let (values, mut words): (Vec<_>, Vec<_>) = tokens(text).partition(is_value);
    words.retain(|word| {
        !COORDINATES.iter().any(|known| known.eq_ignore_ascii_case(&text[word.span()]))
    });
    // A lone number after a label is a remark, such as the number of solutions.
    let least = if labelled.is_some() { 1 } else { words.len() };
    (values.len() > least || names_a_queen(text, &values)).then_some(Line { text, ..line })
}

/// Whether `text` has a square or a pair. Such a line is never passed over as a title, however many
/// words it has, since its queen would be lost.
fn names_a_queen(text: &str, values: &[Token]) -> bool {
    let is_square = |token: &Token| {
        let is_lower_case = text[token.span()].starts_with(char::is_lowercase)
            || values.len() == tokens(text).count();
        is_lower_case && matches!(token.lexeme, Lexeme::Square(0..26, _))
    };
    let is_pair = |two: &[Token]| text[two[0].end..two[1].start].trim() == ",";
    values.iter().any(is_square) || values.windows(2).any(is_pair)
}

fn squares(text: &str) -> Draft {
    let queen = |token: Token| match token.lexeme {
        Lexeme::Square(place, value) => Queen { place, value },
        _ => Queen { place: 0, value: -1 },
    };
    Draft::of_queens(0..0, tokens(text).map(queen).collect())
}

/// The numbers as pairs, if the text within each pair is the same, and differs from that between.
fn pairs(text: &str, values: &[Token], reading: Reading) -> Option<Draft> {
    let (pairs, []) = values.as_chunks::<2>() else { return None };
    let gap =
        |before: &Token, after: &Token| text[before.end..after.start].replace([' ', '\t'], "");
    let inner = gap(&pairs[0][0], &pairs[0][1]);
    let are_alike = pairs.iter().all(|[first, second]| gap(first, second) == inner);
    let are_apart = pairs.windows(2).all(|two| gap(&two[0][1], &two[1][0]) != inner);
    // A list with empty fields, such as `,4,,5`, may have just two numbers and be no pair.
    let is_list = pairs.len() == 1
        && (reading.size == Some(2)
            || fields::split(text).len() > 2 && !text.contains(char::is_alphabetic));
    let has_blanks = text.contains(",,") || text.contains(";;") || text.contains("\t\t");
    if !are_alike || !are_apart || is_list || has_blanks {
        return None;
    }
    let is_row_first = inner.to_lowercase().contains("col") && !reading.by_row;
    let queen = |pair: &[Token; 2]| match pair.map(|token| token.lexeme) {
        [Lexeme::Number(value), Lexeme::Number(place)] if is_row_first => {
            Some(Queen { place, value })
        }
        [Lexeme::Number(place), Lexeme::Number(value)] => Some(Queen { place, value }),
        _ => None,
    };
    Some(Draft::of_queens(0..0, pairs.iter().map(queen).collect::<Option<_>>()?))
}

/// The puzzle whose queens are given as pairs or squares. They show its size only if they fill it.
fn named(draft: Draft, kind: Kind, line: u64, reading: Reading) -> Result<Entry> {
    let is_full = draft.size > SHORTEST_LIST
        && draft.queens.iter().all(|queen| {
            queen.place.max(queen.value) < draft.size as i32 + i32::from(kind == Kind::Pairs)
        });
    let size = reading.size.or(is_full.then_some(draft.size));
    let size = size.ok_or_else(|| Error::UnknownSize("the queens do not fill a board".into()))?;
    Problem::new(size)?;
    let has = |number: i32| {
        draft.queens.iter().any(|queen| queen.place == number || queen.value == number)
    };
    let base = match (reading.base, has(0), has(size as i32)) {
        _ if kind == Kind::Squares => 0,
        (Some(base), ..) => base,
        (None, true, false) => 0,
        (None, false, true) => 1,
        _ => return Err(Error::UnknownBase { size }),
    };
    Ok(draft.into_entry(line, Notation::new(kind, size).numbered(base, reading.by_row)))
}

/// A list in which a number below the base is an open column.
pub(super) fn list(mut draft: Draft, line: u64, reading: Reading) -> Result<Entry> {
    let size = reading.size.unwrap_or(draft.size);
    Problem::new(size)?;
    let count = |number: i32| draft.queens.iter().filter(|queen| queen.value == number).count();
    let has_queens = draft.queens.iter().any(|queen| queen.value >= 0);
    let is_sound = draft.size == size && draft.queens_within(size) == size;
    let base = match reading.base {
        Some(base) => base,
        None if count(size as i32) > 0 || count(0) > 1 || !has_queens || !is_sound => 1,
        None if count(0) > 0 || count(-1) > 0 => 0,
        None => return Err(Error::UnknownBase { size }),
    };
    for queen in draft.queens.iter_mut().filter(|queen| (-1..base.into()).contains(&queen.value)) {
        queen.value = OPEN;
    }
    Ok(draft.into_entry(line, Notation::new(Kind::Numbers, size).numbered(base, reading.by_row)))
}
