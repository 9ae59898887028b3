//! Finding a set bit by its number, with no loop whose length the processor must guess.

/// For each byte, the indices of its set bits.
const BITS_OF_BYTES: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 1;
    while byte < 256 {
        let mut rest = byte;
        let mut nth = 0;
        while rest != 0 {
            table[byte][nth] = usize::trailing_zeros(rest) as u8;
            rest &= rest - 1;
            nth += 1;
        }
        byte += 1;
    }
    table
};

/// The index of the set bit that has `nth` others below it, if there is one.
#[inline(always)]
pub(super) fn nth_bit(mask: u32, nth: u32) -> Option<usize> {
    let in_pairs = mask - (mask >> 1 & 0x5555_5555);
    let in_nibbles = (in_pairs & 0x3333_3333) + (in_pairs >> 2 & 0x3333_3333);
    let in_bytes = (in_nibbles + (in_nibbles >> 4)) & 0x0f0f_0f0f;
    // Each byte counts its own bits and those of the bytes below.
    let running = in_bytes.wrapping_mul(0x0101_0101);
    if nth >= running >> 24 {
        return None;
    }
    let is_past_nth = ((running | 0x8080_8080) - (nth + 1) * 0x0101_0101) & 0x8080_8080;
    let shift = is_past_nth.trailing_zeros() - 7;
    let below = (running << 8) >> shift & 0xff;
    let in_byte = BITS_OF_BYTES[(mask >> shift & 0xff) as usize][(nth - below) as usize % 8];
    Some(shift as usize + usize::from(in_byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_matches_a_loop_over_the_bits() {
        let mut random = fastrand::Rng::with_seed(1);
        for mask in (0..2000).map(|_| random.u32(..)).chain([0, 1, 1 << 31, u32::MAX]) {
            for nth in 0..=32 {
                assert_eq!(nth_bit(mask, nth), crate::board::bits(mask).nth(nth as usize));
            }
        }
    }
}
