//! Saving a count's finished work as it goes.

use super::document::{self, Contents, Kind, LATEST_VERSION};
use super::locked_file::LockedFile;
use super::{Identity, Record, Run, miscount};
use crate::error::{Mismatch, Setting};
use crate::run::{self, Ledger, Plan, Schedule, Tally, lock};
use crate::{Engine, Error, Progress, Result, Shard};
use std::fs::File;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{fmt, io};

/// Saves come at doubling intervals between these, so that even a very short run keeps something.
const INTERVALS: [Duration; 2] = [Duration::from_millis(100), Duration::from_secs(3)];

/// A file in which a count saves its finished work, every few seconds and when it is cancelled.
///
/// The same count resumes from it, on any machine and with any settings but the engine, which
/// the file decides under [`Engine::Auto`]. It is kept at the end, and then gives its answer at once.
///
/// ```
/// # use queens::{Checkpoint, Count, Options, Problem, Shard};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("12.checkpoint");
/// let checkpoint = Checkpoint::new(path, |error| eprintln!("{error}"));
/// let count = Count::new(&Problem::new(12)?, &Options::default())?;
/// let record = count.run_shard(Shard::WHOLE, Some(&checkpoint))?;
/// assert_eq!(record.counts().unwrap().total, 14_200);
/// # Ok::<(), queens::Error>(())
/// ```
pub struct Checkpoint {
    path: PathBuf,
    warn: Box<dyn Fn(&Error) + Send + Sync>,
    listener: Box<dyn Fn(CheckpointEvent) + Send + Sync>,
}

/// What a count has done with its checkpoint. `tasks` are those of its shard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CheckpointEvent {
    /// It goes on from the work of earlier runs.
    Resumed {
        /// The tasks that they had finished.
        done: u64,
        /// All tasks.
        tasks: u64,
    },
    /// It starts again, since version 0.1.0 may have miscounted the sum in the file.
    Restarted,
    /// The file now holds this much. A count says so as it starts, and after each save.
    Saved {
        /// The tasks that are finished.
        done: u64,
        /// All tasks.
        tasks: u64,
    },
}

impl Checkpoint {
    /// `warn` hears of each failed save. The count goes on, and tries again.
    pub fn new(path: impl Into<PathBuf>, warn: impl Fn(&Error) + Send + Sync + 'static) -> Self {
        Self { path: path.into(), warn: Box::new(warn), listener: Box::new(drop) }
    }

    /// Tells `listener` what each count does with the file.
    pub fn on_event(self, listener: impl Fn(CheckpointEvent) + Send + Sync + 'static) -> Self {
        Self { listener: Box::new(listener), ..self }
    }

    /// The engine of the count that the file holds, if it holds one.
    pub(crate) fn engine(&self) -> Option<Engine> {
        // Whatever is wrong with the file is reported when it is opened for good.
        let mut file = self.path.is_file().then(|| File::open(&self.path).ok())??;
        document::read(Kind::Checkpoint, &mut file).ok()?.identity.engine()
    }

    /// The record of a shard, of which only what the file lacks is computed, by `run`.
    pub(crate) fn complete(
        &self,
        plan: &dyn Plan,
        identity: Identity,
        shard: Shard,
        run: &Run,
        progress: &Progress,
    ) -> Result<Record> {
        let schedule = Schedule::new(plan.tasks(), shard);
        let opened = self.open(Contents::empty(identity, shard), schedule, run);
        let (file, restored) = opened.map_err(|error| self.name("use", error))?;
        let announce = |saved: &Ledger| {
            (self.listener)(CheckpointEvent::Saved {
                done: saved.finished(),
                tasks: schedule.steps,
            });
        };
        announce(&restored.ledger);
        let ledger = Mutex::new(restored.ledger.clone());
        let mut saved = restored.ledger.clone();
        let mut held = Some(file);
        let mut save = || {
            let Some(file) = &mut held else { return };
            let is_last = progress.is_cancelled();
            let current = lock(&ledger).clone();
            if current != saved && plan.check().is_ok() {
                let contents = advanced(&restored, current.clone(), run);
                if let Err(error) = file.replace(&document::write(Kind::Checkpoint, contents)) {
                    return (self.warn)(&self.name("save", error.into()));
                }
                saved = current;
                announce(&saved);
            }
            // The process may end before the workers do, and would then leave the lock's file behind.
            if is_last {
                held = None;
            }
        };
        let ([mut interval, longest], mut last) = (INTERVALS, Instant::now());
        let mut cancelled = false;
        let tick = || {
            // A cancellation is saved at once, since a worker may be slow to notice it.
            if !cancelled && (progress.is_cancelled() || last.elapsed() >= interval) {
                cancelled = progress.is_cancelled();
                save();
                (interval, last) = (longest.min(interval * 2), Instant::now());
            }
        };
        let outcome = run::watch(tick, || run::complete(plan, schedule, progress, &ledger));
        save();
        outcome?;
        let finished = advanced(&restored, lock(&ledger).clone(), run);
        Ok(Record::new(finished.identity, shard, finished.ledger.tally, finished.history))
    }

