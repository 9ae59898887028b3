//! A few large jobs side by side.

use super::lock;
use rayon::prelude::*;
use std::sync::Mutex;

/// What `job` gives for each index below `count`, in order. Each call is a task of the caller's pool.
pub(crate) fn in_parallel<T: Send>(count: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let results: Vec<_> = (0..count).map(|_| Mutex::new(None)).collect();
    for_each_index(count, &|index| *lock(&results[index]) = Some(job(index)));
    results.iter().filter_map(|result| lock(result).take()).collect()
}

/// Rayon's iterators are slow to compile, and this way they are compiled once.
fn for_each_index(count: usize, job: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(1).for_each(job);
}
