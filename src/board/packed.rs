//! Many solutions of one size, as a word each.

use super::{Batch, nibbles};

/// A stretch of a list whose solutions start in one row, on a board of up to 17 columns.
pub(crate) struct Packed<'a> {
    pub size: usize,
    pub first: u8,
    /// In ascending order. A *key* has a nibble for each row after the first: its rank among those.
    pub keys: &'a [u64],
}

impl Packed<'_> {
    /// The row that the lowest nibble of `rank` stands for.
    #[inline(always)]
    pub fn row(&self, rank: u8) -> u8 {
        let rank = rank & 0xf;
        rank + u8::from(rank >= self.first)
    }

    pub fn unpack(&self) -> Batch {
        // What runs past a solution is overwritten by the next.
        let mut values = vec![0; self.keys.len() * self.size + nibbles::COUNT];
        for (index, &key) in self.keys.iter().enumerate() {
            let room = &mut values[index * self.size..][..=nibbles::COUNT];
            room[0] = self.first;
            room[1..].copy_from_slice(&nibbles::rows(key, self.first));
        }
        values.truncate(self.keys.len() * self.size);
        Batch::of_values(self.size, values)
    }
}

/// A stretch of a list, in the form in which it was found.
pub(crate) enum Part<'a> {
    Batch(Batch),
    Packed(Packed<'a>),
}

impl Part<'_> {
    /// The number of solutions.
    pub fn len(&self) -> usize {
        match self {
            Self::Batch(batch) => batch.len(),
            Self::Packed(packed) => packed.keys.len(),
        }
    }

    pub fn into_batch(self) -> Batch {
        match self {
            Self::Batch(batch) => batch,
            Self::Packed(packed) => packed.unpack(),
        }
    }
}
