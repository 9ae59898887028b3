//! A few large jobs side by side.

use super::lock;
use rayon::prelude::*;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// What `job` gives for each index below `count`, in order. Each call is a task of the caller's pool.
pub(crate) fn in_parallel<T: Send>(count: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let results: Vec<_> = (0..count).map(|_| Mutex::new(None)).collect();
    for_each_index(count, &|index| *lock(&results[index]) = Some(job(index)));
    results.iter().filter_map(|result| lock(result).take()).collect()
}

/// Does `work` for each index below `count`. Each thread has a result of its own to add to.
pub(crate) fn fold_by_thread<T: Send>(
    count: usize,
    start: impl Fn() -> T + Sync,
    work: impl Fn(&mut T, usize) + Sync,
) -> Vec<T> {
    let next = AtomicUsize::new(0);
    in_parallel(count.min(rayon::current_num_threads()), |_| {
        let mut result = start();
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        indices.take_while(|&index| index < count).for_each(|index| work(&mut result, index));
        result
    })
}

/// Rayon's iterators are slow to compile, and this way they are compiled once.
fn for_each_index(count: usize, job: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(1).for_each(job);
}
