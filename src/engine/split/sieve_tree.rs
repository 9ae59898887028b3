//! Packing placements into blocks whose members share diagonals, for the sieved join.

use super::planes::{BLOCK, Blocks, Slots};
use super::quarter::Quarter;
use crate::board::low_bits;
use crate::engine::colour::LineSet;
use crate::simd::{Isa, LANES};

/// How many placements vote for the diagonal that splits them.
const VOTERS: usize = 256;

/// The sixteen most central diagonals of each direction: the ones that many placements hold.
#[inline(always)]
pub(super) fn central(size: usize, diagonals: u64) -> u32 {
    let shifted = diagonals >> (size.saturating_sub(16) / 2);
    (shifted & 0xffff | shifted >> 16 & 0xffff_0000) as u32
}

/// One step of a walk through the tree. The probes at level 0 are all of them.
#[derive(Clone, Copy)]
pub(super) enum Step {
    /// The probes of this level that avoid a central diagonal become the next level.
    Filter { level: usize, diagonal: u32 },
    /// The probes of this level meet a block.
    Meet { level: usize, block: usize },
}

#[derive(Clone)]
pub(super) struct SieveTree {
    pub steps: Vec<Step>,
    pub blocks: Blocks,
    /// For each block, the cell of the placement in each slot.
    pub cells: Vec<[u16; BLOCK]>,
    pub cell_count: usize,
}

#[derive(Clone, Copy)]
struct Member {
    diagonals: u64,
    central: u32,
    cell: u16,
}

impl SieveTree {
    pub fn new<I: Isa>(isa: I, quarter: &Quarter, cells: &[LineSet]) -> Self {
        let (mut members, mut cell) = (Vec::new(), 0);
        quarter.for_each_cell(cells.iter().copied(), |placements| {
            members.extend(placements.iter().map(|placement| {
                let diagonals = placement.diagonals;
                Member { diagonals, central: central(quarter.size, diagonals), cell }
            }));
            cell += 1;
        });
        let count = members.len().div_ceil(BLOCK);
        let mut tree = Self {
            steps: Vec::new(),
            blocks: Blocks::with_capacity(quarter.size, count),
            cells: Vec::with_capacity(count),
            cell_count: cells.len(),
        };
        tree.grow(isa, &mut members, 0);
        tree
    }

    /// Splits off the members that hold the commonest diagonal, in whole blocks, again and again.
    /// All of `members` hold the diagonals in `shared`.
    fn grow<I: Isa>(&mut self, isa: I, mut members: &mut [Member], shared: u32) {
        let level = shared.count_ones() as usize;
        while !members.is_empty() {
            let diagonal = commonest(isa, members, shared);
            let holders = partition(members, diagonal);
            let whole = if holders == members.len() { holders } else { holders / BLOCK * BLOCK };
            let taken = if whole > 0 { whole } else { members.len().min(BLOCK) };
            let (taken, rest) = members.split_at_mut(taken);
            if whole > 0 {
                self.steps.push(Step::Filter { level, diagonal });
                self.grow(isa, taken, shared | diagonal);
            } else {
                self.steps.push(Step::Meet { level, block: self.cells.len() });
                self.pack(isa, taken);
            }
            members = rest;
        }
    }

    fn pack<I: Isa>(&mut self, isa: I, members: &[Member]) {
        let (mut slots, mut cells) = (Slots::EMPTY, [0; BLOCK]);
        for (slot, member) in members.iter().enumerate() {
            slots.set(slot, member.diagonals);
            cells[slot] = member.cell;
        }
        let in_lane = |lane| members.len().saturating_sub(lane).div_ceil(LANES);
        slots.in_use.0 = std::array::from_fn(|lane| low_bits(in_lane(lane)) as u32);
        self.blocks.push(isa, &slots);
        self.cells.push(cells);
    }
}

/// The bit of the central diagonal outside `shared` that most of a sample hold, or zero.
fn commonest<I: Isa>(isa: I, members: &[Member], shared: u32) -> u32 {
    let mut votes = [0; 32];
    isa.enter(
        #[inline(always)]
        || {
            for member in members.iter().step_by(members.len().div_ceil(VOTERS)) {
                let held = member.central & !shared;
                (0..32).for_each(|bit| votes[bit] += held >> bit & 1);
            }
        },
    );
    (0..32).max_by_key(|&bit| votes[bit]).map_or(0, |bit| 1 << bit & !shared)
}

/// Moves the members that hold `diagonal` to the front, and returns their number.
fn partition(members: &mut [Member], diagonal: u32) -> usize {
    let mut holders = 0;
    for index in 0..members.len() {
        let holds = members[index].central & diagonal != 0;
        members.swap(index, holders);
        holders += usize::from(holds);
    }
    holders
}
