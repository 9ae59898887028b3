//! Every back end against the reference, task by task.

use super::SplitPlan;
use super::region::{Region, Regions};
use super::tables::Tables;
use super::worker::{RegionSum, Scratch, TileShape};
use crate::board::{bits, lopsided};
use crate::engine::colour::reference;
use crate::engine::colour::{Colour, Layer};
use crate::run::{self, Plan};
use crate::simd::Backend;
use crate::{Engine, Options, Problem, Progress};
use rayon::prelude::*;

fn reference_sum(layer: &Layer, Region { p, qs, us, vs, .. }: Region) -> u128 {
    let on_board = |even: usize, odd: usize| {
        let lines = |parity: usize, rank: usize| {
            bits(layer.sets[parity][rank]).map(move |line| 1 << (2 * line + parity))
        };
        lines(0, even).chain(lines(1, odd)).sum::<u64>()
    };
    let term = |q, u, v| {
        let ties = layer.ties(p, 0, u) || layer.ties(p, 1, v);
        let weight = layer.row_weight(p, q) * layer.images(u) * if ties { 1 } else { 2 };
        u128::from(weight) * reference::term(layer.size, on_board(p, q), on_board(u, v))
    };
    let line =
        |u| qs.clone().map(|q| vs.clone().map(|v| term(q, u, v)).sum::<u128>()).sum::<u128>();
    us.into_par_iter().map(line).sum()
}

fn pairs(layer: &Layer, region: &Region) -> f64 {
    let of = |colour| layer.cell_size(colour, 0) * layer.cell_size(colour, 1);
    (of(Colour::Light) + of(Colour::Dark))
        * (region.qs.len() * region.us.len() * region.vs.len()) as f64
}

/// Checks the tasks that `choose` picks on every back end, and returns their sum.
fn check_tasks(size: usize, memory: u64, choose: impl Fn(&[Layer], &Regions) -> Vec<u64>) -> u128 {
    let layers = Layer::all(size);
    let regions = Regions::new(&layers);
    let tasks = choose(&layers, &regions);
    let reference =
        |&task: &u64| reference_sum(&layers[regions.get(task).layer], regions.get(task));
    let expected: Vec<_> = tasks.iter().map(reference).collect();
    let options = Options { memory, ..Options::default() };
    for backend in Backend::available() {
        let plan = SplitPlan::new(size, false, backend, &options, 1).unwrap();
        run::set_up(&plan, &options.progress).unwrap();
        let mut worker = plan.worker();
        for (&task, &expected) in tasks.iter().zip(&expected) {
            assert_eq!(worker(task).solutions, expected, "N = {size}, task {task}, {backend:?}");
        }
    }
    expected.iter().sum()
}

/// Of `drawn` seeded tasks that the bound does not skip, the `kept` with the fewest pairs.
fn sample(drawn: usize, kept: usize) -> impl Fn(&[Layer], &Regions) -> Vec<u64> {
    move |layers, regions| {
        let mut random = fastrand::Rng::with_seed(regions.count);
        let with_pairs = |task: u64| {
            let region @ Region { p, .. } = &regions.get(task);
            let layer = &layers[region.layer];
            let us = layer.feasible(*p, region.qs.end - 1, region.us.clone(), region.vs.clone());
            (!us.is_empty()).then(|| (pairs(layer, region) as u64, task))
        };
        let tasks = std::iter::repeat_with(|| random.u64(..regions.count));
        let mut tasks: Vec<_> = tasks.filter_map(with_pairs).take(drawn).collect();
        tasks.sort_unstable();
        tasks[..kept].iter().map(|&(_, task)| task).collect()
    }
}

#[test]
fn the_identity_gives_the_published_totals() {
    assert_eq!((1..=8).map(reference::total).collect::<Vec<_>>(), [1, 0, 0, 2, 10, 4, 40, 92]);
}

#[test]
fn every_task_of_small_boards_matches_the_reference() {
    let all = |_: &[Layer], regions: &Regions| (0..regions.count).collect();
    let totals: Vec<_> = (1..=13).map(|size| check_tasks(size, 1 << 30, all)).collect();
    assert_eq!(totals[7..], [92, 352, 724, 2680, 14200, 73712]);
}

#[test]
fn sampled_tasks_match_the_reference_with_shared_tables_and_without() {
    for size in 14..=18 {
        for memory in [1 << 30, 200_000] {
            assert!(check_tasks(size, memory, sample(12, 12)) > 0);
        }
    }
}

