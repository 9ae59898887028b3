//! An alphabet of pen strokes, so that no picture needs a font.

use std::collections::HashMap;
use std::sync::LazyLock;

/// The height of a capital in a glyph's own units. Its top is at y = 0.
pub const CAPITAL: f64 = 14.0;
/// The space between two glyphs, in the same units.
const GAP: f64 = 3.6;
pub const STROKE_WIDTH: f64 = 1.7;

pub struct Glyph {
    pub width: f64,
    /// SVG path data, to be stroked.
    pub strokes: &'static str,
}

/// Each line of the file is a character, its width and its strokes.
static ALPHABET: LazyLock<HashMap<char, Glyph>> = LazyLock::new(|| {
    let parse = |line: &'static str| {
        let (name, rest) = line.split_once(' ')?;
        let (width, strokes) = rest.split_once(' ')?;
        Some((name.parse().ok()?, Glyph { width: width.parse().ok()?, strokes }))
    };
    let space = (' ', Glyph { width: 3.5, strokes: "" });
    include_str!("alphabet.txt").lines().filter_map(parse).chain([space]).collect()
});

/// A character outside the alphabet is drawn as a question mark.
pub fn glyph(character: char) -> &'static Glyph {
    ALPHABET.get(&character).unwrap_or_else(|| &ALPHABET[&'?'])
}

/// Each character of `text` that has strokes, and how far from the left it starts.
pub fn set(text: &str) -> impl Iterator<Item = (char, f64)> {
    let placed = text.chars().scan(0.0, |next, character| {
        let start = *next;
        *next += glyph(character).width + GAP;
        Some((character, start))
    });
    placed.filter(|&(character, _)| character != ' ')
}

/// How wide `text` is when its capitals are `height` tall.
pub fn width(text: &str, height: f64) -> f64 {
    let units: f64 = text.chars().map(|character| glyph(character).width + GAP).sum();
    (units - GAP).max(0.0) * height / CAPITAL
}

/// The tallest capitals, up to `height`, with which `text` fits in `room`.
pub fn fit(text: &str, height: f64, room: f64) -> f64 {
    height.min(room / width(text, 1.0))
}

/// `text`, less as much of its middle as it must lose to fit in `room`.
pub fn shorten(text: &str, height: f64, room: f64) -> String {
    if width(text, height) <= room {
        return text.into();
    }
    let characters: Vec<_> = text.chars().collect();
    let shortened = (1..=characters.len() / 2).map(|kept| {
        let start = String::from_iter(&characters[..kept]);
        let end = String::from_iter(&characters[characters.len() - kept..]);
        format!("{start}...{end}")
    });
    shortened.take_while(|text| width(text, height) <= room).last().unwrap_or_default()
}

/// The words of `text` as lines that fit in `room`, unless one word does not.
pub fn wrap(text: &str, height: f64, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width(&format!("{line} {word}"), height) <= room => {
                line.extend([" ", word])
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    #[test]
    fn printable_ascii_is_covered() {
        assert!((' '..='~').all(|character| super::ALPHABET.contains_key(&character)));
    }
}
