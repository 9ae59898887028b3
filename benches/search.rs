//! The library's main jobs on each instruction set, and on more and more threads. Every iteration
//! checks its answer.

use divan::{Bencher, bench};
use queens::{Engine, List, Options, Problem, Simd};

fn options(engine: Engine, simd: Simd) -> Options {
    let mut options = Options::default();
    options.engine = engine;
    options.simd = simd;
    options
}

fn count(size: usize, options: &Options) -> u128 {
    Problem::new(size).and_then(|problem| problem.count_with(options)).unwrap()
}

fn list(size: usize, fundamental: bool, options: &Options) -> u64 {
    let mut list = List::default();
    list.fundamental = fundamental;
    list.write(&Problem::new(size).unwrap(), options, std::io::sink()).unwrap()
}

#[bench(args = [1, 2, 3], sample_count = 10)]
fn recursive_count_13(task_depth: usize) {
    let mut options = options(Engine::Recursive, Simd::Auto);
    options.task_depth = task_depth;
    assert_eq!(count(13, &options), 73_712);
}

#[bench(sample_count = 10)]
fn recursive_fundamental_13() {
    assert_eq!(list(13, true, &options(Engine::Recursive, Simd::Auto)), 9_233);
}

#[bench(args = Simd::available(), sample_count = 10)]
fn list_14(simd: Simd) {
    assert_eq!(list(14, false, &options(Engine::Auto, simd)), 365_596);
}

#[bench(args = Simd::available(), sample_count = 10)]
fn fundamental_14(simd: Simd) {
    assert_eq!(list(14, true, &options(Engine::Auto, simd)), 45_752);
}

#[bench(args = Simd::available(), sample_count = 10)]
fn backtrack_14(simd: Simd) {
    assert_eq!(count(14, &options(Engine::Backtrack, simd)), 365_596);
}

#[bench(args = Simd::available(), sample_count = 10)]
fn split_16(simd: Simd) {
    assert_eq!(count(16, &options(Engine::Split, simd)), 14_772_512);
}

#[bench(args = Simd::available(), sample_count = 10)]
fn split_18(simd: Simd) {
    assert_eq!(count(18, &options(Engine::Split, simd)), 666_090_624);
}

#[bench(args = Simd::available(), sample_count = 10)]
fn bundle_18(simd: Simd) {
    assert_eq!(count(18, &options(Engine::Bundle, simd)), 666_090_624);
}

/// The numbers of threads that `queens bench` times.
fn sweep() -> Vec<usize> {
    queens::bench::default_sweep(queens::system::cores())
}

fn on_threads(bencher: Bencher, threads: usize, job: impl Fn() + Sync) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    bencher.bench_local(|| pool.install(&job));
}

#[bench(args = sweep(), sample_count = 10)]
fn threads_recursive_14(bencher: Bencher, threads: usize) {
    let options = options(Engine::Recursive, Simd::Auto);
    on_threads(bencher, threads, || assert_eq!(count(14, &options), 365_596));
}

#[bench(args = sweep(), sample_count = 10)]
fn threads_list_14(bencher: Bencher, threads: usize) {
    on_threads(bencher, threads, || assert_eq!(list(14, false, &Options::default()), 365_596));
}

#[bench(args = sweep(), sample_count = 10)]
fn threads_split_18(bencher: Bencher, threads: usize) {
    on_threads(bencher, threads, || assert_eq!(count(18, &Options::default()), 666_090_624));
}

fn main() {
    divan::main();
}
