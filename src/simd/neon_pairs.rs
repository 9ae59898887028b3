//! Pairs of safe squares with NEON's table look-ups and its count of the bits of each byte.

use super::neon::Neon;
use super::pairs::BIT_EXCHANGES;
use super::{FIRST_RISING, LANES, LaneCounts, LaneRows, Lanes, Pairs};
use std::arch::aarch64::*;
use std::mem::transmute;

type Registers = [uint8x16_t; 2];

/// For each word and each of a lane's two rows, its plane in column 0.
pub(crate) struct Picker([Registers; 2]);

#[inline(always)]
fn register(bytes: [u8; 16]) -> uint8x16_t {
    // SAFETY: both types are 16 bytes, and every bit pattern is valid for both.
    unsafe { transmute(bytes) }
}

/// The planes of eight placements, a byte for each diagonal.
#[inline(always)]
fn byte_planes(words: [u32; 8]) -> uint8x16x2_t {
    // SAFETY: both types are 32 bytes, and every bit pattern is valid for both.
    let words = unsafe { transmute::<[u32; 8], uint8x16x2_t>(words) };
    let low = register([0, 4, 8, 12, 16, 20, 24, 28, 1, 5, 9, 13, 17, 21, 25, 29]);
    let high = register([2, 6, 10, 14, 18, 22, 26, 30, 3, 7, 11, 15, 19, 23, 27, 31]);
    instruction!(uint8x16x2_t(
        transpose_bits(vqtbl2q_u8(words, low)),
        transpose_bits(vqtbl2q_u8(words, high))
    ))
}

/// Transposes two matrices of 8 × 8 bits.
#[inline(always)]
fn transpose_bits(bytes: uint8x16_t) -> uint8x16_t {
    instruction!({
        let mut matrices = vreinterpretq_u64_u8(bytes);
        for (distance, mask) in BIT_EXCHANGES {
            let below = vshlq_u64(matrices, vdupq_n_s64(-i64::from(distance)));
            let changed = vandq_u64(veorq_u64(matrices, below), vdupq_n_u64(mask));
            let above = vshlq_u64(changed, vdupq_n_s64(distance.into()));
            matrices = veorq_u64(matrices, vorrq_u64(changed, above));
        }
        vreinterpretq_u8_u64(matrices)
    })
}

impl Pairs for Neon {
    /// For each eight placements, the falling planes and the rising ones.
    type Planes = [[uint8x16x2_t; 2]; 2];
    type Picker = Picker;
    /// For each eight placements and each of the two rows, a byte for each lane.
    type Safe = [Registers; 2];
    /// For each of the two rows, a byte for each lane, which one addition raises by at most 16.
    type Sum = Registers;

    fn picker(self, rows: &LaneRows) -> Picker {
        let sides = [0, 1].map(|side| rows.map(|pair| pair[side]));
        let falling = sides.map(register);
        let rising = sides.map(|side| register(side.map(|row| FIRST_RISING as u8 - row)));
        Picker([falling, rising])
    }

    #[inline(always)]
    fn transpose(self, falling: &Lanes, rising: &Lanes, _: usize) -> Self::Planes {
        let falling = falling.as_chunks().0;
        let rising = rising.as_chunks().0;
        [
            [byte_planes(falling[0]), byte_planes(rising[0])],
            [byte_planes(falling[1]), byte_planes(rising[1])],
        ]
    }

    #[inline(always)]
    fn safe(
        self,
        planes: &Self::Planes,
        Picker([falling, rising]): &Picker,
        column: usize,
    ) -> Self::Safe {
        let column = register([column as u8; 16]);
        let mut safe = [self.zero(); 2];
        for (planes, safe) in planes.iter().zip(&mut safe) {
            for side in 0..2 {
                safe[side] = instruction!(vmvnq_u8(vorrq_u8(
                    vqtbl2q_u8(planes[0], vaddq_u8(falling[side], column)),
                    vqtbl2q_u8(planes[1], vaddq_u8(rising[side], column))
                )));
            }
        }
        safe
    }

    #[inline(always)]
    fn swap_rows(self, [low, high]: Self::Safe) -> Self::Safe {
        [[low[1], low[0]], [high[1], high[0]]]
    }

    #[inline(always)]
    fn zero(self) -> Registers {
        [register([0; 16]); 2]
    }

    #[inline(always)]
    fn add_common(self, mut sum: Registers, first: &Self::Safe, second: &Self::Safe) -> Registers {
        for (first, second) in first.iter().zip(second) {
            for side in 0..2 {
                let common = instruction!(vandq_u8(first[side], second[side]));
                sum[side] = instruction!(vaddq_u8(sum[side], vcntq_u8(common)));
            }
        }
        sum
    }

    #[inline(always)]
    fn add_to(self, counters: &mut LaneCounts, [first, second]: Registers, wanted: &LaneCounts) {
        // SAFETY: both types are 64 bytes, and every bit pattern is valid for both.
        let [old, wanted] =
            unsafe { transmute::<[LaneCounts; 2], [[uint16x8_t; 2]; 2]>([*counters, *wanted]) };
        let new = instruction!({
            let low = vaddl_u8(vget_low_u8(first), vget_low_u8(second));
            let high = vaddl_high_u8(first, second);
            [
                vqaddq_u16(old[0], vandq_u16(low, wanted[0])),
                vqaddq_u16(old[1], vandq_u16(high, wanted[1])),
            ]
        });
        // SAFETY: both types are 32 bytes, and every bit pattern is valid for both.
        counters.0 = unsafe { transmute::<[uint16x8_t; 2], [u16; LANES]>(new) };
    }
}
