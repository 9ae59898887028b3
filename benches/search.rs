//! The library's main jobs on each instruction set. Every iteration checks its answer.

use criterion::{BenchmarkId, Criterion};
use queens::{Engine, List, Options, Problem, Simd};

fn on_each_instruction_set(
    criterion: &mut Criterion,
    name: &str,
    (size, engine): (usize, Engine),
    expected: u128,
    job: impl Fn(&Problem, &Options) -> queens::Result<u128>,
) {
    let problem = Problem::new(size).unwrap();
    let mut group = criterion.benchmark_group(name);
    group.sample_size(10);
    for simd in Simd::available() {
        let mut options = Options::default();
        (options.engine, options.simd) = (engine, simd);
        group.bench_function(BenchmarkId::new(simd.to_string(), size), |bencher| {
            bencher.iter(|| assert_eq!(job(&problem, &options).unwrap(), expected));
        });
    }
}

fn list(fundamental: bool) -> impl Fn(&Problem, &Options) -> queens::Result<u128> {
    let mut list = List::default();
    list.fundamental = fundamental;
    move |problem, options| list.write(problem, options, std::io::sink()).map(u128::from)
}

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    let (backtrack, count) = ((14, Engine::Backtrack), Problem::count_with);
    on_each_instruction_set(criterion, "list", backtrack, 365_596, list(false));
    on_each_instruction_set(criterion, "fundamental", backtrack, 45_752, list(true));
    on_each_instruction_set(criterion, "backtrack", backtrack, 365_596, count);
    on_each_instruction_set(criterion, "split", (16, Engine::Split), 14_772_512, count);
    on_each_instruction_set(criterion, "split", (18, Engine::Split), 666_090_624, count);
    on_each_instruction_set(criterion, "bundle", (18, Engine::Bundle), 666_090_624, count);
    criterion.final_summary();
}
