//! The random numbers of samples. A seed gives the same rows in every release, so these must
//! never change, and no crate supplies them.

/// SplitMix64, of Steele, Lea and Flood.
pub(super) struct Random(u64);

impl Random {
    /// One of the numbered streams of a seed.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(mix(mix(seed).wrapping_add(stream)))
    }

    #[inline(always)]
    fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(self.0)
    }

    /// A number below `bound`, each exactly as likely, by Lemire's multiplication.
    #[inline(always)]
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.word()) * u128::from(bound);
            let fraction = product as u64;
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    /// A number from 0 to `most`, each exactly as likely.
    pub fn up_to(&mut self, most: u128) -> u128 {
        loop {
            let high = u128::from(self.word());
            let both = high << 64 | u128::from(self.word());
            let number = both.checked_shr(most.leading_zeros()).unwrap_or(0);
            if number <= most {
                return number;
            }
        }
    }
}

#[inline(always)]
fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}
