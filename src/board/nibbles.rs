//! Sixteen numbers below 16 in a word, the first at the top, so that words sort as lists do.

pub(crate) const COUNT: usize = 16;
pub(crate) const BITS: usize = 4;

/// A 1 in the lower nibble of each byte.
const BYTE_ONES: u64 = u64::MAX / 0xff;
const LOWER: u64 = 0xf * BYTE_ONES;

/// A 1 in each of the first `count` nibbles, of which there must be some.
pub(crate) fn ones(count: usize) -> u64 {
    (u64::MAX / 0xf) << (BITS * (COUNT - count))
}

/// The lower nibbles of eight bytes, side by side.
#[inline(always)]
fn squeezed(bytes: u64) -> u64 {
    let twos = (bytes & LOWER | (bytes & LOWER) >> 4) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos | twos >> 8) & 0x0000_ffff_0000_ffff;
    (fours | fours >> 16) & 0xffff_ffff
}

/// Eight nibbles, each in a byte of its own.
#[inline(always)]
fn spread(nibbles: u32) -> u64 {
    let eight = u64::from(nibbles);
    let fours = (eight | eight << 16) & 0x0000_ffff_0000_ffff;
    let twos = (fours | fours << 8) & 0x00ff_00ff_00ff_00ff;
    (twos | twos << 4) & LOWER
}

/// A 1 in each byte that is at least `bound`. All are below 32.
#[inline(always)]
fn bytes_at_least(bytes: u64, bound: u8) -> u64 {
    (bytes + u64::from(32 - bound) * BYTE_ONES) >> 5 & BYTE_ONES
}

/// The rank of each of `rows` among all rows but the two that are `absent`.
#[inline(always)]
pub(crate) fn ranks(rows: [u8; COUNT], absent: [u8; 2]) -> u64 {
    let half = |bytes: u64| {
        let [first, second] = absent.map(|row| bytes_at_least(bytes, row + 1));
        squeezed(bytes - first - second)
    };
    let rows = u128::from_be_bytes(rows);
    half((rows >> 64) as u64) << 32 | half(rows as u64)
}

/// The rows that have these `ranks` among all rows but the `absent` one.
#[inline(always)]
pub(crate) fn rows(ranks: u64, absent: u8) -> [u8; COUNT] {
    let half = |ranks: u32| u128::from(spread(ranks) + bytes_at_least(spread(ranks), absent));
    (half((ranks >> 32) as u32) << 64 | half(ranks as u32)).to_be_bytes()
}

#[inline(always)]
pub(crate) fn reversed(word: u64) -> u64 {
    let bytes = word.swap_bytes();
    (bytes & LOWER) << BITS | bytes >> BITS & LOWER
}

/// A 1 in each nibble that is at least `bound`.
#[inline(always)]
pub(crate) fn at_least(word: u64, bound: u8) -> u64 {
    bytes_at_least(word >> BITS & LOWER, bound) << BITS | bytes_at_least(word & LOWER, bound)
}
