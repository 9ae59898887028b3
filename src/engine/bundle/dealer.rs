//! Growing a list for each set of columns into the lists of the sets with one column more.
//!
//! A [`Survey`] of the parents gives the length of every list of children, so each list has its place
//! before any is written. Then the parents are *dealt*: two blocks of them are loaded once, and their
//! children are appended to the list of each column that is still open. Nothing needs sorting.

use super::lists::{Lists, Writer};
use super::placement::Square;
use super::step::{Part, Step};
use super::survey::Survey;
use crate::board::bits;
use crate::engine::colour::LineSet;
use crate::simd::{Isa, LANES, Plane};
use std::ops::Range;

/// More than the sets of any one size. A remainder by it spares the checks of bounds.
const MOST_SETS: usize = 1 << 14;

pub(super) struct Dealer {
    survey: Survey,
    /// For each list of children: first its length, and then where its next placement goes.
    places: Box<[u32; MOST_SETS]>,
}

impl Dealer {
    /// What it takes for so many parents.
    pub fn bytes(capacity: usize) -> usize {
        capacity / (2 * LANES) * size_of::<Plane>() + 2 * MOST_SETS * size_of::<u32>()
    }

    pub fn new() -> Self {
        let places = vec![0; MOST_SETS].try_into().expect("it has that length");
        Self { survey: Survey::default(), places }
    }

    /// Makes all the lists, unless they do not fit.
    pub fn grow<I: Isa>(&mut self, step: Step<I>, children: &mut Lists) -> Option<()> {
        let mut writer = children.writer();
        for part in self.prepare(step, usize::MAX) {
            self.deal(step, part, &mut writer)?;
        }
        writer.pad_dealt_lists(step.isa);
        Some(())
    }

    /// Surveys the parents, and gives the parts to [`deal`](Self::deal). Each fits in `room`.
    pub fn prepare<I: Isa>(
        &mut self,
        step: Step<I>,
        room: usize,
    ) -> impl Iterator<Item = Part> + use<I> {
        let lengths = &mut self.places[..step.sets(step.size).len()];
        lengths.fill(0);
        self.survey.take(step, lengths);
        step.parts(lengths, room)
    }

    /// Appends the lists of `part`, which are yet to be padded, and gives their positions.
    pub fn deal<I: Isa>(
        &mut self,
        step: Step<I>,
        part: Part,
        writer: &mut Writer,
    ) -> Option<Range<usize>> {
        let positions = step.positions(step.size, part);
        for place in &mut self.places[positions.clone()] {
            *place = writer.reserve_dealt_list(*place)?;
        }
        // A child's last queen is on one of the high columns, which its parent lacks, or on a low one.
        for column in bits(part.high) {
            let parents = Part { high: part.high ^ 1 << column, ..part };
            self.deal_columns(step, parents, 1 << column, writer);
        }
        self.deal_columns(step, part, part.low, writer);
        Some(positions)
    }

    /// Deals the children that the parents in `part` have in `columns`.
    fn deal_columns<I: Isa>(
        &mut self,
        step: Step<I>,
        part: Part,
        columns: LineSet,
        writer: &mut Writer,
    ) {
        let Step { isa, lattice, size, row, parents } = step;
        let positions = step.positions(size - 1, part);
        let sets = &step.sets(size - 1)[positions.clone()];
        let children = &lattice.children(size - 1)[positions.clone()];
        let firsts = &self.survey.firsts[positions.clone()];
        let (safe, places) = (&self.survey.safe[..], &mut *self.places);
        isa.enter(
            #[inline(always)]
            move || {
                let reader = parents.reader();
                let queens = Queens::new(isa, &row.squares);
                let mut lists = ChildLists::new(places, writer.words());
                let families = sets.iter().zip(children).zip(firsts);
                for (position, ((&set, children), &first)) in positions.zip(families) {
                    let open = columns & !set;
                    if open == 0 {
                        continue;
                    }
                    let planes = &safe[first as usize..];
                    for ((falling, rising), safe) in reader.in_twos(position).zip(planes) {
                        let words = [
                            [isa.load(&falling[0]), isa.load(&falling[1])],
                            [isa.load(&rising[0]), isa.load(&rising[1])],
                        ];
                        lists.append(isa, Parents { words, safe, open, children }, &queens);
                    }
                }
            },
        )
    }
}

/// A queen on each of the row's squares, by their order.
struct Queens<I: Isa> {
    /// Her two words, in every lane.
    words: [[I::Vector; 2]; LANES],
    /// Her column, by which the survey knows her.
    columns: [u8; LANES],
}

impl<I: Isa> Queens<I> {
    #[inline(always)]
    fn new(isa: I, squares: &[Square; LANES]) -> Self {
        let mut queens = Self { words: [[isa.splat(0); 2]; LANES], columns: [0; LANES] };
        for (index, Square { queen, column }) in squares.iter().enumerate() {
            queens.words[index] = [isa.splat(queen.falling), isa.splat(queen.rising)];
            queens.columns[index] = *column as u8;
        }
        queens
    }
}

/// Two blocks of one list.
struct Parents<'a, I: Isa> {
    /// By word, and then by block.
    words: [[I::Vector; 2]; 2],
    safe: &'a Plane,
    /// The columns to give them children in. There is at least one.
    open: LineSet,
    /// For each of those, the position of the list that gets the children.
    children: &'a [u16; LANES],
}

/// The lists that are being written.
struct ChildLists<'a> {
    places: &'a mut [u32; MOST_SETS],
    falling: &'a mut [u32],
    rising: &'a mut [u32],
    /// The last place at which two blocks fit. One comparison with it stands for all checks of bounds.
    last: usize,
}

impl<'a> ChildLists<'a> {
    #[inline(always)]
    fn new(places: &'a mut [u32; MOST_SETS], [falling, rising]: [&'a mut [u32]; 2]) -> Self {
        let last = falling.len().checked_sub(2 * LANES).expect("there is room for two blocks");
        Self { places, falling, rising, last }
    }

    #[inline(always)]
    fn append<I: Isa>(&mut self, isa: I, parents: Parents<I>, queens: &Queens<I>) {
        let mut rest = parents.open;
        let mut index = rest.trailing_zeros() as usize % LANES;
        let mut child = usize::from(parents.children[index]) % MOST_SETS;
        let mut place = self.places[child];
        loop {
            let (queen, start) = (&queens.words[index], place as usize);
            let safe = parents.safe.0[usize::from(queens.columns[index]) % LANES];
            self.places[child] = place + safe.count_ones();

            // The next place is read before these children are stored, even if there is no next
            // column. A later load could have to wait until the addresses of these stores are known.
            rest &= rest - 1;
            index = rest.trailing_zeros() as usize % LANES;
            child = usize::from(parents.children[index]) % MOST_SETS;
            place = self.places[child];

            assert!(start <= self.last, "every list has its room");
            let falling = self.falling[start..].first_chunk_mut().expect("two blocks fit");
            let rising = self.rising[start..].first_chunk_mut().expect("two blocks fit");
            isa.compress_wide(parents.words, safe, queen, [falling, rising]);
            if rest == 0 {
                break;
            }
        }
    }
}
