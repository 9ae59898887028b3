//! Counting: the choice of engine, and what is done with its tasks.

#[cfg(test)]
mod agreement;
mod by_square;
mod choice;
mod classes;
mod descents;
mod estimate;
mod length;
mod refuted;
mod sample;

use crate::board::Forecast;
use crate::engine::backtrack::{BacktrackPlan, Backtracker, Tree};
use crate::engine::bundle::BundlePlan;
use crate::engine::recursive::Recursive;
use crate::engine::split::SplitPlan;
use crate::error::Capability;
use crate::run::{self, Plan, Schedule};
use crate::simd::Backend;
use crate::stored::{History, Identity, Run};
use crate::{Checkpoint, Counts, Engine, Options, Problem, Record, Result, Shard, Work};
pub use estimate::Estimate;
use refuted::Refuted;

/// No bound on the backtracker's tasks, which gives the plan that stored files name.
const ALL_TASKS: usize = usize::MAX;

impl Problem {
    /// The number of solutions. Fails if N > 32.
    ///
    /// ```
    /// assert_eq!(queens::Problem::new(8)?.count()?, 92);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn count(&self) -> Result<u128> {
        self.count_with(&Options::default())
    }

    /// As [`count`](Self::count), with settings.
    pub fn count_with(&self, options: &Options) -> Result<u128> {
        Ok(Count::new(self, options)?.run()?.total)
    }

    /// The number of symmetry classes that have a member among the solutions. Fails if N > 32.
    ///
    /// ```
    /// assert_eq!(queens::Problem::new(8)?.classes()?, 12);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn classes(&self) -> Result<u128> {
        self.classes_with(&Options::default())
    }

    /// As [`classes`](Self::classes), with settings.
    pub fn classes_with(&self, options: &Options) -> Result<u128> {
        Ok(Count::new(self, options)?.fundamental(true).run()?.fundamental.unwrap_or_default())
    }
}

/// A count that is ready to run.
///
/// ```
/// # use queens::{Count, Options, Problem};
/// let counts = Count::new(&Problem::new(8)?, &Options::default())?.fundamental(true).run()?;
/// assert_eq!((counts.total, counts.fundamental), (92, Some(12)));
/// assert_eq!(counts.orbits, Some([11, 1, 0, 0]));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Count {
    problem: Problem,
    options: Options,
    backend: Backend,
    fundamental: bool,
}

impl Count {
    /// Fails if N > 32, or if the engine or the instruction set cannot be used.
    pub fn new(problem: &Problem, options: &Options) -> Result<Self> {
        problem.check_searchable()?;
        choice::check(options.engine, problem, false)?;
        let backend = Backend::new(options.simd)?;
        Ok(Self { problem: problem.clone(), options: options.clone(), backend, fundamental: false })
    }

    /// Whether to count the symmetry classes too, which takes a little longer. A puzzle's classes
    /// need the backtracker: `Auto` then means that, and with [`Engine::Split`] the count fails.
    pub fn fundamental(self, fundamental: bool) -> Self {
        Self { fundamental, ..self }
    }

    /// Does the whole count. An impossible total is an
    /// [`Error::FailedCheck`](crate::Error::FailedCheck).
    pub fn run(&self) -> Result<Counts> {
        let progress = &self.options.progress;
        let tally = match self.engine()? {
            Engine::Recursive if !self.problem.is_refuted(progress) => {
                self.recursive().count(self.fundamental)?
            }
            engine => {
                let plan = self.plan_by(engine, self.worthwhile_tasks())?;
                run::sum(&*plan, Schedule::new(plan.tasks(), Shard::WHOLE), progress)?
            }
        };
        Counts::new(self.problem.size(), self.problem.is_puzzle(), self.fundamental, tally)
    }

