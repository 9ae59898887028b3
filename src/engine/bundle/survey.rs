//! The first pass of dealing: which squares of a row each parent leaves safe.

use super::placement::Placements;
use super::step::Step;
use crate::board::bits;
use crate::simd::{Isa, LANES, Plane};

#[derive(Default)]
pub(super) struct Survey {
    /// For each two blocks of parents and each column, a bit for each parent that leaves it safe.
    pub safe: Vec<Plane>,
    /// For each list of parents, where its blocks start in `safe`.
    pub firsts: Vec<u32>,
}

impl Survey {
    /// Tests every square of the row against every parent, and adds the number of children that each
    /// list will get to its entry in `lengths`.
    pub fn take<I: Isa>(&mut self, step: Step<I>, lengths: &mut [u32]) {
        let Step { isa, lattice, size, row, parents } = step;
        let (sets, all_columns) = (step.sets(size - 1), step.all_columns());
        let most_planes = parents.len() / (2 * LANES) + 1;
        self.safe.resize(self.safe.len().max(most_planes), Plane::default());
        self.firsts.resize(sets.len(), 0);
        let (safe, firsts) = (&mut self.safe[..], &mut self.firsts[..]);
        isa.enter(
            #[inline(always)]
            move || {
                let reader = parents.reader();
                let diagonals = row.diagonals;
                let mut next = 0;
                let families = sets.iter().zip(lattice.children(size - 1)).zip(firsts);
                for (position, ((&set, children), first)) in families.enumerate() {
                    *first = next as u32;
                    for (falling, rising) in reader.in_twos(position) {
                        let mut free = [isa.splat(0); 2];
                        for block in 0..2 {
                            let placed = Placements::load(isa, &falling[block], &rising[block]);
                            free[block] = !placed.attacked_squares(isa, diagonals);
                        }
                        isa.bit_planes(free, &mut safe[next].0);
                        next += 1;
                    }
                    // This is a loop of its own, since a plane that was stored a word at a time
                    // would stall a load that came straight after.
                    let by_column = count_by_column(isa, &safe[*first as usize..next]);
                    for index in bits(all_columns ^ set) {
                        let child = usize::from(children[index % LANES]);
                        lengths[child] += by_column[row.squares[index % LANES].column % LANES];
                    }
                }
            },
        );
    }
}

/// For each column, the bits that it has in all of the `planes`.
#[inline(always)]
fn count_by_column<I: Isa>(isa: I, planes: &[Plane]) -> [u32; LANES] {
    let mut counts = isa.splat(0);
    for plane in planes {
        let halves = isa.count_bits(isa.load(&plane.0));
        counts = counts + (halves & isa.splat(0xffff)) + isa.shift_right(halves, 16);
    }
    isa.lanes(counts)
}
