//! Sorting sets of rows into bundles. Stored counts depend on the bundles and on their order.
//!
//! A cover is first made greedily. Then each bundle gives away the members that others can take, and
//! moves to the cheapest core of the rest.

use super::lattice::pairs_of;
use crate::board::bits;
use crate::engine::colour::{Colour, Layer, LineSet};
use std::collections::BinaryHeap;

/// The most members of a bundle.
pub(super) const MEMBERS: usize = 16;
/// How often each bundle tries to give its members away. A third time gains nothing.
const SWEEPS: usize = 2;

/// Sets of rows that are each one core and two more rows, in the colour that has those rows on the
/// odd columns.
pub(super) struct Bundle {
    pub core: LineSet,
    pub members: Vec<Member>,
}

/// A value of p or of q.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub rank: usize,
    /// Its rows in the bundle's colour.
    pub rows: LineSet,
}

/// The colour that has rows of this parity on the odd columns.
pub(super) fn bundled_colour(parity: usize) -> Colour {
    [Colour::Dark, Colour::Light][parity]
}

/// Bundles that hold each set of rows of a parity that goes with the leader `u`, once.
pub(super) fn cover(layer: &Layer, parity: usize, u: usize) -> Vec<Bundle> {
    let colour = bundled_colour(parity);
    let sets = layer.sets[parity][..layer.reach(u, parity)].iter().enumerate();
    let members: Vec<_> = sets
        .map(|(rank, &light)| Member { rank, rows: layer.lines(colour, parity, light) })
        .collect();
    if layer.queens(colour, 1) < 2 {
        let without_core = |members: &[Member]| Bundle { core: 0, members: members.to_vec() };
        return members.chunks(MEMBERS).map(without_core).collect();
    }
    let rows = Rows { layer, parity };
    let mut cover = Cover::new(rows, Uncovered::new(rows, &members).cover_greedily());
    for _ in 0..SWEEPS {
        for index in (0..cover.bundles.len()).rev() {
            cover.lighten(index);
        }
    }
    cover.bundles.retain(|bundle| !bundle.members.is_empty());
    cover.bundles
}

/// The rows of one parity.
#[derive(Clone, Copy)]
struct Rows<'a> {
    layer: &'a Layer,
    parity: usize,
}

impl Rows<'_> {
    fn all(self) -> LineSet {
        self.layer.all_lines(self.parity)
    }

    /// About what the search of a core costs. Central rows leave fewer placements.
    fn cost(self, core: LineSet) -> usize {
        let size = self.layer.size;
        let distances = bits(core).map(|row| (4 * row + 2 * self.parity).abs_diff(size - 1));
        size.pow(2) + distances.map(|distance| distance.pow(2)).sum::<usize>()
    }

    /// On an odd board, a set of even rows stands for its mirror image too, so either will do.
    fn forms(self, rows: LineSet) -> impl Iterator<Item = LineSet> {
        let mirrored = self.parity == 0 && self.layer.size % 2 == 1;
        let image = mirrored.then(|| self.layer.reversed(rows)).filter(|&image| image != rows);
        [rows].into_iter().chain(image)
    }
}

/// The sets that no bundle holds yet.
struct Uncovered<'a> {
    rows: Rows<'a>,
    /// By set of rows, its rank.
    ranks: Vec<Option<u16>>,
    /// By core, how many of those sets contain it.
    takers: Vec<u8>,
}

impl<'a> Uncovered<'a> {
    fn new(rows: Rows<'a>, members: &[Member]) -> Self {
        let mut ranks = vec![None; rows.all() as usize + 1];
        let mut takers = vec![0; ranks.len()];
        for member in members {
            for form in rows.forms(member.rows) {
                ranks[form as usize] = Some(member.rank as u16);
                pairs_of(form).for_each(|pair| takers[(form ^ pair) as usize] += 1);
            }
        }
        Self { rows, ranks, takers }
    }

