//! The valid boards so far, kept by symmetry class.

use super::class::{Class, MAX_PACKED_SIZE, Member};
use crate::error::MemoryUse;
use crate::{Error, Result};
use std::hint::black_box;

/// The members of a class that have been seen. For each symmetry, it has the first line whose board
/// that symmetry turns into the smallest member, or 0 if there has been none.
type Lines = [u64; 8];

/// The bits of a slot that hold a place in the list of classes. The rest are those of its hash.
const PLACE: u64 = (1 << 40) - 1;
const VACANT: u64 = PLACE;

/// What a board has in common with earlier ones.
pub(super) enum Match {
    Nothing,
    /// The board on this line is a rotation or a reflection of it.
    Image(u64),
    /// The board on this line is the same.
    Same(u64),
}

/// A hash table whose entries can be fetched ahead of their use, which those of `HashMap` cannot.
pub(super) struct Seen {
    classes: Vec<(Class, Lines)>,
    /// A class takes the slot that its hash points to, or else the next vacant one. The number of
    /// slots is a power of two, and at least half of them are vacant.
    slots: Vec<u64>,
    memory: u64,
}

impl Seen {
    pub fn new(memory: u64) -> Self {
        Self { classes: Vec::with_capacity(1), slots: vec![VACANT; 2], memory }
    }

    /// Finds the likely place of each class, and brings it into the cache for
    /// [`insert`](Self::insert). The loops are kept short, so that the processor can wait for many
    /// look-ups at once.
    pub fn fetch<'a>(&self, classes: impl Iterator<Item = &'a Class>) -> Vec<Option<usize>> {
        let mut hashes = Vec::with_capacity(classes.size_hint().1.unwrap_or(0));
        hashes.extend(classes.map(Class::hash));
        black_box(hashes.iter().fold(0, |all, &hash| all ^ self.slots[self.wrap(hash as usize)]));
        let places: Vec<_> =
            hashes.iter().map(|&hash| self.place(self.find(hash, |_| true))).collect();
        for (class, lines) in places.iter().flatten().map(|&place| &self.classes[place]) {
            black_box((matches!(class, Class::Packed(_)), lines[1], lines[7]));
        }
        places
    }

    /// Adds a solution of `size`.
    #[inline]
    pub fn insert(
        &mut self,
        Member { class, symmetry }: Member,
        likely_place: Option<usize>,
        size: usize,
        line: u64,
    ) -> Result<Match> {
        let known = likely_place.filter(|&place| self.classes[place].0 == class);
        let place = match known.or_else(|| self.place_of(&class)) {
            Some(place) => place,
            None if self.bytes_with_one_more(size) <= self.memory => self.add(class),
            None => {
                let needed = self.bytes_with_one_more(size);
                let what = MemoryUse::Duplicates;
                return Err(Error::Memory { what, needed, limit: self.memory });
            }
        };
        let lines = &mut self.classes[place].1;
        if lines[symmetry] != 0 {
            return Ok(Match::Same(lines[symmetry]));
        }
        // This finds the earliest line of the class. A 0 stands for no line, and subtracting 1 wraps
        // it round to the greatest number, so it is never the least.
        let first = lines.iter().fold(u64::MAX, |first, line| first.min(line.wrapping_sub(1)));
        lines[symmetry] = line;
        Ok(first.checked_add(1).map_or(Match::Nothing, Match::Image))
    }

    /// Whether this solution was seen or, with `or_image`, any member of its class.
    pub fn contains(&self, Member { class, symmetry }: Member, or_image: bool) -> bool {
        self.place_of(&class).is_some_and(|place| or_image || self.classes[place].1[symmetry] != 0)
    }

    fn place_of(&self, class: &Class) -> Option<usize> {
        self.place(self.find(class.hash(), |place| self.classes[place].0 == *class))
    }

    /// The first slot from that of `hash` which is vacant, or has that hash and a wanted place.
    fn find(&self, hash: u64, is_wanted: impl Fn(usize) -> bool) -> usize {
        let mut slot = self.wrap(hash as usize);
        while let Some(place) = self.place(slot)
            && !(self.slots[slot] & !PLACE == hash & !PLACE && is_wanted(place))
        {
            slot = self.wrap(slot + 1);
        }
        slot
    }

    fn place(&self, slot: usize) -> Option<usize> {
        (self.slots[slot] != VACANT).then_some((self.slots[slot] & PLACE) as usize)
    }

    fn wrap(&self, slot: usize) -> usize {
        slot & (self.slots.len() - 1)
    }

    /// Adds a new class, and gives its place.
    fn add(&mut self, class: Class) -> usize {
        let count = self.classes.len();
        if 2 * count == self.slots.len() {
            self.classes.reserve_exact(count);
            self.slots = vec![VACANT; 4 * count];
            (0..count).for_each(|place| self.take_slot(place));
        }
        self.classes.push((class, Lines::default()));
        self.take_slot(count);
        count
    }

    fn take_slot(&mut self, place: usize) {
        let hash = self.classes[place].0.hash();
        let slot = self.find(hash, |_| false);
        self.slots[slot] = hash & !PLACE | place as u64;
    }

    fn bytes_with_one_more(&self, size: usize) -> u64 {
        let (count, capacity) = (self.classes.len(), self.slots.len() / 2);
        // A full table moves into one of twice its size.
        let entries = capacity * if count == capacity { 3 } else { 1 };
        let long_rows = if size > MAX_PACKED_SIZE { (count + 1) * size * 4 } else { 0 };
        entries as u64 * size_of::<(Class, Lines, [u64; 2])>() as u64 + long_rows as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashMap;

    #[test]
    fn the_table_agrees_with_a_hash_map() {
        let (mut seen, mut plain) = (Seen::new(u64::MAX), HashMap::new());
        let mut random = fastrand::Rng::with_seed(1);
        for line in 1..20_000 {
            let key = random.u32(..3000);
            // Zeros in front leave the hash as it is, so each of these shares one with two others.
            let mut rows = vec![0; key as usize % 3];
            rows.push(key / 3 + 1);
            let class = Class::Long(rows.into());
            let likely = seen.fetch([&class].into_iter())[0];
            let first = match seen.insert(Member { class, symmetry: 0 }, likely, 8, line).unwrap() {
                Match::Same(first) | Match::Image(first) => first,
                Match::Nothing => line,
            };
            assert_eq!(first, *plain.entry(key).or_insert(line));
        }
    }
}