    /// The file, and the work in it that can be trusted.
    fn open(
        &self,
        mut empty: Contents,
        schedule: Schedule,
        run: &Run,
    ) -> Result<(LockedFile, Contents)> {
        let file = LockedFile::take(&self.path)?;
        let Some(mut existing) = file.open()? else {
            if schedule.steps == 0 {
                // To make the file is all that this shard takes.
                empty.history = empty.history.after(run, &Tally::default());
            }
            file.create(&document::write(Kind::Checkpoint, empty.clone()))?;
            return Ok((file, empty));
        };
        let mut found = document::read(Kind::Checkpoint, &mut existing)?;
        let other_shard = Mismatch::of(Setting::Shard, found.shard, empty.shard);
        if let Some(mismatch) = found.identity.mismatch(&empty.identity).or(other_shard) {
            return Err(Error::OtherCount(mismatch));
        }
        let may_be_miscounted = miscount::is_in_checkpoint(&found);
        if may_be_miscounted {
            found = empty;
        }
        let done = found.ledger.finished();
        if done < schedule.steps {
            file.check_replaceable()?;
        }
        if may_be_miscounted {
            (self.listener)(CheckpointEvent::Restarted);
        } else if done > 0 {
            (self.listener)(CheckpointEvent::Resumed { done, tasks: schedule.steps });
        }
        Ok((file, found))
    }

    fn name(&self, action: &str, error: Error) -> Error {
        let Error::Io(cause) = error else {
            return Error::Checkpoint { path: self.path.clone(), reason: Box::new(error) };
        };
        let message = format!("cannot {action} the checkpoint {}: {cause}", self.path.display());
        io::Error::new(cause.kind(), message).into()
    }
}

/// What was restored, with the tasks that `run` has entered in `ledger` since.
fn advanced(restored: &Contents, ledger: Ledger, run: &Run) -> Contents {
    let mut contents = Contents { version: LATEST_VERSION, ledger, ..restored.clone() };
    if contents.ledger != restored.ledger {
        contents.history = contents.history.after(run, &contents.ledger.tally);
    }
    contents
}

impl fmt::Debug for Checkpoint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Checkpoint").field("path", &self.path).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Worker;
    use crate::{Problem, Simd, Work};
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    /// Fails its check after three tasks.
    #[derive(Default)]
    struct Faulty(AtomicU64);

    impl Plan for Faulty {
        fn tasks(&self) -> u64 {
            u64::MAX / 2
        }

        fn worker(&self) -> Worker<'_> {
            Box::new(|_| Tally {
                solutions: self.0.fetch_add(1, Relaxed).into(),
                ..Tally::default()
            })
        }

        fn check(&self) -> Result<()> {
            if self.0.load(Relaxed) < 3 { Ok(()) } else { Err(Error::FailedCheck("wrong".into())) }
        }
    }

    #[test]
    fn nothing_is_saved_after_a_failed_check() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("state");
        let plan = Faulty::default();
        let identity = Identity::new(&Problem::new(8).unwrap(), false, Engine::Bundle, &plan);
        let checkpoint = Checkpoint::new(&path, |error| panic!("{error}"));
        let run = Run::new(Work::here(Simd::Scalar));
        let outcome =
            checkpoint.complete(&plan, identity, Shard::WHOLE, &run, &Progress::default());
        assert!(matches!(outcome, Err(Error::FailedCheck(_))));
        let saved = document::read(Kind::Checkpoint, &mut File::open(path).unwrap()).unwrap();
        assert!(saved.ledger.finished() < 3);
    }
}
