//! The piece placement of Forsyth–Edwards Notation, on a board of any size.

use crate::format::read::{Item, Record, commonest, token};

pub fn board(record: Record) -> Record {
    let word = &record.word;
    if !word.contains(['/', 'Q', 'q']) {
        return record;
    }
    let is_known = |c: char| matches!(c, '0'..='9' | 'Q' | 'q' | '/');
    let ranks: Vec<_> = word.split('/').take(1000).map(rank).collect();
    let size = commonest(ranks.iter().map(String::len).chain([ranks.len()])).unwrap_or(1);
    let mut board =
        Record { items: Vec::new(), size: (ranks.len() > 1).then_some(size), ..record.clone() };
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
    // A date, a fraction or a path has no queen, or mostly other letters.
    let is_alike = !board.items.is_empty() && word.matches(is_known).count() * 3 >= word.len() * 2;
    if is_alike || (board.damage.is_none() && size > 1) { board } else { record }
}

/// `1Q2` as `.Q..`, as far as any board goes.
fn rank(text: &str) -> String {
    let mut squares = String::new();
    for part in text.split_inclusive(|c: char| !c.is_ascii_digit()).take(201) {
        squares += &".".repeat(token::numbers(part).next().unwrap_or(0).min(201) as usize);
        squares += part.trim_start_matches(|c: char| c.is_ascii_digit());
    }
    squares
}
