//! Which solutions are asked for, and the one sequence of them that rows and text both come from.

use super::from_classes;
use super::ranks;
use super::sample::{self, Draw};
use super::search::{OrderedSearch, watched};
use super::stages::WHOLE;
use crate::board::Part;
use crate::engine::backtrack::Tree;
use crate::engine::recursive::Recursive;
use crate::error::{Capability, MemoryUse};
use crate::format::Style;
use crate::run::Stream;
use crate::{Batch, Engine, Error, Options, Problem, Result, Solution};
use std::ops::Range;

/// Rows that are all known go to the workers in parts of this many.
const ROWS_IN_PART: usize = 1 << 12;

/// Which solutions to give, and how to write them: `queens list` as a function.
///
/// ```
/// # use queens::{List, Options, Problem};
/// let mut list = List::default();
/// list.fundamental = true;
/// let mut out = Vec::new();
/// list.write(&Problem::new(4)?, &Options::default(), &mut out)?;
/// assert_eq!(out, b"q1,q2,q3,q4,orbit\n2,4,1,3,2\n");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct List {
    /// Only the smallest solution of each symmetry class. CSV, TSV and Parquet gain the column `orbit`.
    pub fundamental: bool,
    /// Leave out this many at the start. They are counted rather than listed, unless they are classes.
    pub skip: u128,
    /// Stop after this many.
    pub limit: Option<u64>,
    /// Draw this many different solutions, every such set being equally likely, or give all if
    /// there are no more. It goes with neither `skip` nor `limit`.
    pub sample: Option<u128>,
    /// Decides the sample. A seed gives the same rows with any [`Options`], in every release.
    pub seed: u64,
    /// The notation. With [`Style::by_row`], solutions are also ordered by row.
    pub style: Style,
}

/// Where the rows of a list come from.
enum Source {
    /// A search, and how many of its first rows to leave out.
    Search(Box<OrderedSearch>, u128),
    /// The classes of an empty board, likewise.
    Classes(u128),
    /// Rows that are all known, likewise.
    Found(Batch, u128),
}

impl List {
    /// The chosen solutions in ascending order, each with the size of its class if
    /// [`fundamental`](Self::fundamental) is set. After a cancellation the last item is
    /// [`Error::Cancelled`], so a list that ends without an error is whole.
    ///
    /// The counting behind `skip` and the drawing of a sample are done before this returns. It fails
    /// if they are cancelled, if a sample would pass [`Options::memory`], or if N > 32.
    ///
    /// ```
    /// # use queens::{List, Options, Problem};
    /// let mut list = List::default();
    /// list.skip = 91;
    /// let (last, _) = list.solutions(&Problem::new(8)?, &Options::default())?.next().unwrap()?;
    /// assert_eq!(last.to_string(), "a8 b4 c1 d3 e6 f2 g7 h5");
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn solutions(
        &self,
        problem: &Problem,
        options: &Options,
    ) -> Result<impl Iterator<Item = Result<(Solution, Option<u8>)>> + Send + use<>> {
        let by_row = self.style.by_row;
        let gather = move |part: Part| part.into_batch().solutions(by_row).collect::<Vec<_>>();
        let solutions = self
            .gathered(problem, options, gather)?
            .flat_map(|(batch, chosen)| batch.into_iter().take(chosen.end).skip(chosen.start));
        Ok(options.progress.ending_in_cancellation(solutions))
    }

    /// The same solutions as bytes, many at a time, which is several times faster.
    pub fn batches(
        &self,
        problem: &Problem,
        options: &Options,
    ) -> Result<impl Iterator<Item = Result<Batch>> + Send + use<>> {
        let gather = |part: Part| part.into_batch();
        let batches = self.gathered(problem, options, gather)?.map(|(batch, chosen)| {
            if chosen.len() == batch.len() { batch } else { batch.part(chosen) }
        });
        Ok(options.progress.ending_in_cancellation(batches))
    }

    /// How many solutions it has, unless those are more than `most`. That is quick to find even
    /// where they would take years to count. Fails if N > 32.
    ///
    /// ```
    /// # use queens::{List, Options, Problem};
    /// let length = |size| List::default().length(&Problem::new(size)?, 1000, &Options::default());
    /// assert_eq!((length(8)?, length(25)?), (Some(92), None));
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn length(&self, problem: &Problem, most: u128, options: &Options) -> Result<Option<u128>> {
        let wanted = self.sample.or(self.limit.map(u128::from)).unwrap_or(u128::MAX);
        let enough = most.min(wanted).saturating_add(self.skip);
        Ok(match problem.list_length_within(enough, self.fundamental, options)? {
            Some(whole) => Some(whole.saturating_sub(self.skip)),
            None => Some(wanted).filter(|&wanted| wanted <= most),
        })
    }