    /// Takes, again and again, the core that gains most members for its cost.
    fn cover_greedily(mut self) -> Vec<Bundle> {
        let cores = (0..=self.rows.all()).filter(|&core| self.takers[core as usize] > 0);
        let mut candidates: BinaryHeap<_> = cores.map(|core| (self.worth(core), core)).collect();
        let mut bundles = Vec::new();
        // A core's worth only falls, so one that is still worth what it was is the best.
        while let Some((was, core)) = candidates.pop() {
            if self.worth(core) == was {
                bundles.push(self.take(core));
            }
            if self.takers[core as usize] > 0 {
                candidates.push((self.worth(core), core));
            }
        }
        bundles
    }

    fn worth(&self, core: LineSet) -> usize {
        (usize::from(self.takers[core as usize]).min(MEMBERS) << 24) / self.rows.cost(core)
    }

    fn take(&mut self, core: LineSet) -> Bundle {
        let mut members = Vec::with_capacity(MEMBERS);
        for rows in pairs_of(self.rows.all() ^ core).map(|pair| core | pair) {
            if let Some(rank) = self.ranks[rows as usize].filter(|_| members.len() < MEMBERS) {
                members.push(Member { rank: rank.into(), rows });
                for form in self.rows.forms(rows) {
                    self.ranks[form as usize] = None;
                    pairs_of(form).for_each(|pair| self.takers[(form ^ pair) as usize] -= 1);
                }
            }
        }
        Bundle { core, members }
    }
}

/// Bundles that hold every set, while they are improved.
struct Cover<'a> {
    rows: Rows<'a>,
    bundles: Vec<Bundle>,
    /// By core, the bundle that takes members with it.
    by_core: Vec<Option<u16>>,
}

impl<'a> Cover<'a> {
    fn new(rows: Rows<'a>, bundles: Vec<Bundle>) -> Self {
        let mut by_core = vec![None; rows.all() as usize + 1];
        for (index, bundle) in bundles.iter().enumerate() {
            by_core[bundle.core as usize] = Some(index as u16);
        }
        Self { rows, bundles, by_core }
    }

    /// Gives away the members that other bundles can take, and finds the cheapest core of the rest.
    fn lighten(&mut self, index: usize) {
        let mut members = std::mem::take(&mut self.bundles[index].members);
        if members.is_empty() {
            return;
        }
        self.by_core[self.bundles[index].core as usize] = None;
        members.retain(|&member| !self.add(member) && !self.displace(member));
        let Some(first) = members.first() else { return };
        let shared = members.iter().fold(first.rows, |shared, member| shared & member.rows);
        let cores = pairs_of(first.rows).map(|pair| first.rows ^ pair);
        let cheapest =
            cores.filter(|core| core & !shared == 0).min_by_key(|&core| self.rows.cost(core));
        let core = cheapest.expect("the old core is one");
        self.by_core[core as usize] = Some(index as u16);
        self.bundles[index] = Bundle { core, members };
    }

    /// Adds `member` to the emptiest bundle that it fits, if any has room.
    fn add(&mut self, member: Member) -> bool {
        let load = |&(home, _): &(usize, Member)| self.bundles[home].members.len();
        let emptiest = self.homes(member).min_by_key(load).filter(|home| load(home) < MEMBERS);
        emptiest.map(|(home, form)| self.bundles[home].members.push(form)).is_some()
    }

    /// Puts `member` in a full bundle, in the place of one that can go elsewhere.
    fn displace(&mut self, member: Member) -> bool {
        for (home, form) in self.homes(member).collect::<Vec<_>>() {
            for lane in 0..MEMBERS {
                if self.add(self.bundles[home].members[lane]) {
                    self.bundles[home].members[lane] = form;
                    return true;
                }
            }
        }
        false
    }

    /// The bundles whose core some form of `member` contains, each with that form.
    fn homes(&self, member: Member) -> impl Iterator<Item = (usize, Member)> {
        self.rows.forms(member.rows).flat_map(move |rows| {
            let homes = pairs_of(rows).filter_map(move |pair| self.by_core[(rows ^ pair) as usize]);
            homes.map(move |home| (home.into(), Member { rows, ..member }))
        })
    }
}
