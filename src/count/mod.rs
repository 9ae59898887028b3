//! Counting: the choice of engine, and what is done with its tasks.

mod by_square;
mod choice;
mod classes;
mod estimate;
mod refuted;
mod sample;

use crate::backtrack::{BacktrackPlan, Backtracker, Tree};
use crate::board::Forecast;
use crate::bundle::BundlePlan;
use crate::run::{self, Plan, Schedule};
use crate::simd::Backend;
use crate::split::SplitPlan;
use crate::stored::Identity;
use crate::{Checkpoint, Counts, Engine, Error, Options, Problem, Record, Result, Shard, Work};
pub use estimate::Estimate;
use refuted::Refuted;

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
    pub fn classes_with(&self, options: &Options) -> Result<u128> {
        Ok(Count::new(self, options)?.fundamental(true).run()?.fundamental.unwrap_or_default())
    }

    /// The number of solutions or of classes, for work that offers no choice of engine. Where the
    /// tables would pass the memory limit it takes the backtracker, which has none.
    pub(crate) fn list_length(&self, fundamental: bool, options: &Options) -> Result<u128> {
        let count = if fundamental { Self::classes_with } else { Self::count_with };
        match count(self, options) {
            Err(Error::Limit(_)) => {
                count(self, &Options { engine: Engine::Backtrack, ..options.clone() })
            }
            counted => counted,
        }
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
    /// Never `Auto`.
    engine: Engine,
    fundamental: bool,
}

impl Count {
    /// Fails if N > 32, or if the engine or the instruction set cannot be used.
    pub fn new(problem: &Problem, options: &Options) -> Result<Self> {
        problem.check_searchable()?;
        let engine = choice::resolve(options.engine, problem, false)?;
        let backend = Backend::new(options.simd)?;
        let (problem, options) = (problem.clone(), options.clone());
        Ok(Self { problem, options, backend, engine, fundamental: false })
    }

    /// Whether to count the symmetry classes too, which takes a little longer. A puzzle's classes
    /// need the backtracker: `Auto` then means that, and with [`Engine::Split`] the count fails.
    pub fn fundamental(self, fundamental: bool) -> Self {
        let engine = choice::resolve(self.options.engine, &self.problem, fundamental);
        Self { fundamental, engine: engine.unwrap_or(self.engine), ..self }
    }

    /// Does the whole count. An impossible total is a [`Error::FailedCheck`].
    pub fn run(&self) -> Result<Counts> {
        let plan = self.unstored_plan()?;
        let schedule = Schedule::new(plan.tasks(), Shard::WHOLE);
        let tally = run::sum(&*plan, schedule, &self.options.progress)?;
        Counts::new(self.problem.size(), self.problem.is_puzzle(), self.fundamental, tally)
    }

    /// Does one part of the count, or with [`Shard::WHOLE`] all of it, resuming from and saving to
    /// the checkpoint if there is one. Fails, leaving it as it is, if it is another count's.
    pub fn run_shard(&self, shard: Shard, checkpoint: Option<&Checkpoint>) -> Result<Record> {
        let count = Self { engine: self.engine_to_resume(checkpoint), ..self.clone() };
        let plan = count.plan()?;
        let progress = &self.options.progress;
        let identity = Identity::new(&self.problem, self.fundamental, count.engine, &*plan);
        let machine = identity.has_evidence().then(|| Work::here(self.backend.simd()));
        let record = match checkpoint {
            Some(checkpoint) => checkpoint.complete(&*plan, identity, shard, machine, progress)?,
            None => {
                let tally = run::sum(&*plan, Schedule::new(plan.tasks(), shard), progress)?;
                let work = machine.map(|machine| machine.after(&tally));
                Record::new(identity, shard, tally, Vec::from_iter(work))
            }
        };
        record.checked()
    }

    /// Under `auto` a checkpoint decides, so that the command that began a count resumes it.
    fn engine_to_resume(&self, checkpoint: Option<&Checkpoint>) -> Engine {
        let deciding = checkpoint.filter(|_| self.options.engine == Engine::Auto);
        let saved = deciding.and_then(Checkpoint::engine);
        saved
            .and_then(|engine| choice::resolve(engine, &self.problem, self.fundamental).ok())
            .unwrap_or(self.engine)
    }

    pub(crate) fn engine(&self) -> Engine {
        self.engine
    }

    pub(crate) fn plan(&self) -> Result<Box<dyn Plan>> {
        let Self { backend, fundamental, ref options, .. } = *self;
        let size = self.problem.size();
        let threads = rayon::current_num_threads();
        Ok(match choice::resolve(self.engine, &self.problem, fundamental)? {
            Engine::Bundle => {
                Box::new(BundlePlan::new(size, fundamental, backend, options, threads)?)
            }
            Engine::Split if self.problem.is_puzzle() => self.puzzle_split_plan(threads)?,
            Engine::Split => {
                Box::new(SplitPlan::new(size, fundamental, backend, options, threads)?)
            }
            Engine::Backtrack | Engine::Auto => self.backtrack_plan(usize::MAX),
        })
    }

    /// The thousands of tasks that stored files name cost a small puzzle more than its search.
    fn unstored_plan(&self) -> Result<Box<dyn Plan>> {
        const NODES_PER_TASK: f64 = 4000.0;
        if self.engine != Engine::Backtrack || !self.problem.is_puzzle() {
            return self.plan();
        }
        let worthwhile = (Forecast::of(&self.problem).nodes / NODES_PER_TASK) as usize;
        Ok(self.backtrack_plan(worthwhile.max(32 * rayon::current_num_threads())))
    }

    fn puzzle_split_plan(&self, threads: usize) -> Result<Box<dyn Plan>> {
        let Self { problem, options, backend, .. } = self;
        if problem.is_refuted(&options.progress) {
            // It builds no tables, so no limit is too low for it.
            let options = Options { memory: u64::MAX, ..options.clone() };
            let plan = SplitPlan::for_puzzle(problem, *backend, &options, threads)?;
            return Ok(Box::new(Refuted(plan)));
        }
        Ok(Box::new(SplitPlan::for_puzzle(problem, *backend, options, threads)?))
    }

    fn backtrack_plan(&self, enough_tasks: usize) -> Box<dyn Plan> {
        // On an empty board, the classes are also the quickest way to the total.
        let fundamental = self.fundamental || !self.problem.is_puzzle();
        let plan = BacktrackPlan::coarse(self.backtracker(fundamental), enough_tasks);
        if self.problem.is_refuted(&self.options.progress) {
            return Box::new(Refuted(plan));
        }
        Box::new(plan)
    }

    fn backtracker(&self, fundamental: bool) -> Backtracker {
        let tree = Tree::new(&self.problem, fundamental);
        Backtracker::new(tree, self.backend, self.options.progress.clone())
    }
}