/// Checks two pieces of each layer on every back end. It returns the layers that it leaves out,
/// which are those where one term has more than `most_pairs`.
fn check_layers(size: usize, most_pairs: f64) -> Vec<usize> {
    let (mut random, progress) = (fastrand::Rng::with_seed(4), Progress::default());
    let mut sum = 0;
    let mut left_out = Vec::new();
    let layers = Layer::all(size);
    for ((index, layer), share) in
        layers.iter().enumerate().flat_map(|layer| [(layer, 0.6), (layer, 1.0)])
    {
        // The last sets are the most spread, so they have the largest cells.
        let p =
            layer.leaders().nth(((layer.leaders().count() - 1) as f64 * share) as usize).unwrap();
        let [us, vs] = [0, 1].map(|parity| layer.reach(p, parity));
        let q = random.usize(vs * 3 / 4..vs);
        let mut region = Region { layer: index, p, qs: q..q + 1, us: us - 1..us, vs: vs - 1..vs };
        if pairs(layer, &region) > most_pairs {
            left_out.push(index);
            continue;
        }
        let cells = (5e7 / pairs(layer, &region)).sqrt().clamp(1.0, 40.0) as usize;
        (region.us.start, region.vs.start) = (us.saturating_sub(cells), vs.saturating_sub(cells));
        let expected = reference_sum(layer, region.clone());
        for backend in Backend::available() {
            let tables = &Tables::new(Layer::all(size).swap_remove(index), backend);
            let shape = TileShape { us: random.usize(10..50), vs: random.usize(10..50) };
            let (region, scratch) = (region.clone(), &mut Scratch::default());
            let found =
                backend.run(RegionSum { tables, region, shape, scratch, progress: &progress });
            assert_eq!(found, expected, "N = {size}, layer {index}, {backend:?}");
        }
        sum += expected;
    }
    assert!(sum > 0, "N = {size}");
    left_out.dedup();
    left_out
}

/// The reference takes some hundredths of a second over this many pairs.
const AFFORDABLE_PAIRS: f64 = 1.5e9;

#[test]
fn pieces_of_every_layer_up_to_26_match_the_reference() {
    for size in [19, 20, 22, 23, 24, 25, 26] {
        assert!(check_layers(size, f64::INFINITY).is_empty());
    }
}

#[test]
fn pieces_of_the_balanced_layers_of_larger_boards_match_the_reference() {
    let left_out = [27, 28, 31, 32].map(|size| check_layers(size, AFFORDABLE_PAIRS));
    assert_eq!(left_out, [vec![0, 7], vec![0, 1], vec![0, 1, 2, 6, 7, 8], vec![0, 1, 2]]);
}

#[test]
#[ignore = "the reference is slow on the lopsided layers"]
fn pieces_of_every_layer_of_27_and_28_match_the_reference() {
    for size in [27, 28] {
        assert!(check_layers(size, f64::INFINITY).is_empty());
    }
}

#[test]
#[ignore = "takes minutes"]
fn whole_tasks_of_large_boards_match_the_reference() {
    for size in 24..=28 {
        let sum = check_tasks(size, 1 << 30, sample(3000, 1));
        println!("N = {size}: {sum} solutions agree");
        assert!(sum > 0, "N = {size}");
    }
}

#[test]
fn regions_tile_their_layers() {
    for size in [15, 20, 23, 27] {
        let layers = Layer::all(size);
        let regions = Regions::new(&layers);
        let terms = |region: Region| (region.qs.len() * region.us.len() * region.vs.len()) as u64;
        let slab = |layer: &Layer, p| (layer.reach(p, 0) * layer.reach(p, 1).pow(2)) as u64;
        let whole = layers.iter().flat_map(|layer| layer.leaders().map(move |p| slab(layer, p)));
        let parts = (0..regions.count).into_par_iter().map(|task| terms(regions.get(task)));
        assert_eq!(parts.sum::<u64>(), whole.sum::<u64>());
    }
}

/// The sum of a plan's tasks, each of which must give the same on fresh buffers as on those that
/// the others have used.
fn total_on_any_buffers(plan: &SplitPlan, random: &mut fastrand::Rng) -> u128 {
    run::set_up(plan, &Progress::default()).unwrap();
    let mut tasks: Vec<_> = (0..plan.tasks()).collect();
    random.shuffle(&mut tasks);
    let mut used = plan.worker();
    let mut total = 0;
    for task in tasks {
        let solutions = used(task).solutions;
        assert_eq!(plan.worker()(task).solutions, solutions, "task {task}");
        total += solutions;
    }
    total
}

#[test]
fn either_join_gives_the_same_total_in_any_tiles_and_on_any_buffers() {
    let mut random = fastrand::Rng::with_seed(6);
    let mut problems: Vec<_> = (1..=12).map(|size| Problem::new(size).unwrap()).collect();
    problems.extend((8..=32).map(|size| lopsided::puzzle(size, 1e4, &mut random)));
    let options = Options { engine: Engine::Backtrack, ..Options::default() };
    for problem in problems {
        let expected = problem.count_with(&options).unwrap();
        for backend in Backend::available() {
            for most_dense in [0, random.usize(1..12), 12] {
                let mut plan = match problem.is_puzzle() {
                    true => SplitPlan::for_puzzle(&problem, backend, &options, 1).unwrap(),
                    false => SplitPlan::new(problem.size(), false, backend, &options, 1).unwrap(),
                };
                plan.layers.iter_mut().for_each(|tables| tables.most_dense = most_dense);
                if random.bool() {
                    plan.shared_bytes = None;
                }
                if random.bool() {
                    plan.shapes.fill(TileShape { us: random.usize(2..9), vs: random.usize(2..9) });
                }
                let total = total_on_any_buffers(&plan, &mut random);
                assert_eq!(total, expected, "{problem:?}, {backend:?}, dense to {most_dense}");
            }
        }
    }
}
