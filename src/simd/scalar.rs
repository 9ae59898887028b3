//! Any processor: a vector is eight 64-bit words.

use super::{Isa, Lanes};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scalar;

vector!([u64; 8], u64::bitand, u64::bitor, u64::bitxor, u64::wrapping_add);

impl Isa for Scalar {
    type Vector = Vector;

    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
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
    fn any(self, vector: Vector) -> bool {
        vector.0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline(always)]
    fn count_bits(self, vector: Vector) -> Vector {
        each_register!(vector, |word| {
            let pairs = word - (word >> 1 & 0x5555_5555_5555_5555);
            let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
            let bytes = (nibbles + (nibbles >> 4)) & 0x0f0f_0f0f_0f0f_0f0f;
            (bytes + (bytes >> 8)) & 0x00ff_00ff_00ff_00ff
        })
    }
}
