//! Pairs of safe squares with AVX2's byte shuffle, which also counts bits four at a time.

use super::avx2::{Avx2, bits_in_nibble};
use super::{FIRST_RISING, LANES, LaneCounts, LaneRows, Lanes, Pairs};
use std::arch::x86_64::*;
use std::mem::transmute;

impl LaneCounts {
    #[inline(always)]
    pub(super) fn register(&self) -> __m256i {
        // SAFETY: both types are 32 bytes, and every bit pattern is valid for both.
        unsafe { transmute(self.0) }
    }

    /// Only a back end that has AVX2 may call this.
    #[inline(always)]
    pub(super) fn add_saturating(&mut self, counts: __m256i) {
        let sum = instruction!(_mm256_adds_epu16(self.register(), counts));
        // SAFETY: both types are 32 bytes, and every bit pattern is valid for both.
        self.0 = unsafe { transmute::<__m256i, [u16; LANES]>(sum) };
    }
}

#[inline(always)]
fn in_both_halves(bytes: [u8; 16]) -> __m256i {
    // SAFETY: both types are 16 bytes, and every bit pattern is valid for both.
    let half = unsafe { transmute::<[u8; 16], __m128i>(bytes) };
    instruction!(_mm256_broadcastsi128_si256(half))
}

/// The planes of two times eight words, a byte for each diagonal: first those of diagonals 0 to 15,
/// then the rest. Each half of a register has the planes of one eight.
#[inline(always)]
fn byte_planes(eights: [[u32; 8]; 2]) -> [__m256i; 2] {
    // SAFETY: both types are 64 bytes, and every bit pattern is valid for both.
    let [first, second] = unsafe { transmute::<[[u32; 8]; 2], [__m256i; 2]>(eights) };
    let mut low = instruction!(_mm256_permute2x128_si256::<0x20>(first, second));
    let mut high = instruction!(_mm256_permute2x128_si256::<0x31>(first, second));
    // The register that a bit is in tells one bit of its placement's number. Each round trades that
    // for one bit of its diagonal's, and interleaving then brings up the placement's next.
    for (distance, mask) in [(4, 0x0f), (2, 0x33), (1, 0x55)] {
        (low, high) = instruction!({
            let distance = _mm256_set1_epi32(distance);
            let differing = _mm256_xor_si256(_mm256_srlv_epi32(low, distance), high);
            let changed = _mm256_and_si256(differing, _mm256_set1_epi8(mask));
            let low = _mm256_xor_si256(low, _mm256_sllv_epi32(changed, distance));
            let high = _mm256_xor_si256(high, changed);
            (_mm256_unpacklo_epi8(low, high), _mm256_unpackhi_epi8(low, high))
        });
    }
    [low, high]
}

impl Pairs for Avx2 {
    const SLICE: usize = 8;
    const SLICES_AT_ONCE: usize = 6;
    /// The rising planes backwards, and then the falling ones. So the planes of a column's squares
    /// are in the order of their rows in both.
    type Planes = [[u8; 32]; 2];
    /// The shuffle that picks each lane's rows from the sixteen planes of a column.
    type Picker = __m256i;
    /// For each four placements, a byte for each lane's two rows.
    type Safe = [__m256i; 2];
    /// A byte for each lane's two rows, which one addition raises by at most 8.
    type Sum = __m256i;

    fn picker(self, rows: &LaneRows) -> __m256i {
        // SAFETY: both types are 32 bytes, and every bit pattern is valid for both.
        unsafe { transmute::<LaneRows, __m256i>(*rows) }
    }

    #[inline(always)]
    fn transpose(self, falling: &Lanes, rising: &Lanes, slice: usize) -> Self::Planes {
        let [low, high] = byte_planes([rising.as_chunks().0[slice], falling.as_chunks().0[slice]]);
        let backwards = in_both_halves([15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]);
        let planes = instruction!([
            _mm256_shuffle_epi8(_mm256_permute2x128_si256::<0x20>(high, low), backwards),
            _mm256_permute2x128_si256::<0x31>(low, high),
        ]);
        // SAFETY: both types are 64 bytes, and every bit pattern is valid for both.
        unsafe { transmute::<[__m256i; 2], Self::Planes>(planes) }
    }

    #[inline(always)]
    fn safe(self, [rising, falling]: &Self::Planes, picker: &__m256i, column: usize) -> Self::Safe {
        // Each window lies within what one store wrote, so its load need not wait for the cache.
        let rising = &rising[31 - FIRST_RISING - column..];
        let falling = &falling[column..];
        let rising = in_both_halves(*rising.first_chunk().expect("the window fits"));
        let falling = in_both_halves(*falling.first_chunk().expect("the window fits"));
        let nibble = in_both_halves([15; 16]);
        instruction!({
            let attacked = _mm256_shuffle_epi8(_mm256_or_si256(rising, falling), *picker);
            [
                _mm256_andnot_si256(attacked, nibble),
                _mm256_andnot_si256(_mm256_srli_epi16::<4>(attacked), nibble),
            ]
        })
    }

    #[inline(always)]
    fn swap_rows(self, mut safe: Self::Safe) -> Self::Safe {
        let exchange = in_both_halves([1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14]);
        for nibbles in &mut safe {
            *nibbles = instruction!(_mm256_shuffle_epi8(*nibbles, exchange));
        }
        safe
    }

    #[inline(always)]
    fn zero(self) -> __m256i {
        instruction!(_mm256_setzero_si256())
    }

    #[inline(always)]
    fn add_common(self, mut sum: __m256i, first: &Self::Safe, second: &Self::Safe) -> __m256i {
        let table = instruction!(_mm256_broadcastsi128_si256(bits_in_nibble()));
        for (&first, &second) in first.iter().zip(second) {
            let common = instruction!(_mm256_and_si256(first, second));
            sum = instruction!(_mm256_add_epi8(sum, _mm256_shuffle_epi8(table, common)));
        }
        sum
    }

    #[inline(always)]
    fn add_to(self, counters: &mut LaneCounts, sum: __m256i, wanted: &LaneCounts) {
        let both_rows = instruction!(_mm256_maddubs_epi16(sum, _mm256_set1_epi8(1)));
        counters.add_saturating(instruction!(_mm256_and_si256(both_rows, wanted.register())));
    }
}
