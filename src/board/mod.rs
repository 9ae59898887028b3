//! Squares, boards, problems and their symmetries. Nothing here knows how to search.

mod arrangement;
mod batch;
mod forecast;
#[cfg(test)]
pub(crate) mod lopsided;
pub(crate) mod nibbles;
mod packed;
pub(crate) mod peace;
mod problem;
mod serialized;
mod solution;
mod square;
pub(crate) mod symmetry;

pub use arrangement::Board;
pub use batch::Batch;
pub(crate) use forecast::Forecast;
pub(crate) use packed::{Packed, Part};
pub use problem::Problem;
pub(crate) use serialized::Text;
pub use solution::Solution;
pub use square::Square;
pub(crate) use square::column_name;

/// The indices of the set bits of `mask`, lowest first.
#[inline(always)]
pub(crate) fn bits(mask: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut rest: u64 = mask.into();
    std::iter::from_fn(move || {
        let index = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
        rest &= rest - 1;
        Some(index)
    })
}

/// A mask of the `count` lowest bits, for `count` up to 64.
#[inline(always)]
pub(crate) fn low_bits(count: usize) -> u64 {
    u64::MAX.checked_shr(64 - count as u32).unwrap_or(0)
}
