//! Counting the last two queens of a short list with no loop, so that every plane stays in a register.
//!
//! It gives what the loops of `last_two.rs` give. It has a copy for each number of
//! slices and of open columns that is common on large boards.

use super::ending_rows::{EndingRows, Targets};
use super::lists::Blocks;
use crate::engine::colour::LineSet;
use crate::simd::{Isa, LANES, LaneCounts, Pairs};

/// Adds the ways to finish `list` to `counts`. Gives `None`, having done nothing, if there is no copy
/// for such a list.
#[inline(always)]
pub(super) fn count<I: Isa>(
    isa: I,
    rows: &EndingRows<I::Pairs>,
    list: Blocks,
    targets: Targets,
    counts: &mut [LaneCounts],
) -> Option<()> {
    match targets.open.count_ones() {
        6 => by_slices::<I, 6>(isa, rows, list, targets, counts),
        7 => by_slices::<I, 7>(isa, rows, list, targets, counts),
        8 => by_slices::<I, 8>(isa, rows, list, targets, counts),
        9 => by_slices::<I, 9>(isa, rows, list, targets, counts),
        _ => None,
    }
}

#[inline(always)]
fn by_slices<I: Isa, const OPEN: usize>(
    isa: I,
    rows: &EndingRows<I::Pairs>,
    list: Blocks,
    targets: Targets,
    counts: &mut [LaneCounts],
) -> Option<()> {
    match list.len.div_ceil(I::Pairs::SLICE) {
        1 => ShortList::<I, OPEN, 1>::new(isa, rows, list, targets).count(counts),
        2 => ShortList::<I, OPEN, 2>::new(isa, rows, list, targets).count(counts),
        3 => ShortList::<I, OPEN, 3>::new(isa, rows, list, targets).count(counts),
        _ => return None,
    }
    Some(())
}

type Planes<I> = <<I as Isa>::Pairs as Pairs>::Planes;
type Safe<I> = <<I as Isa>::Pairs as Pairs>::Safe;

/// A list of so many slices, which leaves so many columns open.
struct ShortList<'a, I: Isa, const OPEN: usize, const SLICES: usize> {
    pairs: I::Pairs,
    rows: &'a EndingRows<I::Pairs>,
    planes: [Planes<I>; SLICES],
    ranks: &'a [u16],
    /// The open columns that are yet to be passed.
    rest: LineSet,
    /// Those that have been, and their safe squares with each lane's rows exchanged.
    columns: [usize; OPEN],
    safe: [[Safe<I>; SLICES]; OPEN],
}

impl<'a, I: Isa, const OPEN: usize, const SLICES: usize> ShortList<'a, I, OPEN, SLICES> {
    #[inline(always)]
    fn new(isa: I, rows: &'a EndingRows<I::Pairs>, list: Blocks, targets: Targets<'a>) -> Self {
        let pairs = isa.pairs();
        let planes = rows.transpose::<I, SLICES>(isa, list);
        Self {
            pairs,
            rows,
            planes,
            ranks: &targets.ranks[..OPEN * (OPEN - 1) / 2],
            rest: targets.open,
            columns: [0; OPEN],
            safe: [[pairs.safe(&planes[0], &rows.picker, 0); SLICES]; OPEN],
        }
    }

    /// The compiler would not unroll a loop of these calls, and its arrays would then live in memory.
    #[inline(always)]
    fn count(mut self, counts: &mut [LaneCounts]) {
        const { assert!(OPEN <= 9) };
        self.pass_column(0, counts);
        self.pass_column(1, counts);
        self.pass_column(2, counts);
        self.pass_column(3, counts);
        self.pass_column(4, counts);
        self.pass_column(5, counts);
        self.pass_column(6, counts);
        self.pass_column(7, counts);
        self.pass_column(8, counts);
    }

    /// Counts the next open column, if there is one, with each of the `seen` before it.
    #[inline(always)]
    fn pass_column(&mut self, seen: usize, counts: &mut [LaneCounts]) {
        if seen >= OPEN {
            return;
        }
        let pairs = self.pairs;
        let column = self.rest.trailing_zeros() as usize % LANES;
        self.rest &= self.rest - 1;
        self.columns[seen] = column;
        for slice in 0..SLICES {
            self.safe[seen][slice] = pairs.safe(&self.planes[slice], &self.rows.picker, column);
        }
        let at_peace = self.rows.at_peace_with(column);
        let earlier_pairs = seen * seen.saturating_sub(1) / 2;
        for lower in 0..seen {
            let rank = usize::from(self.ranks[earlier_pairs + lower]);
            let Some(counters) = counts.get_mut(rank) else { continue };
            let mut sum = pairs.zero();
            for slice in 0..SLICES {
                sum = pairs.add_common(sum, &self.safe[seen][slice], &self.safe[lower][slice]);
            }
            pairs.add_to(counters, sum, &at_peace[self.columns[lower]]);
        }
        for slice in 0..SLICES {
            self.safe[seen][slice] = pairs.swap_rows(self.safe[seen][slice]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::bundle::last_two::LastTwo;
    use crate::engine::bundle::placement::Diagonals;
    use crate::simd::{Backend, Kernel};

    /// A random list of `len` placements that leaves so many columns `open`.
    struct MatchesTheLoops {
        len: usize,
        open: usize,
    }

    impl Kernel for MatchesTheLoops {
        type Output = ();

        fn run<I: Isa>(self, isa: I) {
            let Self { len, open } = self;
            let mut random = fastrand::Rng::with_seed((100 * len + open) as u64);
            let [falling, rising] = [(); 2].map(|()| {
                let mut blocks = [[u32::MAX; LANES]; 4];
                blocks.as_flattened_mut()[..len].fill_with(|| random.u32(..) & random.u32(..));
                blocks
            });
            let list = Blocks { falling: &falling, rising: &rising, len };
            let ranks: Vec<_> = (0..open * (open - 1) / 2).map(|_| random.u16(..50)).collect();
            let columns = random.choose_multiple(0..LANES, open);
            let targets =
                Targets { open: columns.iter().map(|column| 1 << column).sum(), ranks: &ranks };
            let lane_rows = [(); LANES].map(|()| [random.u8(..8), random.u8(8..16)]);
            let corner = Diagonals::of(32, 1, 1);

            let [mut by_loops, mut unrolled] = [[LaneCounts::default(); 40]; 2];
            let mut last_two = LastTwo::new(isa.pairs(), &lane_rows, corner);
            last_two.count_in_loops(isa, list, targets, &mut by_loops);
            let rows = EndingRows::new(isa.pairs(), &lane_rows, corner);
            let is_counted = count(isa, &rows, list, targets, &mut unrolled).is_some();
            assert_eq!(is_counted, (6..=9).contains(&open) && len <= 3 * I::Pairs::SLICE);
            assert_ne!(by_loops, [LaneCounts::default(); 40]);
            assert_eq!(unrolled, if is_counted { by_loops } else { [LaneCounts::default(); 40] });
        }
    }

    #[test]
    fn every_copy_counts_what_the_loops_count() {
        for (len, open) in (1..=49).flat_map(|len| (5..=10).map(move |open| (len, open))) {
            for backend in Backend::available() {
                backend.run(MatchesTheLoops { len, open });
            }
        }
    }
}
