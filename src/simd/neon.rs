//! NEON: a vector is four registers.

use super::{Isa, Lanes, selected_lanes};
use std::arch::aarch64::*;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon(());

impl Neon {
    pub(super) fn detect() -> Option<Self> {
        // The byte shuffle in `compress` takes lanes to be little-endian.
        let present = std::arch::is_aarch64_feature_detected!("neon");
        (present && cfg!(target_endian = "little")).then_some(Self(()))
    }
}

vector!([uint32x4_t; 4], vandq_u32, vorrq_u32, veorq_u32, vaddq_u32);

/// For each mask of four lanes, the bytes of the lanes that it selects.
static SELECTED_BYTES: [[u32; 4]; 16] = {
    let (mut table, mut entry) = (selected_lanes(), 0);
    while entry < 64 {
        table[entry / 4][entry % 4] = table[entry / 4][entry % 4] * 0x0404_0404 + 0x0302_0100;
        entry += 1;
    }
    table
};

#[target_feature(enable = "neon")]
fn enabled<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl Isa for Neon {
    type Vector = Vector;
    type Pairs = Self;

    #[inline(always)]
    fn pairs(self) -> Self {
        self
    }

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `detect` found the feature.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> Vector {
        Vector::from_lanes(lanes)
    }

    #[inline(always)]
    fn lanes(self, vector: Vector) -> Lanes {
        vector.to_lanes()
    }

    #[inline(always)]
    fn shift_left(self, vector: Vector, bits: u32) -> Vector {
        each_register!(vector, |lanes| vshlq_u32(lanes, vdupq_n_s32(bits as i32)))
    }

    #[inline(always)]
    fn shift_right(self, vector: Vector, bits: u32) -> Vector {
        each_register!(vector, |lanes| vshlq_u32(lanes, vdupq_n_s32(-(bits as i32))))
    }

    #[inline(always)]
    fn lowest_bit(self, vector: Vector) -> Vector {
        vector & each_register!(vector, |lanes| vsubq_u32(vdupq_n_u32(0), lanes))
    }

    #[inline(always)]
    fn bit_index(self, vector: Vector) -> Vector {
        !each_register!(vector, |bit| vclzq_u32(bit)) & self.splat(31)
    }

    #[inline(always)]
    fn nonzero(self, vector: Vector) -> u16 {
        let weights = self.load(&std::array::from_fn(|lane| 1 << lane));
        let Vector([a, b, c, d]) = weights & each_register!(vector, |all| vtstq_u32(all, all));
        instruction!(vaddvq_u32(vorrq_u32(vorrq_u32(a, b), vorrq_u32(c, d)))) as u16
    }

    #[inline(always)]
    fn compress(self, vector: Vector, mask: u16, out: &mut Lanes) {
        let mut kept = 0;
        for (part, register) in vector.0.into_iter().enumerate() {
            let mask = usize::from(mask >> (4 * part) & 15);
            let (order, out) = (&SELECTED_BYTES[mask], &mut out[kept..kept + 4]);
            // SAFETY: the processor has NEON, and both slices are four lanes long.
            unsafe {
                let order = vreinterpretq_u8_u32(vld1q_u32(order.as_ptr()));
                let packed = vqtbl1q_u8(vreinterpretq_u8_u32(register), order);
                vst1q_u32(out.as_mut_ptr(), vreinterpretq_u32_u8(packed));
            }
            kept += mask.count_ones() as usize;
        }
    }

    #[inline(always)]
    fn count_bits(self, vector: Vector) -> Vector {
        each_register!(vector, |lanes| {
            vreinterpretq_u32_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u32(lanes))))
        })
    }
}
