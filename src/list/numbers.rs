//! Lines of small numbers, fast. The bytes are those of `format::Writer` and of the csv crate.

use crate::backtrack::{Found, Suffix};
use crate::format::{Format, Style};

/// Text is stored a whole word at a time, and what runs over is then overwritten.
const WORD: usize = 8;

/// Writes CSV or JSON Lines, two numbers at a time.
pub(super) struct NumberLines {
    /// For the bits of two rows, their numbers and commas. The last byte is the length of those.
    pairs: Vec<[u8; WORD]>,
    fields: Vec<String>,
    json: bool,
}

impl NumberLines {
    pub fn new(style: &Style) -> Self {
        let fields: Vec<_> =
            (0..32).map(|row| format!("{},", row + u8::from(!style.zero_based))).collect();
        let pair = |bits: usize| {
            let mut word = [0; WORD];
            for byte in fields[bits / 32].bytes().chain(fields[bits % 32].bytes()) {
                word[usize::from(word[WORD - 1])] = byte;
                word[WORD - 1] += 1;
            }
            word
        };
        Self {
            pairs: (0..32 * 32).map(pair).collect(),
            fields,
            json: style.format == Format::Jsonl,
        }
    }

    /// The lines of one task, and their length, which is the same for all: each has the same numbers.
    pub fn lines(&self, found: &Found) -> (Vec<u8>, usize) {
        let mut start = String::from(if self.json { "[" } else { "" });
        start.extend(found.prefix().iter().map(|&row| &self.fields[usize::from(row)][..]));
        let numbers: usize = self.fields[..found.size].iter().map(String::len).sum();
        let length = numbers + if self.json || !found.orbits.is_empty() { 2 } else { 0 };
        let (start_length, mut start) = (start.len(), start.into_bytes());
        start.resize(start_length.next_multiple_of(WORD), 0);

        let columns = (found.size - found.prefix().len()) as u32;
        let pairs: &[_; 32 * 32] = self.pairs.first_chunk().expect("every pair has an entry");
        let mut bytes = vec![0; found.suffixes.len() * length + WORD];
        for (index, suffix) in found.suffixes.iter().enumerate() {
            let line = &mut bytes[index * length..][..length + WORD];
            line.as_chunks_mut()
                .0
                .iter_mut()
                .zip(start.as_chunks::<WORD>().0)
                .for_each(|(to, from)| *to = *from);
            let mut rest = suffix.0.wrapping_shl(u128::BITS - columns * Suffix::ROW_BITS);
            let mut end = start_length;
            for _ in 0..columns.div_ceil(2) {
                let pair = pairs[(rest >> (u128::BITS - 2 * Suffix::ROW_BITS)) as usize];
                line[end..][..WORD].copy_from_slice(&pair);
                end += usize::from(pair[WORD - 1]);
                rest <<= 2 * Suffix::ROW_BITS;
            }
            if self.json {
                line[length - 2] = b']';
            } else if let Some(orbit) = found.orbits.get(index) {
                line[length - 2] = b'0' + orbit;
            }
            line[length - 1] = b'\n';
        }
        bytes.truncate(bytes.len() - WORD);
        (bytes, length)
    }
}
