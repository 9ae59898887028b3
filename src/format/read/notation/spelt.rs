//! Boards that are spelt as one word: `1302`, `a2b4c1d3` and FEN.

use super::flat;
use crate::format::read::{Item, Kind, Record, Syntax, commonest, token};

pub const DIGITS: Syntax = Syntax { kind: Kind::Numbers, read: |it, out| words(it, out, digits) };
pub const SQUARES: Syntax = Syntax { kind: Kind::Squares, read: |it, out| words(it, out, squares) };
pub const FEN: Syntax = Syntax { kind: Kind::Named("FEN"), read: |it, out| words(it, out, fen) };
pub const MATRIX: Syntax = Syntax { read: matrix, ..flat::MATRIX };

/// A record for each word that spells a board. A record without one stays as it is.
fn words(record: Record, out: &mut Vec<Record>, spell: fn(&str, &mut Record) -> bool) {
    let Record { line, setting, is_last, ref damage, .. } = record;
    let count = out.len();
    for word in record.text.split([' ', '\t', ',', ';', '|']).take(200_000) {
        let mut board =
            Record { line, setting, is_last, damage: damage.clone(), ..Record::default() };
        if word.len() < 1 << 16 && spell(word.trim_matches(['"', '\'', '.']), &mut board) {
            if !board.certain && record.has_scrap && record.items.last() == Some(&Item::Word) {
                board.spoil("a stray symbol follows the board");
            }
            out.push(board);
        }
    }
    out.extend((out.len() == count).then_some(record));
}

/// A short number counts the boards, and one such as 2024 is a year.
fn digits(word: &str, board: &mut Record) -> bool {
    let digits = word.chars().map(|c| c.to_digit(10));
    board.items.extend(digits.map(|it| it.map_or(Item::Word, |it| Item::Number(it as i32))));
    board.values() > 2 && !word.contains('.') && !matches!(word.parse(), Ok(2014..=2029))
}

fn matrix(record: Record, out: &mut Vec<Record>) {
    let mut lists = Vec::new();
    words(record, &mut lists, digits);
    lists.into_iter().for_each(|list| (flat::MATRIX.read)(list, out));
}

fn squares(word: &str, board: &mut Record) -> bool {
    let names = word.as_bytes().chunk_by(|a, b| !a.is_ascii_digit() || b.is_ascii_digit());
    board.items.extend(names.flat_map(str::from_utf8).flat_map(token::items));
    board.values() > 1
}

/// The piece placement of Forsyth–Edwards Notation, on a board of any size.
fn fen(word: &str, board: &mut Record) -> bool {
    let is_known = |c: char| matches!(c, '0'..='9' | 'Q' | 'q' | '/');
    let ranks: Vec<_> = word.split('/').map(rank).collect();
    let size = commonest(ranks.iter().map(String::len).chain([ranks.len()])).unwrap_or(1);
    if let Some(piece) = word.chars().find(|&c| !is_known(c)) {
        board.spoil(format!("{piece:?} is not a queen"));
    } else if ranks.len() != size {
        board.spoil(format!("the position has {} ranks instead of {size}", ranks.len()));
    }
    for (rank, row) in ranks.iter().zip((0..size as i32).rev()) {
        if rank.len() != size {
            board.spoil(format!("rank {} has {} squares instead of {size}", row + 1, rank.len()));
        }
        board.items.extend(rank.match_indices(['Q', 'q']).map(|it| Item::Square(it.0 as i32, row)));
    }
    board.size = Some(size);
    board.certain = ranks.len() > 1;
    // A date, a fraction or a path has no queen, or mostly other letters.
    let is_alike = word.matches(is_known).count() * 3 >= word.len() * 2;
    board.damage.is_none() && size > 1 || !board.items.is_empty() && is_alike
}

/// `1Q2` as `.Q..`.
fn rank(text: &str) -> String {
    let mut squares = String::with_capacity(32);
    for part in text.split_inclusive(|c: char| !c.is_ascii_digit()) {
        let piece = part.trim_start_matches(|c: char| c.is_ascii_digit());
        let gap = token::numbers(part).next().unwrap_or(0).min(201);
        squares.extend((0..gap).map(|_| '.'));
        squares += piece;
    }
    squares
}
