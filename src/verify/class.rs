//! The symmetry class of a valid board, as a key to look it up by.

use crate::Solution;
use crate::board::nibbles;
use std::array::from_fn;
use std::ops::Sub;

/// The rows of a larger board do not fit in 64 bits, at four each.
const MAX_NIBBLED_SIZE: usize = 16;
/// The rows of a larger board do not fit in 128 bits, at five each.
pub(super) const MAX_PACKED_SIZE: usize = 25;
/// The high word of a class that is packed at four bits a row. No class that is packed at five bits
/// has this word, since its top bits are clear.
const NIBBLED: u64 = u64::MAX;

/// The rows of a class's smallest member: a few bits each while they fit, to save an allocation. The
/// greatest row gives the size, so boards of two sizes never pack alike.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Class {
    Packed([u64; 2]),
    Long(Box<[u32]>),
}

/// A solution, by its class.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Member {
    pub class: Class,
    /// The first of the eight symmetries that turns it into the smallest member.
    pub symmetry: usize,
}

impl Class {
    /// Short enough for the processor to overlap many look-ups.
    pub fn hash(&self) -> u64 {
        let mix = |hash: u64, word: u64| {
            let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
            product as u64 ^ (product >> 64) as u64
        };
        match self {
            Self::Packed(words) => words.iter().copied().fold(0, mix),
            Self::Long(rows) => rows.iter().copied().map(u64::from).fold(0, mix),
        }
    }
}

impl Member {
    /// `rows` are those of a solution, column by column.
    #[inline]
    pub fn of(rows: impl ExactSizeIterator<Item = usize>) -> Self {
        match rows.len() {
            ..=MAX_NIBBLED_SIZE => Self::nibbled(rows),
            size if size <= MAX_PACKED_SIZE => Self::packed(rows),
            _ => Self::long(rows.collect()),
        }
    }

    fn long(rows: Vec<usize>) -> Self {
        let images = Solution::unchecked(rows).into_images().enumerate();
        let (symmetry, smallest) =
            images.min_by(|left, right| left.1.cmp(&right.1)).expect("there are eight");
        Self {
            class: Class::Long(smallest.rows().iter().map(|&row| row as u32).collect()),
            symmetry,
        }
    }

    /// A shortcut for the boards of which files have millions. Each image is the rows or the columns,
    /// read from either end and counted from either edge.
    #[inline]
    fn nibbled(rows: impl ExactSizeIterator<Item = usize>) -> Self {
        const ONES: u64 = u64::MAX / 15;
        let last = rows.len() as u64 - 1;
        let (mut by_column, mut by_row) = (0, 0);
        for (column, row) in rows.enumerate() {
            by_column = by_column << 4 | row as u64;
            by_row |= (column as u64) << (4 * row);
        }
        let unused_bits = 60 - 4 * last;
        let reversed = |list: u64| nibbles::reversed(list) >> unused_bits;
        let lists = [by_column, reversed(by_column), by_row, reversed(by_row)];
        let (smallest, symmetry) = smallest_image(lists, (ONES >> unused_bits) * last);
        Self { class: Class::Packed([smallest, NIBBLED]), symmetry }
    }

    fn packed(rows: impl ExactSizeIterator<Item = usize>) -> Self {
        let last = rows.len() - 1;
        let packed = |place: usize, number: usize| (number as u128) << (5 * place);
        let (mut lists, mut all_last) = ([0; 4], 0);
        for (column, row) in rows.enumerate() {
            lists[0] |= packed(last - column, row);
            lists[1] |= packed(column, row);
            lists[2] |= packed(last - row, column);
            lists[3] |= packed(row, column);
            all_last = all_last << 5 | last as u128;
        }
        let (smallest, symmetry) = smallest_image(lists, all_last);
        Self { class: Class::Packed([smallest as u64, (smallest >> 64) as u64]), symmetry }
    }
}

/// The least of four packed lists and the same four upside down, and the first place that has it.
#[inline]
fn smallest_image<Packed>(lists: [Packed; 4], all_last: Packed) -> (Packed, usize)
where
    Packed: Copy + Ord + Sub<Output = Packed>,
{
    let images: [Packed; 8] =
        from_fn(|index| if index < 4 { lists[index] } else { all_last - lists[index - 4] });
    let smallest = images.into_iter().fold(images[0], Ord::min);
    // Which image is the least cannot be predicted, so no branch depends on it.
    let places =
        (0..8).fold(0u8, |places, index| places | u8::from(images[index] == smallest) << index);
    (smallest, places.trailing_zeros() as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Problem;

    #[test]
    fn a_class_is_the_smallest_image_and_a_symmetry_tells_its_members_apart() {
        let small = (1..=8).flat_map(|size| Problem::new(size).unwrap().solutions().unwrap());
        let large = [MAX_NIBBLED_SIZE, MAX_NIBBLED_SIZE + 1, MAX_PACKED_SIZE, MAX_PACKED_SIZE + 1];
        for solution in small.chain(large.map(|size| Problem::new(size).unwrap().solve().unwrap()))
        {
            let smallest = solution.smallest_image();
            let rows = smallest.rows().iter().map(|&row| row as u32);
            let packed = |bits: u32| {
                rows.clone().fold(0u128, |packed, row| packed << bits | u128::from(row))
            };
            let expected = match rows.len() {
                ..=MAX_NIBBLED_SIZE => Class::Packed([packed(4) as u64, NIBBLED]),
                size if size <= MAX_PACKED_SIZE => {
                    Class::Packed([packed(5) as u64, (packed(5) >> 64) as u64])
                }
                _ => Class::Long(rows.clone().collect()),
            };
            let member = Member::of(solution.rows().iter().copied());
            for image in solution.images() {
                let other = Member::of(image.rows().iter().copied());
                assert_eq!(other.class, expected, "{image}");
                assert_eq!(other.symmetry == member.symmetry, image == solution, "{image}");
            }
        }
    }
}