    /// Does one part of the count, or with [`Shard::WHOLE`] all of it, resuming from and saving to
    /// the checkpoint if there is one. Fails, leaving it as it is, if it is another count's.
    pub fn run_shard(&self, shard: Shard, checkpoint: Option<&Checkpoint>) -> Result<Record> {
        let engine = self.engine_to_resume(checkpoint)?;
        if engine == Engine::Recursive {
            return Err(engine.lacks(Capability::StoredCounts));
        }
        let plan = self.plan_by(engine, ALL_TASKS)?;
        let progress = &self.options.progress;
        let identity = Identity::new(&self.problem, self.fundamental, engine, &*plan);
        let run = Run::new(Work::here(self.backend.simd()));
        let record = match checkpoint {
            Some(checkpoint) => checkpoint.complete(&*plan, identity, shard, &run, progress)?,
            None => {
                let tally = run::sum(&*plan, Schedule::new(plan.tasks(), shard), progress)?;
                Record::new(identity, shard, tally, History::default().after(&run, &tally))
            }
        };
        record.checked()
    }

    /// The engine that the options mean for this count, which is never `Auto`.
    pub(crate) fn engine(&self) -> Result<Engine> {
        choice::resolve(self.options.engine, &self.problem, self.fundamental)
    }

    /// Under `auto` a checkpoint decides, so that the command that began a count resumes it.
    fn engine_to_resume(&self, checkpoint: Option<&Checkpoint>) -> Result<Engine> {
        let deciding = checkpoint.filter(|_| self.options.engine == Engine::Auto);
        match deciding.and_then(Checkpoint::engine) {
            Some(saved) if choice::check(saved, &self.problem, self.fundamental).is_ok() => {
                Ok(saved)
            }
            _ => self.engine(),
        }
    }

    /// The thousands of tasks that stored files name cost a small puzzle more than its search.
    fn worthwhile_tasks(&self) -> usize {
        const NODES_PER_TASK: f64 = 4000.0;
        if !self.problem.is_puzzle() {
            return ALL_TASKS;
        }
        let worthwhile = (Forecast::of(&self.problem).nodes / NODES_PER_TASK) as usize;
        worthwhile.max(32 * rayon::current_num_threads())
    }

    /// The tasks as stored files name them.
    pub(crate) fn plan(&self) -> Result<Box<dyn Plan>> {
        self.plan_by(self.engine()?, ALL_TASKS)
    }

    /// The tasks of `engine`. The backtracker stops splitting them once it has `enough_tasks`.
    fn plan_by(&self, engine: Engine, enough_tasks: usize) -> Result<Box<dyn Plan>> {
        if !self.problem.is_refuted(&self.options.progress) {
            return self.search_plan(engine, enough_tasks);
        }
        // No table will be built, so no limit is too low.
        let mut unlimited = self.clone();
        unlimited.options.memory = u64::MAX;
        Ok(Box::new(Refuted(unlimited.search_plan(engine, enough_tasks)?)))
    }

    fn search_plan(&self, engine: Engine, enough_tasks: usize) -> Result<Box<dyn Plan>> {
        let Self { ref problem, ref options, backend, fundamental } = *self;
        let size = problem.size();
        let threads = rayon::current_num_threads();
        Ok(match engine {
            Engine::Bundle => {
                Box::new(BundlePlan::new(size, fundamental, backend, options, threads)?)
            }
            Engine::Split if problem.is_puzzle() => {
                Box::new(SplitPlan::for_puzzle(problem, backend, options, threads)?)
            }
            Engine::Split => {
                Box::new(SplitPlan::new(size, fundamental, backend, options, threads)?)
            }
            // The recursive engine has no plan, and gets here only for a puzzle that needs no search.
            Engine::Backtrack | Engine::Auto | Engine::Recursive => {
                // On an empty board, the classes are also the quickest way to the total.
                let backtracker = self.backtracker(fundamental || !problem.is_puzzle());
                Box::new(BacktrackPlan::coarse(backtracker, enough_tasks))
            }
        })
    }

    pub(crate) fn recursive(&self) -> Recursive {
        Recursive::new(&self.problem, &self.options)
    }

    fn backtracker(&self, fundamental: bool) -> Backtracker {
        let tree = Tree::new(&self.problem, fundamental);
        Backtracker::new(tree, self.backend, self.options.progress.clone())
    }
}
