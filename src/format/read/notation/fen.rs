//! The piece placement of Forsyth–Edwards Notation, on a board of any size.

use crate::format::read::{Item, Record, commonest, token};

pub fn board(mut word: Record) -> Record {
    // A date, a fraction or a path has no queen, or many other letters.
    let foreign = word.text.replace(|c| matches!(c, '0'..='9' | 'Q' | 'q' | '/'), "");
    let is_alike = word.text.contains(['Q', 'q']) && foreign.len() * 3 <= word.text.len();
    let ranks: Vec<_> = word.text.split('/').take(1000).map(rank).collect();
    let size = commonest(ranks.iter().map(String::len).chain([ranks.len()])).unwrap_or(1);
    let is_empty = |rank: &String| rank.len() == size && rank.bytes().all(|it| it == b'.');
    if !is_alike && (size == 1 || ranks.len() != size || !ranks.iter().all(is_empty)) {
        return word;
    } else if let Some(piece) = foreign.chars().next() {
        word.spoil(format!("{piece:?} is not a queen"));
    } else if ranks.len() != size {
        word.spoil(format!("the position has {} ranks instead of {size}", ranks.len()));
    }
    let mut items = Vec::new();
    for (rank, row) in ranks.iter().zip((0..size as i32).rev()) {
        if rank.len() != size {
            word.spoil(format!("rank {} has {} squares instead of {size}", row + 1, rank.len()));
        }
        items.extend(rank.match_indices(['Q', 'q']).map(|it| Item::Square(it.0 as i32, row)));
    }
    Record { items, size: (ranks.len() > 1).then_some(size).or(word.size), ..word }
}

/// `1Q2` as `.Q..`, as far as any board goes.
fn rank(text: &str) -> String {
    let parts = text.split_inclusive(|c: char| !c.is_ascii_digit()).take(201);
    let gap = |part| ".".repeat(token::numbers(part).next().unwrap_or(0).min(201) as usize);
    parts.map(|part| gap(part) + part.trim_start_matches(char::is_numeric)).collect()
}
