//! Bundles against plain searches, entry by entry, on every back end.

use super::BundlePlan;
use super::cover::{Bundle, MEMBERS, bundled_colour, cover};
use super::endings::Endings;
use super::lattice::Lattice;
use super::ranking;
use super::spot_check::SpotChecker;
use super::tile::{Term, Tile};
use super::tile_counts::{COLOURS, TileCounts};
use crate::board::bits;
use crate::engine::colour::{Colour, Layer};
use crate::run::{self, Plan, Schedule};
use crate::simd::Backend;
use crate::{Error, Options, Progress, Shard};
use rayon::prelude::*;
use std::collections::BTreeSet;

const ODD_LINES: u64 = 0xaaaa_aaaa;

fn plan(size: usize, backend: Backend) -> BundlePlan {
    BundlePlan::new(size, false, backend, &Options::default(), 1).unwrap()
}

fn fastest_plan(size: usize) -> BundlePlan {
    plan(size, Backend::available()[0])
}

fn total(plan: &BundlePlan) -> crate::Result<u128> {
    let schedule = Schedule::new(plan.tasks(), Shard::WHOLE);
    Ok(run::sum(plan, schedule, &Progress::default())?.solutions)
}

fn searched(plan: &BundlePlan, layer: usize, tile: Tile) -> TileCounts {
    let mut scratch = plan.scratch();
    assert!(scratch.counts.reset(&tile));
    plan.search(layer, tile, &mut scratch);
    scratch.counts
}

/// A search that places every queen of one colour, with no lists, planes or bundles.
struct PlainSearch {
    colour: usize,
    /// The placements by the columns that they leave open.
    counts: std::collections::HashMap<u64, u128>,
}

impl PlainSearch {
    fn fill(&mut self, rows: &[usize], columns: u64, sums: u64, differences: u64) {
        let Some((&row, later)) = rows.split_first() else {
            return *self.counts.entry(columns).or_default() += 1;
        };
        let squares = 0x5555_5555 << ((row + self.colour) % 2);
        for column in bits(columns & squares & !(sums >> row | differences >> (32 - row))) {
            let differences = differences | 1 << (32 + column - row);
            self.fill(later, columns ^ 1 << column, sums | 1 << (row + column), differences);
        }
    }
}

/// For each v, the counts of both colours with these members.
fn plain_counts(tile: &Tile, members: [usize; 2]) -> Vec<[u128; 2]> {
    let size = tile.layer.size;
    let odd_columns = ODD_LINES & ((1 << size) - 1);
    let by_colour = COLOURS.map(|colour| {
        let [rows, columns] = tile.lines(colour, Term { members, v: 0 });
        let colour = usize::from(colour == Colour::Dark);
        let mut rows: Vec<_> = bits(rows).collect();
        rows.sort_by_key(|row| (row % 2 != colour, (2 * row).abs_diff(size - 1)));
        let mut search = PlainSearch { colour, counts: Default::default() };
        search.fill(&rows, columns | odd_columns, 0, 0);
        search.counts
    });
    let count = |side: usize, v| {
        let left_open = odd_columns & !tile.lines(COLOURS[side], Term { members, v })[1];
        by_colour[side].get(&left_open).copied().unwrap_or(0)
    };
    (0..tile.reach()).map(|v| [count(0, v), count(1, v)]).collect()
}