    /// What `gather` makes of each part that has chosen solutions, with their places in it.
    pub(super) fn gathered<T, F>(
        &self,
        problem: &Problem,
        options: &Options,
        gather: F,
    ) -> Result<impl Iterator<Item = (T, Range<usize>)> + Send + use<T, F>>
    where
        T: Send + 'static,
        F: Fn(Part) -> T + Send + Sync + 'static,
    {
        let measured = move |part: Part| (part.len() as u128, gather(part));
        let (mut batches, skip): (Box<dyn Iterator<Item = _> + Send>, _) =
            match self.source(problem, options)? {
                Source::Search(search, skip) => {
                    (Box::new(search.batches(move |batch| measured(Part::Batch(batch)))), skip)
                }
                Source::Classes(skip) => {
                    let parts = from_classes::parts(problem, options, measured)?;
                    (Box::new(watched(parts, options.progress.clone())), skip)
                }
                Source::Found(rows, skip) => {
                    let measure = move |batch| measured(Part::Batch(batch));
                    (Box::new(Stream::new(parts(rows), measure)), skip)
                }
            };
        let end = self.limit.map_or(u128::MAX, |limit| skip.saturating_add(limit.into()));
        let progress = options.progress.clone();
        let mut seen = 0;
        Ok(std::iter::from_fn(move || {
            while seen.max(skip) < end && !progress.is_cancelled() {
                let (length, batch) = batches.next()?;
                let chosen_start = skip.saturating_sub(seen).min(length) as usize;
                let chosen_end = end.saturating_sub(seen).min(length) as usize;
                seen += length;
                progress.reach((seen as f64 / end as f64 * WHOLE as f64) as u64);
                if chosen_start < chosen_end {
                    return Some((batch, chosen_start..chosen_end));
                }
            }
            None
        }))
    }

    fn source(&self, problem: &Problem, options: &Options) -> Result<Source> {
        problem.check_searchable()?;
        if self.sample.is_some() && (self.skip > 0 || self.limit.is_some()) {
            return Err(Error::Invalid("a sample goes with neither a skip nor a limit".into()));
        }
        let is_recursive = options.engine == Engine::Recursive;
        if is_recursive && self.sample.is_some() {
            return Err(Engine::Recursive.lacks(Capability::Samples));
        }
        let is_empty = self.limit == Some(0)
            || self.skip >= permutations(problem)
            || problem.is_refuted(&options.progress);
        let problem = &if self.style.by_row { problem.turned() } else { problem.clone() };
        if is_recursive && !is_empty {
            check_room_for_all(problem, options)?;
            let all = Recursive::new(problem, options).list(self.fundamental)?;
            return Ok(Source::Found(all, self.skip));
        }
        let tree = Tree::new(problem, self.fundamental);
        // Where the search starts, or `None` if it has nothing to give.
        let start = match self.sample {
            _ if is_empty => None,
            Some(wanted) if wanted < permutations(problem) => {
                let draw = Draw { wanted, fundamental: self.fundamental, seed: self.seed };
                if let Some(drawn) = sample::draw(problem, draw, options)? {
                    return Ok(Source::Found(drawn, 0));
                }
                // There are no more solutions than are wanted, so the sample is the whole list.
                Some(ranks::Start::default())
            }
            _ if self.fundamental => Some(ranks::Start { rows: Vec::new(), skip: self.skip }),
            _ => ranks::seek(problem, self.skip, tree.list_depth(), options)?,
        };
        if let Some(start) = start.as_ref().filter(|start| start.rows.is_empty())
            && !self.fundamental
            && from_classes::suits(
                problem,
                self.limit.map_or(u128::MAX, u128::from),
                options.memory,
            )
        {
            return Ok(Source::Classes(start.skip));
        }
        let tree = if start.is_some() { tree } else { tree.without_squares() };
        let ranks::Start { rows, skip } = start.unwrap_or_default();
        Ok(Source::Search(Box::new(OrderedSearch::new(tree, rows, options)?), skip))
    }
}

/// The recursive engine holds each solution twice: as its task found it, and merged.
fn check_room_for_all(problem: &Problem, options: &Options) -> Result<()> {
    let bytes_each = 2 * problem.size() as u64;
    let most = options.memory / bytes_each;
    if permutations(problem) <= most.into()
        || problem.list_length_within(most.into(), false, options)?.is_some()
    {
        return Ok(());
    }
    options.check_memory(MemoryUse::WholeList, (most + 1).saturating_mul(bytes_each))
}

/// No list of this problem is longer.
fn permutations(problem: &Problem) -> u128 {
    (1..=(problem.size() - problem.placed().len()) as u128).product()
}

fn parts(rows: Batch) -> impl Iterator<Item = Batch> {
    let starts = (0..rows.len()).step_by(ROWS_IN_PART);
    starts.map(move |start| rows.part(start..rows.len().min(start + ROWS_IN_PART)))
}
