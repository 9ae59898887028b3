//! The lines of a list, fast: the bytes of [`Punctuation::append`], two numbers at a time.

use super::numbers::Punctuation;
use super::{Style, text};
use crate::Batch;
use crate::board::{Packed, Part, nibbles};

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

    /// Writes the lines of some solutions over the start of `bytes`, each with the separator before
    /// it, and gives their length. That is the same for all, since each has the same numbers. What
    /// follows the lines in `bytes` means nothing.
    pub fn lines(&self, part: &Part, bytes: &mut Vec<u8>) -> usize {
        match part {
            Part::Batch(batch) => self.of_batch(batch, bytes),
            Part::Packed(packed) => self.of_packed(packed, bytes),
        }
    }

    fn of_batch(&self, batch: &Batch, bytes: &mut Vec<u8>) -> usize {
        let orbits = if self.punctuation.shows_orbit { batch.orbits() } else { &[] };
        let shared = batch.shared_start();
        let layout = self.layout(batch.size(), shared, !orbits.is_empty());
        let solutions = batch.values().chunks_exact(batch.size());
        layout.lines(solutions.enumerate(), bytes, |line, start, (index, values)| {
            self.write_fields(line, start, &values[shared.len()..]);
            if let Some(orbit) = orbits.get(index) {
                line[layout.numbers_end - 1] = b'0' + orbit;
            }
        })
    }

    fn of_packed(&self, packed: &Packed, bytes: &mut Vec<u8>) -> usize {
        let of_byte: [_; 256] = std::array::from_fn(|ranks| {
            self.pair(packed.row((ranks >> nibbles::BITS) as u8), packed.row(ranks as u8))
        });
        let layout = self.layout(packed.size, &[packed.first], false);
        layout.lines(packed.keys.iter(), bytes, |line, mut end, key| {
            for ranks in key.to_be_bytes() {
                end = store_pair(line, end, of_byte[usize::from(ranks)]);
            }
        })
    }

    /// Of solutions of `size` that all start with the rows `shared`.
    fn layout(&self, size: usize, shared: &[u8], has_orbit: bool) -> Layout {
        let Punctuation { open, close, between, .. } = *self.punctuation;
        let mut start = format!("{}{open}", self.separator);
        let fields_end = start.len() + self.fields[..size].iter().map(String::len).sum::<usize>();
        let numbers_end = if has_orbit { fields_end + 1 } else { fields_end - between.len() };
        start.extend(shared.iter().map(|&row| &self.fields[usize::from(row)][..]));
        Layout { start, numbers_end, close }
    }

    /// Writes the fields of `values` from `end` on. What runs past them is overwritten later.
    #[inline(always)]
    fn write_fields(&self, line: &mut Room, mut end: u8, values: &[u8]) {
        let (pairs, odd) = values.as_chunks();
        for &[first, second] in pairs {
            end = store_pair(line, end, self.pair(first, second));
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

/// What some lines have in common.
struct Layout {
    start: String,
    numbers_end: usize,
    close: &'static str,
}

impl Layout {
    /// Writes a line for each of `solutions`, and gives their length. `fill` writes a line's numbers
    /// from the place that it is given.
    #[inline(always)]
    fn lines<S>(
        &self,
        solutions: impl ExactSizeIterator<Item = S>,
        bytes: &mut Vec<u8>,
        fill: impl Fn(&mut Room, u8, S),
    ) -> usize {
        let length = self.numbers_end + self.close.len();
        let start: Room = padded(&self.start);
        let close: [u8; WORD] = padded(self.close);
        bytes.resize(bytes.len().max(solutions.len() * length + ROOM), 0);
        let bytes = &mut bytes[..];
        for (index, solution) in solutions.enumerate() {
            let line = bytes[index * length..].first_chunk_mut().expect("there is room to spare");
            copy_start(line, &start, self.start.len());
            fill(line, self.start.len() as u8, solution);
            store(line, self.numbers_end as u8, close);
        }
        length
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

/// Stores the fields of two rows, and gives their end.
#[inline(always)]
fn store_pair(line: &mut Room, at: u8, fields: [u8; WORD]) -> u8 {
    store(line, at, fields);
    at + fields[WORD - 1]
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