/// Checks, on each of `plans`, all entries of `pairs` of members. If those are all of the tile's,
/// it checks the sum too. Returns the solutions of those pairs.
fn check_tile(plans: &[BundlePlan], layer: usize, tile: Tile, pairs: &[[usize; 2]]) -> u128 {
    let expected: Vec<_> = pairs.par_iter().map(|&members| plain_counts(&tile, members)).collect();
    let terms = pairs.iter().zip(&expected).flat_map(|(&members, counts)| {
        counts.iter().enumerate().map(move |(v, &counts)| (Term { members, v }, counts))
    });
    let solutions =
        |(term, [light, dark]): (Term, [u128; 2])| u128::from(tile.weight(term)) * light * dark;
    let sum = terms.clone().map(solutions).sum();
    if !TileCounts::default().reset(&tile) {
        assert_eq!(sum, 0, "the spread bound skips a tile that has solutions");
        return 0;
    }
    plans.par_iter().enumerate().for_each(|(backend, plan)| {
        let place = format!("N = {}, layer {layer}, back end {backend}", tile.layer.size);
        let counts = searched(plan, layer, tile);
        for (term, plain) in terms.clone() {
            for (colour, expected) in COLOURS.into_iter().zip(plain) {
                match counts.get(&tile, colour, term) {
                    Some(found) => assert_eq!(found, expected, "{place}"),
                    None => assert!(plain.contains(&0), "{place}"),
                }
            }
        }
        if pairs.len() == all_pairs(&tile).len() {
            assert_eq!(counts.sum(&tile, &Progress::default()), sum, "{place}");
        }
    });
    sum
}

fn all_pairs(tile: &Tile) -> Vec<[usize; 2]> {
    let [ps, qs] = tile.bundles.map(|bundle| bundle.members.len());
    (0..ps).flat_map(|p| (0..qs).map(move |q| [p, q])).collect()
}

fn every_back_end(size: usize) -> Vec<BundlePlan> {
    Backend::available().into_iter().map(|backend| plan(size, backend)).collect()
}

/// A seeded tile that the spread bound leaves, with at most so many members in each bundle. Where
/// the bound leaves next to nothing, it is the tile of the most spread sets.
fn draw(layer: &Layer, most_members: usize, random: &mut fastrand::Rng) -> (usize, [Bundle; 2]) {
    let leaders: Vec<_> = layer.leaders().collect();
    let mut by_spread = leaders.clone();
    by_spread.sort_by_key(|&u| std::cmp::Reverse(layer.spreads[0][u]));
    let drawn: Vec<_> =
        (0..8).map(|_| leaders[random.usize(leaders.len() / 2..leaders.len())]).collect();
    for (attempt, u) in drawn.into_iter().chain(by_spread).enumerate() {
        let bundles = [0, 1].map(|parity| {
            let spread = |rank: usize| layer.spreads[parity][rank];
            let mut bundles = cover(layer, parity, u);
            random.shuffle(&mut bundles);
            if attempt > 4 {
                bundles.sort_by_key(|bundle| {
                    bundle.members.iter().map(|member| spread(member.rank)).max()
                });
            }
            let mut bundle = bundles.pop().unwrap();
            bundle.members.sort_by_key(|member| std::cmp::Reverse(spread(member.rank)));
            bundle.members.truncate(most_members);
            bundle
        });
        if TileCounts::default().reset(&Tile { layer, u, bundles: bundles.each_ref() }) {
            return (u, bundles);
        }
    }
    panic!("the spread bound leaves no tile of a layer that it keeps");
}

/// Checks a tile of each layer, in at most `most_pairs` seeded pairs of its members.
fn check_layers(size: usize, most_members: usize, most_pairs: usize) -> u128 {
    let plans = every_back_end(size);
    let mut random = fastrand::Rng::with_seed(size as u64);
    let mut solutions = 0;
    for (index, layer) in plans[0].layers.iter().enumerate() {
        let (u, bundles) = draw(layer, most_members, &mut random);
        let tile = Tile { layer, u, bundles: bundles.each_ref() };
        let pairs = random.choose_multiple(all_pairs(&tile), most_pairs);
        solutions += check_tile(&plans, index, tile, &pairs);
    }
    solutions
}

#[test]
fn every_entry_of_small_boards_matches_a_plain_search() {
    let total = |size| {
        let plans = every_back_end(size);
        let mut solutions = 0;
        for task in (0..plans[0].tasks.count).map(|number| plans[0].tasks.get(number)) {
            let layer = &plans[0].layers[task.layer];
            for tile in task.tiles(layer, &task.covers(layer)) {
                solutions += check_tile(&plans, task.layer, tile, &all_pairs(&tile));
            }
        }
        solutions
    };
    let totals: Vec<_> = (1..=13).map(total).collect();
    assert_eq!(totals, [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712]);
}

