//! Lists with nothing between their values, respelt as ordinary ones.

use crate::format::read::lines::{End, Line};

/// `1302` as `[1,3,0,2]`.
pub fn digits(line: &Line) -> String {
    unpack(line, |before, next| before.is_ascii_digit() || next.is_ascii_digit())
}

/// `a2b4c1d3` as `[a2,b4,c1,d3]`.
pub fn squares(line: &Line) -> String {
    unpack(line, |before, next| before.is_ascii_digit() && !next.is_ascii_digit())
}

/// Takes the longest words with digits apart. Much shorter ones number or count the boards.
fn unpack(line: &Line, parts: fn(char, char) -> bool) -> String {
    let is_gap = |c: char| !c.is_ascii_alphanumeric() && !"./#?".contains(c);
    let length = |word: &str| if word.contains(char::is_numeric) { word.len() } else { 0 };
    let longest = line.text.split(is_gap).map(length).max().unwrap_or(0);
    let shortest = (longest / 2 + 1).max(if line.end == End::File { 1 } else { 3 });
    let mut text = String::new();
    for piece in line.text.split_inclusive(is_gap) {
        let word = piece.trim_end_matches(is_gap).trim_end_matches('.');
        if length(word) < shortest || word.contains('.') {
            text.extend(piece.chars().filter(|c| !c.is_ascii_digit()));
            continue;
        }
        text.push('[');
        for (c, next) in word.chars().zip(word.chars().skip(1).chain([' '])) {
            text.push(c);
            text.extend((next != ' ' && parts(c, next)).then_some(','));
        }
        text.extend(["]", &piece[word.len()..]]);
    }
    text
}
