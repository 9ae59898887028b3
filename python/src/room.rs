//! Finding the memory for an array of solutions before they are searched for.

use queens::{Error, List, Options, Problem, Result};

/// An array of up to this many bytes is not worth asking the system about.
pub const TRIFLE: u128 = 1 << 20;
/// Up to this size a board has at most 3^(N − 1) solutions, which spares a small list its count.
const LARGEST_SMALL_BOARD: usize = 15;
/// What the library takes for each solution of a sample while it draws them.
pub const BYTES_TO_DRAW: u128 = 100;

/// An array that is asked for.
pub struct Request {
    /// Its rows, if the list has so many.
    pub wanted: u128,
    pub bytes_a_value: usize,
    /// What to advise if they do not fit in memory.
    pub remedy: &'static str,
}

/// How many solutions of `list` to make room for. It may be more than there are.
pub fn rows_to_hold(
    list: &List,
    Request { wanted, bytes_a_value, remedy }: Request,
    problem: &Problem,
    options: &Options,
) -> Result<usize> {
    let size = problem.size();
    let bytes_each = (size * bytes_a_value) as u128 + list.sample.map_or(0, |_| BYTES_TO_DRAW);
    let mut rows = wanted;
    if size <= LARGEST_SMALL_BOARD {
        rows = rows.min(3u128.pow(size as u32 - 1));
    }
    if rows <= TRIFLE / bytes_each {
        return Ok(rows as usize);
    }
    let free = u128::from(queens::system::free_memory()).clamp(TRIFLE, isize::MAX as u128);
    let most = free / bytes_each;
    if rows > most {
        rows = list.length(problem, most, options)?.unwrap_or(rows);
    }
    if rows > most {
        let megabytes = free / 1_000_000;
        return Err(Error::Limit(format!(
            "these are more than the {most} solutions that fit in {megabytes} MB of free memory; \
             {remedy}"
        )));
    }
    Ok(rows as usize)
}

/// The settings for a search that must fit in memory beside an array of so many `bytes`.
pub fn beside_array(options: &Options, bytes: usize) -> Options {
    /// Every search works in this much.
    const LEAST: u64 = 32 << 20;
    let spare = queens::system::free_memory().saturating_sub(bytes as u64);
    let mut options = options.clone();
    options.memory = options.memory.min(spare.max(LEAST));
    options
}

/// An empty vector with room for `length` values. The system gives it memory only as it is filled.
pub fn reserve<T>(length: usize) -> Result<Vec<T>> {
    let mut room = Vec::new();
    room.try_reserve_exact(length).map_err(|_| {
        let bytes = length * size_of::<T>();
        Error::Limit(format!(
            "cannot allocate {bytes} bytes; batches() with a small size= needs few"
        ))
    })?;
    #[cfg(target_os = "linux")]
    ask_for_huge_pages(&mut room);
    Ok(room)
}

/// NumPy does the same for its own arrays. Faults on small pages are a sixth of a list's time.
#[cfg(target_os = "linux")]
#[expect(unsafe_code)]
fn ask_for_huge_pages<T>(room: &mut Vec<T>) {
    const HUGE_PAGE: usize = 2 << 20;
    let spare = room.spare_capacity_mut();
    let unaligned = spare.as_ptr().align_offset(HUGE_PAGE);
    if let Some(pages) = spare.get_mut(unaligned..) {
        let length = size_of_val(pages) / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: the range lies within the vector, and this advice changes none of its bytes.
        unsafe { libc::madvise(pages.as_mut_ptr().cast(), length, libc::MADV_HUGEPAGE) };
    }
}
