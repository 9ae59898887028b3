//! The lines of a list, fast: the bytes of [`Punctuation::append`], two numbers at a time.

use super::numbers::Punctuation;
use super::{Style, text};
use crate::backtrack::{Found, Suffix};

/// Text is stored a whole word at a time, and what runs over is then overwritten.
const WORD: usize = 8;
/// More than any line and its overrun need. An index of type `u8` needs no check against it.
const ROOM: usize = 256 + WORD;
const PAIR_BITS: u32 = 2 * Suffix::ROW_BITS;
const PAIRS_IN_HALF: u32 = u64::BITS / PAIR_BITS;

type Room = [u8; ROOM];

pub(crate) struct NumberLines {
    punctuation: &'static Punctuation,
    separator: &'static str,
    /// For each row, its number and the mark after it.
    fields: Vec<String>,
    /// For the bits of two rows, their fields. The last byte is the length of those.
    pairs: Box<[[u8; WORD]; 1 << PAIR_BITS]>,
}

impl NumberLines {
    /// `None` unless the style's boards are lines of numbers.
    pub fn new(style: &Style) -> Option<Self> {
        let punctuation = text::punctuation(style.format)?;
        let numbers = (0..32).map(|row| row + style.base());
        let fields: Vec<_> = numbers.map(|it| format!("{it}{}", punctuation.between)).collect();
        let pairs = Box::new(std::array::from_fn(|bits| {
            let text = format!("{}{}", fields[bits / 32], fields[bits % 32]);
            let mut pair = padded(&text);
            pair[WORD - 1] = text.len() as u8;
            pair
        }));
        Some(Self { punctuation, separator: text::separator(style.format), fields, pairs })
    }

    /// The lines of one task, each with the separator before it, and their length. That is the
    /// same for all, since each has the same numbers.
    pub fn lines(&self, found: &Found) -> (Vec<u8>, usize) {
        let Punctuation { open, close, between, shows_orbit, .. } = *self.punctuation;
        let orbits = if shows_orbit { &found.orbits[..] } else { &[] };
        let mut start = format!("{}{open}", self.separator);
        let fields_end = start.len() + self.fields[..found.size].concat().len();
        let numbers_end =
            if orbits.is_empty() { fields_end - between.len() } else { fields_end + 1 };
        let length = numbers_end + close.len();
        start.extend(found.prefix().iter().map(|&row| &self.fields[usize::from(row)][..]));

        let start_words: Room = padded(&start);
        let close_word: [u8; WORD] = padded(close);
        let columns = (found.size - found.prefix().len()) as u32;
        let mut bytes = vec![0; found.suffixes.len() * length + ROOM];
        for (index, &suffix) in found.suffixes.iter().enumerate() {
            let line = bytes[index * length..].first_chunk_mut().expect("there is room to spare");
            copy_start(line, &start_words, start.len());
            self.write_suffix(line, start.len() as u8, suffix, columns);
            if let Some(orbit) = orbits.get(index) {
                line[fields_end] = b'0' + orbit;
            }
            store(line, numbers_end as u8, close_word);
        }
        bytes.truncate(bytes.len() - ROOM);
        (bytes, length)
    }

    /// Fields come in twelves. Those past `columns` are overwritten by what follows.
    #[inline(always)]
    fn write_suffix(&self, line: &mut Room, end: u8, suffix: Suffix, columns: u32) {
        let rows = suffix.0.wrapping_shl(u128::BITS - columns * Suffix::ROW_BITS);
        let end = self.write_pairs(line, end, (rows >> u64::BITS) as u64);
        if columns > 2 * PAIRS_IN_HALF {
            let later_rows = rows << (PAIRS_IN_HALF * PAIR_BITS);
            self.write_pairs(line, end, (later_rows >> u64::BITS) as u64);
        }
    }

    /// Writes the twelve rows at the top of `rows`, and returns where they end.
    #[inline(always)]
    fn write_pairs(&self, line: &mut Room, mut end: u8, rows: u64) -> u8 {
        for index in 1..=PAIRS_IN_HALF {
            let bits = (rows >> (u64::BITS - index * PAIR_BITS)) as usize;
            let pair = &self.pairs[bits % self.pairs.len()];
            store(line, end, *pair);
            end += pair[WORD - 1];
        }
        end
    }
}

/// A copy of a fixed length is much faster, and most starts are short.
#[inline(always)]
fn copy_start(line: &mut Room, start: &Room, length: usize) {
    const SHORT: usize = 2 * WORD;
    line[..SHORT].copy_from_slice(&start[..SHORT]);
    if length > SHORT {
        line[SHORT..length].copy_from_slice(&start[SHORT..length]);
    }
}

#[inline(always)]
fn store(line: &mut Room, at: u8, word: [u8; WORD]) {
    line[usize::from(at)..][..WORD].copy_from_slice(&word);
}

fn padded<const LENGTH: usize>(text: &str) -> [u8; LENGTH] {
    let mut bytes = [0; LENGTH];
    bytes[..text.len()].copy_from_slice(text.as_bytes());
    bytes
}
