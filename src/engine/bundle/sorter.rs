//! Sorting placements by the columns that they hold, with a counting sort.

use super::lists::Lists;
use super::placement::{LARGEST_WITH_COLUMNS, Placements};
use crate::engine::colour::LineSet;
use crate::simd::{Isa, LANES, Lanes};

/// The sets of the odd columns of the largest board that is sorted.
const SETS: usize = 1 << (LARGEST_WITH_COLUMNS / 2);

/// Gives each placement a *ticket*: its set, plus [`SETS`] for each earlier one with that set.
pub(super) struct Sorter {
    /// By set: first its next ticket, and then where its list starts.
    by_set: Box<[u32; SETS]>,
    /// By placement: first its set, and then its ticket.
    tickets: Vec<Lanes>,
}

impl Sorter {
    /// What it takes to sort so many placements.
    pub fn bytes(capacity: usize) -> usize {
        (SETS + capacity) * size_of::<u32>()
    }

    pub fn new() -> Self {
        Self { by_set: Box::new([0; SETS]), tickets: Vec::new() }
    }

    /// Deals the only list of `unsorted` into a list for each of `sets`, unless those do not fit.
    #[inline(always)]
    pub fn sort<I: Isa>(
        &mut self,
        isa: I,
        unsorted: &Lists,
        sets: &[LineSet],
        sorted: &mut Lists,
    ) -> Option<()> {
        let reader = unsorted.reader();
        let list = reader.list(0);
        assert!(list.len <= u32::MAX as usize / SETS, "every ticket fits its word");
        self.tickets.resize(self.tickets.len().max(list.falling.len()), [0; LANES]);
        for ((falling, rising), sets) in list.falling.iter().zip(list.rising).zip(&mut self.tickets)
        {
            *sets = isa.lanes(Placements::load(isa, falling, rising).columns(isa));
        }

        let by_set = &mut *self.by_set;
        for &set in sets {
            by_set[set as usize % SETS] = set;
        }
        let tickets = &mut self.tickets.as_flattened_mut()[..list.len];
        for ticket in &mut *tickets {
            let next = &mut by_set[*ticket as usize % SETS];
            *ticket = std::mem::replace(next, *next + SETS as u32);
        }

        let mut writer = sorted.writer();
        for &set in sets {
            let entry = &mut by_set[set as usize % SETS];
            *entry = writer.reserve_list(*entry / SETS as u32)?;
        }
        let words = list.falling.as_flattened().iter().zip(list.rising.as_flattened());
        for (&ticket, (&falling, &rising)) in tickets.iter().zip(words) {
            writer.put(by_set[ticket as usize % SETS] + ticket / SETS as u32, falling, rising);
        }
        Some(())
    }
}
