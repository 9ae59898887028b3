//! Any processor: a vector is eight 64-bit words.

use super::pairs::byte_planes;
use super::{FIRST_RISING, Isa, LANES, LaneCounts, LaneRows, Lanes, Pairs};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scalar;

vector!([u64; 8], u64::bitand, u64::bitor, u64::bitxor, u64::wrapping_add);

impl Isa for Scalar {
    type Vector = Vector;
    type Pairs = Self;

    #[inline(always)]
    fn pairs(self) -> Self {
        self
    }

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

// A kernel unrolls these dozens of times. Each is a loop over sixteen lanes, so a call costs little.
impl Pairs for Scalar {
    const SLICES_AT_ONCE: usize = 3;
    /// For each word and diagonal, a bit for each placement.
    type Planes = [[u16; 32]; 2];
    type Picker = LaneRows;
    /// In each lane, sixteen bits for each row.
    type Safe = Lanes;
    /// In each lane, a count for each row.
    type Sum = Vector;

    fn picker(self, rows: &LaneRows) -> LaneRows {
        *rows
    }

    #[inline(never)]
    fn transpose(self, falling: &Lanes, rising: &Lanes, _: usize) -> Self::Planes {
        [falling, rising].map(|words| {
            let halves = words.as_chunks().0;
            let [low, high] = [byte_planes(&halves[0]), byte_planes(&halves[1])];
            std::array::from_fn(|diagonal| u16::from_le_bytes([low[diagonal], high[diagonal]]))
        })
    }

    #[inline(never)]
    fn safe(self, [falling, rising]: &Self::Planes, picker: &LaneRows, column: usize) -> Lanes {
        let by_row: [u16; LANES] = std::array::from_fn(|row| {
            let falling = falling[(column + row) % 32];
            !(falling | rising[(FIRST_RISING + column - row) % 32])
        });
        picker.map(|rows| {
            let [first, second] = rows.map(|row| u32::from(by_row[usize::from(row) % LANES]));
            first | second << 16
        })
    }

    fn swap_rows(self, safe: Lanes) -> Lanes {
        safe.map(|lane| lane.rotate_left(16))
    }

    fn zero(self) -> Vector {
        self.splat(0)
    }

    #[inline(never)]
    fn add_common(self, sum: Vector, first: &Lanes, second: &Lanes) -> Vector {
        sum + self.count_bits(self.load(first) & self.load(second))
    }

    #[inline(never)]
    fn add_to(self, counters: &mut LaneCounts, sum: Vector, wanted: &LaneCounts) {
        for ((counter, sum), wanted) in counters.0.iter_mut().zip(self.lanes(sum)).zip(wanted.0) {
            *counter = counter.saturating_add((sum + (sum >> 16)) as u16 & wanted);
        }
    }
}
