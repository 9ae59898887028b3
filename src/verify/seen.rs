//! The valid boards so far, kept by symmetry class.

use crate::{Board, Error, Phrase, Result};
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// The rows of a class's smallest member: five bits each while they fit, to save an allocation.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Class {
    Packed([u64; 2]),
    Long(Box<[u32]>),
}

const MAX_PACKED_SIZE: usize = 25;

/// For each symmetry, the first line whose board it turns into the smallest member, or 0.
type Lines = [u64; 8];

/// A hash that is short enough for the processor to overlap several look-ups.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            let product = u128::from(self.0 ^ u64::from_le_bytes(word)) * 0x9E37_79B9_7F4A_7C15;
            self.0 = product as u64 ^ (product >> 64) as u64;
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// What a board has in common with earlier ones.
pub(super) enum Match {
    Nothing,
    /// The board on this line is a rotation or a reflection of it.
    Image(u64),
    /// The board on this line is the same.
    Same(u64),
}

pub(super) struct Seen {
    classes: HashMap<Class, Lines, BuildHasherDefault<Mixer>>,
    memory: u64,
}

impl Seen {
    pub fn new(memory: u64) -> Self {
        Self { classes: HashMap::default(), memory }
    }

    /// Brings what [`insert`](Self::insert) will need into the cache.
    pub fn touch(&self, (class, _): &(Class, usize)) {
        std::hint::black_box(self.classes.get(class).map(|lines| lines[0] ^ lines[7]));
    }

    /// Adds a solution, as [`classify`] gives it.
    pub fn insert(
        &mut self,
        (class, symmetry): (Class, usize),
        size: usize,
        line: u64,
    ) -> Result<Match> {
        if self.bytes_with_one_more(size) > self.memory && !self.classes.contains_key(&class) {
            return Err(Error::Limit(format!(
                "by line {line}, looking for duplicates passes the memory limit of {} bytes; \
                 raise {}",
                self.memory,
                Phrase::Memory
            )));
        }
        // `entry` would grow a full table even for a class that is in it.
        let lines = match self.classes.get_mut(&class) {
            Some(lines) => lines,
            None => self.classes.entry(class).or_default(),
        };
        if lines[symmetry] != 0 {
            return Ok(Match::Same(lines[symmetry]));
        }
        let image = lines.iter().copied().filter(|&line| line != 0).min();
        lines[symmetry] = line;
        Ok(image.map_or(Match::Nothing, Match::Image))
    }

    /// Whether this solution was seen or, with `or_image`, any member of its class.
    pub fn contains(&self, board: &Board, or_image: bool) -> bool {
        let (class, symmetry) = classify(board);
        self.classes.get(&class).is_some_and(|lines| or_image || lines[symmetry] != 0)
    }

    fn bytes_with_one_more(&self, size: usize) -> u64 {
        let (count, capacity) = (self.classes.len(), self.classes.capacity());
        // A full table moves into one of twice its size, and an eighth of the slots stay free.
        let slots = capacity.max(1) * if count == capacity { 3 } else { 1 } * 8 / 7;
        let long_rows = if size > MAX_PACKED_SIZE { (count + 1) * size * 4 } else { 0 };
        slots as u64 * (size_of::<(Class, Lines)>() as u64 + 1) + long_rows as u64
    }
}

/// The class of a solution, and the first symmetry that turns it into the smallest member.
pub(super) fn classify(board: &Board) -> (Class, usize) {
    if board.size() > MAX_PACKED_SIZE {
        return classify_long(board);
    }
    // Each image is the rows or the columns, read from either end and counted from either edge.
    let last = board.size() - 1;
    let mut lists = [[0u8; MAX_PACKED_SIZE]; 2];
    for queen in board.queens() {
        lists[0][queen.column] = queen.row as u8;
        lists[1][queen.row] = queen.column as u8;
    }
    let mut images = [0; 8];
    let all_last = pack((0..=last).map(|_| last as u8));
    for (list, images) in lists.iter().zip(images.chunks_mut(4)) {
        images[0] = pack(list[..=last].iter().copied());
        images[1] = pack(list[..=last].iter().rev().copied());
        images[2] = all_last - images[0];
        images[3] = all_last - images[1];
    }
    let smallest = (0..8).min_by_key(|&symmetry| images[symmetry]).unwrap_or(0);
    (Class::Packed([images[smallest] as u64, (images[smallest] >> 64) as u64]), smallest)
}

/// The greatest of the packed rows gives the size, so boards of two sizes never pack alike.
fn pack(rows: impl Iterator<Item = u8>) -> u128 {
    rows.fold(0, |packed, row| packed << 5 | u128::from(row))
}

fn classify_long(board: &Board) -> (Class, usize) {
    let (size, queens) = (board.size(), board.queens());
    let mut columns = vec![0; size];
    for queen in queens {
        columns[queen.row] = queen.column;
    }
    let columns = &columns;
    let image = |symmetry: usize| {
        let flip =
            move |bit: usize, at: usize| if symmetry & bit == 0 { at } else { size - 1 - at };
        (0..size).map(move |column| {
            let at = flip(1, column);
            flip(2, if symmetry & 4 == 0 { queens[at].row } else { columns[at] }) as u32
        })
    };
    let smallest =
        (1..8).fold(0, |best, next| if image(next).lt(image(best)) { next } else { best });
    (Class::Long(image(smallest).collect()), smallest)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Problem;

    #[test]
    fn packed_classes_are_the_long_ones() {
        let all = (1..=8).flat_map(|size| Problem::new(size).unwrap().solutions().unwrap());
        for solution in all.chain(Problem::new(MAX_PACKED_SIZE).unwrap().solve()) {
            let board = Board::from(&solution);
            let (Class::Long(rows), symmetry) = classify_long(&board) else { unreachable!() };
            let packed = pack(rows.iter().map(|&row| row as u8));
            let expected = Class::Packed([packed as u64, (packed >> 64) as u64]);
            assert!(classify(&board) == (expected, symmetry), "{solution}");
        }
    }
}