#[test]
fn whole_tiles_of_every_layer_up_to_24_match_a_plain_search() {
    for size in 14..=24 {
        assert!(check_layers(size, MEMBERS, MEMBERS * MEMBERS) > 0, "N = {size}");
    }
}

#[test]
fn narrow_tiles_of_every_layer_up_to_28_match_a_plain_search() {
    for size in 25..=28 {
        assert!(check_layers(size, 2, 4) > 0, "N = {size}");
    }
}

#[test]
#[ignore = "takes minutes"]
fn whole_tiles_of_every_layer_of_large_boards_match_a_plain_search() {
    for size in 24..=32 {
        // Beyond N = 29 the plain search is too slow for all pairs of p and q. It takes every v.
        let pairs = if size <= 29 { MEMBERS * MEMBERS } else { 16 };
        let solutions = check_layers(size, MEMBERS, pairs);
        println!("N = {size}: {solutions} solutions agree");
        assert!(solutions > 0, "N = {size}");
    }
}

#[test]
fn lists_that_do_not_fit_are_sliced_and_lose_nothing() {
    let mut random = fastrand::Rng::with_seed(1);
    for capacity in [64, 1000, 6000] {
        let mut plans = every_back_end(22);
        plans.iter_mut().for_each(|plan| plan.capacity = capacity);
        let index = plans[0].layers.len() - 1;
        let layer = &plans[0].layers[index];
        let (u, bundles) = draw(layer, 3, &mut random);
        let tile = Tile { layer, u, bundles: bundles.each_ref() };
        assert!(check_tile(&plans, index, tile, &all_pairs(&tile)) > 0);
    }
}

#[test]
fn sorted_and_unsorted_lists_give_the_same_tasks_on_any_buffers() {
    let mut random = fastrand::Rng::with_seed(6);
    for size in [6, 9, 12, 15, 18, 21] {
        let model = fastest_plan(size);
        let tasks: Vec<_> = (0..6).map(|_| random.u64(..model.tasks())).collect();
        let fresh: Vec<_> = tasks.iter().map(|&task| model.worker()(task).solutions).collect();
        for mut plan in every_back_end(size) {
            for fewest_unsorted in [0, usize::MAX] {
                plan.fewest_unsorted = fewest_unsorted;
                let mut used = plan.worker();
                let found: Vec<_> = tasks.iter().map(|&task| used(task).solutions).collect();
                assert_eq!(found, fresh, "N = {size}, unsorted from {fewest_unsorted}");
            }
        }
    }
}

#[test]
fn a_cover_holds_each_set_once_as_its_core_and_two_rows() {
    let mut random = fastrand::Rng::with_seed(2);
    for layer in (14..=32).flat_map(ranking::layers) {
        let u = random.choice(layer.leaders().collect::<Vec<_>>()).unwrap();
        for parity in 0..2 {
            let mut ranks = Vec::new();
            for Bundle { core, members } in cover(&layer, parity, u) {
                assert!((1..=MEMBERS).contains(&members.len()));
                for member in members {
                    assert_eq!((member.rows & core, (member.rows ^ core).count_ones()), (core, 2));
                    let light = layer.lines(bundled_colour(parity), parity, member.rows);
                    let is_image = layer.size % 2 == 1 && parity == 0;
                    let light = if is_image { light.min(layer.reversed(light)) } else { light };
                    assert_eq!(light, layer.sets[parity][member.rank]);
                    ranks.push(member.rank);
                }
            }
            ranks.sort_unstable();
            assert_eq!(ranks, Vec::from_iter(0..layer.reach(u, parity)));
        }
    }
}

#[test]
fn the_tasks_of_one_u_hold_each_of_its_tiles_once() {
    for size in [21, 28, 32] {
        let plan = fastest_plan(size);
        let last = plan.tasks.get(plan.tasks.count - 1);
        let layer = &plan.layers[last.layer];
        let covers = last.covers(layer);
        let tasks = (0..plan.tasks.count).rev().map(|number| plan.tasks.get(number));
        let tasks: Vec<_> = tasks.take_while(|task| task.u == last.u).collect();
        let tiles = tasks.iter().flat_map(|task| task.tiles(layer, &covers));
        let firsts: Vec<_> =
            tiles.map(|tile| tile.bundles.map(|bundle| bundle.members[0].rank)).collect();
        assert!(tasks.len() > 1);
        assert_eq!(firsts.len(), covers[0].len() * covers[1].len());
        assert_eq!(BTreeSet::from_iter(&firsts).len(), firsts.len());
    }
}

