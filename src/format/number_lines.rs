//! The lines of a list, fast: the bytes of [`Punctuation::append`], two numbers at a time.

use super::numbers::Punctuation;
use super::{Style, text};
use crate::Batch;

/// Text is stored a whole word at a time, and what runs over is then overwritten.
const WORD: usize = 8;
/// More than any line and its overrun need. An index of type `u8` needs no check against it.
const ROOM: usize = 256 + WORD;
/// A batch's values are below this.
const VALUES: usize = 32;

type Room = [u8; ROOM];

pub(crate) struct NumberLines {
    punctuation: &'static Punctuation,
    separator: &'static str,
    /// For each row, its number and the mark after it.
    fields: Vec<String>,
    /// For each two rows, their fields. The last byte is the length of those.
    pairs: Box<[[u8; WORD]; VALUES * VALUES]>,
}

impl NumberLines {
    /// `None` unless the style's boards are lines of numbers.
    pub fn new(style: &Style) -> Option<Self> {
        let punctuation = text::punctuation(style.format)?;
        let numbers = (0..VALUES).map(|row| row + usize::from(style.base()));
        let fields: Vec<_> =
            numbers.map(|number| format!("{number}{}", punctuation.between)).collect();
        let pairs = Box::new(std::array::from_fn(|index| {
            let text = format!("{}{}", fields[index / VALUES], fields[index % VALUES]);
            let mut pair = padded(&text);
            pair[WORD - 1] = text.len() as u8;
            pair
        }));
        Some(Self { punctuation, separator: text::separator(style.format), fields, pairs })
    }

    /// The lines of a batch, each with the separator before it, and their length. That is the
    /// same for all, since each has the same numbers.
    pub fn lines(&self, batch: &Batch) -> (Vec<u8>, usize) {
        let Punctuation { open, close, between, shows_orbit, .. } = *self.punctuation;
        let orbits = if shows_orbit { batch.orbits() } else { &[] };
        let mut start = format!("{}{open}", self.separator);
        let fields_end = start.len() + self.fields[..batch.size()].concat().len();
        let numbers_end =
            if orbits.is_empty() { fields_end - between.len() } else { fields_end + 1 };
        let length = numbers_end + close.len();
        let shared = batch.shared_start();
        start.extend(shared.iter().map(|&row| &self.fields[usize::from(row)][..]));

        let start_words: Room = padded(&start);
        let close_word: [u8; WORD] = padded(close);
        let mut bytes = vec![0; batch.len() * length + ROOM];
        for (index, values) in batch.values().chunks_exact(batch.size()).enumerate() {
            let line = bytes[index * length..].first_chunk_mut().expect("there is room to spare");
            copy_start(line, &start_words, start.len());
            self.write_fields(line, start.len() as u8, &values[shared.len()..]);
            if let Some(orbit) = orbits.get(index) {
                line[fields_end] = b'0' + orbit;
            }
            store(line, numbers_end as u8, close_word);
        }
        bytes.truncate(bytes.len() - ROOM);
        (bytes, length)
    }

    /// Writes the fields of `values` from `end` on. What runs past them is overwritten later.
    #[inline(always)]
    fn write_fields(&self, line: &mut Room, mut end: u8, values: &[u8]) {
        let (pairs, odd) = values.as_chunks();
        for &[first, second] in pairs {
            let fields = self.pair(first, second);
            store(line, end, fields);
            end += fields[WORD - 1];
        }
        if let [last] = *odd {
            store(line, end, self.pair(last, 0));
        }
    }

    #[inline(always)]
    fn pair(&self, first: u8, second: u8) -> [u8; WORD] {
        self.pairs[(usize::from(first) * VALUES + usize::from(second)) % self.pairs.len()]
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
