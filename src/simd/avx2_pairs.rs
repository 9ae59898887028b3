//! Pairs of safe squares with AVX2's byte shuffle, which also counts bits four at a time.

use super::avx2::{Avx2, bits_in_nibble};
use super::pairs::BIT_EXCHANGES;
use super::{LANES, LaneCounts, LaneRows, Lanes, Pairs};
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

/// The shuffles that pick each lane's rows from a window of sixteen planes, and where the windows
/// of column 0 start.
pub(crate) struct Picker {
    shuffles: [__m256i; 2],
    starts: [usize; 2],
}

#[inline(always)]
fn in_both_halves(bytes: [u8; 16]) -> __m256i {
    // SAFETY: both types are 16 bytes, and every bit pattern is valid for both.
    let half = unsafe { transmute::<[u8; 16], __m128i>(bytes) };
    instruction!(_mm256_broadcastsi128_si256(half))
}

/// The planes of eight placements, a byte for each diagonal.
#[inline(always)]
fn byte_planes(words: [u32; 8]) -> [u8; 32] {
    // SAFETY: both types are 32 bytes, and every bit pattern is valid for both.
    let words = unsafe { transmute::<[u32; 8], __m256i>(words) };
    let by_byte = in_both_halves([0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15]);
    let mut matrices = instruction!(_mm256_permutevar8x32_epi32(
        _mm256_shuffle_epi8(words, by_byte),
        _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)
    ));
    for (distance, mask) in BIT_EXCHANGES {
        matrices = instruction!({
            let distance = _mm256_set1_epi64x(distance.into());
            let differing = _mm256_xor_si256(matrices, _mm256_srlv_epi64(matrices, distance));
            let changed = _mm256_and_si256(differing, _mm256_set1_epi64x(mask as i64));
            let above = _mm256_sllv_epi64(changed, distance);
            _mm256_xor_si256(matrices, _mm256_or_si256(changed, above))
        });
    }
    // SAFETY: both types are 32 bytes, and every bit pattern is valid for both.
    unsafe { transmute(matrices) }
}

impl Pairs for Avx2 {
    /// For each eight placements, the falling planes and then the rising ones.
    type Planes = [[[u8; 32]; 2]; 2];
    type Picker = Picker;
    /// For each four placements, a byte for each lane's two rows.
    type Safe = [__m256i; 4];
    /// A byte for each lane's two rows, which one addition raises by at most 16.
    type Sum = __m256i;

    fn picker(self, rows: &LaneRows) -> Picker {
        let backwards = rows.rows.map(|pair| pair.map(|row| 15 - row));
        // SAFETY: both types are 64 bytes, and every bit pattern is valid for both.
        let shuffles =
            unsafe { transmute::<[[[u8; 2]; LANES]; 2], [__m256i; 2]>([rows.rows, backwards]) };
        Picker { shuffles, starts: [rows.falling, 32 + rows.rising - 15] }
    }

    #[inline(always)]
    fn transpose(self, falling: &Lanes, rising: &Lanes) -> Self::Planes {
        let falling = falling.as_chunks().0;
        let rising = rising.as_chunks().0;
        [
            [byte_planes(falling[0]), byte_planes(rising[0])],
            [byte_planes(falling[1]), byte_planes(rising[1])],
        ]
    }

    #[inline(always)]
    fn safe(self, planes: &Self::Planes, picker: &Picker, column: usize) -> Self::Safe {
        let mut safe = [self.zero(); 4];
        for (planes, safe) in planes.iter().zip(safe.as_chunks_mut().0) {
            let mut attacked = self.zero();
            for (start, shuffle) in picker.starts.into_iter().zip(picker.shuffles) {
                let window = planes.as_flattened()[start + column..].first_chunk();
                let window = in_both_halves(*window.expect("rows and columns are below 16"));
                attacked =
                    instruction!(_mm256_or_si256(attacked, _mm256_shuffle_epi8(window, shuffle)));
            }
            let nibble = in_both_halves([15; 16]);
            *safe = instruction!([
                _mm256_andnot_si256(attacked, nibble),
                _mm256_andnot_si256(_mm256_srli_epi16::<4>(attacked), nibble),
            ]);
        }
        safe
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