#[test]
fn counters_that_overflow_still_give_the_right_sum() {
    for plan in every_back_end(16) {
        let index = plan.layers.len() - 1;
        let layer = &plan.layers[index];
        let (u, bundles) = draw(layer, 1, &mut fastrand::Rng::with_seed(3));
        let tile = Tile { layer, u, bundles: bundles.each_ref() };
        let mut scratch = plan.scratch();
        scratch.counts.reset(&tile);
        plan.search(index, tile, &mut scratch);
        let expected = scratch.counts.sum(&tile, &Progress::default());
        // Lifting each counter that is in use to just under its limit makes a second search pass it.
        let counters =
            scratch.counts.counters_mut().iter_mut().flatten().flat_map(|lanes| &mut lanes.0);
        counters.filter(|count| **count > 0).for_each(|count| *count = u16::MAX - 1);
        plan.search(index, tile, &mut scratch);
        assert!(expected > 0);
        assert_eq!(scratch.counts.sum(&tile, &Progress::default()), expected);
    }
}

#[test]
fn spot_checks_find_one_planted_entry_and_name_its_term() {
    let plan = fastest_plan(12);
    let index = plan.layers.len() - 1;
    let layer = &plan.layers[index];
    let (u, bundles) = draw(layer, MEMBERS, &mut fastrand::Rng::with_seed(4));
    let tile = Tile { layer, u, bundles: bundles.each_ref() };
    // The tile has at most 5,120 terms, so this many draws miss one less than once in 10⁸ runs.
    let first_fault = |counts: &TileCounts| {
        let mut checker = SpotChecker::new();
        (0..100_000).find_map(|_| checker.check(&tile, counts, &Progress::default()).err())
    };
    assert_eq!(first_fault(&searched(&plan, index, tile)), None);
    let [rows, _] = tile.lines(Colour::Light, Term { members: [0, 0], v: 0 });
    let rows: Vec<_> = bits(rows).map(|row| (row + 1).to_string()).collect();
    for colour in 0..2 {
        let mut counts = searched(&plan, index, tile);
        counts.counters_mut()[colour][0].0[0] += 1;
        let fault = first_fault(&counts).unwrap();
        assert!(fault.contains(&format!("rows {} and columns", rows.join(","))), "{fault}");
    }
}

#[test]
fn a_spot_check_that_would_take_seconds_is_given_up_in_a_young_run() {
    let layer = &ranking::layers(32)[1];
    let (u, bundles) = draw(layer, 1, &mut fastrand::Rng::with_seed(5));
    let tile = Tile { layer, u, bundles: bundles.each_ref() };
    let mut counts = TileCounts::default();
    counts.reset(&tile);
    assert_eq!(SpotChecker::new().check(&tile, &counts, &Progress::default()), Ok(false));
}

#[test]
fn a_failed_spot_check_ends_the_count() {
    let mut plan = fastest_plan(20);
    // In the balanced layer, one colour's endings fit the other but send its counts astray.
    let index = plan.layers.len() - 1;
    let astray = Endings::new(&plan.layers[index], Colour::Dark, &Lattice::new(10));
    plan.endings[index][0] = astray;
    let Err(Error::FailedCheck(message)) = total(&plan) else { panic!("it went unnoticed") };
    let simd = Backend::available()[0].simd();
    assert!(message.contains(&format!("failed on {simd}: the term of N = 20")), "{message}");
}

#[test]
fn many_threads_at_28_fit_the_default_memory_at_full_speed() {
    let options = Options { memory: 4 << 30, ..Options::default() };
    let plan = BundlePlan::new(28, false, Backend::Scalar, &options, 192).unwrap();
    assert_eq!(plan.capacity, fastest_plan(28).capacity);
    assert!(plan.memory(192) < 192 * (20 << 20));
}
